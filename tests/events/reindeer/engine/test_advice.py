import pytest

from events.reindeer.engine.advice import expected_next, expected_now, spell_gains, tiredness_warning
from events.reindeer.engine.weights import Weather
from tests.events.reindeer.playing import drafted, idle_until


def test_the_expected_score_is_each_rating_less_five_and_a_half_times_its_weights():
    board = drafted([Weather.CLEAR, Weather.RAIN], navigation=9).board
    # Clear: 3 + 2.25 + 3 of weight at −0.5. A lead doubles that and adds navigation, 3.5 × 0.5.
    assert expected_now(board, "D1", lead=False) == pytest.approx(-4.125)
    assert expected_now(board, "D1", lead=True) == pytest.approx(-6.5)
    # Rain: 4 + 2 + 4.
    assert expected_next(board, "D1", lead=False) == pytest.approx(-5)


def test_a_coach_is_warned_the_stage_before_a_deer_tires():
    referee = drafted([Weather.OVERCAST] * 10, endurance=1)
    assert tiredness_warning(referee.board, "D1") == ""
    board = idle_until(referee, "the line-up for stage 2")
    assert tiredness_warning(board, "D1") == "Tires after this stage"
    assert expected_next(board, "D1", lead=False) == pytest.approx(8 * -1.5)
    idle_until(referee, "the line-up for stage 3")
    assert tiredness_warning(board, "D1") == "Tired: −1 on every roll"


def test_a_reroll_is_worth_1_65_times_its_weight():
    gains = spell_gains(idle_until(drafted(), "magic for the take-off of stage 1"), "Odds")
    assert (gains["D1", "takeoffs"], gains["D3", "takeoffs"]) == pytest.approx((3.3, 1.65))
    assert len(gains) == 8 * 4
