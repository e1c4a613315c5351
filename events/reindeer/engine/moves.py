"""The three decisions that a team makes."""

from dataclasses import dataclass
from typing import NamedTuple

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
