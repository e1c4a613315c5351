import pytest

from config.demo.league import build_league
from config.demo.season import build_season
from events.models import Game
from ratings.models import Season, Title
from ratings.seasons.standings import season_table


@pytest.mark.django_db
def test_the_demo_league_was_played_by_the_rules():
    league = build_league()
    assert Title.objects.count() == 3
    assert all(game.reporter == game.loser for game in league.games().with_players())
    matches = Game.objects.exclude(round=None).exclude(second=None)
    assert {each.game for each in league.challenges.exclude(settled_at=None)} == set(matches)


@pytest.mark.django_db
def test_the_demo_season_has_five_events_and_drops_a_result():
    build_season()
    table = season_table(Season.objects.get())
    assert len(table.contests) == 5
    assert any(result.is_dropped for row in table.rows for result in row.results)
