"""Random inputs that are the same on every machine and in every version of Python."""

import random
from collections.abc import Iterable, Sequence
from itertools import product
from string import ascii_uppercase
from typing import Any, TypeVar

import networkx as nx

T = TypeVar("T")
Cell = tuple[int, int]
ACROSS, DOWN = 92, 76  # between the nodes of a graph


class StableRandom:
    """A seeded generator that uses random() alone, which Python promises to keep the same."""

    def __init__(self, seed: str | int) -> None:
        self._random = random.Random(seed).random

    def number(self, low: int, high: int) -> int:
        return low + int(self._random() * (high - low + 1))

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self._random())

    def pick(self, items: Sequence[T], how_many: int) -> list[T]:
        return self.shuffled(items)[:how_many]


def grid_graph(
    rng: StableRandom, edges: int, directed: bool = False, acyclic: bool = False
) -> "nx.Graph[Any]":
    """Draw a connected graph of nine nodes.

    It stands on a grid, with no crossings, so its picture owes nothing to a layout program.
    """
    cells = list(product(range(3), repeat=2))
    names = dict(zip(cells, rng.shuffled(ascii_uppercase[:9]), strict=True))
    pairs: list[tuple[str, str]] = []
    while not _is_fair(found := nx.Graph(pairs)):
        pairs = [(names[a], names[b]) for a, b in rng.pick(_links(rng), edges)]
    rank = rng.shuffled(sorted(found))
    ends = [sorted(pair, key=rank.index) if acyclic else rng.shuffled(pair) for pair in pairs]
    graph: nx.Graph[Any] = nx.DiGraph(pinned=True) if directed else nx.Graph(pinned=True)
    for (x, y), v in sorted(names.items(), key=lambda item: item[1]):
        graph.add_node(v, pos=(x * ACROSS, y * DOWN))
    graph.add_edges_from((v, w) for v, w in sorted(e if directed else sorted(e) for e in ends))
    return graph


def _is_fair(graph: "nx.Graph[Any]") -> bool:
    """Return whether it is connected, and has no hub to give the answer away at a glance."""
    return len(graph) == 9 and nx.is_connected(graph) and max(len(graph[v]) for v in graph) <= 4


def _links(rng: StableRandom) -> list[tuple[Cell, Cell]]:
    """List the sides of the grid's squares, and one diagonal of each."""
    links = [((x, y), (x + 1, y)) for x in range(2) for y in range(3)]
    links += [((x, y), (x, y + 1)) for x in range(3) for y in range(2)]
    for x, y in product(range(2), repeat=2):
        lean = rng.number(0, 1)
        links.append(((x, y + lean), (x + 1, y + 1 - lean)))
    return links
