"""The ways to hand over a graph and its nodes, and the helpers that a search of one may take."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from math import inf
from typing import Any

import networkx as nx

from graphgames.inputs import estimates
from graphgames.inputs.kinds import Case, Graphs, WeightedGraphs
from graphgames.inputs.weights import weight_of
from graphgames.student_code.checking.answers import is_number
from graphgames.student_code.checking.forms.filler import (
    FIRST_NUMBER,
    SIZE,
    Filler,
    Input,
    constant,
)

GRAPH = r"g|gr|\w*graph\w*|adj\w*|\w*_adj\w*|net\w*|neighbou?rs|tree|map|roads|links|edges"
EDGES = r"\w*edge\w*|connections|pairs|links|roads|times|flights|arcs|dependenc\w*|relations|e"
MATRIX = r"\w*mat\w*|m|is_?connected|grid|joined|costs?|weights|w"
START = r"s|u|v|start\w*|source\w*|src|root|first|origin|init\w*|begin\w*|node|vertex|"
START += r"cur\w*|at|\w*_start"
GOAL = r"t|d|e|goal\w*|end\w*|target\w*|dest\w*|dst|stop\w*|finish|to|last|final\w*|sink"
SEEN = r"vis\w*|\w*visited\w*|seen|marked|marks|explored|discovered|used|done|closed\w*|been|known"
COLLECTED = (
    r"res\w*|out\w*|order\w*|path|stack|queue|q|ans\w*|found|acc\w*|\w*list|traversal|bridges"
)
LABELS = (
    r"dist\w*|d|level\w*|depth\w*|disc\w*|low\w*|tin|ids?|colou?rs?|parents?|prev\w*|pred\w*|pre"
)
HEURISTIC = r"h|costs?|h_\w*|hints?|heur\w*|\w*_heuristics?|estimates?"
Rows = dict[Any, Any]  # from each node to a list of its neighbours, or to a dict of their weights
Edge = tuple[Any, ...]  # two nodes, and perhaps a weight


def is_undirected(graph: Rows) -> bool:
    return all(
        v in graph[w] and weight(graph, v, w) == weight(graph, w, v) for v, w in ends_of(graph)
    )


def ends_of(graph: Rows) -> Iterator[tuple[Any, Any]]:
    return ((v, w) for v in graph for w in graph[v])


def weight(graph: Rows, v: Any, w: Any) -> Any:
    return graph[v][w] if isinstance(graph[v], dict) else 1


def has_a_lone_node(graph: Rows) -> bool:
    return len({end for edge in ends_of(graph) for end in edge}) < len(graph)


def edges_of(graph: Rows, once: bool = False) -> list[list[Any]]:
    """List the edges, with any weights. Of those that are given once, some are turned round."""
    rank, edges = {v: i for i, v in enumerate(graph)}, []
    for v, w in ends_of(graph):
        if not once or rank[v] <= rank[w]:
            ends = [w, v] if once and (rank[v] + rank[w]) % 3 == 2 else [v, w]
            edges.append([*ends, graph[v][w]] if isinstance(graph[v], dict) else ends)
    return edges


def _places(graph: Rows) -> range:
    """Return the places in a list for these nodes. With nodes from 1, place 0 is unused."""
    return range(max(graph) + 1)


def _listed(row_of: Callable[[Any], Any], graph: Rows) -> list[Any]:
    return [row_of(graph[v]) if v in graph else row_of({}) for v in _places(graph)]


def _matrix(none: float, graph: Rows) -> list[list[Any]]:
    places = _places(graph)
    return [
        [weight(graph, v, w) if w in graph.get(v, ()) else 0 if v == w else none for w in places]
        for v in places
    ]


def _pairs(row: Any) -> list[tuple[Any, Any]]:
    return list(row.items())


def _turned_pairs(row: Any) -> list[tuple[Any, Any]]:
    return [(cost, w) for w, cost in row.items()]


def _turned_edges(graph: Rows) -> list[list[Any]]:
    return [edge[::-1] for edge in edges_of(graph)]


class _Reader:
    """Reads a graph from an example's value, in each of the forms. It raises if that fails."""

    def __init__(self, kind: Graphs) -> None:
        self.kind, self.is_weighted = kind, isinstance(kind, WeightedGraphs)

    def graph(self, nodes: Any, edges: list[Edge]) -> Rows:
        nodes = list(dict.fromkeys([*nodes, *(end for edge in edges for end in edge[:2])]))
        if any(
            len(edge) != 2 + self.is_weighted or not all(map(is_number, edge[2:])) for edge in edges
        ):
            raise ValueError
        if all(type(v) is int for v in nodes):
            nodes.sort()
        rows: Rows = {v: {} for v in nodes}
        for v, w, *cost in edges:
            rows[v][w] = cost[0] if cost else 1
        graph = rows if self.is_weighted else {v: list(row) for v, row in rows.items()}
        if self.kind.directed is False and not is_undirected(graph):
            raise ValueError
        return graph

    def from_a_dict(self, members: Callable[[Any], Any], value: Any, _case: Case) -> Rows:
        edges = [(v, *member) for v, row in value.items() for member in members(row)]
        graph = self.graph(value, edges)
        return {v: graph[v] for v in (*value, *graph)}

    def from_a_list(self, members: Callable[[Any], Any], value: Any, case: Case) -> Rows:
        rows = dict(list(enumerate(value))[case[FIRST_NUMBER] :])
        return self.from_a_dict(members, rows, case)

    def from_a_matrix(self, none: float, value: Any, case: Case) -> Rows:
        nodes = range(case[FIRST_NUMBER], len(value))
        pairs = [(v, w) for v in nodes for w in nodes if v != w and value[v][w] != none]
        return self.graph(nodes, [(v, w, value[v][w])[: 2 + self.is_weighted] for v, w in pairs])

    def from_edges(self, way: str, value: Any, _case: Case) -> Rows:
        if not isinstance(value, list | tuple | set) or any(isinstance(e, str) for e in value):
            raise TypeError
        edges: list[Edge] = []
        for v, w, *cost in value:
            if way == "both" and (w, v, *cost) in edges and (v, w, *cost) in edges:
                raise ValueError  # it is given twice
            edges += [(v, w, *cost)] * (way != "back") + [(w, v, *cost)] * (way != "forward")
        return self.graph((), edges)

    def from_networkx(self, value: Any, _case: Case) -> Rows:
        if not isinstance(value, nx.Graph):
            raise TypeError
        edges = [(v, w, weight_of(data)) for v in value for w, data in value[v].items()]
        return self.graph(value, [edge[: 2 + self.is_weighted] for edge in edges])

    def with_nodes(self, nodes: Any, graph: Rows) -> Rows:
        """Add the nodes that no edge mentions. The graph may have no others."""
        if not set(graph) <= set(nodes):
            raise ValueError
        return {v: graph.get(v, {} if self.is_weighted else []) for v in nodes}


def _each_node(row: Any) -> list[Edge]:
    if isinstance(row, Mapping | str):
        raise TypeError
    return [(w,) for w in row]


def graph_fillers(role: str, kind: Graphs) -> Iterator[Filler]:
    """Yield the forms of a graph and then its helpers. The first two are the course's own."""
    form, reader = Input(role).form, _Reader(kind)
    rows: dict[str, tuple[Callable[[Any], Any], Any]] = {"lists": (list, _each_node)}
    if reader.is_weighted:
        rows = {
            "dicts of weights": (dict, _pairs),
            "lists of (node, weight)": (_pairs, list),
            "lists of (weight, node)": (_turned_pairs, lambda row: [pair[::-1] for pair in row]),
        }
    for number, (words, (row_of, members)) in enumerate(rows.items()):
        whole = partial(lambda row_of, graph: {v: row_of(graph[v]) for v in graph}, row_of)
        read, cost = partial(reader.from_a_dict, members), max(0, 0.4 * number - 0.1)
        yield form(f"a dict of {words}", whole, GRAPH, cost, read=read, is_the_courses=not number)
        if not number:
            more: Any = {"read": reader.from_networkx, "is_exact": False, "is_the_courses": True}
            yield form("a networkx graph", kind.as_networkx, GRAPH, 0.2, **more)
        sparse = partial(lambda whole, g: {v: row for v, row in whole(g).items() if row}, whole)
        more = {"read": read, "is_guessable": False, "hides_lone_nodes": True}
        yield form(f"a dict of {words} that leaves out dead ends", sparse, GRAPH, 2, **more)
        more = {"read": partial(reader.from_a_list, members), "is_numbered": True}
        cost = 0.5 if row_of in (list, _pairs) else 0.9
        yield form(f"a list of {words}", partial(_listed, row_of), GRAPH, cost, **more)
    yield from _matrices(role, reader)
    if not reader.is_weighted:
        yield form("a dict of sets", lambda g: {v: set(g[v]) for v in g}, GRAPH, 0.3)
        yield form("a dict of dicts", lambda g: {v: dict.fromkeys(g[v], 1) for v in g}, GRAPH, 1)
        yield form(
            "a dict of (node, 1) pairs",
            lambda g: {v: [(w, 1) for w in g[v]] for v in g},
            GRAPH,
            1.1,
        )
        yield form("a defaultdict of lists", lambda g: defaultdict(list, kind.copy(g)), GRAPH, 1.1)
    yield from _edge_lists(role, reader)
    yield from _helpers(role, reader)


def _matrices(role: str, reader: _Reader) -> Iterator[Filler]:
    def has_no_zero(case: Case) -> bool:
        return all(weight(case[role], v, w) for v, w in ends_of(case[role]))

    form = partial(Input(role).form, names=f"{GRAPH}|{MATRIX}", is_numbered=True)
    read = partial(reader.from_a_matrix, 0)
    yield form("a matrix", partial(_matrix, 0), cost=0.6, read=read, fits=has_no_zero)
    if reader.is_weighted:
        read = partial(reader.from_a_matrix, inf)
        yield form("a matrix with inf for no edge", partial(_matrix, inf), cost=0.9, read=read)


def _edge_lists(role: str, reader: _Reader) -> Iterator[Filler]:
    def goes_both_ways(case: Case) -> bool:
        return not reader.kind.directed and is_undirected(case[role])

    form = partial(Input(role).form, names=f"{EDGES}|graph", is_exact=False, hides_lone_nodes=True)
    read = partial(reader.from_edges, "forward")
    yield form("a list of one-way edges", edges_of, cost=0.7, read=read)
    once, read = partial(edges_of, once=True), partial(reader.from_edges, "both")
    cost = 0.6 if reader.kind.directed is False else 0.8
    yield form("a list of edges that go both ways", once, cost=cost, read=read, fits=goes_both_ways)
    if reader.kind.directed and not reader.is_weighted:
        more: Any = {"names": r"pre_?req\w*", "read": partial(reader.from_edges, "back")}
        yield form(
            "a list of [later, earlier] pairs", _turned_edges, cost=-0.5, is_by_name=True, **more
        )


def _helpers(role: str, reader: _Reader) -> Iterator[Filler]:
    def from_a_count(size: int, case: Case) -> Rows:
        if (first := case[FIRST_NUMBER]) is None or not 0 < size < 1_000:
            return dict(case[role])
        return reader.with_nodes(range(first, first + size), case[role])

    helper = Input(role).helper
    by_name = partial(helper, is_by_name=True)
    yield helper("the number of nodes", len, SIZE, 0.1, read=from_a_count)
    names = r"nodes|vertices|v|vertexes|jobs|tasks|regions|variables|states"
    yield by_name(
        "a list of the nodes", list, names, 0.3, read=lambda vs, c: reader.with_nodes(vs, c[role])
    )
    names = r"m|e|num_?edges"
    yield by_name("the number of edges", lambda g: len(edges_of(g)), names, 0.5)
    yield by_name("the number of two-way edges", lambda g: len(edges_of(g, True)), names, 0.5)
    more: Any = {"read": lambda _, case: case[role], "is_exact": False}
    yield by_name("a depth that is enough", len, r"max_?(depth|d|level)|\w*limit", 0.1, **more)
    yield constant("an empty set", set, SEEN, 0.1)
    yield constant("an empty list", list, f"{SEEN}|{COLLECTED}", 0.2)
    yield constant("an empty dict", dict, rf"{SEEN}|{LABELS}|assign\w*|colou?ring", 0.5)
    yield constant("an empty deque", deque, r"queue|q|stack", 0.6, is_by_name=True)
    for value, names, cost in (
        (False, SEEN, 0.3),
        (-1, LABELS, 0.5),
        (0, f"{LABELS}|{SEEN}", 0.7),
        (inf, LABELS, 0.8),
        (None, LABELS, 0.9),
    ):
        offer = helper if value is False else by_name
        in_a_list = partial(lambda x, graph: [x for _ in _places(graph)], value)
        in_a_dict = partial(lambda x, graph: dict.fromkeys(graph, x), value)
        yield offer(f"a list of {value}", in_a_list, names, cost, is_numbered=True)
        yield offer(f"a dict of {value}", in_a_dict, names, cost + 0.3)
    yield constant("None", lambda: None, r"p|par\w*|prev\w*|above|from\w*", 0.3)
    yield constant("-1", lambda: -1, r"p|par\w*|prev\w*", 0.4, is_by_name=True)
    yield constant(
        "0", int, r"depth|level|time\w*|count\w*|index|rank|cnt|clock|v|node|vertex", 0.3
    )


def node_fillers(role: str, graph: str, kind: Graphs, is_start: bool) -> Iterator[Filler]:
    def read(v: Any, case: Case) -> Case:
        """Take a node that no edge mentions to have no edges."""
        if not isinstance(v, int | str | tuple) or isinstance(v, bool):
            raise TypeError
        if graph not in case or v in case[graph]:
            return {role: v}
        return {role: v, graph: _Reader(kind).with_nodes([*case[graph], v], case[graph])}

    names = f"{role}|{START if is_start else GOAL}"
    yield Filler(role, f"the {role}", lambda case: case[role], names, read=read)


def estimate_fillers(role: str, graph: str) -> Iterator[Filler]:
    def read(given: Any, case: Case) -> Case:
        return {role: {v: given(v) if callable(given) else given[v] + 0 for v in case[graph]}}

    def read_a_table(given: Any, case: Case) -> Case:
        if isinstance(given, list | tuple):
            raise TypeError
        return read(given, case)

    def as_a_table(case: Case) -> Any:
        return estimates.Table(case[role])

    def as_a_list(case: Case) -> list[Any]:
        return [case[role].get(v, 0) for v in _places(case[role])]

    words = "the heuristic, to look up or to call"
    yield Filler(role, words, as_a_table, HEURISTIC, read=read_a_table, is_exact=False)
    yield Filler(
        role, "the heuristic as a list", as_a_list, HEURISTIC, 0.5, read=read, is_numbered=True
    )
