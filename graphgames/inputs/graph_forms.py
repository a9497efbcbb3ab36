"""The forms in which Python code holds a graph, such as neighbour lists, a matrix or edges.

Each form can `read` a value into rows of edges, and `write` a graph as such a value. This is the
only module that knows them, so a value means the same to `gg.graph`, `animate`, `check` and
`gg.topic`. `forms_of` says which forms a graph may be in. `likely_forms` is for a value that nobody
has said is a graph.
"""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from math import inf
from typing import Any, ClassVar, NamedTuple

import networkx as nx

from graphgames.algorithms import Node
from graphgames.inputs.weights import (
    NO_DATA,
    EdgeData,
    edge_data,
    in_order,
    is_number,
    is_pair,
    lightest,
    merged,
    weight_of,
)
from graphgames.support.errors import InputError
from graphgames.support.text import brief, is_hashable, name, natural

# What a form reads: from each node to its neighbours, and from those to their edges' attributes.
EdgeRows = dict[Node, dict[Node, EdgeData]]
# What a form writes: from each node to a list of its neighbours, or to a dict of their weights.
PlainGraph = Mapping[Any, Any]

NAMES_OF_EDGES = re.compile(r"edge|connection|prereq|link|graph|road|flight|arc|dependenc", re.I)
_ROWS = (list, tuple, set, frozenset, Mapping)


class GraphForm:
    """One way to hold a graph."""

    shape: ClassVar[str]  # "networkx", "dict", "lists", "matrix" or "edges"
    needs_numbers: ClassVar[bool] = False  # whether its nodes are places in a list

    @property
    def words(self) -> str:
        """Describe it, as in "a dict of lists"."""
        raise NotImplementedError

    def read(self, value: Any) -> EdgeRows:
        """Return the edges from each node. Of repeated edges, only the lightest is kept."""
        raise NotImplementedError

    def write(self, graph: PlainGraph) -> Any:
        raise NotImplementedError


@dataclass(frozen=True)
class Networkx(GraphForm):
    is_directed: bool = False  # whether to write a DiGraph, even if every edge goes both ways
    shape = "networkx"
    words = "a networkx graph"

    def read(self, value: "nx.Graph[Any]") -> EdgeRows:
        rows: Any = value.adjacency()
        if value.is_multigraph():
            return {v: {w: lightest(row[w].values()) for w in row} for v, row in rows}
        return dict(rows)

    def write(self, graph: PlainGraph) -> "nx.Graph[Any]":
        rows = NeighbourDict(LISTS).read(graph)
        return as_networkx(rows, self.is_directed or not is_symmetric(rows))


class RowStyle(NamedTuple):
    """How one node's neighbours are listed."""

    words: str
    write: Callable[[Any], Any]  # it is given a row of a PlainGraph
    node_place: int | None = None  # in each entry, if the entries are pairs with a weight


def _weights(row: Any) -> dict[Node, Any]:
    return dict(row) if isinstance(row, dict) else dict.fromkeys(row, 1)


LISTS = RowStyle("lists", list)
SETS = RowStyle("sets", set)
WEIGHTS = RowStyle("dicts of weights", _weights)
ATTRIBUTES = RowStyle(
    "dicts of attributes", lambda row: {w: {"weight": x} for w, x in _weights(row).items()}
)
PAIRS = RowStyle("lists of (node, weight)", lambda row: list(_weights(row).items()), 0)
TURNED_PAIRS = RowStyle(
    "lists of (weight, node)", lambda row: [(x, w) for w, x in _weights(row).items()], 1
)


@dataclass(frozen=True)
class NeighbourDict(GraphForm):
    """A dict from each node to its neighbours. A node with none may be left out."""

    style: RowStyle
    shape = "dict"

    @property
    def words(self) -> str:
        return f"a dict of {self.style.words}"

    def read(self, value: Mapping[Any, Any]) -> EdgeRows:
        rows = {valid_node(v): self._row(entries_of(v, row)) for v, row in value.items()}
        return rows | {w: {} for row in rows.values() for w in row if w not in rows}

    def _row(self, entries: Collection[Any]) -> dict[Node, EdgeData]:
        if isinstance(entries, Mapping):
            return {valid_node(w): edge_data(weight) for w, weight in entries.items()}
        if (place := self.style.node_place) is None:
            return dict.fromkeys(map(valid_node, entries), NO_DATA)
        if not all(map(is_pair, entries)):
            raise InputError(f"{brief(entries)} has no weights. Give {self.style.words}.")
        return merged((valid_node(pair[place]), edge_data(pair[1 - place])) for pair in entries)

    def write(self, graph: PlainGraph) -> dict[Node, Any]:
        return {v: self.style.write(row) for v, row in graph.items()}


@dataclass(frozen=True)
class NeighbourLists(GraphForm):
    """A list in which row v has the neighbours of node v."""

    style: RowStyle
    shape = "lists"
    needs_numbers = True

    @property
    def words(self) -> str:
        return f"a list of {self.style.words}"

    def read(self, value: Sequence[Any]) -> EdgeRows:
        return NeighbourDict(self.style).read(dict(enumerate(map(plain_value, value))))

    def write(self, graph: PlainGraph) -> list[Any]:
        return [self.style.write(graph.get(v, ())) for v in places(graph)]


@dataclass(frozen=True)
class Matrix(GraphForm):
    """A square table with an edge's weight in each cell. If those are all 1, it has no weights."""

    no_edge: Any = 0  # if this is infinity or None, then 0 off the diagonal is a weight
    diagonal: Any = 0
    shape = "matrix"
    needs_numbers = True

    @classmethod
    def like(cls, value: Any) -> "Matrix":
        """Return the form that fills its empty cells as this matrix does."""
        rows = plain_rows(value)
        cells = (x for v, row in enumerate(rows) for w, x in enumerate(row) if v != w)
        return cls(next((x for x in cells if x != 0 and not is_edge(x)), 0), rows[0][0])

    @property
    def words(self) -> str:
        return "a matrix" if self.no_edge == 0 else f"a matrix with {self.no_edge} for no edge"

    def read(self, value: Any) -> EdgeRows:
        rows = plain_rows(value)
        if any(len(row) != len(rows) for row in rows):
            raise InputError(f"{brief(value)} is not square. Give each node a row and a column.")
        entries = {
            (v, w): x
            for v, row in enumerate(rows)
            for w, x in enumerate(row)
            if is_edge(x) or (x == 0 and self.no_edge != 0 and v != w)
        }
        return from_entries(range(len(rows)), entries)

    def write(self, graph: PlainGraph) -> list[list[Any]]:
        rows = [{v: self.diagonal} | _weights(graph.get(v, ())) for v in places(graph)]
        return [[row.get(w, self.no_edge) for w in range(len(rows))] for row in rows]


@dataclass(frozen=True)
class EdgeList(GraphForm):
    """A list of pairs of nodes, or of triples with a weight. A node with no edges is left out."""

    is_two_way: bool = False
    has_weight_first: bool = False
    is_backwards: bool = False  # as a course and then its prerequisite are
    shape = "edges"

    @property
    def words(self) -> str:
        if self.is_backwards:
            return "a list of [later, earlier] pairs"
        edges = "edges that go both ways" if self.is_two_way else "one-way edges"
        return f"a list of {edges}{', each with its weight first' * self.has_weight_first}"

    def edges(self, value: Any) -> list[tuple[Node, Node, EdgeData]]:
        """List the edges in the order in which they are written."""
        found = []
        for number, row in enumerate(plain_rows(value), 1):
            if not isinstance(row, tuple | list) or len(row) not in (2, 3):
                raise InputError(
                    f"Edge {number} is {brief(row)}, which is not a pair, nor a pair and a weight. "
                    'Write an edge as ("A", "B") or ("A", "B", 4). A matrix must be square.'
                )
            v, w, *weight = map(plain_value, [*row[1:], row[0]] if self.has_weight_first else row)
            v, w = (w, v) if self.is_backwards else (v, w)
            found.append((valid_node(v), valid_node(w), edge_data(*weight or [None])))
        return found

    def read(self, value: Any) -> EdgeRows:
        ends: dict[Node, list[tuple[Node, EdgeData]]] = {}
        for v, w, data in self.edges(value):
            ends.setdefault(v, []).append((w, data))
            ends.setdefault(w, []).extend([(v, data)] if self.is_two_way else [])
        return {v: merged(row) for v, row in ends.items()}

    def write(self, graph: PlainGraph) -> Any:
        """List the edges. Some two-way ones are turned round, to catch code that reads one way."""
        rank, edges = {v: i for i, v in enumerate(graph)}, []
        for v, row in graph.items():
            for w in (w for w in row if not self.is_two_way or rank[v] <= rank[w]):
                is_turned = self.is_two_way and (rank[v] + rank[w]) % 3 == 2
                ends = [w, v] if is_turned or self.is_backwards else [v, w]
                weight = [row[w]] if isinstance(row, dict) else []
                edges.append(weight + ends if self.has_weight_first else ends + weight)
        return edges

    def turned(self, value: Any) -> Any:
        """Return the same list with every other edge written the other way round."""
        at, edges = int(self.has_weight_first), [list(row) for row in plain_rows(value)]
        for edge in edges[::2]:
            edge[at : at + 2] = edge[at : at + 2][::-1]
        return edges


@dataclass(frozen=True)
class EdgeDict(EdgeList):
    """A dict from each pair of nodes to its weight, as in {("A", "B"): 4}."""

    @property
    def words(self) -> str:
        return super().words.replace("list", "dict")

    def edges(self, value: Any) -> list[tuple[Node, Node, EdgeData]]:
        return super().edges([(*edge, weight) for edge, weight in value.items()])

    def write(self, graph: PlainGraph) -> Any:
        edges = super().write(NeighbourDict(WEIGHTS).write(graph))
        return {(v, w): weight for v, w, weight in edges}

    def turned(self, value: Any) -> Any:
        return {edge if i % 2 else edge[::-1]: value[edge] for i, edge in enumerate(value)}


def forms_of(value: Any, directed: bool | None = None) -> list[GraphForm]:
    """List the forms that a graph may be in. The first is the one that the manual gives it.

    Edges do not say whether they go both ways. They are taken to, unless `directed` is true.
    """
    if isinstance(value, nx.Graph):
        return [Networkx(value.is_directed())]
    if isinstance(value, Mapping) and _is_keyed_by_edges(value):
        has_two_weights = any(value.get(edge[::-1], x) != x for edge, x in value.items())
        return [EdgeDict(not (has_two_weights if directed is None else directed))]
    if isinstance(value, Mapping):
        return [NeighbourDict(_style_of(value))]
    if not (isinstance(value, list | tuple | set | frozenset) or getattr(value, "ndim", 0) == 2):
        return []
    rows = plain_rows(value)
    if not all(isinstance(row, _ROWS) for row in rows):
        return []
    matrix, edges = [Matrix()] * _is_square(rows), _edge_list_forms(rows, not directed)
    lists = [] if isinstance(value, set | frozenset) else _neighbour_list_forms(rows)
    if matrix and _is_surely_a_matrix(rows):
        return [*matrix, *edges, *lists]
    if edges and lists and _is_surely_neighbour_lists(rows, lists[0]):
        return [*lists, *edges]
    return [*edges, *lists, *matrix]


def _is_keyed_by_edges(value: Mapping[Any, Any]) -> bool:
    are_edges = (
        isinstance(key, tuple) and len(key) == 2 and is_number(value[key]) for key in value
    )
    return bool(value) and all(are_edges)


def _style_of(rows: Mapping[Any, Any]) -> RowStyle:
    """Tell how some rows list their neighbours.

    A pair may be a node and a weight, or a node by itself, as a grid's cell is. In that case it is
    like the keys, and its parts are not.
    """
    listed = [row for row in rows.values() if isinstance(row, list | tuple | set | frozenset)]
    if any(listed) and all(is_pair(entry) for row in listed for entry in row):
        pairs, types = [entry for row in listed for entry in row], {type(v) for v in rows}
        are_nodes = any(is_hashable(pair) and pair in rows for pair in pairs)
        for style, node, weight in () if are_nodes else ((PAIRS, 0, 1), (TURNED_PAIRS, 1, 0)):
            are_alike = all(type(p[node]) in types and is_hashable(p[node]) for p in pairs)
            if all(is_hashable(p[node]) and p[node] in rows for p in pairs) or (
                are_alike and any(p[node] in rows or is_number(p[weight]) for p in pairs)
            ):
                return style
    first = next((row for row in rows.values() if isinstance(row, _ROWS) and row), [])
    if isinstance(first, Mapping):
        return ATTRIBUTES if any(isinstance(x, Mapping) for x in first.values()) else WEIGHTS
    return SETS if isinstance(first, set | frozenset) else LISTS


def _is_square(rows: list[Any]) -> bool:
    if not (rows and all(isinstance(row, list | tuple) and len(row) == len(rows) for row in rows)):
        return False
    return all(cell is None or isinstance(cell, int | float) for row in rows for cell in row)


def _is_surely_a_matrix(rows: list[Any]) -> bool:
    """Two by two is two edges. Three by three may be three, unless it has a matrix's diagonal."""
    if len(rows) != 3:
        return len(rows) > 3
    if any(cell is None or not cell < inf for row in rows for cell in row[:2]):
        return True
    are_bits = all(cell in (0, 1) for row in rows for cell in row)
    return are_bits or not any(is_edge(row[i]) for i, row in enumerate(rows))


def _edge_list_forms(rows: list[Any], is_two_way: bool) -> list[GraphForm]:
    if not all(isinstance(row, list | tuple) and len(row) in (2, 3) for row in rows):
        return []
    if any(isinstance(row[0], list) or isinstance(row[-1], list) for row in rows):
        return []
    if any(len(row) == 3 and isinstance(row[2], tuple) for row in rows):
        return []
    usual, turned = EdgeList(is_two_way), EdgeList(is_two_way, has_weight_first=True)
    if not (rows and all(len(row) == 3 and is_number(row[0]) for row in rows)):
        return [usual]
    are_named = all(isinstance(end, str) for row in rows for end in row[1:])
    return [turned] if are_named else [usual, turned]


def _neighbour_list_forms(rows: list[Any]) -> list[GraphForm]:
    style = _style_of(dict(enumerate(rows)))
    place = style.node_place
    nodes = (entry if place is None else entry[place] for row in rows for entry in row)
    with suppress(LookupError, TypeError):
        if rows and all(type(v) is int and 0 <= v < len(rows) for v in nodes):
            return [NeighbourLists(style)]
    return []


def _is_surely_neighbour_lists(rows: list[Any], form: GraphForm) -> bool:
    """Return whether rows that could be edges are not.

    They are not if they differ in length, or if they give each weighted edge at both its ends.
    """
    graph = form.read(rows)
    if any(isinstance(row, tuple) or v in graph[v] for v, row in enumerate(rows)):
        return False
    return len({len(row) for row in rows}) > 1 or (is_pair(rows[0][0]) and is_symmetric(graph))


def likely_forms(value: Any, variable: str = "") -> list[GraphForm]:
    """List the forms in which a value looks like a graph, though it may be a table or a grid.

    Pairs of numbers could as well be a knapsack's items, so their `variable` must call them edges.
    """
    found = []
    for form in forms_of(value, directed=True):
        with suppress(InputError):
            if form.shape == "networkx" or _looks_like_a_graph(value, form, variable):
                found.append(form)
    return found


def _looks_like_a_graph(value: Any, form: GraphForm, variable: str) -> bool:
    graph = form.read(value)
    types, edges = {type(v) for v in graph}, sum(map(len, graph.values()))
    if form.shape == "dict":
        leads_to_a_key = any(w in value for row in graph.values() for w in row)
        are_records = all(isinstance(row, Mapping) for row in value.values()) and len(value) > 1
        is_a_table = are_records and edges and not leads_to_a_key
        return bool(value) and types <= {type(v) for v in value} and not is_a_table
    if form.shape == "lists":  # a grid repeats its entries
        return len(value) > 1 and edges > 0 and edges >= 0.7 * sum(map(len, value))
    if form.shape == "matrix":
        return len(value) > 1 and edges > 0 and len({value[v][v] for v in range(len(value))}) == 1
    is_named = bool(NAMES_OF_EDGES.search(variable))
    return len(types) == 1 and (is_named or (types == {str} and len(graph) < 2 * len(value)))


def is_symmetric(rows: Any) -> bool:
    """Return whether every edge is listed at both its ends, with one weight."""
    return all(
        v in rows[w] and (rows[w][v] is data or weight_of(rows[w][v]) == weight_of(data))
        for v in rows
        for w, data in rows[v].items()
    )


def plain_graph(rows: Any, has_weights: bool) -> dict[Node, Any]:
    """Turn what a form reads into what a form writes."""
    if not has_weights:
        return {v: list(row) for v, row in rows.items()}
    return {v: {w: weight_of(data) for w, data in row.items()} for v, row in rows.items()}


def as_networkx(rows: Any, directed: bool) -> "nx.Graph[Any]":
    """Make a networkx graph with the same order. An edge with two weights gets the lighter."""
    made: nx.Graph[Any] = nx.DiGraph() if directed else nx.Graph()
    made.add_nodes_from(rows)
    made.add_edges_from(
        (v, w, dict(data))
        for v in rows
        for w, data in rows[v].items()
        if directed or (v not in made[w] and lightest([data, rows[w].get(v, data)]) is data)
    )
    return in_order(made, rows)


def from_entries(nodes: Iterable[Node], entries: Mapping[tuple[Any, Any], Any]) -> EdgeRows:
    """Make rows from the cells of a matrix that are edges. If they are all 1, it has no weights."""
    has_weights = any(x != 1 for x in entries.values())
    rows: EdgeRows = {v: {} for v in nodes}
    for (v, w), x in entries.items():
        rows[v][w] = edge_data(x if has_weights else None)
    return rows


def is_edge(cell: Any) -> bool:
    return cell not in (None, 0, inf, "", "-") and cell == cell


def places(graph: Collection[Any]) -> range:
    """Return the places in a list for some numbered nodes. With nodes from 1, place 0 is unused."""
    return range(max(graph) + 1)


def plain_value(value: Any) -> Any:
    """Return Python's own values in place of numpy's, and None in place of pandas' NA."""
    if type(value).__name__ == "NAType":
        return None
    return value.tolist() if hasattr(value, "tolist") else value


def plain_rows(value: Any) -> list[Any]:
    rows = sorted(value, key=brief) if isinstance(value, set | frozenset) else plain_value(value)
    return [plain_value(row) for row in rows]


def valid_node(node: object) -> Node:
    if node is None or not is_hashable(node) or node != node:
        raise InputError(
            f"{brief(node)} cannot be a node. Name nodes with strings, numbers or tuples."
        )
    return node


def entries_of(v: Node, given: object, most: int | None = None) -> Collection[Any]:
    """Return what is listed for a node, in a fixed order. A dict stays a dict."""
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        raise InputError(
            f"The neighbours of {name(v)} should be a list, but are {described(given)}. "
            "Put them in square brackets, or write [] for none."
        )
    if isinstance(given, set | frozenset):  # whose order changes from run to run
        given = sorted(given, key=natural)
    return given if isinstance(given, Mapping) else list(islice(given, most))


def described(value: object) -> str:
    if isinstance(value, str):
        return f'the text "{brief(value)}"'
    return "None" if value is None else f"the {type(value).__name__} {brief(value)}"
