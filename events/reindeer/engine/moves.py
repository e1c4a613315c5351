"""The three decisions that a team makes."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from events.reindeer.engine.deer import Rating

TEAM_SIZE = 8
LEADS = 2


@dataclass(frozen=True)
class Pick:
    deer: str


@dataclass(frozen=True)
class LineUp:
    """The deer that run a stage, the leads first."""

    deer: tuple[str, ...]

    @property
    def leads(self) -> tuple[str, ...]:
        return self.deer[:LEADS]


class Spell(NamedTuple):
    deer: str
    rating: Rating


@dataclass(frozen=True)
class Magic:
    """The re-rolls declared for a phase. With none, the team passes."""

    spells: tuple[Spell, ...] = ()


Move = Pick | LineUp | Magic


def move_to_json(move: Move) -> dict[str, object]:
    match move:
        case Pick():
            return {"pick": move.deer}
        case LineUp():
            return {"line_up": list(move.deer)}
        case Magic():
            return {"magic": [[deer, rating.value] for deer, rating in move.spells]}


def move_from_json(stored: Mapping[str, Any]) -> Move:
    if "pick" in stored:
        return Pick(stored["pick"])
    if "line_up" in stored:
        return LineUp(tuple(stored["line_up"]))
    return Magic(tuple(Spell(deer, Rating(rating)) for deer, rating in stored["magic"]))
