"""The attributes of an edge, and the order of a node's edges."""

from collections.abc import Collection, Iterable, Mapping
from decimal import Decimal
from numbers import Real
from typing import Any

import networkx as nx

from graphgames.algorithms import Node

EdgeData = Mapping[str, Any]
NO_DATA: EdgeData = {}


def is_number(value: object) -> bool:
    return isinstance(value, Real | Decimal) and not isinstance(value, bool) and value == value


def weight_of(data: EdgeData) -> Any:
    return data.get("weight", 1)


def lightest(parallel: Iterable[EdgeData]) -> EdgeData:
    """Return the lightest edge, or one whose weight is no number, so that it can be refused."""
    return min(parallel, key=lambda d: (1, w) if is_number(w := weight_of(d)) else (0, 0))


def edge_data(given: Any) -> EdgeData:
    """Make attributes from a weight. None and True say only that there is an edge."""
    if isinstance(given, Mapping):
        return given
    if given is None or given is True:
        return NO_DATA
    return {"weight": given.tolist() if hasattr(given, "tolist") else given}


def merged(edges: Iterable[tuple[Node, EdgeData]]) -> dict[Node, EdgeData]:
    row: dict[Node, EdgeData] = {}
    for w, data in edges:
        row[w] = lightest([row[w], data]) if w in row else data
    return row


def is_pair(entry: object) -> bool:
    return isinstance(entry, tuple | list) and len(entry) == 2


def has_weight(entry: Any, v: Node) -> bool:
    """Return whether what a function gives as a neighbour of v is really (node, weight)."""
    if not is_pair(entry):
        return False
    if not isinstance(v, tuple):
        return is_number(entry[1]) or type(entry[0]) is type(v)
    return isinstance(entry[0], tuple) and is_number(entry[1]) and _shape(entry) != _shape(v)


def _shape(value: object, depth: int = 3) -> object:
    if isinstance(value, tuple) and depth:
        return len(value) == 2 and tuple(_shape(part, depth - 1) for part in value)
    return is_number(value) or None


def in_order(made: "nx.Graph[Any]", order: Mapping[Node, Collection[Node]]) -> "nx.Graph[Any]":
    """Put each node's neighbours in this order, which decides how a search goes.

    Any that `order` leaves out come last. No order of adding undirected edges can do this for every
    node at once, and networkx's own copy loses it, so each node's dict is rearranged in place.
    """
    for v, neighbours in made.adjacency():
        entries: Any = neighbours
        first = order.get(v, ())
        for w in [*first, *(w for w in entries if w not in first)]:
            entries[w] = entries.pop(w)
    return made
