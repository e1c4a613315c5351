"""A league's settings as a form, for the site and the admin."""

from typing import Any

from django import forms

from events.limits import form_field
from events.models import Event
from events.models.event import time_zone_names
from events.old_values import KeepsOldValues
from ratings.leagues import EVENT_SETTINGS
from ratings.models import League


class LeagueForm(KeepsOldValues, forms.ModelForm[League]):
    name = form_field(Event, "name")
    description = form_field(Event, "description", widget=forms.Textarea({"rows": 3}))
    game = form_field(Event, "game", help_text="What is played, such as Star Fleet Battles.")
    unlisted = forms.BooleanField(required=False, help_text="Only those who have its link can find it.")
    time_zone = forms.ChoiceField(
        choices=lambda: [(name, name) for name in time_zone_names()],
        initial="UTC",
        help_text="Quarters end at midnight here.",
    )
    organisers_only = forms.BooleanField(label="Only the judge enters results", required=False)

    class Meta:
        model = League
        fields = [*EVENT_SETTINGS, *League.SETTINGS]

    def __init__(self, *args: Any, **options: Any) -> None:
        if (league := options.get("instance")) and league.pk:
            stored = {name: getattr(league.event, name) for name in EVENT_SETTINGS}
            options["initial"] = {**stored, **(options.get("initial") or {})}
        super().__init__(*args, **options)

    def restated(self) -> str:
        shown: dict[str, str] = {"None": "none", "": "none", "True": "yes", "False": "no"}
        values = {name: str(self.cleaned_data[name]) for name in self.changed_data}
        changes = [f"{self[name].label}: {shown.get(text, text[:60])}" for name, text in values.items()]
        return f"Change the settings. {'. '.join(changes)}"

    def settings(self) -> dict[str, Any]:
        """What `create_league` and `change_settings` take."""
        return {name: self.cleaned_data[name] for name in LeagueForm.Meta.fields if name in self.fields}


class NewLeagueForm(LeagueForm):
    slug = forms.SlugField(
        label="Short name",
        max_length=50,
        help_text="Used in addresses and commands: letters, digits and hyphens.",
    )
    starts_in = forms.CharField(
        label="First quarter", help_text="Such as 2026Q1. Choose an earlier one to import past games."
    )
