from events.models.game import GameQuerySet
from scoring.refusal import Refusal


def expect_no_game(games: GameQuerySet, complaint: str) -> None:
    """Refuse an imported event that has any of these games, naming the first."""
    if game := games.first():
        raise Refusal(f"The game “{game}” {complaint}.")
