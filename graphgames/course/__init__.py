"""The notebooks' own figures and exercises."""

from graphgames.course.articulation import explain_highest, remove_a_node
from graphgames.course.costs import (
    articulation_cost,
    assignment_cost,
    dfs_cost,
    nim_cost,
    queens_cost,
    traversal_cost,
)
from graphgames.course.exercises import exercise
from graphgames.course.games import alphabeta_cost, ordered_tree, sample_game, search_time
from graphgames.course.knapsack import knapsack_cost
from graphgames.course.queens import queens_board
from graphgames.course.stills import binary_piles, is_ancestor, losing_starts

__all__ = [
    "alphabeta_cost",
    "articulation_cost",
    "assignment_cost",
    "binary_piles",
    "dfs_cost",
    "exercise",
    "explain_highest",
    "is_ancestor",
    "knapsack_cost",
    "losing_starts",
    "nim_cost",
    "ordered_tree",
    "queens_board",
    "queens_cost",
    "remove_a_node",
    "sample_game",
    "search_time",
    "traversal_cost",
]
