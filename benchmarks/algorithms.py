"""The algorithms, unrecorded, beside networkx."""

from collections.abc import Iterator

import networkx as nx

import graphgames as gg
from benchmarks.measure import Row, fastest


def rows() -> Iterator[Row]:
    graph = nx.gnm_random_graph(100_000, 300_000, seed=1)
    assert gg.articulation_points(graph) == set(nx.articulation_points(graph))
    ours, peer = fastest(
        lambda: gg.articulation_points(graph), lambda: set(nx.articulation_points(graph))
    )
    yield Row("`articulation_points`, 100,000 nodes, 300,000 edges", ours, "networkx", peer, 1)
