"""Every number in one player's row, with how it came about."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from events.models import Entry, Stage
from events.standings.compute import rank_field
from events.standings.reading import adjustments_of, read_field
from events.standings.tables import Row, entries_of, table_from
from scoring.numbers import Exact, exact, readable
from scoring.rules.field import Field
from scoring.rules.ranking import explain
from scoring.rules.tiebreaks import Tiebreak


class Term(NamedTuple):
    round: int | None
    opponent: Entry | None
    words: str
    value: Exact
    result: str = ""


class ExplainedTiebreak(NamedTuple):
    tiebreak: Tiebreak
    value: Exact | None
    terms: list[Term]
    conclusion: str


@dataclass(frozen=True)
class Explanation:
    row: Row
    above: Row | None
    behind_on: Tiebreak | None
    games: list[Term]
    adjustments: list[Term]
    tiebreaks: list[ExplainedTiebreak]


def explain_row(stage: Stage, entry: Entry, after_round: int | None = None) -> Explanation | None:
    """None for a player who is not in the stage's table."""
    field, entries = read_field(stage, after_round=after_round), entries_of(stage)
    table = table_from(stage, field.system, rank_field(stage, field), entries)
    row = table.row_of(entry)
    if row is None:
        return None
    tiebreaks = [
        ExplainedTiebreak(
            tiebreak,
            value,
            [Term(at, entries.get(key or 0), words, term) for at, key, words, term in working.steps],
            working.conclusion,
        )
        for tiebreak, value, working in zip(
            table.tiebreaks, row.tiebreaks, explain(field, entry.pk), strict=True
        )
    ]
    ahead = [other for other in table.rows if other.rank and row.rank and other.rank < row.rank]
    reason = table.rows[len(ahead)].behind_on
    adjustments = adjustments_of(stage, after_round).filter(entry=entry).order_by("pk")
    return Explanation(
        row=row,
        above=ahead[-1] if ahead else None,
        behind_on=next((tiebreak for tiebreak in table.tiebreaks if tiebreak.name == reason), None),
        games=_games(field, entry, entries),
        adjustments=[
            Term(one.round_number or None, None, one.reason, exact(one.amount)) for one in adjustments
        ],
        tiebreaks=tiebreaks,
    )


def _games(field: Field, entry: Entry, entries: Mapping[int, Entry]) -> list[Term]:
    terms = []
    for game in field.games_of(entry.pk):
        award = field.award(game)
        result = award.outcome.capitalize()
        if game.was_played:
            result += f", {readable(game.score or 0)} to {readable(game.opponent_score or 0)}"
        terms.append(Term(game.round, entries.get(game.opponent or 0), award.working, award.points, result))
    return terms
