"""Any graph that an algorithm accepts, checked and seen as each node's neighbours in order."""

import cmath
import sys
from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import chain, islice
from typing import Any

import networkx as nx

from graphgames.algorithms import Node
from graphgames.inputs.mazes import Maze
from graphgames.inputs.weights import (
    NO_DATA,
    EdgeData,
    edge_data,
    lightest,
    merged,
    pair_reader,
    weight_of,
)
from graphgames.support.errors import InputError
from graphgames.support.memory import MemoryGrowth
from graphgames.support.options import option
from graphgames.support.text import brief, is_hashable, listed, name, natural

MOST_IMPLICIT_BYTES = 300_000_000
MOST_IMPLICIT_NODES = 2_750_000  # just short of where a dict doubles, and passes that at one stroke


class Adjacency(dict[Node, Collection[Node]]):
    """A dict from each node to its neighbours, and from those to their edges' attributes.

    Of repeated edges it has the lightest.
    """

    directed = False
    original: "nx.Graph[Any] | None" = None
    maze: object = None  # the plan of the maze that it came from
    ends: tuple[Node, Node] | None = None  # the start and goal, if it was given as a whole maze
    places: Mapping[Node, complex] | None = None  # from "pos", with y pointing down
    distinct_weights: Collection[Any] = ()  # once `weighted` has checked them
    is_pinned = False  # the places are those of a picture, and must not change

    def edges(self) -> list[tuple[Node, Node]]:
        """Each edge once; an undirected edge starts at its earlier end."""
        rank = {v: i for i, v in enumerate(self)}
        return [(v, w) for v in self for w in self[v] if self.directed or rank[v] <= rank[w]]

    def one_way_edge(self) -> tuple[Node, Node] | None:
        return next(((v, w) for v in self for w in self[v] if v not in self[w]), None)

    def edge_labels(self) -> dict[tuple[Node, Node], str]:
        """The "label" attributes of a networkx graph's edges."""
        data: Any = self
        pairs = ((v, w, data[v][w]) for v, w in self.edges())
        return {(v, w): name(d["label"]) for v, w, d in pairs if d and "label" in d}

    def weights(self) -> dict[tuple[Node, Node], Any]:
        """Of each edge, or else of none, if none has been given one."""
        rows: Any = self
        if not any("weight" in data for data in filter(None, self._data())):
            return {}
        return {(v, w): weight_of(rows[v][w]) for v, w in self.edges()}

    def has_unequal_weights(self) -> bool:
        weights = map(weight_of, self._data())
        first = next(weights, None)
        return any(self._data()) and any(weight != first for weight in weights)

    def _data(self) -> Iterable[EdgeData]:
        return chain.from_iterable(row.values() for row in self.values() if isinstance(row, dict))

    def is_repeated(self, v: Node, w: Node) -> bool:
        """Whether the graph that it came from has this edge more than once."""
        return self.original is not None and self.original.number_of_edges(v, w) > 1

    def has(self, node: object) -> bool:
        """Like `in`, but false rather than an error for a list."""
        return is_hashable(node) and node in self


class Implicit(Adjacency):
    """A graph given by a function. Its nodes are known only as a search meets them."""

    directed = True

    def __init__(self, neighbours: Callable[[Any], Iterable[Node]]) -> None:
        self.neighbours = neighbours
        self.met = self.bytes_met = 0  # a node counts each time that it is met
        self.growth = MemoryGrowth()

    def row(self, v: Node) -> Collection[Node]:
        entries = entries_of(v, self.neighbours(v), MOST_IMPLICIT_NODES + 1)
        return dict.fromkeys(map(valid_node, entries), NO_DATA)

    def __missing__(self, v: Node) -> Collection[Node]:
        found = self.row(v)
        size = sum(sys.getsizeof(w) + 72 for w in found)
        self.met, self.bytes_met = self.met + len(found), self.bytes_met + size
        used = max(self.bytes_met, self.growth.after(size))
        if used > MOST_IMPLICIT_BYTES or self.met > MOST_IMPLICIT_NODES:
            raise InputError(
                f"The search has met {self.met:,} nodes, and more would pass its limit of "
                f"{MOST_IMPLICIT_BYTES // 10**6} MB, so the graph may be infinite. "
                "Give a goal that can be reached, or make the function give fewer neighbours."
            )
        return found


def adjacency(graph: object) -> Adjacency:
    """From a networkx graph, or a dict, which is undirected if it lists each edge both ways."""
    if isinstance(graph, nx.Graph):
        found = Adjacency(graph.adjacency())
        if graph.is_multigraph():
            rows: Any = found.items()
            found = Adjacency((v, {w: lightest(row[w].values()) for w in row}) for v, row in rows)
        found.original = graph
        found.directed, found.maze = graph.is_directed(), graph.graph.get("maze")
        found.places, found.is_pinned = _places(graph), graph.graph.get("pinned") is True
        return found
    if isinstance(graph, Mapping):
        return _from_dict(graph)
    if isinstance(graph, Maze):
        raise InputError(
            "Expected a graph, but got a maze. Pass maze.graph and maze.start instead."
        )
    raise InputError(
        f"Expected a networkx graph or a dict of neighbour lists, but got {_kind(graph)}. "
        'Make a graph with gg.graph("A-B B-C"), or read one with gg.read_graph(path).'
    )


def _from_dict(graph: Mapping[Any, Any]) -> Adjacency:
    given = {valid_node(v): entries_of(v, row) for v, row in graph.items()}
    as_pair = pair_reader(given)

    def row(entries: Collection[Any]) -> dict[Node, EdgeData]:
        if isinstance(entries, Mapping):
            pairs: Iterable[Any] = entries.items()
        elif as_pair:
            pairs = map(as_pair, entries)
        else:
            return dict.fromkeys(map(valid_node, entries), NO_DATA)
        return merged((valid_node(w), edge_data(weight)) for w, weight in pairs)

    rows = {v: row(entries) for v, entries in given.items()}
    rows |= {w: {} for ws in rows.values() for w in ws if w not in rows}
    found = Adjacency(rows)
    found.directed = any(
        v not in rows[w] or (rows[w][v] is not data and weight_of(rows[w][v]) != weight_of(data))
        for v in rows
        for w, data in rows[v].items()
    )
    return found


def _places(graph: "nx.Graph[Any]") -> dict[Node, complex] | None:
    """If every node has a "pos" that is a pair of numbers."""
    try:
        places = {v: complex(data["pos"][0], -data["pos"][1]) for v, data in graph.nodes(data=True)}
    except (LookupError, TypeError, ValueError):
        return None
    return places if all(map(cmath.isfinite, places.values())) else None


def searchable(graph: object) -> Adjacency:
    """As `adjacency`, or from a function that gives a node's neighbours."""
    return Implicit(graph) if callable(graph) else adjacency(graph)


def undirected(graph: object, needed_by: str) -> Adjacency:
    """As `adjacency`, but refusing a directed graph."""
    found = adjacency(graph)
    if not found.directed:
        return found
    cause, edge = "this graph is directed", found.one_way_edge()
    if not edge and isinstance(graph, Mapping):  # only its weights differ, which do not matter here
        found.directed = False
        return found
    if edge:
        v, w = map(name, edge)
        cause += f": it has an edge from {v} to {w} and none back"
    raise InputError(
        f"{needed_by} needs an undirected graph, but {cause}. Write edges as A-B, "
        "or ignore the directions with gg.graph(your_graph, directed=False)."
    )


def directed(graph: object, needed_by: str) -> Adjacency:
    """As `adjacency`, but refusing an undirected graph. A dict's edges all have a direction."""
    found = adjacency(graph)
    if isinstance(graph, nx.Graph) and not found.directed and any(found.values()):
        v, w = map(name, next(iter(graph.edges())))
        raise InputError(
            f"{needed_by} needs a directed graph, but the edge {v}-{w} has no direction. "
            f"Write it as {v}->{w}, or read the file with {option('directed', True)}."
        )
    found.directed = True
    return found


def start_node(graph: Adjacency, start: object) -> Node:
    """The node to search from: by default the first, or None in an empty graph."""
    if start is not None:
        return known_node(graph, start, "start")
    if isinstance(graph, Implicit):
        raise InputError("A graph given as a function has no first node. Say where to start.")
    return next(iter(graph), None)


def known_node(graph: Adjacency, node: object, role: str, whole: str = "graph") -> Node:
    """The node, if it is in the graph."""
    if isinstance(graph, Implicit) or graph.has(node):
        return valid_node(node)
    if not graph:
        raise InputError(f"The {whole} is empty, so it has no {role} node. Add some nodes first.")
    alike = [v for v in graph if name(v).casefold() == name(node).casefold()]
    fix = f"Did you mean {alike[0]!r}?" if alike else f"Choose one of its nodes: {listed(graph)}."
    shown = repr(node) if isinstance(node, str) else brief(node)
    raise InputError(f"The {role} node {shown} is not in the {whole}. {fix}")


def valid_node(node: object) -> Node:
    if node is None or not is_hashable(node) or node != node:
        raise InputError(
            f"{brief(node)} cannot be a node. Name nodes with strings, numbers or tuples."
        )
    return node


def entries_of(v: Node, given: object, most: int | None = None) -> Collection[Any]:
    """What is listed for a node, in a fixed order. A dict stays a dict."""
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        raise InputError(
            f"The neighbours of {name(v)} should be a list, but are {_kind(given)}. "
            "Put them in square brackets, or write [] for none."
        )
    if isinstance(given, set | frozenset):  # whose order changes from run to run
        given = sorted(given, key=natural)
    return given if isinstance(given, Mapping) else list(islice(given, most))


def _kind(value: object) -> str:
    if isinstance(value, str):
        return f'the text "{brief(value)}"'
    return "None" if value is None else f"the {type(value).__name__} {brief(value)}"
