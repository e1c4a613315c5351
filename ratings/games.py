"""Putting a game's facts into a league. Who may do so is the caller's business."""

from dataclasses import dataclass
from datetime import datetime
from typing import cast

from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from events import games
from events.models import Entry, Game, Outcome, Player
from events.models.game import GameQuerySet
from events.writes import Write
from ratings.leagues import entry_for
from ratings.models import League
from ratings.rules.ledger import Kind
from ratings.rules.quarters import quarter_name
from scoring.refusal import Refusal

LONGEST_SHIP = 200
LONGEST_COMMENT = 2000


@dataclass(frozen=True)
class Facts:
    winner: Player
    loser: Player
    at: datetime | None = None  # Now for a new game; unchanged for a corrected one.
    kind: Kind = Kind.PATROL
    winner_ship: str = ""
    loser_ship: str = ""
    comment: str = ""


def facts_of(league: League, game: Game) -> Facts:
    winner, loser = sides_of(game)
    ships = [game.first_ship, game.second_ship]
    winner_ship, loser_ship = ships if winner == game.first else ships[::-1]
    kind = league.kind_of(game.stage_id)
    return Facts(winner.player, loser.player, game.reported_at, kind, winner_ship, loser_ship, game.comment)


def sides_of(game: Game) -> tuple[Entry, Entry]:
    """The winner and the loser of one of `League.games`, which always has both."""
    return cast(Entry, game.winner), cast(Entry, game.loser)


def game_path(league: League, game: Game) -> str:
    return reverse("claims:game", args=[league.event.slug, game.pk])


def between(rows: GameQuerySet, one: Player, other: Player) -> GameQuerySet:
    return rows.filter(
        Q(first__player=one, second__player=other) | Q(first__player=other, second__player=one)
    )


def open_matches(league: League) -> GameQuerySet:
    """The elimination matches that wait for a result, the oldest first."""
    stages = league.event.stages.exclude(elimination=None).values("pk")
    return Game.objects.filter(stage__in=stages, status=Game.Status.SCHEDULED).with_players().order_by("pk")


def open_match(league: League, one: Player, other: Player) -> Game | None:
    return between(open_matches(league), one, other).first()


def league_start(league: League) -> datetime:
    return league.quarters.values_list("starts_at", flat=True).get(number=league.first_quarter)


def check_time(league: League, at: datetime, start: datetime) -> None:
    """Refuse a report time in the future, or before `start`, which is the `league_start`."""
    if start <= at <= timezone.now():
        return
    day = (
        f"{at.astimezone(league.event.zone):%Y-%m-%d %H:%M}" if 1 < at.year < 9999 else f"The year {at.year}"
    )
    if at > timezone.now():
        raise Refusal(f"{day} is in the future. A game is entered once it has been played.")
    raise Refusal(f"{day} is before the league's first quarter, {quarter_name(league.first_quarter)}.")


def enter_game(
    write: Write, league: League, facts: Facts, *, reporter: Entry | None = None, match: Game | None = None
) -> Game:
    """Count a new game. One of kind `elimination` settles `match`, or any open match between its players."""
    if facts.kind == Kind.ELIMINATION:
        match = match or open_match(league, facts.winner, facts.loser)
    game = match or Game(stage_id=league.stage_id_for(facts.kind))
    with games.changing(write, game, "Reported a game" if reporter else "Added a game"):
        set_facts(league, game, facts)
        game.reporter = reporter
    return game


def set_facts(league: League, game: Game, facts: Facts) -> None:
    """Copy the facts onto a game without saving it. A bracket's match keeps its sides."""
    if facts.winner == facts.loser:
        raise Refusal("Nobody can play themselves. Choose two different players.")
    if max(len(facts.winner_ship), len(facts.loser_ship)) > LONGEST_SHIP:
        raise Refusal(f"A ship's name can have at most {LONGEST_SHIP} characters. Shorten it.")
    if len(facts.comment) > LONGEST_COMMENT:
        raise Refusal(f"A comment can have at most {LONGEST_COMMENT:,} characters. Shorten it.")
    game.reported_at = facts.at or game.reported_at or timezone.now()
    check_time(league, game.reported_at, league_start(league))
    if game.round_id is None:
        game.stage_id = league.stage_id_for(facts.kind)
        game.first, game.second = entry_for(league, facts.winner), entry_for(league, facts.loser)
    first_won = game.first.player_id == facts.winner.pk
    ships = [facts.winner_ship, facts.loser_ship]
    game.first_ship, game.second_ship = ships if first_won else ships[::-1]
    game.outcome = Outcome.WIN if first_won else Outcome.LOSS
    game.status, game.comment = Game.Status.COUNTED, facts.comment
