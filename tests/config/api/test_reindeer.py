import pytest

from tests.config.api.calling import Bot
from tests.events.reindeer.matches import Yule


@pytest.mark.django_db
def test_a_match_as_far_as_it_has_been_played():
    Yule().play_until("the line-up for stage 2")
    bot = Bot()
    match, stage = bot.get("reindeer/yule"), bot.get("reindeer/yule/stages/1")
    assert [(team["name"], len(team["roster"])) for team in match["teams"]] == [("Odds", 8), ("Evens", 8)]
    assert sum(team["points"] for team in match["teams"]) == 1
    assert [each["is_over"] for each in match["stages"]] == [True, False]
    rolls = [roll for phase in stage["runs"]["Odds"]["rolls"].values() for roll in phase]
    assert sum(roll["points"] for roll in rolls) == pytest.approx(match["teams"][0]["overall"], abs=0.001)
    assert sum(deer["team"] is None for deer in bot.items("reindeer/yule/deer")) == 14
    bot.get("reindeer/yule/stages/3", 404)
    assert "only when the match is over" in bot.get("reindeer/yule/record", 409)["message"]
