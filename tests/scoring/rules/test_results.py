from fractions import Fraction

import pytest

from scoring.rules.game import GameResult
from scoring.rules.presets import preset
from scoring.rules.results import BadResult, settle


@pytest.mark.parametrize(
    ("name", "facts", "outcome"),
    [
        ("dragon-slayer-large", GameResult(1200, 1000), "draw"),
        ("dragon-slayer-small", GameResult(1200, 1000), "win"),
        ("kelesumo", GameResult(-2, 9), "loss"),
        ("hott-berkeley", GameResult(0, 24, "win"), "win"),
        ("win-draw-loss", GameResult(5, 0, "loss", "conceded"), "loss"),
        ("win-draw-loss", GameResult(ending="both-absent"), "loss"),
    ],
)
def test_the_outcome_is_derived_or_kept(name, facts, outcome):
    assert settle(preset(name), facts).outcome == outcome


def test_blanks_are_zero_in_a_concession_and_in_extra_numbers():
    settled = settle(preset("hott-berkeley"), GameResult(outcome="win", ending="conceded"))
    assert settled == GameResult(0, 0, "win", "conceded", {"generals": 0}, {"generals": 0})


@pytest.mark.parametrize(
    ("name", "facts", "field", "cause"),
    [
        ("netrunner", GameResult(7, 0), "player_score", "a whole number from 0 to 6, not 7"),
        ("netrunner", GameResult(0, -1), "opponent_score", "not −1"),
        ("netrunner", GameResult(Fraction(5, 2), 0), "player_score", "not 2.5"),
        ("netrunner", GameResult(3, None), "opponent_score", "is blank"),
        ("kelesumo", GameResult(10**9, 0), "player_score", "1,000,000"),
        ("netrunner", GameResult(3, 3, "win"), "outcome", "3 to 3 is a draw"),
        ("hott-recon", GameResult(3, 3), "outcome", "Say who won"),
        ("hott-burton", GameResult(3, 3, "win", extras={"generals": 2}), "player_generals", "from 0 to 1"),
        ("hott-recon", GameResult(3, 3, "win", extras={"generals": 1}), "player_generals", "no extra number"),
        ("netrunner", GameResult(outcome="draw", ending="conceded"), "outcome", "who conceded"),
        ("netrunner", GameResult(ending="no-show"), "outcome", "who turned up"),
        ("netrunner", GameResult(6, 0, "win", "no-show"), "ending", "has no scores"),
        ("netrunner", GameResult(outcome="win", ending="both-absent"), "outcome", "both lose"),
    ],
)
def test_an_impossible_result_gets_its_field_and_cause(name, facts, field, cause):
    with pytest.raises(BadResult, match=cause) as refused:
        settle(preset(name), facts)
    assert [fault.field for fault in refused.value.faults] == [field]


def test_a_level_knockout_game_needs_a_winner_and_keeps_its_score():
    system = preset("win-draw-loss")
    with pytest.raises(BadResult, match="who goes through"):
        settle(system, GameResult(2, 2), knockout=True)
    assert settle(system, GameResult(2, 2, "loss"), knockout=True) == GameResult(2, 2, "loss")
    with pytest.raises(BadResult, match="3 to 2 is a win"):
        settle(system, GameResult(3, 2, "loss"), knockout=True)
