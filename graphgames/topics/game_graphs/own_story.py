"""The state graph, coloured by any dict from states to "win" and "lose", or True and False."""

from typing import Any

from graphgames.algorithms.game_graphs import State
from graphgames.animation.drawing.scene import Meaning, Panel
from graphgames.animation.recording.calls import Call
from graphgames.animation.recording.source import Statement
from graphgames.animation.recording.variables import Change
from graphgames.animation.story.views.state_graph import LEGEND, StateGraphView
from graphgames.games.enumerate_states import moves_of
from graphgames.inputs.adjacency import Adjacency
from graphgames.student_code.watching.graph_forms import WatchedGraph
from graphgames.student_code.watching.picture import Claim, Picture


class StudentLabels(Picture):
    """The state graph, coloured by a student's dict of "win" and "lose", or of booleans."""

    def __init__(self, game: Any) -> None:
        super().__init__()
        self.states = StateGraphView(self.log, moves_of(game)).follow_the_pointer()
        self.known = WatchedGraph(Adjacency(dict.fromkeys(self.states.graph, ())))

    def noticed(self, call: Call, changes: list[Change], statement: Statement | None) -> None:
        for change in changes:
            if isinstance(change.container, dict):
                for state, value in change.added:
                    if self._is_state(state):
                        self._entry(state, value)
        if self._is_state(state := call.variables.get("state")):
            self.light.append(self.states.node(state))

    def _is_state(self, value: Any) -> bool:
        return not isinstance(value, bool) and self.known.has(value)

    def _entry(self, state: State, value: Any) -> None:
        if isinstance(value, bool):
            value = "win" if value else "lose"
        if isinstance(value, str) and value in ("win", "lose", "draw"):
            self.states.square(state).clear()
            self.states.label(state, value)
            self.moment = "label"
        elif isinstance(value, dict | list | set):
            reached = value.values() if isinstance(value, dict) else value
            for later in filter(self._is_state, reached):
                self.states.edge(state, later).mark("plain")

    def claim(self) -> tuple[Claim, int]:
        return Claim.MODEL if self.times else Claim.NONE, 0

    def panels(self) -> list[Panel]:
        return [self.states.panel()]

    def legend(self) -> list[Meaning]:
        return [m._replace(text=f"labelled {m.text}") for m in LEGEND if m.kind != "edge"]
