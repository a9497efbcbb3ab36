"""A limit for the searches that may visit a node any number of times."""

from collections.abc import Collection
from typing import Any

from graphgames.algorithms import Node
from graphgames.inputs.adjacency import Adjacency
from graphgames.support.errors import InputError

MAX_EDGES_FOLLOWED = 1_000_000


class _LimitedGraph(dict[Node, Any]):
    def __init__(self, graph: Adjacency, fix: str) -> None:
        self.graph, self.fix, self.followed = graph, fix, 0

    def __missing__(self, v: Node) -> Collection[Node]:
        row = self.graph[v]
        self.followed += len(row)
        if self.followed > MAX_EDGES_FOLLOWED:
            raise InputError(
                f"The search has reached its limit of {MAX_EDGES_FOLLOWED:,} edges followed, "
                f"with no goal in sight: {self.fix}"
            )
        return row


def limited(graph: Adjacency, fix: str) -> Any:
    """Wrap a graph so that it raises once too many of its edges have been followed.

    That stops the searches which may visit a node any number of times.
    """
    return _LimitedGraph(graph, fix)
