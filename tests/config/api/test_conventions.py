"""What holds for every operation: tokens, paging and errors."""

import re

import pytest
from django.db import OperationalError
from django.test import Client

from config.api import tokens
from events.models import ApiToken, Event
from tests.config.api.calling import Bot
from tests.factories import client_of, make_bare_event, make_member

pytestmark = pytest.mark.django_db

PAGE = "/accounts/tokens/"


def me(token):
    return Client().get("/api/v1/me", headers={"Authorization": f"Bearer {token}"})


def test_a_token_is_shown_once_stored_as_a_hash_and_works_until_revoked():
    browser = client_of(make_member("Ann"))
    assert PAGE in browser.get("/accounts/").text
    made = browser.post(PAGE, {"name": "Chat bot"})
    token = re.search(r"musterhall_[\w-]+", made.text)[0]
    assert "no-store" in made.headers["Cache-Control"]
    assert me(token).json()["player"]["name"] == "Ann"
    listed = browser.get(PAGE).text
    assert "last used" in listed
    assert token not in listed + str(ApiToken.objects.values().get())

    revoke = f"{PAGE}{ApiToken.objects.get().pk}/revoke/"
    assert client_of(make_member("Bob")).post(revoke).status_code == 404
    browser.post(revoke)
    assert me(token).status_code == 401


def test_reloading_the_page_makes_no_second_token_and_there_is_a_most(monkeypatch):
    monkeypatch.setattr(tokens, "MOST_TOKENS", 1)
    browser = client_of(make_member())
    browser.post(PAGE, {"name": "Bot"})
    assert "already have a token" in browser.post(PAGE, {"name": "Bot"}).text
    assert "Revoke one first" in browser.post(PAGE, {"name": "Other"}).text
    assert ApiToken.objects.count() == 1


def test_a_closed_accounts_token_is_refused_even_for_reading():
    user = make_member()
    bot = Bot(user)
    user.is_active = False
    user.save()
    assert bot.get("events", 401)["error"] == "unauthorised"


def test_a_browsers_sign_in_counts_for_nothing():
    response = client_of(make_member()).get("/api/v1/me")
    assert (response.status_code, response.headers["WWW-Authenticate"]) == (401, "Bearer")


def test_following_next_gives_every_item_once():
    for slug in "abcde":
        make_bare_event(slug, kind="league" if slug == "c" else "tournament")
    slugs, address = [], "/api/v1/events?kind=tournament&page_size=3"
    while address:
        page = Client().get(address).json()
        slugs, address = slugs + [event["slug"] for event in page["items"]], page["next"]
    assert slugs == list("edba")
    assert Bot().get("events", page=10**30) == {"count": 5, "next": None, "items": []}
    assert list(Bot().get("events", 422, page_size=501)["fields"]) == ["page_size"]


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "code"),
    [
        ("GET", "nothing/here", "", 404, "not_found"),
        ("GET", "leagues/nothing", "", 404, "not_found"),
        ("DELETE", "events", "", 405, "wrong_method"),
        ("POST", "leagues/club/games", "winner=Ann", 400, "unreadable"),
        ("POST", "leagues/club/games", "[" * 5000, 400, "unreadable"),
        ("POST", "leagues/club/games", "[]", 422, "invalid"),
        ("POST", "leagues/club/games", "", 422, "invalid"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_every_error_is_json_of_one_shape(method, path, body, status, code):
    response = Bot(make_member()).client.generic(method, f"/api/v1/{path}", body, "application/json")
    assert (response.status_code, response.json()["error"]) == (status, code)
    assert set(response.json()) == {"error", "message", "fields"}


def test_a_failure_of_the_site_is_json_and_is_logged(monkeypatch, caplog):
    def fail():
        raise OperationalError("disk is full")

    monkeypatch.setattr(Event.objects, "listed", fail)
    assert Bot().get("events", 500)["error"] == "failed"
    assert "disk is full" in caplog.text


def test_the_description_is_served_from_here():
    assert "//" not in Client().get("/api/v1/", follow=True).text
    report = Bot().get("openapi.json")["paths"]["/api/v1/leagues/{slug}/games"]["post"]
    assert "Idempotency-Key" in [parameter["name"] for parameter in report["parameters"]]
