"""How an unrated player comes by a rating."""

from collections.abc import Sequence
from typing import NamedTuple

from ratings.rules.ledger import WINDOW


class Qualifier(NamedTuple):
    """An unrated player's game against someone who had a rating when it was reported."""

    quarter: int
    patrol: bool
    opponent_rating: int
    won: bool


def usable_in_play(games: Sequence[Qualifier], quarter: int) -> list[Qualifier]:
    return [game for game in games if game.patrol and game.quarter >= quarter - WINDOW]


def first_rating(games: Sequence[Qualifier]) -> int:
    """The opponents' mean plus 400 × (wins − losses) / games, halves upward."""
    total = sum(game.opponent_rating + (400 if game.won else -400) for game in games)
    return (2 * total + len(games)) // (2 * len(games))
