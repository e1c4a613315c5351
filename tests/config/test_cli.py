from tests.events.tournament.playing import make_tournament
from tests.processes import start


def test_results_are_utf_8_whatever_the_locale(transactional_db):
    make_tournament(["Søren", "山田"])

    process = start("standings", "open", environment={"PYTHONIOENCODING": "cp1252"}, encoding="utf-8")

    assert "山田" in process.communicate()[0]
