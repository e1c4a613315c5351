"""A script that saves or deletes a league's game by itself."""

import pytest

from scoring.refusal import Refusal
from tests.ratings.factories import add, make_elimination, matches, moment, points, ratings, report


def test_the_standings_and_later_ratings_follow_a_save_and_a_deletion(league):
    game = add(league, "Ann", "Bob", "2025-11-01")
    game.outcome = "loss"
    game.save()
    assert (points(league, "2025Q4"), ratings(league)) == (
        {"Bob": 38, "Ann": -38},
        {"Ann": 1562, "Bob": 1438},
    )
    game.reported_at = moment("2026-01-05")
    game.save()
    assert (points(league, "2025Q4"), points(league)["Bob"], ratings(league)["Ann"]) == ({}, 38, 1600)
    game.delete()
    assert points(league) == {}


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [("outcome", "draw", "needs a winner"), ("reported_at", moment("2031-01-01"), "in the future")],
)
def test_what_a_league_cannot_count_is_refused(league, field, value, cause):
    game = add(league, "Ann", "Bob")
    setattr(game, field, value)
    with pytest.raises(Refusal, match=cause):
        game.save()
    assert (points(league), league.quarters.last().name) == ({"Ann": 12, "Bob": -12}, "2026Q1")


def test_a_deleted_match_is_open_again(db, clock):
    league, _ = make_elimination({"Ann": 3, "Bob": 2, "Cy": 1})
    report(league, "Cy", "Bob", "elimination").delete()
    assert sorted(matches(league)) == [("Ann", "Cy"), ("Bob", "Cy")]
    assert league.quarters.get(number=league.first_quarter).elimination.is_flagged
