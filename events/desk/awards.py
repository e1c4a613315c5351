"""Who wins what. Level players share an award; a spare or disqualified player wins none."""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import Q

from events.models import Entry, Event, SoftScore
from events.names import name_key
from events.standings.compute import rank_field
from events.standings.reading import read_field
from events.standings.tables import RankedTable, Row, table_from
from events.tournament.adjustments import totals
from scoring.numbers import Exact, exact, readable
from scoring.rules.field import Field


class Prize(NamedTuple):
    title: str
    winners: list[Entry]
    detail: str


def prizes(event: Event, table: RankedTable) -> list[Prize]:
    """Overall, best general, and each soft score that anyone has. `table` is the event's."""
    rows = _contenders(table)
    if not rows:
        return []
    generals = _leaders(_contenders(_without_soft_scores(table)))
    found = [
        Prize("Overall", [row.entry for row in _leaders(rows)], "First in the final table"),
        Prize("Best general", [row.entry for row in generals], f"{_points(generals[0])} without soft scores"),
    ]
    soft = (_soft_prize(kind, rows) for kind in event.soft_scores.filter(is_penalty=False))
    return found + [prize for prize in soft if prize]


def faction_prizes(table: RankedTable) -> list[Prize]:
    factions: dict[str, list[Row]] = defaultdict(list)
    for row in _contenders(table):
        if row.entry.faction:
            factions[name_key(row.entry.faction)].append(row)
    return [
        Prize(rows[0].entry.faction, [row.entry for row in _leaders(rows)], f"Place {rows[0].rank}")
        for _, rows in sorted(factions.items())
    ]


def _contenders(table: RankedTable) -> list[Row]:
    return [row for row in table.rows if row.rank and row.games]


def _leaders(rows: list[Row]) -> list[Row]:
    return [row for row in rows if row.rank == rows[0].rank]


def _points(row: Row) -> str:
    return f"{readable(row.points)} point{'' if row.points == 1 else 's'}"


def _without_soft_scores(table: RankedTable) -> RankedTable:
    """Penalties and the organiser's other adjustments still count."""
    stage, field = table.stage, read_field(table.stage)
    kept: dict[int, Exact] = defaultdict(int)
    hard = stage.adjustments.filter(Q(soft_score=None) | Q(soft_score__is_penalty=True))
    for key, amount in hard.values_list("entry", "amount"):
        kept[key] += exact(amount)
    entrants = [tally.entrant._replace(adjustment=kept[key]) for key, tally in field.tallies.items()]
    ranking = rank_field(stage, Field(field.system, entrants, field.games, knockout=field.knockout))
    return table_from(stage, field.system, ranking, {row.entry.pk: row.entry for row in table.rows})


def _soft_prize(kind: SoftScore, rows: list[Row]) -> Prize | None:
    scores = totals(kind)
    best = max(scores.get(row.entry.pk, 0) for row in rows)
    winners = [row.entry for row in rows if scores.get(row.entry.pk) == best]
    return Prize(kind.name, winners, f"{readable(best)} of {readable(kind.cap)}") if best else None
