"""The kinds of input that a search of a game takes, and the small games that it is tested on."""

import copy
import random
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from math import inf
from typing import Any

from graphgames.games.game_tree import GameTree
from graphgames.games.nim import FibonacciNim, Nim
from graphgames.games.referee import Referee, is_game, known_game
from graphgames.inputs import small_graphs
from graphgames.inputs.kinds.kind import Argument, Case, Kind
from graphgames.inputs.random_inputs import StableRandom
from graphgames.support.errors import whole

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


DEEPEST_LOOK = 2_000


@dataclass(frozen=True)
class Games(Kind):
    """A game. `small` lists those to test on, since some algorithms are only for some games."""

    small: Callable[[], Iterator[Any]] = won_lost_or_drawn

    def recognises(self, value: object) -> bool:
        return is_game(value)

    def coerce(self, value: Any, argument: Argument) -> Any:
        """Check the game, and return it as it is, since each search needs a referee of its own."""
        return known_game(value)

    def code(self, value: Any) -> str:
        return f"gg.{value!r}" if isinstance(value, GameTree | Nim | FibonacciNim) else repr(value)

    def copy(self, value: Any) -> Any:
        return copy.copy(value)

    def fingerprint(self, value: Any) -> Any:
        return value.start

    def small_cases(self, name: str, inputs: Mapping[str, Kind]) -> Iterator[Case]:
        return ({name: game} for game in self.small())

    def random(self, rng: StableRandom, case: Case) -> GameTree:
        """Draw a tree with three moves, two replies and two more, whose leaves all differ."""
        leaves = rng.pick(range(-9, 10), 12)
        return GameTree([[leaves[i : i + 2], leaves[i + 2 : i + 4]] for i in (0, 4, 8)])


@dataclass(frozen=True)
class StateOf(Kind):
    """A state of the game, by default its start. The search's referee checks it."""

    game: str = "game"

    @property
    def goes_by_place(self) -> bool:
        return True

    def implied(self, case: Case) -> Any:
        return Referee(case[self.game], in_any_order=True).start


@dataclass(frozen=True)
class RatingOf(Kind):
    """A function that rates a state, by default the game's own. The referee checks it."""

    game: str = "game"

    def implied(self, case: Case) -> Any:
        return Referee(case[self.game], in_any_order=True).rating

    def code(self, value: Any) -> str:
        return f"{self.game}.rating"


@dataclass(frozen=True)
class Depth(Kind):
    """The number of moves to look ahead, or None to look to the end."""

    def coerce(self, value: Any, argument: Argument) -> float:
        return inf if value is None else whole(value, argument.name, 0, DEEPEST_LOOK)

    def implied(self, case: Case) -> float:
        return inf
