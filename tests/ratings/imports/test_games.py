import pytest

from events.imports.importer import APPEND
from events.models import Player
from events.sheets.faults import Faults
from events.sheets.writing import to_csv, to_xlsx
from ratings.corrections import correct_game, void_game
from ratings.imports.games import GamesImporter
from ratings.reporting import report_loss
from ratings.sheets import games_sheet
from scoring.refusal import Refusal
from tests.ratings.factories import facts, load, make_elimination, make_league, matches, points, report

pytestmark = pytest.mark.usefixtures("db", "clock")

ROW = "2026-02-15,Ann,Bob"


def load_rows(league, *rows, header="date,winner,loser", **job):
    return load(GamesImporter(league), "\n".join([header, *rows]), **job)


def counts(summary):
    return summary.added, summary.skipped


def test_equal_rows_are_separate_games_and_stored_ones_are_skipped(league):
    assert counts(load_rows(league, ROW, ROW)) == (2, 0)
    assert counts(load_rows(league, ROW, ROW, "15 Feb 2026, sir_ann ,BOB")) == (1, 2)
    assert counts(load_rows(league, ROW, switches=[APPEND])) == (1, 0)
    assert points(league)["Ann"] == 48


def test_void_corrected_and_that_days_reported_games_count_as_stored(league):
    load_rows(league, ROW, ROW)
    one, other = league.games()
    void_game(league, one, reason="Never played")
    correct_game(league, other, facts("Bob", "Ann"), reason="Swapped")
    report(league, "Ann", "Bob")
    assert counts(load_rows(league, ROW, ROW, ROW, ROW)) == (1, 3)


def test_a_date_is_midnight_in_the_leagues_zone():
    league = make_league(time_zone="America/New_York")
    load_rows(league, "2026-01-01,Ann,Bob", "2026-01-01T03:00Z,Cy,Di")
    assert (points(league, "2025Q4"), points(league)) == ({"Cy": 25, "Di": -25}, {})


def test_every_fault_is_listed_and_nothing_is_saved(league):
    rows = ["2026-01-05,Cy,Bob,", "2026-01-05,Ann,ann,", "2027-01-05,Ann,Bob,", "2024-01-05,Ann,Bob,"]
    with pytest.raises(Faults) as refusal:
        load_rows(league, *rows, "2026-01-05,Ann,Bob,friendly", header="date,winner,loser,kind")
    assert [(fault.row, fault.column) for fault in refusal.value.faults] == [
        (3, "loser"),
        (4, "date"),
        (5, "date"),
        (6, "kind"),
    ]
    assert (league.games().count(), Player.objects.count()) == (0, 2)


def test_a_missing_column_is_named(league):
    with pytest.raises(Refusal, match="loser"):
        load_rows(league, "2026-01-05,Ann", header="date,winner")


def test_a_dry_run_into_a_closed_quarter_shows_what_would_change(league):
    load_rows(league, ROW)
    summary = load_rows(league, "2025-12-01,Bob,Ann", dry_run=True)
    assert ["2026Q1", "Ann", 1600, 1562] in summary.effects["Ratings"].rows
    assert league.games().count() == 1


@pytest.mark.parametrize("write", [to_csv, to_xlsx])
def test_exported_games_import_again_unchanged(write):
    league, copy = (make_league(slug, time_zone="Asia/Kolkata") for slug in ("club", "copy"))
    report_loss(league, facts("=Ann", "Bob", winner_ship="Gorn", comment="Close, in the end"))
    load_rows(league, "2025-03-01,Bob,Cy,other", header="date,winner,loser,kind")
    exported = write(games_sheet(league))
    assert counts(load(GamesImporter(league), exported)) == (0, 2)
    load(GamesImporter(copy), exported)
    assert games_sheet(copy) == games_sheet(league)


def test_one_file_can_settle_a_whole_bracket():
    league, _ = make_elimination({"Ann": 3, "Bob": 2, "Cy": 1})
    rows = [f"2026-01-05,{pair},elimination" for pair in ("Cy,Ann", "Cy,Bob", "Zed,Ann")]
    assert counts(load_rows(league, *rows, header="date,winner,loser,kind")) == (3, 0)
    assert (matches(league), str(Player.objects.get(name="Cy"))) == ([], "Squire_Cy")
    assert counts(load_rows(league, *rows, header="date,winner,loser,kind")) == (0, 3)
