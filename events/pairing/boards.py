"""Who meets whom on the boards of a match, when both teams line up by rank."""

from collections.abc import Sequence

from events.pairing.matching import cheapest


def order_without_rematches(met: Sequence[Sequence[bool]]) -> list[int]:
    """For each of one team's players, best first, the place of their opponent in the other team.

    `met[i][j]` says whether those two have met. Best meets best as nearly as the fewest rematches allow.
    """
    size = len(met)
    weights = {
        (one, size + other): met[one][other] * size**3 + (one - other) ** 2
        for one in range(size)
        for other in range(size)
    }
    return [other - size for _, other in cheapest(weights)]
