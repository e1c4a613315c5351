"""The forms that create a tournament and change its settings and stages."""

from typing import Any

from django import forms
from django.urls import reverse_lazy
from django.utils.text import slugify

from events.dates import day_field
from events.models import Entry, Event, Stage, User
from events.models.event import time_zone_names
from events.pairing.swiss import suggested_rounds
from events.standings.reading import system_of
from events.systems.library import system_choices, system_text
from events.tournament.creating import MOST_ROUNDS, add_cut, open_event
from events.tournament.cut import Cut
from events.tournament.entries import MOST_PLAYERS
from events.writes import batch, writing
from scoring.rules.files import parse_system, write_system
from scoring.rules.tiebreaks import available, with_tiebreaks

ROUNDS_HELP = "Knowing the number lets a small Swiss event steer clear of rematches."
SPARE_TIEBREAK_FIELDS = 2


def rounds_advice(players: int | None) -> str:
    if players is None:
        return f"{ROUNDS_HELP} Say how many players you expect, and a number is suggested."
    return f"Left blank, a Swiss event of {players:,} players has the suggested {suggested_rounds(players)}."


class EventForm(forms.ModelForm[Event]):
    time_zone = forms.ChoiceField(choices=lambda: [(name, name) for name in time_zone_names()], initial="UTC")
    starts_on = day_field()

    class Meta:
        model = Event
        fields = ["name", "description", "starts_on", "time_zone", "organisers_only"]
        widgets = {"description": forms.Textarea(attrs={"rows": 3})}


class NewTournamentForm(EventForm):
    slug = forms.SlugField(
        label="Short name",
        max_length=50,
        required=False,
        help_text="Used in addresses and commands. Left blank, it is made from the name.",
    )
    scoring = forms.ChoiceField(label="Scoring system", choices=system_choices, initial="win-draw-loss")
    pairing = forms.ChoiceField(choices=Stage.Pairing, initial=Stage.Pairing.SWISS)
    players = forms.IntegerField(
        label="Players expected",
        min_value=2,
        max_value=MOST_PLAYERS,
        required=False,
        widget=forms.NumberInput(
            attrs={
                "hx-get": reverse_lazy("tournament:suggest-rounds"),
                "hx-trigger": "input changed delay:200ms",
                "hx-target": "#id_rounds_helptext",
            }
        ),
    )
    rounds = forms.IntegerField(
        min_value=1, max_value=MOST_ROUNDS, required=False, help_text=rounds_advice(None)
    )
    cut = forms.IntegerField(
        label="Top cut",
        min_value=2,
        max_value=MOST_PLAYERS,
        required=False,
        help_text="How many go on to a knockout at the end. Leave it blank for none.",
    )

    field_order = [
        "name",
        "scoring",
        "pairing",
        "players",
        "rounds",
        "cut",
        "starts_on",
        "time_zone",
        "description",
        "slug",
    ]

    def create(self, organiser: User) -> Event:
        typed, event = self.cleaned_data, self.instance
        event.slug = typed["slug"] or slugify(event.name)[:50] or "tournament"
        stage = Stage(
            pairing=typed["pairing"],
            planned_rounds=typed["rounds"],
            scoring=system_text(typed["scoring"]),
        )
        if stage.pairing == Stage.Pairing.SWISS and typed["players"] and not typed["rounds"]:
            stage.planned_rounds = suggested_rounds(typed["players"])
        with batch():
            open_event(event, stage, by=organiser)
            if typed["cut"]:
                with writing(event, by=organiser) as write:
                    add_cut(write, typed["cut"])
        return event


class StageForm(forms.ModelForm[Stage]):
    """Its instance starts with a scoring system: its own or, for a new stage, that of the one before."""

    system = forms.ChoiceField(
        label="Scoring system",
        required=False,
        help_text="Another system scores this stage's results again, and brings its own tie-breaks.",
    )

    class Meta:
        model = Stage
        fields = [
            "name",
            "cut_size",
            "pairing",
            "planned_rounds",
            "protected_rounds",
            "pair_by_wins",
            "opens_with_halves",
            "cycles",
            "policy",
            "third_place",
        ]
        help_texts = {"planned_rounds": f"{ROUNDS_HELP} Left blank, Swiss has no limit."}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.current = system_of(self.instance)
        self.fields["name"].required = False
        if self.instance.number == 1:
            del self.fields["cut_size"]
        self.fields["system"].choices = [("", f"Keep {self.current.name}"), *system_choices()]  # type: ignore[attr-defined]
        choices = [
            ("", "None"),
            *((name, tiebreak.label) for name, tiebreak in available(self.current).items()),
        ]
        for place, name in enumerate([*self.current.tiebreaks, *[""] * SPARE_TIEBREAK_FIELDS], 1):
            self.fields[f"tiebreak_{place}"] = forms.ChoiceField(
                label=f"Tie-break {place}", choices=choices, initial=name, required=False
            )

    def tiebreak_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("tiebreak_")]

    def stage(self) -> Stage:
        """As it was typed, and not yet saved."""
        names = tuple(filter(None, (self.cleaned_data[field.name] for field in self.tiebreak_fields())))
        chosen = self.cleaned_data["system"]
        system = parse_system(system_text(chosen)) if chosen else self.current
        if names != self.current.tiebreaks:
            system = with_tiebreaks(system, names)
        if system != self.current:
            self.instance.scoring = write_system(system)
        return self.instance


class CutForm(forms.Form):
    def __init__(self, cut: Cut, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.cut = cut
        if cut.tied:
            self.fields["chosen"] = forms.TypedMultipleChoiceField(
                label=f"Level across the cut: {len(cut.lucky)} of these go through",
                choices=[(entry.pk, str(entry)) for entry in cut.tied],
                coerce=int,
                initial=[entry.pk for entry in cut.lucky],
                widget=forms.CheckboxSelectMultiple,
                help_text="The ticks are the stored lot's choice. Move them to decide it yourself.",
            )

    def chosen(self) -> list[Entry] | None:
        """Whom the organiser lets through, unless they go by the lot."""
        chosen = [entry for entry in self.cut.tied if entry.pk in self.cleaned_data["chosen"]]
        return None if chosen == self.cut.lucky else chosen
