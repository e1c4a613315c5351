"""Drawing groups, and seeding a bracket from them."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from events.pairing.knockout import bracket_order, knockout_rounds

_CROSSING_GROUPS = (2, 4, 8, 16)

Qualifier = tuple[int, str]  # A player and their group.


def draw_groups(players: Sequence[tuple[int, str]], count: int) -> list[list[int]]:
    """Deal `players`, each with their club and best first, in snake order: A B C C B A.

    Two players of one pass change groups where that leaves fewer pairs of club-mates together.
    """
    groups: list[list[int]] = [[] for _ in range(count)]
    clubs: list[Counter[str]] = [Counter() for _ in range(count)]
    for number, start in enumerate(range(0, len(players), count)):
        dealt = list(players[start : start + count])
        order = list(range(count))[:: -1 if number % 2 else 1][: len(dealt)]
        _part_club_mates(dealt, [clubs[group] for group in order])
        for group, (player, club) in zip(order, dealt, strict=True):
            groups[group].append(player)
            clubs[group][club] += bool(club)
    return groups


def _part_club_mates(dealt: list[tuple[int, str]], clubs: Sequence[Counter[str]]) -> None:
    def mates(player: int, seat: int) -> int:
        return clubs[seat][dealt[player][1]]

    swapped = True
    while swapped:  # Every swap parts some club-mates, so this ends.
        swapped = False
        for at in range(len(dealt)):
            if not mates(at, at):
                continue
            for other in sorted(range(len(dealt)), key=lambda seat: (abs(seat - at), -seat)):
                if mates(at, other) + mates(other, at) < mates(at, at) + mates(other, other):
                    dealt[at], dealt[other], swapped = dealt[other], dealt[at], True
                    break


def seed_from_groups(places: Sequence[Sequence[Qualifier]]) -> list[int]:
    """The qualifiers in the order of their seeds in the ordinary bracket.

    `places` has the groups' winners, then their runners-up and so on, each from best to worst.
    """
    groups = [sorted(group for _, group in place) for place in places]
    if len(places) == 2 and groups[0] == groups[1] and len(set(groups[0])) in _CROSSING_GROUPS:
        return _crossed(*places)
    seeds = [qualifier for place in places for qualifier in place]
    _part_group_mates(seeds, [number for number, place in enumerate(places) for _ in place])
    return [player for player, _ in seeds]


def _crossed(winners: Sequence[Qualifier], runners_up: Sequence[Qualifier]) -> list[int]:
    """1A–2B, 1C–2D and so on in the top half, and 1B–2A, 1D–2C in the other."""
    first, second = (
        [player for player, _ in sorted(place, key=lambda one: group_order(one[1]))]
        for place in (winners, runners_up)
    )
    order = [*range(0, len(first), 2), *range(1, len(first), 2)]
    top_down = [player for group in order for player in (first[group], second[group ^ 1])]
    return [player for _, player in sorted(zip(bracket_order(len(top_down)), top_down, strict=True))]


def group_order(name: str) -> tuple[tuple[int, str], ...]:
    """Sorts groups' names as people would: B before AA, and Division 2 before Division 10."""
    return tuple(
        (len(word) if word.isdigit() or len(word) < 3 else 3, word) for word in name.casefold().split()
    )


def _part_group_mates(seeds: list[Qualifier], place_of: Sequence[int]) -> None:
    """Swap players of the same place, lowest first, while that puts off a meeting of group-mates."""
    bracket = _Branches(seeds)
    lowest_first = [
        [seed for seed in reversed(range(len(seeds))) if place_of[seed] == place]
        for place in sorted(set(place_of), reverse=True)
    ]
    for movable in range(1, len(lowest_first) + 1):  # Higher places move only once the lower cannot help.
        swaps = 1
        while swaps:
            pairs = (pair for place in lowest_first[:movable] for pair in combinations(place, 2))
            swaps = sum(bracket.swap_if_better(*pair) for pair in pairs)


class _Branches:
    """How many of each group are in each branch of the bracket, short of the final. Seeds count from 0."""

    def __init__(self, seeds: list[Qualifier]) -> None:
        self.seeds = seeds
        self.leaf = {seed - 1: at for at, seed in enumerate(bracket_order(len(seeds)))}
        self.depths = range(1, knockout_rounds(len(seeds)))
        self.members = Counter(branch for seed in range(len(seeds)) for branch in self._branches(seed))

    def swap_if_better(self, one: int, other: int) -> bool:
        if not any(before := self._early_meetings(one, other)):
            return False
        self._swap(one, other)
        if self._early_meetings(one, other) < before:
            return True
        self._swap(one, other)
        return False

    def _early_meetings(self, one: int, other: int) -> list[int]:
        """How many group-mates these two could meet by each round."""
        branches = zip(self._branches(one), self._branches(other), strict=True)
        return [self.members[own] + self.members[far] - 2 for own, far in branches]

    def _swap(self, one: int, other: int) -> None:
        self.members.subtract(self._branches(one) + self._branches(other))
        self.seeds[one], self.seeds[other] = self.seeds[other], self.seeds[one]
        self.members.update(self._branches(one) + self._branches(other))

    def _branches(self, seed: int) -> list[tuple[str, int, int]]:
        return [(self.seeds[seed][1], depth, self.leaf[seed] >> depth) for depth in self.depths]
