"""The exam problems on searching for a goal."""

from typing import Any

import networkx as nx

from graphgames.animation.drawing.scene import Scene
from graphgames.inputs import estimates
from graphgames.inputs.kinds import Graphs
from graphgames.inputs.random_inputs import StableRandom, grid_graph
from graphgames.support.text import amount, name
from graphgames.topics.frontier.orders import ORDERS
from graphgames.topics.graph_problems import (
    graph_of,
    graph_picture,
    graph_problem,
    neighbours_rule,
    path_text,
    start_and_goal,
)
from graphgames.topics.problems import Algorithm, Answers, Problem, Run, commas, trace_of

_JOINS_AGAIN = {
    "depth": "A node joins again only by a deeper way, and never once it has been expanded.",
    "breadth": "A node joins only once.",
    "greedy": "A node joins only once.",
}
_JOINS_IF_CHEAPER = "A node joins again only by a cheaper way."


def _random_journey(rng: StableRandom) -> tuple["nx.Graph[Any]", str, str, dict[str, int]]:
    """Draw a graph, a start and a goal at opposite corners, and a consistent heuristic.

    The heuristic is consistent because it is the true distance over lighter edges.
    """
    graph = Graphs(weights="non-negative").random(rng, {})
    start, *_, goal = sorted(graph, key=lambda v: graph.nodes[v]["pos"])
    lighter: nx.Graph[Any] = nx.Graph()
    for v, w, data in graph.edges(data=True):
        lighter.add_edge(v, w, weight=rng.number((data["weight"] + 2) // 3, data["weight"]))
    left = nx.single_source_dijkstra_path_length(lighter, goal)
    return graph, start, goal, {v: int(left[v]) for v in graph}


def _picture_with_h(run: Run) -> Scene:
    h, graph = run.case["heuristic"], graph_of(run)
    return graph_picture(run, {v: f"h={amount(h(v))}" for v in graph if h is not estimates.none})


def _tie_rule(run: Run) -> str:
    by_name = "the first by name, and then " if run.case.get("ties") == "name" else ""
    return (
        f"{neighbours_rule(graph_of(run))} Test for the goal when a node leaves "
        f"the frontier. Of equal priorities, take {by_name}the entry that joined first."
    )


def an_estimate_that_saves_work(astar: Algorithm, rng: StableRandom) -> Problem | None:
    graph, start, goal, h = _random_journey(rng)
    found, blind = astar(graph, start, goal, h), astar(graph, start, goal)
    if not len(found.path) < len(found.expanded) < len(blind.expanded):
        return None
    return pose_search(Run(astar, graph, start, goal, h))


def pose_search(run: Run) -> Problem:
    start, goal, found = name(run.case["start"]), name(run.case["goal"]), run.result
    order = run.case.get("order", "astar")
    title, is_a_tree = ORDERS[order].title, run.case.get("tree")
    how = "A*" if order == "astar" else f"{title.lower()} search"
    about_h = f" Each node shows h, its estimate of the cost to {goal}."
    if run.case["heuristic"] is estimates.none:
        about_h = " Every estimate is 0." if ORDERS[order].uses_estimates else ""
    again = _JOINS_AGAIN.get(order, _JOINS_IF_CHEAPER)
    if is_a_tree:
        unless = "" if run.case["loops"] else ", unless it is on that path already"
        again = f"A node joins each time that it is reached{unless}."
    trace = trace_of(run)
    write = " Write down the frontier after each expansion." if trace else ""
    return Problem(
        f"{title} search",
        f"Search from {start} to {goal} with {how}.{about_h}{write}",
        f"Take the entry with {ORDERS[order].takes}. {_tie_rule(run)} {again}",
        _picture_with_h(run),
        run,
        {
            f"The nodes expanded, in order, without {goal}": commas(found.expanded),
            "The path": path_text(found.path),
            "Its cost": amount(found.cost),
        },
        trace=trace,
        room=0 if trace else 55,
        facts=start_and_goal(run) + about_h,
    )


def five_orders(search: Algorithm, rng: StableRandom) -> Problem | None:
    """Set all five orders on one graph, where they find at least three different paths."""
    graph, start, goal, h = _random_journey(rng)
    found = {order: search(graph, start, goal, order=order, heuristic=h) for order in ORDERS}
    if len({tuple(each.path) for each in found.values()}) < 3:
        return None
    asks, typed = {}, Answers()
    for order, each in found.items():
        title, expanded, path = ORDERS[order].title, commas(each.expanded), path_text(each.path)
        asks[f"{title}: the nodes expanded, in order"] = expanded
        asks[f"{title}: the path, and its cost"] = f"{path}, at {each.cost}"
        typed |= {f"{title}: the nodes expanded, in order": expanded, f"{title}: the path": path}
    run = Run(search, graph, start, goal, order="astar", heuristic=h)
    takes = "; ".join(f"{order.title} takes {order.takes}" for order in ORDERS.values())
    given = _picture_with_h(run)
    return Problem(
        "Five searches",
        f"Search from {start} to {goal} in each order. Each node shows h, its estimate of the cost "
        f"to {goal}. Do not list {goal} as expanded.",
        f"{takes}, where g is the cost so far and f = g + h. "
        f"{_tie_rule(run)} A node that has been expanded never joins again. "
        "One that is waiting joins again if that improves its priority.",
        given,
        run,
        asks,
        solved=given,  # no one run answers all five
        typed=typed,
    )


def three_deep(iterative_deepening: Algorithm, rng: StableRandom) -> Problem | None:
    graph = grid_graph(rng, edges=10)
    start, goal = rng.pick([*graph], 2)
    found = iterative_deepening(graph, start, goal)
    if len(found.rounds) != 4 or len(found.rounds[3]) < 6:
        return None
    return pose_deepening(Run(iterative_deepening, graph, start, goal))


def pose_deepening(run: Run) -> Problem:
    start, goal, found = name(run.case["start"]), name(run.case["goal"]), run.result
    asks = {f"The nodes visited to depth {d}": commas(seen) for d, seen in enumerate(found.rounds)}
    return graph_problem(
        run,
        "Iterative deepening",
        f"Search from {start} for {goal}, to depth 0, then to depth 1, and so on. Stop at {goal}.",
        f"{neighbours_rule(graph_of(run))} Skip a neighbour only if it is on the "
        f"path from {start} to where you are. List a node each time that it is visited, and "
        f"begin each list with {start}.",
        asks | {"The path": path_text(found.path)},
        room=30,
    )
