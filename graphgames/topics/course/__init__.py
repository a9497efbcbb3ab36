"""The notebooks' own figures and exercises."""

from graphgames.topics.course.charts import (
    alphabeta_cost,
    articulation_cost,
    assignment_cost,
    dfs_cost,
    knapsack_cost,
    nim_cost,
    ordered_tree,
    queens_cost,
    search_time,
    traversal_cost,
)
from graphgames.topics.course.exercises import exercise
from graphgames.topics.course.pictures import (
    binary_piles,
    explain_highest,
    is_ancestor,
    losing_starts,
    queens_board,
    remove_a_node,
    sample_game,
)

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
