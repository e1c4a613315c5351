"""A tournament's players, pairings and results as sheets. None holds a draft round."""

from decimal import Decimal

from django.db.models import F

from events.files.players import DETAILS, PLAYER
from events.files.result_columns import SIDES, results_layout
from events.models import Event, Game
from events.models.game import GameQuerySet
from events.sheets.writing import Cell, Sheet


def players_sheet(event: Event, *, with_emails: bool = False) -> Sheet:
    details = [column.name for column in DETAILS if with_emails or column.name != "email"]
    entries = event.entries.filter(waiting=False).order_by("player__key")
    return Sheet([PLAYER.name, *details], list(entries.values_list("player__name", *details)))


def pairings_sheet(event: Event, round_number: int | None = None) -> Sheet:
    games = _in_order(event).exclude(round=None).exclude(status=Game.Status.VOID)
    if round_number is not None:
        games = games.filter(round__number=round_number)
    rows = games.values_list("round__number", "table", "first__player__name", "second__player__name")
    return Sheet(["round", "table", "player", "opponent"], list(rows))


def results_sheet(event: Event) -> Sheet:
    """The games that count, in the columns that `import_results` reads."""
    columns = [column.name for column in results_layout(list(event.stages.all())).columns]
    games = _in_order(event).counted().with_players().select_related("round")
    results = (_cells(game, event) for game in games.iterator())
    return Sheet(columns, [[cells.get(column) for column in columns] for cells in results])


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
    }
    for side, extras in zip(SIDES, (game.first_extras, game.second_extras), strict=True):
        cells |= {f"{side}_{name}": Decimal(value) for name, value in extras.items()}
    return cells
