"""What a story can know and the search cannot: the real cost from each node to the goal."""

from contextlib import suppress
from math import inf, isclose
from typing import Any

from graphgames.algorithms import Node
from graphgames.algorithms.dijkstra import dijkstra
from graphgames.algorithms.frontier import Estimate
from graphgames.inputs.adjacency import Adjacency


def exceeds(a: float, b: float) -> bool:
    """Return whether a is greater than b by more than rounding can explain."""
    return a > b and not isclose(a, b)


class TrueCosts:
    """The real cost from each node to the goal, which a story knows and the search cannot.

    It knows nothing about a graph that is given by a function.
    """

    def __init__(self, graph: Adjacency, goal: Node, heuristic: Estimate | None) -> None:
        rows: Any = graph
        backwards: Any = {v: {} for v in graph}
        for v in graph:
            for w, data in rows[v].items():
                backwards[w][v] = data
        self.routes = dijkstra(backwards, goal, None) if graph else None
        self.h: dict[Node, float] = {}
        if heuristic:
            for v in graph:
                with suppress(Exception):  # the search will raise it, if it meets this node
                    self.h[v] = heuristic(v)
        self.too_high = {v: h for v, h in self.h.items() if exceeds(h, self.cost_to_goal(v))}

    def cost_to_goal(self, v: Node) -> float:
        return self.routes.distance.get(v, inf) if self.routes else inf

    def cheapest_from(self, v: Node) -> list[Node]:
        path = self.routes.path(v) if self.routes else None
        return path[::-1] if path else []
