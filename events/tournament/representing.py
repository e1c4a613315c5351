"""For which side of a game somebody may report, confirm and dispute."""

from events.models import Entry, Game


def side_for(game: Game, entry: Entry | None) -> Entry | None:
    """Themselves; in doubles, their pair; and for a captain, their player on a board."""
    if entry is None:
        return None
    for side in filter(None, (game.first, game.second)):
        if side == entry or (side.pk == entry.team_id and not game.stage.event.boards):
            return side
        if entry.is_captain and game.match_id and side.team_id == entry.team_id:
            return side
    return None


def takes_part(game: Game, entry: Entry | None) -> bool:
    """Whether they, or their team, play in the game or in its match."""
    sides = game.match or game
    return entry is not None and (entry.team_id or entry.pk) in (sides.first_id, sides.second_id)
