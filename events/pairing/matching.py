"""The exactly cheapest way to pair a set of places."""

from collections.abc import Iterable, Sequence
from itertools import combinations

import rustworkx

from events.pairing.costs import MOST_IMPORTANT_FIRST, Costs, Pair


def weigh(places: Sequence[int], costs: Costs) -> dict[Pair, int]:
    """One number for each possible game, such that no sum of lower priorities outweighs a higher one."""
    games = list(combinations(sorted(places), 2))
    weights = [0] * len(games)
    for priority in zip(*(MOST_IMPORTANT_FIRST(costs.of(*game)) for game in games), strict=True):
        if worst := max(priority):
            radix = worst * (len(places) // 2) + 1
            weights = [weight * radix + cost for weight, cost in zip(weights, priority, strict=True)]
    return dict(zip(games, weights, strict=True))


def cheapest(weights: dict[Pair, int]) -> list[Pair]:
    """As many of these games as can be played at once, at the least total weight."""
    places = sorted({place for game in weights for place in game})
    node = {place: index for index, place in enumerate(places)}
    ceiling = max(weights.values(), default=0) + 1
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(places)
    graph.add_edges_from([(node[a], node[b], ceiling - weight) for (a, b), weight in weights.items()])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((places[min(edge)], places[max(edge)]) for edge in matching)


def places_in(pairs: Iterable[Pair]) -> list[int]:
    return [place for pair in pairs for place in pair]
