"""Judging and drawing a student's state graph or labels."""

from collections.abc import Mapping
from typing import Any

import networkx as nx

from graphgames.animation.drawing.scene import Meaning
from graphgames.animation.story.judge import Answer, AnswerForm, Judge, Requirement
from graphgames.animation.story.views.state_graph import LEGEND, StateGraphView
from graphgames.games.enumerate_states import moves_of
from graphgames.inputs.kinds import Case
from graphgames.student_code.checking.answers import (
    Canvas,
    a_dict,
    each_once,
    items,
    require,
    same_labels,
)
from graphgames.support.text import listed, name

_VERDICTS = {True: "win", False: "lose", None: "draw", "winning": "win", "losing": "lose"}
_VERDICTS |= {word: word for word in ("win", "lose", "draw")}


def _read_a_graph(got: Any, case: Case) -> dict[Any, list[Any]]:
    rows = a_dict(nx.to_dict_of_lists(got) if isinstance(got, nx.Graph) else got, case)
    return {
        s: [*row.values()] if isinstance(row, Mapping) else items(row) for s, row in rows.items()
    }


def _test_a_graph(_case: Case, expected: Any, got: dict[Any, list[Any]]) -> None:
    def edges(graph: Any) -> dict[str, None]:
        return {f"{name(a)}→{name(b)}": None for a in graph for b in graph[a]}

    each_once(got, expected)
    each_once(edges(got), edges(expected))


def _read_verdicts(got: Any, case: Case) -> dict[Any, str]:
    return {state: _VERDICTS[label] for state, label in a_dict(got, case).items()}


def _test_verdicts(_case: Case, expected: Any, got: dict[Any, str]) -> None:
    """Test the labels. A state that is given no label counts as a draw."""
    left_out = [state for state in expected if state not in got and expected[state] != "draw"]
    complaint = f"It leaves out {listed(left_out, 4)}. Label every state that play can reach."
    require(not left_out, complaint)
    same_labels({state: got.get(state, "draw") for state in expected}, expected, "label")


def _distances(_case: Case, expected: Any) -> dict[Any, int]:
    return {state: expected.distance(state) for state in expected if expected[state] != "draw"}


def _can_go_round(case: Case, _expected: Any) -> bool:
    graph: Any = {state: list(row.values()) for state, row in moves_of(case["game"]).items()}
    return not nx.is_directed_acyclic_graph(nx.DiGraph(graph))


def _draw_graph(canvas: Canvas) -> None:
    view = _view(canvas)
    for state, row in canvas.parts.get("graph", {}).items():
        for part in [view.node(state), *(view.edge(state, later) for later in row)]:
            part.mark("plain")


def _draw_verdicts(canvas: Canvas) -> None:
    view = _view(canvas)
    for state in view.graph if "label" in canvas.parts else ():
        view.label(state, canvas.parts["label"].get(state, "draw"))


def _view(canvas: Canvas) -> StateGraphView:
    view = StateGraphView(canvas.log, moves_of(canvas.case["game"]))
    canvas.panels = [view.panel(share=0.4)]
    canvas.legend = [*LEGEND, Meaning("node", "plain", "in the answer")]
    return view


_REPEATS = Requirement("Handles play that can go round in a cycle", 0.25, _can_go_round)
STATE_GRAPH = Judge(
    [Requirement("Finds every state and move that play can reach"), _REPEATS],
    Answer(
        [
            AnswerForm(
                "graph",
                "a dict from each state to a list of the states after it",
                lambda _, expected: nx.to_dict_of_lists(expected),
                _test_a_graph,
                _read_a_graph,
            )
        ],
        _draw_graph,
    ),
)
SOLVE = Judge(
    [
        Requirement("Labels each state that is won or lost"),
        _REPEATS,
        Requirement("Handles draws", 0.15, lambda _, expected: "draw" in expected.values()),
    ],
    Answer(
        [
            AnswerForm(
                "label",
                'a dict from each state to "win", "lose" or "draw"',
                lambda _, expected: dict(expected),
                _test_verdicts,
                _read_verdicts,
            ),
            AnswerForm(
                "distance", "each state's number of moves to the end", _distances, is_extra=True
            ),
        ],
        _draw_verdicts,
    ),
)
