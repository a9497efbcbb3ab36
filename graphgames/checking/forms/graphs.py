"""The ways to hand over a graph and its nodes, and the helpers that a search of one may take."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from functools import partial
from math import inf
from typing import Any

from graphgames.checking.forms.filler import SIZE, Filler, Input, constant
from graphgames.inputs import estimates
from graphgames.inputs.kinds import Case, Graphs, WeightedGraphs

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
HEURISTIC = r"h|h_\w*|heur\w*|\w*_heuristics?|estimates?"
Rows = dict[Any, Any]


def is_undirected(graph: Rows) -> bool:
    return all(
        v in graph[w] and _weight(graph, v, w) == _weight(graph, w, v) for v, w in _ends(graph)
    )


def _ends(graph: Rows) -> Iterator[tuple[Any, Any]]:
    return ((v, w) for v in graph for w in graph[v])


def _weight(graph: Rows, v: Any, w: Any) -> Any:
    return graph[v][w] if isinstance(graph[v], dict) else 1


def edges_of(graph: Rows, once: bool = False) -> list[list[Any]]:
    """With their weights, if they have any."""
    rank = {v: i for i, v in enumerate(graph)}
    return [
        [v, w, graph[v][w]] if isinstance(graph[v], dict) else [v, w]
        for v, w in _ends(graph)
        if not once or rank[v] <= rank[w]
    ]


def _places(graph: Rows) -> range:
    """With nodes from 1, there is an unused place 0."""
    return range(max(graph) + 1)


def _listed(row_of: Callable[[Any], Any], graph: Rows) -> list[Any]:
    return [row_of(graph[v]) if v in graph else row_of({}) for v in _places(graph)]


def _matrix(none: float, graph: Rows) -> list[list[Any]]:
    places = _places(graph)
    return [
        [_weight(graph, v, w) if w in graph.get(v, ()) else 0 if v == w else none for w in places]
        for v in places
    ]


def _has_no_zero(role: str, case: Case) -> bool:
    return all(_weight(case[role], v, w) for v, w in _ends(case[role]))


def _pairs(row: Any) -> list[tuple[Any, Any]]:
    return list(row.items())


def _turned_pairs(row: Any) -> list[tuple[Any, Any]]:
    return [(weight, w) for w, weight in row.items()]


def _by_edge(graph: Rows) -> Rows:
    return {(v, w): weight for v, w, weight in edges_of(graph)}


def _turned_edges(graph: Rows) -> list[list[Any]]:
    return [edge[::-1] for edge in edges_of(graph)]


def graph_fillers(role: str, kind: Graphs) -> Iterator[Filler]:
    """The first is the form that the course's contract gives."""

    def by_node(row_of: Callable[[Any], Any]) -> Callable[[Rows], Rows]:
        return lambda graph: {v: row_of(row) for v, row in graph.items()}

    def one_way_will_do(case: Case) -> bool:
        return not kind.directed and is_undirected(case[role])

    form = Input(role).form
    is_weighted, either = isinstance(kind, WeightedGraphs), f"{GRAPH}|{MATRIX}"
    plain = "a dict of dicts of weights" if is_weighted else "a dict of lists"
    yield form(plain, kind.copy, GRAPH, 0, may_be_changed=False)
    yield form("a networkx graph", kind.as_networkx, GRAPH, 0.2, may_be_changed=False)
    rows: dict[str, Callable[[Any], Any]] = {"sets": set, "lists": list}
    if is_weighted:
        rows = {
            "lists of (node, weight)": _pairs,
            "lists of (weight, node)": _turned_pairs,
            "dicts": dict,
        }
    for number, (words, row_of) in enumerate(rows.items()):
        if words not in ("lists", "dicts"):
            yield form(f"a dict of {words}", by_node(row_of), GRAPH, 0.3 + 0.4 * number)
        cost = 0.5 if row_of in (list, _pairs) else 0.9
        yield form(f"a list of {words}", partial(_listed, row_of), GRAPH, cost, is_numbered=True)
    has_no_zero = partial(_has_no_zero, role)
    yield form("a matrix", partial(_matrix, 0), either, 0.6, is_numbered=True, fits=has_no_zero)
    if is_weighted:
        with_inf = partial(_matrix, inf)
        yield form("a matrix with inf for no edge", with_inf, either, 0.9, is_numbered=True)
        yield form("a dict from edges to weights", _by_edge, f"{GRAPH}|{EDGES}", 1.2)
    else:
        yield form("a dict of dicts", by_node(lambda row: dict.fromkeys(row, 1)), GRAPH, 1)
        yield form("a defaultdict of lists", lambda g: defaultdict(list, kind.copy(g)), GRAPH, 1.1)
        words = "a list of [later, earlier] pairs"
        yield form(words, _turned_edges, r"pre_?req\w*", -0.5, is_by_name=True)
    listing = f"{EDGES}|graph"
    yield form("a list of edges", edges_of, listing, 0.7)
    once, cost = partial(edges_of, once=True), 0.6 if kind.directed is False else 0.8
    yield form("a list of edges, each given once", once, listing, cost, fits=one_way_will_do)
    yield from _helpers(role)


def _helpers(role: str) -> Iterator[Filler]:
    helper = Input(role).helper
    by_name = partial(helper, is_by_name=True)
    yield helper("the number of nodes", len, SIZE, 0.1)
    yield by_name("the number of edges", lambda g: len(edges_of(g)), r"m|e|num_?edges", 0.5)
    yield by_name("a list of the nodes", list, r"nodes|vertices|v|vertexes|jobs|tasks", 0.3)
    yield constant("an empty set", set, SEEN, 0.1)
    yield constant("an empty list", list, f"{SEEN}|{COLLECTED}", 0.2)
    yield constant("an empty dict", dict, f"{SEEN}|{LABELS}", 0.5)
    yield constant("an empty deque", deque, r"queue|q|stack", 0.6, is_by_name=True)
    for value, names, cost in (
        (False, SEEN, 0.3),
        (-1, LABELS, 0.5),
        (0, LABELS, 0.7),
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
    yield constant("0", int, r"depth|level|time\w*|count\w*|index|rank|cnt|clock", 0.3)


def node_fillers(role: str, is_start: bool) -> Iterator[Filler]:
    yield Filler(role, f"the {role}", lambda case: case[role], START if is_start else GOAL)


def estimate_fillers(role: str) -> Iterator[Filler]:
    words = "the estimates, to look up or to call"
    yield Filler(role, words, lambda case: estimates.Table(case[role]), HEURISTIC)
