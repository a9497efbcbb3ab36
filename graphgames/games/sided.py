"""Any game as most books have it: MAX, MIN and chance, with every value as MAX sees it."""

from dataclasses import dataclass
from fractions import Fraction
from math import isfinite
from typing import Any

from graphgames.algorithms.game_graphs import Move, State
from graphgames.games.game_tree import GameTree
from graphgames.games.referee import Referee, hook
from graphgames.support.text import brief


@dataclass(frozen=True)
class Position:
    """A state need not say whose turn it is, so this has its level too."""

    state: State
    level: int
    title: str = ""

    def __repr__(self) -> str:
        return self.title or brief(self.state)


class Sided:
    """Unless a tree has levels of its own, the opponent is `against`: "min" or "chance"."""

    def __init__(self, game: Any, state: State, rating: Any, against: str = "min") -> None:
        self.rules = Referee(game, state, rating, in_any_order=True)
        self.tree = game if isinstance(game, GameTree) else None
        own = self.tree._levels if self.tree else ()
        self.levels, self._has_own_levels = own or ("max", against), bool(own)
        start, turn = self.rules.start, hook(game, "_turn")
        first = len(start) if own else turn(start) if turn and against == "min" else 0
        self.start = self._position(start, first)

    def turn(self, at: Position) -> str:
        return self.levels[at.level % len(self.levels)]

    def moves(self, at: Position) -> list[Move]:
        return self.rules.moves(at.state)

    def chances(self, at: Position) -> dict[Move, Fraction]:
        moves = self.moves(at)
        written: Any = self.tree._chances if self.tree else {}
        even = Fraction(1, len(moves))
        return {m: written.get(self.rules.after(at.state, m), even) for m in moves}

    def after(self, at: Position, move: Move) -> Position:
        return self._position(self.rules.after(at.state, move), at.level + 1)

    def utility(self, at: Position) -> Any:
        """None until the game is over."""
        score = self.rules.score(at.state)
        return None if score is None else self._for_max(score, at)

    def evaluation(self, at: Position) -> Any:
        return self._for_max(self.rules.rating(at.state), at)

    def _for_max(self, worth: Any, at: Position) -> Any:
        """A decimal is kept as written where it will be averaged, so that ties are true ones."""
        is_the_opponents = self.turn(at) == "min" or (not self._has_own_levels and at.level % 2)
        if isinstance(worth, float) and isfinite(worth) and "chance" in self.levels:
            worth = Fraction(str(worth))
        return (-worth if is_the_opponents else worth) or 0

    def _position(self, state: Any, level: int) -> Position:
        return Position(state, level, self.tree._name(state) if self.tree else "")

    def __repr__(self) -> str:
        return str(self.rules)
