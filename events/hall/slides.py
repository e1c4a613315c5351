"""The projector's slides: long lists are cut into screens that can be read across a room."""

from collections.abc import Sequence
from math import ceil
from typing import TypeVar

from events.hall.clock import current_clock
from events.hall.seating import seats_by_name
from events.hall.venue import timetable
from events.models import Event, Game
from events.standings.tables import event_table
from events.standings.visibility import may_see_standings
from events.tournament.progress import published_rounds

T = TypeVar("T")

PARTS = ("pairings", "clock", "announcements", "standings")
ROWS = 12  # What projector.css makes room for.


def screens(items: Sequence[T]) -> list[list[Sequence[T]]]:
    """Screens of up to two columns, filled evenly so that the last is not nearly empty."""
    if len(items) <= ROWS:
        return [[items]] if items else []
    rows = ceil(len(items) / (2 * ceil(len(items) / (2 * ROWS))))
    columns = [items[start : start + rows] for start in range(0, len(items), rows)]
    return [columns[start : start + 2] for start in range(0, len(columns), 2)]


def slides_of(event: Event, parts: Sequence[str]) -> dict[str, object]:
    """Always the public's view, since the laptop on the projector is usually signed in as the organiser."""
    round_ = None if event.is_finished else published_rounds(event).last()
    clock = None if event.is_finished else current_clock(event)
    has_results = Game.objects.filter(stage__event=event).counted().exclude(second=None).exists()
    ranks = "standings" in parts and has_results and may_see_standings(event)
    slides = {
        "pairings": screens(seats_by_name(event, round_)) if round_ and "pairings" in parts else [],
        "big_clock": clock and "clock" in parts,
        "announcements": list(event.announcements.all()) if "announcements" in parts else [],
        "standings": screens([row for row in event_table(event).rows if row.rank]) if ranks else [],
    }
    welcomes = not any(slides.values()) or not (round_ or has_results)
    return {
        **slides,
        "round": round_,
        "clock": clock,
        "welcomes": welcomes,
        "timetable": timetable(event)[:6],
    }
