import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from ratings.models import Elimination, Quarter
from tests.factories import run
from tests.ratings.factories import claim_at_desk, make_elimination, matches

pytestmark = pytest.mark.usefixtures("db", "clock")


@pytest.fixture
def club(tmp_path):
    (ratings := tmp_path / "ratings.csv").write_text("player,rating\nAnn,1600\nBob,1400\n")
    (games := tmp_path / "games.csv").write_text(
        "date,winner,loser\n2025-01-05,Cy,Bob\n2025-01-06,Cy,Bob\n2025-01-07,Ann,Cy\n2025-04-01,Cy,Ann\n"
    )
    run("create_league", "club", "--first-quarter", "2025Q1", "--founding-rating", "none")
    run("import_ratings", "club", ratings)
    run("import_games", "club", games)


def test_the_worked_example(club):
    assert run("standings", "club", "--quarter", "2025Q2", "--format", "csv") == (
        "rank,player,points,games,wins,losses\n1,Ann,14,2,1,1\n2,Cy,6,4,3,1\n3,Bob,-20,2,0,2\n"
    )
    assert json.loads(run("ladder", "club", "--format", "json"))[0] == {
        "rank": 1,
        "player": "Cy",
        "rating": 1702,
        "wins": 3,
        "losses": 1,
        "change": 2,
    }


def test_closing_is_safe_to_repeat(club):
    assert run("close_quarter", "--dry-run") == "club: would close 3 quarters, 2025Q2 to 2025Q4.\n"
    assert run("close_quarter", "club", "--through", "2025Q2") == "club: closed 2025Q2.\n"
    assert run("close_quarter") == "club: closed 2 quarters, 2025Q3 to 2025Q4.\n"
    assert run("close_quarter") == "club: nothing to close; 2026Q1 is open.\n"


def test_seeding_every_league_adds_a_column(club):
    make_elimination({"Ann": 3, "Bob": 2, "Cy": 1}, slug="busy")
    Elimination.objects.get().stage.delete()
    expected = "league,seed,player,opponent\nbusy,1,Ann,\nbusy,2,Bob,Cy\nbusy,3,Cy,Bob\n"
    assert run("seed_bracket", "--format", "csv") == run("seed_bracket", "--format", "csv") == expected
    assert run("seed_bracket", "club", "--format", "csv") == "seed,player,opponent\n"


def test_one_leagues_claim_does_not_hold_up_the_others(clock):
    held, free = (make_elimination({"Ann": 3, "Bob": 2, "Cy": 1}, slug=slug)[0] for slug in ("a", "b"))
    for elimination in Elimination.objects.all():
        elimination.stage.delete()
    claim_at_desk(held, clock, "Cy", "Ann", "2025-12-30")
    output = StringIO()
    with pytest.raises(CommandError, match="a has a claim from 2025Q4"):
        call_command("seed_bracket", "--format", "csv", stdout=output)
    assert output.getvalue() == "league,seed,player,opponent\nb,1,Ann,\nb,2,Bob,Cy\nb,3,Cy,Bob\n"
    assert (matches(held), matches(free)) == ([], [("Bob", "Cy")])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("close_quarter club --through 2026Q1", "2026Q1 has not ended"),
        ("close_quarter club --through 9999Q4", "too far off"),
        ("seed_bracket club --quarter 2026Q1", "2026Q1 has not ended"),
        ("seed_bracket club --quarter 2024Q4", "its first is 2025Q1"),
        ("ladder club --quarter 2026Q2", "has not begun"),
        ("standings club --quarter spring", "is not a quarter"),
        ("ladder nowhere", "There are: club"),
        ("create_league club --first-quarter 2025Q1", "is taken"),
        ("create_league other --first-quarter 2025Q1 --founding-rating=", "a whole number, or none"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(club, arguments, cause):
    with pytest.raises(CommandError, match=cause):
        run(*arguments.split())
    assert Quarter.objects.count() == 2
