"""A graph as the algorithms take it, which is each node's neighbours in order.

It is read from any form in `graph_forms.py`, or from a table of pandas or SciPy, neither of which
is imported.
"""

import cmath
import sys
from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import chain
from typing import Any

import networkx as nx

from graphgames.algorithms import Node
from graphgames.inputs.graph_forms import (
    EdgeList,
    EdgeRows,
    GraphForm,
    Matrix,
    Networkx,
    as_networkx,
    described,
    entries_of,
    forms_of,
    from_entries,
    is_symmetric,
    plain_value,
    valid_node,
)
from graphgames.inputs.mazes import Maze
from graphgames.inputs.weights import (
    NO_DATA,
    EdgeData,
    weight_of,
)
from graphgames.support.errors import InputError, option
from graphgames.support.limits import MemoryGrowth
from graphgames.support.text import brief, count, is_hashable, listed, name

MOST_IMPLICIT_BYTES = 300_000_000
MOST_IMPLICIT_NODES = 2_750_000  # just short of where a dict doubles, and passes that at one stroke


class Adjacency(dict[Node, Collection[Node]]):
    """A graph as the algorithms take it.

    It is a dict from each node to its neighbours, and from those to their edges' attributes. Of
    repeated edges it has the lightest.
    """

    directed = False
    original: "nx.Graph[Any] | None" = None
    given: Any = None  # the value that it was read from, if an instructor's function is to get that
    maze: object = None  # the plan of the maze that it came from
    ends: tuple[Node, Node] | None = None  # the start and goal, if it was given as a whole maze
    places: Mapping[Node, complex] | None = None  # from "pos", with y pointing down
    distinct_weights: Collection[Any] = ()  # once `weighted` has checked them
    is_pinned = False  # the places are those of a picture, and must not change

    def edges(self) -> list[tuple[Node, Node]]:
        """List each edge once. An undirected edge starts at its earlier end."""
        rank = {v: i for i, v in enumerate(self)}
        return [(v, w) for v in self for w in self[v] if self.directed or rank[v] <= rank[w]]

    def one_way_edge(self) -> tuple[Node, Node] | None:
        return next(((v, w) for v in self for w in self[v] if v not in self[w]), None)

    def edge_labels(self) -> dict[tuple[Node, Node], str]:
        """Return the "label" attribute of each edge that has one."""
        data: Any = self
        pairs = ((v, w, data[v][w]) for v, w in self.edges())
        return {(v, w): name(d["label"]) for v, w, d in pairs if d and "label" in d}

    def weights(self) -> dict[tuple[Node, Node], Any]:
        """Return each edge's weight, or an empty dict if no edge has been given one."""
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
        """Return whether the graph that it came from has this edge more than once."""
        return self.original is not None and self.original.number_of_edges(v, w) > 1

    def has(self, node: object) -> bool:
        """Return whether this is a node. Unlike `in`, it does not raise for a list."""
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


def adjacency(
    graph: object, directed: bool | None = None, form: GraphForm | None = None
) -> Adjacency:
    """Read a graph in any form, or in the form that is given.

    It is undirected if it lists each edge both ways. A list of edges is, unless `directed` is true.
    """
    if is_table(graph):
        graph = from_table(graph, directed)
    if isinstance(graph, nx.Graph):
        found = Adjacency(Networkx().read(graph))
        found.original = graph
        found.directed, found.maze = graph.is_directed(), graph.graph.get("maze")
        found.places, found.is_pinned = _places(graph), graph.graph.get("pinned") is True
        return found
    form = form or _first_form(graph, directed)
    found = Adjacency(form.read(graph))
    found.directed = not is_symmetric(found)
    return found


def _first_form(graph: object, directed: bool | None) -> GraphForm:
    if forms := forms_of(graph, directed):
        return forms[0]
    if isinstance(graph, list | tuple | set | frozenset):
        return EdgeList(not directed)  # which will name the row that is no edge
    if isinstance(graph, Maze):
        raise InputError(
            "Expected a graph, but got a maze. Pass maze.graph and maze.start instead."
        )
    raise InputError(
        f"Expected a networkx graph or a dict of neighbour lists, but got {described(graph)}. "
        'Make a graph with gg.graph("A-B B-C"), or read one with gg.read_graph(path).'
    )


def _places(graph: "nx.Graph[Any]") -> dict[Node, complex] | None:
    """Return each node's place, if every one has a "pos" that is a pair of numbers."""
    try:
        places = {v: complex(data["pos"][0], -data["pos"][1]) for v, data in graph.nodes(data=True)}
    except (LookupError, TypeError, ValueError):
        return None
    return places if all(map(cmath.isfinite, places.values())) else None


def undirected(graph: Adjacency, needed_by: str) -> Adjacency:
    """Return the graph, or raise an InputError if it is directed."""
    if not graph.directed:
        return graph
    cause, edge = "this graph is directed", graph.one_way_edge()
    if not edge and graph.original is None:  # only its weights differ, which do not matter here
        graph.directed = False
        return graph
    if edge:
        v, w = map(name, edge)
        cause += f": it has an edge from {v} to {w} and none back"
    raise InputError(
        f"{needed_by} needs an undirected graph, but {cause}. Write edges as A-B, "
        "or ignore the directions with gg.graph(your_graph, directed=False)."
    )


def directed(graph: Adjacency, needed_by: str) -> Adjacency:
    """Return the graph as a directed one. Raise an InputError for an undirected networkx graph."""
    if graph.original is not None and not graph.directed and any(graph.values()):
        v, w = map(name, graph.edges()[0])
        raise InputError(
            f"{needed_by} needs a directed graph, but the edge {v}-{w} has no direction. "
            f"Write it as {v}->{w}, or read the file with {option('directed', True)}."
        )
    graph.directed = True
    return graph


def start_node(graph: Adjacency, start: object) -> Node:
    """Return the node to search from: by default the first, or None in an empty graph."""
    if start is not None:
        return known_node(graph, start, "start")
    if isinstance(graph, Implicit):
        raise InputError("A graph given as a function has no first node. Say where to start.")
    return next(iter(graph), None)


def known_node(graph: Adjacency, node: object, role: str, whole: str = "graph") -> Node:
    """Return the node, or raise an InputError if it is not in the graph."""
    if isinstance(graph, Implicit) or graph.has(node):
        return valid_node(node)
    if not graph:
        raise InputError(f"The {whole} is empty, so it has no {role} node. Add some nodes first.")
    alike = [v for v in graph if name(v).casefold() == name(node).casefold()]
    fix = f"Did you mean {alike[0]!r}?" if alike else f"Choose one of its nodes: {listed(graph)}."
    shown = repr(node) if isinstance(node, str) else brief(node)
    raise InputError(f"The {role} node {shown} is not in the {whole}. {fix}")


def is_table(value: object) -> bool:
    return hasattr(type(value), "tocoo") or hasattr(type(value), "itertuples")


def from_table(table: Any, directed: bool | None) -> "nx.Graph[Any]":
    return (
        _from_sparse(table, directed) if hasattr(table, "tocoo") else _from_frame(table, directed)
    )


def _from_rows(rows: EdgeRows, directed: bool | None) -> "nx.Graph[Any]":
    return as_networkx(rows, not is_symmetric(rows) if directed is None else directed)


def _from_matrix(names: list[Any], cells: Any, directed: bool | None) -> "nx.Graph[Any]":
    rows: Any = Matrix().read([list(map(plain_value, row)) for row in cells])
    return _from_rows({names[v]: {names[w]: rows[v][w] for w in rows[v]} for v in rows}, directed)


def _from_sparse(matrix: Any, directed: bool | None) -> "nx.Graph[Any]":
    """Read a sparse matrix. As in SciPy's own searches, a stored 0 is an edge."""
    if len(matrix.shape) != 2 or matrix.shape[0] != matrix.shape[1]:
        raise InputError(
            f"This sparse matrix is {' by '.join(map(str, matrix.shape))}, which is not square. "
            "Give each node a row and a column."
        )
    cells = matrix.tocsr().sorted_indices().tocoo()
    ends = zip(cells.row.tolist(), cells.col.tolist(), strict=True)
    entries = dict(zip(ends, cells.data.tolist(), strict=True))
    return _from_rows(from_entries(range(matrix.shape[0]), entries), directed)


def _from_frame(frame: Any, directed: bool | None) -> "nx.Graph[Any]":
    names, heads = frame.index.tolist(), frame.columns.tolist()
    is_labelled = len(heads) == len(names) == len({*names}) and {*names} == {*heads}
    if is_labelled and names != list(range(len(names))):
        return _from_matrix(names, frame[names].itertuples(index=False), directed)
    rows = list(frame.itertuples(index=False, name=None))  # which keeps the type of each column
    # The file readers are slow to load.
    from graphgames.inputs.formats.headers import named_ends
    from graphgames.inputs.weight_columns import DOUBT, weights_among

    ends = named_ends([str(head) for head in heads])
    if not ends and forms_of(rows)[:1] == [Matrix()]:
        return _from_matrix(heads, rows, directed)
    if len(heads) < 2:
        raise InputError(
            f"This table has {count(len(heads), 'column')}, but an edge has two ends. "
            "Give it a row for each edge, and a column for each end."
        )
    a, b = ends or (0, 1)
    others = [c for c in range(len(heads)) if c not in (a, b)]
    found = weights_among(
        {str(heads[c]): [plain_value(row[c]) for row in rows] for c in others}, None
    )
    weights = found.weights or [None] * len(rows)
    triples = ((row[a], row[b], weight) for row, weight in zip(rows, weights, strict=True))
    made = as_networkx(EdgeList(not directed).read(triples), bool(directed))
    if found.doubt:
        several = 'Its table has several columns of numbers: name one "weight".'
        made.graph[DOUBT] = several if found.rivals else found.doubt
    return made
