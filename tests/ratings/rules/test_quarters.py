from datetime import UTC, datetime

import pytest

from ratings.rules.quarters import parse_quarter, quarter_at, quarter_name, start_of
from scoring.refusal import Refusal


@pytest.mark.parametrize("text", ["2026Q4", " 2026q4 ", "2026-Q4", "2026 Q4"])
def test_a_quarter_is_read_as_people_type_it(text):
    assert quarter_name(parse_quarter(text) + 1) == "2027Q1"


@pytest.mark.parametrize("text", ["", "2026", "2026Q5", "26Q1", "0000Q1"])
def test_anything_else_is_refused(text):
    with pytest.raises(Refusal, match="quarter"):
        parse_quarter(text)


def test_the_time_zone_decides_the_quarter():
    moment = datetime(2026, 4, 1, 3, tzinfo=UTC)
    assert quarter_name(quarter_at(moment, "UTC")) == "2026Q2"
    assert quarter_name(quarter_at(moment, "America/New_York")) == "2026Q1"
    assert start_of(parse_quarter("2026Q2"), "America/New_York") == datetime(2026, 4, 1, 4, tzinfo=UTC)
