from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from events.pairing import blocks, swiss
from events.pairing.costs import Contender
from events.pairing.matching import weigh
from events.pairing.swiss import pair_swiss, suggested_rounds
from tests.events.pairing.exhaustive import badness, least_badness


def newcomers(size, clubs=("",), random=None):
    return [Contender(id, club=random.choice(clubs) if random else "") for id in range(1, size + 1)]


def play(field, matches, random, steps=2):
    """The standings after a round in which each game's point is shared at random, by default in halves."""
    players = {player.id: player for player in field}
    for one, other in matches:
        if other is None:
            players[one] = replace(players[one], points=players[one].points + 1, byes=players[one].byes + 1)
            continue
        won = Fraction(random.randint(0, steps), steps)
        for id, opponent, points in (one, other, won), (other, one, 1 - won):
            player = players[id]
            players[id] = replace(
                player, points=player.points + points, opponents=[*player.opponents, opponent]
            )
    return sorted(players.values(), key=lambda player: -player.points)


def seated(matches):
    return sorted(id for match in matches for id in match if id is not None)


def test_neighbours_meet_and_the_last_player_has_the_bye():
    assert pair_swiss(newcomers(5)).matches == [(1, 2), (3, 4), (5, None)]


@pytest.mark.parametrize("size", [6, 7, 200])
def test_the_top_half_can_meet_the_bottom_half(size):
    half = size // 2
    assert pair_swiss(newcomers(size), halves=True).matches[:half] == [
        (n, n + half) for n in range(1, half + 1)
    ]


def test_halves_still_cross_when_club_mates_are_parted():
    field = [Contender(1, club="a"), Contender(2), Contender(3, club="a"), Contender(4)]
    assert pair_swiss(field, halves=True).matches == [(1, 4), (2, 3)]


def test_fixed_games_and_byes_stay():
    assert pair_swiss(newcomers(6), fixed=[(5, 1), (2, None)]).matches == [
        (1, 5),
        (3, 4),
        (2, None),
        (6, None),
    ]


def test_a_round_can_be_fixed_whole():
    assert pair_swiss(newcomers(4), fixed=[(1, 4), (2, 3)], rounds_after=5).matches == [(1, 4), (2, 3)]


def test_a_forced_rematch_is_made_and_reported():
    paired = pair_swiss([Contender(1, opponents=[2]), Contender(2, opponents=[1])])
    assert paired.matches == paired.repeats == [(1, 2)]


def test_enormous_points_are_still_paired_by_closeness():
    field = [Contender(id, points) for id, points in enumerate([10**40, 0, 10**40, 0], 1)]
    assert pair_swiss(field).matches == [(1, 3), (2, 4)]


@pytest.mark.parametrize("seed", range(42))
def test_small_fields_are_paired_as_exhaustive_search_would(seed):
    random = Random(seed)
    field, rounds = newcomers(2 + seed % 7, ["", "a", "b"], random), random.randint(3, 6)
    for number in range(1, rounds + 1):
        if len(field) > 2 and random.random() < 0.15:
            field.pop(random.randrange(len(field)))
        if len(field) < 8 and random.random() < 0.15:
            field.append(Contender(100 + number))
        one, other = random.sample([player.id for player in field], 2)
        fixed = random.choice([[], [], [], [(one, other)], [(one, None)]])
        matches = pair_swiss(field, fixed=fixed, rounds_after=rounds - number).matches
        assert seated(matches) == sorted(player.id for player in field)
        assert badness(matches, field, rounds - number) == least_badness(field, rounds - number, fixed)
        field = play(field, matches, random)


@pytest.mark.parametrize(("size", "rounds"), [(5, 5), (6, 4), (6, 5), (9, 9), (10, 9), (15, 15), (16, 15)])
def test_looking_ahead_gets_a_small_field_through_without_a_repeat(size, rounds):
    for seed in range(20 if size < 9 else 2):
        random, field = Random(seed), newcomers(size)
        for number in range(1, rounds + 1):
            field = play(field, pair_swiss(field, rounds_after=rounds - number).matches, random)
        assert all(len(set(player.opponents)) == len(player.opponents) for player in field)
        assert max(player.byes for player in field) <= 1


@pytest.mark.parametrize(("size", "clubs", "steps"), [(65, "abcdefgh", 2), (100, "abc", 2), (90, "ab", 1000)])
def test_blocks_match_the_whole_graph_on_all_but_places(size, clubs, steps, monkeypatch):
    random = Random(size)
    field = newcomers(size, ["", *clubs], random)
    for _ in range(7):
        matches = pair_swiss(field).matches
        with monkeypatch.context() as patch:
            patch.setattr(swiss, "EXACT_UP_TO", size)
            exact = pair_swiss(field).matches
        assert seated(matches) == list(range(1, size + 1))
        assert badness(matches, field)[:-1] == badness(exact, field)[:-1]
        field = play(field, matches, random, steps)


def test_blocks_stay_small_when_points_differ_and_club_mates_are_everywhere(monkeypatch):
    random, sizes = Random(0), []
    field = [
        Contender(id, 10**6 - 100 * id - random.randrange(99), club=random.choice("abcde"))
        for id in range(600)
    ]
    monkeypatch.setattr(
        blocks, "weigh", lambda places, costs: sizes.append(len(places)) or weigh(places, costs)
    )
    assert not any(field[one].club == field[other].club for one, other in pair_swiss(field).matches)
    assert max(sizes) <= swiss.EXACT_UP_TO


@pytest.mark.parametrize(("members", "unavoidable"), [(150, 0), (200, 50), (300, 150)])
def test_a_club_that_fills_whole_blocks_is_parted_as_far_as_it_can_be(members, unavoidable):
    field = [Contender(id, club="big" if id <= members else "") for id in range(1, 301)]
    assert sum(other <= members for _, other in pair_swiss(field).matches) == unavoidable


def test_a_large_field_with_one_opponent_left_finds_that_opponent():
    ids = range(1, 67)
    field = [Contender(id, opponents=[other for other in ids if other not in (id, 67 - id)]) for id in ids]
    assert pair_swiss(field).matches == [(id, 67 - id) for id in range(1, 34)]


@pytest.mark.parametrize(("players", "rounds"), [(2, 1), (4, 3), (8, 3), (9, 4), (32, 5), (40, 6)])
def test_the_suggested_rounds_leave_one_unbeaten_player(players, rounds):
    assert suggested_rounds(players) == rounds
