"""Judging and drawing a reader's order or components."""

from collections.abc import Mapping
from itertools import product
from typing import Any

import networkx as nx

from graphgames.checking.answers import WrongError, each_once, is_nothing, items, nodes, require
from graphgames.checking.canvas import Canvas
from graphgames.checking.graph_answers import edges_of, groups_in, nodes_in
from graphgames.inputs.kinds import Case
from graphgames.story.topic import Convention, Translation
from graphgames.story.views.graph import GraphView, LineView, Marked
from graphgames.support.errors import CycleError
from graphgames.support.text import chain


def any_forward_order(case: Case, expected: Any, got: Any) -> None:
    if isinstance(expected, CycleError):
        cycle = chain([*expected.cycle, expected.cycle[0]])
        complaint = f"{cycle} is a cycle, so it should raise ValueError or return None."
        require(is_nothing(got), complaint)
        return
    order = nodes(got, case["graph"], "a list of the nodes", True)
    each_once(order, case["graph"])
    for v, w in edges_of(case["graph"]):
        # It names no arrow, since under some conventions the edges here have been turned round.
        complaint = f"Its order has {w} before {v}, but the edge between them puts {v} first."
        require(order.index(v) < order.index(w), complaint)


def _if_acyclic(case: Case) -> Case | None:
    return case if nx.is_directed_acyclic_graph(nx.DiGraph(case["graph"])) else None


def _turned_round(case: Case | None) -> Case | None:
    return case and {"graph": nx.to_dict_of_lists(nx.DiGraph(case["graph"]).reverse())}


_NO_CYCLE = "assumes that there is no cycle"
_BACKWARDS = "takes an edge A→B to mean that A needs B, and so lists B first"
CONVENTIONS = (
    Convention(f"{_NO_CYCLE}. The course's sort reports one.", _if_acyclic),
    Convention(f"{_BACKWARDS}. In the course, A comes first.", _turned_round),
    Convention(f"{_NO_CYCLE}, and {_BACKWARDS}.", lambda case: _turned_round(_if_acyclic(case))),
)
OR_WORDS = Translation(
    "an order, or words for a cycle",
    lambda got, _: None if isinstance(got, str) or got == -1 else got,
)
A_LABEL_FOR_EACH = Translation(
    "each node's component", lambda got, case: {v: int(got[v]) for v in case["graph"]}
)


def same_components(case: Case, expected: Any, got: Any) -> None:
    graph, wanted = case["graph"], "a list of sets of nodes"
    if isinstance(got, Mapping) and got.keys() == graph.keys():  # from each node to its component
        got = {frozenset(w for w in got if got[w] == got[v]) for v in got}
    parts = [nodes(p, graph, wanted) for p in items(got, wanted)]
    each_once((v for p in parts for v in p), graph)
    mine, right = ({v: set(p) for p in each for v in p} for each in (parts, expected))
    for v, w in product(graph, repeat=2):
        if w in right[v] - mine[v]:
            raise WrongError(f"It parts {v} and {w}, though each can reach the other.")
        if w in mine[v] - right[v] and not nx.has_path(nx.DiGraph(graph), v, w):
            raise WrongError(f"It puts {v} with {w}, but no path leads from {v} to {w}.")


def mark_order(view: GraphView, result: Any) -> Marked | None:
    order, line = dict.fromkeys(nodes_in(view, result)), LineView(view)
    for v in order:
        line.node(v).mark("plain")
    for v, w in view.edges:
        if v in order and w in order:
            line.edge(v, w).mark("plain")
    if not order:
        return None
    return Marked(panels=[line.panel(list(order), "The result", "It appears at the end.")])


def mark_components(view: GraphView, result: Any) -> None:
    for number, component in enumerate(groups_in(view, result)):
        for v in component:
            view.node(v).mark(f"piece-{number % 4}")


def draw_components(canvas: Canvas) -> None:
    view = canvas.graph_view()
    if canvas.has_answer:
        numbered = enumerate(items(canvas.answer, ""), 1)
        canvas.label({view.node(v): i for i, p in numbered for v in items(p, "")}, "component")
    canvas.add_graph(view)
