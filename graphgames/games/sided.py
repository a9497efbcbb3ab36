"""Any game as most books have it: MAX, MIN and chance, with every value as MAX sees it."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import isclose, isfinite
from numbers import Real
from typing import Any

from graphgames.algorithms.game_graphs import Move, State
from graphgames.games.game_tree import PLAYERS, GameTree
from graphgames.games.referee import Referee, hook
from graphgames.support.errors import InputError
from graphgames.support.text import brief


@dataclass(frozen=True)
class Position:
    """A state with its level in the tree, since a state need not say whose turn it is."""

    state: State
    level: int
    title: str = ""

    def __repr__(self) -> str:
        return self.title or brief(self.state)


class Sided:
    """A view of a game in which MAX plays `against` "min" or "chance".

    A tree's levels, or a game's `turn`, override that.
    """

    def __init__(self, game: Any, state: State, rating: Any, against: str = "min") -> None:
        self.rules = Referee(game, state, rating, in_any_order=True)
        self.tree = game if isinstance(game, GameTree) else None
        own = self.tree._levels if self.tree else ()
        self.says_whose_turn = against == "chance" and not self.tree and _has_turns(game)
        own = PLAYERS if self.says_whose_turn else own
        self.levels, self._has_own_levels = own or ("max", against), bool(own)
        start, turn = self.rules.start, hook(game, "_turn")
        first = 0
        if own and self.tree:
            first = len(start)
        elif turn and against == "min":
            first = turn(start)
        self.start = self._position(start, first)

    def turn(self, at: Position) -> str:
        if not self.says_whose_turn:
            return self.levels[at.level % len(self.levels)]
        if (player := self.rules.game.turn(at.state)) not in PLAYERS:
            raise InputError(
                f"{self.rules.title}.turn gives {brief(player)} for {brief(at.state)}. Make it "
                'give "max", "min" or "chance".'
            )
        return str(player)

    def moves(self, at: Position) -> list[Move]:
        return self.rules.moves(at.state)

    def chances(self, at: Position) -> dict[Move, Fraction]:
        moves = self.moves(at)
        if self.says_whose_turn and hasattr(self.rules.game, "chances"):
            return self._own_chances(at.state, moves)
        written: Any = self.tree._chances if self.tree else {}
        even = Fraction(1, len(moves))
        return {m: written.get(self.rules.after(at.state, m), even) for m in moves}

    def _own_chances(self, state: State, moves: list[Move]) -> dict[Move, Fraction]:
        given = self.rules.game.chances(state)
        if not (
            isinstance(given, Mapping)
            and given.keys() == set(moves)
            and all(isinstance(p, Real) and float(p) >= 0 for p in given.values())
            and isclose(sum(given.values()), 1)
        ):
            raise InputError(
                f"{self.rules.title}.chances gives {brief(given)} for {brief(state)}. Give a dict "
                "from each move to its probability, and make those add up to 1."
            )
        return {move: Fraction(given[move]).limit_denominator(10**9) for move in moves}

    def after(self, at: Position, move: Move) -> Position:
        return self._position(self.rules.after(at.state, move), at.level + 1)

    def utility(self, at: Position) -> Any:
        """Return the final score for MAX, or None until the game is over."""
        score = self.rules.score(at.state)
        return None if score is None else self._for_max(score, at)

    def evaluation(self, at: Position) -> Any:
        return self._for_max(self.rules.rating(at.state), at)

    def _for_max(self, worth: Any, at: Position) -> Any:
        """Convert a value to MAX's view. Under chance, decimals become exact, so that ties hold."""
        is_the_opponents = not self.says_whose_turn and (
            self.turn(at) == "min" or (not self._has_own_levels and at.level % 2)
        )
        if isinstance(worth, float) and isfinite(worth) and "chance" in self.levels:
            worth = Fraction(str(worth))
        return (-worth if is_the_opponents else worth) or 0

    def _position(self, state: Any, level: int) -> Position:
        return Position(state, level, self.tree._name(state) if self.tree else "")

    def __repr__(self) -> str:
        return str(self.rules)


def _has_turns(game: Any) -> bool:
    return callable(getattr(game, "turn", None)) and game.turn(game.start) in PLAYERS
