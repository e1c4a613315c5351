"""No test here may use the database: the command needs none."""

import json

import pytest
from django.core.management import CommandError

from events.reindeer.engine.record import write_record, write_scores
from tests.events.reindeer.playing import computer_against_random
from tests.factories import run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
def test_a_record_replays_however_an_editor_saved_it(tmp_path, encoding):
    board, dice = computer_against_random(1)
    text = json.dumps(write_record(board, dice), ensure_ascii=False).replace("Random", "Équipe")
    (tmp_path / "record.json").write_text(text, encoding)
    scores = json.loads(run("replay_reindeer", tmp_path / "record.json"))
    assert scores["overall"]["Équipe"] == write_scores(board)["overall"]["Random"]


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(CommandError, match="Cannot read"):
        run("replay_reindeer", tmp_path / "none.json")
