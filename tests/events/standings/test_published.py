"""Three real events, loaded and ranked by the commands, against their published tables."""

import csv
from decimal import Decimal
from pathlib import Path

import pytest

from tests.events.standings.played import printed
from tests.factories import run
from tests.shared_data import SHARED_DATA, needs_shared_data

pytestmark = [pytest.mark.django_db, needs_shared_data]

XWING = Path(__file__).with_name("xwing.toml")


def replayed(folder, *options):
    run("create_event", folder, *options)
    for command, name in (("import_players", "players.csv"), ("import_results", "results.csv")):
        if (file := SHARED_DATA / folder / name).exists():
            run(command, folder, file)
    with (SHARED_DATA / folder / "published.csv").open(encoding="utf-8") as file:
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
