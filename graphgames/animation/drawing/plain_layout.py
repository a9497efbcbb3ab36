"""Layouts in plain Python, for where Graphviz is missing, as it is in a browser."""

import cmath
import random
from itertools import combinations, islice

import networkx as nx

from graphgames.animation.drawing.spacing import Pair

MAX_FOR_FULL_STRESS = 100  # up to this size, every pair of nodes is weighed
NEAREST, LANDMARKS = 12, 30  # beyond it, each node goes by these others
STRESS_ROUNDS = 30

Spring = tuple[int, int, int]  # two nodes, and the distance between them


def lay_out_by_stress(size: int, edges: list[Pair], seed: int) -> list[complex]:
    """Lay out a connected graph in plain Python, for where Graphviz is missing, as in a browser.

    Each two nodes end up about as far apart as the shortest path between them. This is stress
    descent, a pair at a time (Zheng, Pawar and Goodman, 2018).
    """
    graph, rng = nx.Graph(edges), random.Random(seed)
    rank = {v: i for i, v in enumerate(nx.dfs_preorder_nodes(graph, 0))}
    at = [cmath.rect(1, cmath.tau * rank[v] / size) for v in range(size)]
    springs = _every_pair(graph) if size <= MAX_FOR_FULL_STRESS else _some_pairs(graph, rng)
    max_step = max(length for *_, length in springs) ** 2
    for turn in range(STRESS_ROUNDS):
        step = max_step * (0.02 / max_step) ** (turn / (STRESS_ROUNDS - 1))
        rng.shuffle(springs)
        for v, w, length in springs:
            apart = at[v] - at[w] or 0.01
            pull = min(step / length**2, 1) * (1 - length / abs(apart)) * apart / 2
            at[v], at[w] = at[v] - pull, at[w] + pull
    return at


def _every_pair(graph: "nx.Graph[int]") -> list[Spring]:
    lengths = dict(nx.all_pairs_shortest_path_length(graph))
    return [(v, w, lengths[v][w]) for v, w in combinations(range(len(graph)), 2)]


def _some_pairs(graph: "nx.Graph[int]", rng: random.Random) -> list[Spring]:
    """Tie each node to its nearest nodes, which place it, and to landmarks, which shape it all."""
    springs = [(v, w, 1) for v, w in graph.edges]
    for v in graph:
        layers = enumerate(nx.bfs_layers(graph, [v]))
        beyond = ((v, w, length) for length, layer in layers if length > 1 for w in layer)
        springs += islice(beyond, NEAREST)
    for landmark in rng.sample(range(len(graph)), LANDMARKS):
        lengths = nx.single_source_shortest_path_length(graph, landmark)
        springs += [(v, landmark, length) for v, length in lengths.items() if length]
    return springs


def lay_out_in_rows(
    size: int, edges: list[Pair], across: float, down: float
) -> list[complex] | None:
    """Lay out a directed graph without Graphviz, or return None if it has a cycle.

    Every edge points down, and each node is near its parents.
    """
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
