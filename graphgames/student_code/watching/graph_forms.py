"""The graphs that a student's code holds, and the nodes and edges in its other values.

Nothing here runs any of that code.
"""

from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from math import inf
from typing import Any, NamedTuple

import networkx as nx

from graphgames.algorithms import Node
from graphgames.inputs.adjacency import Adjacency, adjacency
from graphgames.inputs.graph_forms import EdgeList, GraphForm, likely_forms, plain_rows
from graphgames.inputs.mazes import Maze
from graphgames.support.student_objects import (
    CONTAINERS,
    SCALARS,
    is_array,
    is_harmless,
    is_plain,
    samples_in,
)

MAX_ROWS = 2_000
AS_GOOD_AS_INFINITE = 10**5
_PREFERRED = ("networkx", "dict", "lists", "matrix", "edges")  # among those that are used alike


class WatchedGraph(Adjacency):
    """A graph that can be asked about any value of a student's, even one that is half built."""

    def __init__(self, graph: Adjacency) -> None:
        super().__init__(graph)
        vars(self).update(vars(graph))
        self._classes = samples_in(graph).keys()
        self._has_tuples = any(isinstance(v, tuple) for v in graph)

    def has(self, node: object) -> bool:
        """Return whether it is a node. An object of a class that no node has is never hashed."""
        if type(node) in SCALARS and not self._classes:
            return node in self
        if type(node).__hash__ is None or (isinstance(node, tuple) and not self._has_tuples):
            return False
        try:
            return (is_plain(node) or samples_in([node]).keys() <= self._classes) and node in self
        except Exception:
            return False


class HeldGraph(NamedTuple):
    """A graph that the code holds in a variable. `rows` is what the code looks a node up in."""

    form: str
    graph: Adjacency
    rows: Any
    name: str = ""


def rows_of(container: Any) -> Any:
    """Return what a node is looked up in. All of networkx's look-ups go to one inner dict."""
    if isinstance(container, nx.Graph):
        return vars(container)["_adj"]
    if isinstance(container, nx.classes.coreviews.AdjacencyView):
        return container.__getstate__()["_atlas"]
    return container


def graphs_in(value: Any, name: str, is_undirected: bool = False) -> list[HeldGraph]:
    """List every way in which a value could be a graph. Its use will tell which it is."""
    if not may_be_graph(value):
        return []
    graph = value.graph if isinstance(value, Maze) else value
    found: dict[str, HeldGraph] = {}
    with suppress(Exception):  # something in it cannot be a node
        is_too_long = isinstance(graph, list | tuple) and len(graph) > MAX_ROWS
        for form in () if is_too_long else likely_forms(graph, name):
            if is_undirected and isinstance(form, EdgeList):
                form = replace(form, is_two_way=True)
            drawn = _for_drawing(graph, form)
            if form.shape not in found and (form.shape != "matrix" or any(drawn.values())):
                found[form.shape] = HeldGraph(form.shape, WatchedGraph(drawn), rows_of(graph))
    return sorted(found.values(), key=lambda held: _PREFERRED.index(held.form))


def _for_drawing(value: Any, form: GraphForm) -> Adjacency:
    """Read a graph, and leave out what the code only uses as padding.

    That is an unused row 0, a matrix's diagonal, and a huge number or -1 that stands for no edge.
    """
    if form.shape == "matrix":
        rows = plain_rows(value)
        others = {x for v, row in enumerate(rows) for w, x in enumerate(row) if v != w}
        blank = -1 if others.isdisjoint([None, inf]) and min(others) == -1 else None
        value = [
            [
                0 if v == w or x in (None, blank) or x >= AS_GOOD_AS_INFINITE else x
                for w, x in enumerate(row)
            ]
            for v, row in enumerate(rows)
        ]
    graph = adjacency(value, form=form)
    if form.shape == "lists" and not graph[0] and not any(0 in row for row in graph.values()):
        del graph[0]
    return graph


def may_be_graph(value: Any) -> bool:
    """Return whether it has rows, whose contents can be read and hashed with no effect."""
    if isinstance(value, Maze) or is_array(value):
        return True
    rows = rows_of(value)
    if not (isinstance(rows, list | tuple | Mapping) and is_harmless(rows)):
        return False
    with suppress(Exception):
        first = next(iter(rows.values() if isinstance(rows, Mapping) else rows), ())
        is_by_edge = isinstance(rows, dict) and isinstance(next(iter(rows)), tuple)
        has_rows = is_by_edge or isinstance(first, (*CONTAINERS, Mapping))
        return has_rows and all(map(is_harmless, samples_in([rows]).values()))
    return False


class GraphValues:
    """The ways to take a value as nodes, edges or labels of one graph."""

    def __init__(self, graph: Adjacency) -> None:
        self.graph = graph if isinstance(graph, WatchedGraph) else WatchedGraph(graph)
        numbers = [v for v in graph if type(v) is int]
        self._places = max(numbers) + 1 if graph and len(numbers) == len(graph) else None

    def is_node(self, value: Any) -> bool:
        return not isinstance(value, bool | float) and self.graph.has(value)

    def edge_in(self, item: Any) -> tuple[Node, Node] | None:
        """Return the edge in an item such as (v, w), (weight, v, w) or (v, w, weight), or None."""
        is_readable = isinstance(item, tuple | list | frozenset) and is_harmless(item)
        if not is_readable or len(item) not in (2, 3):
            return None
        rows: Any = self.graph
        parts = list(item)
        edges = [
            (v, w)
            for v, w in pairwise(parts)
            if self.is_node(v) and self.is_node(w) and w in rows[v]
        ]
        if len(edges) == 2 and rows[parts[0]][parts[1]].get("weight") == parts[2]:
            return edges[0]
        return edges[-1] if edges else None

    def table(self, value: Any) -> dict[Node, Any] | None:
        """Return a dict by node, or a list with a place for each numbered node, as a dict."""
        if isinstance(value, list) and self._places and len(value) - self._places in (0, 1):
            return {v: value[v] for v in self.graph if isinstance(v, int)}
        is_by_node = isinstance(value, dict) and all(map(self.is_node, value))
        return value if is_by_node else None

    def members(self, value: Any) -> list[Any]:
        """List a container's items. A table of flags stands for the nodes that are flagged."""
        table = self.table(value)
        if table and all(isinstance(flag, bool) for flag in table.values()):
            return [v for v in table if table[v]]
        is_a_container = isinstance(value, list | deque | set | frozenset | tuple | dict)
        return list(value) if is_a_container else []

    def nodes_in(self, item: Any) -> list[Node]:
        if self.is_node(item):
            return [item]
        is_readable = isinstance(item, tuple | list) and is_harmless(item)
        return list(filter(self.is_node, item)) if is_readable else []

    def tree(self, value: Any, is_a_table: bool) -> list[tuple[Node, Node] | None]:
        """List the edges in a table of parents or a list, with None for what is no edge."""
        if not is_a_table:
            return [self.edge_in(item) for item in self.members(value)]
        parents = (self.table(value) or {}).items()
        return [self.edge_in((v, w)) for w, v in parents if not _is_root(v, w)]


def _is_root(parent: Any, v: Node) -> bool:
    return parent is v or (is_plain(parent) and parent in (None, -1, v))
