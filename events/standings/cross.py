"""The cross-table: every player's results on one line."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from events.models import Stage
from events.standings.tables import RankedTable, Row
from scoring.numbers import readable
from scoring.rules.field import Field, Game

# Beyond this, a column for each opponent is too wide to read.
LARGEST_GRID = 32


class Meeting(NamedTuple):
    outcome: str
    score: str
    opponent: Row | None


class CrossTable(NamedTuple):
    """With `is_grid`, a column is an opponent; without, a round or, in open play, a player's next game."""

    is_grid: bool
    headings: Sequence[Row | int]
    lines: list[tuple[Row, list[list[Meeting]]]]


def cross_table(table: RankedTable, field: Field, shown: Sequence[Row]) -> CrossTable:
    everyone_may_meet = table.stage.pairing in (Stage.Pairing.ROUND_ROBIN, Stage.Pairing.OPEN)
    is_grid = everyone_may_meet and len(table.rows) <= LARGEST_GRID
    rows = {row.entry.pk: row for row in table.rows}
    cells: dict[int, dict[int | None, list[Meeting]]] = {row.entry.pk: defaultdict(list) for row in shown}
    for game in field.games:
        for key in cells.keys() & {game.player, game.opponent or 0}:
            seen = game.seen_by(key)
            column = seen.opponent if is_grid else seen.round or len(cells[key]) + 1
            cells[key][column].append(_meeting(field, seen, rows.get(seen.opponent or 0)))
    columns = list(rows) if is_grid else sorted({column or 0 for line in cells.values() for column in line})
    lines = [(row, [cells[row.entry.pk][column] for column in columns]) for row in shown]
    return CrossTable(is_grid, table.rows if is_grid else columns, lines)


def _meeting(field: Field, game: Game, opponent: Row | None) -> Meeting:
    if game.was_played:
        score = f"{readable(game.score or 0)}:{readable(game.opponent_score or 0)}"
    else:
        score = "bye" if game.opponent is None else "no-show"
    return Meeting(field.award(game).outcome, score, opponent)
