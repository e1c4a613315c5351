"""How the ships that were flown have fared."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple


class Matchup(NamedTuple):
    ship: str
    wins: int
    losses: int


@dataclass
class ShipRecord:
    """A game between two of one ship is two flights, a win and a loss."""

    ship: str
    beat: Counter[str] = field(default_factory=Counter)
    lost_to: Counter[str] = field(default_factory=Counter)

    @property
    def wins(self) -> int:
        return self.beat.total()

    @property
    def losses(self) -> int:
        return self.lost_to.total()

    @property
    def flown(self) -> int:
        return self.wins + self.losses

    @property
    def matchups(self) -> list[Matchup]:
        """Its record against each other known ship, the most met first."""
        others = (self.beat.keys() | self.lost_to.keys()) - {"", self.ship}
        found = [Matchup(other, self.beat[other], self.lost_to[other]) for other in others]
        return sorted(found, key=lambda each: (-each.wins - each.losses, each.ship))


def ship_records(games: Mapping[tuple[str, str], int]) -> list[ShipRecord]:
    """From the number of games by (winner's ship, loser's ship), where "" is unknown. Most flown first."""
    records = {ship: ShipRecord(ship) for pair in games for ship in pair}
    for (winner, loser), count in games.items():
        records[winner].beat[loser] += count
        records[loser].lost_to[winner] += count
    records.pop("", None)
    return sorted(records.values(), key=lambda record: (-record.flown, record.ship))
