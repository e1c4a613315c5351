"""The shape of every decision at the desk: a form, a look at what it would change, and a confirmation."""

from collections.abc import Callable
from dataclasses import dataclass

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from events.access import Role, event_view
from events.forms import refusals_on
from events.models import Event
from ratings.preview import MOST_ROWS, Effects, preview

judge_view = event_view(Event.Kind.LEAGUE, Role.ORGANISER)

# The value of the button that was pressed on a preview.
_STEP = "step"


@dataclass(frozen=True)
class Decision:
    event: Event
    title: str
    intro: str
    done: str
    then: str = ""  # Where to go afterwards; by default the desk.
    has_effects: bool = True  # False if it can change no rating, rank or bracket.
    template: str = "form_page.html"


def decide(
    request: HttpRequest, decision: Decision, form: forms.Form, work: Callable[[], object], **more: object
) -> HttpResponse:
    step = request.POST.get(_STEP) if decision.has_effects else "confirm"
    submit = "See what would change" if decision.has_effects else decision.title
    context = {**vars(decision), **more, "form": form, "submit": submit}
    if form.is_valid() and step != "edit":
        with refusals_on(form):
            if step != "confirm":
                tables = _tables(preview(decision.event.league, work))
                return render(request, "judge/preview.html", {**context, "tables": tables})
            work()
            messages.success(request, decision.done)
            return redirect(decision.then or reverse("judge:desk", args=[decision.event.slug]))
    return render(request, decision.template, context)


def _tables(effects: Effects) -> list[dict[str, object]]:
    return [
        {
            "heading": heading,
            "columns": sheet.columns,
            "rows": sheet.rows[:MOST_ROWS],
            "more": len(sheet.rows[MOST_ROWS:]),
        }
        for heading, sheet in effects.sheets().items()
    ]
