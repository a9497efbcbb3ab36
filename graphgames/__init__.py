"""Graph search, taught by animating the very code that you read."""

from graphgames import course
from graphgames.checked import articulation_points, dfs, highest_labels
from graphgames.errors import InputError
from graphgames.inputs.graphs import graph, read_graph
from graphgames.player.animate import animate, compare, show
from graphgames.player.explore import explore

__all__ = [
    "InputError",
    "animate",
    "articulation_points",
    "compare",
    "course",
    "dfs",
    "explore",
    "graph",
    "highest_labels",
    "read_graph",
    "show",
]
