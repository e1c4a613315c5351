import csv
from itertools import combinations, permutations, product
from random import Random

import pytest

from events.pairing.brackets import Played, play_out
from events.pairing.groups import draw_groups, group_order, seed_from_groups
from events.pairing.knockout import bracket_order, knockout_rounds
from events.pairing.layouts import single_elimination
from tests.shared_data import SHARED_DATA, needs_shared_data


def with_clubs(clubs):
    return [(number, club.strip("-")) for number, club in enumerate(clubs, 1)]


def test_groups_are_dealt_in_snake_order():
    assert draw_groups(with_clubs("--------"), 3) == [[1, 6, 7], [2, 5, 8], [3, 4]]


def test_club_mates_are_parted_by_a_swap_within_their_pass():
    assert draw_groups(with_clubs("--xx--"), 3) == [[1, 6], [2, 4], [3, 5]]


def test_club_mates_stay_together_when_no_swap_helps():
    assert draw_groups(with_clubs("xxx-"), 2) == [[1, 4], [2, 3]]


def test_groups_sort_as_people_would():
    for names in ["A", "b", "AA"], ["Division 2", "Division 10"], ["East", "North", "West"]:
        assert sorted([*names[1:], names[0]], key=group_order) == names


@needs_shared_data
def test_the_2018_world_cup_has_its_published_knockout():
    def rows(name):
        return list(csv.DictReader((SHARED_DATA / "world-cup" / name).read_text().splitlines()))

    table = rows("published.csv")
    number = {row["player"]: at for at, row in enumerate(table)}
    places = [
        [(number[row["player"]], row["group"]) for row in table[::-1] if row["rank"] == n] for n in "12"
    ]
    seeds, games = dict(enumerate(seed_from_groups(places), 1)), {}
    winners = {
        frozenset((number[row["player"]], number[row["opponent"]])): number[row["winner"]]
        for row in rows("published-knockout.csv")
    }
    while ready := play_out(single_elimination(16, third_place=True), seeds, games).ready:
        games |= {slot: Played(*two, winners.pop(frozenset(two)), True) for slot, *two in ready}
    assert not winners


def meetings(groups):
    """How many pairs of group-mates could meet in each round, given each seed's group."""
    leaf = {seed: at for at, seed in enumerate(bracket_order(len(groups)))}
    rounds = [
        (leaf[a] ^ leaf[b]).bit_length()
        for (a, one), (b, other) in combinations(enumerate(groups, 1), 2)
        if one == other
    ]
    return [rounds.count(number) for number in range(1, knockout_rounds(len(groups)) + 1)]


@pytest.mark.parametrize("sizes", [(3, 3), (2, 2, 2), (3, 3, 2), (5, 5), (2, 2, 2, 2), (3, 3, 3), (4, 4, 4)])
def test_group_mates_meet_as_late_as_any_order_within_the_places_allows(sizes):
    random = Random(1)
    for _ in range(6):
        places = [
            [(10 * place + at, group) for at, group in enumerate(random.sample("ABCDE"[: sizes[0]], size))]
            for place, size in enumerate(sizes)
        ]
        group = dict(qualifier for place in places for qualifier in place)
        seeds = seed_from_groups(places)
        assert [player // 10 for player in seeds] == [player // 10 for player in group]
        orders = product(places[:1], *map(permutations, places[1:]))
        best = min(meetings([name for place in order for _, name in place]) for order in orders)
        assert meetings([group[player] for player in seeds]) <= best


def test_nobody_is_swapped_without_need():
    places = [[(1, "A"), (2, "B"), (3, "C")], [(4, "B"), (5, "C"), (6, "A")]]
    assert seed_from_groups(places) == [1, 2, 3, 4, 5, 6]
