"""The admin site's pages for this app. Importing a module registers its models."""

from events.admin import log, people, systems

__all__ = ["log", "people", "systems"]
