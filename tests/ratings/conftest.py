import pytest
import time_machine

from tests.factories import make_member, make_organiser
from tests.ratings.factories import make_league, moment


@pytest.fixture
def clock():
    """The middle of 2026Q1, until a test moves it."""
    with time_machine.travel(moment("2026-02-15 12:00")) as traveller:
        yield traveller


@pytest.fixture
def league(db, clock):
    """A league from 2025Q1, in which Ann starts at 1600, Bob at 1400 and nobody else has a rating."""
    return make_league(ratings={"Ann": 1600, "Bob": 1400}, founding_rating=None)


@pytest.fixture
def ann(league):
    return make_member("Ann").player


@pytest.fixture
def bob(league):
    return make_member("Bob").player


@pytest.fixture
def judge(league):
    return make_organiser("Judy", league.event)
