"""Adding decimal weights and costs as they were written, so that 0.1 + 0.2 ties with 0.3.

The algorithms add with a plain `+`. This module hands them numbers for which that is exact, and
turns their results back into ordinary floats.
"""

from collections.abc import Callable, Iterable
from decimal import Context, Decimal
from typing import Any

from graphgames.algorithms import Node
from graphgames.inputs.adjacency import Adjacency

MOST_DIGITS = 12  # a float with more significant digits was computed, as √2 is, and not written
BIG_GRAPH = 2_000  # nodes; a bigger graph is never drawn, unless it is a maze
_add = Context(prec=34).add


class Exact(float):
    """A float that adds as the decimal that it prints as.

    >>> Exact(0.1) + 0.2
    0.3
    """

    __slots__ = ()
    __array_ufunc__ = None  # so that numpy's numbers leave the addition to this class

    def __add__(self, other: Any) -> "Exact":
        return Exact(_add(Decimal(repr(self)), Decimal(repr(float(other)))))

    __radd__ = __add__


def is_decimal(number: Any) -> bool:
    """Return whether this is a float such as 0.1, with a fraction that someone could have typed."""
    is_fractional = isinstance(number, float) and not number.is_integer()
    return is_fractional and float(f"{number:.{MOST_DIGITS}g}") == number and abs(number) < 1e15


def exactly(number: Any) -> Any:
    """Make a decimal add exactly, and leave any other number as it is."""
    return Exact(number) if is_decimal(number) else number


def ordinary(number: Any) -> Any:
    """Undo `exactly`."""
    return float(number) if isinstance(number, Exact) else number


def exact_row(row: Any) -> dict[Node, Any]:
    """Copy the edges from one node, so that their decimal weights add exactly."""
    return {
        w: {"weight": Exact(data["weight"])} if data and is_decimal(data.get("weight")) else data
        for w, data in row.items()
    }


class ExactGraph(dict[Node, Any]):
    """A view of a graph with decimal weights, in which a search adds them exactly.

    A graph that can be drawn gets `Exact` weights, since its captions quote the search's own
    numbers. Those are slow, so a big graph's weights become whole numbers instead: 0.25 and 1.5
    become 25 and 150, with a `scale` of 100.
    """

    def __init__(self, graph: Adjacency, scale: int = 1) -> None:
        self.graph: Any = graph
        self.scale = scale

    def __len__(self) -> int:
        return len(self.graph)

    def __missing__(self, v: Node) -> dict[Node, Any]:
        if (scale := self.scale) == 1:
            return exact_row(self.graph[v])
        return {w: {"weight": round(e.get("weight", 1) * scale)} for w, e in self.graph[v].items()}

    def heuristic(self, estimate: Callable[[Node], float]) -> Callable[[Node], float]:
        """Return a heuristic that is on the same scale as the weights."""

        def scaled(v: Node) -> float:
            h = estimate(v)
            return Exact(f"{h * self.scale:.15g}") if isinstance(h, Exact) else h * self.scale

        return estimate if self.scale == 1 else scaled

    def cost(self, total: Any) -> Any:
        """Turn a sum of this view's weights into an ordinary number."""
        return total / self.scale if self.scale > 1 and total else ordinary(total)


def exact_graph(graph: Adjacency) -> ExactGraph | None:
    """Return a view in which the graph's decimals add exactly, or None if there is no need."""
    if not graph:  # it is given by a function, so any edge may turn out to have a decimal weight
        return ExactGraph(graph)
    if len(graph) <= BIG_GRAPH or graph.maze:
        return ExactGraph(graph) if any(map(is_decimal, graph.distinct_weights)) else None
    scale = _scale(graph.distinct_weights)
    return ExactGraph(graph, scale) if scale > 1 else None


def _scale(weights: Iterable[Any]) -> int:
    """Return the least power of ten that makes every weight whole, or 1 if some were computed."""
    scale, most = 1, 10**MOST_DIGITS
    for weight in weights:
        if not isinstance(weight, int | float) or weight > most:
            return 1
        while round(weight * scale) / scale != weight:
            scale *= 10
            if weight * scale > most or scale > most**2:
                return 1
    return scale
