"""What one player needs to know right now."""

from dataclasses import dataclass
from typing import NamedTuple

from events.hall.registration import waiting_list
from events.hall.seating import Seat, table_names
from events.live import cached
from events.models import Entry, Event, Game, Round, Stage
from events.result_form import result_from
from events.standings.tables import event_table
from events.standings.visibility import may_see_standings
from events.tournament.entries import in_stage
from events.tournament.progress import current_stage, next_round_number
from scoring.numbers import readable

_UNSETTLED = (Game.Status.SCHEDULED, Game.Status.UNCONFIRMED)


@dataclass(frozen=True)
class OwnGame(Seat):
    @property
    def result(self) -> str:
        """As its player would say it: "Win, 12–8"."""
        result = result_from(self.game, self.entry)
        if result is None:
            return ""
        if result.first_score is None or result.second_score is None:
            return result.outcome.label
        return f"{result.outcome.label}, {readable(result.first_score)}–{readable(result.second_score)}"

    @property
    def is_to_confirm(self) -> bool:
        game = self.game
        return (
            game.status == Game.Status.UNCONFIRMED and not game.dispute and game.reporter_id != self.entry.pk
        )


@dataclass(frozen=True)
class Day:
    """`games` are newest first, and `now` is the one of them to lead with."""

    games: list[OwnGame]
    now: OwnGame | None
    is_open_play: bool
    plays_on: bool
    sits_out: list[int]
    place_in_queue: int | None
    next_round: Round | None

    @property
    def others(self) -> list[OwnGame]:
        return [one for one in self.games if one is not self.now]


def day_of(event: Event, entry: Entry) -> Day:
    stage, upcoming, names = current_stage(event), next_round_number(event), table_names(event)
    played = Game.objects.of(entry).published().exclude(status=Game.Status.VOID).with_players()
    games = [
        OwnGame(game, entry, game.opponent_of(entry), names.get(game.table, ""))
        for game in played.select_related("round").order_by("-stage__number", "-round__number", "-pk")
    ]
    queue = list(waiting_list(event).values_list("pk", flat=True)) if entry.waiting else []
    return Day(
        games=games,
        now=None if event.is_finished else _most_pressing(games, upcoming - 1),
        is_open_play=stage.pairing == Stage.Pairing.OPEN,
        plays_on=in_stage(stage, upcoming).filter(pk=entry.pk).exists(),
        sits_out=sorted(
            entry.absences.filter(round_number__gte=upcoming - 1).values_list("round_number", flat=True)
        ),
        place_in_queue=queue.index(entry.pk) + 1 if entry.pk in queue else None,
        next_round=Round.objects.filter(stage__event=event, number=upcoming).first(),
    )


class Standing(NamedTuple):
    rank: int | None
    points: str
    record: str


def standing_of(event: Event, entry: Entry) -> Standing | None:
    def everyones() -> dict[int, tuple[int | None, str, str]]:
        return {
            row.entry.pk: (row.rank, readable(row.points), f"{row.wins}–{row.draws}–{row.losses}")
            for row in event_table(event).rows
            if row.games
        }

    # Every phone in the hall asks after every result, so the table is read once for them all.
    found = cached(event, "phones", everyones).get(entry.pk) if may_see_standings(event) else None
    return Standing(*found) if found else None


def _most_pressing(games: list[OwnGame], round_number: int) -> OwnGame | None:
    this_round = [one for one in games if one.game.round and one.game.round.number == round_number]
    to_confirm = [one for one in games if one.is_to_confirm]
    unsettled = [one for one in games if one.game.status in _UNSETTLED]
    return next(iter(this_round + to_confirm + unsettled), None)
