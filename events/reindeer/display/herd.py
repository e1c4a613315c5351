"""The deer as coaches compare them."""

from dataclasses import dataclass

from events.reindeer.display.scene import side_of
from events.reindeer.engine import advice
from events.reindeer.engine.board import Board
from events.reindeer.engine.deer import HIGHEST, Deer

ORDERS = ("name", "form", *HIGHEST)


@dataclass(frozen=True)
class DeerCard:
    board: Board
    deer: Deer

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.deer.name

    @property
    def owner(self) -> str | None:
        return self.board.owner(self.name)

    @property
    def side(self) -> int | None:
        return side_of(self.board, self.owner)

    @property
    def numbers(self) -> dict[str, int]:
        """The ratings, with endurance and magic as they stand."""
        left = {"endurance": self.board.endurance[self.name], "magic": self.board.magic[self.name]}
        return self.deer.numbers() | left

    @property
    def form(self) -> float:
        return round(advice.draft_value(self.deer), 1)

    @property
    def expected(self) -> float:
        return round(advice.expected_now(self.board, self.name, lead=False), 1)

    @property
    def expected_as_lead(self) -> float:
        return round(advice.expected_now(self.board, self.name, lead=True), 1)

    @property
    def expected_next(self) -> float | None:
        expected = advice.expected_next(self.board, self.name, lead=False)
        return None if expected is None else round(expected, 1)

    @property
    def warning(self) -> str:
        return advice.tiredness_warning(self.board, self.name)


def card(board: Board, name: str) -> DeerCard:
    return DeerCard(board, board.pool[name])


def herd(board: Board, order: str) -> list[DeerCard]:
    """The whole pool by name, or with the highest first in one of `ORDERS`."""
    cards = [card(board, name) for name in sorted(board.pool, key=str.casefold)]
    if order == "name":
        return cards
    return sorted(cards, key=lambda card: card.form if order == "form" else card.numbers[order], reverse=True)
