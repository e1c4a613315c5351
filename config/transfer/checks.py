"""Whether the facts of an imported event hang together as Musterhall's own would."""

from collections.abc import Mapping
from datetime import timedelta
from itertools import pairwise

from django.db.models import F, Q

from config.catalogue import FACTS
from config.transfer.values import field_value
from events.games import result_of
from events.models import Ending, Event, Game, Outcome, Round, Stage
from events.models.game import GameQuerySet
from events.reindeer import state
from events.result_form import check_result
from events.standings.reading import system_of
from events.tournament.entries import check_room
from ratings.leagues import reserve_prefixes
from ratings.models import League, Quarter
from ratings.rules.quarters import start_of
from scoring.refusal import Refusal

# How many rows each kind of event must have, and the app whose tables it may have besides those of `events`.
_NEEDS: dict[object, tuple[dict[str, range], str]] = {
    Event.Kind.TOURNAMENT: ({"stages": range(1, 100)}, "events"),
    Event.Kind.LEAGUE: ({"league": range(1, 2), "quarters": range(1, 10_000)}, "ratings"),
    Event.Kind.REINDEER: ({"match": range(1, 2), "teams": range(2, 3), "stages": range(1)}, "reindeer"),
}


def check_tables(kind: object, sizes: Mapping[str, int]) -> None:
    if not isinstance(kind, str) or kind not in _NEEDS:
        raise Refusal(f"The event's kind must be one of: {', '.join(Event.Kind.values)}.")
    needs, app = _NEEDS[kind]
    for name, label in FACTS.items():
        is_foreign = not label.startswith(("events.", f"{app}."))
        if (is_foreign and sizes[name]) or (name in needs and sizes[name] not in needs[name]):
            raise Refusal(f"A {kind} event cannot have {sizes[name]:,} rows of “{name}”.")
    check_room(sizes["players"])


def check_event(event: Event) -> None:
    games = Game.objects.filter(stage__event=event)
    has_result = Q(status__in=[Game.Status.COUNTED, Game.Status.UNCONFIRMED])
    _expect_none(games.exclude(round=None).exclude(round__stage=F("stage")), "is in a round of another stage")
    _expect_none(games.filter(has_result, outcome=""), "counts, but has no outcome")
    if event.kind == Event.Kind.TOURNAMENT:
        _check_tournament(event)
    elif event.kind == Event.Kind.LEAGUE:
        _check_league(event.league)
    elif not (event.is_finished and state.load(event).board.is_over):
        raise Refusal("The match is not played to its end.")


def _expect_none(games: GameQuerySet, complaint: str) -> None:
    if game := games.first():
        raise Refusal(f"The game “{game}” {complaint}.")


def _check_tournament(event: Event) -> None:
    numbers = list(Round.objects.filter(stage__event=event).values_list("number", flat=True))
    if len(set(numbers)) < len(numbers):
        raise Refusal("Two rounds have the same number.")
    seats = set()
    for stage in event.stages.all():
        system_of(stage)
        games = Game.objects.filter(stage=stage)
        if stage.pairing != Stage.Pairing.OPEN:
            _expect_none(games.filter(round=None).exclude(status=Game.Status.VOID), "is in no round")
        for game in games.iterator():
            result = result_of(game)
            if game.status == Game.Status.VOID:
                continue
            if result and not game.is_bye:
                try:
                    check_result(stage, result)
                except Refusal as refusal:
                    raise Refusal(f"In the game “{game}”: {refusal}") from None
            for side in filter(None, (game.first_id, game.second_id)):
                if game.round_id and (game.round_id, side) in seats:
                    raise Refusal(f"The game “{game}” has a player who is in {game.round} twice.")
                seats.add((game.round_id, side))


def _check_league(league: League) -> None:
    reserve_prefixes(league)
    stages = {league.patrol_stage_id, league.other_stage_id, league.elimination_stage_id}
    if len(stages) < 3 or league.event.stages.exclude(scoring="").exists() or league.event.is_finished:
        raise Refusal("A league has three stages of its own, no scoring system, and no end.")
    quarters = list(league.quarters.all())
    follow = all(
        (one.number + 1, one.ends_at) == (other.number, other.starts_at) and one.is_closed
        for one, other in pairwise(quarters)
    )
    if not follow or quarters[0].number != league.first_quarter or quarters[-1].is_closed:
        raise Refusal("The quarters must follow each other from the first, with only the last one open.")
    for quarter in quarters:
        _check_quarter(quarter)
    counted = league.games().filter(status=Game.Status.COUNTED)
    _expect_none(counted.filter(outcome=Outcome.DRAW), "is a draw, which a league does not have")
    outside = Q(reported_at__lt=quarters[0].starts_at) | Q(reported_at__gte=quarters[-1].ends_at)
    _expect_none(counted.filter(outside), "is outside the league's quarters")
    played = (
        Game.objects.counted().filter(stage__event=league.event, ending=Ending.PLAYED).exclude(second=None)
    )
    _expect_none(played.filter(reported_at=None), "counts, but has no time")


def _check_quarter(quarter: Quarter) -> None:
    if abs(quarter.ends_at - start_of(quarter.number + 1, "UTC")) > timedelta(days=1):
        raise Refusal(f"{quarter} does not end when that quarter does.")
    settings = quarter.settings
    try:
        field_value(Event._meta.get_field("time_zone"), settings.time_zone)
        for field in League._meta.fields:
            if field.name in League.SETTINGS:
                field_value(field, getattr(settings, field.name))
    except Refusal as refusal:
        raise Refusal(f"In the settings of {quarter}: {refusal}") from None
