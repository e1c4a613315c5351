import re
from io import StringIO
from random import Random

import pytest
from django.core.management import CommandError, call_command

from events.models import Game, Player, Stage
from ratings.models import LedgerLine, Quarter
from scoring.models import Standings
from tests.config.generated import play_league, play_tournament, tables_of
from tests.factories import run

pytestmark = pytest.mark.django_db


def complaints():
    output = StringIO()
    with pytest.raises(CommandError, match="--repair"):
        call_command("verify", stdout=output)
    return output.getvalue()


@pytest.mark.parametrize(
    ("play", "spoil", "complaint"),
    [
        (play_tournament, lambda: Standings.objects.update(lines=[]), "open: Swiss: the stored standings"),
        (play_tournament, lambda: Player.objects.update(title_prefix="Sir_"), "the title shown"),
        (play_league, lambda: Standings.objects.all().delete(), "ladder: 2024Q2: the stored standings"),
        (play_league, lambda: Quarter.objects.update(opening={}), "ladder: 2024Q3: the stored ratings"),
        (play_league, lambda: LedgerLine.objects.update(rating_points=999), "ledger lines .*: 79"),
    ],
)
def test_a_difference_is_named_and_stays_until_it_is_repaired(play, spoil, complaint, tmp_path):
    slug = play(Random(1), tmp_path).slug
    tables = tables_of(slug)
    assert "No differences" in run("verify")
    spoil()
    assert re.search(complaint, complaints())
    assert "repaired" in run("verify", "--repair")
    assert "No differences" in run("verify")
    assert tables_of(slug) == tables


def test_a_game_changed_behind_its_table_is_found(tmp_path):
    play_tournament(Random(1), tmp_path)
    Game.objects.filter(round__number=1).update(status="void")
    assert "open: Swiss" in complaints()


def test_a_table_that_cannot_be_computed_is_reported(tmp_path):
    play_tournament(Random(1), tmp_path)
    Stage.objects.update(scoring="nonsense")
    assert "open: its tables cannot be computed" in complaints()
