"""What is holding a tournament up, and the next step. Nothing here writes."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from django.db.models import Q

from events.desk.drafts import Draft, review
from events.games import describe
from events.models import Entry, Event, Game, Round, Stage
from events.tournament import matchmaking
from events.tournament.entries import in_stage
from events.tournament.knockouts import expect_winners
from events.tournament.progress import current_stage, paired_rounds, stage_after
from scoring.refusal import Refusal


class Step(StrEnum):
    ADD_PLAYERS = "add-players"
    CHECK_IN = "check-in"
    PAIR = "pair"
    PUBLISH = "publish"
    RESULTS = "results"
    NEEDS_WINNER = "needs-winner"
    OPEN_PLAY = "open-play"
    CUT = "cut"
    FINISH = "finish"
    FINISHED = "finished"


def unsettled_games(event: Event) -> list[Game]:
    """Disputed games, then unconfirmed ones, then those with no result, each by round and table."""
    waiting = Q(status__in=[Game.Status.SCHEDULED, Game.Status.UNCONFIRMED]) | ~Q(dispute="")
    games = Game.objects.filter(waiting, stage__event=event).published().with_players()
    ordered = games.select_related("round").order_by("round__number", "table", "pk")
    return sorted(ordered, key=lambda game: (not game.dispute, game.status == Game.Status.SCHEDULED))


@dataclass
class Desk:
    """One look at an event. Each part is read once, and only if it is asked for."""

    event: Event

    @cached_property
    def step(self) -> Step:
        if self.event.is_finished:
            return Step.FINISHED
        if self.draft:
            return Step.PUBLISH
        if self.unsettled:
            return Step.RESULTS
        if not self.round and len(self.expected) < 2:
            return Step.ADD_PLAYERS
        if self.stage.pairing == Stage.Pairing.OPEN:
            return Step.OPEN_PLAY
        if self.lacks_winner:
            return Step.NEEDS_WINNER
        if matchmaking.is_over(self.stage):
            return Step.CUT if self.next_stage else Step.FINISH
        return Step.CHECK_IN if self.missing and not self.round else Step.PAIR

    @cached_property
    def stage(self) -> Stage:
        return current_stage(self.event)

    @cached_property
    def next_stage(self) -> Stage | None:
        return stage_after(self.stage)

    @cached_property
    def rounds(self) -> list[Round]:
        return list(paired_rounds(self.event))

    @property
    def round(self) -> Round | None:
        """The last one published."""
        return next((one for one in self.rounds[::-1] if one.status == Round.Status.PUBLISHED), None)

    @property
    def next_number(self) -> int:
        return self.round.number + 1 if self.round else 1

    @cached_property
    def draft(self) -> Draft | None:
        return next((review(one) for one in self.rounds if one.status == Round.Status.DRAFT), None)

    @property
    def is_at_last_round(self) -> bool:
        """Whether the event's last planned round is the one being played, or the next to be."""
        paired = sum(one.stage_id == self.stage.pk for one in self.rounds)
        return self.stage.planned_rounds == paired + (self.step == Step.PAIR) and not self.next_stage

    @cached_property
    def unsettled(self) -> list[Game]:
        return unsettled_games(self.event)

    @property
    def unsettled_results(self) -> list[tuple[Game, str]]:
        return [(game, describe(game) if game.outcome else "") for game in self.unsettled]

    @property
    def holdups(self) -> dict[str, int]:
        states = [
            "disputed" if game.dispute else "unconfirmed" if game.outcome else "missing"
            for game in self.unsettled
        ]
        return {state: states.count(state) for state in dict.fromkeys(states)}

    @cached_property
    def tables(self) -> int:
        games = Game.objects.filter(round=self.round).exclude(second=None).exclude(status=Game.Status.VOID)
        return games.count() if self.round else 0

    @property
    def tables_settled(self) -> int:
        return self.tables - sum(game.round == self.round for game in self.unsettled)

    @cached_property
    def expected(self) -> list[Entry]:
        return list(in_stage(self.stage, self.next_number).select_related("player").order_by("player__key"))

    @property
    def missing(self) -> list[Entry]:
        return [entry for entry in self.expected if not entry.checked_in]

    @property
    def here(self) -> int:
        return len(self.expected) - len(self.missing)

    @cached_property
    def lacks_winner(self) -> str:
        """Why a knockout cannot go on, if it cannot."""
        try:
            if self.stage.pairing == Stage.Pairing.KNOCKOUT:
                expect_winners(self.stage)
        except Refusal as refusal:
            return str(refusal)
        return ""
