import pytest

from ratings.imports.points import PointsTableImporter
from scoring.refusal import Refusal
from tests.ratings.factories import add, load, points

TABLE = "from_difference,points\n100,3\n-100,25\n"


def test_a_table_in_any_order_prices_the_running_quarter(league):
    add(league, "Ann", "Bob")
    add(league, "Bob", "Ann")
    assert load(PointsTableImporter(league), TABLE).added == 2
    assert points(league) == {"Bob": 25 - 10, "Ann": 10 - 25}
    assert load(PointsTableImporter(league), TABLE).skipped == 2


@pytest.mark.parametrize(("row", "cause"), [("0,51", "at most 50"), ("100,4", "An earlier row")])
def test_a_bad_row_is_refused(league, row, cause):
    with pytest.raises(Refusal, match=cause):
        load(PointsTableImporter(league), TABLE + row)
