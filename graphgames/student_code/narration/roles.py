"""Taking a variable's value as nodes, edges or labels of a graph."""

from collections import deque
from itertools import pairwise
from typing import Any

from graphgames.algorithms import Node
from graphgames.inputs.adjacency import Adjacency
from graphgames.student_code.watching.graph_forms import WatchedGraph
from graphgames.support.own_objects import is_harmless, is_plain


class Reader:
    """The ways to take a value as nodes, edges or labels of one graph."""

    def __init__(self, graph: Adjacency) -> None:
        self.graph = graph if isinstance(graph, WatchedGraph) else WatchedGraph(graph)
        numbers = [v for v in graph if type(v) is int]
        self._places = max(numbers) + 1 if graph and len(numbers) == len(graph) else None

    def is_node(self, value: Any) -> bool:
        return not isinstance(value, bool | float) and self.graph.has(value)

    def edge_in(self, item: Any) -> tuple[Node, Node] | None:
        """Return the edge in an item such as (v, w), (weight, v, w) or (v, w, weight), or None."""
        is_readable = isinstance(item, tuple | list | frozenset) and is_harmless(item)
        if not is_readable or len(item) not in (2, 3):
            return None
        rows: Any = self.graph
        parts = list(item)
        edges = [
            (v, w)
            for v, w in pairwise(parts)
            if self.is_node(v) and self.is_node(w) and w in rows[v]
        ]
        if len(edges) == 2 and rows[parts[0]][parts[1]].get("weight") == parts[2]:
            return edges[0]
        return edges[-1] if edges else None

    def table(self, value: Any) -> dict[Node, Any] | None:
        """Return a dict by node, or a list with a place for each numbered node, as a dict."""
        if isinstance(value, list) and self._places and len(value) - self._places in (0, 1):
            return {v: value[v] for v in self.graph if isinstance(v, int)}
        is_by_node = isinstance(value, dict) and all(map(self.is_node, value))
        return value if is_by_node else None

    def members(self, value: Any) -> list[Any]:
        """List a container's items. A table of flags stands for the nodes that are flagged."""
        table = self.table(value)
        if table and all(isinstance(flag, bool) for flag in table.values()):
            return [v for v in table if table[v]]
        is_a_container = isinstance(value, list | deque | set | frozenset | tuple | dict)
        return list(value) if is_a_container else []

    def nodes_in(self, item: Any) -> list[Node]:
        if self.is_node(item):
            return [item]
        is_readable = isinstance(item, tuple | list) and is_harmless(item)
        return list(filter(self.is_node, item)) if is_readable else []

    def tree(self, value: Any, is_a_table: bool) -> list[tuple[Node, Node] | None]:
        """List the edges in a table of parents or a list, with None for what is no edge."""
        if not is_a_table:
            return [self.edge_in(item) for item in self.members(value)]
        parents = (self.table(value) or {}).items()
        return [self.edge_in((v, w)) for w, v in parents if not _is_root(v, w)]


def _is_root(parent: Any, v: Node) -> bool:
    return parent is v or (is_plain(parent) and parent in (None, -1, v))
