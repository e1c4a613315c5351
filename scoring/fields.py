from decimal import Decimal
from typing import Any

from django import forms

from scoring.numbers import Exact, to_decimal
from scoring.refusal import Refusal
from scoring.typed_numbers import parse_as_shown, parse_number


class NumberField(forms.DecimalField):
    """A number in any form that a file may have it in: 1,200, 1.200, 2,5 or 2½."""

    # A browser's own number box drops commas as they are typed, which makes 25 of 2,5.
    widget = forms.TextInput
    reads_as_shown = False

    def __init__(self, *, step: Exact | None = None, keypad: bool = False, **options: Any) -> None:
        """A phone's `keypad` has no minus key."""
        super().__init__(**options)
        self.step = step
        self.widget.attrs["autocomplete"] = "off"
        if keypad:
            self.widget.attrs["inputmode"] = "numeric" if step and step % 1 == 0 else "decimal"

    def prepare_value(self, value: Any) -> Any:
        # A stored 3.000 would be read back as three thousand.
        return f"{to_decimal(value):f}" if isinstance(value, Decimal) else value

    def to_python(self, value: Any) -> Decimal | None:  # type: ignore[override]
        if not isinstance(value, str):
            return super().to_python(value)
        try:
            return to_decimal(self._parse(value), places=30) if value.strip() else None
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None

    def _parse(self, text: str) -> Exact:
        return parse_as_shown(text) if self.reads_as_shown else parse_number(text, self.step)


class AmountField(NumberField):
    """A number of a system's own, which has no step to tell what 2,000 means."""

    reads_as_shown = True


class _TickBox(forms.CheckboxInput):
    """Passes on what was sent, since Django's own would read a 0 as a tick."""

    def __init__(self) -> None:
        super().__init__({"value": "1"}, check_test=lambda value: str(value) == "1")

    def format_value(self, value: Any) -> None:
        return None

    def value_from_datadict(self, data: Any, files: Any, name: str) -> Any:
        return "1" if data.get(name) == "on" else data.get(name)


class TickField(NumberField):
    """A number that can only be 0 or 1. Without a tick it is blank."""

    def __init__(self, **options: Any) -> None:
        super().__init__(step=1, required=False, max_digits=15, widget=_TickBox(), **options)
