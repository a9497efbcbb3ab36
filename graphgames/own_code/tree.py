"""A function that we have never seen, drawn on the binary tree that it takes."""

from collections import Counter
from typing import Any

from graphgames.algorithms.traversals import Tree
from graphgames.drawing.scene import Meaning, Panel
from graphgames.own_code.code import OwnCode
from graphgames.own_code.marks import Labels, Marks
from graphgames.recording.calls import Call
from graphgames.recording.source import Statement
from graphgames.recording.variables import Change
from graphgames.story.views.binary_tree import BinaryTreeView
from graphgames.support.text import brief, is_hashable, shorten


class OwnTree(OwnCode):
    """A call is at the node that it was given, or that it last put in a variable."""

    def __init__(self, function: str, tree: Tree) -> None:
        super().__init__(function)
        self.view = BinaryTreeView(self.log, tree)
        self.number, self.nodes = self.view.number, list(self.view.number)
        times = Counter(node.name for node in self.number)
        self.by_name = {node.name: i for node, i in self.number.items() if times[node.name] == 1}
        self.marks, self.labels = Marks(self.log, self._node_in), Labels()
        self.current: dict[Call, Tree] = {}

    def _node_in(self, item: Any) -> int | None:
        """The node that a subtree, a name or a tuple with a subtree in it stands for."""
        if isinstance(item, tuple):
            item = next((part for part in item if isinstance(part, Tree)), item)
        if isinstance(item, Tree):
            return self.number.get(item)
        return self.by_name.get(item) if is_hashable(item) and not isinstance(item, bool) else None

    def noticed(self, call: Call, changes: list[Change], statement: Statement | None) -> None:
        values = [call.variables.get(n) for n in statement.targets] if statement else call.arguments
        if node := next((v for v in values if isinstance(v, Tree) and v in self.number), None):
            self._leave(call)
            self.current[call], drawn = node, self.view.node(node)
            self.moment = not drawn.state
            drawn.mark("active")
            if node in self.view.parent:
                self.view.edge_to(node).mark("tree")
            self.light.append(drawn)
        self.marks.update(self.variables(call), changes)
        for change in changes:
            for key, value in change.added if isinstance(change.container, dict) else ():
                if (at := self._node_in(key)) is not None and not isinstance(value, bool):
                    self._label(change.name, self.nodes[at], value)

    def _label(self, name: str, node: Tree, value: Any) -> None:
        if label := self.labels.beside(self.view.node(node), name):
            label.write(shorten(brief(value), 7))
            self.light.append(label)

    def _leave(self, call: Call) -> None:
        node = self.current.pop(call, None)
        if node is not None and node not in self.current.values():
            self.view.node(node).mark("finished")

    def returned(self, call: Call, value: Any) -> None:
        if call in self.current:
            self.light.append(self.view.node(self.current[call]))
        self._leave(call)
        super().returned(call, value)

    def panels(self) -> list[Panel]:
        return [self.marks.add_to(self.view.panel())]

    def legend(self) -> list[Meaning]:
        return [
            *self.labels.legend(),
            *self.marks.legend(),
            Meaning("node", "active", "being visited"),
            Meaning("node", "finished", "visited earlier"),
        ]
