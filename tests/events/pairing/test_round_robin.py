from collections import Counter
from itertools import combinations, count, permutations

import pytest

from events.pairing.round_robin import pair_round_robin


def play_out(players, cycles=1, available=None):
    rounds = []
    for number in count(1):
        here = available(number) if available else players
        played = [game for games in rounds for game in games]
        games = pair_round_robin(players, number, available=here, played=played, cycles=cycles)
        if not games:
            break
        seated = [player for game in games for player in game]
        assert len(seated) == len(set(seated))
        assert set(seated) <= set(here)
        rounds.append(games)
    return rounds, played


@pytest.mark.parametrize(("size", "length"), [(2, 1), (3, 3), (4, 3), (7, 7), (20, 19)])
def test_everyone_meets_everyone_once_with_balanced_sides(size, length):
    rounds, played = play_out(range(size))
    assert len(rounds) == length
    assert sorted(map(sorted, played)) == [list(pair) for pair in combinations(range(size), 2)]
    first_named = Counter(one for one, _ in played)
    assert all(abs(2 * first_named[player] - (size - 1)) <= 1 for player in range(size))


@pytest.mark.parametrize(("size", "length"), [(2, 2), (5, 10), (6, 10)])
def test_the_second_cycle_swaps_sides(size, length):
    rounds, played = play_out(range(size), cycles=2)
    assert len(rounds) == length
    assert sorted(played) == list(permutations(range(size), 2))


def test_games_missed_by_a_late_player_are_made_up():
    _, played = play_out(range(6), available=lambda number: range(6 if number > 2 else 5))
    assert sorted(map(sorted, played)) == [list(pair) for pair in combinations(range(6), 2)]


def test_a_drop_does_not_lengthen_the_event():
    rounds, played = play_out(range(8), available=lambda number: range(1 if number > 2 else 0, 8))
    assert len(rounds) <= 7
    assert len(played) == 21 + 2
