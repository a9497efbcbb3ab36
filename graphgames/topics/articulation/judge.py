"""Judging and drawing a reader's labels, points and bridges."""

from collections.abc import Mapping
from typing import Any

from graphgames.checking.answers import each_once, items, nodes, same_labels, unexpected
from graphgames.checking.canvas import Canvas
from graphgames.checking.graph_answers import groups_in, nodes_in
from graphgames.inputs.kinds import Case
from graphgames.story.views.graph import GraphView

_NEEDLESS = ", without which nothing comes apart"


def same_highest(case: Case, expected: Any, got: Any) -> None:
    if not isinstance(got, Mapping):
        raise unexpected(got, "a dict from each node to its highest")
    same_labels(got, expected, "highest")


def same_points(case: Case, expected: Any, got: Any) -> None:
    if isinstance(got, Mapping) and all(isinstance(flag, bool) for flag in got.values()):
        got = [v for v in got if got[v]]
    found = dict.fromkeys(nodes(got, case["graph"], "a set of nodes"))
    each_once(found, sorted(expected), _NEEDLESS)


def same_bridges(case: Case, expected: Any, got: Any) -> None:
    def named(edges: Any) -> dict[str, None]:
        wanted = "a list of pairs"
        pairs = (nodes(edge, case["graph"], wanted) for edge in items(edges, wanted))
        return dict.fromkeys("–".join(sorted(map(str, pair))) for pair in pairs)

    each_once(named(got), named(expected), _NEEDLESS)


def draw_highest(canvas: Canvas) -> None:
    view = canvas.graph_view()
    if canvas.has_answer:
        canvas.label({view.node(v): value for v, value in canvas.answer.items()}, "highest")
    canvas.add_graph(view)


def mark_points(view: GraphView, result: Any) -> None:
    for v in nodes_in(view, result):
        view.node(v).make_diamond()


def mark_bridges(view: GraphView, result: Any) -> None:
    for pair in groups_in(view, result):
        if len(pair) == 2 and pair[1] in view.graph[pair[0]]:
            view.edge(*pair).mark("bridge")
