"""Who sits where in a published round, for the phone, the projector and the printer."""

from dataclasses import dataclass, replace
from typing import Self

from events.formats.groups import groups_of
from events.models import Entry, Event, Game, Round
from events.names import filing_key
from events.pairing.groups import group_order
from events.tournament.progress import current_stage, seating, standing_games
from scoring.rules.system import System


@dataclass(frozen=True)
class Seat:
    """A game from one player's side. A bye has no `opponent`, and only some systems have sides."""

    game: Game
    entry: Entry
    opponent: Entry | None
    table_name: str
    side: str = ""
    opponent_side: str = ""
    group: str = ""

    @classmethod
    def at(
        cls, game: Game, entry: Entry, system: System, names: dict[int | None, str], group: str = ""
    ) -> Self:
        sides = ["", ""]
        if system.sides and game.first_side is not None:
            own = game.first_side if entry.pk == game.first_id else 1 - game.first_side
            sides = [system.sides.names[own], system.sides.names[1 - own]]
        return cls(game, entry, game.opponent_of(entry), names.get(game.table, ""), sides[0], sides[1], group)

    def both(self) -> list["Seat"]:
        """This seat and the one opposite."""
        if self.opponent is None:
            return [self]
        opposite = replace(
            self, entry=self.opponent, opponent=self.entry, side=self.opponent_side, opponent_side=self.side
        )
        return [self, opposite]


def table_names(event: Event) -> dict[int | None, str]:
    return dict(event.tables.values_list("number", "name"))


def seats_by_table(event: Event, round_: Round) -> list[Seat]:
    """One seat a game, its first player's, with byes last."""
    names, system, groups = table_names(event), round_.stage.system, groups_of(round_.stage)
    return [
        Seat.at(game, game.first, system, names, groups.get(game.first_id, "")) for game in seating(round_)
    ]


def seats_by_name(event: Event, round_: Round) -> list[Seat]:
    seats = (each for seat in seats_by_table(event, round_) for each in seat.both())
    return sorted(seats, key=lambda seat: filing_key(seat.entry.player.name))


def seats_by_date(event: Event) -> list[Seat]:
    """Every fixture of the stage being played: group by group, and round by round."""
    stage = current_stage(event)
    groups, system = groups_of(stage), stage.system
    games = standing_games(stage).exclude(round__due_on=None).with_players().select_related("round")
    seats = [
        Seat.at(game, game.first, system, {}, groups.get(game.first_id, ""))
        for game in games.order_by("round__number", "table", "pk")
    ]
    return sorted(seats, key=lambda seat: group_order(seat.group))
