"""A league's settings as a form, for the site and the admin."""

from typing import Any

from django import forms

from events.models.event import time_zone_names
from ratings.leagues import EVENT_SETTINGS
from ratings.models import League


class LeagueForm(forms.ModelForm[League]):
    name = forms.CharField(max_length=100)
    description = forms.CharField(required=False, widget=forms.Textarea({"rows": 3}))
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
        super().__init__(*args, **options)
        if self.instance.pk:
            self.initial = {
                **self.initial,
                **{name: getattr(self.instance.event, name) for name in EVENT_SETTINGS},
            }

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
