"""A function that we have never seen, drawn on the linked objects that it is given."""

from collections import Counter
from typing import Any

from graphgames.algorithms.traversals import Tree
from graphgames.animation.drawing.forest import forest_diagram
from graphgames.animation.drawing.geometry import STAGE_WIDTH
from graphgames.animation.drawing.graph_panel import Diagram
from graphgames.animation.drawing.layered import tree_diagram
from graphgames.animation.drawing.scene import Meaning, Panel
from graphgames.animation.recording.calls import Call
from graphgames.animation.recording.source import Statement
from graphgames.animation.recording.variables import Change, visible
from graphgames.animation.story.steps import Part
from graphgames.animation.story.views import NodePart
from graphgames.student_code.watching.linked import LinkedObjects, linked_from
from graphgames.student_code.watching.marks import Badges, NodeLabels
from graphgames.student_code.watching.picture import Claim, Picture
from graphgames.support.text import brief, count, name, shorten


class TreePicture(Picture):
    """The picture of linked objects.

    A call is at the object that it was given, or that it last put in a variable.
    """

    def __init__(self, linked: LinkedObjects) -> None:
        super().__init__()
        self.linked, self.names = linked, linked.names()
        self.number = {id(each): number for number, each in enumerate(linked.objects)}
        times = Counter(self.names)
        self.by_name = {text: i for i, text in enumerate(self.names) if times[text] == 1}
        pairs = [(v, w) for v, row in enumerate(linked.below) for w in row if w is not None]
        self.edges = [(v, w) for v, w in dict.fromkeys(pairs) if v < w or (w, v) not in pairs]
        self.is_directed = len(self.edges) == len(set(pairs))
        self.is_a_tree = len(self.edges) == len(self.names) - 1 and all(
            v < w for v, w in self.edges
        )
        self.parent = {w: v for v, w in self.edges} if self.is_a_tree else {}
        self.badges, self.labels = Badges(self.log, self._node_in), NodeLabels()
        self.current: dict[Call, int] = {}
        self.visited: set[int] = set()

    def claim(self) -> tuple[Claim, int]:
        return Claim.SEARCHED if len(self.visited) > 1 else Claim.GIVEN, len(self.visited)

    def is_still_true(self) -> bool:
        """Return whether the links are as they were. If not, the picture would mislead."""
        now = linked_from(self.linked.objects[0])
        return now is not None and (now.below, now.names()) == (self.linked.below, self.names)

    def setting(self) -> str:
        return f" on {count(len(self.names), 'node')}"

    def _node(self, number: int) -> NodePart:
        return NodePart(self.log, "node", number)

    def _node_in(self, item: Any) -> int | None:
        """Return the node that an object, a name or a tuple with an object in it stands for."""
        if isinstance(item, tuple):
            item = next((part for part in item if id(part) in self.number), item)
        if id(item) in self.number:
            return self.number[id(item)]
        return self.by_name.get(name(item)) if type(item) in (str, int, float) else None

    def noticed(self, call: Call, changes: list[Change], statement: Statement | None) -> None:
        values = [call.variables.get(n) for n in statement.targets] if statement else call.arguments
        number = next((self.number[id(v)] for v in values if id(v) in self.number), None)
        if number is not None:
            is_only_a_look = statement and statement.kind == "For" and call in self.current
            self.light.append(self._node(number))
            if not is_only_a_look:
                self._visit(call, number)
        if changes:
            self.badges.update(visible(call), changes)
        for change in changes:
            for key, value in change.added if isinstance(change.container, dict) else ():
                if (at := self._node_in(key)) is not None and not isinstance(value, bool):
                    self._label(change.name, at, value)

    def _visit(self, call: Call, number: int) -> None:
        self._leave(call)
        self.current[call], self.moment = number, number not in self.visited
        self.visited.add(number)
        self._node(number).mark("active")
        if number in self.parent:
            Part(self.log, "edge", self.parent[number], number).mark("tree")

    def _label(self, variable: str, number: int, value: Any) -> None:
        if label := self.labels.beside(self._node(number), variable):
            other = self.number.get(id(value))
            label.write(shorten(brief(value) if other is None else self.names[other], 7))
            self.light.append(label)

    def _leave(self, call: Call) -> None:
        number = self.current.pop(call, None)
        if number is not None and number not in self.current.values():
            self._node(number).mark("finished")

    def returned(self, call: Call, value: Any) -> None:
        if call in self.current:
            self.light.append(self._node(self.current[call]))
        self._leave(call)

    def panels(self) -> list[Panel]:
        labels, names = self.log.labels(), dict(enumerate(self.names))
        if self.linked.is_binary:
            trees: dict[int | None, Tree] = {}
            for number, row in reversed([*enumerate(self.linked.below)]):
                trees[number] = Tree(names[number], *map(trees.get, row))
            diagram = tree_diagram(trees[0], labels)
        elif self.is_a_tree:
            parent: Any = {0: None} | self.parent
            diagram = forest_diagram(parent, self.edges, False, labels, STAGE_WIDTH, names)
            diagram.grows = False
        else:
            diagram = Diagram.of_graph(
                list(names), self.edges, self.is_directed, labels, names=names
            )
        return [self.badges.add_to(diagram.panel("Tree" if self.is_a_tree else "Graph"))]

    def legend(self) -> list[Meaning]:
        return [
            *self.labels.legend(),
            *self.badges.legend(),
            Meaning("node", "active", "being visited"),
            Meaning("node", "finished", "visited earlier"),
        ]
