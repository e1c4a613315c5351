from typing import Any

from django import forms

from events.dates import day_field, validate_year
from events.hall.venue import Plan, rounds_of, rounds_to_plan
from events.models import Entry, Event
from events.names import LONGEST_NAME
from events.tournament.entries import MOST_PLAYERS

LONGEST_LIST = 20_000


def army_list_field(help_text: str = "") -> forms.CharField:
    widget = forms.Textarea({"rows": 8, "spellcheck": "false"})
    return forms.CharField(max_length=LONGEST_LIST, required=False, widget=widget, help_text=help_text)


class EntryForm(forms.ModelForm[Entry]):
    army_list = army_list_field()
    fixed_table = forms.IntegerField(
        min_value=1, max_value=MOST_PLAYERS, required=False, help_text="For a player who needs to stay put."
    )

    class Meta:
        model = Entry
        fields: tuple[str, ...] = (
            *("club", "faction", "email", "checked_in", "paid", "is_spare"),
            *("fixed_table", "initial_position", "army_list"),
        )


class ChangeEntryForm(EntryForm):
    """It tells what the organiser changed, so that an open form cannot undo a check-in or a new list."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        for field in self.fields.values():
            field.show_hidden_initial = True

    def values_first_shown(self) -> list[str]:
        return [field.as_hidden(only_initial=True) for field in self]

    def changes(self) -> dict[str, object]:
        return {name: self.cleaned_data[name] for name in self.changed_data}


class NewEntryForm(EntryForm):
    name = forms.CharField(max_length=LONGEST_NAME, widget=forms.TextInput({"autofocus": True}))
    field_order = ("name",)


class ListForm(forms.Form):
    faction = forms.CharField(max_length=100, required=False)
    army_list = army_list_field("Only you and the organisers see it until they reveal the lists.")


class SignUpForm(ListForm):
    club = forms.CharField(max_length=100, required=False)
    field_order = ("club",)


class RegistrationForm(forms.Form):
    is_open = forms.BooleanField(
        label="Players can sign themselves up", required=False, help_text="Until round 1 is published."
    )
    capacity = forms.IntegerField(
        label="Places",
        min_value=1,
        max_value=MOST_PLAYERS,
        required=False,
        help_text="Later sign-ups join a waiting list, which moves up by itself. Leave blank for no limit.",
    )


class TimetableForm(forms.Form):
    def __init__(self, event: Event, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.numbers = range(1, rounds_to_plan(event) + 1)
        for number in self.numbers:
            self.fields[f"scenario_{number}"] = forms.CharField(
                label=f"Round {number} scenario", max_length=200, required=False
            )
            self.fields[f"start_{number}"] = forms.DateTimeField(
                label=f"Round {number} starts",
                required=False,
                validators=[validate_year],
                widget=forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
            )
        for one in rounds_of(event):
            self.initial = {
                **self.initial,
                f"scenario_{one.number}": one.scenario,
                f"start_{one.number}": one.starts_at,
            }

    def rounds(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"scenario_{number}"], self[f"start_{number}"]) for number in self.numbers]

    def changed_plans(self) -> dict[int, Plan]:
        return {
            number: Plan(self.cleaned_data[scenario.name], self.cleaned_data[start.name])
            for number, (scenario, start) in enumerate(self.rounds(), 1)
            if scenario.name in self.changed_data or start.name in self.changed_data
        }


class TableForm(forms.Form):
    number = forms.IntegerField(label="Table number", min_value=1, max_value=MOST_PLAYERS)
    name = forms.CharField(max_length=60, required=False)
    out_of_use = forms.BooleanField(required=False)


class StaffForm(forms.Form):
    name = forms.CharField(max_length=LONGEST_NAME, help_text="The name of someone who has an account.")
    role = forms.ChoiceField(
        choices=[
            ("scorer", "Scorer: enters and corrects results"),
            ("organiser", "Organiser: does everything"),
        ]
    )


class CopyForm(forms.ModelForm[Event]):
    starts_on = day_field("The rounds' start times move to this date.")
    with_players = forms.BooleanField(
        label="Enter the same players", required=False, help_text="Unpaid, not checked in and without lists."
    )

    class Meta:
        model = Event
        fields = ("name", "slug", "starts_on")


class ClockForm(forms.Form):
    minutes = forms.IntegerField(min_value=1, max_value=24 * 60)


class AnnouncementForm(forms.Form):
    text = forms.CharField(label="Announcement", max_length=200)
