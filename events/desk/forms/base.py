"""What the desk's forms share."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import QueryDict

from events import games
from events.limits import MOST_PLAYERS, MOST_ROUNDS
from events.models import Entry, Event, Game
from events.writes import Write
from scoring.fields import NumberField
from scoring.rules.results import LARGEST

HIGHEST_NUMBER = MOST_PLAYERS  # Of a table.


class Action(forms.Form):
    """One thing done at the desk, with its reason. `views.actions.perform` is the page for each."""

    title: str
    intro: str
    submit: str
    even_if_finished = False

    reason = forms.CharField(max_length=200, help_text="Kept in the log.")

    def __init__(self, event: Event, data: QueryDict | None = None, **options: Any) -> None:
        super().__init__(data, **options)
        self.event = event
        self.fields = self.questions() | self.fields

    def questions(self) -> dict[str, forms.Field]:
        """The fields that come before the reason."""
        return {}

    def apply(self, write: Write) -> str:
        """Do it, and say what happened."""
        raise NotImplementedError


def player_field(entries: QuerySet[Entry], label: str = "Player", **options: Any) -> forms.Field:
    by_name = entries.select_related("player").defer("army_list").order_by("player__key")
    return forms.ModelChoiceField(by_name, label=label, **{"empty_label": "Choose a player", **options})


def number_field(label: str, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=1, max_value=HIGHEST_NUMBER, **options)


def round_field(initial: int, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(label="Round", min_value=1, max_value=MOST_ROUNDS, initial=initial, **options)


def points_field(label: str, **options: Any) -> forms.DecimalField:
    limits = {"min_value": -LARGEST, "max_value": LARGEST, "decimal_places": 3}
    return NumberField(label=label, keypad="min_value" in options, **limits | options)


def radio_field(label: str, choices: dict[str, str]) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label, choices=choices, initial=next(iter(choices)), widget=forms.RadioSelect
    )


def told(news: str, changed: Iterable[Game | None]) -> str:
    """The news, and then each changed game as the organiser would call it out."""
    return " ".join([news, *(_called_out(game) for game in changed if game)]).strip()


def _called_out(game: Game) -> str:
    if game.is_bye:
        return f"{game}."
    return f"Table {game.table}: {games.describe(game) if game.outcome else game}."
