import gc
from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        import_module("config.backups.automatic")  # For its signal receivers.
        # Ranking makes many short-lived objects. At the default of 700, collecting is 40% of a large save.
        gc.set_threshold(50_000)
