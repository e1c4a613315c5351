import pytest

from events.sheets.dates import DateOrder, parse_moment
from scoring.refusal import Refusal


@pytest.mark.parametrize(
    "text",
    [
        "2026-03-04",
        "2026/3/4",
        "20260304",
        "4 Mar 2026",
        "04-MAR-26",
        "4th of March 2026",
        "March 4, 2026",
        "Wednesday, 4 March 2026",
    ],
)
def test_a_date_without_a_time_is_midnight(text):
    assert parse_moment(text).isoformat() == "2026-03-04T00:00:00"


@pytest.mark.parametrize(
    ("text", "moment"),
    [
        ("2026-03-04 19:30", "2026-03-04T19:30:00"),
        ("4 Mar 2026, 7:30 pm", "2026-03-04T19:30:00"),
        ("4 Mar 2026 12am", "2026-03-04T00:00:00"),
        ("13/03/2026 9:05:07", "2026-03-13T09:05:07"),
        ("2026-03-04T19:30:00.25Z", "2026-03-04T19:30:00.250000+00:00"),
        ("2026-03-04 19:30:00-05:00", "2026-03-04T19:30:00-05:00"),
    ],
)
def test_a_time_and_an_offset_are_kept(text, moment):
    assert parse_moment(text).isoformat() == moment


@pytest.mark.parametrize(
    "text", ["31 Feb 2026", "March 2026", "4 Mar", "46085", "2026-03-04 25:00", "0001-01-01"]
)
def test_what_is_not_a_date_is_refused(text):
    with pytest.raises(Refusal, match="not a date"):
        parse_moment(text)


def test_a_date_that_fits_both_orders_needs_one():
    with pytest.raises(Refusal, match="4 March 2026 or 3 April 2026"):
        parse_moment("04/03/2026")
    assert parse_moment("04/03/2026", DateOrder.MONTH_FIRST).month == 4


def test_a_day_number_is_refused_with_its_way_out():
    with pytest.raises(Refusal, match="Format the column as dates"):
        parse_moment("46148")
