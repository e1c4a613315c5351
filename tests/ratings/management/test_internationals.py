"""37,941 real games over 612 quarters, against answers from a separate model of the rules."""

from events.names import name_key
from tests.factories import run
from tests.ratings.factories import moment
from tests.shared_data import SHARED_DATA, needs_shared_data

DATA = SHARED_DATA / "internationals"


def answer(name):
    """The answers list equal ranks in no particular order; the commands list them by name."""
    header, *rows = (DATA / name).read_text(encoding="utf-8").splitlines()
    return [header, *sorted(rows, key=lambda row: (int(row.split(",")[0]), name_key(row.split(",")[1])))]


def lines(*arguments):
    return run(*arguments, "--format", "csv").splitlines()


@needs_shared_data
def test_the_internationals_from_import_to_bracket(db, clock):
    clock.move_to(moment("2026-01-02"))
    run("create_league", "world", "--first-quarter", "1873Q1")
    assert "37,941 added" in run("import_games", "world", DATA / "games.csv")
    run("close_quarter")

    assert lines("seed_bracket", "world")[1:] == ["1,Morocco,", "2,Algeria,Syria", "3,Syria,Algeria"]
    assert len(lines("seed_bracket", "world", "--quarter", "1984Q1")[1:]) == 4
    assert lines("ladder", "world") == answer("ladder-2026Q1.csv")
    for quarter in ("2021Q4", "2025Q4"):
        assert lines("standings", "world", "--quarter", quarter) == answer(f"standings-{quarter}.csv")
