"""Letting a void game stand again."""

from events import games
from events.models import Game
from events.tournament.representing import takes_part
from events.tournament.seats import expect_room_for
from events.writes import Write


def restore(write: Write, game: Game, action: str) -> None:
    """With its result, if it had one. A match of teams comes back with its last boards."""
    expect_room_for(game)
    last_boards = {
        board.board: board for board in Game.objects.filter(match=game).with_players().order_by("pk")
    }
    own = [
        board
        for board in last_boards.values()
        if all(takes_part(game, side) for side in (board.first, board.second) if side)
    ]
    for each in game, *own:
        with games.changing(write, each, action):
            each.status = Game.Status.COUNTED if each.outcome else Game.Status.SCHEDULED
