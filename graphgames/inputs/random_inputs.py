"""Random inputs that are the same on every machine and in every version of Python.

One that is drawn to be like an example keeps what seems to be meant in it: the range of its
numbers, its letters, being sorted, square or symmetric, and one column staying below the next.
"""

import random
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import combinations, pairwise, product
from operator import itemgetter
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
    rng: StableRandom,
    edges: int,
    directed: bool = False,
    acyclic: bool = False,
    root: str | None = None,
) -> "nx.Graph[Any]":
    """Draw a connected graph of nine nodes.

    It stands on a grid, with no crossings, so its picture owes nothing to a layout program. A
    `root` is a node from which most of the others can be reached.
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
    if root and len(nx.descendants(graph, root)) < 6:
        return grid_graph(rng, edges, directed, acyclic, root)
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


MOST_SAMPLES = 12  # that are looked at for the type of a container
_ORDERED = (int, float, str)


def size_of(value: Any) -> int:
    if type(value) is int:
        return abs(value)
    return len(value) if isinstance(value, list | tuple | set | frozenset | str | dict) else 0


def alike(example: Any, rng: StableRandom, size: int) -> Any:
    """Draw a value like the example, of about this size. One of an unknown type stays as it is."""
    if type(example) is int:
        return -size if example < 0 else size
    if type(example) is float:
        return round(example * rng.number(50, 150) / 100, 2)
    if isinstance(example, str):
        return "".join(_column(list(example), rng, size))
    if type(example) is dict:
        return dict(zip(example, _column([*example.values()], rng, len(example)), strict=True))
    if type(example) in (set, frozenset):
        return type(example)(_column(sorted(example, key=repr), rng, size))
    if type(example) is list or (type(example) is tuple and len(example) > 3):
        return type(example)(_items(example, rng, size))
    return example


def _items(example: Sequence[Any], rng: StableRandom, size: int) -> list[Any]:
    widths = {len(row) if isinstance(row, list | tuple | str) else 0 for row in example}
    if len(widths) > 1 or max(widths, default=0) < 2 or len(example) < 2:
        return _column(list(example), rng, size)
    is_square = widths == {len(example)} and not isinstance(example[0], tuple)
    if is_square or isinstance(example[0], str) or max(widths) > 3:
        return _grid(example, rng, max(size, 1), is_square)
    return _records(example, rng, size)


def _column(example: list[Any], rng: StableRandom, size: int) -> list[Any]:
    if not example:
        return []
    is_comparable = len(set(map(type, example))) == 1 and type(example[0]) in _ORDERED
    if is_comparable and len(example) > 2 and sorted(example) in _ranges(len(example)):
        first = min(example)
        items = rng.shuffled(range(first, first + size))
    else:
        items = [_one_like(example, rng) for _ in range(size)]
    if is_comparable and len(example) > 2:
        for is_falling in (False, True):
            if example == sorted(example, reverse=is_falling):
                is_strict = len(set(example)) == len(example)
                return sorted(set(items) if is_strict else items, reverse=is_falling)
    return items


def _ranges(size: int) -> list[list[Any]]:
    return [list(range(size)), list(range(1, size + 1))]


def _one_like(example: list[Any], rng: StableRandom) -> Any:
    if all(type(x) is int for x in example):
        return rng.number(min(example), max(example))
    return example[rng.number(0, len(example) - 1)]


def _records(example: Sequence[Any], rng: StableRandom, size: int) -> list[Any]:
    """Draw rows such as intervals, or weights and values, and keep how their columns compare."""
    columns = [list(column) for column in zip(*example, strict=True)]
    is_number = [all(type(x) in (int, float) for x in column) for column in columns]
    pairs = [p for p in combinations(range(len(columns)), 2) if all(is_number[i] for i in p)]
    rising = [(a, b) for a, b in pairs if all(row[a] < row[b] for row in example)]
    unequal = [
        (a, b) for a, b in pairwise(range(len(columns))) if all(r[a] != r[b] for r in example)
    ]
    drawn = ([_one_like(column, rng) for column in columns] for _ in range(20 * size))
    rows = [
        row
        for row in drawn
        if all(row[a] < row[b] for a, b in rising) and all(row[a] != row[b] for a, b in unequal)
    ][:size]
    for place, column in enumerate(columns):
        if is_number[place] and len(column) > 2 and column == sorted(column):
            rows.sort(key=itemgetter(place))
    return [type(example[0])(row) for row in rows]


def _grid(example: Sequence[Any], rng: StableRandom, size: int, is_square: bool) -> list[Any]:
    width = size if is_square else len(example[0])
    has_a_diagonal = is_square and all(row[i] == example[0][0] for i, row in enumerate(example))
    cells = [
        x
        for r, row in enumerate(example)
        for c, x in enumerate(row)
        if r != c or not has_a_diagonal
    ]
    rows = [[cells[rng.number(0, len(cells) - 1)] for _ in range(width)] for _ in range(size)]
    if is_square and [*zip(*example, strict=True)] == [*map(tuple, example)]:
        for r, c in combinations(range(size), 2):
            rows[c][r] = rows[r][c]
    if has_a_diagonal:
        for i in range(size):
            rows[i][i] = example[0][0]
    return ["".join(r) if isinstance(example[0], str) else type(example[0])(r) for r in rows]


def shaped_like(value: Any, examples: Sequence[Any]) -> Any:
    """Give a value the containers that some examples have, such as tuples in place of lists."""
    if type(value) not in (list, tuple, dict) or not examples:
        return value
    model = examples[0]
    if isinstance(value, dict) != isinstance(model, Mapping):
        return value
    if isinstance(value, dict):
        inner = [x for example in examples for x in example.values()][:MOST_SAMPLES]
        made = {k: shaped_like(x, inner) for k, x in value.items()}
        return defaultdict(model.default_factory, made) if isinstance(model, defaultdict) else made
    if isinstance(model, str):
        return "".join(value) if all(isinstance(x, str) for x in value) else value
    if type(model) not in (list, tuple, set, frozenset):
        return value
    inner = [x for example in examples if isinstance(example, Collection) for x in example]
    inner = inner[:MOST_SAMPLES] if inner and isinstance(inner[0], Collection) else []
    return type(model)(shaped_like(x, inner) for x in value)
