"""One Swiss round for the whole field. docs/tournaments.md lists the priorities."""

from collections.abc import Sequence
from dataclasses import dataclass

from events.pairing.blocks import pair_in_blocks
from events.pairing.costs import Contender, Costs, Pair
from events.pairing.knockout import knockout_rounds
from events.pairing.lookahead import cheapest_with_a_future
from events.pairing.matching import cheapest, places_in, weigh

LOOK_AHEAD_UP_TO = 16
EXACT_UP_TO = 64

Match = tuple[int, int | None]  # Two players' ids, or one and `None` for a bye.


@dataclass(frozen=True)
class SwissRound:
    matches: list[Match]  # Leaders first and byes last; the higher-placed player is named first.
    repeats: list[Match]  # The rematches and second byes that could not be avoided.


def suggested_rounds(players: int) -> int:
    """Enough to leave one unbeaten player, and at least three where the field allows."""
    return max(knockout_rounds(players), min(players - 1, 3), 1)


def pair_swiss(
    field: Sequence[Contender],
    *,
    fixed: Sequence[Match] = (),
    rounds_after: int = 0,
    halves: bool = False,
    side_limit: int | None = None,
) -> SwissRound:
    """Pair `field`, which is in the order of the standings, around the games and byes in `fixed`.

    `rounds_after` counts the planned rounds still to come after this one; `halves` sets the top half against
    the bottom half instead of neighbours. With a `side_limit`, the contenders' sides are balanced too.
    """
    bye = len(field)
    place = {player.id: at for at, player in enumerate(field)}
    kept = [(place[one], bye if other is None else place[other]) for one, other in fixed]
    free = sorted(set(range(len(field))).difference(places_in(kept)))
    costs = Costs(field, halves=free if halves else (), side_limit=side_limit)

    if len(free) > EXACT_UP_TO and _anyone_can_sit_out(free, costs):
        byes = [min(((at, bye) for at in free), key=lambda game: costs.of(*game))] if len(free) % 2 else []
        pairs = pair_in_blocks([at for at in free if (at, bye) not in byes], costs) + byes
    else:
        weights = weigh([*free, bye] if len(free) % 2 else free, costs)
        pairs = cheapest(weights)
        if rounds_after > 0 and len(field) <= LOOK_AHEAD_UP_TO:
            pairs = cheapest_with_a_future(weights, pairs, costs, kept, rounds_after)

    def matches(games: list[Pair]) -> list[Match]:
        ordered = sorted((bye in game, min(game), max(game)) for game in games)
        return [(field[one].id, None if is_bye else field[other].id) for is_bye, one, other in ordered]

    return SwissRound(
        matches(kept + pairs), matches([pair for pair in pairs if costs.without_sides(*pair).repeats])
    )


def _anyone_can_sit_out(free: Sequence[int], costs: Costs) -> bool:
    """Whether the rest can be paired without a rematch whoever has the bye.

    By Dirac's theorem they can, while each may still meet at least half of the field.
    """
    return max(len(costs.field[place].opponents) for place in free) < len(free) // 2
