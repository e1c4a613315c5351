from datetime import date
from fractions import Fraction

import pytest

from ratings.rules.season import (
    MOST_POINTS,
    Contest,
    SeasonRules,
    formula_for,
    rank_season,
    rolling_start,
    running_totals,
    target_of,
)
from scoring.refusal import Refusal


def contest(order, field=8, weight=1):
    """One-letter players from the winner down. A dot is somebody else."""
    places = [(player, place) for place, player in enumerate(order, 1) if player != "."]
    return Contest("Open", date(2026, 1, 1), field, 3, weight, places)


def ranked(points, *orders, **rules):
    lines = rank_season(SeasonRules(formula_for(points), **rules), [contest(order) for order in orders])
    return {line.player: (line.rank, line.points) for line in lines}


@pytest.mark.parametrize(
    ("points", "place", "field", "weight", "paid"),
    [
        ("by-place", 3, 8, 1, 75),
        ("by-place", 1, 20, Fraction(3, 2), 150),
        ("by-place", 3, 3, 1, Fraction(100, 3)),
        ("by-size", 1, 10, 1, 70),
        ("by-size", 21, 40, 1, 45),
        ("Podium", 2, 20, 2, 16),
        ("podium", 9, 20, 1, 0),
        ("=ROUNDS * 10 - place", 4, 8, 1, 26),
        ("field * field * field", 1, 10_000, 1, MOST_POINTS),
    ],
)
def test_what_a_result_pays(points, place, field, weight, paid):
    assert SeasonRules(formula_for(points)).points(contest("", field, weight), place) == paid


def test_a_faulty_formula_names_the_nearest_word():
    with pytest.raises(Refusal, match="Did you mean “place”"):
        formula_for("100 - plaec")


def test_only_the_best_count_and_the_later_of_equals_is_dropped():
    rules = SeasonRules(formula_for("podium"), best=2)
    [line] = rank_season(rules, [contest(".A"), contest("A"), contest(".A"), contest("")])
    assert (line.points, [each.is_dropped for each in line.results]) == (18, [False, False, True])
    assert running_totals(rules, line, 4) == [8, 18, 18, 18]
    assert rules.working(line.results[0]) == "1 × pick(2, 10, 8, 6, 5, 4, 3, 2, 1) = 8"


def test_a_count_back_reads_dropped_results_and_stops_at_its_place():
    # Both count one win. A's dropped result is a third, and B's a fourth.
    orders = "A", "B", "..AB"
    assert ranked("podium", *orders, best=1) == {"A": (1, 10), "B": (2, 10)}
    assert ranked("podium", *orders, best=1, count_back=2) == {"A": (1, 10), "B": (1, 10)}


def test_one_first_beats_any_number_of_seconds():
    assert ranked("0", "AB", ".B", ".BC") == {"A": (1, 0), "B": (2, 0), "C": (3, 0)}


@pytest.mark.parametrize(("best", "target"), [(2, (75, 2, 8)), (3, (0, 8, 8)), (1, (100, None, 8))])
def test_what_would_improve_a_total(best, target):
    rules, contests = SeasonRules(formula_for("by-place"), best), [contest("A"), contest("..A")]
    assert target_of(rules, rank_season(rules, contests)[0], contests) == target


@pytest.mark.parametrize(
    ("today", "months", "first"),
    [("2026-02-15", 12, "2025-02-16"), ("2026-03-31", 1, "2026-03-01"), ("2026-01-31", 13, "2025-01-01")],
)
def test_a_rolling_season_starts_the_day_after_the_same_date(today, months, first):
    assert rolling_start(date.fromisoformat(today), months) == date.fromisoformat(first)
