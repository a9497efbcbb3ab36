"""Breadth-first search, and the shortest paths that it finds."""

import warnings
from collections.abc import Mapping
from typing import Any

from graphgames.algorithms import Node, breadth_first
from graphgames.algorithms.breadth_first import Levels
from graphgames.animation.story.topic import Exam, StudentVersion, Variant, declare
from graphgames.inputs.adjacency import Adjacency
from graphgames.inputs.kinds import Graphs, NodeOf
from graphgames.student_code.checking.graph_answers import mark_path
from graphgames.support.text import count
from graphgames.topics.breadth_first import judge, problem
from graphgames.topics.breadth_first.story import BreadthFirst, ShortestPath


def _marked(variables: Mapping[str, Any]) -> str:
    return f"{count(len(variables['parent']), 'node')} marked"


@declare(
    breadth_first.bfs,
    inputs={
        "graph": Graphs(),
        "start": NodeOf("graph", is_start=True, default=None),
        "goal": NodeOf("graph", default=None, is_keyword=True),
    },
    story=BreadthFirst,
    judge=judge.BFS,
    exam=Exam(problem.four_levels, problem.pose_search),
    variants=[
        Variant(lambda case: case["goal"] is not None, breadth_first.bfs_to_goal, BreadthFirst)
    ],
    example='gg.graph("A-B A-C B-C C-D"), "A"',
    progress=_marked,
)
def bfs(graph: Adjacency, start: Node, goal: Node) -> Levels:
    """Search all that `start` reaches breadth-first, stopping early at `goal`.

    The graph may also be a function that gives a node's neighbours.

    >>> bfs({"A": ["B", "C"], "B": ["D"]}).distance
    {'A': 0, 'B': 1, 'C': 1, 'D': 2}
    """
    if start is None:
        return Levels([], {}, {})
    if goal is None:
        return breadth_first.bfs(graph, start)
    return breadth_first.bfs_to_goal(graph, start, goal)


@declare(
    breadth_first.shortest_path,
    inputs={"graph": Graphs(), "start": NodeOf("graph", is_start=True), "goal": NodeOf("graph")},
    story=ShortestPath,
    judge=judge.SHORTEST_PATH,
    exam=Exam(problem.a_path_that_going_deep_misses, problem.pose_path),
    student=StudentVersion(mark_result=mark_path),
    example='gg.graph("A-B A-C B-C C-D"), "A", "D"',
    progress=_marked,
)
def shortest_path(graph: Adjacency, start: Node, goal: Node) -> list[Node] | None:
    """Return the nodes of a path with the fewest edges, or None if there is no path.

    >>> shortest_path(lambda n: [n + 1, 2 * n], 1, 6)
    [1, 2, 3, 6]
    """
    if graph.has_unequal_weights():
        warnings.warn(
            "shortest_path counts edges, and ignores this graph's weights. For the cheapest path, "
            "use gg.dijkstra(graph, start).path(goal).",
            stacklevel=4,
        )
    return breadth_first.shortest_path(graph, start, goal)
