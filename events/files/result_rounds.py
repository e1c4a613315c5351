"""Where the rows of a results file belong: in which stage and round, and in whose seats."""

from collections import defaultdict

from django.utils import timezone

from events.models import Entry, Game, Round, Stage
from events.sheets.reading import Row
from events.tournament.progress import current_stage, paired_rounds, stage_after
from events.writes import Write
from scoring.refusal import Refusal


class Misplaced(Refusal):
    def __init__(self, column: str, message: str) -> None:
        super().__init__(message)
        self.column = column


class Seating:
    """One round's games, and the rows that have claimed its seats so far."""

    def __init__(self, round_: Round) -> None:
        self.round = round_
        self.seats: dict[int, Game] = {}
        self.voided: defaultdict[frozenset[int | None], list[Game]] = defaultdict(list)
        self.rows: dict[int, int] = {}
        for game in Game.objects.filter(round=round_).with_players().order_by("pk"):
            if game.status == Game.Status.VOID:
                self.voided[frozenset((game.first_id, game.second_id))].append(game)
            else:
                self.seats |= {side: game for side in (game.first_id, game.second_id) if side}

    def game_of(self, player: Entry, opponent: Entry | None) -> Game | None:
        game = self.seats.get(player.pk)
        return game if game and game.opponent_of(player) == opponent else None

    def voided_between(self, player: Entry, opponent: Entry | None) -> list[Game]:
        return self.voided[frozenset((player.pk, opponent.pk if opponent else None))]

    def claim(self, row: Row, player: Entry, opponent: Entry | None) -> None:
        paired = self.game_of(player, opponent)
        for column, entry in ("player", player), ("opponent", opponent):
            if entry is None:
                continue
            if not paired and (game := self.seats.get(entry.pk)):
                raise Misplaced(
                    column,
                    f"{entry} cannot be in round {self.round.number} twice, and its pairing has “{game}”. "
                    "Correct the row, or change the pairing at the desk.",
                )
            if (earlier := self.rows.setdefault(entry.pk, row.number)) != row.number:
                raise Misplaced(
                    column,
                    f"{entry} cannot be in round {self.round.number} twice, and is already in row {earlier}. "
                    "Give each game one row.",
                )


class Rounds:
    """The event's rounds. Those that were not paired here are made as rows name them."""

    def __init__(self, write: Write) -> None:
        self.write = write
        self.current = current_stage(write.event)
        self.paired = {round_.number: round_ for round_ in paired_rounds(write.event)}
        self.seatings: dict[int, Seating] = {}

    def open_stage(self) -> Stage:
        begun = self.write.event.stages.filter(number__lte=self.current.number, pairing=Stage.Pairing.OPEN)
        if stage := begun.last():
            return stage
        raise Misplaced("round", "The cell is empty, and open play has not begun. Give the round's number.")

    def seating(self, number: int) -> Seating:
        if number not in self.seatings:
            round_ = self.paired.get(number) or self._publish(number)
            if round_.status == Round.Status.DRAFT:
                raise Misplaced("round", f"{round_} is a draft. Publish it or undo it first.")
            self.seatings[number] = Seating(round_)
        return self.seatings[number]

    def missing(self) -> list[int]:
        """The numbers that the file's rounds have jumped over."""
        known = {*self.paired, *self.seatings}
        return [number for number in range(1, max(self.seatings, default=0)) if number not in known]

    def _publish(self, number: int) -> Round:
        stage = self._stage_of(number)
        rounds = Round.objects.filter(stage__event=self.write.event, number=number)
        round_ = rounds.first() or Round(number=number)
        if round_.pk:  # Planned, perhaps with fixed games.
            round_.games.update(stage=stage)
            round_.games.filter(second=None, reported_at=None).update(reported_at=timezone.now())
        round_.stage, round_.status = stage, Round.Status.PUBLISHED
        round_.save()
        self.write.stage_changed(stage)
        return round_

    def _stage_of(self, number: int) -> Stage:
        earlier = [round_ for round_ in self.paired.values() if round_.number < number]
        if draft := next((round_ for round_ in earlier if round_.status == Round.Status.DRAFT), None):
            raise Misplaced("round", f"{draft} is a draft. Publish it or undo it before adding later rounds.")
        stage = self.current
        if len(earlier) < len(self.paired):
            stage = (earlier[-1] if earlier else next(iter(self.paired.values()))).stage
        if stage.pairing == Stage.Pairing.OPEN:
            raise Misplaced("round", f"{stage} has no rounds. Leave the cell empty, or make the cut first.")
        before = max((round_.number for round_ in earlier if round_.stage_id != stage.pk), default=0)
        if stage.planned_rounds and number > (last := before + stage.planned_rounds):
            following = stage_after(stage)
            way_out = (
                f"make the cut to {following} first" if following else "add rounds in the event's settings"
            )
            raise Misplaced(
                "round", f"Round {number} is past the last round, {last}. Correct it, or {way_out}."
            )
        return stage
