"""Graph search, backtracking and games, taught by animating the very code that you read."""

from graphgames import course
from graphgames.checked.games import solve, state_graph
from graphgames.checked.graphs import (
    articulation_points,
    bfs,
    bridges,
    dfs,
    highest_labels,
    shortest_path,
    strong_components,
    topological_sort,
)
from graphgames.checked.searches import all_queens, assign, knapsack, knapsack_with_bounds, queens
from graphgames.checked.trees import ancestor_test, inorder, postorder, preorder
from graphgames.errors import CycleError, InputError
from graphgames.games.fibonacci_nim import FibonacciNim
from graphgames.inputs.graphs import graph, read_graph
from graphgames.inputs.tables import read_costs, read_knapsack
from graphgames.inputs.trees import tree
from graphgames.player.animate import animate, compare, show
from graphgames.player.explore import explore
from graphgames.player.play import play

__all__ = [
    "CycleError",
    "FibonacciNim",
    "InputError",
    "all_queens",
    "ancestor_test",
    "animate",
    "articulation_points",
    "assign",
    "bfs",
    "bridges",
    "compare",
    "course",
    "dfs",
    "explore",
    "graph",
    "highest_labels",
    "inorder",
    "knapsack",
    "knapsack_with_bounds",
    "play",
    "postorder",
    "preorder",
    "queens",
    "read_costs",
    "read_graph",
    "read_knapsack",
    "shortest_path",
    "show",
    "solve",
    "state_graph",
    "strong_components",
    "topological_sort",
    "tree",
]
