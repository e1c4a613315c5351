from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict

from events.imports.importer import Importer, Switch
from events.imports.questions import Dialogue
from events.sheets.dates import DateOrder
from events.sheets.headers import Hints, Plan
from events.sheets.kinds import Moment
from events.sheets.limits import check_size
from scoring.refusal import Refusal

PASTED = "pasted text"
_MOST_QUESTIONS = 300  # Django takes 1,000 fields in a post.


class SourceForm(forms.Form):
    file = forms.FileField(label="A file", required=False, help_text="CSV, TSV or .xlsx, up to 20 MB.")
    text = forms.CharField(
        label="Or paste the rows",
        required=False,
        strip=False,  # A leading tab is an empty cell.
        widget=forms.Textarea({"rows": 8, "class": "font-monospace", "wrap": "off", "spellcheck": "false"}),
    )

    def source(self) -> tuple[str, bytes]:
        """The name and the content of what was sent."""
        file, text = self.cleaned_data["file"], self.cleaned_data["text"]
        if bool(file) == bool(text.strip()):
            raise Refusal("Choose a file or paste some rows" + (", but not both." if file else "."))
        if not file:
            return PASTED, text.encode("utf-8-sig")
        check_size(file.size)
        return file.name, file.read()


class ReadingForm(forms.Form):
    """How to read the file: which column is which, where the data starts, and the importer's switches."""

    first_row = forms.IntegerField(
        label="The data starts at row",
        min_value=1,
        max_value=1_000_000,
        help_text="2, if row 1 holds headers.",
    )

    def __init__(self, data: QueryDict | None, importer: Importer, plan: Plan, width: int) -> None:
        super().__init__(data, initial={"first_row": plan.first_row})
        self.importer, self.plan = importer, plan
        self.question_names: list[str] = []
        self.previewed = ""
        self.column_names = [f"column_{index}" for index in range(width)]
        choices = [("", "Leave out"), *((name, name) for name in plan.layout.names)]
        for index, name in enumerate(self.column_names):
            self.initial[name] = plan.names[index] if index < len(plan.names) else ""
            attributes = {"class": "form-select form-select-sm w-auto", "aria-label": f"Column {index + 1}"}
            self.fields[name] = forms.ChoiceField(
                choices=choices, required=False, widget=forms.Select(attributes)
            )
        if any(isinstance(column.kind, Moment) for column in plan.layout.columns):
            self.fields["date_order"] = forms.ChoiceField(
                required=False,
                choices=[
                    ("", "Tell from the dates"),
                    (DateOrder.DAY_FIRST.value, "Day first: 04/03 is 4 March"),
                    (DateOrder.MONTH_FIRST.value, "Month first: 04/03 is 3 April"),
                ],
            )
        for switch in importer.switches:
            self.fields[switch.name] = forms.BooleanField(label=switch.help, required=False)

    @property
    def column_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.column_names]

    @property
    def option_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in (*self.column_names, *self.question_names)]

    @property
    def question_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.question_names]

    @property
    def chosen(self) -> dict[str, Any]:
        return self.cleaned_data if self.is_valid() else dict(self.initial)

    def hints(self) -> Hints:
        order = self.chosen.get("date_order")
        return Hints(
            date_order=DateOrder(order) if order else None,
            columns=[self.chosen[name] for name in self.column_names],
            first_row=self.chosen["first_row"]
            if "first_row" in self.changed_data or self.plan.header
            else None,
            sheet=self.plan.grid.sheet if self.is_bound or not self.plan.rival_sheets else "",
        )

    def switches(self) -> Sequence[Switch]:
        return [switch for switch in self.importer.switches if self.chosen.get(switch.name)]

    def show(self, plan: Plan, dialogue: Dialogue) -> None:
        """Take on what the reading came to: where the data starts, and each question with its answer."""
        questions = sorted(dialogue.asked.values(), key=lambda each: not each.is_needed)[:_MOST_QUESTIONS]
        self.question_names = [question.key for question in questions]
        for question in questions:
            choices = {"": "Choose…"} | dict(question.choices)
            self.fields[question.key] = forms.ChoiceField(
                label=question.text, choices=choices.items(), required=False
            )
        shown = {question.key: dialogue.answer_to(question) for question in questions}
        if "first_row" not in self.errors:
            shown["first_row"] = str(plan.first_row)
        if self.is_bound:
            self.data = {**{name: self.data.get(name) for name in self.data}, **shown}
        else:
            self.initial.update(shown)

    def fingerprint(self) -> str:
        """Changes with any choice or effect, so that nothing is imported in a way that was not previewed."""
        return self.previewed
