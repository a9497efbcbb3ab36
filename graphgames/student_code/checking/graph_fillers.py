"""The fillers for a graph, its nodes, and the helpers that a search may take.

A graph may be plain data, or an object of the student's own class, built as a program would do it.
"""

import inspect
import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import product
from math import inf
from typing import Any, cast

from graphgames.inputs.graph_forms import (
    LISTS,
    PAIRS,
    SETS,
    TURNED_PAIRS,
    WEIGHTS,
    EdgeDict,
    EdgeList,
    GraphForm,
    Matrix,
    NeighbourDict,
    NeighbourLists,
    Networkx,
    places,
    plain_graph,
)
from graphgames.inputs.kinds import Case, Graphs, heuristics
from graphgames.student_code.checking.answers import is_number
from graphgames.student_code.checking.forms import (
    FIRST_NUMBER,
    NODE_COUNT,
    SIZE,
    Constant,
    Filler,
    FillersOf,
    Recipe,
    built,
    constant,
)
from graphgames.student_code.checking.graph_answers import edges_of

GRAPH = r"g|gr|\w*graph\w*|adj\w*|\w*_adj\w*|net\w*|neighbou?rs|tree|map|roads|links|edges"
EDGES = r"\w*edge\w*|connections|pairs|links|roads|times|flights|arcs|dependenc\w*|relations|e"
PREREQUISITES = r"pre_?req\w*"
MATRIX = r"\w*mat\w*|m|is_?connected|grid|joined|costs?|weights|w"
START = r"s|u|v|start\w*|source\w*|src|root|first|origin|init\w*|begin\w*|node|vertex|"
START += r"cur\w*|at|\w*_start"
GOAL = r"t|d|e|goal\w*|end\w*|target\w*|dest\w*|dst|stop\w*|finish|to|last|final\w*|sink"
NODES = r"nodes|vertices|v|vertexes|jobs|tasks|regions|variables|states"
SEEN = r"vis\w*|\w*visited\w*|seen|marked|marks|explored|discovered|used|done|closed\w*|been|known"
COLLECTED = (
    r"res\w*|out\w*|order\w*|path|stack|queue|q|ans\w*|found|acc\w*|\w*list|traversal|bridges"
)
LABELS = (
    r"dist\w*|d|level\w*|depth\w*|disc\w*|low\w*|tin|ids?|colou?rs?|parents?|prev\w*|pred\w*|pre"
)
HEURISTIC = r"h|costs?|h_\w*|hints?|heur\w*|\w*_heuristics?|estimates?"
Rows = dict[Any, Any]  # from each node to a list of its neighbours, or to a dict of their weights


def is_undirected(graph: Rows) -> bool:
    return all(
        v in graph[w] and weight(graph, v, w) == weight(graph, w, v) for v, w in edges_of(graph)
    )


def weight(graph: Rows, v: Any, w: Any) -> Any:
    return graph[v][w] if isinstance(graph[v], dict) else 1


def has_a_lone_node(graph: Rows) -> bool:
    return len({end for edge in edges_of(graph) for end in edge}) < len(graph)


def edge_list(graph: Rows, once: bool = False) -> list[list[Any]]:
    return cast(list[list[Any]], EdgeList(is_two_way=once).write(graph))


def _read(kind: Graphs, form: GraphForm, value: Any, case: Case) -> Rows:
    """Read an example's value as a graph in this form. It may raise anything if it is not one."""
    rows: Any = form.read(value)
    if form.needs_numbers and case[FIRST_NUMBER] == 1 and rows.pop(0):
        raise ValueError  # row 0 should be unused
    if isinstance(form, EdgeList):
        edges = form.edges(value)
        is_given_twice = form.is_two_way and any((w, v, x) in edges for v, w, x in edges if v != w)
        if is_given_twice or any(bool(data) != kind.has_weights for *_, data in edges):
            raise ValueError
    if form.shape in ("edges", "networkx") and all(type(v) is int for v in rows):
        rows = {v: rows[v] for v in sorted(rows)}
    graph = plain_graph(rows, kind.has_weights)
    if not all(w in graph and is_number(weight(graph, v, w)) for v, w in edges_of(graph)):
        raise ValueError
    if kind.directed is False and not is_undirected(graph):
        raise ValueError
    return graph


def _with_nodes(kind: Graphs, nodes: Any, graph: Rows) -> Rows:
    """Add the nodes that no edge mentions. The graph may have no others."""
    if not set(graph) <= set(nodes):
        raise ValueError
    return {v: graph.get(v, {} if kind.has_weights else []) for v in nodes}


def _costs(kind: Graphs) -> dict[GraphForm, float]:
    """Return the forms that a student's graph may take, with how unusual each one is."""
    networkx, two_way = Networkx(bool(kind.directed)), 0.6 if kind.directed is False else 0.8
    if kind.has_weights:
        costs = {
            NeighbourDict(WEIGHTS): 0,
            networkx: 0.2,
            NeighbourLists(WEIGHTS): 0.9,
            NeighbourDict(PAIRS): 0.3,
            NeighbourLists(PAIRS): 0.5,
            NeighbourDict(TURNED_PAIRS): 0.7,
            NeighbourLists(TURNED_PAIRS): 0.9,
            Matrix(): 0.6,
            Matrix(no_edge=inf): 0.9,
            EdgeDict(): 1.3,
            EdgeDict(is_two_way=True): 1.4,
        }
    else:
        costs = {
            NeighbourDict(LISTS): 0,
            networkx: 0.2,
            NeighbourLists(LISTS): 0.5,
            Matrix(): 0.6,
            NeighbourDict(SETS): 0.3,
            NeighbourDict(WEIGHTS): 1,
            NeighbourDict(PAIRS): 1.1,
        }
    return costs | {EdgeList(): 0.7, EdgeList(is_two_way=True): two_way}


def graph_fillers(role: str, kind: Graphs) -> Iterator[Filler]:
    """Yield the forms of a graph, the course's own first, and then its helpers."""
    costs, offer = _costs(kind), FillersOf(role).form
    own = [kind.form] if kind.form else [*costs][:2]
    for form, cost in (dict.fromkeys(own, 0.0) | costs).items():
        filler = _filler(role, kind, form, 0 if form == kind.form else cost)
        if form == kind.form:
            filler = replace(filler, make=lambda case: kind.written(case[role]))
        yield replace(filler, standing="course" if form in own else "usual")
        if isinstance(form, NeighbourDict) and (kind.has_weights or form.style is LISTS):
            words, make = f"{form.words} that leaves out dead ends", partial(_sparse, form)
            more: Any = {"standing": "shown", "hides_lone_nodes": True}
            yield offer(words, make, GRAPH, 2, read=partial(_read, kind, form), **more)
    if not kind.has_weights:
        yield offer("a defaultdict of lists", lambda g: defaultdict(list, kind.copy(g)), GRAPH, 1.1)
    if kind.directed and not kind.has_weights:
        turned = replace(_filler(role, kind, EdgeList(is_backwards=True), -0.5), standing="named")
        yield replace(turned, names=PREREQUISITES)
    yield from _helpers(role, kind)


def _filler(role: str, kind: Graphs, form: GraphForm, cost: float) -> Filler:
    def fits(case: Case) -> bool:
        if form == Matrix():  # which cannot hold an edge of weight 0
            return all(weight(case[role], v, w) for v, w in edges_of(case[role]))
        is_two_way = isinstance(form, EdgeList) and form.is_two_way
        return not is_two_way or (not kind.directed and is_undirected(case[role]))

    return FillersOf(role).form(
        form.words,
        form.write,
        {"matrix": f"{GRAPH}|{MATRIX}", "edges": f"{EDGES}|graph"}.get(form.shape, GRAPH),
        cost,
        read=partial(_read, kind, form),
        fits=fits,
        is_exact=form.shape not in ("edges", "networkx"),
        is_numbered=form.needs_numbers,
        hides_lone_nodes=form.shape == "edges",
    )


def _sparse(form: NeighbourDict, graph: Rows) -> Rows:
    return {v: row for v, row in form.write(graph).items() if row}


def _helpers(role: str, kind: Graphs) -> Iterator[Filler]:
    def from_a_count(size: int, case: Case) -> Rows:
        if (first := case[FIRST_NUMBER]) is None or not 0 < size < 1_000:
            return dict(case[role])
        return _with_nodes(kind, range(first, first + size), case[role])

    helper = FillersOf(role).helper
    by_name = partial(helper, standing="named")
    yield helper(NODE_COUNT, len, SIZE, 0.1, read=from_a_count)
    yield by_name(
        "a list of the nodes", list, NODES, 0.3, read=lambda vs, c: _with_nodes(kind, vs, c[role])
    )
    names = r"m|e|num_?edges"
    yield by_name("the number of edges", lambda g: len(edge_list(g)), names, 0.5)
    yield by_name("the number of two-way edges", lambda g: len(edge_list(g, True)), names, 0.5)
    more: Any = {"read": lambda _, case: case[role], "is_exact": False}
    yield by_name("a depth that is enough", len, r"max_?(depth|d|level)|\w*limit", 0.1, **more)
    yield constant("an empty set", set, SEEN, 0.1)
    yield constant("an empty list", list, f"{SEEN}|{COLLECTED}", 0.2)
    yield constant("an empty dict", dict, rf"{SEEN}|{LABELS}|assign\w*|colou?ring", 0.5)
    yield constant("an empty deque", deque, r"queue|q|stack", 0.6, standing="named")
    for value, names, cost in (
        (False, SEEN, 0.3),
        (-1, LABELS, 0.5),
        (0, f"{LABELS}|{SEEN}", 0.7),
        (inf, LABELS, 0.8),
        (None, LABELS, 0.9),
    ):
        offer = helper if value is False else by_name
        in_a_list = partial(lambda x, graph: [x for _ in places(graph)], value)
        in_a_dict = partial(lambda x, graph: dict.fromkeys(graph, x), value)
        yield offer(f"a list of {value}", in_a_list, names, cost, is_numbered=True)
        yield offer(f"a dict of {value}", in_a_dict, names, cost + 0.3)
    yield constant("None", lambda: None, r"p|par\w*|prev\w*|above|from\w*", 0.3)
    yield constant("-1", lambda: -1, r"p|par\w*|prev\w*", 0.4, standing="named")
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
        return {role: v, graph: _with_nodes(kind, [*case[graph], v], case[graph])}

    names = f"{role}|{START if is_start else GOAL}"
    yield Filler(role, f"the {role}", lambda case: case[role], names, read=read)


def heuristic_fillers(role: str, graph: str) -> Iterator[Filler]:
    def read(given: Any, case: Case) -> Case:
        return {role: {v: given(v) if callable(given) else given[v] + 0 for v in case[graph]}}

    def read_a_table(given: Any, case: Case) -> Case:
        if isinstance(given, list | tuple):
            raise TypeError
        return read(given, case)

    def as_a_table(case: Case) -> Any:
        return heuristics.HeuristicTable(case[role])

    def as_a_list(case: Case) -> list[Any]:
        return [case[role].get(v, 0) for v in places(case[role])]

    words = "the heuristic, to look up or to call"
    yield Filler(role, words, as_a_table, HEURISTIC, read=read_a_table, is_exact=False)
    yield Filler(
        role, "the heuristic as a list", as_a_list, HEURISTIC, 0.5, read=read, is_numbered=True
    )


_ADDS_AN_EDGE = re.compile(
    r"(add|insert|create|make|set)_?(un)?(directed|weighted)?_?(edge|arc|connection|link)|connect|add",
    re.I,
)
_ADDS_A_NODE = re.compile(r"(add|insert|create)_?(vertex|node)", re.I)


def required(function: Callable[..., Any]) -> list[str]:
    """Name the parameters that have no default, apart from `self`."""
    with suppress(ValueError, TypeError):
        parameters = inspect.signature(function).parameters.values()
        needed = (
            p for p in parameters if p.default is p.empty and p.kind is p.POSITIONAL_OR_KEYWORD
        )
        return [p.name for p in needed if p.name != "self"]
    return []


def _method(kind: type, pattern: re.Pattern[str]) -> str | None:
    names = (
        n for base in kind.__mro__[:-1] for n, v in vars(base).items() if inspect.isfunction(v)
    )
    return next(filter(pattern.fullmatch, names), None)


def _graph_maker(kind: type, first: Callable[[Any], Any], once: bool) -> Callable[[Any], Recipe]:
    """Return what makes the recipe for a graph. `first` gives the argument of the class."""
    adds_node, adds_edge = _method(kind, _ADDS_A_NODE), str(_method(kind, _ADDS_AN_EDGE))
    if adds_node and len(required(getattr(kind, adds_node))) != 1:
        adds_node = None
    add, needs = getattr(kind, adds_edge), required(kind)
    least, most = len(required(add)), len(inspect.signature(add).parameters) - 1

    def make(graph: Any) -> Recipe:
        recipe = Recipe(kind, [first(graph) for _ in needs])
        recipe.calls.extend((adds_node, [v]) for v in graph if adds_node)
        for edge in edge_list(graph, once):
            recipe.calls.append((adds_edge, [*edge, 1][: max(min(most, len(edge)), least)]))
        return recipe

    return make


def _adds_both_ways(kind: type) -> bool:
    """Return whether an object is the same after an edge from 0 to 1 as after one from 1 to 0."""
    graphs: list[Any] = [{0: [1], 1: []}, {0: [], 1: [0]}]
    with suppress(Exception):
        there, back = (built(_graph_maker(kind, len, False)(graph), {}) for graph in graphs)
        return bool(vars(there) == vars(back))
    return False


def built_fillers(kind: type, role: str, is_directed: bool | None) -> Iterator[Filler]:
    """Yield the ways to build a graph of this class, if it has a method that adds an edge."""
    if not (adder := _method(kind, _ADDS_AN_EDGE)):
        return
    knows_its_nodes = bool(required(kind) or _method(kind, _ADDS_A_NODE))
    firsts: list[Callable[[Any], Any]] = [len, list] if required(kind) else [len]
    for once in (True,) if not is_directed and _adds_both_ways(kind) else (False, True):

        def fits(case: Case, once: bool = once) -> bool:
            is_whole = knows_its_nodes or not has_a_lone_node(case[role])
            return is_whole and (not once or (not is_directed and is_undirected(case[role])))

        for number, first in enumerate(firsts):
            words = f"a {kind.__name__} made with {adder}{'' if once else ' for each direction'}"
            cost = 0.1 + 0.5 * number + 0.1 * (once == (is_directed is not False))
            make = _graph_maker(kind, first, once)
            yield FillersOf(role).form(words, make, f"self|{GRAPH}", cost, fits=fits)


def constructed_fillers(kind: type, fillers: list[Filler]) -> Iterator[Filler]:
    """Yield the ways to make an object from inputs alone, as in Queens(n) or Graph(edges, n)."""
    needs = required(kind)
    if not needs:
        yield Filler("", f"a new {kind.__name__}", lambda _: Recipe(kind), "self", 0.1)
    likely = (
        [f for f in fillers if f.is_suggested_by(n) and not isinstance(f, Constant)] for n in needs
    )
    for parts in product(*likely) if 0 < len(needs) < 4 else ():
        roles = [filler.role for filler in parts if filler.role]
        if roles and len(set(roles)) == len(roles):
            yield Filler(
                "+".join(roles),
                f"a {kind.__name__} made from {' and '.join(filler.words for filler in parts)}",
                partial(lambda parts, case: Recipe(kind, [f.make(case) for f in parts]), parts),
                f"self|{GRAPH}",
                0.3 + sum(filler.cost for filler in parts),
                fits=partial(lambda parts, case: all(f.fits(case) for f in parts), parts),
                is_numbered=any(filler.is_numbered for filler in parts),
            )
