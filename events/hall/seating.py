"""Who sits where in a published round, for the phone, the projector and the printer."""

from dataclasses import dataclass

from events.models import Entry, Event, Game, Round
from events.names import filing_key
from events.tournament.progress import seating


@dataclass(frozen=True)
class Seat:
    """A game from one player's side. A bye has no `opponent`."""

    game: Game
    entry: Entry
    opponent: Entry | None
    table_name: str


def table_names(event: Event) -> dict[int | None, str]:
    return dict(event.tables.values_list("number", "name"))


def seats_by_table(event: Event, round_: Round) -> list[Seat]:
    """One seat a game, its first player's, with byes last."""
    names = table_names(event)
    return [Seat(game, game.first, game.second, names.get(game.table, "")) for game in seating(round_)]


def seats_by_name(event: Event, round_: Round) -> list[Seat]:
    firsts = seats_by_table(event, round_)
    seconds = [
        Seat(seat.game, seat.opponent, seat.entry, seat.table_name) for seat in firsts if seat.opponent
    ]
    return sorted(firsts + seconds, key=lambda seat: filing_key(seat.entry.player.name))
