from collections.abc import Callable
from typing import Any

from django import forms
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.urls import reverse

from events.access import event_view, own_entry
from events.downloads import sheet_response
from events.live import cached_fragment, poll_response, public_poll_response
from events.models import Event
from events.names import name_key
from events.standings.compute import rank_field
from events.standings.cross import cross_table
from events.standings.explanations import explain_row
from events.standings.reading import read_field
from events.standings.selection import select_from
from events.standings.tables import Row, table_from
from events.standings.visibility import may_see_standings, require_standings, shows_standings
from events.standings.what_if import MOST_SYSTEMS, what_if
from events.systems.library import system_texts, systems
from scoring.numbers import readable

PLAYERS_A_PAGE = 128

tournament_view = event_view(Event.Kind.TOURNAMENT)


@tournament_view
def standings(request: HttpRequest, event: Event) -> HttpResponse:
    if extension := request.GET.get("format"):
        require_standings(request, event)
        return sheet_response(
            select_from(request, event).table().sheet(), f"{event.slug}-standings", extension
        )
    fragment = _table_fragment(request, event)
    return _render(request, event, "standings/standings.html", fragment, own_entry=own_entry(request, event))


@tournament_view
def live(request: HttpRequest, event: Event) -> HttpResponse:
    return _poll(request, event, _table_fragment)


@tournament_view
def working(request: HttpRequest, event: Event, entry_id: int) -> HttpResponse:
    require_standings(request, event)
    entry = get_object_or_404(event.entries.select_related("player"), pk=entry_id)
    selection = select_from(request, event)
    explanation = explain_row(selection.scored_stage, entry, selection.after_round)
    context = {"event": event, "entry": entry, "selection": selection, "explanation": explanation}
    return render(request, "standings/working.html", context)


@tournament_view
def cross(request: HttpRequest, event: Event) -> HttpResponse:
    return _render(request, event, "standings/cross.html", _cross_fragment(request, event))


@tournament_view
def cross_live(request: HttpRequest, event: Event) -> HttpResponse:
    return _poll(request, event, _cross_fragment)


class SystemsForm(forms.Form):
    system = forms.MultipleChoiceField(
        label="Systems to compare", required=False, widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, choices: list[tuple[str, str]], *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["system"].choices = choices  # type: ignore[attr-defined]

    def clean_system(self) -> list[str]:
        chosen = list(dict.fromkeys(self.cleaned_data["system"]))
        if len(chosen) > MOST_SYSTEMS:
            raise forms.ValidationError(f"Choose at most {MOST_SYSTEMS} systems at a time.")
        return chosen


@tournament_view
def compare(request: HttpRequest, event: Event) -> HttpResponse:
    def draw() -> str:
        selection, library = select_from(request, event), systems()
        choices = [(slug, system.name) for slug, system in library.items()]
        form = SystemsForm(choices, request.GET if "system" in request.GET else None)
        result = what_if(
            selection.scored_stage, library, form.cleaned_data["system"] if form.is_valid() else None
        )
        form.initial["system"] = [alternative.slug for alternative in result.alternatives]
        context = {
            "selection": selection,
            "form": form,
            "what_if": result,
            "page": _page(request, result.comparisons),
        }
        return render_to_string("standings/_what_if.html", context, request)

    # Editing a saved system raises no event's revision, so the systems are part of the name.
    return _render(
        request, event, "standings/what_if.html", _fragment(request, event, f"what-if{system_texts()}", draw)
    )


def _poll(request: HttpRequest, event: Event, fragment: Callable[[HttpRequest, Event], str]) -> HttpResponse:
    respond = public_poll_response if may_see_standings(event) else poll_response
    return respond(request, event, lambda: fragment(request, event))


def _table_fragment(request: HttpRequest, event: Event) -> str:
    def draw() -> str:
        selection = select_from(request, event)
        table, wanted = selection.table(), name_key(request.GET.get("q", ""))
        page = _page(request, [row for row in table.rows if wanted in row.entry.player.key])
        tiebreaks, address = table.tiebreaks, reverse("standings:table", args=[event.slug])
        lines = [
            # The working's address is put together by hand, since reversing one a row is slow.
            (
                row,
                f"{address}{row.entry.pk}/?{selection.query}",
                list(zip(tiebreaks, _shown(row), strict=True)),
            )
            for row in page
        ]
        context = {
            "event": event,
            "selection": selection,
            "table": table,
            "tiebreaks": tiebreaks,
            "lines": lines,
            "is_adjusted": any(row.adjustment for row in table.rows),
            "page": page,
        }
        return render_to_string("standings/_table.html", context, request)

    return _fragment(request, event, "standings", draw)


def _cross_fragment(request: HttpRequest, event: Event) -> str:
    def draw() -> str:
        selection = select_from(request, event)
        stage = selection.scored_stage
        field = read_field(stage, after_round=selection.after_round)
        table = table_from(stage, field.system, rank_field(stage, field))
        page = _page(request, table.rows)
        context = {"event": event, "selection": selection, "page": page, "has_games": bool(field.games)}
        context["cross"] = cross_table(table, field, list(page))
        return render_to_string("standings/_cross.html", context, request)

    return _fragment(request, event, "cross", draw)


def _shown(row: Row) -> list[str]:
    return ["–" if value is None else readable(value) for value in row.tiebreaks]


def _fragment(request: HttpRequest, event: Event, name: str, draw: Callable[[], str]) -> str:
    """Every table on these pages comes through here, so a hidden one never leaves the cache."""
    if not shows_standings(request, event):
        return render_to_string("standings/_hidden.html")
    return cached_fragment(event, f"{name}?{request.GET.urlencode()}", draw)


def _render(
    request: HttpRequest, event: Event, template: str, fragment: str, **context: object
) -> HttpResponse:
    selection, shown = select_from(request, event), shows_standings(request, event)
    return render(
        request,
        template,
        {"event": event, "selection": selection, "shown": shown, "fragment": fragment, **context},
    )


def _page(request: HttpRequest, rows: Any) -> Page[Any]:
    return Paginator(rows, PLAYERS_A_PAGE).get_page(request.GET.get("page"))
