"""Parts of the admin's lists and forms that stay small and quick however old the site is."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import admin
from django.db import models
from django.utils import formats

from events.models import Event


class ChosenOnly(forms.CheckboxSelectMultiple):
    """A tick box for each row that is chosen, where a list of all the others would be too long."""

    def optgroups(self, name: str, value: list[str], attrs: Any = None) -> Any:
        offered: Any = self.choices
        rows = offered.queryset.filter(pk__in=[key for key in value if key.isdecimal()])
        return forms.CheckboxSelectMultiple(choices=[(row.pk, str(row)) for row in rows]).optgroups(
            name, value, attrs
        )


def in_its_zone(field: models.DateTimeField[Any, Any], event_of: Callable[[Any], Event]) -> Any:
    """A list's column that gives a time as the row's own event reads it."""

    @admin.display(description=field.verbose_name, ordering=field.name)
    def column(row: models.Model) -> str | None:
        moment = getattr(row, field.name)
        return moment and formats.date_format(moment.astimezone(event_of(row).zone), "j M Y, H:i T")

    column.__name__ = field.name
    return column
