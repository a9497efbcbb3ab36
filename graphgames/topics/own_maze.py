"""A walk through a maze by code that we have never seen."""

from typing import Any

from graphgames.algorithms import Node
from graphgames.drawing.scene import Key, Meaning
from graphgames.inputs.watched import WatchedGraph
from graphgames.recording.recorder import Call
from graphgames.topics.own_search import OwnSearch
from graphgames.wording import brief, shorten


class OwnMaze(OwnSearch):
    """It may reach a cell again by another way, so the picture has a path and no tree."""

    def __init__(self, function: str, watched: WatchedGraph) -> None:
        super().__init__(function, watched)
        self.way_in: dict[Call, Key] = {}

    def opening(self) -> None:
        self.say(f"{self.function} is about to run on this maze. Each step is one line of it.")

    def returned(self, call: Call, value: Any) -> None:
        if call in self.way_in:
            self.board.set(self.way_in.pop(call), "")
        super().returned(call, value)

    def ending(self, result: Any) -> None:
        self.say(f"It returns {shorten(brief(result), 120)}.")

    def _make_current(self, call: Call, v: Node) -> None:
        source = self._recursed_from(call)
        if source is not None and v in self.graph[source] and call not in self.way_in:
            self.way_in[call] = self.picture.edge(source, v)
            self.board.set(self.way_in[call], "played")
        super()._make_current(call, v)

    def _attach(self, v: Node, parent: Node) -> None:
        if v not in self.read:
            self.picture.set_node(v, "waiting")

    def _wait(self, w: Node, putter: Node) -> None:
        self.picture.set_node(w, "waiting")

    def legend(self) -> list[Meaning]:
        return [m for m in super().legend() if m.state and m.kind != "right"]
