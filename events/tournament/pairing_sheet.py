"""A round's pairings as they are printed."""

from events.formats.groups import groups_of
from events.formats.registry import format_of
from events.formats.sides import sides_of
from events.models import Game, Round
from events.sheets.writing import Cell, Sheet


def pairing_sheet(round_: Round) -> Sheet:
    """With fixtures, the rounds that were published with it too. Columns that do not apply are left out."""
    stage = round_.stage
    groups, sides, is_dated = groups_of(stage), sides_of(stage), format_of(stage).has_fixtures
    games = (
        stage.games.filter(round__number__gte=round_.number) if is_dated else stage.games.filter(round=round_)
    )
    stored = games.exclude(status=Game.Status.VOID).values_list(
        *("round__number", "table", "first__player__name", "second__player__name"),
        *("first", "second", "first_side", "round__due_on", "pk"),
    )
    rows = []
    for *names, first, second, side, due, _ in sorted(
        stored, key=lambda row: (row[0], not row[1], row[1] or 0, row[-1])
    ):
        row: list[Cell] = names
        row += [groups.get(first) or groups.get(second)] if groups else []
        row += [None if side is None else sides.names[side]] if sides else []
        row += [due and str(due)] if is_dated else []
        rows.append(row)
    further = {"group": groups, "player_side": sides, "due": is_dated}
    return Sheet(["round", "table", "player", "opponent", *(name for name in further if further[name])], rows)
