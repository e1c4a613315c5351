from datetime import UTC, date, datetime

import pytest
from icalendar import Calendar

from config.models import CalendarLink
from events.models import Event, Game, Round
from tests.events.tournament.playing import game_of, make_tournament, pair
from tests.factories import client_of, make_bare_event, make_member

pytestmark = pytest.mark.django_db


def items(client, address):
    events = Calendar.from_ical(client.get(address).content).events
    return {str(each["summary"]): (each.start, each.end) for each in events}


def test_the_public_feed_has_each_listed_event_that_has_a_date(client):
    make_bare_event("weekend", starts_on=date(2026, 3, 7), ends_on=date(2026, 3, 8))
    make_bare_event("undated")
    make_bare_event("secret", starts_on=date(2026, 4, 1), unlisted=True)
    name = "Søren’s; cup, \r\nEND:VEVENT"
    Event.objects.create(slug="day", name=name, starts_on=date(2026, 5, 2))
    # A calendar's last day is the one after the end.
    assert items(client, "/calendar/events.ics") == {
        "Weekend": (date(2026, 3, 7), date(2026, 3, 9)),
        name.replace("\r", ""): (date(2026, 5, 2), date(2026, 5, 3)),
    }
    assert list(items(client, "/events/secret/calendar.ics")) == ["Secret"]


def test_a_private_feed_follows_its_players_own_games_until_it_is_replaced(client):
    ann, event = client_of(make_member("Ann")), make_tournament(["Ann", "Bob", "Cat", "Dee"])
    assert "/calendar/link/" in ann.post("/calendar/new-link/", follow=True).text
    address = CalendarLink.objects.get().get_absolute_url()
    pair(event, draft=True)
    Round.objects.update(due_on=date(2026, 3, 14))
    assert items(client, address) == {}

    Round.objects.update(status=Round.Status.PUBLISHED)
    assert items(client, address) == {
        f"Last day to play Bob ({event})": (date(2026, 3, 14), date(2026, 3, 15))
    }
    Game.objects.filter(pk=game_of(event, "Ann").pk).update(agreed_at=datetime(2026, 3, 10, 19, tzinfo=UTC))
    assert items(client, address)[f"Play Bob ({event})"][0] == datetime(2026, 3, 10, 19, tzinfo=UTC)

    ann.post("/calendar/new-link/")
    assert client.get(address).status_code == 404
