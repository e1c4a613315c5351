"""What a write does to a tournament, for any preview: who moves, and what was built on the old results."""

from collections.abc import Iterator
from typing import NamedTuple

from events.desk.corrections import bracket_doubts, cut_doubts
from events.models import Event
from events.previews import WATCHERS, Effect, Watcher, shift
from events.standings.tables import event_table
from events.tournament.progress import current_stage
from events.writes import Changes
from scoring.numbers import readable


class _Place(NamedTuple):
    name: str
    rank: int | None = None
    points: str | None = None


class _Snapshot(NamedTuple):
    places: dict[int, _Place]  # By player, since a new entry's key differs from one try to the next.
    doubts: list[str]


def _snapshot(event: Event, changes: list[Changes]) -> _Snapshot:
    places = {
        row.entry.player_id: _Place(str(row.entry), row.rank, readable(row.points))
        for row in event_table(event).rows
    }
    return _Snapshot(places, [*cut_doubts(event), *bracket_doubts(current_stage(event))])


def _compare(before: _Snapshot, after: _Snapshot) -> Iterator[Effect]:
    if doubts := [doubt for doubt in after.doubts if doubt not in before.doubts]:
        yield Effect("Look out", doubts)
    rows = []
    for player, place in (after.places | before.places).items():
        old, new = (side.places.get(player, _Place(place.name)) for side in (before, after))
        if (old.rank, old.points) != (new.rank, new.points):
            rows.append([new.name, shift(old.rank, new.rank), shift(old.points, new.points)])
    if rows:
        yield Effect("Who moves", columns=["player", "rank", "points"], rows=rows)


WATCHERS[Event.Kind.TOURNAMENT] = Watcher(_snapshot, _compare)
