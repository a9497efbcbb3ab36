"""Who put each node on an unknown search's stack, queue or heap."""

from typing import Any, cast

from graphgames.algorithms import Node
from graphgames.inputs.adjacency import Adjacency
from graphgames.recording.variables import Change


class Frontiers:
    def __init__(self, graph: Adjacency) -> None:
        self.graph = graph
        self.came_from: dict[Node, Node] = {}
        self._putters: dict[int, list[Node]] = {}  # for each list, who put each of its items there

    def follow(self, change: Change, v: Node) -> tuple[list[Node], list[Node]]:
        """The nodes that were taken off, and those that v put on."""
        identity, taken = id(change.container), []
        putters = self._putters.setdefault(identity, [])
        span = slice(change.index, change.index + len(change.removed))
        pairs = zip(change.removed, putters[span], strict=False)
        gone = {id(item): (item, putter) for item, putter in pairs}
        putters[span] = [gone.pop(id(x), (x, v))[1] for x in change.added]  # a heap reorders
        for item, putter in gone.values():
            if (w := self._node_in(item, putter)) is not None:
                self.came_from[w] = putter
                taken.append(w)
        if v is None:
            return taken, []
        fresh = (item for item in change.added if id(item) not in map(id, change.removed))
        return taken, [self._node_in(item, v) for item in fresh]

    def _node_in(self, item: Any, putter: Node) -> Node:
        """The node that an entry such as w, (distance, w) or a path ending in w stands for."""
        if self.graph.has(item):
            return cast(Node, item)
        if not isinstance(item, list | tuple):
            return None
        parts = item[::-1] if isinstance(item, list) else item
        near = self.graph if putter is None else self.graph[putter]
        return next((w for w in parts if self.graph.has(w) and w in near), None)
