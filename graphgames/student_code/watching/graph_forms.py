"""Finding the graphs that a student's code holds, without running any of that code."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from math import inf
from typing import Any, NamedTuple

import networkx as nx

from graphgames.inputs.adjacency import Adjacency, adjacency
from graphgames.inputs.graph_forms import EdgeList, GraphForm, likely_forms, plain_rows
from graphgames.inputs.mazes import Maze
from graphgames.support.own_objects import (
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


class Held(NamedTuple):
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


def graphs_in(value: Any, name: str, is_undirected: bool = False) -> list[Held]:
    """List every way in which a value could be a graph. Its use will tell which it is."""
    if not may_be_graph(value):
        return []
    graph = value.graph if isinstance(value, Maze) else value
    found: dict[str, Held] = {}
    with suppress(Exception):  # something in it cannot be a node
        is_too_long = isinstance(graph, list | tuple) and len(graph) > MAX_ROWS
        for form in () if is_too_long else likely_forms(graph, name):
            if is_undirected and isinstance(form, EdgeList):
                form = replace(form, is_two_way=True)
            drawn = _for_drawing(graph, form)
            if form.shape not in found and (form.shape != "matrix" or any(drawn.values())):
                found[form.shape] = Held(form.shape, WatchedGraph(drawn), rows_of(graph))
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
