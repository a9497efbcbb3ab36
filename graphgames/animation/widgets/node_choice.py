"""The control of `explore` for a node: a list of those of another argument."""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets

from graphgames.algorithms import Node
from graphgames.algorithms.traversals import Tree
from graphgames.animation.widgets.control import WHOLE_LABEL, Control
from graphgames.inputs import trees
from graphgames.inputs.adjacency import Adjacency, adjacency, known_node
from graphgames.inputs.kinds import NodeOf
from graphgames.support.text import name


class NodeChoice(Control):
    """A menu of another argument's nodes. It returns to its choice whenever that node exists."""

    def __init__(self, label: str, kind: NodeOf, node: Node) -> None:
        super().__init__(
            widgets.Dropdown(
                description=label, layout={"width": "auto", "min_width": "130px"}, style=WHOLE_LABEL
            )
        )
        self.label, self.kind, self.choice = label, kind, node
        self.nodes: list[Node] | None = None
        self.shown: Node = None  # a stand-in, while the chosen node is missing

    def read(self, earlier: dict[str, Any]) -> Node:
        graph = _nodes_of(earlier[self.kind.graph])
        if self.nodes is None and self.choice is not None:
            return known_node(graph, self.choice, self.label)
        if self.nodes and self.nodes[self.widget.index] != self.shown:
            self.choice = self.nodes[self.widget.index]
        return self.choice if self.choice in graph else self._stand_in(graph, self.choice)

    def _stand_in(self, graph: Adjacency, chosen: Node) -> Node:
        """Return the node of that name, as 1 is for "1", or else the first (a goal: the last)."""
        nodes = list(graph) if self.kind.is_start else list(graph)[::-1]
        alike = [v for v in nodes if chosen is not None and name(v) == name(chosen)]
        return next(iter(alike + nodes), None)

    def snapshot(self) -> Any:
        return None if self.choice is None else name(self.choice)

    def restore(self, snapshot: Any) -> None:
        self.choice = snapshot  # a name, which the next reading matches with a node

    def code(self, value: Any, to_code: Callable[[Any], str]) -> str:
        return to_code(value)

    def settle(self, inputs: dict[str, Any]) -> None:
        nodes = list(_nodes_of(inputs[self.kind.graph]))
        self.shown = inputs[self.label]
        with self.widget.hold_sync():
            if nodes != self.nodes:
                self.nodes = nodes
                self.widget.options = [(name(v), i) for i, v in enumerate(nodes)]
            self.widget.index = nodes.index(inputs[self.label]) if nodes else None


def _nodes_of(value: Any) -> Adjacency:
    if isinstance(value, Tree):
        return Adjacency((node.name, ()) for node in trees.nodes(value))
    return adjacency(value)
