"""Games to try a function on, from the smallest up."""

import random
from collections.abc import Iterator
from itertools import product
from typing import Any

from graphgames.games.fibonacci_nim import FibonacciNim
from graphgames.games.game_tree import GameTree
from graphgames.games.nim import Nim
from graphgames.inputs import small_graphs

RANDOM_TREES = 80  # of each depth
_SHAPES = "[#] [#,#] [[#]] [[#,#]] [#,[#]] [[#,#],#] [#,[#,#]] [[#,#],[#,#]]"


class Walk:
    """Players move along the edges of a graph, and whoever cannot move loses."""

    start = "A"

    def __init__(self, graph: dict[str, list[str]]) -> None:
        self._graph = graph

    def moves(self, state: str) -> list[str]:
        return list(self._graph[state])

    def after(self, state: str, move: str) -> str:
        return move

    def score(self, state: str) -> int | None:
        return None if self._graph[state] else -1

    def __repr__(self) -> str:
        return f"Walk({self._graph})"


def nested_lists(values: tuple[int, ...], has_other_values: bool) -> Iterator[Any]:
    """Yield every small tree with these leaves, and then random ones.

    With `has_other_values`, half of the random trees have leaves that all differ.
    """
    for shape in _SHAPES.split():
        for leaves in product(values, repeat=shape.count("#")):
            yield shape.replace("#", "{}").format(*leaves)
    rng = random.Random(0)
    for i in range(3 * RANDOM_TREES):
        has_ties = i % 2 or not has_other_values
        numbers = rng.choices(values, k=81) if has_ties else rng.sample(range(-45, 45), 81)
        yield _grown(2 + i // RANDOM_TREES, iter(numbers), rng)


def won_lost_or_drawn() -> Iterator[Any]:
    yield from map(GameTree, nested_lists((1, -1, 0), has_other_values=False))
    yield from _piles()


def with_repeats() -> Iterator[Any]:
    """Yield games in some of which play can return to an earlier state."""
    yield from _piles()
    yield from map(GameTree, ([0], [0, -1], [1, 0], [[0, 1], [-1]]))
    yield from (Walk(graph) for graph, _ in small_graphs.listed(directed=True, has_words=False))


def _grown(depth: int, leaves: Iterator[int], rng: random.Random, is_root: bool = True) -> Any:
    if depth == 0 or (not is_root and rng.random() < 0.15):
        return next(leaves)
    return [_grown(depth - 1, leaves, rng, False) for _ in range(rng.randint(1, 3))]


def _piles() -> Iterator[Any]:
    for size in range(1, 9):
        yield Nim(size)
        yield Nim(size, take=(1, 2), last_loses=False)
        yield FibonacciNim(size + 1)
