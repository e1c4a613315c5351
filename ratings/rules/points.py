"""What one game is worth."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

MOST_RATING_POINTS = 50
LEAST_STANDING_POINTS = 10
MOST_STANDING_POINTS = 40

# The curve rounds to 0 and 50 from here on, and the power would overflow much further out.
CURVE_REACH = 800


class Band(NamedTuple):
    """A row of a points table. It holds up to the next row, and the first also holds below."""

    from_difference: int
    points: int


class Points(NamedTuple):
    """What the winner gains and the loser loses, in each tally."""

    rating: int
    standing: int


def points_for(difference: int, table: Sequence[Band] = ()) -> Points:
    """The points when the winner is rated `difference` above the loser; by the Elo curve without a table."""
    if table:
        row = bisect_right(table, difference, key=lambda band: band.from_difference)
        rating = table[max(row - 1, 0)].points
    else:
        reach = min(max(difference, -CURVE_REACH), CURVE_REACH)
        rating = round(MOST_RATING_POINTS / (1 + 10 ** (reach / 400)))
    return Points(rating, min(max(rating, LEAST_STANDING_POINTS), MOST_STANDING_POINTS))


def bands(table: Sequence[Band] = ()) -> list[Band]:
    """The table in force. Without one of the league's own, that is the curve written as a table."""
    if table:
        return list(table)
    rows: list[Band] = []
    for difference in range(-CURVE_REACH, CURVE_REACH + 1):
        points = points_for(difference).rating
        if not rows or rows[-1].points != points:
            rows.append(Band(difference, points))
    return rows
