import pytest
from django.urls import reverse

from config.demo.blood_bowl import build_blood_bowl
from events.models import Game
from tests.reading import words


@pytest.mark.django_db
def test_the_demo_has_a_blood_bowl_event_with_its_awards(client):
    build_blood_bowl()
    touchdowns = {}
    for game in Game.objects.with_players():
        for side, score in ((game.first, game.first_score), (game.second, game.second_score)):
            touchdowns[str(side)] = touchdowns.get(str(side), 0) + int(score)
    page = words(client.get(reverse("desk:result", args=["muddy-boot-bowl"])))
    awards = page[page.index("Most touchdowns") : page.index("Most casualties")]
    assert f"Touchdowns: {max(touchdowns.values())}" in awards
    assert max(touchdowns, key=touchdowns.get) in awards
