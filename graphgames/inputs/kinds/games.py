"""Games, and what goes with a search of one: a state, a depth and a rating."""

import copy
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from math import inf
from typing import Any

from graphgames.games.fibonacci_nim import FibonacciNim
from graphgames.games.game_tree import GameTree
from graphgames.games.nim import Nim
from graphgames.games.referee import Referee, is_game
from graphgames.inputs import small_games
from graphgames.inputs.kinds.kind import Argument, Case, Kind
from graphgames.inputs.random_inputs import StableRandom
from graphgames.support.errors import whole

DEEPEST_LOOK = 2_000


@dataclass(frozen=True)
class Games(Kind):
    """A game. `small` lists those to test on, since some algorithms are only for some games."""

    small: Callable[[], Iterator[Any]] = small_games.won_lost_or_drawn

    def recognises(self, value: object) -> bool:
        return is_game(value)

    def coerce(self, value: Any, argument: Argument) -> Any:
        """Check the game, and return it as it is, since each search needs a referee of its own."""
        return Referee(value, in_any_order=True).game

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
