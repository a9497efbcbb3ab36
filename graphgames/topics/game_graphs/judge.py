"""Judging and drawing a reader's state graph or labels."""

from collections.abc import Mapping
from typing import Any

import networkx as nx

from graphgames.checking.answers import each_once, items, require, same_labels, unexpected
from graphgames.checking.canvas import Canvas
from graphgames.drawing.scene import Meaning
from graphgames.games.enumerate_states import moves_of
from graphgames.inputs.kinds import Case
from graphgames.story.views.state_graph import LEGEND, StateGraphView
from graphgames.support.text import listed, name

_VERDICTS = {True: "win", False: "lose", "winning": "win", "losing": "lose", None: "draw"}


def same_graph(case: Case, expected: Any, got: Any) -> None:
    states, edges = _states_and_edges(got)
    each_once(states, expected)
    mine, right = ({f"{name(a)}→{name(b)}": None for a, b in e} for e in (edges, expected.edges))
    each_once([*mine], right)


def same_verdicts(case: Case, expected: Any, got: Any) -> None:
    verdicts, given = _verdicts(got, expected), got[0] if isinstance(got, tuple) else got
    left_out = [state for state in expected if state not in given and expected[state] != "draw"]
    complaint = f"It leaves out {listed(left_out, 4)}. Label every state that play can reach."
    require(not left_out, complaint)
    same_labels(verdicts, expected, "label")


def draw_graph(canvas: Canvas) -> None:
    view = _view(canvas)
    if canvas.has_answer:
        states, edges = _states_and_edges(canvas.answer)
        for part in [*map(view.node, states), *(view.edge(*edge) for edge in edges)]:
            part.mark("plain")


def draw_verdicts(canvas: Canvas) -> None:
    view = _view(canvas)
    if canvas.has_answer:
        for state, verdict in _verdicts(canvas.answer, view.graph).items():
            view.label(state, verdict if verdict in ("win", "lose", "draw") else "")


def _view(canvas: Canvas) -> StateGraphView:
    view = StateGraphView(canvas.log, moves_of(canvas.case["game"]))
    canvas.panels = [view.panel(share=0.4)]
    canvas.legend = [*LEGEND, Meaning("node", "plain", "in the answer")]
    return view


def _verdicts(got: Any, states: Any) -> dict[Any, Any]:
    """A state with no label is a draw, as one that the labels never reach is."""
    got = got[0] if isinstance(got, tuple) and got else got
    if not isinstance(got, Mapping):
        raise unexpected(got, 'a dict from each state to "win", "lose" or "draw"')
    given = {state: got.get(state) for state in states}
    return {
        state: _VERDICTS.get(x, x) if x is None or isinstance(x, bool | str) else x
        for state, x in given.items()
    }


def _states_and_edges(got: Any) -> tuple[list[Any], list[Any]]:
    wanted = "a dict from each state to a list of the states after it"
    got = nx.to_dict_of_lists(got) if isinstance(got, nx.Graph) else got
    if not isinstance(got, Mapping):
        raise unexpected(got, wanted)
    edges = []
    for state, row in got.items():
        reached = row.values() if isinstance(row, Mapping) else items(row, wanted)
        edges += [(state, later) for later in reached]
    return list(got), edges
