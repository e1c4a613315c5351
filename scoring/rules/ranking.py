"""Ranks a field exactly: by points, then by each tie-break in turn."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from math import inf
from typing import NamedTuple, TypedDict

from scoring.numbers import Exact
from scoring.ranks import shared_ranks
from scoring.rules import measures
from scoring.rules.field import Field
from scoring.rules.measures import Column
from scoring.rules.tiebreaks import GroupTiebreak, tiebreaks_of
from scoring.rules.workings import Working


class Ranking(TypedDict):
    """A ranked table as JSON: a list a column, best player first, integers only. Read it with `lines`."""

    keys: list[int]
    ranks: list[int]  # Shorter than the rest by the unplaced players, who come last.
    games: list[int]
    wins: list[int]
    draws: list[int]
    tiebreaks: list[str]
    numerators: list[list[int | None]]  # The adjustments, the points, then each tie-break.
    denominators: list[int]


class Line(NamedTuple):
    """`points` includes `adjustment`. `behind_on` names the tie-break that put the line above ahead."""

    key: int
    rank: int | None
    points: Exact
    adjustment: Exact
    games: int
    wins: int
    draws: int
    losses: int
    tiebreaks: tuple[Exact | None, ...]
    behind_on: str | None


def rank(field: Field, progress: Mapping[int, float] | None = None) -> Ranking:
    """In a knockout, `progress` alone decides the order: the further, the better."""
    columns, sort_keys = _measure(field, len(field.system.tiebreaks))
    if progress is not None:
        sort_keys = {key: (unplaced, -progress[key]) for key, (unplaced, *_) in sort_keys.items()}
    # The sort is stable and the tallies are in order of key, so the order of input cannot show.
    order = sorted(sort_keys, key=sort_keys.__getitem__)
    tallies = [field.tallies[key] for key in order]
    columns.insert(
        0, measures.column({key: tally.entrant.adjustment for key, tally in field.tallies.items()})
    )
    return Ranking(
        keys=order,
        ranks=shared_ranks(sort_keys[tally.entrant.key] for tally in tallies if tally.entrant.placed),
        games=[tally.games for tally in tallies],
        wins=[tally.wins for tally in tallies],
        draws=[tally.draws for tally in tallies],
        tiebreaks=list(field.system.tiebreaks),
        numerators=[list(map(column.numerators.get, order)) for column in columns],
        denominators=[column.denominator for column in columns],
    )


def lines(ranking: Ranking) -> Iterator[Line]:
    ranks, names = ranking["ranks"], ranking["tiebreaks"]
    numerators = list(zip(*ranking["numerators"], strict=True))
    for place, key in enumerate(ranking["keys"]):
        adjustment, points, *values = map(_exact, numerators[place], ranking["denominators"])
        games, wins, draws = ranking["games"][place], ranking["wins"][place], ranking["draws"][place]
        placed = place < len(ranks)
        above, own = numerators[place - 1][1:], numerators[place][1:]
        yield Line(
            key,
            ranks[place] if placed else None,
            points or 0,
            adjustment or 0,
            games,
            wins,
            draws,
            games - wins - draws,
            tuple(values),
            separator(names, above, own) if placed and place else None,
        )


def separator(names: Sequence[str], above: Sequence[object], below: Sequence[object]) -> str | None:
    """The tie-break that parts two players level on points. Each is given as points, then tie-breaks."""
    if above[0] != below[0]:
        return None
    return next((name for name, a, b in zip(names, above[1:], below[1:], strict=True) if a != b), None)


def explain(field: Field, key: int) -> list[Working]:
    """The working behind each of one player's tie-breaks, in the system's order."""
    found = []
    for place, tiebreak in enumerate(tiebreaks_of(field.system)):
        if isinstance(tiebreak, GroupTiebreak):
            _, sort_keys = _measure(field, place)
            found.append(tiebreak.explain(field, key, _level(sort_keys)[key]))
        else:
            found.append(tiebreak.explain(field, key))
    return found


SortKeys = dict[int, tuple[float, ...]]


def _measure(field: Field, how_many: int) -> tuple[list[Column], SortKeys]:
    """The points and the first tie-breaks, and a key for each player that sorts the best first."""
    columns = [measures.points(field)]
    points = columns[0].numerators
    sort_keys: SortKeys = {key: (not one.entrant.placed, -points[key]) for key, one in field.tallies.items()}
    for tiebreak in tiebreaks_of(field.system)[:how_many]:
        if isinstance(tiebreak, GroupTiebreak):
            columns.append(tiebreak.measure(field, _level(sort_keys)))
        else:
            columns.append(tiebreak.measure(field))
        values, sign = columns[-1].numerators, 1 if tiebreak.lower_is_better else -1
        sort_keys = {
            key: (*so_far, sign * values[key] if key in values else inf) for key, so_far in sort_keys.items()
        }
    return columns, sort_keys


def _level(sort_keys: SortKeys) -> measures.Level:
    groups = defaultdict(list)
    for key, sort_key in sort_keys.items():
        groups[sort_key].append(key)
    return {key: group for group in groups.values() for key in group}


def _exact(numerator: int | None, denominator: int) -> Exact | None:
    if numerator is None:
        return None
    return Fraction(numerator, denominator) if numerator % denominator else numerator // denominator
