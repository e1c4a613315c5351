import pickle

from events.reindeer.engine.computer import computer_move, stalled_move
from events.reindeer.engine.dice import Dice
from events.reindeer.engine.moves import LineUp, Magic
from events.reindeer.engine.weights import Weather
from tests.events.reindeer.playing import EVENS, computer_against_random, drafted, idle_until, pool_rows


def test_it_beats_a_random_coach_nine_times_in_ten():
    wins = sum(computer_against_random(seed)[0].winner == "Computer" for seed in range(200))
    assert wins >= 180


def test_the_board_that_it_is_given_holds_neither_the_secret_nor_later_weather():
    referee = drafted([Weather.FOG, Weather.RAIN] + [Weather.BLIZZARD] * 8, Dice("mistletoe"))
    everything = pickle.dumps(idle_until(referee, "magic for the landing of stage 1")).lower()
    assert b"rain" in everything
    assert b"mistletoe" not in everything
    assert b"blizzard" not in everything


def test_it_swaps_only_when_that_gains_more_than_it_costs():
    rows = pool_rows()
    rows[19] |= {"teamwork": 9}
    rows[20] |= {"takeoffs": 6}
    line_up = computer_move(idle_until(drafted(rows=rows), "the line-up for stage 2"), "Evens")
    assert set(line_up.deer) - set(EVENS) == {"D20"}
    assert "D20" in line_up.leads


def test_a_stalled_team_keeps_its_deer_and_its_magic():
    referee = drafted(endurance=1)
    assert stalled_move(idle_until(referee, "the line-up for stage 5"), "Evens") == LineUp(EVENS)
    assert stalled_move(idle_until(referee, "magic for the flight of stage 5"), "Evens") == Magic()
