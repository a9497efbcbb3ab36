"""How each order of the frontier is spoken of."""

from typing import NamedTuple

from graphgames.algorithms.frontier import Way
from graphgames.inputs import estimates
from graphgames.support.errors import InputError
from graphgames.support.options import option
from graphgames.support.text import amount


class Order(NamedTuple):
    """The words and the numbers that go with one order of the frontier."""

    title: str
    takes: str  # which node leaves next
    symbol: str  # of its priority
    values: str  # what is written in a node

    @property
    def uses_estimates(self) -> bool:
        return self.symbol in ("h", "f")

    def number(self, way: Way, h: float) -> float:
        numbers = {"depth": way.edges, "g": way.cost, "h": h}
        return numbers[self.symbol] if self.symbol in numbers else way.cost + h

    def priority(self, way: Way, h: float) -> str:
        """Write a path's priority, as in "f=7"."""
        return f"{self.symbol}{' ' if self.symbol == 'depth' else '='}{amount(self.number(way, h))}"

    def in_a_node(self, way: Way, h: float) -> str:
        if self.symbol == "f":
            return f"{amount(way.cost)}+{amount(h)}={amount(way.cost + h)}"
        return self.priority(way, h)


ORDERS = {
    "depth": Order("Depth-first", "the greatest depth", "depth", "edges from the start"),
    "breadth": Order("Breadth-first", "the least depth", "depth", "edges from the start"),
    "cheapest": Order("Cheapest-first", "the least g", "g", "g, the cost so far"),
    "greedy": Order("Greedy", "the least h", "h", "h, the estimate of the rest"),
    "astar": Order("A*", "the least f", "f", "g so far + h estimated = f"),
}


def check_has_heuristic(order: str, heuristic: object) -> None:
    if order == "greedy" and heuristic is estimates.none:
        raise InputError(f"Greedy search goes by estimates. Pass them as {option('heuristic')}.")
