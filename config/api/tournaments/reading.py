from functools import partial

from django.http import Http404, HttpRequest
from ninja import Query, Router

from config.api.access import event_at, known_player
from config.api.paging import Page, Paging
from config.api.shapes import EventSummary
from config.api.tournaments.shapes import (
    Entrant,
    Tournament,
    TournamentGame,
    TournamentRound,
    TournamentStage,
    TournamentStanding,
)
from events.access import role_in
from events.hall.army_lists import may_read_lists
from events.models import Entry, Event, Game
from events.models.game import GameQuerySet
from events.standings.selection import select
from events.standings.visibility import require_standings
from events.tournament.progress import published_rounds
from scoring.refusal import Refusal

router = Router(tags=["Tournaments"])


def tournament_at(slug: str) -> Event:
    return event_at(slug, Event.Kind.TOURNAMENT)


def published_games(event: Event) -> GameQuerySet:
    games = Game.objects.filter(stage__event=event).published().with_players()
    return games.select_related("stage", "round", "reporter__player")


def game_in(event: Event, game_id: int) -> Game:
    game = published_games(event).filter(pk=game_id).first()
    if game is None:
        raise Http404(f"{event} has no game {game_id}.")
    return game


def entry_named(event: Event, name: str) -> Entry:
    player = known_player(name)
    entry = event.entries.select_related("player").filter(player=player).first()
    if entry is None:
        raise Refusal(f"{player} is not playing in {event}.")
    return entry


@router.get("/{slug:slug}", response=Tournament, summary="A tournament, with its stages and rounds")
def tournament(request: HttpRequest, slug: str) -> EventSummary:
    event = tournament_at(slug)
    return Tournament.of(
        event,
        organisers_only=event.organisers_only,
        standings_hidden=event.standings_hidden,
        lists_revealed=event.lists_revealed,
        stages=[TournamentStage.of(stage) for stage in event.stages.all()],
        rounds=[TournamentRound.of(round_) for round_ in published_rounds(event)],
        announcements=[announcement.text for announcement in event.announcements.all()],
    )


@router.get("/{slug:slug}/players", response=Page[Entrant], summary="Its players, by name")
def tournament_players(request: HttpRequest, slug: str, paging: Query[Paging]) -> Page[Entrant]:
    event = tournament_at(slug)
    entries = event.entries.select_related("player").order_by("player__key")
    with_list = may_read_lists(event, role_in(request, event))
    return paging.of(request, entries, partial(Entrant.of, with_list=with_list))


@router.get("/{slug:slug}/standings", response=Page[TournamentStanding], summary="Its standings")
def tournament_standings(
    request: HttpRequest, slug: str, paging: Query[Paging], stage: int | None = None, round: int | None = None
) -> Page[TournamentStanding]:
    """The overall order, or one `stage`'s; now, or after a `round`."""
    event = tournament_at(slug)
    require_standings(request, event)
    table = select(event, stage, round).table()
    return paging.of(request, table.rows, partial(TournamentStanding.of, table))


@router.get("/{slug:slug}/games", response=Page[TournamentGame], summary="Its pairings and results")
def tournament_games(
    request: HttpRequest,
    slug: str,
    paging: Query[Paging],
    stage: int | None = None,
    round: int | None = None,
    player: str | None = None,
    status: Game.Status | None = None,
) -> Page[TournamentGame]:
    """In the order in which they were paired or, in open play, reported."""
    event = tournament_at(slug)
    wanted = {"stage__number": stage, "round__number": round, "status": status}
    games = published_games(event).filter(
        **{key: value for key, value in wanted.items() if value is not None}
    )
    if player:
        games = games.of(entry_named(event, player))
    return paging.of(request, games.order_by("pk"), TournamentGame.of)


@router.get("/{slug:slug}/games/{int:game_id}", response=TournamentGame, summary="One game")
def tournament_game(request: HttpRequest, slug: str, game_id: int) -> TournamentGame:
    return TournamentGame.of(game_in(tournament_at(slug), game_id))
