"""Exam problems on a graph with a bridge, where a node other than the root cuts off a cycle."""

from collections.abc import Callable
from typing import Any

from graphgames.algorithms import articulation, depth_first
from graphgames.inputs.adjacency import adjacency
from graphgames.inputs.random_inputs import Dice, grid_graph
from graphgames.worksheets.graph_problems import NEIGHBOURS, edge_list, on_graph
from graphgames.worksheets.problem import Algorithm, Problem, commas, table


def fill_in_the_labels(algorithm: Algorithm, dice: Dice) -> Problem | None:
    return _problem("Highest labels", algorithm, dice, lambda _: {})


def find_the_points(algorithm: Algorithm, dice: Dice) -> Problem | None:
    def asks(points: Any) -> dict[str, str]:
        return {"The articulation points": commas(sorted(points))}

    return _problem("Articulation points", algorithm, dice, asks)


def find_the_bridges(algorithm: Algorithm, dice: Dice) -> Problem | None:
    return _problem("Bridges", algorithm, dice, lambda found: {"The bridges": edge_list(found)})


def _problem(
    title: str, algorithm: Algorithm, dice: Dice, asks: Callable[[Any], dict[str, str]]
) -> Problem | None:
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
    return Problem(
        title,
        "Search depth-first from A, draw the tree with its dashed edges, and fill in the table. "
        "A node's highest is the least prenum that it reaches by going down the tree, and then up "
        "at most one dashed edge.",
        f"{NEIGHBOURS} Count prenum from 1.",
        *on_graph(algorithm, graph),
        asks(algorithm(graph)),
        *table(graph, prenum=search.prenum, highest=highest),
        room=75,
    )
