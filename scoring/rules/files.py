"""A system as TOML. A file holds numbers and names only, and nothing in it is evaluated."""

import tomllib
from collections.abc import Collection, Mapping
from decimal import Decimal
from difflib import get_close_matches
from fractions import Fraction
from functools import lru_cache

import tomli_w

from scoring.numbers import Exact, exact, readable, to_decimal
from scoring.refusal import Refusal
from scoring.rules.checks import check_system
from scoring.rules.results import LARGEST
from scoring.rules.system import SCORE, Band, Bye, Number, Outcome, System

LONGEST_FILE = 50_000
LONGEST_NAME = 100
LONGEST_DESCRIPTION = 2_000
MOST_BANDS = 60
MOST_NUMBERS = 8
PLACES = 6

SYSTEM_KEYS = ("name", "description", "outcome", "tiebreaks", "numbers", "bands", "bye")
NUMBER_KEYS = ("label", "min", "max", "step")
BAND_KEYS = ("name", "outcome", "from", "base", "mine", "theirs", "cap", "floor")
BYE_KEYS = ("points", "score")

Data = dict[str, object]


@lru_cache(maxsize=256)
def parse_system(toml_text: str) -> System:
    """The checked system, or a Refusal with the cause."""
    if len(toml_text) > LONGEST_FILE:
        raise Refusal(f"This is too long for a scoring system: the limit is {LONGEST_FILE:,} characters.")
    try:
        data = tomllib.loads(toml_text, parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        raise Refusal(f"This is not valid TOML: {error}. Text goes in straight double quotes.") from error
    return build_system(data)


def build_system(data: Mapping[str, object]) -> System:
    """The same, from the tables of a file or of the editor."""
    top = _Table(data, "the system", SYSTEM_KEYS)
    numbers = _numbers(top.values.get("numbers", {}))
    bands = _bands(top.values.get("bands"))
    bye = _Table(top.values.get("bye", {}), "[bye]", BYE_KEYS)
    bye_points = bye.number("points")
    system = System(
        name=top.text("name"),
        description=top.text("description", default="", longest=LONGEST_DESCRIPTION),
        outcome_is_entered=top.choice("outcome", ("margin", "entered"), default="margin") == "entered",
        tiebreaks=top.names("tiebreaks"),
        numbers=numbers,
        bands=bands,
        bye=Bye(bands[0].points(0, 0) if bye_points is None else bye_points, bye.number("score") or 0),
    )
    check_system(system)
    return system


def write_system(system: System) -> str:
    """TOML that `parse_system` reads back as the same system."""
    # Table by table, because tomli_w would squeeze each band onto one line.
    sections = [tomli_w.dumps(top_data(system), multiline_strings=True)]
    sections += [
        f"[numbers.{name}]\n{tomli_w.dumps(number_data(one))}" for name, one in system.numbers.items()
    ]
    sections += [f"[[bands]]\n{tomli_w.dumps(band_data(band))}" for band in system.bands]
    sections.append(f"[bye]\n{tomli_w.dumps(bye_data(system.bye))}")
    return "\n".join(sections)


def top_data(system: System) -> Data:
    return _written(
        name=system.name,
        description=system.description or None,
        outcome="entered" if system.outcome_is_entered else "margin",
        tiebreaks=list(system.tiebreaks),
    )


def number_data(number: Number) -> Data:
    step = None if number.step == 1 else number.step
    return _written(label=number.label, min=number.min, max=number.max, step=step)


def band_data(band: Band) -> Data:
    terms = band.base or None, band.mine or None, band.theirs or None
    values = band.name, band.outcome.value, band.start, *terms, band.cap, band.floor
    return _written(**dict(zip(BAND_KEYS, values, strict=True)))


def bye_data(bye: Bye) -> Data:
    return _written(points=bye.points, score=bye.score or None)


def _written(**values: object) -> Data:
    return {
        key: to_decimal(value, PLACES) if isinstance(value, Fraction) else value
        for key, value in values.items()
        if value is not None
    }


def _numbers(value: object) -> dict[str, Number]:
    if not isinstance(value, dict) or SCORE not in value:
        raise Refusal("The system has no score. Add a [numbers.score] table, with a label such as “Goals”.")
    if len(value) > MOST_NUMBERS:
        raise Refusal(f"A system can ask for at most {MOST_NUMBERS} numbers a side. Remove some.")
    numbers = {}
    for name in sorted(value, key=lambda name: name != SCORE):
        table = _Table(value[name], f"[numbers.{name}]", NUMBER_KEYS)
        step = table.number("step")
        label = table.text("label", default=name.replace("_", " ").capitalize())
        numbers[name] = Number(label, table.number("min"), table.number("max"), 1 if step is None else step)
    return numbers


def _bands(value: object) -> tuple[Band, ...]:
    if not isinstance(value, list) or not value:
        raise Refusal("The system has no bands. Add a [[bands]] table for each kind of result, best first.")
    if len(value) > MOST_BANDS:
        raise Refusal(f"A system can have at most {MOST_BANDS} bands. Merge some.")
    return tuple(_band(_Table(item, f"band {place}", BAND_KEYS)) for place, item in enumerate(value, 1))


def _band(table: "_Table") -> Band:
    outcome = Outcome(table.choice("outcome", list(Outcome)))
    return Band(
        name=table.text("name", default=outcome.capitalize()),
        outcome=outcome,
        start=table.number("from"),
        base=table.number("base") or 0,
        mine=table.number("mine") or 0,
        theirs=table.number("theirs") or 0,
        cap=table.number("cap"),
        floor=table.number("floor"),
    )


class _Table:
    """One table of a file, read with complaints that say where the fault is."""

    def __init__(self, value: object, place: str, keys: Collection[str]) -> None:
        if not isinstance(value, Mapping):
            raise Refusal(f"Write {place} as a table, with keys from: {', '.join(keys)}.")
        for key in value:
            if key not in keys:
                near = get_close_matches(key.lower(), keys, n=1)
                advice = f"Did you mean “{near[0]}”?" if near else f"The keys there are: {', '.join(keys)}."
                raise Refusal(f"Unknown key “{key}” in {place}. {advice}")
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
            raise Refusal(f"“{key}” is missing from {self.place}. Add it.")
        return default

    def choice(self, key: str, choices: Collection[str], default: str | None = None) -> str:
        value = self.text(key, default).lower()
        if value not in choices:
            raise self._must_be(key, f"{' or '.join(f'“{choice}”' for choice in choices)}, not “{value}”")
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

    def _must_be(self, key: str, what: str) -> Refusal:
        return Refusal(f"“{key}” in {self.place} must be {what}.")
