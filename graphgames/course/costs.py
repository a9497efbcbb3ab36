"""Charts of how much work the graph algorithms do, from runs in which it is counted."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import networkx as nx

from graphgames.algorithms import Node, articulation, depth_first
from graphgames.drawing.chart import Chart
from graphgames.errors import InputError
from graphgames.player.movie import Figure

WORK = "visits + looks along edges"


class _Counting(dict[Node, Iterable[Node]]):
    """A graph that counts each visit to a node and each look at a neighbour."""

    work = 0

    def __getitem__(self, v: Node) -> Iterator[Node]:
        self.work += 1
        for w in super().__getitem__(v):
            self.work += 1
            yield w


def _work(algorithm: Callable[..., Any], graph: "nx.Graph[int]", *more: Any) -> int:
    counting = _Counting(graph.adjacency())
    algorithm(counting, next(iter(graph)), *more)
    return counting.work


def _without(graph: "nx.Graph[int]", v: int) -> "nx.Graph[int]":
    return nx.restricted_view(graph, [v], [])


def _graphs(largest: int, edges_per_node: int) -> list["nx.Graph[int]"]:
    for label, value, low, high in (
        ("largest", largest, 20, 200),
        ("edges_per_node", edges_per_node, 0, 4),
    ):
        if not isinstance(value, int) or not low <= value <= high:
            raise InputError(f"{label} is {value!r}. Give a whole number from {low} to {high}.")
    sizes = sorted({10 + (largest - 10) * i // 5 for i in range(6)})
    return [nx.gnm_random_graph(size, edges_per_node * size, seed=size) for size in sizes]


def dfs_cost(*, edges_per_node: int = 2) -> Figure:
    """The work of depth-first search on random graphs, beside V + 2E."""
    graphs = _graphs(100, edges_per_node)
    series = {
        "depth-first search, counted": [_work(depth_first.dfs, graph, None) for graph in graphs],
        "V + 2E": [len(graph) + 2 * graph.number_of_edges() for graph in graphs],
    }
    title = f"Depth-first search on random graphs with E = {edges_per_node}V"
    return Figure(Chart(title, "nodes, V", WORK, [len(graph) for graph in graphs], series))


def articulation_cost(*, largest: int = 60) -> Figure:
    """The work of one search with highest labels, beside one search for each node removed."""
    graphs = _graphs(largest, 2)
    series = {
        "one search, with highest labels": [
            _work(articulation.articulation_points, g) for g in graphs
        ],
        "remove each node and search again": [
            sum(_work(depth_first.dfs, _without(g, v), None) for v in g) for g in graphs
        ],
    }
    title = "Finding the articulation points of random graphs with E = 2V"
    return Figure(Chart(title, "nodes, V", WORK, [len(graph) for graph in graphs], series))
