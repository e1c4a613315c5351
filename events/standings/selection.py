"""Which of an event's tables somebody asked for: one stage's or the overall order, now or after a round."""

from dataclasses import dataclass
from urllib.parse import urlencode

from django.http import Http404, HttpRequest

from events.models import Event, Round, Stage
from events.standings.tables import RankedTable, event_table, scored_stages, stage_of_round, stage_table
from scoring.refusal import Refusal
from scoring.rules.system import System


@dataclass(frozen=True)
class Selection:
    event: Event
    stages: list[Stage]
    stage: Stage | None
    after_round: int | None

    @property
    def scored_stage(self) -> Stage:
        """The stage whose games give the table its numbers."""
        return self.stage or self.stages[0]

    @property
    def query(self) -> str:
        asked = {"stage": self.stage and self.stage.number, "round": self.after_round}
        return urlencode({key: value for key, value in asked.items() if value is not None})

    def table(self, system: System | None = None) -> RankedTable:
        if self.stage:
            return stage_table(self.stage, after_round=self.after_round, system=system)
        return event_table(self.event, after_round=self.after_round, system=system)

    def round_numbers(self) -> list[int]:
        stages = [self.stage] if self.stage else self.stages
        rounds = Round.objects.filter(stage__in=stages, status=Round.Status.PUBLISHED)
        return list(rounds.values_list("number", flat=True))


def select(event: Event, stage_number: int | None = None, after_round: int | None = None) -> Selection:
    stages = {stage.number: stage for stage in scored_stages(event)}
    if stage_number is not None and stage_number not in stages:
        raise Refusal(f"{event} has no stage {stage_number}. Choose from: {', '.join(map(str, stages))}.")
    if after_round is not None:
        stage_of_round(event, after_round)
    return Selection(event, list(stages.values()), stages.get(stage_number or 0), after_round)


def select_from(request: HttpRequest, event: Event) -> Selection:
    try:
        numbers = [int(text) if (text := request.GET.get(key)) else None for key in ("stage", "round")]
    except ValueError as error:
        raise Http404("Stages and rounds go by number.") from error
    return select(event, *numbers)
