"""The algorithms on graphs."""

from collections.abc import Callable
from typing import Any, TypeVar

from graphgames.algorithms import Graph, Node, articulation, breadth_first, depth_first, topological
from graphgames.checked import runs
from graphgames.inputs.adjacency import (
    Adjacency,
    Implicit,
    directed,
    known_node,
    searchable,
    start_node,
    undirected,
)
from graphgames.support.errors import InputError
from graphgames.support.progress import reported
from graphgames.support.recursion import room_for
from graphgames.support.text import count

DEEPEST_IMPLICIT_SEARCH = 20_000
FOR_DIRECTED_GRAPHS: set[str] = set()

Result = TypeVar("Result")


def on_graphs(
    plain: Callable[[Graph], Result], are_directed: bool = False
) -> Callable[..., Result]:
    """The public form of a function that takes a graph and nothing else."""

    def public(graph: object) -> Result:
        neighbours = (directed if are_directed else undirected)(graph, plain.__name__)
        with room_for(len(neighbours)):
            return plain(neighbours)

    # Not functools.wraps, which would make `animate` look through it.
    public.__name__ = public.__qualname__ = plain.__name__
    public.__doc__, public.__module__ = plain.__doc__, "graphgames"
    if are_directed:
        FOR_DIRECTED_GRAPHS.add(plain.__name__)
    return runs(plain)(public)


def _search_from(graph: object, start: Node, goal: Node) -> tuple[Adjacency, Node]:
    """The graph and the node to start at, once the start and any goal are known to be in it."""
    neighbours = searchable(graph)
    start = start_node(neighbours, start)
    if goal is not None:
        known_node(neighbours, goal, "goal")
    return neighbours, start


def _marked(variables: Any) -> str:
    return f"{count(len(variables['parent']), 'node')} marked"


@runs(depth_first.dfs)
def dfs(graph: object, start: Node = None, *, goal: Node = None) -> depth_first.Forest:
    """Depth-first search of every component, from `start`, stopping early at `goal`.

    The graph may also be a function that gives a node's neighbours.

    >>> dfs({"A": ["B", "C"], "B": ["D"]}).order
    ['A', 'B', 'D', 'C']
    """
    neighbours, start = _search_from(graph, start, goal)
    if start is None:
        return depth_first.Forest([], {}, {})
    depth = DEEPEST_IMPLICIT_SEARCH if isinstance(neighbours, Implicit) else len(neighbours)
    try:
        with room_for(depth), reported(depth_first.dfs, _marked):
            return depth_first.dfs(neighbours, start, goal)
    except RecursionError:
        raise InputError(
            f"The search went over {depth:,} nodes deep, so the graph may be infinite. "
            "Make the function give fewer neighbours, or watch the search with gg.animate."
        ) from None


@runs(articulation.highest_labels)
def highest_labels(graph: object, start: Node = None) -> dict[Node, int]:
    """Each node's highest: the least prenum found down the tree and up at most one dashed edge.

    >>> highest_labels({"A": ["B"], "B": ["A"]})
    {'A': 1, 'B': 2}
    """
    neighbours = undirected(graph, "highest_labels")
    start = start_node(neighbours, start)
    with room_for(len(neighbours)):
        return articulation.highest_labels(neighbours, start) if neighbours else {}


@runs(articulation.articulation_points)
def articulation_points(graph: object, start: Node = None) -> set[Node]:
    """The nodes whose removal disconnects their component.

    >>> articulation_points({"A": ["B"], "B": ["A", "C"], "C": ["B"]})
    {'B'}
    """
    neighbours = undirected(graph, "articulation_points")
    start = start_node(neighbours, start)
    with room_for(len(neighbours)):
        return articulation.articulation_points(neighbours, start) if neighbours else set()


@runs(articulation.bridges)
def bridges(graph: object) -> list[tuple[Node, Node]]:
    """The edges whose removal disconnects their component, each as (parent, child).

    >>> bridges({"A": ["B"], "B": ["A"]})
    [('A', 'B')]
    """
    neighbours = undirected(graph, "bridges")
    with room_for(len(neighbours)):
        return [edge for edge in articulation.bridges(neighbours) if not is_repeated(graph, *edge)]


def is_repeated(graph: Any, v: Node, w: Node) -> bool:
    """Whether a MultiGraph has this edge more than once. The search sees it once."""
    return hasattr(graph, "number_of_edges") and bool(graph.number_of_edges(v, w) > 1)


@runs(breadth_first.bfs)
def bfs(graph: object, start: Node = None, *, goal: Node = None) -> breadth_first.Levels:
    """Breadth-first search of what `start` reaches, stopping early at `goal`.

    The graph may also be a function that gives a node's neighbours.

    >>> bfs({"A": ["B", "C"], "B": ["D"]}).distance
    {'A': 0, 'B': 1, 'C': 1, 'D': 2}
    """
    neighbours, start = _search_from(graph, start, goal)
    if start is None:
        return breadth_first.Levels([], {}, {})
    with reported(breadth_first.bfs, _marked):
        return breadth_first.bfs(neighbours, start, goal)


@runs(breadth_first.shortest_path)
def shortest_path(graph: object, start: Node, goal: Node) -> list[Node] | None:
    """The nodes of a path with the fewest edges, or None if there is no path.

    >>> shortest_path(lambda n: [n + 1, 2 * n], 1, 6)
    [1, 2, 3, 6]
    """
    neighbours = searchable(graph)
    start, goal = known_node(neighbours, start, "start"), known_node(neighbours, goal, "goal")
    with reported(breadth_first.bfs, _marked):
        return breadth_first.shortest_path(neighbours, start, goal)


topological_sort = on_graphs(topological.topological_sort, are_directed=True)
strong_components = on_graphs(topological.strong_components, are_directed=True)
