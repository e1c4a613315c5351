"""Creating a tournament, its settings and stages, and making a cut."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from events.access import Role, event_view, member, site_view
from events.forms import posted, refusals_on
from events.models import Event, Stage
from events.standings.reading import system_of
from events.tournament import creating
from events.tournament import cut as cuts
from events.tournament.progress import games_awaited, has_begun
from events.tournament.setup_forms import CutForm, EventForm, NewTournamentForm, StageForm, rounds_advice
from events.writes import writing

organiser_view = event_view(Event.Kind.TOURNAMENT, Role.ORGANISER)


@site_view(Role.ORGANISER)
def new(request: HttpRequest) -> HttpResponse:
    form = NewTournamentForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            event = form.create(member(request))
            messages.success(request, f"{event} is created. Add its players next.")
            return redirect("desk:home", event.slug)
    return render(
        request,
        "form_page.html",
        {"form": form, "title": "New tournament", "submit": "Create the tournament"},
    )


@site_view(Role.ORGANISER)
def suggest_rounds(request: HttpRequest) -> HttpResponse:
    form = NewTournamentForm(request.GET)
    return HttpResponse(rounds_advice(None if "players" in form.errors else form.cleaned_data["players"]))


@organiser_view
def settings(request: HttpRequest, event: Event) -> HttpResponse:
    # A copy, so that what was typed does not show in the page's heading before it is saved.
    form = EventForm(posted(request), instance=Event.objects.get(pk=event.pk))
    if form.is_valid():
        with refusals_on(form):
            with writing(event, by=member(request)) as write:
                form.instance.save(update_fields=form.changed_data)
                write.log("Changed the settings", after=", ".join(form.changed_data))
            messages.success(request, "The settings are saved.")
            return redirect("tournament:settings", event.slug)
    stages = [(stage, system_of(stage)) for stage in event.stages.all()]
    return render(
        request,
        "tournament/settings.html",
        {"event": event, "form": form, "stages": stages, "title": "Settings"},
    )


@organiser_view
def edit_stage(request: HttpRequest, event: Event, number: int | None = None) -> HttpResponse:
    if number is None:
        last = event.stages.latest("number")
        stage = Stage(event=event, pairing=Stage.Pairing.KNOCKOUT, cut_size=8, scoring=last.scoring)
    else:
        stage = _stage(event, number)
    title = f"Change {stage}" if stage.pk else "Add a cut"
    form = StageForm(posted(request), instance=stage)
    if form.is_valid():
        with refusals_on(form):
            with writing(event, by=member(request)) as write:
                creating.save_stage(write, form.stage())
            messages.success(request, f"{stage} is saved.")
            return redirect("tournament:settings", event.slug)
    return render(
        request, "tournament/stage.html", {"event": event, "form": form, "title": title, "number": number}
    )


@organiser_view
@require_POST
def remove_stage(request: HttpRequest, event: Event, number: int) -> HttpResponse:
    with writing(event, by=member(request)) as write:
        creating.remove_stage(write, _stage(event, number))
    messages.success(request, "The stage is removed.")
    return redirect("tournament:settings", event.slug)


@organiser_view
def cut(request: HttpRequest, event: Event, number: int) -> HttpResponse:
    if number == 1:
        raise Http404("There is no cut into the first stage.")
    stage = _stage(event, number)
    form = CutForm(cuts.proposed_cut(stage), posted(request))
    if form.is_valid():
        with refusals_on(form):
            with writing(event, by=member(request)) as write:
                tie = cuts.make_cut(write, stage, form.chosen())
            messages.success(request, f"The cut is made. {tie}")
            return redirect("desk:home", event.slug)
    context = {
        "event": event,
        "stage": stage,
        "form": form,
        "seeds": stage.seeds.filter(withdrawn=False).select_related("entry__player"),
        "has_begun": has_begun(stage),
        "awaited": games_awaited(event).count(),
    }
    return render(request, "tournament/cut.html", context)


@organiser_view
@require_POST
def undo_cut(request: HttpRequest, event: Event, number: int) -> HttpResponse:
    with writing(event, by=member(request)) as write:
        cuts.undo_cut(write, _stage(event, number))
    messages.success(request, "The cut is undone.")
    return redirect("tournament:cut", event.slug, number)


def _stage(event: Event, number: int) -> Stage:
    return get_object_or_404(event.stages, number=number)
