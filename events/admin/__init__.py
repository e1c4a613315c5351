"""The admin site's pages for this app. Importing a module registers its models."""

from events.admin import games, log, people, systems, tournaments
from events.desk import effects  # It registers what a preview shows of a tournament.

__all__ = ["effects", "games", "log", "people", "systems", "tournaments"]
