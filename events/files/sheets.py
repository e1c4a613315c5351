"""A tournament's players, pairings and results as sheets. None holds a draft round."""

from collections.abc import Collection
from decimal import Decimal

from django.db.models import F

from events.files.players import PLAYER, players_layout
from events.files.result_columns import SEEDS, SIDE_NAMES, SIDES, results_layout
from events.models import Answer, Event, Game, Seed
from events.models.game import GameQuerySet
from events.sheets.writing import Cell, Sheet


def players_sheet(event: Event, *, with_emails: bool = False) -> Sheet:
    """`with_emails` is for organisers, who get the answers to their sign-up questions too."""
    _, *details = players_layout(event).template().columns
    details = [name for name in details if with_emails or name != "email"]
    questions = list(event.questions.all()) if with_emails else []
    given = Answer.objects.filter(question__in=questions).values_list("entry", "question", "text")
    answers = {(entry, question): text for entry, question, text in given}
    entries = event.entries.filter(waiting=False).order_by("player__key")
    return Sheet(
        [PLAYER.name, *details, *(question.column for question in questions)],
        [
            [*cells, *(answers.get((pk, question.pk), "") for question in questions)]
            for pk, *cells in entries.values_list("pk", "player__name", *details)
        ],
    )


def pairings_sheet(event: Event, round_number: int | None = None) -> Sheet:
    games = _in_order(event).exclude(round=None).exclude(status=Game.Status.VOID)
    if round_number is not None:
        games = games.filter(round__number=round_number)
    rows = games.values_list("round__number", "table", "first__player__name", "second__player__name")
    return Sheet(["round", "table", "player", "opponent"], list(rows))


def results_sheet(event: Event, *, without: Collection[int] = ()) -> Sheet:
    """The games that count, in the columns that `import_results` reads. `without` has games' keys."""
    stages = {stage.pk: stage for stage in event.stages.all()}
    columns = results_layout(list(stages.values())).template().columns
    seeds = {
        (stage, entry): number
        for stage, entry, number in Seed.objects.filter(stage__event=event).values_list(
            "stage", "entry", "number"
        )
    }
    rows = []
    for game in (
        _in_order(event).counted().exclude(pk__in=without).with_players().select_related("round").iterator()
    ):
        game.stage = stages[game.stage_id]
        cells: dict[str, Cell] = {
            column.name: seeds.get((game.stage_id, side))
            for column, side in zip(SEEDS, (game.first_id, game.second_id), strict=True)
        }
        cells |= _cells(game, event)
        rows.append([cells.get(column) for column in columns])
    return Sheet(columns, rows)


def _in_order(event: Event) -> GameQuerySet:
    games = Game.objects.filter(stage__event=event).published()
    return games.order_by("stage__number", "round__number", F("table").asc(nulls_last=True), "pk")


def _cells(game: Game, event: Event) -> dict[str, Cell]:
    cells: dict[str, Cell] = {
        "round": game.round.number if game.round else None,
        "table": game.table,
        "player": game.first.player.name,
        "opponent": game.second.player.name if game.second else None,
        "player_score": game.first_score,
        "opponent_score": game.second_score,
        "outcome": game.outcome,
        "ending": game.ending,
        "date": game.reported_at.astimezone(event.zone) if game.reported_at and not game.round else None,
        "stage": game.stage.number,
    }
    system = game.stage.system
    if system.sides and game.first_side is not None:
        cells[SIDE_NAMES[0]] = system.sides.names[game.first_side]
    for side, extras in zip(SIDES, (game.first_extras, game.second_extras), strict=True):
        cells |= {f"{side}_{name}": Decimal(value) for name, value in extras.items()}
    for name, number in system.extras.items():
        if number.shared:
            cells.setdefault(name, cells.get(f"{SIDES[0]}_{name}"))
    return cells
