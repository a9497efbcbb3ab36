"""The exam problem on depth-first search."""

from graphgames.inputs.random_inputs import Dice
from graphgames.worksheets.graph_problems import (
    NEIGHBOURS,
    dashed_edges,
    graph_where_searches_differ,
    on_graph,
)
from graphgames.worksheets.problem import Algorithm, Problem, table


def a_search_that_backs_up(dfs: Algorithm, dice: Dice) -> Problem | None:
    if (graph := graph_where_searches_differ(dice)) is None:
        return None
    found = dfs(graph)
    return Problem(
        "Depth-first search",
        "Search this graph depth-first from A, and draw the tree.",
        f"{NEIGHBOURS} Count prenum from 1.",
        *on_graph(dfs, graph),
        dashed_edges(graph, found.parent),
        *table(graph, prenum=found.prenum),
        room=75,
    )
