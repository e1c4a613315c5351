import pytest

from ratings.rules.points import Band, bands, points_for


@pytest.mark.parametrize(
    ("difference", "rating", "standing"),
    [
        (-(10**9), 50, 40),
        (-800, 50, 40),
        (-400, 45, 40),
        (-200, 38, 38),
        (0, 25, 25),
        (100, 18, 18),
        (200, 12, 12),
        (400, 5, 10),
        (800, 0, 10),
        (10**9, 0, 10),
    ],
)
def test_the_curve_gives_the_published_ranges(difference, rating, standing):
    assert points_for(difference) == (rating, standing)


@pytest.mark.parametrize(
    ("difference", "points"), [(-999, 45), (-1, 45), (0, 25), (99, 25), (100, 5), (999, 5)]
)
def test_a_row_holds_up_to_the_next_and_the_first_also_below(difference, points):
    assert points_for(difference, [Band(-100, 45), Band(0, 25), Band(100, 5)]).rating == points


def test_the_curve_as_a_table_gives_the_same_points():
    table = bands()
    assert len(table) == 51
    assert all(points_for(difference, table) == points_for(difference) for difference in range(-900, 900))
