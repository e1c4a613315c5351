"""Keeps a small Swiss event out of dead ends, where a later round has no pairing without a repeat.

Sets of places are bit masks.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from heapq import heappop, heappush
from itertools import islice, takewhile

from events.pairing.costs import Costs, Pair
from events.pairing.matching import places_in

# Proving that no schedule exists can take exponential time, and an organiser is waiting.
_MOST_PAIRINGS = 3_000
_MOST_STEPS_EACH = 20_000
_MOST_STEPS = 400_000


@dataclass(frozen=True)
class _History:
    unmet: tuple[int, ...]
    without_bye: int

    def after(self, pairs: Sequence[Pair]) -> "_History":
        unmet, without_bye = list(self.unmet), self.without_bye
        for one, other in pairs:
            if other == len(unmet):
                without_bye &= ~(1 << one)
            else:
                unmet[one] &= ~(1 << other)
                unmet[other] &= ~(1 << one)
        return _History(tuple(unmet), without_bye)

    def too_few_opponents(self, rounds: int) -> bool:
        byes_needed = [max(rounds - unmet.bit_count(), 0) for unmet in self.unmet]
        return sum(byes_needed) > (rounds if len(self.unmet) % 2 else 0)


class _Search:
    def __init__(self) -> None:
        self.steps = 0
        self._limit = 0
        self._dead_ends: set[tuple[_History, int]] = set()

    def finds_schedule(self, history: _History, rounds: int) -> bool:
        self._limit = self.steps + _MOST_STEPS_EACH
        return self._possible(history, rounds)

    def _possible(self, history: _History, rounds: int) -> bool:
        if not rounds:
            return True
        if (history, rounds) in self._dead_ends or history.too_few_opponents(rounds):
            return False
        if any(self._possible(history.after(pairs), rounds - 1) for pairs in self._next_rounds(history)):
            return True
        if self.steps < self._limit:
            self._dead_ends.add((history, rounds))
        return False

    def _next_rounds(self, history: _History) -> Iterator[list[Pair]]:
        size = len(history.unmet)
        everyone = (1 << size) - 1
        if size % 2 == 0:
            yield from self._matchings(history.unmet, everyone)
            return
        for place in sorted(
            _members(history.without_bye or everyone), key=lambda at: history.unmet[at].bit_count()
        ):
            for pairs in self._matchings(history.unmet, everyone ^ 1 << place):
                yield [*pairs, (place, size)]

    def _matchings(self, unmet: Sequence[int], waiting: int) -> Iterator[list[Pair]]:
        if not waiting:
            yield []
            return
        self.steps += 1
        if self.steps >= self._limit:
            return
        hardest = min(_members(waiting), key=lambda place: (unmet[place] & waiting).bit_count())
        for other in _members(unmet[hardest] & waiting):
            for pairs in self._matchings(unmet, waiting ^ 1 << hardest ^ 1 << other):
                yield [*pairs, (hardest, other)]


def cheapest_with_a_future(
    weights: dict[Pair, int], best: list[Pair], costs: Costs, fixed: Sequence[Pair], rounds_after: int
) -> list[Pair]:
    """The cheapest pairing, with no more repeats than `best`, that leaves the later rounds possible.

    If there is none, `best` stands.
    """
    field = costs.field
    history = _History(
        unmet=tuple(
            sum(
                1 << at
                for at, other in enumerate(field)
                if other is not one and other.id not in one.opponents
            )
            for one in field
        ),
        without_bye=sum(1 << at for at, player in enumerate(field) if not player.byes),
    ).after(fixed)
    search = _Search()
    if history.too_few_opponents(rounds_after) or search.finds_schedule(history.after(best), rounds_after):
        return best
    repeats = costs.of_all(best).repeats
    candidates = takewhile(
        lambda pairs: costs.of_all(pairs).repeats == repeats and search.steps < _MOST_STEPS,
        islice(_cheapest_first(weights, places_in(best)), _MOST_PAIRINGS),
    )
    return next(
        (pairs for pairs in candidates if search.finds_schedule(history.after(pairs), rounds_after)), best
    )


def _cheapest_first(weights: dict[Pair, int], places: Sequence[int]) -> Iterator[list[Pair]]:
    """Every pairing, in order of weight: a best-first search that knows what the rest will cost at least."""

    def choices(waiting: int) -> Iterator[tuple[Pair, int]]:
        first, *others = _members(waiting)
        return (((first, other), waiting ^ 1 << first ^ 1 << other) for other in others)

    @cache
    def least(waiting: int) -> int:
        return min(weights[pair] + least(rest) for pair, rest in choices(waiting)) if waiting else 0

    everyone = sum(1 << place for place in places)
    heap: list[tuple[int, list[Pair], int]] = [(least(everyone), [], everyone)]
    while heap:
        weight, pairs, waiting = heappop(heap)
        if not waiting:
            yield pairs
            continue
        for pair, rest in choices(waiting):
            heappush(heap, (weight - least(waiting) + weights[pair] + least(rest), [*pairs, pair], rest))


def _members(mask: int) -> list[int]:
    return [place for place in range(mask.bit_length()) if mask >> place & 1]
