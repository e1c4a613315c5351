from datetime import datetime
from decimal import Decimal
from typing import Annotated, Self

from ninja import Field, Schema

from config.api.shapes import EventSummary, Number, PlayerName, Request, Text
from events.games import Result
from events.models import Ending, Entry, Game, Outcome, Round, Stage
from events.result_form import award_in, result_from, settled_result
from events.standings.reading import system_of
from events.standings.tables import RankedTable, Row
from scoring.numbers import Exact, exact, for_json
from scoring.rules import system
from scoring.rules.results import Facts

Score = Annotated[float, Field(strict=True, allow_inf_nan=False)]


class NumberRule(Schema):
    label: str
    min: Number | None
    max: Number | None
    step: Number

    @classmethod
    def of(cls, number: system.Number) -> Self:
        return cls(
            label=number.label,
            min=_blank_or(number.min),
            max=_blank_or(number.max),
            step=for_json(number.step),
        )


class TournamentStage(Schema):
    number: int
    name: str
    pairing: str
    planned_rounds: int | None
    system: str
    numbers: dict[str, NumberRule] = Field(description="What each side reports: `score`, and any extras.")
    outcome_is_entered: bool = Field(description="True where a report must say who won.")
    tiebreaks: list[str]

    @classmethod
    def of(cls, stage: Stage) -> Self:
        rules = system_of(stage)
        return cls(
            number=stage.number,
            name=stage.name,
            pairing=stage.pairing,
            planned_rounds=stage.planned_rounds,
            system=rules.name,
            numbers={name: NumberRule.of(number) for name, number in rules.numbers.items()},
            outcome_is_entered=rules.outcome_is_entered,
            tiebreaks=list(rules.tiebreaks),
        )


class TournamentRound(Schema):
    number: int
    stage: int
    scenario: str
    starts_at: datetime | None

    @classmethod
    def of(cls, round_: Round) -> Self:
        return cls(
            number=round_.number,
            stage=round_.stage.number,
            scenario=round_.scenario,
            starts_at=round_.starts_at,
        )


class Tournament(EventSummary):
    organisers_only: bool
    standings_hidden: bool
    lists_revealed: bool
    stages: list[TournamentStage]
    rounds: list[TournamentRound] = Field(description="Those that are published.")
    announcements: list[str]


class Entrant(Schema):
    player: PlayerName
    club: str
    faction: str
    waiting: bool
    checked_in: bool
    is_spare: bool
    dropped_after: int | None
    disqualified: bool
    army_list: str | None = Field(description="Null until the lists are revealed.")

    @classmethod
    def of(cls, entry: Entry, *, with_list: bool) -> Self:
        stored = {name: getattr(entry, name) for name in cls.model_fields}
        list_shown = entry.army_list if with_list and not entry.waiting else None
        return cls(**stored | {"player": PlayerName.of(entry.player), "army_list": list_shown})


class Side(Schema):
    player: PlayerName
    outcome: Outcome | None
    score: Number | None
    extras: dict[str, Number]
    points: Number | None = Field(description="What the result gives, once it counts.")
    working: str

    @classmethod
    def of(cls, game: Game, entry: Entry) -> Self:
        result = result_from(game, entry)
        award = award_in(game.stage, game, entry) if game.status != Game.Status.VOID else None
        return cls(
            player=PlayerName.of(entry.player),
            outcome=result.outcome if result else None,
            score=_blank_or(result.first_score) if result else None,
            extras={name: for_json(value) for name, value in result.first_extras.items()} if result else {},
            points=for_json(award.points) if award else None,
            working=award.working if award else "",
        )


class TournamentGame(Schema):
    id: int
    stage: int
    round: int | None
    table: int | None
    status: Game.Status
    ending: Ending | None
    disputed: bool
    reported_at: datetime | None
    reported_by: PlayerName | None = Field(description="Null if staff entered the result.")
    version: int = Field(description="Send it with a write, which is then refused if the game has changed.")
    first: Side
    second: Side | None = Field(description="Null for a bye.")

    @classmethod
    def of(cls, game: Game) -> Self:
        return cls(
            id=game.pk,
            stage=game.stage.number,
            round=game.round.number if game.round else None,
            table=game.table,
            status=Game.Status(game.status),
            ending=Ending(game.ending) if game.outcome else None,
            disputed=bool(game.dispute),
            reported_at=game.reported_at,
            reported_by=PlayerName.of(game.reporter.player) if game.reporter else None,
            version=game.version,
            first=Side.of(game, game.first),
            second=Side.of(game, game.second) if game.second else None,
        )


class TournamentStanding(Schema):
    rank: int | None = Field(description="Null for a spare or disqualified player.")
    player: PlayerName
    points: Number
    adjustment: Number = Field(description="The part of `points` that an organiser gave.")
    games: int
    wins: int
    draws: int
    losses: int
    tiebreaks: dict[str, Number | None]
    mark: str = Field(description="Empty, `dropped`, `spare` or `disqualified`.")

    @classmethod
    def of(cls, table: RankedTable, row: Row) -> Self:
        return cls(
            rank=row.rank,
            player=PlayerName.of(row.entry.player),
            points=for_json(row.points),
            adjustment=for_json(row.adjustment),
            games=row.games,
            wins=row.wins,
            draws=row.draws,
            losses=row.losses,
            tiebreaks=dict(zip(table.system.tiebreaks, map(_blank_or, row.tiebreaks), strict=True)),
            mark=row.mark,
        )


class Versioned(Request):
    version: int | None = Field(None, description="The game's version when you read it.")


class Objection(Versioned):
    objection: Text = Field(max_length=500)


class SidedResult(Request):
    """A result from the side of `player`."""

    player: Text | None = Field(None, description="By name. Needed only when you score for others.")
    player_score: Score | None = None
    opponent_score: Score | None = None
    outcome: Outcome | None = Field(None, description="Needed only where the scores do not decide it.")
    ending: Ending = Ending.PLAYED
    player_extras: dict[Text, Score] = {}
    opponent_extras: dict[Text, Score] = {}

    def result_in(self, stage: Stage) -> Result:
        facts = Facts(
            None if self.player_score is None else _exact(self.player_score),
            None if self.opponent_score is None else _exact(self.opponent_score),
            self.outcome,
            self.ending,
            {name: _exact(value) for name, value in self.player_extras.items()},
            {name: _exact(value) for name, value in self.opponent_extras.items()},
        )
        return settled_result(stage, facts)


class Report(SidedResult, Versioned):
    reason: Text = Field("", max_length=200, description="For the log, when staff correct a result.")


class OpenReport(SidedResult):
    opponent: Text = Field(description="By name.")


def _exact(value: float) -> Exact:
    # By way of its text, so that 0.1 is a tenth.
    return exact(Decimal(str(value)))


def _blank_or(value: Exact | Decimal | None) -> Number | None:
    return None if value is None else for_json(value)
