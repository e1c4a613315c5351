"""Real events, loaded and ranked by the commands, against their published tables."""

import csv
from decimal import Decimal
from pathlib import Path

import pytest

from events.models import Game
from events.result_form import award_in
from tests.events.standings.played import printed
from tests.factories import run
from tests.shared_data import SHARED_DATA, needs_shared_data

pytestmark = [pytest.mark.django_db, needs_shared_data]

XWING = Path(__file__).with_name("xwing.toml")


def replayed(folder, *options, answers="published.csv"):
    run("create_event", folder, *options)
    for command, name in (("import_players", "players.csv"), ("import_results", "results.csv")):
        if (file := SHARED_DATA / folder / name).exists():
            run(command, folder, file)
    with (SHARED_DATA / folder / answers).open(encoding="utf-8") as file:
        return printed(folder), list(csv.DictReader(file))


def values(rows, columns):
    return [[row[name] if name == "player" else Decimal(row[name]) for name in columns] for row in rows]


def test_netrunner_worlds():
    ours, published = replayed("netrunner-worlds", "--scoring", "netrunner")
    # The last two never played, and are level on everything.
    published[-2:] = sorted(({**row, "rank": "120"} for row in published[-2:]), key=lambda row: row["player"])
    assert len(ours) == 121
    assert values(ours, published[0]) == values(published, published[0])


def test_an_xwing_event_under_its_organisers_own_system():
    ours, published = replayed("xwing-store", "--scoring", XWING)
    for row in ours:
        row["mov"] = int(row["difference"]) + 100 * int(row["games"])
    assert len(ours) == 9
    assert values(ours, published[0]) == values(published, published[0])


def test_the_premier_league():
    ours, published = replayed("premier-league", "--scoring", "win-draw-loss")
    assert len(ours) == 20
    assert ours == published


def assert_as_published(ours, published, columns):
    """Our files have six decimals."""
    assert [row["player"] for row in ours] == [row["player"] for row in published]
    for theirs, name in columns.items():
        expected = [float(row[theirs]) for row in published]
        assert [float(row[name]) for row in ours] == pytest.approx(expected, abs=6e-7), name


@pytest.mark.parametrize(
    ("folder", "system", "tiebreaks"),
    [
        ("six-nations", SHARED_DATA / "six-nations" / "system.toml", {}),
        ("euro-group", XWING.with_name("euro.toml"), {"difference": "difference"}),
        ("magic-modern", "magic", {"omw": "omw", "gw": "gw", "ogw": "ogw"}),
        ("netrunner-sides", "netrunner-single-sided", {"sos": "sos", "esos": "extended-sos"}),
    ],
)
def test_an_event_under_formulas(folder, system, tiebreaks):
    ours, published = replayed(folder, "--scoring", system)
    assert_as_published(ours, published, {"rank": "rank", "points": "points", **tiebreaks})
    if (own_file := SHARED_DATA / folder / "system.toml").exists():
        assert printed(folder, "--scoring", own_file) == ours


def test_every_game_of_a_ninth_age_event():
    ours, published = replayed("ninth-age", "--scoring", "ninth-age", answers="published-games.csv")
    paid = {
        (game.round.number, str(side)): award_in(game.stage, game, side).points
        for game in Game.objects.with_players().select_related("round", "stage")
        for side in (game.first, game.second)
    }
    assert len(published) == 33
    assert paid == {
        (int(row["round"]), row[side]): int(row[f"{side}_points"])
        for row in published
        for side in ("player", "opponent")
    }
    assert printed("ninth-age", "--scoring", SHARED_DATA / "ninth-age" / "system.toml") == ours
