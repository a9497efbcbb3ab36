"""Putting a networkx graph's neighbours in order, which decides how a search goes."""

from collections.abc import Collection, Mapping
from typing import Any

import networkx as nx

from graphgames.algorithms import Node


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
