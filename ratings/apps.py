from importlib import import_module

from django.apps import AppConfig


class RatingsConfig(AppConfig):
    name = "ratings"
    verbose_name = "Leagues and seasons"

    def ready(self) -> None:
        import_module("ratings.receivers")
        import_module("ratings.preview")
