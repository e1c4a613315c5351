from fractions import Fraction

import pytest

from events.reindeer.engine.deer import Rating
from events.reindeer.engine.weights import Phase, Weather, weights
from tests.events.reindeer.playing import FixedDice, drafted, idle_until

# Every die shows 3, so the results are: takeoffs 6, landings 5, speed 4, power 3, maneuverability 2,
# navigation 1, snow −1 and teamwork −2. Two leads and six others count as ten deer, navigation as two.
# In stage 1, P is 0.75 and S is 0.25: power gives 2.25 and speed 1.
RATINGS = {
    "takeoffs": 9,
    "landings": 8,
    "speed": 7,
    "power": 6,
    "maneuverability": 5,
    "navigation": 4,
    "snow": 2,
    "teamwork": 1,
}


@pytest.mark.parametrize(
    ("weather", "phase", "by_hand"),
    [
        ("clear", "takeoff", "72.5"),  # 10 × (6 + 2.25 + 1 − 2)
        ("overcast", "takeoff", "72.5"),  # 10 × (6 + 2.25 + 1 − 2)
        ("rain", "takeoff", "132.5"),  # 10 × (12 + 2.25 + 1 − 2)
        ("fog", "takeoff", "72.5"),  # 10 × (6 + 2.25 + 1 − 2)
        ("snow", "takeoff", "62.5"),  # 10 × (6 + 2.25 + 1 − 2 − 1)
        ("blizzard", "takeoff", "52.5"),  # 10 × (6 + 2.25 + 1 − 2 − 2)
        ("clear", "flight", "23.5"),  # 10 × (2.25 + 2 − 2) + 2 × 0.5
        ("overcast", "flight", "14.5"),  # 10 × (2.25 + 1 − 2) + 2 × 1
        ("rain", "flight", "14.5"),  # 10 × (2.25 + 1 − 2) + 2 × 1
        ("fog", "flight", "33.5"),  # 10 × (2.25 + 0.5 − 2 + 2) + 2 × 3
        ("snow", "flight", "6.5"),  # 10 × (2.25 + 1 − 2 − 1) + 2 × 2
        ("blizzard", "flight", "13.5"),  # 10 × (2.25 + 0.5 − 2 + 2 − 2) + 2 × 3
        ("clear", "landing", "50"),  # 10 × (5 + 2 − 2)
        ("overcast", "landing", "50"),  # 10 × (5 + 2 − 2)
        ("rain", "landing", "100"),  # 10 × (10 + 2 − 2)
        ("fog", "landing", "70"),  # 10 × (5 + 4 − 2)
        ("snow", "landing", "40"),  # 10 × (5 + 2 − 2 − 1)
        ("blizzard", "landing", "50"),  # 10 × (5 + 4 − 2 − 2)
    ],
)
def test_each_weather_in_each_phase_gives_the_sum_worked_by_hand(weather, phase, by_hand):
    referee = drafted([Weather(weather)] * 10, FixedDice(3), **RATINGS)
    board = idle_until(referee, "the line-up for stage 2")
    assert board.stages[0].runs["Odds"].phases[Phase(phase)].total == Fraction(by_hand)


def test_power_gives_way_to_speed_stage_by_stage():
    scale = [weights(stage, Weather.OVERCAST, Phase.FLIGHT, lead=False) for stage in range(1, 11)]
    assert [row[Rating.POWER] * 100 for row in scale] == [75, 70, 60, 60, 50, 50, 40, 40, 30, 25]
    assert [row[Rating.SPEED] * 100 for row in scale] == [25, 30, 40, 40, 50, 50, 60, 60, 70, 75]
