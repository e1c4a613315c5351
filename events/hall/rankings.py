"""The tables that the hall shows: the event's own or, while it is played in groups, one for each."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from events.formats.groups import groups_of
from events.models import Event
from events.pairing.groups import group_order
from events.standings.tables import RankedTable, Row, event_table, stage_table
from events.tournament.progress import current_stage


class Section(NamedTuple):
    """The only table of an event has no `title`."""

    title: str
    table: RankedTable
    rows: Sequence[Row]


def sections_of(event: Event) -> list[Section]:
    """With boards, the individual table comes last."""
    if not event.boards:
        return _paired_sections(event, "")
    individuals = stage_table(event.board_stage)
    return [*_paired_sections(event, "Teams"), Section("Individuals", individuals, individuals.rows)]


def _paired_sections(event: Event, title: str) -> list[Section]:
    stage = current_stage(event)
    if groups := groups_of(stage):
        table = stage_table(stage)
        return [Section(f"Group {name}", table, rows) for name, rows in by_group(table, groups).items()]
    table = event_table(event)
    return [Section(title, table, table.rows)]


def by_group(table: RankedTable, groups: Mapping[int, str]) -> dict[str, list[Row]]:
    found: dict[str, list[Row]] = {name: [] for name in sorted(set(groups.values()), key=group_order)}
    for row in table.rows:
        if row.entry.pk in groups:
            found[groups[row.entry.pk]].append(row)
    return {name: rows for name, rows in found.items() if rows}
