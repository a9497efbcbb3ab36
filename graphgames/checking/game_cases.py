"""Games to try, from the smallest up."""

import random
from collections.abc import Iterator
from itertools import product
from typing import Any

from graphgames.checking.cases import RANDOM_CASES, Case, graphs
from graphgames.games.fibonacci_nim import FibonacciNim
from graphgames.games.game_tree import GameTree, Path
from graphgames.games.nim import Nim


class RatedTree(GameTree):
    """A GameTree with a rating for each inner state, which notes the leaves that are scored."""

    def __init__(self, tree: Any) -> None:
        super().__init__(tree)
        self._scored: set[Path] = set()

    def score(self, state: Path) -> Any:
        if state in self._leaves:
            self._scored.add(state)
        return super().score(state)

    def rating(self, state: Path) -> float:
        return ((sum(move * (i + 3) for i, move in enumerate(state)) + 2) % 7 - 3) / 10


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
        return f"<a game of moving along the edges of {self._graph}, from A>"


def _grown(depth: int, leaves: Iterator[int], dice: random.Random, is_root: bool = True) -> Any:
    if depth == 0 or (not is_root and dice.random() < 0.15):
        return next(leaves)
    return [_grown(depth - 1, leaves, dice, False) for _ in range(dice.randint(1, 3))]


def _nested(values: tuple[int, ...]) -> Iterator[Any]:
    """Every small tree with these leaves, then random ones: some with ties, and some with none."""
    shapes = (
        "[#]",
        "[#,#]",
        "[[#]]",
        "[[#,#]]",
        "[#,[#]]",
        "[[#,#],#]",
        "[#,[#,#]]",
        "[[#,#],[#,#]]",
    )
    for shape in shapes:
        for leaves in product(values, repeat=shape.count("#")):
            yield shape.replace("#", "{}").format(*leaves)
    dice = random.Random(0)
    for i in range(3 * RANDOM_CASES):
        has_ties = i % 2 or len(values) == 3 == len({*values} & {-1, 0, 1})
        numbers = dice.choices(values, k=81) if has_ties else dice.sample(range(-45, 45), 81)
        yield _grown(2 + i // RANDOM_CASES, iter(numbers), dice)


def trees() -> Iterator[Case]:
    for number, nested in enumerate(_nested((2, -1, 3))):
        yield {"game": RatedTree(nested)}
        yield {"game": RatedTree(nested), "depth": 1 + number % 3}
    for far in (-5_000, 5_000):  # beyond a number that was meant to stand for infinity
        yield {"game": RatedTree([[far, far + 1], [far + 2]])}


def contests() -> Iterator[Case]:
    """Games that are only won, lost or drawn."""
    yield from ({"game": GameTree(nested)} for nested in _nested((1, -1, 0)))
    yield from _piles()


def listed_games() -> Iterator[Case]:
    """Play can repeat in some of them."""
    yield from _piles()
    yield from ({"game": GameTree(tree)} for tree in ([0], [0, -1], [1, 0], [[0, 1], [-1]]))
    yield from ({"game": Walk(case["graph"])} for case in graphs(directed=True))


def _piles() -> Iterator[Case]:
    for size in range(1, 9):
        yield {"game": Nim(size)}
        yield {"game": Nim(size, take=(1, 2), last_loses=False)}
        yield {"game": FibonacciNim(size + 1)}
