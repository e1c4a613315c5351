"""Which table each game is played on."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import count

from events.pairing.costs import Pair


def assign_tables(
    games: Sequence[Pair],
    *,
    fixed: Mapping[int, int],
    had: Mapping[int, Collection[int]],
    out_of_use: Collection[int] = (),
) -> list[int]:
    """A table number for each of `games`, which come leaders first.

    `fixed` is the table that a player needs, and `had` the tables that each has played on. Where two games
    need one table, the higher gets it. The top game stays put; the others swap to avoid old tables.
    """
    tables: dict[int, int] = {}
    taken = set(out_of_use)
    for index, game in enumerate(games):
        if needed := [fixed[player] for player in game if player in fixed and fixed[player] not in taken]:
            tables[index] = needed[0]
            taken.add(needed[0])
    others = [index for index in range(len(games)) if index not in tables]
    tables.update(zip(others, (table for table in count(1) if table not in taken), strict=False))
    _avoid_old_tables(games, tables, [index for index in others if index], had)
    return [tables[index] for index in range(len(games))]


def _avoid_old_tables(
    games: Sequence[Pair], tables: dict[int, int], movable: Sequence[int], had: Mapping[int, Collection[int]]
) -> None:
    def repeats(game: int, seat_of: int) -> int:
        return sum(tables[seat_of] in had.get(player, ()) for player in games[game])

    swapped = True
    while swapped:  # Every swap removes a repeat, so this ends.
        swapped = False
        for position, game in enumerate(movable):
            if not repeats(game, game):
                continue
            for other in _nearest_first(movable, position):
                if repeats(game, other) + repeats(other, game) < repeats(game, game) + repeats(other, other):
                    tables[game], tables[other] = tables[other], tables[game]
                    swapped = True
                    break


def _nearest_first(items: Sequence[int], position: int) -> Iterator[int]:
    for distance in range(1, len(items)):
        for near in position + distance, position - distance:
            if 0 <= near < len(items):
                yield items[near]
