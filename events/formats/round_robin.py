"""Everyone meets everyone else in their group, once or twice. Sitting out is not a bye."""

from collections.abc import Collection, Iterator
from math import ceil

from events.formats.protocol import Draw, Format, Seating
from events.formats.turn import Turn
from events.models import Game, Stage
from events.pairing.round_robin import cycle_length, pair_round_robin
from scoring.refusal import Refusal


class RoundRobin(Format):
    name, label = Stage.Pairing.ROUND_ROBIN.value, "Round robin"
    summary = "Everyone plays everyone, round by round"
    settings: tuple[str, ...] = ("planned_rounds", "group_count", "cycles")
    everyone_may_meet = True

    def pair(self, turn: Turn) -> Draw:
        return Draw(list(self.games_among(turn, turn.here)))

    def is_over(self, turn: Turn) -> bool:
        return super().is_over(turn) or (turn.played > 0 and not any(self.games_among(turn, turn.staying)))

    def rounds_for(self, stage: Stage, players: int | None) -> int | None:
        return stage.planned_rounds or (players and stage.cycles * cycle_length(players))

    def meetings_allowed(self, turn: Turn) -> int:
        """More planned rounds than one cycle has begin another."""
        largest = max(map(len, turn.by_group(schedule_of(turn))), default=0)
        return max(turn.stage.cycles, ceil((turn.stage.planned_rounds or 0) / cycle_length(largest)))

    def expect_room_for(self, turn: Turn, game: Game) -> None:
        pair = {game.first_id, game.second_id}
        others = [one for one in turn.meetings if {one.first, one.second} == pair]
        if game.second_id and len(others) >= self.meetings_allowed(turn):
            raise Refusal(
                f"{game} was paired again in round {others[-1].round}, and would count twice. "
                "Correct or void that game instead."
            )

    def games_among(self, turn: Turn, available: Collection[int]) -> Iterator[Seating]:
        played = [(one.first, one.second) for one in turn.meetings if one.second]
        cycles = self.meetings_allowed(turn)
        playing = {key for key in available if not turn.competitors[key].is_spare}
        for players in turn.by_group(schedule_of(turn)):
            games = pair_round_robin(
                players, turn.played + 1, available=playing, played=played, cycles=cycles
            )
            yield from (Seating(*game) for game in games)


def schedule_of(turn: Turn) -> list[int]:
    """Whoever has played stays in the schedule, even after leaving or while a roll call has them missing."""
    has_played = {key for one in turn.meetings if one.second for key in (one.first, one.second)}
    return [
        key
        for key, one in turn.competitors.items()
        if key in has_played or (key in turn.staying and one.checked_in and not one.is_spare)
    ]
