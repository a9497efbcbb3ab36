"""Holding a game that someone else wrote to the four-member protocol."""

from itertools import islice
from numbers import Real
from typing import Any

from graphgames.errors import InputError
from graphgames.wording import brief, is_hashable

MOST_STATES, MOST_MOVES = 300_000, 1_500_000
MEMBERS = ("start", "moves", "after", "score")


def is_game(thing: object) -> bool:
    return not isinstance(thing, type) and all(hasattr(thing, member) for member in MEMBERS)


class Referee:
    """The same game, but a broken rule or a graph too big to hold raises InputError."""

    def __init__(self, game: Any) -> None:
        if isinstance(game, type):
            raise InputError(
                f"{game.__name__} is a class. Make a game of it: {game.__name__}(...)."
            )
        self.title = type(game).__name__
        for member in MEMBERS:
            if not hasattr(game, member) or (
                member != "start" and not callable(getattr(game, member))
            ):
                raise InputError(
                    f"{brief(game)} is not a game: it has no {member}. A game needs start, "
                    "moves(state), after(state, move) and score(state)."
                )
        self._game = game
        self._states = self._moves = 0
        self.start = self._hashable(game.start, "start")

    def moves(self, state: Any) -> list[Any]:
        given = self._game.moves(state)
        moves = list(islice(() if given is None else given, MOST_MOVES + 1))
        if not moves:
            raise InputError(
                f"{self.title}: the state {brief(state)} has no moves, but its score is None. "
                "Make score give a number once the game is over."
            )
        self._states, self._moves = self._states + 1, self._moves + len(moves)
        if self._states > MOST_STATES or self._moves > MOST_MOVES:
            raise InputError(
                f"{self.title} is too big to list: it has over {MOST_STATES:,} states or over "
                f"{MOST_MOVES:,} moves between them. Try a smaller game."
            )
        self._hashable(tuple(moves), "moves")
        return moves

    def after(self, state: Any, move: Any) -> Any:
        return self._hashable(self._game.after(state, move), "after")

    def score(self, state: Any) -> Any:
        score = self._game.score(state)
        if score is not None and (not isinstance(score, Real) or score != score):
            raise InputError(
                f"{self.title}.score gives {brief(score)} for {brief(state)}. "
                "It must give a number, or None while the game goes on."
            )
        return score

    def __str__(self) -> str:
        return brief(self._game)

    def _hashable(self, value: Any, member: str) -> Any:
        if value is None or not is_hashable(value):
            raise InputError(
                f"{self.title}.{member} gives {brief(value)}, but states and moves must be "
                "hashable, and a state cannot be None. Use numbers, strings or tuples."
            )
        return value
