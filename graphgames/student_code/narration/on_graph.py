"""A run's variables, drawn on its graph."""

import re
from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise
from typing import Any

from graphgames.algorithms import Node
from graphgames.animation.drawing.scene import Meaning, Panel
from graphgames.animation.story.step_log import Part
from graphgames.animation.story.views.frontier import FrontierView
from graphgames.animation.story.views.graph import GraphView
from graphgames.inputs.adjacency import Adjacency
from graphgames.student_code.narration.roles import Guesser, Reader, Roles
from graphgames.student_code.narration.sights import Sight
from graphgames.student_code.watching.picture import Picture
from graphgames.support.text import amount, brief, name, natural, sentence, shorten


class OnGraph(Picture):
    def __init__(
        self, graph: Adjacency, sights: list[Sight], show: Roles, answers: list[str], code: str
    ) -> None:
        """How the `code` takes from what is waiting tells the order in which that will leave."""
        super().__init__()
        self.view, self.reader = GraphView(self.log, graph), Reader(graph)
        self.guesser = guesser = Guesser(self.reader, sights, answers)
        self.roles = guesser.roles(show)
        self.has_parents = guesser.is_a_table(self.roles.get("tree", ""))
        waiting = self.roles.get("waiting", "")
        self.entries = [
            x for v in guesser.histories.get(waiting, []) for x in self.reader.members(v)
        ]
        self.has_edges = bool(self.entries) and all(map(self._waiting_edge, self.entries))
        self.is_marked_early = self._is_marked_on_joining(sights)
        self.frontier = FrontierView(self.log, sentence(waiting), self._label, self._note)
        self.show_waiting = self._way_out(waiting, code) if self.entries else None
        self._marked: list[Part] = []
        self._now: dict[str, Any] = {}
        for sight in sights:
            self._draw(sight, is_last=sight is sights[-1])

    def setting(self) -> str:
        return f" on {self.view.describe()}"

    def shows(self, variable: str) -> bool:
        """A list that is finished with is still worth reading, for its order."""
        if variable == self.roles.get("finished"):
            return not isinstance(self._now.get("finished"), list)
        return variable in self.roles.values()

    def _waiting_edge(self, item: Any) -> tuple[Node, Node] | None:
        """Among numbered nodes, a pair is as likely to be a priority and a node."""
        edge = self.reader.edge_in(item)
        return None if edge and len(item) == 2 and isinstance(edge[0], int) else edge

    def _node_for(self, item: Any) -> Node:
        if self.has_edges and (edge := self._waiting_edge(item)):
            return edge[1]
        nodes = self.reader.nodes_in(item)
        return nodes[-1] if nodes else None

    def _label(self, item: Any) -> str:
        if self.has_edges and (edge := self._waiting_edge(item)):
            return self.view.edge_name(*edge)
        v = self._node_for(item)
        return shorten(brief(item), 12) if v is None else name(v)

    def _note(self, item: Any) -> str:
        has_a_key = isinstance(item, tuple) and item and not self.reader.is_node(item)
        return amount(item[0]) if has_a_key and isinstance(item[0], int | float) else ""

    def _way_out(self, variable: str, code: str) -> Callable[[Any], None]:
        held = re.escape(variable)
        if re.search(rf"heappop\(\s*{held}\b|{held} = (\w+\.)?PriorityQueue", code):
            return self.frontier.show_heap
        if re.search(rf"\b{held}\.(popleft\(|pop\(0\))|{held} = (\w+\.)?Queue", code):
            return self.frontier.show_queue
        is_a_list = isinstance(self.guesser.histories[variable][-1], list)
        if is_a_list and re.search(rf"\b{held}\.pop\(\)|{held} = (\w+\.)?LifoQueue", code):
            return self.frontier.show_stack
        return lambda items: self.frontier.show_queue(
            items if is_a_list else sorted(items, key=natural)
        )

    def _is_marked_on_joining(self, sights: list[Sight]) -> bool:
        """Whether nodes count as finished while they still wait, as with a set called `seen`."""
        first: dict[str, dict[Node, int]] = {"waiting": {}, "finished": {}}
        for sight in sights[:200]:
            for role, times in first.items():
                for item in self.reader.members(sight.variables.get(self.roles.get(role, ""))):
                    times.setdefault(self._node_for(item), sight.time)
        both = first["waiting"].keys() & first["finished"].keys()
        return 2 * sum(first["finished"][v] <= first["waiting"][v] for v in both) > len(both)

    def _draw(self, sight: Sight, is_last: bool) -> None:
        now = self._now
        now["current"] = None  # a helper that cannot see a container leaves it as it was
        now |= {r: sight.variables[n] for r, n in self.roles.items() if n in sight.variables}
        waiting = self.reader.members(now.get("waiting"))
        marks = [*self._node_marks(waiting, None if is_last else now["current"])]
        for edge in filter(None, map(self._waiting_edge, waiting if self.has_edges else ())):
            marks.append((self.view.edge(*edge), "waiting"))
        for edge in filter(None, self.reader.tree(now.get("tree"), self.has_parents)):
            marks.append((self.view.edge(*edge), "tree"))
        self.log.replace(self._marked, marks)
        self._marked = [part for part, _ in marks]
        if "labels" in self.roles:
            labels = self.reader.table(now.get("labels")) or {}
            for v in self.view.graph:
                self.view.node(v).left.write(_label(labels.get(v)))
        if self.show_waiting:
            with suppress(TypeError):  # two entries of a heap cannot be compared
                self.show_waiting(waiting)
        self._light(sight.mentioned)
        self.add_step(sight.time)

    def _node_marks(self, waiting: list[Any], current: Any) -> list[tuple[Part, str]]:
        """Of two marks for one node, the later stands."""
        layers = [
            (map(self._node_for, waiting), "waiting"),
            (map(self._node_for, self.reader.members(self._now.get("finished"))), "finished"),
        ]
        if self.is_marked_early:
            layers.reverse()
        marks = [(v, state) for nodes, state in layers for v in nodes]
        marks.append((current, "active"))
        return [(self.view.node(v), state) for v, state in marks if self.reader.is_node(v)]

    def _light(self, mentioned: list[Any]) -> None:
        nodes = list(filter(self.reader.is_node, mentioned))
        edges = list(filter(None, map(self.reader.edge_in, [*pairwise(nodes), *mentioned])))
        self.light = [self.view.edge(*edges[0])] if edges else [*map(self.view.node, nodes[:3])]

    def panels(self) -> list[Panel]:
        panels = [self.view.panel(labelled=True, is_alone=True)]
        return [*panels, self.frontier.panel()] if self.show_waiting else panels

    def legend(self) -> list[Meaning]:
        looks = {
            "waiting": [("node", "waiting"), ("edge", "waiting")],
            "current": [("node", "active")],
            "finished": [("node", "finished")],
            "tree": [("edge", "tree")],
            "labels": [("left", "*")],
        }
        return [
            Meaning(kind, state, self._meaning(role, kind))
            for role in looks
            for kind, state in (looks[role] if role in self.roles else ())
        ]

    def _meaning(self, role: str, kind: str) -> str:
        variable = self.roles[role]
        if role == "waiting" and kind == "node" and self.has_edges:
            return f"at the end of an edge in {variable}"
        return variable if role in ("current", "labels") else f"in {variable}"


def _label(value: Any) -> str:
    if value is None:
        return ""
    return shorten(amount(value) if isinstance(value, int | float) else brief(value), 7)
