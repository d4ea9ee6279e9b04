"""The cheapest way to pair as many as possible, by the library's maximum-weight matching."""

from collections.abc import Mapping
from operator import mul

try:
    import rustworkx
except ModuleNotFoundError:  # It has no wheel for Windows on ARM, which gets the slower networkx.
    _COMPILED = False
else:
    _COMPILED = True

Edge = tuple[int, int]
"""Two positions in a list of players, the lower first."""
Cost = tuple[int, ...]
"""Penalties of 0 or more, gravest first: no amount of a later one outweighs one unit of an earlier one."""


def weigh(size: int, costs: Mapping[Edge, Cost]) -> dict[Edge, int]:
    """Turns each cost into one positive weight. Of two matchings of one size, the heavier is the cheaper."""
    units: list[int] = []
    ceiling = 1
    for penalties in reversed(list(zip(*costs.values(), strict=True))):
        units.insert(0, ceiling)
        ceiling *= max(penalties) * (size // 2) + 1
    return {edge: ceiling - sum(map(mul, cost, units)) for edge, cost in costs.items()}


def heaviest_matching(size: int, weights: Mapping[Edge, int]) -> list[Edge]:
    """The heaviest of the matchings that have the most edges, in order."""
    edges = [(one, other, weight) for (one, other), weight in weights.items()]
    matching = _by_rustworkx(size, edges) if _COMPILED else _by_networkx(edges)
    return sorted((min(edge), max(edge)) for edge in matching)


def _by_rustworkx(size: int, edges: list[tuple[int, int, int]]) -> set[Edge]:
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(size))
    graph.add_edges_from(edges)
    return rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)


def _by_networkx(edges: list[tuple[int, int, int]]) -> set[Edge]:
    import networkx

    graph = networkx.Graph()
    graph.add_weighted_edges_from(edges)
    return set(networkx.max_weight_matching(graph, maxcardinality=True))
