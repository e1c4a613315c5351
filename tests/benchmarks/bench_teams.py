"""Saving a board among 128 teams of 8, beside saving a game among as many single players, in round 9."""

from itertools import cycle
from random import Random

from events.games import set_result
from events.models import Game, Player
from events.result_form import settled_result
from events.tournament.reporting import enter_result
from events.writes import Write
from scoring.rules.game import GameResult
from tests.benchmarks.bench_standings import ROUNDS, played_stage
from tests.benchmarks.figures import Figure, median_seconds
from tests.events.teams.playing import make_team_event
from tests.events.tournament.playing import act, pair

TEAMS, BOARDS = 128, 8
SYSTEM = "battle-points"


def measure():
    boards = played_boards()
    singles = played_stage(SYSTEM, Player.objects.filter(entries__event=boards.event))
    board, single = (median_seconds(saving(stage), 21) for stage in (boards, singles))
    what = f"teams: save a board that changes its match, among {TEAMS} teams of {BOARDS}"
    yield Figure(what, board * 1000, "ms")
    yield Figure(
        f"teams: that beside a save among {TEAMS * BOARDS:,} players", board / single, "×", at_most=1.5
    )


def played_boards():
    event = make_team_event(
        [f"Team {number}/" for number in range(TEAMS)], BOARDS, system=SYSTEM, team_system="team-40k"
    )
    stage, dice = event.board_stage, Random(0)
    for _ in range(ROUNDS):
        boards = list(stage.games.filter(round=pair(event)))
        for board in boards:
            set_result(board, random_result(stage, dice))
            board.status = Game.Status.COUNTED
        Game.objects.bulk_update(boards, ["outcome", "status", "first_score", "second_score"], 100)
        act(event, Write.everything_changed)
    return stage


def random_result(stage, dice):
    return settled_result(stage, GameResult(score=dice.randint(0, 100), opponent_score=dice.randint(0, 100)))


def saving(stage):
    games, dice = cycle(stage.games.filter(round__number=ROUNDS)), Random(1)
    return lambda: act(stage.event, enter_result, next(games), random_result(stage, dice))
