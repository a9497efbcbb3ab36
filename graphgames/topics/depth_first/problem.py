"""The exam problem on depth-first search."""

from graphgames.inputs.random_inputs import Dice
from graphgames.support.text import name
from graphgames.worksheets import graph_problems as on_graph
from graphgames.worksheets.problem import Algorithm, Problem, Run, table


def a_search_that_backs_up(dfs: Algorithm, dice: Dice) -> Problem | None:
    graph = on_graph.graph_where_searches_differ(dice)
    return None if graph is None else pose(Run(dfs, graph))


def pose(run: Run) -> Problem:
    graph, found = on_graph.graph_of(run), run.result
    return Problem(
        "Depth-first search",
        f"Search this graph depth-first from {name(run.case['start'])}, and draw the tree."
        + on_graph.until_the_goal(run, "marked"),
        f"{on_graph.forest_rule(graph, found.parent)} Count prenum from 1.",
        *on_graph.pictures(run),
        on_graph.dashed_edges(run),
        *table(graph, prenum=found.prenum),
        room=75,
        facts=on_graph.ends(run),
    )
