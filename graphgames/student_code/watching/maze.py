"""The picture of a student's walk through a maze."""

from collections import Counter
from itertools import pairwise
from typing import Any

from graphgames.algorithms import Node
from graphgames.animation.drawing.scene import LegendEntry
from graphgames.animation.recording.recorder import Call
from graphgames.animation.story.steps import Part
from graphgames.animation.story.views import MazeView
from graphgames.student_code.watching.graph_forms import HeldGraph
from graphgames.student_code.watching.picture import Hints
from graphgames.student_code.watching.search import SearchPicture
from graphgames.support.text import brief, count, shorten


class MazePicture(SearchPicture):
    """A search drawn on a maze. It may reach a cell by several paths, so it has no tree."""

    def __init__(self, held: HeldGraph, is_given: bool, hints: Hints) -> None:
        super().__init__(held, is_given, hints)
        self.view: MazeView = MazeView(self.log, self.graph)
        self.edge_into: dict[Call, Part] = {}
        self.visits: Counter[Node] = Counter()

    def setting(self) -> str:
        return " on this maze"

    def called(self, call: Call) -> None:
        """Move a recursive call to the cell that it is given, or to the end of its path."""
        if (source := self._recursed_from(call)) is None:
            return
        for value in call.arguments:
            cell: Any = value[-1] if isinstance(value, list) and value else value
            is_next = self.graph.has(cell) and cell in self.graph[source]
            if is_next and cell not in self.current.values():
                self._make_current(call, cell)
                break

    def returned(self, call: Call, value: Any) -> None:
        if call in self.edge_into:
            self.edge_into.pop(call).clear()
        super().returned(call, value)

    def ending(self, result: Any) -> None:
        found = result if isinstance(result, list) else []
        if self._is_path(result):
            found = [result]
        paths = list(filter(self._is_path, found))
        for path in paths:
            self.view.mark_route(path)
        if paths and len(paths) == len(found):
            self.news = ["The broad band shows what it returns:"]
            self.verdict = f"{count(len(paths), 'path')}."
        else:
            self.news, self.verdict = [f"It returns {shorten(brief(result), 120)}."], ""

    def _is_path(self, cells: Any) -> bool:
        if not isinstance(cells, list | tuple) or len(cells) < 2:
            return False
        return all(map(self.graph.has, cells)) and all(
            w in self.graph[v] for v, w in pairwise(cells)
        )

    def _make_current(self, call: Call, v: Node) -> None:
        source = self._recursed_from(call)
        if source is not None and v in self.graph[source] and call not in self.edge_into:
            self.edge_into[call] = self.view.edge(source, v)
            self.edge_into[call].mark("played")
        self.visits[v] += 1
        if self.visits[v] > 1 and not self.labels.names:
            self.view.node(v).left.write(self.visits[v])
        super()._make_current(call, v)

    def _attach(self, v: Node, parent: Node) -> None:
        if not self.visits[v]:
            self.view.node(v).mark("waiting")

    def _wait(self, w: Node, pusher: Node) -> None:
        self._attach(w, pusher)

    def _legend(self) -> list[LegendEntry]:
        label = self.labels.names[0] if self.labels.names else "times entered"
        return [
            LegendEntry("left", "*", label),
            *self.badges.legend(),
            LegendEntry("node", "waiting", "found"),
            LegendEntry("node", "active", "being visited"),
            LegendEntry("node", "finished", "visited earlier"),
            LegendEntry("route", "on", "the result"),
        ]
