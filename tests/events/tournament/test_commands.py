import json

import pytest
from django.core.management import CommandError

from events.models import Event, Round, Stage
from scoring.rules.presets import preset_text
from tests.events.tournament.playing import make_tournament
from tests.factories import run

pytestmark = pytest.mark.django_db


def test_an_event_is_swiss_without_a_limit_by_default():
    run("create_event", "spring", "--scoring", "kelesumo")
    stage = Stage.objects.get(event__name="spring")
    assert (stage.pairing, stage.planned_rounds, stage.system.bye.points) == ("swiss", None, 3)


def test_an_event_can_have_a_system_from_a_file_and_tie_breaks_of_its_own(tmp_path):
    path = tmp_path / "ours.toml"
    path.write_text(preset_text("hott-recon"), "utf-8-sig")
    run(
        "create_event",
        "spring",
        "--scoring",
        path,
        "--tiebreaks",
        "wins, SOS",
        "--pairing",
        "round-robin",
        "--rounds",
        6,
    )
    stage = Stage.objects.get()
    assert (stage.pairing, stage.planned_rounds, stage.system.tiebreaks) == (
        "round-robin",
        6,
        ("wins", "sos"),
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["open"], "already an event"),
        (["new"], "reserved"),
        (["two words"], "short name"),
        (["x", "--name", "n" * 101], "at most 100"),
        (["x", "--rounds", "0"], "from 1 to"),
        (["x", "--rounds", "-2"], "from 1 to"),
        (["x", "--rounds", "9" * 30], "from 1 to"),
        (["x", "--rounds", "3", "--pairing", "open"], "no rounds"),
        (["x", "--tiebreaks", "luck"], "no tie-break"),
        (["x", "--scoring", "tiddlywinks"], "neither a scoring system"),
    ],
)
def test_a_faulty_event_is_refused_and_not_made(arguments, cause):
    make_tournament("")
    with pytest.raises(CommandError, match=cause):
        run("create_event", "--scoring", "kelesumo", *arguments)
    assert Event.objects.count() == 1


def test_pair_round_prints_the_tables_and_the_bye_and_then_waits_for_results():
    make_tournament("ABC")
    printed = run("pair_round", "open", "--format", "csv")
    assert printed.splitlines() == ["round,table,player,opponent", "1,1,A,B", "1,,C,"]
    with pytest.raises(CommandError, match="1 result is missing"):
        run("pair_round", "open")


def test_pair_round_publishes_the_draft_that_it_made():
    make_tournament("AB")
    draft = json.loads(run("pair_round", "open", "--draft", "--format", "json"))
    assert draft == [{"round": 1, "table": 1, "player": "A", "opponent": "B"}]
    assert Round.objects.get().status == "draft"
    assert json.loads(run("pair_round", "open", "--format", "json")) == draft
    assert Round.objects.get().status == "published"
