import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from events.models import Entry, Event, Game
from events.players import player_named
from tests.events.sheets.files import workbook
from tests.factories import client_of, make_member, make_organiser, run


@pytest.fixture
def organiser(db):
    run("create_event", "open", "--scoring", "win-draw-loss", "--pairing", "open")
    return client_of(make_organiser("Olive", Event.objects.get()))


def url(kind):
    return reverse(f"files:import-{kind}", args=["open"])


def send(client, kind, **source):
    address = client.post(url(kind), source)["Location"]
    return address, client.get(address)


def press_import(client, address, preview, **changes):
    form = preview.context["form"]
    shown = {field.name: field.value() for field in form if field.value()}
    return client.post(address, {**shown, "import": form.fingerprint(), **changes})


def test_the_preview_points_out_new_players_and_stores_nothing(organiser):
    player_named("Søren Berg")
    _, preview = send(organiser, "players", text="Soren Berg\n<b>\nOlive")
    assert "Did you mean <strong>Søren Berg</strong>" in preview.text
    assert "2 players would be new" in preview.text
    assert "<b>" not in preview.text
    assert not Entry.objects.exists()


def test_columns_in_another_language_are_assigned_by_hand(organiser):
    address, preview = send(organiser, "results", text="Spieler;Gegner;Stand\nAnn;Bob;3:1")
    assert "Still needed: player, opponent, player_score, opponent_score" in preview.text
    assert preview.context["form"]["first_row"].value() == 2
    columns = {"column_0": "player", "column_1": "opponent", "column_2": "score", "first_row": 2}
    press_import(organiser, address, organiser.post(address, columns))
    assert [(str(game), game.first_score) for game in Game.objects.all()] == [("Ann v Bob", 3)]


def test_a_changed_choice_is_previewed_again_and_a_second_click_adds_nothing(organiser):
    address, preview = send(organiser, "results", text="player,opponent,score\nAnn,Bob,3-1")
    again = press_import(organiser, address, preview, append="on")
    assert not Game.objects.exists()
    for _ in range(2):
        assert press_import(organiser, address, again).status_code == 302
    assert Game.objects.count() == 1


def test_faults_are_listed_and_pasted_text_comes_back_to_be_mended(organiser):
    address, preview = send(organiser, "results", text="player,opponent,score\nAnn,Bob,lots")
    assert [(fault.row, fault.column) for fault in preview.context["faults"]] == [(2, "score")]
    assert 'name="import"' not in preview.text
    assert "Ann,Bob,lots" in organiser.get(address.replace("upload", "again")).text


def test_a_sheet_of_a_workbook_is_chosen(organiser):
    file = SimpleUploadedFile("club.xlsx", workbook(["name"], ["Ann"], Late=[["name"], ["Bob"]]))
    address, preview = send(organiser, "players", file=file)
    assert "Several sheets" in preview.text
    press_import(organiser, f"{address}&sheet=Late", organiser.get(f"{address}&sheet=Late"))
    assert str(Entry.objects.get()) == "Bob"


def test_the_template_has_the_columns(organiser):
    template = organiser.get(url("players"), {"template": "csv"})
    assert template.content.decode("utf-8-sig") == "name,club,faction,initial_position,email\n"


def test_only_its_sender_sees_an_upload(organiser):
    address, _ = send(organiser, "players", text="Ann")
    assert client_of(make_member("Mel")).get(address).status_code == 403
    assert client_of(make_organiser("Otto", Event.objects.get())).get(address).status_code == 302
