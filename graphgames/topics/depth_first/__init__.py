"""Depth-first search."""

from graphgames.algorithms import Node, depth_first
from graphgames.animation.story.topic import Exam, Variant, declare
from graphgames.inputs.adjacency import Adjacency
from graphgames.inputs.kinds import Graphs, NodeOf
from graphgames.inputs.kinds.graphs import DEEPEST_IMPLICIT_SEARCH
from graphgames.support.errors import InputError
from graphgames.support.text import count
from graphgames.topics.depth_first.forest import Forest
from graphgames.topics.depth_first.judge import DFS
from graphgames.topics.depth_first.problem import a_search_that_backs_up, pose
from graphgames.topics.depth_first.story import DepthFirst


def _search(graph: Adjacency, start: Node, goal: Node) -> depth_first.Forest:
    if start is None:
        return Forest([], {}, {})
    if goal is None:
        return depth_first.dfs(graph, start)
    return depth_first.dfs_to_goal(graph, start, goal)


@declare(
    depth_first.dfs,
    inputs={
        "graph": Graphs(),
        "start": NodeOf("graph", is_start=True, default=None),
        "goal": NodeOf("graph", default=None, is_keyword=True),
    },
    story=DepthFirst,
    judge=DFS,
    exam=Exam(a_search_that_backs_up, pose),
    variants=[Variant(lambda case: case["goal"] is not None, depth_first.dfs_to_goal, DepthFirst)],
    example='gg.graph("A-B A-C B-C C-D"), "A"',
    progress=lambda v: f"{count(len(v['parent']), 'node')} marked",
)
def dfs(graph: Adjacency, start: Node, goal: Node) -> Forest:
    """Search every component depth-first, beginning at `start` and stopping early at `goal`.

    The graph may also be a function that gives a node's neighbours.

    >>> dfs({"A": ["B", "C"], "B": ["D"]}).order
    ['A', 'B', 'D', 'C']
    """
    try:
        found = _search(graph, start, goal)
    except RecursionError:
        raise InputError(
            f"The search went over {DEEPEST_IMPLICIT_SEARCH:,} nodes deep, so the graph may be "
            "infinite. Make the function give fewer neighbours, or watch the search with "
            "gg.animate."
        ) from None
    return Forest.of(found, graph, goal)
