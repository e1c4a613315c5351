from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ratings.rules.points import Band


@dataclass(frozen=True)
class Settings:
    """Everything that a league may choose. The defaults are NetKill's."""

    time_zone: str = "UTC"
    founding_rating: int | None = 1500
    games_for_rating: int = 4
    games_for_rollover_rating: int = 4
    points_table: tuple[Band, ...] = ()
    games_for_elimination: int = 6
    require_positive_points: bool = False
    high_title: str = "CyberKnight"
    high_prefix: str = "Sir_"
    high_title_games: int = 12
    high_title_percent: int = 60
    low_title: str = "CyberSquire"
    low_prefix: str = "Squire_"
    challenge_days: int = 7
    reminder_wait_hours: int = 24
    desk_wait_hours: int = 24


def settings_from(stored: Mapping[str, Any]) -> Settings:
    """The opposite of `dataclasses.asdict`, after a trip through JSON."""
    table = tuple(Band(*row) for row in stored.get("points_table", ()))
    return Settings(**{**stored, "points_table": table})
