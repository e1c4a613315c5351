"""The admin site's pages for this app. Importing a module registers its models."""

from events.admin import games, log, people, systems, tournaments

__all__ = ["games", "log", "people", "systems", "tournaments"]
