"""Judging and drawing a student's topological order or strong components."""

from dataclasses import replace
from itertools import product
from typing import Any

import networkx as nx

from graphgames.algorithms import topological
from graphgames.animation.story.judge import (
    NOTHING,
    Answer,
    AnswerForm,
    Convention,
    Judge,
    Requirement,
)
from graphgames.animation.story.views.graph import GraphView, LineView, Marked
from graphgames.inputs.kinds import Case
from graphgames.student_code.checking.answers import (
    Canvas,
    WrongError,
    count_form,
    each_once,
    items,
    nodes,
    whether_form,
)
from graphgames.student_code.checking.graph_answers import (
    IN_PIECES,
    edges_of,
    groups_in,
    in_order,
    nodes_in,
    reached_from,
    table_forms,
)
from graphgames.support.errors import CycleError
from graphgames.support.recursion import room_for


def _order_or_error(case: Case) -> Any:
    try:
        with room_for(len(case["graph"])):
            return topological.topological_sort(case["graph"])
    except CycleError as error:
        return error


def _has_a_cycle(_case: Case, expected: Any) -> bool:
    return isinstance(expected, CycleError)


def _test_an_order(case: Case, _expected: Any, order: list[Any]) -> None:
    each_once(order, case["graph"])
    for v, w in edges_of(case["graph"]):
        if order.index(v) > order.index(w):
            # It names no arrow, since under some conventions the edges have been turned round.
            raise WrongError(
                f"Its order has {w} before {v}, but the edge between them puts {v} first."
            )


def _is_acyclic(case: Case) -> bool:
    return nx.is_directed_acyclic_graph(nx.DiGraph(case["graph"]))


def _turned_round(case: Case) -> Case:
    graph = case["graph"]
    return {"graph": {v: [w for w in graph if v in graph[w]] for v in graph}}


_NO_CYCLE = "assumes that there is no cycle"
_BACKWARDS = "takes an edge A→B to mean that A needs B, and so lists B first"
_CAN_BE_ORDERED = whether_form(
    "an order",
    lambda case, expected: not _has_a_cycle(case, expected),
    "The course asks for the order.",
)
TOPOLOGICAL_SORT = Judge(
    [
        Requirement("Lists each node once, with every edge pointing forward"),
        Requirement("Says so when there is a cycle", 0.3, _has_a_cycle, "there is no cycle"),
        replace(IN_PIECES, share=0.1, assumption=""),
    ],
    Answer(
        [
            AnswerForm(
                "order",
                "the nodes in order",
                lambda case, expected: NOTHING if _has_a_cycle(case, expected) else expected,
                _test_an_order,
                in_order,
            ),
            _CAN_BE_ORDERED,
            replace(
                _CAN_BE_ORDERED,
                words="whether there is a cycle",
                right=_has_a_cycle,
                standing="shown",
            ),
        ],
        is_unique=False,
        sought="topological order",
        reference=_order_or_error,
    ),
    conventions=[
        Convention(f"{_NO_CYCLE}. The course's sort reports one.", takes=_is_acyclic),
        Convention(f"{_BACKWARDS}. In the course, A comes first.", _turned_round),
        Convention(f"{_NO_CYCLE}, and {_BACKWARDS}.", _turned_round, _is_acyclic),
    ],
    ready_made=r"\w*topological\w*|static_order|get_ready",
)


def _test_components(case: Case, expected: Any, groups: list[list[Any]]) -> None:
    graph = case["graph"]
    each_once((v for group in groups for v in group), graph)
    mine, right = ({v: set(p) for p in each for v in p} for each in (groups, expected))
    for v, w in product(graph, repeat=2) if mine != right else ():
        if w in right[v] - mine[v]:
            raise WrongError(f"It parts {v} and {w}, though each can reach the other.")
        if w in mine[v] - right[v] and w not in reached_from(graph, v):
            raise WrongError(f"It puts {v} with {w}, but no path leads from {v} to {w}.")


def _by_labels(form: AnswerForm) -> AnswerForm:
    """Turn a form that reads a label for each node into one that reads the components."""

    def read(got: Any, case: Case) -> list[list[Any]]:
        labels = form.read(got, case)
        return [[v for v in labels if labels[v] == x] for x in dict.fromkeys(labels.values())]

    def write(groups: Any, case: Case) -> Any:
        return form.write({v: i for i, group in enumerate(groups) for v in group}, case)

    return replace(form, read=read, write=write, standing="usual")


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


def _draw_components(canvas: Canvas) -> None:
    view = canvas.graph_view()
    if groups := canvas.parts.get("components"):
        numbered = enumerate(groups, 1)
        canvas.label({view.node(v): i for i, group in numbered for v in group}, "component")
    canvas.add_graph(view)


_LABELS = AnswerForm("components", "each node's component", test=_test_components)
STRONG_COMPONENTS = Judge(
    [
        Requirement("Groups just the nodes that can reach each other"),
        replace(IN_PIECES, assumption=""),
    ],
    Answer(
        [
            AnswerForm(
                "components",
                "the components, each as its nodes",
                test=_test_components,
                read=lambda got, case: [nodes(group, case["graph"]) for group in items(got)],
                write=lambda groups, _: [sorted(group) for group in groups],
            ),
            *map(_by_labels, table_forms(_LABELS, lambda label, _: isinstance(label, int | str))),
            count_form(
                "components",
                narrower="only counts the components. The course asks for their nodes.",
            ),
        ],
        _draw_components,
    ),
    ready_made=r"\w*strongly_connected\w*|condensation",
)
