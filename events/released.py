"""Released names that the site no longer uses, kept for programs. `scoring/moved.py` leads to them."""

import secrets
from collections.abc import Callable
from typing import NamedTuple

from django import forms

from events.formats.registry import format_of
from events.models import Event, Stage
from events.standings.tables import Row, event_table
from events.tournament.cut import cut_doubts
from events.tournament.knockouts import bracket_doubts
from events.tournament.progress import current_stage
from events.writes import Write, rehearsal, writing
from scoring.rules.system import System


class OnceField(forms.CharField):
    """A fresh key each time a form is shown, for `games.submission`."""

    def __init__(self) -> None:
        super().__init__(widget=forms.HiddenInput, max_length=64, initial=secrets.token_urlsafe)


class Move(NamedTuple):
    before: Row
    after: Row

    @property
    def climb(self) -> int:
        return (self.before.rank or 0) - (self.after.rank or 0)


class Preview(NamedTuple):
    moves: list[Move]
    cut_doubts: list[str]
    bracket_doubts: list[str]


def preview(event: Event, change: Callable[[Write], object]) -> Preview:
    """Whose rank or points the change would move. Nothing is kept."""
    with rehearsal(), writing(event) as write:
        before = {row.entry.pk: row for row in event_table(event).rows}
        change(write)
        write.settle()
        moves = [Move(before.get(row.entry.pk, row), row) for row in event_table(event).rows]
        moved = [move for move in moves if move.climb or move.before.points != move.after.points]
        return Preview(moved, cut_doubts(event), bracket_doubts(current_stage(event)))


def system_of(stage: Stage) -> System:
    return stage.system


def is_knockout(stage: Stage) -> bool:
    return format_of(stage).is_knockout
