"""The exam problem on Dijkstra's algorithm."""

from graphgames.inputs.kinds import Graphs
from graphgames.inputs.random_inputs import StableRandom
from graphgames.support.text import amount, name
from graphgames.topics.graph_problems import (
    graph_of,
    graph_problem,
    neighbours_rule,
    until_the_goal,
)
from graphgames.topics.problems import Algorithm, Problem, Run, commas, trace_of

ORDER = "The order in which the nodes are settled"


def two_labels_lowered(dijkstra: Algorithm, rng: StableRandom) -> Problem | None:
    """Set a graph in which two labels are lowered, and no two nodes are equally far."""
    graph = Graphs(weights="non-negative").random(rng, {})
    if len(set(dijkstra(graph, "A").distance.values())) < len(graph):
        return None
    run = Run(dijkstra, graph, "A")
    return None if len(run.story.lowered) < 2 else pose(run)


def pose(run: Run) -> Problem:
    graph, found, goal = graph_of(run), run.result, run.case["goal"]
    rule = f"{neighbours_rule(graph)} Change a label only for a lower one."
    if len(set(found.distance.values())) < len(found.distance):
        rule += " Of equal labels, settle first the one that was set first."
    rule += " Write – for a distance or a parent that is not found."
    distances = {v: amount(distance) for v, distance in found.distance.items()}
    trace = trace_of(run)
    return graph_problem(
        run,
        "Dijkstra's algorithm",
        f"Find the cheapest path from {name(run.case['start'])} to "
        f"{'every node' if goal is None else 'each node that is settled'}, and mark the edges of "
        f"those paths. Show your work.{until_the_goal(run, 'settled')}",
        rule,
        {ORDER: commas(found.order)},
        rows={"distance": distances, "parent": found.parent},
        trace=trace,
        room=0 if trace else 55,
    )
