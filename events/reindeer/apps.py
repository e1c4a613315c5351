from django.apps import AppConfig


class ReindeerConfig(AppConfig):
    name = "events.reindeer"
    verbose_name = "Reindeer Games"
