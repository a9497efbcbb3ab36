"""The notebooks' own figures and exercises."""

from graphgames.topics.course.articulation import explain_highest, remove_a_node
from graphgames.topics.course.costs import (
    articulation_cost,
    assignment_cost,
    dfs_cost,
    knapsack_cost,
    nim_cost,
    queens_cost,
    traversal_cost,
)
from graphgames.topics.course.exercises import exercise
from graphgames.topics.course.games import alphabeta_cost, ordered_tree, search_time
from graphgames.topics.course.queens import queens_board
from graphgames.topics.course.stills import binary_piles, is_ancestor, losing_starts, sample_game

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
