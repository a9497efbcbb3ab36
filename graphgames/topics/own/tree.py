"""A function that we have never seen, drawn on the binary tree that it takes."""

from collections import Counter
from typing import Any

from graphgames.algorithms.traversals import Tree
from graphgames.drawing import layered
from graphgames.drawing.scene import Meaning, Panel
from graphgames.recording.calls import Call
from graphgames.recording.source import Statement
from graphgames.recording.variables import Change
from graphgames.support.text import brief, is_hashable, shorten
from graphgames.topics.own.code import SIDES, OwnCode
from graphgames.topics.own.marks import Marks
from graphgames.topics.traversals import numbered


class OwnTree(OwnCode):
    """A call is at the node that it was given, or that it last put in a variable."""

    def __init__(self, function: str, tree: Tree) -> None:
        super().__init__(function)
        self.tree, self.number = tree, numbered(tree)
        times = Counter(node.name for node in self.number)
        self.by_name = {node.name: i for node, i in self.number.items() if times[node.name] == 1}
        self.marks = Marks(self.board, self._node_in)
        self.current: dict[Call, int] = {}
        self.labels: list[str] = []
        self.edges = {
            self.number[child]: ("edge", i, self.number[child])
            for node, i in self.number.items()
            for child in (node.left, node.right)
            if child
        }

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
            self.current[call] = i = self.number[node]
            self.is_key = ("node", i) not in self.board.state
            self.board.set(("node", i), "active")
            if i in self.edges:
                self.board.set(self.edges[i], "tree")
            self.lit.append(("node", i))
        self.marks.update(self.variables(call), changes)
        for change in changes:
            for key, value in change.added if isinstance(change.container, dict) else ():
                if (at := self._node_in(key)) is not None and not isinstance(value, bool):
                    self._label(change.name, at, value)

    def _label(self, name: str, node: int, value: Any) -> None:
        self.labels += [name] * (name not in self.labels)
        for side, label in zip(SIDES, self.labels, strict=False):
            if label == name:
                self.board.set((side, node), shorten(brief(value), 7))
                self.lit.append((side, node))

    def _leave(self, call: Call) -> None:
        i = self.current.pop(call, None)
        if i is not None and i not in self.current.values():
            self.board.set(("node", i), "finished")

    def returned(self, call: Call, value: Any) -> None:
        self.lit += [("node", self.current[call])] if call in self.current else []
        self._leave(call)
        super().returned(call, value)

    def panels(self) -> list[Panel]:
        return [
            self.marks.add_to(layered.tree_diagram(self.tree, self.board.labels()).panel("Tree"))
        ]

    def legend(self) -> list[Meaning]:
        return [
            *(Meaning(side, "*", label) for side, label in zip(SIDES, self.labels, strict=False)),
            *self.marks.legend(),
            Meaning("node", "active", "being visited"),
            Meaning("node", "finished", "visited earlier"),
        ]
