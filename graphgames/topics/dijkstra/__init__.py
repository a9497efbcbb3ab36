"""Dijkstra's algorithm."""

from dataclasses import replace

from graphgames.algorithms import Node
from graphgames.algorithms import dijkstra as plain
from graphgames.animation.story.topic import Exam, declare
from graphgames.inputs.adjacency import Adjacency
from graphgames.inputs.decimals import exact_graph
from graphgames.inputs.kinds import Graphs, NodeOf
from graphgames.support.text import count
from graphgames.topics.dijkstra import judge
from graphgames.topics.dijkstra.problem import pose, two_labels_lowered
from graphgames.topics.dijkstra.story import Dijkstra


@declare(
    plain.dijkstra,
    inputs={
        "graph": Graphs(weights="non-negative"),
        "start": NodeOf("graph", is_start=True, default=None),
        "goal": NodeOf("graph", default=None, is_keyword=True),
    },
    story=Dijkstra,
    judge=judge.DIJKSTRA,
    exam=Exam(two_labels_lowered, pose),
    example='gg.graph("S-A:1 S-G:5 A-G:2"), "S", None',
    progress=lambda variables: f"{count(len(variables['settled']), 'node')} settled",
)
def dijkstra(graph: Adjacency, start: Node, goal: Node) -> plain.Routes:
    """Find the cheapest paths from `start`, to all that it reaches or until `goal` is settled.

    Of two nodes equally near, the one whose label was set first is settled first.

    >>> routes = dijkstra({"S": {"A": 1, "G": 5}, "A": {"G": 2}})
    >>> routes.distance, routes.path("G")
    ({'S': 0, 'A': 1, 'G': 3}, ['S', 'A', 'G'])
    """
    if start is None:
        return plain.Routes([], {}, {})
    if (exact := exact_graph(graph)) is None:
        return plain.dijkstra(graph, start, goal)  # type: ignore[arg-type]
    routes = plain.dijkstra(exact, start, goal)
    return replace(routes, distance={v: exact.cost(d) for v, d in routes.distance.items()})
