"""The public algorithms: each checks its input, allows deep recursion, and calls the plain one."""

from collections.abc import Callable
from typing import Any

from graphgames.algorithms import Node, articulation, depth_first
from graphgames.errors import InputError
from graphgames.inputs.adjacency import Implicit, known_node, searchable, start_node, undirected
from graphgames.recursion import room_for

DEEPEST_IMPLICIT_SEARCH = 20_000


def dfs(graph: object, start: Node = None, *, goal: Node = None) -> depth_first.Forest:
    """Depth-first search of every component, from `start`, stopping early at `goal`.

    The graph may also be a function that gives a node's neighbours.

    >>> dfs({"A": ["B", "C"], "B": ["D"]}).order
    ['A', 'B', 'D', 'C']
    """
    neighbours = searchable(graph)
    start = start_node(neighbours, start)
    if goal is not None:
        known_node(neighbours, goal, "goal")
    if start is None:
        return depth_first.Forest([], {}, {})
    depth = DEEPEST_IMPLICIT_SEARCH if isinstance(neighbours, Implicit) else len(neighbours)
    try:
        with room_for(depth):
            return depth_first.dfs(neighbours, start, goal)
    except RecursionError:
        raise InputError(
            f"The search went over {depth:,} nodes deep, so the graph may be infinite. "
            "Make the function give fewer neighbours, or watch the search with gg.animate."
        ) from None


def highest_labels(graph: object, start: Node = None) -> dict[Node, int]:
    """Each node's highest: the least prenum found down the tree and up at most one dashed edge.

    >>> highest_labels({"A": ["B"], "B": ["A"]})
    {'A': 1, 'B': 2}
    """
    neighbours = undirected(graph, "highest_labels")
    start = start_node(neighbours, start)
    with room_for(len(neighbours)):
        return articulation.highest_labels(neighbours, start) if neighbours else {}


def articulation_points(graph: object, start: Node = None) -> set[Node]:
    """The nodes whose removal disconnects their component.

    >>> articulation_points({"A": ["B"], "B": ["A", "C"], "C": ["B"]})
    {'B'}
    """
    neighbours = undirected(graph, "articulation_points")
    start = start_node(neighbours, start)
    with room_for(len(neighbours)):
        return articulation.articulation_points(neighbours, start) if neighbours else set()


PLAIN: dict[Callable[..., Any], Callable[..., Any]] = {
    dfs: depth_first.dfs,
    highest_labels: articulation.highest_labels,
    articulation_points: articulation.articulation_points,
}
