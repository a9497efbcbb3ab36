"""Breadth-first search, and the shortest paths that it finds."""

import warnings
from collections.abc import Mapping
from typing import Any

from graphgames.algorithms import Node, breadth_first
from graphgames.algorithms.breadth_first import Levels
from graphgames.animation.story.topic import Variant, declare
from graphgames.inputs.adjacency import Adjacency
from graphgames.inputs.kinds import Graphs, NodeOf
from graphgames.student_code.checking.graph_answers import mark_path
from graphgames.support.text import count
from graphgames.topics.breadth_first import judge, problem
from graphgames.topics.breadth_first.story import BreadthFirst, ShortestPath


def _run(graph: Adjacency, start: Node, goal: Node) -> Levels:
    if start is None:
        return Levels([], {}, {})
    if goal is None:
        return breadth_first.bfs(graph, start)
    return breadth_first.bfs_to_goal(graph, start, goal)


def _run_path(graph: Adjacency, start: Node, goal: Node) -> list[Node] | None:
    if graph.has_unequal_weights():
        warnings.warn(
            "shortest_path counts edges, and ignores this graph's weights. For the cheapest path, "
            "use gg.dijkstra(graph, start).path(goal).",
            stacklevel=4,
        )
    return breadth_first.shortest_path(graph, start, goal)


def _marked(variables: Mapping[str, Any]) -> str:
    return f"{count(len(variables['parent']), 'node')} marked"


bfs = declare(
    breadth_first.bfs,
    example='gg.graph("A-B A-C B-C C-D"), "A"',
    about="""Breadth-first search of what `start` reaches, stopping early at `goal`.

    The graph may also be a function that gives a node's neighbours.

    >>> bfs({"A": ["B", "C"], "B": ["D"]}).distance
    {'A': 0, 'B': 1, 'C': 1, 'D': 2}
    """,
    inputs={
        "graph": Graphs(),
        "start": NodeOf("graph", is_start=True, default=None),
        "goal": NodeOf("graph", default=None, is_keyword=True),
    },
    run=_run,
    progress=_marked,
    story=BreadthFirst,
    variants=[
        Variant(
            lambda case: case["goal"] is not None, breadth_first.bfs_to_goal, BreadthFirst, _run
        )
    ],
    judge=judge.BFS,
    problem=problem.four_levels,
    pose=problem.pose_search,
)

shortest_path = declare(
    breadth_first.shortest_path,
    example='gg.graph("A-B A-C B-C C-D"), "A", "D"',
    about="""The nodes of a path with the fewest edges, or None if there is no path.

    >>> shortest_path(lambda n: [n + 1, 2 * n], 1, 6)
    [1, 2, 3, 6]
    """,
    inputs={"graph": Graphs(), "start": NodeOf("graph", is_start=True), "goal": NodeOf("graph")},
    run=_run_path,
    progress=_marked,
    story=ShortestPath,
    judge=judge.SHORTEST_PATH,
    mark=mark_path,
    problem=problem.a_path_that_going_deep_misses,
    pose=problem.pose_path,
)
