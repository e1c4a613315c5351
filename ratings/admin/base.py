"""What the league's admin pages share: above all, a look at a post's effects before it is saved."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.helpers import ActionForm
from django.contrib.messages.storage import default_storage
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.html import format_html, format_html_join

from events.admin.base import EventAdmin, M, own_rows
from events.sheets.writing import Sheet, as_text
from ratings.models import League
from ratings.preview import MOST_ROWS, preview_all

CONFIRMED = "_confirmed"


def own_leagues(request: HttpRequest) -> QuerySet[League]:
    return own_rows(request, League.objects.select_related("event"))


def as_table(sheet: Sheet) -> str:
    def cells(tag: str, row: Iterable[Any]) -> str:
        return format_html_join("", f"<{tag}>{{}}</{tag}>", ([as_text(cell)] for cell in row))

    head = cells("th", (column.replace("_", " ") for column in sheet.columns))
    body = format_html_join("", "<tr>{}</tr>", ([cells("td", row)] for row in sheet.rows[:MOST_ROWS]))
    table = format_html("<table><thead><tr>{}</tr></thead><tbody>{}</tbody></table>", head, body)
    more = len(sheet.rows) - MOST_ROWS
    return format_html("{}<p>And {} more.</p>", table, f"{more:,}") if more > 0 else table


class LeagueFilter(admin.SimpleListFilter):
    title = parameter_name = "league"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(league.event.slug, str(league)) for league in own_leagues(request)]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if self.value() not in dict(self.lookup_choices):
            return queryset
        return queryset.filter(**{f"{queryset.model.EVENT_PATH}__slug": self.value()})


class ReasonActionForm(ActionForm):
    reason = forms.CharField(required=False, max_length=500)


def reason_typed(request: HttpRequest) -> str:
    """The reason in the action bar, which the admin has validated before it calls an action."""
    return request.POST.get("reason", "").strip()


class PreviewedAdmin(EventAdmin[M]):
    """A post that would change a rating, a rank or a bracket shows how, and waits to be confirmed."""

    def changeform_view(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        return self._previewed(super().changeform_view, request, args, options)

    def changelist_view(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        return self._previewed(super().changelist_view, request, args, options)

    def _previewed(
        self, view: Callable[..., HttpResponse], request: HttpRequest, args: Sequence[Any], options: Any
    ) -> HttpResponse:
        if request.method != "POST" or CONFIRMED in request.POST:
            return view(request, *args, **options)
        # The trial's messages go to a store that is never shown.
        trial = copy(request)
        vars(trial)["_messages"] = default_storage(trial)
        effects = preview_all(lambda: view(trial, *args, **options))
        if not effects:
            return view(request, *args, **options)
        context = {
            **self.admin_site.each_context(request),
            "title": "What this would change",
            "opts": self.opts,
            "tables": [
                (f"{league}: {heading.lower()}", as_table(sheet))
                for league, changed in effects.items()
                for heading, sheet in changed.sheets().items()
            ],
            "posted": [(name, value) for name, values in request.POST.lists() for value in values],
            "confirmed": CONFIRMED,
        }
        return TemplateResponse(request, "admin/ratings/preview.html", context)
