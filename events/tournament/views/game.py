"""A game's page, and reporting, confirming and disputing it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST

from events.access import Role, event_view, own_entry, role_in, turn_away, user_of
from events.forms import posted, refusals_on
from events.live import poll_response
from events.models import Entry, Event, Game
from events.result_form import award_in
from events.standings.reading import system_of
from events.tournament import reporting
from events.tournament.entries import in_stage
from events.tournament.progress import next_round_number
from events.tournament.report_forms import DisputeForm, OpenReportForm, ReportForm, VersionForm
from events.tournament.views.public import tournament_view
from events.writes import writing
from scoring.refusal import Refusal


@tournament_view
def show(request: HttpRequest, event: Event, game_id: int) -> HttpResponse:
    game = _game(event, game_id)
    context = {"event": event, "game": game, "fragment": _facts(request, event, game)}
    return render(request, "tournament/game.html", context)


@tournament_view
def show_live(request: HttpRequest, event: Event, game_id: int) -> HttpResponse:
    return poll_response(request, event, lambda: _facts(request, event, _game(event, game_id)))


@tournament_view
def report(request: HttpRequest, event: Event, game_id: int) -> HttpResponseBase:
    game = _game(event, game_id)
    side = _own_side(request, event, game)
    reporter = None if _is_staff(request, event) else side
    if not side and not _is_staff(request, event):
        return turn_away(request)
    if game.is_bye:
        return _game_page(event, game)
    if reporter:
        reporting.expect_player_reports(event)
    form = ReportForm.for_game(game, posted(request), side=side, initial={"version": game.version})
    if reporter or not game.outcome:
        del form.fields["reason"]
    if form.is_valid() and form.was_previewed():
        version, reason = form.cleaned_data["version"], form.cleaned_data.get("reason", "")
        with refusals_on(form):
            with writing(event, by=user_of(request), reason=reason) as write:
                if reporter:
                    game = reporting.report(write, game, reporter, form.result(), version=version)
                else:
                    game = reporting.enter_result(write, game, form.result(), version=version)
            return _saved(request, event, game)
        # The refusal has said how the game now reads, so a second try is made knowingly.
        form.data = {**request.POST.dict(), "version": game.version}
    is_old = game.outcome and game.round and game.round.number < next_round_number(event) - 1
    return _form_page(
        request, event, form, reporter, {"game": game, "is_old": is_old}, by_first=reporter == game.first
    )


@tournament_view
def report_open(request: HttpRequest, event: Event) -> HttpResponseBase:
    entry, is_staff = own_entry(request, event), _is_staff(request, event)
    if not entry and not is_staff:
        return turn_away(request)
    reporter = None if is_staff else entry
    stage = reporting.open_stage(event)
    if reporter:
        reporting.expect_player_reports(event)
    entries = in_stage(stage, next_round_number(event))
    form = OpenReportForm(
        stage, posted(request), entries=entries, reporter=reporter, initial={"player": entry}
    )
    if form.is_valid() and form.was_previewed():
        typed = form.cleaned_data
        with refusals_on(form):
            with writing(event, by=user_of(request)) as write:
                sides = reporter or typed["player"], typed["opponent"]
                game = reporting.report_open_game(
                    write, *sides, form.result(), key=typed["key"], by_staff=is_staff
                )
            return _saved(request, event, game)
    return _form_page(request, event, form, reporter, {}, by_first=True)


@tournament_view
@require_POST
def confirm(request: HttpRequest, event: Event, game_id: int) -> HttpResponseBase:
    game = _game(event, game_id)
    side = _own_side(request, event, game)
    if side is None:
        return turn_away(request)
    with writing(event, by=user_of(request)) as write:
        game = reporting.confirm(write, game, side, version=_version(request))
    return _saved(request, event, game)


@event_view(Event.Kind.TOURNAMENT, Role.SCORER)
@require_POST
def accept(request: HttpRequest, event: Event, game_id: int) -> HttpResponse:
    with writing(event, by=user_of(request)) as write:
        game = reporting.accept(write, _game(event, game_id), version=_version(request))
    return _saved(request, event, game)


@tournament_view
def dispute(request: HttpRequest, event: Event, game_id: int) -> HttpResponseBase:
    game = _game(event, game_id)
    side = _own_side(request, event, game)
    if side is None:
        return turn_away(request)
    form = DisputeForm(posted(request), initial={"version": game.version})
    if form.is_valid():
        with refusals_on(form):
            with writing(event, by=user_of(request)) as write:
                reporting.dispute(write, game, side, **form.cleaned_data)
            messages.success(
                request, "The organisers have been told. The result stays as it is until they rule."
            )
            return _game_page(event, game)
        form.data = {**request.POST.dict(), "version": game.version}
    context = {"event": event, "form": form, "title": f"Dispute {game}", "submit": "Send to the organisers"}
    return render(request, "form_page.html", context)


def _game(event: Event, game_id: int) -> Game:
    games = Game.objects.filter(stage__event=event).published().with_players()
    return get_object_or_404(games.select_related("stage", "round", "reporter__player"), pk=game_id)


def _own_side(request: HttpRequest, event: Event, game: Game) -> Entry | None:
    entry = own_entry(request, event)
    return entry if entry in (game.first, game.second) else None


def _is_staff(request: HttpRequest, event: Event) -> bool:
    return role_in(request, event) >= Role.SCORER


def _version(request: HttpRequest) -> int:
    form = VersionForm(request.POST)
    if not form.is_valid():
        raise Refusal("That form was incomplete. Open the game's page and try again.")
    return int(form.cleaned_data["version"])


def _facts(request: HttpRequest, event: Event, game: Game) -> str:
    system, sides = system_of(game.stage), [entry for entry in (game.first, game.second) if entry]
    numbers = [(system.score.label, game.first_score, game.second_score)] + [
        (number.label, game.first_extras.get(name, 0), game.second_extras.get(name, 0))
        for name, number in system.extras.items()
    ]
    context = {
        "event": event,
        "game": game,
        "side": _own_side(request, event, game),
        "is_staff": _is_staff(request, event),
        "numbers": numbers if game.first_score is not None else [],
        "awards": [(entry, award) for entry in sides if (award := award_in(game.stage, game, entry))],
    }
    return render_to_string("tournament/_game.html", context, request)


def _form_page(
    request: HttpRequest,
    event: Event,
    form: ReportForm | OpenReportForm,
    reporter: Entry | None,
    context: dict[str, object],
    *,
    by_first: bool,
) -> HttpResponse:
    is_ready = form.is_valid()
    waits = is_ready and reporter and not reporting.counts_at_once(form.result(), by_first=by_first)
    context |= {"event": event, "form": form, "reporter": reporter, "is_ready": is_ready, "waits": waits}
    return render(request, "tournament/report.html", context)


def _saved(request: HttpRequest, event: Event, game: Game) -> HttpResponse:
    counts = game.status == Game.Status.COUNTED
    messages.success(
        request, "Saved. The result counts." if counts else "Saved. It counts once it is confirmed."
    )
    return _game_page(event, game)


def _game_page(event: Event, game: Game) -> HttpResponse:
    return redirect("tournament:game", event.slug, game.pk)
