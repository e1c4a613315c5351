from decimal import Decimal
from fractions import Fraction

import pytest
from django.forms import ValidationError

from scoring.fields import NumberField


@pytest.mark.parametrize(
    ("typed", "step", "value"),
    [("1,200", 1, 1200), ("1.000", 1, 1000), (" −3 ", 1, -3), ("2,5", Fraction(1, 2), 2.5), (" ", 1, None)],
)
def test_a_field_takes_what_a_file_may_hold(typed, step, value):
    assert NumberField(step=step, required=False).clean(typed) == value


def test_a_doubtful_number_is_refused():
    with pytest.raises(ValidationError, match=r"could be 1500 or 1\.5"):
        NumberField().clean("1,500")


def test_a_stored_value_is_shown_so_that_it_reads_back():
    field = NumberField(step=1)
    assert field.clean(field.prepare_value(Decimal("3.000"))) == 3
