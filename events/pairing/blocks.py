"""Large Swiss fields, block by block.

Plain neighbours have the least possible gaps, and most of them may meet. So only the block around a rematch
or a pair of club-mates is solved, exactly, and it doubles until it is as good as any block could be.
"""

from collections.abc import Iterable, Sequence
from heapq import nsmallest

from events.pairing.costs import Costs, Pair
from events.pairing.matching import cheapest, places_in, weigh

# Both count the games on each side of the one in trouble.
_FIRST_REACH = 2
_PATIENT_REACH = 32


def pair_in_blocks(places: Sequence[int], costs: Costs) -> list[Pair]:
    pairs = _neighbours(places, costs)
    settled = 0
    for index in range(len(pairs)):
        if index >= settled:
            cost = costs.of(*pairs[index])
            if cost.repeats or cost.club_mates:
                settled = _repair(pairs, index, costs)
    _part_large_clubs(pairs, costs)
    return pairs


def _neighbours(places: Iterable[int], costs: Costs) -> list[Pair]:
    order = sorted(places, key=lambda place: (-costs.points[place], costs.position[place]))
    return list(zip(order[::2], order[1::2], strict=True))


def _solve(block: Sequence[Pair], costs: Costs) -> list[Pair]:
    pairs = cheapest(weigh(places_in(block), costs))
    return sorted(pairs, key=lambda pair: min((-costs.points[at], costs.position[at]) for at in pair))


def _repair(pairs: list[Pair], index: int, costs: Costs) -> int:
    """Pair the games around `index` afresh, and return where that block ends."""
    reach = _FIRST_REACH
    while True:
        block = slice(max(index - reach, 0), index + reach + 1)
        before = costs.of_all(pairs[block])
        pairs[block] = solved = _solve(pairs[block], costs)
        after = costs.of_all(solved)
        least_gap = costs.of_all(_neighbours(places_in(solved), costs)).gap
        at_bound = not after.club_mates and after.gap == least_gap
        # Club-mates who outlast a wide block belong to a club that fills it, which is dealt with last.
        stuck = reach >= _PATIENT_REACH and (after.club_mates or after.gap == before.gap)
        if len(solved) == len(pairs) or (not after.repeats and (at_bound or stuck)):
            return block.stop
        reach *= 2


def _part_large_clubs(pairs: list[Pair], costs: Costs) -> None:
    """Mix any club-mates still paired with the nearest games that have nobody from their club."""
    clubs = [player.club for player in costs.field]
    outsiders: dict[str, set[int]] = {}
    for index, (one, other) in enumerate(pairs):
        club = clubs[one]
        if not club or club != clubs[other]:
            continue
        if club not in outsiders:
            outsiders[club] = {at for at, (a, b) in enumerate(pairs) if club not in (clubs[a], clubs[b])}
        nearest = [
            at for _, at in nsmallest(2 * _FIRST_REACH, ((abs(at - index), at) for at in outsiders[club]))
        ]
        block = sorted({index, *nearest})
        for at, (a, b) in zip(block, _solve([pairs[at] for at in block], costs), strict=True):
            pairs[at] = (a, b)
            if club in (clubs[a], clubs[b]):
                outsiders[club].discard(at)
