"""Graphs to try a function on: every small shape in several orders, and then random ones."""

import random
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from itertools import pairwise, permutations, product, takewhile
from string import ascii_uppercase
from typing import Any

import networkx as nx

Edges = list[tuple[int, ...]]
Lists = dict[str, list[str]]
RANDOM_GRAPHS = 240


def listed(
    directed: bool, ends: int = 0, always: bool = False, has_words: bool = True
) -> Iterator[tuple[Lists, list[str]]]:
    """Yield each graph with `ends` of its nodes chosen, either `always` or one time in three."""
    rng = random.Random(0)
    shapes = [(n, edges, 5 if n == 6 or directed else 12) for n, edges in _shapes(directed)]
    for i in range(RANDOM_GRAPHS):
        size = 5 + i // 24
        tries = rng.randint(size - 1, 2 * size)
        edges = [tuple(rng.sample(range(size), 2)) for _ in range(tries)]
        is_acyclic = not directed or i % 3
        edges = [*dict.fromkeys(tuple(sorted(edge)) if is_acyclic else edge for edge in edges)]
        shapes.append((size, edges, 1))
    for size, edges, orders in shapes:
        for order in range(min(orders, size * size)):
            graph = _named(size, edges, directed, rng if order or size > 6 else None)
            if has_words and order % 4 == 2:
                graph = {_word(v): [_word(w) for w in row] for v, row in graph.items()}
            has_ends = always or order % 3 == 2
            yield graph, [rng.choice([*graph]) for _ in range(ends if has_ends else 0)]


def with_two_routes() -> Iterator[tuple[Lists, str, str]]:
    """Yield graphs with a start and a goal, between which a short route and a long one lead.

    A search that prefers the first neighbour, or the last, takes the long one in some of them.
    """
    for short, more, tail, is_directed in product((1, 2, 3), (1, 2), (0, 1), (False, True)):
        size = 2 * short + more
        ring = [*pairwise(range(short + 1)), *pairwise([0, *range(short + 1, size), short])]
        edges: Edges = [*ring, *[(short, size)] * tail]
        graph = _named(size + tail, edges, is_directed, None)
        for each in graph, {v: row[::-1] for v, row in graph.items()}:
            yield each, "A", ascii_uppercase[size if tail else short]


def long_paths() -> Iterator[tuple[Lists, str, str]]:
    """Yield paths of 13 nodes in a shuffled order, with their two ends."""
    rng = random.Random(0)
    for _ in range(6):
        graph = _named(13, list(pairwise(range(13))), False, rng)
        start, goal = (v for v in graph if len(graph[v]) == 1)
        yield graph, start, goal


def chains(directed: bool, ends: int) -> Iterator[tuple[Lists, list[str]]]:
    """Yield long paths, with `ends` of their nodes chosen: the first, and then the last.

    Their nodes come in rising, falling and shuffled order. So code that goes over the edges a few
    times, in any one order, does not get to the end of them all.
    """
    rng = random.Random(0)
    for size in (5, 8, 13):
        for order in [*range(size)], [*range(size)][::-1], rng.sample(range(size), size):
            chosen = [ascii_uppercase[order[-(i % 2)]] for i in range(ends)]
            yield _named(size, list(pairwise(order)), directed, None), chosen


def in_layers() -> Iterator[tuple[Lists, str, str]]:
    """Yield graphs with a start and a goal, between which lie layers with many routes through."""
    rng = random.Random(0)
    for number in range(60):
        middle = [[3 * layer + 1, 3 * layer + 2, 3 * layer + 3] for layer in range(2 + number % 2)]
        layers, size = [[0], *middle, [3 * len(middle) + 1]], 3 * len(middle) + 2
        edges: Edges = [edge for a, b in pairwise(layers) for edge in product(a, b)]
        edges += [edge for layer in middle for edge in pairwise(layer)]
        edges = [edge for edge in edges if rng.random() < 0.8]
        yield _named(size, edges, number % 3 == 0, None), "A", ascii_uppercase[size - 1]


def weighed(lists: Mapping[Any, list[Any]], directed: bool, weight: Callable[[], int]) -> Any:
    """Give each edge a weight, and return a dict of dicts. An undirected edge has only one."""
    graph: Any = {v: {} for v in lists}
    for v in lists:
        for w in lists[v]:
            graph[v][w] = weight() if directed or v not in graph[w] else graph[w][v]
    return graph


def with_tolls(graph: Mapping[Any, Any], toll: Mapping[Any, int]) -> Any:
    """Move each node's toll from the edges into it to the edges out of it.

    Some weights may become negative, but no cycle's weight changes, and nor does any cheapest path.
    """
    return {v: {w: x + toll[v] - toll[w] for w, x in row.items()} for v, row in graph.items()}


def _word(letter: str) -> str:
    """Make a name of several letters, which shows up a slip such as set(start)."""
    return f"{letter}{'aeiou'[ord(letter) % 5]}n"


def _named(size: int, edges: Edges, directed: bool, rng: random.Random | None) -> Lists:
    """Name the nodes with letters. With `rng`, shuffle the names and each node's neighbours."""
    names = list(ascii_uppercase[:size])
    order = rng.sample(names, size) if rng else names
    graph: Lists = {v: [] for v in names}
    for a, b in edges:
        graph[order[a]].append(order[b])
        if not directed:
            graph[order[b]].append(order[a])
    for neighbours in graph.values():
        neighbours.sort(key=(lambda _: rng.random()) if rng and rng.random() < 0.6 else None)
    return graph


@cache
def _shapes(directed: bool) -> list[tuple[int, Edges]]:
    """List each shape of graph once, with up to six nodes, or up to four if it is directed."""
    if not directed:
        atlas = takewhile(lambda graph: len(graph) <= 6, nx.graph_atlas_g()[1:])
        return [(len(graph), list(graph.edges)) for graph in atlas]
    shapes: list[tuple[int, Edges]] = []
    for size in range(1, 5):
        pairs, seen = list(permutations(range(size), 2)), set()
        for picks in sorted(product((0, 1), repeat=len(pairs)), key=sum):
            edges: Edges = [pair for pair, pick in zip(pairs, picks, strict=True) if pick]
            if frozenset(edges) not in seen:
                shapes.append((size, edges))
                for renamed in permutations(range(size)):
                    seen.add(frozenset((renamed[a], renamed[b]) for a, b in edges))
    return shapes
