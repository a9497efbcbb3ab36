"""The exam problems on breadth-first search."""

import networkx as nx

from graphgames.algorithms import breadth_first
from graphgames.inputs.adjacency import adjacency
from graphgames.inputs.random_inputs import Dice, grid_graph
from graphgames.worksheets.graph_problems import (
    NEIGHBOURS,
    dashed_edges,
    graph_where_searches_differ,
    on_graph,
)
from graphgames.worksheets.problem import Algorithm, Problem, commas, table

ORDER = "The order in which the nodes are marked"


def four_levels(bfs: Algorithm, dice: Dice) -> Problem | None:
    if (graph := graph_where_searches_differ(dice)) is None:
        return None
    found = bfs(graph)
    return Problem(
        "Breadth-first search",
        "Search this graph breadth-first from A, and draw the tree.",
        NEIGHBOURS,
        *on_graph(bfs, graph),
        {ORDER: commas(found.order), **dashed_edges(graph, found.parent)},
        *table(graph, distance=found.distance),
        room=75,
    )


def a_path_that_going_deep_misses(shortest_path: Algorithm, dice: Dice) -> Problem | None:
    """It has three edges or more."""
    graph = grid_graph(dice, edges=12)
    start, goal = dice.pick([*graph], 2)
    path = shortest_path(graph, start, goal)
    if len(path) < 4 or nx.dfs_predecessors(graph, start)[goal] == path[-2]:
        return None
    return Problem(
        "A shortest path",
        f"Search breadth-first from {start}, and stop as soon as {goal} is marked.",
        NEIGHBOURS,
        *on_graph(shortest_path, graph, start, goal),
        {
            ORDER: commas(breadth_first.bfs(adjacency(graph), start, goal).order),
            f"The path in the tree from {start} to {goal}": " → ".join(path),
        },
    )
