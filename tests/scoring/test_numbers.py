from decimal import Decimal
from fractions import Fraction

import pytest

from scoring.numbers import readable, signed, to_decimal
from scoring.ranks import shared_ranks


@pytest.mark.parametrize(
    ("value", "text"),
    [(Fraction(5001, 2), "2,500.5"), (Decimal("1200.000"), "1,200"), (Fraction(-2, 3), "−0.667"), (0, "0")],
)
def test_numbers_read_as_people_write_them(value, text):
    assert readable(value) == text


def test_a_tiny_loss_is_not_minus_zero():
    assert str(to_decimal(Fraction(-1, 10**9))) == "0"


def test_gains_carry_their_sign():
    assert [signed(18), signed(-32), signed(0)] == ["+18", "−32", "0"]


def test_level_players_share_a_rank():
    assert shared_ranks([9, 6, 6, 3]) == [1, 2, 2, 4]
