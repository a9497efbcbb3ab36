"""The notebooks' own figures, one function each."""

from graphgames.course.articulation import explain_highest, remove_a_node
from graphgames.course.costs import articulation_cost, dfs_cost

__all__ = ["articulation_cost", "dfs_cost", "explain_highest", "remove_a_node"]
