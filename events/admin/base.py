"""Admin classes that show organisers their own events only, and save through the write path.

A model says how it reaches its event with `EVENT_PATH`, such as "stage__event".
"""

from collections.abc import Callable, Iterable
from functools import reduce
from typing import Any, TypeVar

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.options import BaseModelAdmin
from django.db import models
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from events.access import events_run_by, member
from events.dates import validate_year
from events.models import Event
from events.writes import Write, batch, writing
from scoring.refusal import Refusal

M = TypeVar("M", bound=models.Model)


def event_of(row: Any) -> Event:
    return row if isinstance(row, Event) else reduce(getattr, row.EVENT_PATH.split("__"), row)


def own_rows(request: HttpRequest, rows: models.QuerySet[M]) -> models.QuerySet[M]:
    path = getattr(rows.model, "EVENT_PATH", None)
    if path is None or request.user.is_superuser:
        return rows
    return rows.filter(**{f"{path}__in": events_run_by(request.user).values("pk")})


class OwnEventsFilter(admin.RelatedFieldListFilter):
    """A sidebar filter that names no other organiser's events or stages."""

    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> list[tuple[Any, Any]]:
        return [(row.pk, str(row)) for row in own_rows(request, field.related_model._default_manager.all())]


class OwnEventsOnly(BaseModelAdmin[M]):
    """Permission comes from organising the event, so the queryset is the whole rule."""

    def get_queryset(self, request: HttpRequest) -> models.QuerySet[M]:
        return own_rows(request, super().get_queryset(request))

    def get_field_queryset(self, db: Any, db_field: Any, request: Any) -> models.QuerySet[Any]:
        rows = super().get_field_queryset(db, db_field, request)
        return own_rows(request, db_field.related_model._default_manager.all() if rows is None else rows)

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_authenticated

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True


class ReadOnly(OwnEventsOnly[M]):
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class EventInline(OwnEventsOnly[Any], admin.StackedInline[Any, Any]):
    extra = 0


class EventAdmin(OwnEventsOnly[M], admin.ModelAdmin[M]):
    """Each post is one batch, so inlines and bulk actions are in before anything is recomputed.

    A refusal, however deep it was raised, rolls the post back and is shown on the form.
    """

    formfield_overrides = {
        models.DateField: {"validators": [validate_year]},
        # One labelled box, where Django has two without labels.
        models.DateTimeField: {
            "form_class": forms.DateTimeField,
            "help_text": "In UTC.",
            "widget": forms.DateTimeInput({"type": "datetime-local", "step": 1}, format="%Y-%m-%dT%H:%M:%S"),
            "validators": [validate_year],
        },
    }

    def save_row(self, write: Write, row: M, form: forms.ModelForm[M]) -> None:
        """Override to save through the model's own functions, or to recompute less than everything."""
        action = "Changed" if row.pk else "Added"
        row.save()
        write.log(
            f"{action} {row._meta.verbose_name} “{row}” in the admin", after=", ".join(form.changed_data)
        )
        write.everything_changed()

    def delete_row(self, write: Write, row: M) -> None:
        write.log(f"Deleted {row._meta.verbose_name} “{row}” in the admin")
        if not isinstance(row, Event):
            write.everything_changed()
        row.delete()

    def save_model(self, request: HttpRequest, obj: M, form: Any, change: bool) -> None:
        with writing(event_of(obj), by=member(request), reason=form.cleaned_data.get("reason", "")) as write:
            self.save_row(write, obj, form)

    def delete_model(self, request: HttpRequest, obj: M) -> None:
        self.delete_queryset(request, [obj])

    def delete_queryset(self, request: HttpRequest, queryset: Iterable[M]) -> None:
        for row in queryset:
            with writing(event_of(row), by=member(request)) as write:
                self.delete_row(write, row)

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **options: Any) -> Any:
        form_class = super().get_form(request, obj, change, **options)
        refusal = vars(request).get("refusal")
        if refusal is None:
            return form_class

        def clean(form: forms.ModelForm[M]) -> None:
            form_class.clean(form)
            raise forms.ValidationError(str(refusal))

        return type(form_class.__name__, (form_class,), {"clean": clean})

    def changeform_view(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        try:
            return self._in_one_batch(super().changeform_view, request, *args, **options)
        except Refusal as refusal:
            # Validate the same post again, this time with the refusal as the form's error.
            vars(request)["refusal"] = refusal
            return super().changeform_view(request, *args, **options)

    def changelist_view(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        return self._or_back_with_refusal(super().changelist_view, request, *args, **options)

    def delete_view(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        return self._or_back_with_refusal(super().delete_view, request, *args, **options)

    def _or_back_with_refusal(
        self, view: Callable[..., HttpResponse], request: HttpRequest, *args: Any, **options: Any
    ) -> HttpResponse:
        try:
            return self._in_one_batch(view, request, *args, **options)
        except Refusal as refusal:
            messages.error(request, str(refusal))
            return redirect(f"admin:{self.opts.app_label}_{self.opts.model_name}_changelist")

    def _in_one_batch(
        self, view: Callable[..., HttpResponse], request: HttpRequest, *args: Any, **options: Any
    ) -> HttpResponse:
        if request.method != "POST":
            return view(request, *args, **options)
        try:
            with batch():
                return view(request, *args, **options)
        except Refusal:
            # The admin has already queued its "saved successfully"; reading the queue empties it.
            storage: Any = messages.get_messages(request)
            list(storage)
            storage._loaded_data = []
            raise
