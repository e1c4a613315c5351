from fractions import Fraction

import pytest

from scoring.refusal import Refusal
from scoring.typed_numbers import parse_number, split_score

HALF = Fraction(1, 2)


@pytest.mark.parametrize(
    "text",
    ["1200", "1,200", "1.200", "1 200", "1\u202f200", "1'200", "1200.0", "1.200,00", "+1200", "１２００"],
)
def test_a_whole_number_is_read_however_it_is_grouped(text):
    assert parse_number(text, step=1) == 1200


@pytest.mark.parametrize(
    "text", ["", "-", "1.5", "12,34", "1,20,0", "1e3", "NaN", "3-1", "1_0", "2²", "9" * 5000]
)
def test_what_is_not_a_whole_number_is_refused(text):
    with pytest.raises(Refusal):
        parse_number(text, step=1)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("2.5", Fraction(5, 2)),
        ("2,5", Fraction(5, 2)),
        ("2½", Fraction(5, 2)),
        ("2 1/2", Fraction(5, 2)),
        ("−,5", -HALF),
        ("2,500.5", Fraction(5001, 2)),
        ("2.500,5", Fraction(5001, 2)),
        ("1.125", Fraction(9, 8)),
        ("0,125", Fraction(1, 8)),
    ],
)
def test_decimals_are_exact(text, value):
    assert parse_number(text) == value


def test_a_step_settles_thousands_only_if_one_reading_fits():
    assert parse_number("1,200", HALF) == 1200
    with pytest.raises(Refusal, match=r"could be 1500 or 1\.5"):
        parse_number("1,500", HALF)


@pytest.mark.parametrize(
    ("text", "pair"),
    [("3-1", ("3", "1")), ("3 – 1", ("3", "1")), ("3:1", ("3", "1")), ("-1--2", ("-1", "-2"))],
)
def test_a_score_splits_in_two(text, pair):
    assert split_score(text) == pair
