"""The sides that players have had, where the scoring system has two."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from django.db.models import Q

from events.models import Entry, Game, Stage
from events.pairing.sides import SideRecord, side_for
from scoring.rules.game import UNPLAYED
from scoring.rules.system import Sides


def sides_of(stage: Stage) -> Sides | None:
    return stage.system.sides if stage.scoring else None


def side_records(
    stage: Stage, lots: Mapping[int, int], *, without: int | None = None
) -> dict[int, SideRecord]:
    """For the players in `lots`, over the whole event’s seated games but the one keyed `without`."""
    games = Game.objects.filter(stage__event=stage.event_id, first_side__isnull=False).published()
    games = games.exclude(status=Game.Status.VOID).exclude(ending__in=UNPLAYED).exclude(pk=without or 0)
    if len(lots) == 2:
        games = games.filter(Q(first__in=lots) | Q(second__in=lots))
    had: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for first, second, side in games.order_by("round__number", "pk").values_list(
        "first", "second", "first_side"
    ):
        if second is not None and side is not None:
            had[first].append((second, side))
            had[second].append((first, 1 - side))
    return {key: SideRecord(key, had[key], lot) for key, lot in lots.items()}


def give_sides(games: Iterable[Game], records: Mapping[int, SideRecord]) -> None:
    for game in games:
        if game.second_id is not None:
            game.first_side = side_for(records[game.first_id], records[game.second_id])


def choose_sides(game: Game) -> None:
    """For one game whose players have just been seated. It is not saved."""
    game.first_side = None
    if game.second_id is not None and sides_of(game.stage):
        lots = dict(Entry.objects.filter(pk__in=(game.first_id, game.second_id)).values_list("pk", "lot"))
        give_sides([game], side_records(game.stage, lots, without=game.pk))
