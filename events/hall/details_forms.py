"""The forms in which an organiser describes an event, and says what sign-up asks for."""

from typing import Any

from django import forms

from events.dates import day_field
from events.hall.choices import choices_in, tidy_choices
from events.limits import KeepsOldValues, form_field, limit
from events.models import Answer, Entry, Event, ListReview, Question

DAY = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
MOMENT = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")


class EventFieldsForm(KeepsOldValues, forms.Form):
    """Each of its fields is the event's of the same name."""

    def __init__(self, event: Event, *arguments: Any) -> None:
        super().__init__(*arguments, initial={name: getattr(event, name) for name in self.base_fields})


class DetailsForm(EventFieldsForm):
    game = form_field(Event, "game")
    venue = form_field(Event, "venue", help_text="Its name and address.")
    starts_on = day_field()
    starts_on.label = "First day"
    ends_on = form_field(Event, "ends_on", widget=DAY)
    description = form_field(
        Event,
        "description",
        widget=forms.Textarea({"rows": 3}),
        help_text="A few words, which also show where the event’s link is shared.",
    )
    pack = form_field(Event, "pack", widget=forms.Textarea({"rows": 14}))
    unlisted = form_field(Event, "unlisted")


class ListRulesForm(EventFieldsForm):
    lists_due_at = form_field(
        Event,
        "lists_due_at",
        widget=MOMENT,
        help_text="It asks everyone for a list. After it, players can change only a list that you sent back.",
    )
    factions = form_field(Event, "factions", widget=forms.Textarea({"rows": 8}))

    def clean_factions(self) -> str:
        return tidy_choices(self.cleaned_data["factions"], limit(Entry, "faction").most)


class QuestionForm(forms.ModelForm[Question]):
    class Meta:
        model = Question
        fields = ("text", "kind", "options", "is_required")
        widgets = {"options": forms.Textarea({"rows": 3})}

    def clean_options(self) -> str:
        options = tidy_choices(self.cleaned_data["options"], limit(Answer, "text").most)
        is_choice = self.cleaned_data.get("kind") == Question.Kind.CHOICE
        if is_choice and len(choices_in(options)) < 2:
            raise forms.ValidationError("Give at least two answers to choose from, one a line.")
        if options and not is_choice:
            raise forms.ValidationError("Only “One of a list” has options. Choose that, or leave this blank.")
        return options


class ReviewForm(forms.Form):
    read = form_field(ListReview, "fingerprint", widget=forms.HiddenInput)
    note = form_field(
        ListReview, "note", widget=forms.Textarea({"rows": 3}), help_text="For the player. Needed to send it back."
    )
