"""Reading TOML that anybody may have written, with complaints that say where the fault is."""

import re
import tomllib
from collections.abc import Collection, Mapping
from decimal import Decimal
from difflib import get_close_matches

from scoring.formulas import Formula, Scope, compile_formula
from scoring.numbers import Exact, exact, readable, to_decimal
from scoring.refusal import Refusal, quoted
from scoring.rules.results import LARGEST

LONGEST_NAME = 100
PLACES = 6
MOST_KEY_PARTS = 8

_TEXT_OR_COMMENT = re.compile(
    r'"""(?:\\.|[^\\])*?(?:"{3,5}|\\?\Z)|'
    r"'''.*?(?:'{3,5}|\Z)|"
    r'"(?:\\.|[^"\\\n])*"?|'
    r"'[^'\n]*'?|#[^\n]*",
    re.DOTALL,
)


def read_toml(text: str) -> dict[str, object]:
    # tomllib's memory grows with the square of a dotted key's length.
    if any(key.count(".") >= MOST_KEY_PARTS for key in re.split(r"[=,\n]", _TEXT_OR_COMMENT.sub("", text))):
        raise Refusal(
            f"This has a key of more than {MOST_KEY_PARTS} parts, or text outside quotes. "
            "Keys look like numbers.score, and text goes in straight double quotes."
        )
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        cause = str(error) if len(str(error)) < 200 else f"{str(error)[:100]}…{str(error)[-40:]}"
        raise Refusal(f"This is not valid TOML: {cause}. Text goes in straight double quotes.") from error


class Table:
    """One table of a file. `place` is what a complaint calls it."""

    def __init__(self, value: object, place: str, keys: Collection[str]) -> None:
        if not isinstance(value, Mapping):
            raise Refusal(f"Write {place} as a table, with keys from: {', '.join(keys)}.")
        for key in value:
            if key not in keys:
                near = get_close_matches(key[:40].lower(), keys, n=1)
                advice = (
                    f"Did you mean “{near[0]}”?"
                    if near
                    else f"The keys there are: {', '.join(keys) or 'none'}."
                )
                raise Refusal(f"Unknown key {quoted(key)} in {place}. {advice}")
        self.values: Mapping[str, object] = value
        self.place = place

    def text(self, key: str, default: str | None = None, longest: int = LONGEST_NAME) -> str:
        value = self.values.get(key, "")
        if not isinstance(value, str):
            raise self._must_be(key, "text in quotes")
        if len(value) > longest:
            raise self._must_be(key, f"at most {longest:,} characters long")
        if any(character < " " and character not in "\t\r\n" for character in value):
            raise self._must_be(key, "text without control characters")
        if text := "\n".join(value.strip().splitlines()):
            return text
        if default is None:
            raise self.missing(key)
        return default

    def choice(self, key: str, choices: Collection[str], default: str | None = None) -> str:
        value = self.text(key, default).lower()
        if value not in choices:
            raise self._must_be(
                key, f"{' or '.join(f'“{choice}”' for choice in choices)}, not {quoted(value)}"
            )
        return value

    def names(self, key: str) -> tuple[str, ...]:
        value = self.values.get(key, [])
        if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
            raise self._must_be(key, 'a list of names, such as ["wins", "score"]')
        return tuple(value)

    def number(self, key: str) -> Exact | None:
        value = self.values.get(key)
        if value is None:
            return None
        if isinstance(value, bool) or not isinstance(value, int | Decimal):
            raise self._must_be(key, "a plain number without quotes, such as 3 or 0.5")
        # The size is tested first: making a fraction of 1e999999999 would never finish.
        if not Decimal(value).is_finite() or not -LARGEST <= value <= LARGEST:
            raise self._must_be(key, f"between {readable(-LARGEST)} and {readable(LARGEST)}")
        if value != (rounded := round(Decimal(value), PLACES)):
            raise self._must_be(key, f"a number with at most {PLACES} decimals")
        return exact(rounded)

    def flag(self, key: str) -> bool:
        value = self.values.get(key, False)
        if not isinstance(value, bool):
            raise self._must_be(key, "true or false, without quotes")
        return value

    def formula(self, key: str, scope: Scope, what: str) -> Formula:
        """Wherever a formula may stand, so may a plain number."""
        value = self.values.get(key, "")
        if not isinstance(value, str):
            value = f"{to_decimal(self.number(key) or 0, PLACES):f}"
        if not value.strip():
            raise self.missing(key)
        return compile_formula(" ".join(value.split()), scope, what)

    def constant(self, key: str, scope: Scope, settings: Mapping[str, Exact]) -> Exact | None:
        """A number, which may be written as a formula of the `settings`."""
        if not isinstance(self.values.get(key), str):
            return self.number(key)
        formula = self.formula(key, scope, f"“{key}” in {self.place}")
        value = formula(settings)
        if not -LARGEST <= value <= LARGEST or value.denominator > 10**PLACES * LARGEST:
            raise Refusal(
                f"“{key}” in {self.place}, “{formula}”, comes to a number that is too large or too fine. "
                f"Keep it within {readable(LARGEST)} of 0, with fewer decimals."
            )
        return value

    def formulas(self, keys: Collection[str]) -> dict[str, str]:
        """Those of the keys that were written as formulas."""
        return {key: " ".join(text.split()) for key in keys if isinstance(text := self.values.get(key), str)}

    def named(self, key: str, keys: Collection[str], most: int) -> dict[str, "Table"]:
        """The tables written as [key.NAME]."""
        value = self.values.get(key, {})
        if not isinstance(value, Mapping):
            raise self._must_be(key, f"tables with names, such as [{key}.NAME]")
        _expect_at_most(most, key, len(value))
        return {name: Table(table, f"[{key}.{name[:40]}]", keys) for name, table in value.items()}

    def listed(self, key: str, noun: str, keys: Collection[str], most: int) -> list["Table"]:
        """The tables written as [[key]]."""
        value = self.values.get(key, [])
        if not isinstance(value, list):
            raise self._must_be(key, f"a list of tables, each headed [[{key}]]")
        _expect_at_most(most, key, len(value))
        return [Table(table, f"{noun} {place}", keys) for place, table in enumerate(value, 1)]

    def missing(self, key: str) -> Refusal:
        return Refusal(f"“{key}” is missing from {self.place}. Add it.")

    def _must_be(self, key: str, what: str) -> Refusal:
        return Refusal(f"“{key}” in {self.place} must be {what}.")


def _expect_at_most(most: int, things: str, count: int) -> None:
    if count > most:
        raise Refusal(f"A system can have at most {most} {things}. Remove or merge some.")
