"""A tournament's games. Results go through the same functions as at the desk."""

import secrets
from decimal import Decimal
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest

from events import games
from events.access import member
from events.admin.base import OwnEventsFilter, own_rows
from events.admin.tournaments import TournamentAdmin, in_tournaments
from events.desk.corrections import is_built_on
from events.games import Result
from events.limits import MOST_ROUNDS
from events.models import Ending, Entry, Game, Stage
from events.players import find_player
from events.result_form import settled_result
from events.tournament import reporting
from events.tournament.progress import paired_rounds
from events.tournament.seats import add_game
from events.writes import Write, writing
from scoring.fields import NumberField
from scoring.numbers import Exact, exact, readable
from scoring.refusal import Refusal
from scoring.rules.results import Facts

RESULT_FIELDS = ["first_score", "second_score", "outcome", "ending", "first_extras", "second_extras"]
EXTRAS_HELP = 'The system’s further numbers, such as {"generals": 1}.'
SIDES = ("first", "second")


def extra_boxes(stage: Stage | None) -> dict[str, forms.Field]:
    """A box a side for each of the system's further numbers."""
    return {
        _box(side, name): NumberField(
            label=f"{side.capitalize()} player: {number.label}",
            required=False,
            step=number.step,
            max_digits=15,
        )
        for name, number in (stage.system.extras.items() if stage else ())
        for side in SIDES
    }


def _box(side: str, name: str) -> str:
    return f"{side}-{name}"  # With a hyphen, so that no number's name can be taken for a field of the game.


class GameForm(forms.ModelForm[Game]):
    reason = forms.CharField(max_length=200, required=False, help_text="Kept in the log.")
    opened_at_version = forms.IntegerField(widget=forms.HiddenInput, required=False)
    # A script may send the further numbers as JSON, in place of their boxes.
    first_extras = forms.JSONField(widget=forms.HiddenInput, required=False)
    second_extras = forms.JSONField(widget=forms.HiddenInput, required=False)

    class Meta:
        help_texts = {"outcome": "Leave it blank where the scores decide."}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        game = self.instance
        self.initial["opened_at_version"] = game.version
        for side in SIDES:
            stored = self.initial.pop(f"{side}_extras", None) or {}
            self.initial |= {_box(side, name): Decimal(value) for name, value in stored.items()}
        is_derived = game.pk and game.ending == Ending.PLAYED and not game.stage.system.outcome_is_entered
        if is_derived and game.stage.pairing != Stage.Pairing.KNOCKOUT:
            self.initial["outcome"] = ""

    def clean_first_extras(self) -> dict[str, str]:
        return _numbers(self.cleaned_data["first_extras"])

    def clean_second_extras(self) -> dict[str, str]:
        return _numbers(self.cleaned_data["second_extras"])

    def has_new_result(self, stage: Stage) -> bool:
        return not {*RESULT_FIELDS, *extra_boxes(stage)}.isdisjoint(self.changed_data)

    def result(self, stage: Stage) -> Result | None:
        """Nothing, if no part of a result was typed."""
        first, second, outcome, ending = (self.cleaned_data.get(name) for name in RESULT_FIELDS[:4])
        mine, theirs = (self._extras(stage, side) for side in SIDES)
        is_blank = first is None and second is None and not (outcome or mine or theirs)
        if is_blank and ending in (None, Ending.PLAYED):
            return None
        return settled_result(
            stage, Facts(_exact(first), _exact(second), outcome or None, str(ending), mine, theirs)
        )

    def _extras(self, stage: Stage, side: str) -> dict[str, Exact]:
        boxes = {name: self.cleaned_data.get(_box(side, name)) for name in stage.system.extras}
        sent = [*self.cleaned_data.get(f"{side}_extras", {}).items(), *boxes.items()]
        return {name: exact(Decimal(value)) for name, value in sent if value is not None}


class NewGameForm(GameForm):
    round_number = forms.IntegerField(
        label="Round", required=False, min_value=1, max_value=MOST_ROUNDS, help_text="Blank in open play."
    )
    player = forms.CharField(label="First player", max_length=100)
    opponent = forms.CharField(
        label="Second player", max_length=100, required=False, help_text="Blank for a bye."
    )

    def clean(self) -> None:
        # The boxes depend on the stage, so the first sending of the form may not have had them.
        boxes = extra_boxes(self.cleaned_data.get("stage"))
        is_sent = any(name in self.data for name in boxes) or self.cleaned_data.get("first_extras")
        if boxes and not is_sent and self.cleaned_data.get("first_score") is not None:
            raise forms.ValidationError("This stage asks for further numbers. Fill them in, and save again.")


@admin.register(Game)
class GameAdmin(TournamentAdmin[Game]):
    form = GameForm
    list_display = ["__str__", "event_name", "round", "table", "scores", "outcome", "status"]
    list_filter = [
        ("stage__event", OwnEventsFilter),
        "status",
        "ending",
        ("dispute", admin.EmptyFieldListFilter),
    ]
    list_select_related = ["stage__event", "round", "first__player", "second__player"]
    search_fields = ["first__player__name", "second__player__name", "stage__event__name"]
    ordering = ["-pk"]
    settled_fields = ["event_name", "round", "first", "second", "status", "dispute", "reported_at"]
    actions = ["accept", "void"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def scores(self, game: Game) -> str:
        return "–".join(readable(each) for each in (game.first_score, game.second_score) if each is not None)

    def needs_preview(self, request: HttpRequest) -> bool:
        """Where a result is changed that a later round, a cut or a bracket rests on."""
        if request.POST.get("action") == "accept":
            return False
        decided = self.rows_posted(request).exclude(outcome="").select_related("stage__event", "round")
        return any(is_built_on(game) for game in decided)

    def get_fields(self, request: HttpRequest, obj: Game | None = None) -> list[Any]:
        result = [*RESULT_FIELDS[:2], *extra_boxes(self._stage(request, obj)), *RESULT_FIELDS[2:]]
        if obj is None:
            return ["stage", "round_number", "player", "opponent", "table", *result, "reason"]
        return [
            *self.settled_fields,
            *([] if obj.is_bye else ["table", *result]),
            "reason",
            "opened_at_version",
        ]

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **options: Any) -> Any:
        form = type("GameForm", (GameForm if obj else NewGameForm,), extra_boxes(self._stage(request, obj)))
        return super().get_form(request, obj, change, **{**options, "form": form})

    def _stage(self, request: HttpRequest, game: Game | None) -> Stage | None:
        key = request.POST.get("stage") or request.GET.get("stage", "")
        if game or not key.isdecimal():
            return game and game.stage
        return own_rows(request, in_tournaments(Stage.objects.filter(pk=key))).first()

    def formfield_for_foreignkey(self, db_field: Any, request: Any, **options: Any) -> Any:
        """The only one is the stage, whose name does not say which event it is of."""
        field: Any = super().formfield_for_foreignkey(db_field, request, **options)
        field.queryset = field.queryset.select_related("event").order_by("event", "number")
        field.label_from_instance = lambda stage: f"{stage.event}: {stage}"
        return field

    def save_row(self, write: Write, row: Game, form: Any) -> None:
        result = form.result(row.stage)
        if not row.pk:
            row.pk = _add(write, row, form.cleaned_data, result).pk
            row.refresh_from_db()
            return
        stored = Game.objects.get(pk=row.pk)
        if (version := form.cleaned_data["opened_at_version"]) is not None:
            games.expect_version(stored, version)
        if row.table != stored.table:
            with games.changing(write, stored, f"Moved a game to table {row.table or 'none'}"):
                stored.table = row.table
        if form.has_new_result(row.stage):
            if result is None:
                raise Refusal("A reported game is corrected or voided, never blanked. Void it from the list.")
            reporting.enter_result(write, stored, result)

    @admin.action(description="Accept the selected results as they stand")
    def accept(self, request: HttpRequest, selected: QuerySet[Game]) -> None:
        for game in selected:
            with writing(game.stage.event, by=member(request)) as write:
                reporting.accept(write, game)
        messages.success(request, "Accepted.")

    @admin.action(description="Void the selected games")
    def void(self, request: HttpRequest, selected: QuerySet[Game]) -> None:
        for game in selected:
            with writing(game.stage.event, by=member(request)) as write:
                games.void(write, game)
        messages.success(request, "Voided.")


def _add(write: Write, typed: Game, data: dict[str, Any], result: Result | None) -> Game:
    first = _entry(write, data["player"])
    second = _entry(write, data["opponent"]) if data["opponent"] else None
    if typed.stage.pairing == Stage.Pairing.OPEN:
        if second is None or result is None or data["round_number"]:
            raise Refusal("A game of open play needs two players and a result, and has no round.")
        if typed.stage != reporting.open_stage(write.event):
            raise Refusal(f"{typed.stage} is not being played now. Choose the stage that is.")
        return reporting.report_open_game(
            write, first, second, result, key=secrets.token_urlsafe(), by_staff=True
        )
    round_ = paired_rounds(write.event).filter(stage=typed.stage, number=data["round_number"] or 0).first()
    if round_ is None:
        raise Refusal(f"Name a round of {typed.stage} that has been paired, or pair it first.")
    game = add_game(write, round_, first, second, typed.table)
    return reporting.enter_result(write, game, result) if result else game


def _entry(write: Write, name: str) -> Entry:
    player = find_player(name)
    if player and (entry := write.event.entries.filter(player=player).first()):
        return entry
    raise Refusal(f"Nobody called {name} is in {write.event}. Check the spelling, or add the entry first.")


def _numbers(typed: object) -> dict[str, str]:
    if not isinstance(typed, dict | None):
        raise forms.ValidationError(EXTRAS_HELP)
    number = forms.DecimalField(max_digits=12, decimal_places=3)
    return {name: str(number.clean(str(value))) for name, value in (typed or {}).items()}


def _exact(value: Decimal | None) -> Exact | None:
    return None if value is None else exact(value)
