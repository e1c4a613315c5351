import csv
from collections import Counter
from math import inf
from random import Random

import pytest

from events.pairing.brackets import Played, play_out
from events.pairing.layouts import (
    FIRST_FINAL,
    LOSERS,
    MAIN,
    SECOND_FINAL,
    THIRD_PLACE,
    Slot,
    double_elimination,
    single_elimination,
    title,
)
from tests.shared_data import SHARED_DATA, needs_shared_data


def field(size):
    return {seed: seed for seed in range(1, size + 1)}


def play(layout, seeds, winner_of, games=None):
    """To the end, round by round."""
    games, number = dict(games or {}), 10
    while ready := (run := play_out(layout, seeds, games)).ready:
        number += 1
        assert len({player for _, *players in ready for player in players}) == 2 * len(ready)
        games |= {slot: Played(a, b, winner_of(slot, a, b), True, number) for slot, a, b in ready}
    assert run.is_over
    return run


def places(run):
    progress = run.progress
    return {player: 1 + sum(other > own for other in progress.values()) for player, own in progress.items()}


def favourite(slot, one, other):
    return min(one, other)


def won(winner, loser, number):
    return Played(winner, loser, winner, True, number)


@needs_shared_data
def test_a_published_bracket_of_thirteen_has_the_same_games_and_places():
    def rows(name):
        return list(csv.DictReader((SHARED_DATA / "double-elimination" / name).read_text().splitlines()))

    seed = {row["name"]: int(row["initial_position"]) for row in rows("players.csv")}
    results = []
    for row in rows("published-games.csv"):
        players = seed[row["player"]], seed[row["opponent"]]
        results.append((set(players), players[row["player_score"] < row["opponent_score"]]))

    def as_published(slot, one, other):
        return results.pop([players for players, _ in results].index({one, other}))[1]

    run = play(double_elimination(13), field(13), as_published)
    assert not results
    assert places(run) == {seed[row["player"]]: int(row["rank"]) for row in rows("published.csv")}


@pytest.mark.parametrize("size", [*range(2, 20), 33, 40, 70, 130])
def test_nobody_is_out_before_a_second_loss(size):
    random = Random(size)
    run = play(double_elimination(size), field(size), lambda slot, *players: random.choice(players))
    losses = Counter(game.first + game.second - game.winner for game in run.games.values())
    assert losses.pop(run.champion, 0) <= 1
    assert list(losses.values()) == [2] * (size - 1)
    assert set(run.contested) == set(run.games)


def test_those_who_go_out_in_one_round_share_a_place():
    run = play(double_elimination(8), field(8), favourite)
    assert places(run) == {1: 1, 2: 2, 3: 3, 4: 4, 5: 5, 6: 5, 7: 7, 8: 7}
    assert SECOND_FINAL not in run.games


@pytest.mark.parametrize(("second_final", "champion", "games"), [(True, 1, 3), (False, 2, 2)])
def test_with_two_players_the_first_loser_is_the_losers_side(second_final, champion, games):
    layout = double_elimination(2, second_final=second_final)
    run = play(layout, field(2), lambda slot, *_: 2 if slot == FIRST_FINAL else 1)
    assert (run.champion, len(run.games)) == (champion, games)


@pytest.mark.parametrize(("size", "rounds"), [(2, 2), (3, 4), (4, 4), (8, 6), (16, 8)])
def test_the_rounds_are_known_beforehand(size, rounds):
    assert play_out(double_elimination(size), field(size), {}).rounds_left == rounds


def test_a_large_bracket_has_no_rematch_in_its_early_losers_rounds():
    for seed in range(5):
        random, met = Random(seed), set()
        run = play(double_elimination(256), field(256), lambda _, *players, r=random: r.choice(players))
        for slot, game in run.games.items():
            assert frozenset(game[:2]) not in met or slot.part != LOSERS or slot.depth > 7
            met.add(frozenset(game[:2]))


def test_two_who_are_both_absent_are_out_of_both_brackets():
    run = play(double_elimination(4), field(4), favourite, {Slot(MAIN): Played(1, 4, None, True)})
    assert places(run) == {2: 1, 3: 2, 1: 3, 4: 3}


def test_two_absent_finalists_leave_no_champion():
    run = play(single_elimination(4), field(4), lambda slot, a, b: None if slot.depth == 2 else min(a, b))
    assert run.champion is None
    assert inf not in run.progress.values()


def test_a_lone_beaten_semi_finalist_is_third():
    layout = single_elimination(4, third_place=True)
    run = play(layout, field(4), favourite, {Slot(MAIN): Played(1, 4, None, True)})
    assert places(run) == {2: 1, 3: 2, 1: 3, 4: 3}


def test_the_final_stands_when_a_semi_final_is_reversed_afterwards():
    games = {
        Slot(MAIN, 1, 0): won(4, 1, 1),
        Slot(MAIN, 1, 1): won(2, 3, 1),
        Slot(MAIN, 2, 0): won(1, 2, 2),
        THIRD_PLACE: won(3, 4, 2),
    }
    assert places(play_out(single_elimination(4, third_place=True), field(4), games)) == field(4)


@pytest.mark.parametrize("seed", range(150))
def test_any_swaps_corrections_and_lost_games_leave_everyone_one_place(seed):
    random = Random(seed)
    size = random.randint(2, 12)
    layout = random.choice([double_elimination(size), single_elimination(size, third_place=True)])
    games, number = {}, 0
    while ready := play_out(layout, field(size), games).ready:
        number += 1
        players = [player for _, *both in ready for player in both]
        assert len(set(players)) == len(players)
        if random.random() < 0.3:
            random.shuffle(players)
        for (slot, *_), one, other in zip(ready, players[::2], players[1::2], strict=True):
            games[slot] = Played(one, other, random.choice([one, other] * 5 + [None]), True, number)
        slot = random.choice(list(games))
        games[slot] = games[slot]._replace(winner=random.choice(games[slot][:2]))
        if random.random() < 0.1:
            del games[slot]
    run = play_out(layout, field(size), games)
    assert sorted(run.progress) == list(field(size))
    assert [player for player, far in run.progress.items() if far == inf] == [run.champion][
        : bool(run.champion)
    ]


def test_rounds_have_the_names_that_people_use():
    double, single = double_elimination(8), single_elimination(16, third_place=True)
    assert list(dict.fromkeys(title(slot, single) for slot in single)) == [
        *("Round 1", "Quarter-finals", "Semi-finals", "Third place", "Final")
    ]
    assert [title(slot, double) for slot in (Slot(MAIN, 3), Slot(LOSERS, 3), SECOND_FINAL)] == [
        *("Winners’ final", "Losers’ round 3", "Second final")
    ]
