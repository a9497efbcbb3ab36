"""The exam problems on highest labels."""

from graphgames.algorithms import articulation, depth_first
from graphgames.inputs.adjacency import adjacency
from graphgames.inputs.random_inputs import Dice, grid_graph
from graphgames.support.text import name
from graphgames.worksheets import graph_problems as on_graph
from graphgames.worksheets.problem import Algorithm, Problem, Run, in_order, posed, table


def a_bridge_and_a_tie(algorithm: Algorithm, dice: Dice) -> Problem | None:
    """Some node other than the root cuts off a cycle."""
    graph = grid_graph(dice, edges=11)
    neighbours = adjacency(graph)
    search = depth_first.dfs(neighbours, "A", None)
    highest = articulation.highest_labels(neighbours, "A")
    has_a_tie = any(
        v not in (None, "A") and highest[child] == search.prenum[v]
        for child, v in search.parent.items()
    )
    if not has_a_tie or not articulation.bridges(neighbours):
        return None
    return posed(Run(algorithm, graph))


def pose_labels(run: Run) -> Problem:
    return _problem("Highest labels", run, {})


def pose_points(run: Run) -> Problem:
    return _problem("Articulation points", run, {"The articulation points": in_order(run.result)})


def pose_bridges(run: Run) -> Problem:
    return _problem("Bridges", run, {"The bridges": on_graph.edge_list(run.result)})


def _problem(title: str, run: Run, asks: dict[str, str]) -> Problem:
    graph, start = on_graph.graph_of(run), on_graph.start_of(run)
    search = depth_first.dfs(graph, start, None)
    return Problem(
        title,
        f"Search depth-first from {name(start)}, draw the tree with its dashed edges, and fill in "
        "the table. A node's highest is the least prenum that it reaches by going down the tree, "
        "and then up at most one dashed edge.",
        f"{on_graph.forest_rule(graph, search.parent)} Count prenum from 1.",
        *on_graph.pictures(run),
        asks,
        *table(graph, prenum=search.prenum, highest=articulation.highest_labels(graph, start)),
        room=75,
        facts=on_graph.ends(run),
    )
