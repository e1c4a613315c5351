"""The projector's slides: long lists are cut into screens that can be read across a room."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple, TypeVar

from events.hall.boards import match_columns
from events.hall.clock import current_clock
from events.hall.rankings import sections_of
from events.hall.seating import seats_by_name
from events.hall.venue import timetable
from events.models import Event, Game
from events.pictures.bracket import Bracket, bracket_of
from events.standings.tables import Row
from events.standings.visibility import may_see_standings
from events.tournament.progress import current_round, current_stage, published_rounds

T = TypeVar("T")

PARTS = ("pairings", "clock", "announcements", "bracket", "standings")
ROWS = 12  # What projector.css makes room for.


class Ranks(NamedTuple):
    """One column of a screen."""

    title: str
    rows: Sequence[Row]


def screens(items: Sequence[T]) -> list[list[Sequence[T]]]:
    """Screens of up to two columns, filled evenly so that the last is not nearly empty."""
    if len(items) <= ROWS:
        return [[items]] if items else []
    rows = ceil(len(items) / (2 * ceil(len(items) / (2 * ROWS))))
    return _in_twos([items[start : start + rows] for start in range(0, len(items), rows)])


def slides_of(event: Event, parts: Sequence[str]) -> dict[str, object]:
    """Always the public's view, since the laptop on the projector is usually signed in as the organiser."""
    round_ = None if event.is_finished else current_round(event)
    clock = None if event.is_finished else current_clock(event)
    has_results = Game.objects.filter(stage__event=event).counted().exclude(second=None).exists()
    ranks = "standings" in parts and has_results and may_see_standings(event)
    by_match = "pairings" in parts and event.boards
    slides = {
        "pairings": screens(seats_by_name(event, round_)) if round_ and "pairings" in parts else [],
        "matches": _in_twos(match_columns(event, round_, ROWS)) if round_ and by_match else [],
        "big_clock": clock and "clock" in parts,
        "announcements": list(event.announcements.all()) if "announcements" in parts else [],
        "bracket": _bracket(event) if "bracket" in parts else None,
        "standings": _standings(event) if ranks else [],
    }
    welcomes = not any(slides.values()) or not (round_ or has_results)
    return {
        **slides,
        "stage": event.stages.first(),
        "round": round_,
        "has_sides": round_ and round_.stage.system.sides,
        "clock": clock,
        "welcomes": welcomes,
        "timetable": timetable(event)[:6],
    }


def _in_twos(columns: list[T]) -> list[list[T]]:
    return [columns[start : start + 2] for start in range(0, len(columns), 2)]


def _standings(event: Event) -> list[list[Ranks]]:
    return _in_twos(
        [
            Ranks(section.title, rows)
            for section in sections_of(event)
            for screen in screens([row for row in section.rows if row.rank])
            for rows in screen
        ]
    )


def _bracket(event: Event) -> Bracket | None:
    """The picture, without as many of its early rounds as it takes to fit the screen."""
    stage, is_open = current_stage(event), may_see_standings(event)
    for number in published_rounds(event).filter(stage=stage).values_list("number", flat=True):
        picture = bracket_of(stage, show_seeds=is_open, show_winner=is_open, from_round=number)
        if picture.fits_a_screen or not picture.columns:
            return picture if picture.columns else None
    return None
