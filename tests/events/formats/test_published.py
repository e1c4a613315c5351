"""Real events, from their files to their published tables, by the commands alone."""

import csv
from io import StringIO

import pytest

from events.models import Game
from tests.factories import run
from tests.shared_data import SHARED_DATA, needs_shared_data

pytestmark = [pytest.mark.django_db, needs_shared_data]


def rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def printed(*arguments):
    return list(csv.DictReader(StringIO(run(*arguments, "--format", "csv"))))


def columns(table, *names):
    return sorted(tuple(row[name] for name in names) for row in table)


def meetings(games):
    return sorted(sorted((row["player"], row["opponent"])) for row in games)


def stored(stage_number):
    games = Game.objects.filter(stage__number=stage_number).with_players()
    return sorted(sorted((str(game.first), str(game.second))) for game in games)


def test_the_2018_world_cup():
    folder = SHARED_DATA / "world-cup"
    options = "--pairing", "round-robin", "--cut", 2, "--third-place"
    run("create_event", "cup", "--scoring", folder / "system.toml", *options)
    run("import_players", "cup", folder / "players.csv")
    run("import_results", "cup", folder / "results.csv")
    shown = "group", "rank", "player", "points", "difference"
    assert columns(printed("standings", "cup", "--stage", 1), *shown) == columns(
        rows(folder / "published.csv"), *shown
    )
    assert printed("make_cut", "cup") == printed("make_cut", "cup")
    knockout = rows(folder / "published-knockout.csv")
    assert meetings(printed("pair_round", "cup")) == meetings(knockout[:8])
    run("import_results", "cup", folder / "published-knockout.csv")
    assert stored(2) == meetings(knockout)
    assert [row["player"] for row in printed("standings", "cup")[:4]] == [
        "France",
        "Croatia",
        "Belgium",
        "England",
    ]


def test_a_double_elimination_of_thirteen():
    folder = SHARED_DATA / "double-elimination"
    run("create_event", "melee", "--scoring", "win-draw-loss", "--pairing", "double-elimination")
    run("import_players", "melee", folder / "players.csv")
    run("import_results", "melee", folder / "published-games.csv")
    assert stored(1) == meetings(rows(folder / "published-games.csv"))
    published = rows(folder / "published.csv")
    assert columns(printed("standings", "melee"), "rank", "player") == columns(published, "rank", "player")
