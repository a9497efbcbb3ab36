"""Layouts in plain Python, for where Graphviz is missing, as it is in a browser."""

import cmath
import random
from itertools import combinations

import networkx as nx

LARGEST_RELAXED = 150  # the work grows with the square
ROUNDS = 30

Pairs = list[tuple[int, int]]


def relaxed(size: int, edges: Pairs, seed: int) -> list[complex]:
    """A connected graph, each two nodes about as far apart as the shortest path between them.

    This is stress descent a pair at a time (Zheng, Pawar and Goodman, 2018). A big graph gets a
    circle, in depth-first order, which keeps many neighbours side by side.
    """
    graph, dice = nx.Graph(edges), random.Random(seed)
    rank = {v: i for i, v in enumerate(nx.dfs_preorder_nodes(graph, 0))}
    at = [cmath.rect(1, cmath.tau * rank[v] / size) for v in range(size)]
    if size > LARGEST_RELAXED:
        return at
    lengths = dict(nx.all_pairs_shortest_path_length(graph))
    pairs = [(v, w, lengths[v][w]) for v, w in combinations(range(size), 2)]
    boldest = max(length for *_, length in pairs) ** 2
    for turn in range(ROUNDS):
        boldness = boldest * (0.02 / boldest) ** (turn / (ROUNDS - 1))
        dice.shuffle(pairs)
        for v, w, length in pairs:
            apart = at[v] - at[w] or 0.01
            pull = min(boldness / length**2, 1) * (1 - length / abs(apart)) * apart / 2
            at[v], at[w] = at[v] - pull, at[w] + pull
    return at


def in_rows(size: int, edges: Pairs, across: float, down: float) -> list[complex] | None:
    """Every edge pointing down, and each node near its parents. None if there is a cycle."""
    graph: nx.DiGraph[int] = nx.empty_graph(size, nx.DiGraph)
    graph.add_edges_from(edges)
    if not nx.is_directed_acyclic_graph(graph):
        return None
    at = [0j] * size

    def under_parents(v: int) -> tuple[float, int]:
        return sum(at[u].real for u in graph.pred[v]) / (len(graph.pred[v]) or 1), v

    for depth, row in enumerate(nx.topological_generations(graph)):
        for rank, v in enumerate(sorted(row, key=under_parents)):
            at[v] = complex((rank - (len(row) - 1) / 2) * across, depth * down)
    return at
