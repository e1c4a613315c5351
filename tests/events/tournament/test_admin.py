import pytest
from django.urls import reverse

from events.models import Entry, Event, Game, Round, Stage
from events.standings.tables import stage_table
from events.tournament.reporting import enter_result
from tests.events.tournament.playing import act, entry_named, game_of, make_tournament, pair, score
from tests.factories import client_of, make_organiser, make_owner

pytestmark = pytest.mark.django_db


def url(model, page, *arguments):
    return reverse(f"admin:events_{model._meta.model_name}_{page}", args=arguments)


def action(client, name, rows):
    data = {"action": name, "_selected_action": [row.pk for row in rows], "post": "yes"}
    return client.post(url(rows.model, "changelist"), data, follow=True)


def points(event):
    return {str(row.entry): row.points for row in stage_table(event.stages.get()).rows}


@pytest.fixture
def running():
    organiser = make_organiser()
    event = make_tournament(by=organiser)
    pair(event)
    return client_of(organiser), event


@pytest.mark.parametrize("model", [Event, Stage, Entry, Round, Game])
def test_an_organiser_can_search_and_open_their_own_rows_only(running, model):
    client, _ = running
    own = set(model.objects.all())
    pair(make_tournament(slug="open-elsewhere"))
    assert set(client.get(url(model, "changelist"), {"q": "open"}).context["cl"].result_list) == own
    assert client.get(url(model, "change", model.objects.earliest("pk").pk)).status_code == 200
    assert client.get(url(model, "change", model.objects.latest("pk").pk)).status_code == 302
    for answer in client.get(url(model, "add")), client.post(url(model, "add")):
        assert answer.status_code == (403 if model is Round else 200)
        assert "elsewhere" not in answer.text


def test_an_event_is_created_filled_paired_and_deleted():
    client = client_of(make_organiser())
    client.post(
        url(Event, "add"), {"name": "Cup", "scoring": "kelesumo", "pairing": "swiss", "time_zone": "UTC"}
    )
    event = Event.objects.get(slug="cup")
    assert "at least two players" in action(client, "pair_draft", Event.objects.all()).text
    for name in "Ann", "Bob", "ANN":
        answer = client.post(url(Entry, "add"), {"event": event.pk, "name": name})
    assert "Ann is already in Cup" in answer.text
    action(client, "check_in", Entry.objects.all())
    action(client, "pair_draft", Event.objects.all())
    action(client, "publish", Round.objects.all())
    assert Game.objects.published().count() == 1
    action(client, "delete_selected", Event.objects.all())
    assert not Event.objects.exists()


def test_a_result_its_correction_and_its_voiding_reach_the_standings(running):
    client, event = running
    address = url(Game, "change", game_of(event, "A").pk)
    for first, second, expected in (2, 0, (3, 0)), (0, 2, (0, 3)):
        client.post(address, {"table": 1, "first_score": first, "second_score": second, "ending": "played"})
        assert (points(event)["A"], points(event)["B"]) == expected
    action(client, "void", Game.objects.counted())
    assert points(event)["B"] == 0


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"first_score": -1}, "whole number from 0"),
        ({"second_score": ""}, "is blank"),
        ({"first_score": "", "second_score": ""}, "never blanked"),
        ({"outcome": "loss"}, "not a loss"),
        ({"first_extras": "[1]"}, "further numbers"),
        ({"first_extras": '{"generals": "many"}'}, "Enter a number"),
        ({"first_extras": '{"generals": 1}'}, "no extra number"),
        ({"opened_at_version": 0}, "Someone changed this game"),
    ],
)
def test_a_faulty_result_is_refused_on_the_form(running, typed, cause):
    client, event = running
    game = act(event, enter_result, game_of(event, "A"), score(1, 0))
    answer = client.post(
        url(Game, "change", game.pk), {"first_score": 5, "second_score": 0, "ending": "played"} | typed
    )
    assert cause in answer.text
    assert Game.objects.values_list("first_score", "table").get(pk=game.pk) == (1, 1)


def test_a_game_is_added_only_for_players_who_have_none_in_the_round(running):
    client, event = running
    typed = {
        "stage": event.stages.get().pk,
        "round_number": 1,
        "player": "a",
        "opponent": "c",
        "ending": "played",
    }
    typed |= {"first_score": 0, "second_score": 1}
    assert "cannot play twice" in client.post(url(Game, "add"), typed).text
    action(client, "void", Game.objects.all())
    client.post(url(Game, "add"), typed)
    assert points(event)["C"] == 3


def test_a_round_starts_at_the_time_in_one_box_that_names_its_zone(running):
    client, _ = running
    page = url(Round, "change", Round.objects.get().pk)
    assert "In UTC." in client.get(page).text
    client.post(page, {"starts_at": "2027-06-05T09:30"})
    assert Round.objects.get().starts_at.isoformat() == "2027-06-05T09:30:00+00:00"


def test_a_change_to_an_entry_reaches_the_standings(running):
    client, event = running
    entry = entry_named(event, "A")
    client.post(url(Entry, "change", entry.pk), {"checked_in": "on", "disqualified": "on"})
    assert stage_table(event.stages.get()).row_of(entry).rank is None


def test_a_faulty_scoring_system_is_refused(running):
    client, event = running
    typed = {
        "name": "Swiss",
        "pairing": "swiss",
        "policy": "bracket",
        "cycles": 1,
        "protected_rounds": 1,
        "scoring": "=",
    }
    assert "not valid TOML" in client.post(url(Stage, "change", event.stages.get().pk), typed).text


def test_only_the_owner_deletes_an_event_with_results(running):
    client, event = running
    act(event, enter_result, game_of(event, "A"), score(1, 0))
    assert "has results" in action(client, "delete_selected", Event.objects.all()).text
    action(client_of(make_owner()), "delete_selected", Event.objects.all())
    assert not Event.objects.exists()
