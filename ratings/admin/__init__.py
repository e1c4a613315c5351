"""The admin site's pages for leagues. Importing a module registers its models."""

from ratings.admin import games, leagues, players, quarters

__all__ = ["games", "leagues", "players", "quarters"]
