"""Each tie-break's values for a whole field, as numerators over one denominator."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from scoring.numbers import Exact
from scoring.rules.field import Field, Tally
from scoring.rules.system import Outcome

HALVES = {Outcome.WIN: 2, Outcome.DRAW: 1, Outcome.LOSS: 0}
# For each player, the players (themselves included) who are still level with them.
Level = Mapping[int, Sequence[int]]


class Column(NamedTuple):
    """A value for each player's key. Only `initial-position` leaves players out."""

    numerators: Mapping[int, int]
    denominator: int = 1

    def value(self, key: int) -> Fraction:
        return Fraction(self.numerators[key], self.denominator)


def column(values: Mapping[int, Exact], denominator: int = 1) -> Column:
    common = lcm(*{value.denominator for value in values.values()})
    return Column({key: int(value * common) for key, value in values.items()}, denominator * common)


def points(field: Field) -> Column:
    """With adjustments, which count here and in no tie-break."""
    totals = {
        key: tally.points + tally.entrant.adjustment * field.scale for key, tally in field.tallies.items()
    }
    return column(totals, field.scale)


def wins(field: Field) -> Column:
    return Column({key: tally.wins for key, tally in field.tallies.items()})


def score(field: Field) -> Column:
    nominal = field.system.bye.score
    return column({key: tally.score + tally.byes * nominal for key, tally in field.tallies.items()})


def extra(name: str, field: Field) -> Column:
    return column(field.extra_totals(name))


def difference(field: Field) -> Column:
    nominal = field.system.bye.score
    return column({key: tally.margin + tally.byes * nominal for key, tally in field.tallies.items()})


def margin_sos(field: Field) -> Column:
    nominal = field.system.bye.score
    margins = {key: tally.margin for key, tally in field.tallies.items()}
    # The opponents' margins against this player add up to minus the player's own. Taking them out of
    # the opponents' totals is therefore adding the player's margin a second time.
    return column(
        {
            key: 2 * margins[key] + tally.byes * nominal + sum(map(margins.__getitem__, set(tally.opponents)))
            for key, tally in field.tallies.items()
        }
    )


def initial_position(field: Field) -> Column:
    entrants = (tally.entrant for tally in field.tallies.values())
    return Column({one.key: one.initial_position for one in entrants if one.initial_position is not None})


def lot(field: Field) -> Column:
    """The stored lots as 1, 2, 3 and so on, which keeps their order and reads better."""
    drawn = sorted({tally.entrant.lot for tally in field.tallies.values()})
    numbers = {lot: number for number, lot in enumerate(drawn, 1)}
    return Column({key: numbers[tally.entrant.lot] for key, tally in field.tallies.items()})


def opponent_points(field: Field) -> Column:
    earned, denominator = _game_points(field)
    totals = {key: sum(map(earned.__getitem__, tally.opponents)) for key, tally in field.tallies.items()}
    return Column(totals, denominator)


def sos(field: Field) -> Column:
    games = {key: tally.games for key, tally in field.tallies.items()}
    return _mean_over_opponents(field, _divided(_game_points(field), games))


def extended_sos(field: Field) -> Column:
    return _mean_over_opponents(field, sos(field))


def head_to_head(field: Field, level: Level) -> Column:
    halves = dict.fromkeys(field.tallies, 0)
    for key, group in level.items():
        if key == group[0] and all_have_met(field, group):
            for member in group:
                halves[member] = _halves_against(field.tallies[member], set(group))
    return Column(halves, 2)


def all_have_met(field: Field, group: Sequence[int]) -> bool:
    members = set(group)
    return all(len(members.intersection(field.tallies[key].opponents)) == len(group) - 1 for key in group)


def _halves_against(tally: Tally, group: set[int]) -> int:
    games = zip(tally.opponents, tally.outcomes, strict=True)
    return sum(HALVES[outcome] for opponent, outcome in games if opponent in group)


def _game_points(field: Field) -> Column:
    return column({key: tally.points for key, tally in field.tallies.items()}, field.scale)


def _mean_over_opponents(field: Field, values: Column) -> Column:
    value_of = values.numerators.__getitem__
    sums = {key: sum(map(value_of, tally.opponents)) for key, tally in field.tallies.items()}
    counts = {key: len(tally.opponents) for key, tally in field.tallies.items()}
    return _divided(Column(sums, values.denominator), counts)


def _divided(values: Column, counts: Mapping[int, int]) -> Column:
    """Each value over its own count, and 0 where the count is 0."""
    common = lcm(*(set(counts.values()) - {0}))
    quotients = {key: value * (common // (counts[key] or 1)) for key, value in values.numerators.items()}
    return Column(quotients, values.denominator * common)
