"""The algorithms, unrecorded, beside networkx."""

from collections import deque
from collections.abc import Iterator

import networkx as nx

import graphgames as gg
from benchmarks.measure import Row, fastest
from tests.support import SAMPLES


def rows() -> Iterator[Row]:
    graph = nx.gnm_random_graph(100_000, 300_000, seed=1)
    assert gg.articulation_points(graph) == set(nx.articulation_points(graph))
    ours, peer = fastest(
        lambda: gg.articulation_points(graph), lambda: set(nx.articulation_points(graph))
    )
    yield Row("`articulation_points`, 100,000 nodes", ours, "networkx", peer, 1)
    dag = nx.empty_graph(graph, nx.DiGraph)
    dag.add_edges_from(graph.edges)
    races = {
        ("dfs", "dfs_predecessors"): (lambda: gg.dfs(graph), lambda: nx.dfs_predecessors(graph)),
        ("bfs", "bfs_edges"): (
            lambda: gg.bfs(graph),
            lambda: deque(nx.bfs_edges(graph, 0), maxlen=0),
        ),
        ("topological_sort", "topological_sort"): (
            lambda: gg.topological_sort(dag),
            lambda: list(nx.topological_sort(dag)),
        ),
    }
    for (name, peer_name), race in races.items():
        ours, peer = fastest(*race)
        yield Row(f"`{name}`, 100,000 nodes", ours, f"`nx.{peer_name}`", peer, 1)
    if SAMPLES.exists():
        yield from samples()


def samples() -> Iterator[Row]:
    items, capacity = gg.read_knapsack(SAMPLES / "knapsack" / "knapPI_1_100_1000_1")
    costs = gg.read_costs(SAMPLES / "assignment" / "p345_matrix.txt")
    packing, assigning = fastest(
        lambda: gg.knapsack_with_bounds(items, capacity, repeat=False), lambda: gg.assign(costs)
    )
    yield Row("`knapsack_with_bounds`, the 100-item sample", packing, "one second", 1000, 1.2)
    yield Row("`assign`, the 15 × 15 sample", assigning, "one second", 1000, 1.2)
