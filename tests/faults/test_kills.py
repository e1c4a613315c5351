"""A power cut on either side of the commit leaves all or nothing, and doing it again finishes the job."""

import pytest

from events.models import Entry, Game, Notice
from tests.events.tournament.playing import make_tournament
from tests.factories import run
from tests.faults.pauses import COMMITTED, COMMITTING
from tests.faults.scenes import (
    anns_defeat,
    assert_stored_once,
    assert_verified,
    everything_stored,
    overdue_league,
)
from tests.processes import kill, serving
from tests.ratings.factories import make_league

either_side = pytest.mark.parametrize("moment", [COMMITTING, COMMITTED])


@pytest.fixture
def interrupt(pauses, command, moment):
    """Kill a command at the moment, and run it again. `check` asserts that the whole job is done, once."""

    def kill_and_repeat(*arguments, check):
        before = everything_stored()
        with pauses.holding(moment, lambda: command(*arguments)) as process:
            kill(process)
        if moment == COMMITTING:
            assert everything_stored() == before
        else:
            check()
        assert_verified()
        run(*arguments)
        check()
        assert_verified()

    return kill_and_repeat


@either_side
def test_a_server_killed_during_a_report(server, pauses, meanwhile, moment):
    game, form = anns_defeat(server)
    with serving(environment=pauses.environment) as doomed:
        before = everything_stored()
        with pauses.holding(moment, lambda: meanwhile(form.send, doomed)) as reply:
            kill(doomed.process)
    assert isinstance(reply.exception(), ConnectionError)
    if moment == COMMITTING:
        assert everything_stored() == before
    else:
        assert_stored_once(game)
    assert form.send(server).status == 302
    assert_stored_once(game)


@pytest.mark.postgres
@either_side
def test_an_import_of_results_killed(interrupt, tmp_path):
    make_tournament([])
    rows = [f"{number},Home {n},Away {(n + number) % 10},2,1" for number in (1, 2, 3) for n in range(10)]
    file = tmp_path / "results.csv"
    file.write_text("\n".join(["round,player,opponent,player_score,opponent_score", *rows]))

    def check():
        assert (Entry.objects.count(), Game.objects.counted().count()) == (20, 30)

    interrupt("import_results", "open", file, check=check)


@pytest.mark.parametrize("moment", [COMMITTING])
def test_an_import_of_league_games_killed(interrupt, tmp_path):
    make_league(first="2025Q1")
    file = tmp_path / "games.csv"
    file.write_text(
        "date,winner,loser\n" + "".join(f"2025-{month:02}-13,Ann,Bob\n" * 2 for month in range(1, 13))
    )

    def check():
        assert Game.objects.counted().count() == 24

    interrupt("import_games", "club", file, check=check)


@pytest.mark.parametrize("moment", [COMMITTED])
def test_a_close_killed(interrupt):
    league = overdue_league()

    def check():
        assert [quarter.closed_at is None for quarter in league.quarters.order_by("number")] == [False, True]
        assert Notice.objects.filter(kind=Notice.Kind.QUARTER).count() == 1

    interrupt("close_quarter", check=check)
