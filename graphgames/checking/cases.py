"""Inputs to try, from the smallest up and then seeded random ones. A case names each argument."""

import random
from collections.abc import Iterator
from functools import cache
from itertools import combinations_with_replacement, permutations, product, takewhile
from math import inf
from string import ascii_uppercase
from typing import Any

import networkx as nx

from graphgames.inputs.maze_text import maze
from graphgames.inputs.mazes import random_maze
from graphgames.inputs.trees import Tree

Case = dict[str, Any]
Edges = list[tuple[int, ...]]
RANDOM_CASES = 80


def _named(size: int, edges: Edges, directed: bool, dice: random.Random | None) -> Case:
    """With dice, the nodes are renamed and each node's neighbours are shuffled."""
    names = list(ascii_uppercase[:size])
    order = dice.sample(names, size) if dice else names
    graph: dict[str, list[str]] = {v: [] for v in names}
    for a, b in edges:
        graph[order[a]].append(order[b])
        if not directed:
            graph[order[b]].append(order[a])
    for neighbours in graph.values():
        neighbours.sort(key=(lambda _: dice.random()) if dice and dice.random() < 0.6 else None)
    return {"graph": graph}


@cache
def _small_graphs(directed: bool) -> list[tuple[int, Edges]]:
    """One of each shape: up to six nodes, or if directed, four."""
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
                seen |= {
                    frozenset((p[a], p[b]) for a, b in edges) for p in permutations(range(size))
                }
    return shapes


def graphs(directed: bool = False, ends: tuple[str, ...] = ()) -> Iterator[Case]:
    """Each small shape in several orders. `ends` are arguments that name a node."""
    dice = random.Random(0)
    shapes = [(n, edges, 5 if n == 6 or directed else 12) for n, edges in _small_graphs(directed)]
    for i in range(3 * RANDOM_CASES):
        size = 5 + i // 24
        edges = [
            tuple(dice.sample(range(size), 2)) for _ in range(dice.randint(size - 1, 2 * size))
        ]
        is_acyclic = not directed or i % 3
        edges = [*dict.fromkeys(tuple(sorted(edge)) if is_acyclic else edge for edge in edges)]
        shapes.append((size, edges, 1))
    for size, edges, orders in shapes:
        for order in range(min(orders, size * size)):
            case = _named(size, edges, directed, dice if order or size > 6 else None)
            if "goal" in ends or order % 3 == 2:
                case |= {role: dice.choice([*case["graph"]]) for role in ends}
            yield case


def paths() -> Iterator[Case]:
    ends = ("start", "goal")
    both = [*graphs(False, ends), *graphs(True, ends)]
    return iter(sorted(both, key=lambda case: len(case["graph"])))


def trees() -> Iterator[Case]:
    """Names are shuffled, so that no order is alphabetical by luck."""
    dice = random.Random(0)

    def every(size: int) -> list[Any]:
        splits = (product(every(left), every(size - 1 - left)) for left in range(size))
        return [shape for split in splits for shape in split] if size else [None]

    def one(size: int) -> Any:
        return (one(left := dice.randrange(size)), one(size - 1 - left)) if size else None

    def named(shape: Any, names: Iterator[str]) -> Any:
        return shape and Tree(next(names), named(shape[0], names), named(shape[1], names))

    shapes = [(size, shape) for size in range(1, 7) for shape in every(size)]
    for size, shape in [*shapes, *((7 + i // 6, one(7 + i // 6)) for i in range(RANDOM_CASES))]:
        yield {"tree": named(shape, iter(dice.sample(ascii_uppercase[:size], size)))}


def mazes() -> Iterator[Case]:
    yield {"maze": maze(".")}
    for rows, columns in ((1, 2), (2, 1), (1, 3), (2, 2), (2, 3), (3, 2), (3, 3)):
        cells = rows * columns
        for start, goal in dict.fromkeys(
            [(0, cells - 1), (cells - 1, 0), (cells // 2, 0), (1, cells - 1)]
        ):
            for floor in product(".#", repeat=cells - 2) if start != goal else ():
                signs = list(floor)
                for place, sign in sorted([(start, "S"), (goal, "G")]):
                    signs.insert(place, sign)
                lines = ("".join(signs[r * columns : (r + 1) * columns]) for r in range(rows))
                yield {"maze": maze("\n".join(lines))}
    yield from ({"maze": random_maze(3 + i // 10, 4, seed=i)} for i in range(RANDOM_CASES // 2))


def letters() -> Iterator[Case]:
    return ({"letters": text} for text in ("", "a", "ab", "ba", "abc", "cab", "abcd", "search"))


def boards(largest: int) -> Iterator[Case]:
    return ({"n": n} for n in range(1, largest + 1))


def sacks() -> Iterator[Case]:
    dice, kinds = random.Random(0), list(product((1, 2, 3), (1, 3, 4)))
    small = (
        (list(items)[:: 1 if capacity % 2 else -1], capacity)
        for size in range(3)
        for capacity in range(6)
        for items in combinations_with_replacement(kinds, size)
    )
    large = (
        (
            [(dice.randint(2, 9), dice.randint(1, 20)) for _ in range(3 + i // 80)],
            dice.randint(4, 14),
        )
        for i in range(3 * RANDOM_CASES)
    )
    for items, capacity in (*small, *large):
        yield {"items": items, "capacity": capacity}
        yield {"items": items, "capacity": capacity, "repeat": False}


def matrices() -> Iterator[Case]:
    dice = random.Random(0)
    yield {"costs": [[1]]}
    yield from ({"costs": [[a, b], [c, d]]} for a, b, c, d in product((1, 2, 4), repeat=4))
    for size, number in ((3, 200), (4, RANDOM_CASES), (5, 20)):
        for _ in range(number):
            costs = [[dice.randint(0, 9) for _ in range(size)] for _ in range(size)]
            yield {"costs": costs}
    yield {"costs": [[6_000, 9_000], [5_000, 7_000]]}  # beyond a number that stands for infinity


def smaller(case: Case) -> Iterator[Case]:
    """The cases that are one node, edge or item smaller."""
    if graph := case.get("graph"):
        is_undirected = all(v in graph[w] for v in graph for w in graph[v])
        for gone in (v for v in graph if v not in case.values() and len(graph) > 1):
            yield case | {
                "graph": {v: [w for w in graph[v] if w != gone] for v in graph if v != gone}
            }
        for a, b in ((v, w) for v in graph for w in graph[v]):
            cut = {(a, b), (b, a)} if is_undirected else {(a, b)}
            yield case | {"graph": {v: [w for w in graph[v] if (v, w) not in cut] for v in graph}}
    items = case.get("items", ())
    yield from (case | {"items": items[:i] + items[i + 1 :]} for i in range(len(items)))
    if 0 < case.get("capacity", 0) < inf:
        yield case | {"capacity": case["capacity"] - 1}
    if "tree" in case:
        yield from ({"tree": tree} for tree in _pruned(case["tree"]) if tree)


def _pruned(tree: Any) -> Iterator[Any]:
    if tree:
        yield from (tree.left, tree.right)
        yield from (Tree(tree.name, left, tree.right) for left in _pruned(tree.left))
        yield from (Tree(tree.name, tree.left, right) for right in _pruned(tree.right))
