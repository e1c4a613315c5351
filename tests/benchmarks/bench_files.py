"""Backups, exports and imports as whole commands, so each figure includes starting Python."""

import os
import subprocess
import sys
import time
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings

from tests.benchmarks.figures import Figure, median_seconds
from tests.factories import run
from tests.processes import MANAGE
from tests.shared_data import SHARED_DATA

# A child's peak memory starts at its parent's, so each command is started by a small process of its own.
METER = """
import resource, subprocess, sys
status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
print(status, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def measure():
    yield from long_files()
    yield from past_limits()
    if SHARED_DATA.is_dir():
        yield from internationals()


def metered(what, *arguments, seconds=None, megabytes=None, data=settings.DATA_DIR, status=0):
    started = time.perf_counter()
    output = subprocess.check_output(
        [sys.executable, "-c", METER, sys.executable, MANAGE, *arguments],
        env={**os.environ, "MUSTERHALL_DATA": str(data)},
    )
    elapsed = time.perf_counter() - started
    found, peak = map(int, output.split())
    assert found == status, f"{what}: exit status {found}"
    yield Figure(what, elapsed, "s", at_most=seconds)
    yield Figure(
        f"{what}: memory", peak / (2**20 if sys.platform == "darwin" else 2**10), "MB", at_most=megabytes
    )


def internationals():
    backup, export = settings.DATA_DIR / "site.zip", settings.DATA_DIR / "league.json"
    other = settings.DATA_DIR / "other"
    run("create_league", "world", "--first-quarter", "1873Q1")
    run("import_games", "world", SHARED_DATA / "internationals" / "games.csv")
    yield from metered("Back up the internationals league", "backup", backup, seconds=30, megabytes=500)
    yield from metered("Restore it", "restore", backup, seconds=30, megabytes=500, data=other)
    yield from metered("Verify it", "verify", data=other)
    yield from metered("Export it", "export_event", "world", export)
    yield from metered("Import the export", "import_event", export, "--slug", "copy", data=other)


def long_files():
    run("create_event", "long", "--scoring", "win-draw-loss")
    short, long = (import_seconds(players) for players in (400, 4000))
    yield Figure("Import 2,000 results of 400 players, in process", short, "s")
    yield Figure("Import 20,000 results of 4,000 players, in process", long, "s")
    yield Figure("A results file ten times as long takes", long / short, "times as long", at_most=12)


def import_seconds(players):
    random, path = Random(players), settings.DATA_DIR / "results.csv"
    lines = ["round,player,opponent,player_score,opponent_score"]
    for number in range(1, 11):
        order = random.sample(range(players), players)
        pairs = zip(order[::2], order[1::2], strict=True)
        lines += [
            f"{number},Player {a},Player {b},{random.randrange(6)},{random.randrange(6)}" for a, b in pairs
        ]
    path.write_text("\n".join(lines))
    return median_seconds(lambda: run("import_results", "long", path, "--dry-run"), repeats=3)


def past_limits():
    bomb, rows = settings.DATA_DIR / "bomb.xlsx", settings.DATA_DIR / "rows.csv"
    with ZipFile(bomb, "w", ZIP_DEFLATED) as archive, archive.open("xl/worksheets/sheet1.xml", "w") as part:
        for _ in range(500):
            part.write(b" " * 2**20)
    rows.write_text("round,player,opponent,score\n" + "1,Ann Anderson,Bob Brown,3-1\n" * 600_000)
    for what, path in ("a 500 MB zip bomb", bomb), ("600,000 rows", rows):
        yield from metered(
            f"Refuse {what}", "import_results", "long", path, seconds=2, megabytes=200, status=1
        )
