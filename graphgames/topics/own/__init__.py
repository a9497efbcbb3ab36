"""Choosing the picture for a function that is not the course's."""

from collections.abc import Callable, Mapping
from typing import Any

from graphgames.algorithms.traversals import Tree
from graphgames.checked.graphs import FOR_DIRECTED_GRAPHS
from graphgames.drawing.maze_panel import plan_of
from graphgames.inputs.mazes import Maze
from graphgames.inputs.watched import WatchedGraph, is_graph
from graphgames.topics.own.code import OwnCode
from graphgames.topics.own.games import OwnLabels, OwnLookAhead, OwnSubsets
from graphgames.topics.own.maze import OwnMaze
from graphgames.topics.own.partial import OwnAssign, OwnKnapsack, OwnQueens
from graphgames.topics.own.search import OwnSearch
from graphgames.topics.own.tree import OwnTree

# For `like`: the story, and the arguments that it takes. The first of those is always needed.
_LIKE: dict[str, tuple[Callable[..., OwnCode], tuple[str, ...]]] = {
    **dict.fromkeys(("queens", "all_queens"), (OwnQueens, ("n",))),
    **dict.fromkeys(("knapsack", "knapsack_with_bounds"), (OwnKnapsack, ("items", "capacity"))),
    **dict.fromkeys(("minimax", "alphabeta", "best_move"), (OwnLookAhead, ("game", "state"))),
    **dict.fromkeys(("solve", "state_graph"), (OwnLabels, ("game",))),
    "assign": (OwnAssign, ("costs",)),
    "subsets": (OwnSubsets, ("letters",)),
}


def story_for(
    title: str, values: list[Any], like: str, by_role: Mapping[str, Any]
) -> tuple[OwnCode, WatchedGraph | None]:
    """The story, and any graph that must be swapped for its watched copy among the arguments."""
    if like in _LIKE:
        story, roles = _LIKE[like]
        if roles[0] in by_role:
            return story(title, *map(by_role.get, roles)), None
    for value in values:
        if isinstance(value, Tree):
            return OwnTree(title, value), None
        if isinstance(value, Maze) or is_graph(value):
            watched = WatchedGraph(value, is_directed=like in FOR_DIRECTED_GRAPHS)
            if plan_of(watched.adjacency):
                return OwnMaze(title, watched), watched
            return OwnSearch(title, watched, like), watched
    return OwnCode(title), None
