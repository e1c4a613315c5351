"""The prizes that a scoring system's own measures give."""

from typing import NamedTuple

from events.models import Entry
from events.standings.reading import read_field
from events.standings.tables import RankedTable
from scoring.rules.tiebreaks import measures_of


class MeasurePrize(NamedTuple):
    title: str
    winners: list[Entry]
    detail: str


def measure_prizes(table: RankedTable) -> list[MeasurePrize]:
    """Over the stage that gives the table its numbers. Only a placed player who has played can win."""
    awards = {name: measure.award for name, measure in table.system.measures.items() if measure.award}
    if not awards:
        return []
    field, prizes = read_field(table.stage), []
    played = {key for key, tally in field.tallies.items() if tally.opponents}
    contenders = [row.entry for row in table.rows if row.rank and row.entry.pk in played]
    for name, title in awards.items():
        measure = measures_of(field.system)[name]
        column = measure.measure(field)
        values = [column.value(entry.pk) for entry in contenders]
        # Nobody has the most casualties where there were none.
        if any(values):
            best = min(values) if measure.lower_is_better else max(values)
            winners = [entry for entry, value in zip(contenders, values, strict=True) if value == best]
            prizes.append(MeasurePrize(title, winners, f"{measure.label}: {measure.shown(best)}"))
    return prizes
