import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from events.models import Event, Game
from tests.config.api.calling import Bot, columns
from tests.events.tournament.playing import game_of, make_tournament, pair, play_round
from tests.factories import make_member, make_organiser

pytestmark = pytest.mark.django_db


@pytest.fixture
def event():
    event = make_tournament()
    pair(event)
    assert str(game_of(event, "A")) == "A v B"
    return event


@pytest.fixture
def game(event):
    return f"tournaments/open/games/{game_of(event, 'A').pk}"


def scorer_of(event):
    user = make_member("Sam")
    event.scorers.add(user)
    return Bot(user)


def test_a_tournament_says_what_a_report_needs(event):
    details = Bot().get("tournaments/open")
    assert [(each["number"], each["stage"]) for each in details["rounds"]] == [(1, 1)]
    assert list(details["stages"][0]["numbers"]) == ["score"]
    assert details["page"] == "/tournaments/open/"


def test_standings_now_and_after_a_round():
    event = make_tournament()
    play_round(event)
    play_round(event)
    now, then = (Bot().items("tournaments/open/standings", **query) for query in ({}, {"round": 1}))
    assert columns(now, "rank", "wins")[::3] == [("A", 1, 2), ("D", 4, 0)]
    assert columns(then, "wins") == [("A", 1), ("C", 1), ("B", 0), ("D", 0)]
    assert "Choose from 1 to 2" in Bot().get("tournaments/open/standings", 409, round=7)["message"]


def test_hidden_standings_and_lists_are_for_those_who_see_them_on_the_pages(event):
    Event.objects.update(standings_hidden=True)
    event.entries.update(army_list="Nine knights")
    scorer, organiser = scorer_of(event), Bot(make_organiser("Olive", event))
    assert Bot(make_member("A")).get("tournaments/open/standings", 403)["error"] == "forbidden"
    assert scorer.get("tournaments/open/standings")["count"] == 4
    assert scorer.items("tournaments/open/players")[0]["army_list"] is None
    assert organiser.items("tournaments/open/players")[0]["army_list"] == "Nine knights"
    Event.objects.update(lists_revealed=True)
    assert Bot().items("tournaments/open/players")[0]["army_list"] == "Nine knights"


def test_games_are_filtered_by_round_player_and_status():
    event = make_tournament("ABC")
    play_round(event)
    pair(event)
    assert Bot().get("tournaments/open/games")["count"] == 4
    assert Bot().get("tournaments/open/games", player="a")["count"] == 2
    assert Bot().get("tournaments/open/games", status="scheduled")["count"] == 1
    assert [each["second"] is None for each in Bot().items("tournaments/open/games", round=1)] == [
        False,
        True,
    ]


@pytest.mark.parametrize("part", ["players", "games", "standings"])
def test_more_players_cost_no_more_queries(part):
    counts = []
    for slug, names in ("few", "AB"), ("many", "CDEFGHIJ"):
        play_round(make_tournament(names, slug=slug))
        with CaptureQueriesContext(connection) as queries:
            Bot().get(f"tournaments/{slug}/{part}")
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_loss_is_given_from_the_reporters_side_and_counts_at_once(game):
    answer = Bot(make_member("B")).post(f"{game}/report", player_score=2, opponent_score=5)
    assert (answer["status"], answer["reported_by"]["name"]) == ("counted", "B")
    assert columns([answer["first"], answer["second"]], "outcome", "score") == [
        ("A", "win", 5),
        ("B", "loss", 2),
    ]
    assert columns(Bot().items("tournaments/open/standings"), "wins")[0] == ("A", 1)


def test_a_win_waits_for_the_opponent(game):
    winner, loser = Bot(make_member("A")), Bot(make_member("B"))
    claimed = winner.post(f"{game}/report", player_score=1, opponent_score=0)
    assert claimed["status"] == "unconfirmed"
    assert "for your opponent" in winner.post(f"{game}/confirm", 409)["message"]
    assert "Someone changed" in loser.post(f"{game}/confirm", 409, version=claimed["version"] - 1)["message"]
    assert loser.post(f"{game}/confirm", version=claimed["version"])["status"] == "counted"


def test_confirming_needs_no_body(game):
    Bot(make_member("A")).post(f"{game}/report", player_score=1, opponent_score=0)
    response = Bot(make_member("B")).client.generic("POST", f"/api/v1/{game}/confirm")
    assert response.json()["status"] == "counted"


def test_a_dispute_stands_until_a_scorer_accepts_the_result(event, game):
    Bot(make_member("A")).post(f"{game}/report", player_score=1, opponent_score=0)
    assert Bot(make_member("B")).post(f"{game}/dispute", objection="It was a draw")["disputed"]
    accepted = scorer_of(event).post(f"{game}/confirm")
    assert (accepted["status"], accepted["disputed"]) == ("counted", False)


def test_a_scorer_must_say_whose_side_a_result_is_from(event, game):
    scorer, result = scorer_of(event), {"player_score": 3, "opponent_score": 1}
    assert "name the “player”" in scorer.post(f"{game}/report", 409, **result)["message"]
    assert "not playing in this game" in scorer.post(f"{game}/report", 409, player="C", **result)["message"]
    answer = scorer.post(f"{game}/report", player="B", **result)
    assert (answer["status"], answer["second"]["outcome"]) == ("counted", "win")
    assert str(event.log.first().by) == "Sam"


def test_nobody_else_can_report_confirm_or_dispute(event, game):
    result = {"player_score": 0, "opponent_score": 1}
    for user in make_member("C"), make_member("Zed"), make_organiser("Rival", make_tournament(slug="other")):
        Bot(user).post(f"{game}/report", 403, player="A", **result)
        Bot(user).post(f"{game}/confirm", 403)
        Bot(user).post(f"{game}/dispute", 403, objection="No")
    Bot(make_member("A")).post(f"{game}/report", 403, player="B", **result)
    Bot().post(f"{game}/report", 401, **result)
    assert not Game.objects.exclude(status="scheduled").exists()


def test_an_organisers_only_event_refuses_a_players_report(game):
    Event.objects.update(organisers_only=True)
    refusal = Bot(make_member("A")).post(f"{game}/report", 409, player_score=0, opponent_score=1)
    assert "only the organisers" in refusal["message"]


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"opponent_score": None}, "opponent_score"),
        ({"player_score": True}, "player_score"),
        ({"player_score": float("nan")}, "player_score"),
        ({"player_score": 1e300}, "player_score"),
        ({"player_score": 10**400}, "player_score"),
        ({"outcome": "loss"}, "outcome"),
        ({"endng": "conceded"}, "endng"),
        ({"player_extras": {"kings": 1}}, "player_kings"),
        ({"reason": "\0"}, "reason"),
        ({"player": "\ud800"}, "player"),
    ],
)
def test_a_bad_result_is_refused_by_its_field(game, change, field):
    body = {"player_score": 1, "opponent_score": 0} | change
    answer = Bot(make_member("A")).post(f"{game}/report", 422, **body)
    assert (answer["error"], list(answer["fields"])) == ("invalid", [field])


def test_a_key_makes_one_game_of_open_play():
    make_tournament(pairing="open")
    bot, games = Bot(make_member("A")), "tournaments/open/games"
    loss = {"opponent": "B", "player_score": 0, "opponent_score": 1}
    assert bot.post(games, key="one", **loss) == bot.post(games, key="one", **loss)
    assert bot.post(games, 422, key="one", **loss | {"opponent": "C"})["error"] == "key_reused"
    assert Game.objects.count() == 1
    bot.post(games, key="two", **loss)
    Bot(make_member("C")).post(games, key="one", **loss)
    assert Game.objects.count() == 3


def test_a_late_retry_does_not_undo_a_correction(event, game):
    scorer, first_try = scorer_of(event), {"player": "A", "player_score": 1, "opponent_score": 0}
    scorer.post(f"{game}/report", 409, key="slip", version=9, **first_try)
    scorer.post(f"{game}/report", key="slip", **first_try)
    scorer.post(f"{game}/report", player="A", player_score=0, opponent_score=1, reason="Misread")
    assert scorer.post(f"{game}/report", key="slip", **first_try)["first"]["outcome"] == "loss"
    assert event.log.first().reason == "Misread"
