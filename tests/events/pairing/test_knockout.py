import pytest

from events.pairing.knockout import bracket_round, knockout_rounds, reseed_round


def test_a_bracket_of_eight_keeps_the_top_two_in_opposite_halves():
    assert bracket_round(8, 1, range(1, 9)) == [(1, 8), (4, 5), (2, 7), (3, 6)]


def test_a_bracket_gives_its_byes_to_the_top_seeds():
    assert bracket_round(5, 1, range(1, 6)) == [(1, None), (4, 5), (2, None), (3, None)]


def test_an_upset_does_not_move_anyone_in_the_tree():
    assert bracket_round(8, 2, {8, 4, 2, 3}) == [(4, 8), (2, 3)]


def test_a_withdrawal_is_a_bye_for_the_other_side_of_the_branch():
    assert bracket_round(8, 2, {4, 2, 3}) == [(4, None), (2, 3)]


@pytest.mark.parametrize("size", [2, 3, 6, 16, 17, 40])
def test_the_top_two_meet_in_the_final_when_favourites_win(size):
    left = range(1, size + 1)
    for number in range(1, knockout_rounds(size) + 1):
        games = bracket_round(size, number, left)
        assert sorted(seed for game in games for seed in game if seed) == sorted(left)
        left = [better for better, _ in games]
    assert games == [(1, 2)]


@pytest.mark.parametrize(
    ("seeds", "byes", "expected"),
    [
        ([1, 2, 3], {}, ([(2, 3)], 1)),
        ([5, 4, 3, 2, 1], {}, ([(2, 5), (3, 4)], 1)),
        ([1, 4, 5], {1: 1}, ([(1, 5)], 4)),
        ([1, 4, 5], [1, 4, 5], ([(4, 5)], 1)),
        ([8, 4, 2, 3], {}, ([(2, 8), (3, 4)], None)),
    ],
)
def test_reseeding_pairs_best_with_worst_and_spreads_the_byes(seeds, byes, expected):
    assert reseed_round(seeds, byes) == expected
