import pytest

from events.accounts import identity
from events.models import Game, Player, Round, Stage, User
from scoring.refusal import Refusal
from tests.factories import (
    PASSWORD,
    client_of,
    make_bare_event,
    make_entry,
    make_member,
    make_organiser,
    make_owner,
)


@pytest.fixture
def event(db):
    return make_bare_event()


@pytest.fixture
def stage(event):
    return Stage.objects.create(event=event, number=1, name="Open", pairing="open")


def test_a_rename_is_logged_and_refreshes_live_pages(event):
    player = make_entry(event, "Ann").player
    client_of(make_organiser("Olive", event)).post(f"/accounts/players/{player.pk}/", {"name": "Anne"})
    event.refresh_from_db()
    assert (event.log.get().before, event.log.get().after) == ("Ann", "Anne")
    assert event.revision > 0


def test_a_rename_to_a_taken_name_in_the_admin_is_a_form_error(event):
    player, _ = make_entry(event, "Ann").player, make_entry(event, "Bob")
    response = client_of(make_organiser("Olive", event)).post(
        f"/admin/events/player/{player.pk}/change/", {"name": "bob"}
    )
    assert "already a player called Bob" in response.text
    assert "successfully" not in response.text
    assert Player.objects.get(pk=player.pk).name == "Ann"


def test_a_merge_moves_games_details_and_the_account(event, stage):
    ann, anne, bob = (
        make_entry(event, "Ann"),
        make_entry(event, "Anne", club="Dice Club"),
        make_entry(event, "Bob"),
    )
    account = make_member("Anne")
    Game.objects.create(stage=stage, first=bob, second=anne)
    identity.merge(ann.player, account.player, by=make_organiser("Olive", event))
    ann.refresh_from_db()
    assert (Game.objects.get().second, ann.club, ann.player.user) == (ann, "Dice Club", account)
    assert not Player.objects.filter(name="Anne").exists()


def test_two_who_met_or_shared_a_round_are_not_one_person(event, stage):
    a, b, c, d = (make_entry(event, name) for name in "ABCD")
    round_one = Round.objects.create(stage=stage, number=1)
    Game.objects.create(stage=stage, round=round_one, first=a, second=b)
    Game.objects.create(stage=stage, round=round_one, first=c, second=d)
    owner = make_owner()
    with pytest.raises(Refusal, match="played each other"):
        identity.merge(a.player, b.player, by=owner)
    with pytest.raises(Refusal, match="round 1"):
        identity.merge(a.player, c.player, by=owner)


def test_a_merge_does_not_reach_into_another_organisers_event(event):
    ann, anne = make_entry(event, "Ann"), make_entry(event, "Anne")
    make_entry(make_bare_event("elsewhere"), "Anne")
    with pytest.raises(Refusal, match="not yours"):
        identity.merge(ann.player, anne.player, by=make_organiser("Olive", event))


def test_a_deleted_account_leaves_its_games_under_a_neutral_name(event, stage):
    account = make_member("Ann")
    ann = make_entry(event, "Ann", email="ann@example.org")
    Game.objects.create(stage=stage, first=ann, second=make_entry(event, "Bob"))
    client_of(account).post("/accounts/delete/", {"password": PASSWORD})
    game = Game.objects.get()
    assert str(game) == f"Former player {ann.player_id} v Bob"
    assert game.first.email == ""
    assert not User.objects.exists()


def test_the_only_owner_cannot_leave(db):
    assert "only owner" in client_of(make_owner()).post("/accounts/delete/", {"password": PASSWORD}).text
    assert User.objects.exists()
