import pytest

from config.demo.league import build_league
from events.models import Game
from ratings.models import Title


@pytest.mark.django_db
def test_the_demo_league_was_played_by_the_rules():
    league = build_league()
    assert Title.objects.count() == 3
    assert all(game.reporter == game.loser for game in league.games().with_players())
    matches = Game.objects.exclude(round=None).exclude(second=None)
    assert {each.game for each in league.challenges.exclude(settled_at=None)} == set(matches)
