"""The exam problems on searching for a goal."""

from typing import Any

import networkx as nx

from graphgames.inputs.kinds import WeightedGraphs
from graphgames.inputs.random_inputs import Dice, grid_graph
from graphgames.player.animate import told
from graphgames.story.stills import graph_scene
from graphgames.topics.frontier.orders import ORDERS
from graphgames.worksheets.graph_problems import NEIGHBOURS, on_graph
from graphgames.worksheets.problem import Algorithm, Problem, commas

RULE = (
    f"{NEIGHBOURS} Test for the goal when a node leaves the frontier. Of equal priorities, take "
    "the entry that joined first."
)


def _a_journey(dice: Dice) -> tuple["nx.Graph[Any]", str, str, dict[str, int]]:
    """From corner to corner. The estimates are distances over lighter edges, so are consistent."""
    graph = WeightedGraphs().random(dice, {})
    start, *_, goal = sorted(graph, key=lambda v: graph.nodes[v]["pos"])
    lighter: nx.Graph[Any] = nx.Graph()
    for v, w, data in graph.edges(data=True):
        lighter.add_edge(v, w, weight=dice.number((data["weight"] + 2) // 3, data["weight"]))
    left = nx.single_source_dijkstra_path_length(lighter, goal)
    return graph, start, goal, {v: int(left[v]) for v in graph}


def _with_estimates(graph: Any, h: dict[str, int]) -> Any:
    return graph_scene(graph, {v: f"h={h[v]}" for v in h})


def an_estimate_that_saves_work(astar: Algorithm, dice: Dice) -> Problem | None:
    graph, start, goal, h = _a_journey(dice)
    found, blind = astar(graph, start, goal, h), astar(graph, start, goal)
    if not len(found.path) < len(found.expanded) < len(blind.expanded):
        return None
    return Problem(
        "A* search",
        f"Search from {start} to {goal} with A*. Each node shows h, its estimate of the cost to "
        f"{goal}. Write down the frontier after each expansion.",
        f"{RULE} A node joins again only by a cheaper way.",
        _with_estimates(graph, h),
        told(astar, graph, start, goal, h).scene,
        {
            f"The nodes expanded, in order, without {goal}": commas(found.expanded),
            "The path": " → ".join(found.path),
            "Its cost": str(found.cost),
        },
    )


def five_orders(search: Algorithm, dice: Dice) -> Problem | None:
    """They find at least three different paths. The key works A* through."""
    graph, start, goal, h = _a_journey(dice)
    found = {order: search(graph, start, goal, order=order, heuristic=h) for order in ORDERS}
    if len({tuple(each.path) for each in found.values()}) < 3:
        return None
    asks = {}
    for order, each in found.items():
        answer = f"{commas(each.expanded)}; {' → '.join(each.path)}, at {each.cost}"
        asks[f"{ORDERS[order].title}: the nodes expanded; the path and its cost"] = answer
    return Problem(
        "Five searches",
        f"Search from {start} to {goal} in each order. Each node shows h, its estimate of the cost "
        f"to {goal}. Do not list {goal} as expanded.",
        f"{RULE} A node that has been expanded never joins again. One that is waiting joins again "
        "if that improves its priority.",
        _with_estimates(graph, h),
        told(search, graph, start, goal, order="astar", heuristic=h).scene,
        asks,
    )


def three_deep(iterative_deepening: Algorithm, dice: Dice) -> Problem | None:
    graph = grid_graph(dice, edges=10)
    start, goal = dice.pick([*graph], 2)
    found = iterative_deepening(graph, start, goal)
    if len(found.rounds) != 4 or len(found.rounds[3]) < 6:
        return None
    asks = {f"The nodes visited to depth {d}": commas(seen) for d, seen in enumerate(found.rounds)}
    return Problem(
        "Iterative deepening",
        f"Search from {start} for {goal}, to depth 0, then to depth 1, and so on. Stop at {goal}.",
        f"{NEIGHBOURS} Skip a neighbour only if it is on the path from {start} to where you are.",
        *on_graph(iterative_deepening, graph, start, goal),
        asks | {"The path": " → ".join(found.path)},
        room=30,
    )
