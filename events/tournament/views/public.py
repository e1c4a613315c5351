"""What anyone may see. Each live page is a cached fragment, the same for every reader."""

from collections.abc import Callable

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from events.access import event_view, own_entry
from events.live import cached_fragment, poll_response, public_poll_response
from events.models import Event, Game, Stage
from events.pictures.bracket import bracket_of
from events.standings.reading import system_of
from events.standings.visibility import may_see_standings
from events.tournament.knockouts import podium
from events.tournament.progress import current_stage, games_awaited, published_rounds, seating

GAMES_A_PAGE = 100
LATEST_GAMES = 10

tournament_view = event_view(Event.Kind.TOURNAMENT)


@tournament_view
def home(request: HttpRequest, event: Event) -> HttpResponse:
    context = {
        "event": event,
        "stages": [(stage, system_of(stage)) for stage in event.stages.all()],
        "is_open_play": current_stage(event).pairing == Stage.Pairing.OPEN,
        "state": _state(request, event),
    }
    return render(request, "tournament/home.html", context)


@tournament_view
def home_live(request: HttpRequest, event: Event) -> HttpResponse:
    return poll_response(request, event, lambda: _state(request, event))


@tournament_view
def players(request: HttpRequest, event: Event) -> HttpResponse:
    def context() -> dict[str, object]:
        entries = event.entries.select_related("player").defer("army_list")
        playing = list(entries.filter(waiting=False).order_by("player__key"))
        return {
            "entries": playing,
            "waiting": entries.filter(waiting=True).order_by("entered_at", "pk"),
            "has_clubs": any(entry.club for entry in playing),
            "has_factions": any(entry.faction for entry in playing),
        }

    return render(
        request, "tournament/players.html", {"event": event, "table": _shared(event, "players", context)}
    )


@tournament_view
def pairings(request: HttpRequest, event: Event, number: int | None = None) -> HttpResponse:
    return render(request, "tournament/pairings.html", {"event": event, "fragment": _pairings(event, number)})


@tournament_view
def pairings_live(request: HttpRequest, event: Event, number: int | None = None) -> HttpResponse:
    return public_poll_response(request, event, lambda: _pairings(event, number))


@tournament_view
def bracket(request: HttpRequest, event: Event) -> HttpResponse:
    return render(request, "tournament/bracket.html", {"event": event, "fragment": _brackets(event)})


@tournament_view
def bracket_live(request: HttpRequest, event: Event) -> HttpResponse:
    return public_poll_response(request, event, lambda: _brackets(event))


@tournament_view
def open_games(request: HttpRequest, event: Event) -> HttpResponse:
    games = Game.objects.filter(stage__event=event, round=None).with_players().order_by("-reported_at", "-pk")
    page = Paginator(games, GAMES_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "tournament/games.html", {"event": event, "page": page})


def _shared(event: Event, part: str, context: Callable[[], dict[str, object]], variant: object = "") -> str:
    return cached_fragment(
        event,
        f"tournament:{part}:{variant}",
        lambda: render_to_string(f"tournament/_{part}.html", {"event": event, **context()}),
    )


def _state(request: HttpRequest, event: Event) -> str:
    """The reader's own games that need something done, above how the event stands."""

    def context() -> dict[str, object]:
        stage, round_ = current_stage(event), published_rounds(event).last()
        latest = stage.games.counted().filter(round=None).with_players().order_by("-reported_at", "-pk")
        return {
            "stage": stage,
            "round": round_,
            "games": seating(round_) if round_ and round_.stage == stage else list(latest[:LATEST_GAMES]),
            "players": event.entries.filter(waiting=False, is_spare=False).count(),
            "awaited": games_awaited(event).count(),
            "podium": podium(stage) if stage.pairing == Stage.Pairing.KNOCKOUT else [],
        }

    entry = own_entry(request, event)
    own = [(game, game.opponent_of(entry)) for game in games_awaited(event).of(entry)] if entry else []
    return render_to_string(
        "tournament/_home.html",
        {"event": event, "entry": entry, "own": own, "state": _shared(event, "state", context)},
    )


def _pairings(event: Event, number: int | None) -> str:
    def context() -> dict[str, object]:
        rounds = {round_.number: round_ for round_ in published_rounds(event)}
        if number is not None and number not in rounds:
            raise Http404("That round is not published.")
        shown = rounds.get(number or max(rounds, default=0))
        return {
            "rounds": rounds.values(),
            "round": shown,
            "games": seating(shown) if shown else [],
            "has_stages": event.stages.count() > 1,
        }

    return _shared(event, "pairings", context, number)


def _brackets(event: Event) -> str:
    def context() -> dict[str, object]:
        # The seeds of a cut are the standings.
        show_seeds = may_see_standings(event)
        return {
            "knockouts": [
                {
                    "stage": stage,
                    "bracket": bracket_of(stage, show_seeds=show_seeds),
                    "seeds": stage.seeds.filter(withdrawn=False).select_related("entry__player")
                    if show_seeds and stage.number > 1
                    else [],
                }
                for stage in event.stages.filter(pairing=Stage.Pairing.KNOCKOUT)
            ]
        }

    return _shared(event, "brackets", context)
