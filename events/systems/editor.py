"""The system editor's forms. They only gather a system's tables: `build_system` is the judge of them."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any

from django import forms
from django.http import QueryDict

from scoring.fields import NumberField
from scoring.refusal import Refusal
from scoring.rules import files
from scoring.rules.system import SCORE, Outcome, System
from scoring.rules.tiebreaks import TIEBREAKS


def _number(label: str, help_text: str = "") -> NumberField:
    return NumberField(label=label, help_text=help_text, required=False, max_digits=15)


class SystemForm(forms.Form):
    name = forms.CharField(max_length=files.LONGEST_NAME)
    description = forms.CharField(
        required=False,
        max_length=files.LONGEST_DESCRIPTION,
        widget=forms.Textarea({"rows": 3}),
        help_text="Players see this on the result form.",
    )
    outcome = forms.ChoiceField(
        label="Who wins a game",
        choices=[("margin", "The margin between the scores decides"), ("entered", "The players say who won")],
    )
    bye_points = _number("Points", "Blank for the best band's points at 0 to 0.")
    bye_score = _number("Counts as a score of", "To nil, for tie-breaks. Usually blank.")


class RowForm(forms.Form):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for field in self.fields.values():
            is_select = isinstance(field.widget, forms.Select)
            field.widget.attrs["class"] = "form-select" if is_select else "form-control"


class NumberForm(RowForm):
    name = forms.CharField(label="Short name", required=False)
    label = forms.CharField(label="Label on the form", required=False)
    min = _number("Least")
    max = _number("Most")
    step = _number("Step")


class BandForm(RowForm):
    name = forms.CharField(required=False)
    outcome = forms.ChoiceField(
        required=False, choices=[("", "—"), *((o.value, o.capitalize()) for o in Outcome)]
    )
    start = _number("From margin")
    base = _number("Base")
    mine = _number("× own score")
    theirs = _number("× their score")
    cap = _number("Cap")
    floor = _number("Floor")


class TiebreakForm(RowForm):
    # Not a ChoiceField: `build_system` explains a name that has just stopped being an extra number's.
    name = forms.CharField(label="Tie-break", required=False, widget=forms.Select)

    def __init__(self, *args: Any, extras: Iterable[str], **options: Any) -> None:
        super().__init__(*args, **options)
        choices = {"": "—"} | {name: tiebreak.label for name, tiebreak in TIEBREAKS.items()}
        choices |= {
            name: f"Total {name}" for name in (*extras, self["name"].value() or "") if name not in choices
        }
        self.fields["name"].widget.choices = list(choices.items())


class Rows(forms.BaseFormSet[Any]):
    """Rows that can be reordered and removed without JavaScript. A blank row is ignored."""

    def add_fields(self, form: forms.BaseForm, index: int | None) -> None:
        super().add_fields(form, index)
        form.fields["ORDER"].widget.attrs["class"] = "form-control"
        form.fields["DELETE"].widget.attrs["class"] = "form-check-input"
        form.fields["DELETE"].label = "Remove"

    def tables(self) -> list[dict[str, Any]]:
        rows = (form.cleaned_data.items() for form in self.ordered_forms)
        tables = (
            {k: v for k, v in row if k not in ("ORDER", "DELETE") and v not in (None, "")} for row in rows
        )
        return [table for table in tables if table]


def _rows(form: type[RowForm], most: int) -> Any:
    return forms.formset_factory(
        form, Rows, extra=0, can_order=True, can_delete=True, max_num=most, absolute_max=most
    )


ROWS = {
    "numbers": _rows(NumberForm, files.MOST_NUMBERS),
    "bands": _rows(BandForm, files.MOST_BANDS),
    "tiebreaks": _rows(TiebreakForm, len(TIEBREAKS) + files.MOST_NUMBERS),
}


class Editor:
    """Shows `start`, or what was posted, with one more row where an "add" button was pressed."""

    def __init__(self, start: System, data: QueryDict | None) -> None:
        data = None if data is None else _with_added_row(data)
        bye = {f"bye_{key}": value for key, value in files.bye_data(start.bye).items()}
        self.form = SystemForm(data, initial=files.top_data(start) | bye)
        # With no initial data to compare, a posted row counts as filled in whenever it is not blank.
        initial = _initial_rows(start) if data is None else dict.fromkeys(ROWS)
        self.numbers: Rows = ROWS["numbers"](data, prefix="numbers", initial=initial["numbers"])
        self.bands: Rows = ROWS["bands"](data, prefix="bands", initial=initial["bands"])
        extras = [_short_name(form["name"].value() or "") for form in self.numbers]
        self.tiebreaks: Rows = ROWS["tiebreaks"](
            data, prefix="tiebreaks", initial=initial["tiebreaks"], form_kwargs={"extras": extras}
        )
        self.start = start

    def system(self) -> System:
        if not self.form.is_bound:
            return self.start
        parts = self.form, self.numbers, self.bands, self.tiebreaks
        if not all([part.is_valid() for part in parts]):  # noqa: C419 - every part must show its errors
            raise Refusal(self._first_error())
        typed = self.form.cleaned_data
        bands = [{"from" if k == "start" else k: v for k, v in band.items()} for band in self.bands.tables()]
        return files.build_system(
            {key: typed[key] for key in ("name", "description", "outcome")}
            | {
                "tiebreaks": [table["name"] for table in self.tiebreaks.tables()],
                "numbers": self._numbers(),
                "bands": bands,
                "bye": {"points": typed["bye_points"], "score": typed["bye_score"]},
            }
        )

    def _numbers(self) -> dict[str, Mapping[str, str | Decimal]]:
        numbers: dict[str, Mapping[str, str | Decimal]] = {}
        for table in self.numbers.tables():
            name = _short_name(table.pop("name", ""))
            if not name or name in numbers:
                raise Refusal("Give each number a short name of its own, such as “generals”.")
            numbers[name] = table
        if SCORE not in numbers:
            raise Refusal(
                f"One of the numbers must have the short name “{SCORE}”: the bands are worked from it."
            )
        return numbers

    def _first_error(self) -> str:
        for form in (self.form, *self.numbers, *self.bands, *self.tiebreaks):
            for name, errors in form.errors.items():
                return f"{form[name].label}: {errors[0]}"
        return "The form was incomplete, or had too many rows. Open the editor again."


def _initial_rows(system: System) -> Mapping[str, Any]:
    bands = [files.band_data(band) for band in system.bands]
    return {
        "numbers": [{"name": name, **files.number_data(number)} for name, number in system.numbers.items()],
        "bands": [{**band, "start": band.get("from")} for band in bands],
        "tiebreaks": [{"name": name} for name in system.tiebreaks],
    }


def _with_added_row(data: QueryDict) -> QueryDict:
    prefix = data.get("add", "")
    counts = {str(count): count for count in range(ROWS[prefix].max_num)} if prefix in ROWS else {}
    count = counts.get(data.get(f"{prefix}-TOTAL_FORMS", ""))
    if count is None:
        return data
    data = data.copy()
    data[f"{prefix}-TOTAL_FORMS"] = data[f"{prefix}-{count}-ORDER"] = str(count + 1)
    return data


def _short_name(typed: str) -> str:
    return "_".join(typed.lower().split())
