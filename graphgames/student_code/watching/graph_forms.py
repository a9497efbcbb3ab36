"""Recognising the ways in which people hold a graph. Each recogniser stands by itself."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from math import inf
from typing import Any, NamedTuple

import networkx as nx

from graphgames.inputs.adjacency import Adjacency, adjacency
from graphgames.inputs.mazes import Maze
from graphgames.inputs.weights import is_number, is_pair, pair_reader
from graphgames.support.own_objects import (
    CONTAINERS,
    SCALARS,
    is_array,
    is_harmless,
    is_plain,
    samples_in,
)
from graphgames.support.text import is_hashable

MOST_ROWS = 2_001
AS_GOOD_AS_INFINITE = 10**5
_NAMES_OF_EDGES = re.compile(r"edge|connection|prereq|link|graph|road|flight|arc|dependenc", re.I)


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
    """`rows` is what the code looks a node up in."""

    form: str
    graph: Adjacency
    rows: Any
    name: str = ""


def rows_of(container: Any) -> Any:
    """The one dict that all of networkx's ways of looking up a node's neighbours go to."""
    if isinstance(container, nx.Graph):
        return vars(container)["_adj"]
    if isinstance(container, nx.classes.coreviews.AdjacencyView):
        return container.__getstate__()["_atlas"]
    return container


def _networkx(value: Any, _name: str) -> Held | None:
    graph = value.graph if isinstance(value, Maze) else value
    return (
        Held("networkx", adjacency(graph), rows_of(graph)) if isinstance(graph, nx.Graph) else None
    )


def _dict_of_rows(value: Any, _name: str) -> Held | None:
    """Its members are of the same kind as its keys, with or without weights."""
    if not (isinstance(value, Mapping) and value and None not in value):
        return None
    if not all(isinstance(row, (*CONTAINERS, Mapping)) for row in value.values()):
        return None
    rows = {v: _without_extras(row, value) for v, row in value.items()}
    graph, kinds = adjacency(rows), {type(v) for v in value}
    are_alike = all(type(w) in kinds for w in graph)
    is_a_table = len(graph) > len(value) > 1 and not any(
        w in value for v in value for w in graph[v]
    )
    has_fields = is_a_table and all(isinstance(row, Mapping) for row in value.values())
    return Held("dict", graph, value) if are_alike and not has_fields else None


def _without_extras(row: Any, keys: Any) -> Any:
    """Of (node, weight, more), the first two."""
    if isinstance(row, Mapping):
        return row
    is_long = (isinstance(e, tuple | list) and len(e) > 2 and not _is_in(e, keys) for e in row)
    return [entry[:2] for entry in row] if row and all(is_long) and not _has_tuples(keys) else row


def _is_in(entry: Any, keys: Any) -> bool:
    return is_hashable(entry) and entry in keys


def _has_tuples(keys: Any) -> bool:
    return isinstance(next(iter(keys)), tuple)


def _matrix(value: Any, _name: str) -> Held | None:
    """Square, of numbers, with one value all along its diagonal."""
    rows = value.tolist() if is_array(value) else value
    if not _is_list_of_rows(rows) or any(len(row) != len(rows) for row in rows):
        return None
    if not all(isinstance(row, list | tuple) for row in rows):
        return None
    if not all(x is None or isinstance(x, int | float) for row in rows for x in row):
        return None
    if len({row[i] for i, row in enumerate(rows)}) > 1:
        return None
    edges = {
        v: {w: x for w, x in enumerate(row) if v != w and x and 0 < x < AS_GOOD_AS_INFINITE}
        for v, row in enumerate(rows)
    }
    weights = {x for row in edges.values() for x in row.values()} - {inf}
    plain = {v: list(row) for v, row in edges.items()}
    return Held("matrix", adjacency(plain if weights == {1} else edges), value) if weights else None


def _list_of_rows(value: Any, _name: str) -> Held | None:
    """Row v lists the neighbours of node v. An empty row 0 is left out if nothing leads there."""
    if not _is_list_of_rows(value) or not any(value):
        return None
    rows: Any = {v: _without_extras(row, range(len(value))) for v, row in enumerate(value)}
    entries = [entry for row in rows.values() for entry in row]
    if not pair_reader(rows) and not all(type(entry) is int for entry in entries):
        return None
    graph = adjacency(rows)
    if len(graph) > len(value) or sum(map(len, graph.values())) < 0.7 * len(entries):
        return None  # it has nodes with no row, or repeats as a grid does
    is_0_unused = not graph[0] and not any(0 in row for row in graph.values())
    if is_0_unused and graph.get(len(value) - 1) is not None:
        del graph[0]
    return Held("lists", graph, value)


def _is_list_of_rows(value: Any) -> bool:
    is_a_list = isinstance(value, list | tuple) and 1 < len(value) < MOST_ROWS
    return is_a_list and all(isinstance(row, CONTAINERS) for row in value)


def _edge_list(value: Any, name: str) -> Held | None:
    """Pairs of numbers could as well be a knapsack's items, so those must be called edges."""
    if not _is_list_of_rows(value) or {len(row) for row in value} not in ({2}, {3}):
        return None
    if not all(isinstance(row, list | tuple) and is_hashable(tuple(row)) for row in value):
        return None
    edges = [(*e[1:], e[0]) if is_number(e[0]) and isinstance(e[-1], str) else e for e in value]
    ends = [end for edge in edges for end in edge[:2]]
    if len(set(map(type, ends))) > 1 or len(set(ends)) == len(ends):
        return None
    if not (isinstance(ends[0], str) or _NAMES_OF_EDGES.search(name)):
        return None
    rows: dict[Any, Any] = {v: {} for v in ends}
    for edge in edges:
        rows[edge[0]][edge[1]] = None if is_pair(edge) else edge[2]
    return Held("edges", adjacency(rows), value)


_RECOGNISERS: list[Callable[[Any, str], Held | None]] = [
    _networkx,
    _dict_of_rows,
    _list_of_rows,
    _matrix,
    _edge_list,
]


def graphs_in(value: Any, name: str) -> list[Held]:
    """Every way in which it could be a graph. Its use will tell which it is."""
    found = []
    for recognise in _RECOGNISERS if may_be_graph(value) else ():
        with suppress(Exception):  # something in it cannot be a node
            if held := recognise(value, name):
                found.append(held._replace(graph=WatchedGraph(held.graph)))
    return found


def may_be_graph(value: Any) -> bool:
    """Return whether it has rows, whose contents can be read and hashed with no effect."""
    if isinstance(value, Maze) or is_array(value):
        return True
    rows = rows_of(value)
    if not (isinstance(rows, list | tuple | Mapping) and is_harmless(rows)):
        return False
    with suppress(Exception):
        first = next(iter(rows.values() if isinstance(rows, Mapping) else rows), ())
        has_rows = isinstance(first, (*CONTAINERS, Mapping))
        return has_rows and all(map(is_harmless, samples_in([rows]).values()))
    return False
