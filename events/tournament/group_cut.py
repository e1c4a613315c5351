"""Who goes on from a stage with groups, and with which seed. Nothing here writes."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from events.formats.registry import format_of
from events.models import Entry, Stage
from events.pairing.groups import seed_from_groups
from events.standings.tables import Row
from scoring.rules.overall import comparison_key
from scoring.rules.system import System


@dataclass(frozen=True)
class GroupRace:
    """`rows` are those who may qualify for `stage`, ranked within their groups under `system`.

    The lot parts players who are level across a line, but those who are `favoured` go before it.
    """

    stage: Stage
    system: System
    rows: Sequence[Row]
    groups: Mapping[int, str]

    def qualifiers(self, favoured: Collection[Entry] = ()) -> list[Entry]:
        """In the order of their seeds."""
        places, size = self._places(set(favoured)), self.stage.cut_size or 0
        going = [*places[:size], *(place[: self.stage.cut_extra or 0] for place in places[size : size + 1])]
        entries = {row.entry.pk: row.entry for place in going for row in place}
        if not format_of(self.stage).is_a_tree(self.stage):
            return list(entries.values())
        by_place = [[(row.entry.pk, self.groups[row.entry.pk]) for row in place] for place in going if place]
        return [entries[key] for key in seed_from_groups(by_place)]

    def tied(self) -> list[Entry]:
        """Those who are level across their group's line, or across the line between the best next-placed."""
        size = self.stage.cut_size or 0
        level = [row for table in self._tables(set()) for row in _across(table, size, lambda row: row.rank)]
        for place in self._places(set())[size : size + 1]:
            level += _across(place, self.stage.cut_extra or 0, lambda row: comparison_key(self.system, row))
        return list(dict.fromkeys(row.entry for row in level))

    def _tables(self, favoured: set[Entry]) -> list[list[Row]]:
        tables: dict[str, list[Row]] = defaultdict(list)
        for row in sorted(self.rows, key=lambda row: (row.rank, *_luck(row, favoured))):
            if row.entry.pk in self.groups:
                tables[self.groups[row.entry.pk]].append(row)
        return list(tables.values())

    def _places(self, favoured: set[Entry]) -> list[list[Row]]:
        """The winners, then the runners-up and so on, each from best to worst."""
        return [
            sorted(
                filter(None, place), key=lambda row: (comparison_key(self.system, row), *_luck(row, favoured))
            )
            for place in zip_longest(*self._tables(favoured))
        ]


def _luck(row: Row, favoured: set[Entry]) -> tuple[bool, int, int]:
    return row.entry not in favoured, row.entry.lot, row.entry.pk


def _across(rows: list[Row], line: int, measure: Callable[[Row], object]) -> list[Row]:
    if not 0 < line < len(rows) or measure(rows[line - 1]) != measure(rows[line]):
        return []
    return [row for row in rows if measure(row) == measure(rows[line])]
