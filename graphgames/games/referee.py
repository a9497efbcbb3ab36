"""Holding a game that someone else wrote to the four-member protocol."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice
from numbers import Real
from types import FunctionType
from typing import Any

from graphgames.games.contract import Watched
from graphgames.support.errors import InputError
from graphgames.support.text import brief, is_hashable

MOST_MOVES = 800_000
MEMBERS = ("start", "moves", "after", "score")


class TooBigError(InputError):
    """The game's states cannot all be listed."""


def is_game(thing: object) -> bool:
    """Whether it seems meant as a game. A Referee says what it lacks."""
    return not isinstance(thing, type) and sum(hasattr(thing, name) for name in MEMBERS) >= 3


def hook(game: object, name: str) -> Any:
    """What one of our own games knows about itself. A subclass may have changed the rules."""
    return getattr(game, name, None) if _is_ours(game) else None


def _is_ours(game: object) -> bool:
    is_ours = type(game).__module__.startswith("graphgames.")
    return is_ours and vars(game).keys().isdisjoint(("moves", "after", "score", "rating"))


class Referee:
    """The same game, from `state` if one is given, but a broken rule raises InputError."""

    def __init__(
        self,
        game: Any,
        state: Any = None,
        rating: Callable[[Any], float] | None = None,
        in_any_order: bool = False,
    ) -> None:
        if isinstance(game, type):
            raise InputError(
                f"{game.__name__} is a class. Make a game of it: {game.__name__}(...)."
            )
        self.game, self.title = game, type(game).__name__
        for member in MEMBERS:
            is_there = hasattr(game, member)
            if not (is_there and (member == "start" or callable(getattr(game, member)))):
                raise InputError(
                    f"{brief(game)} is not a game: it has no {member}. A game needs start, "
                    "moves(state), after(state, move) and score(state)."
                )
        if not (in_any_order or getattr(game, "_takes_turns", True)):
            raise InputError(
                "This needs two players who take turns, but this tree's levels are not max and min "
                "in turn. Search it with gg.minimax, gg.alphabeta or gg.expectimax."
            )
        if callable(game.start):
            raise InputError(f"{self.title}.start is a method. Make it the first state itself.")
        self.start = self._hashable(game.start, f"{self.title}.start is")
        if state is not None:
            checked = hook(game, "_checked")
            self.start = checked(state) if checked else self._hashable(state, "state is")
        self._rating = getattr(game, "rating", None) if rating is None else rating
        if self._rating is not None and not callable(self._rating):
            raise InputError(f"rating is {brief(self._rating)}. Give a function of a state.")
        if self._rating is not None and not _takes_a_state(self._rating):
            raise InputError(
                f"The rating function {brief(self._rating)} must take just a state. If yours needs "
                "the game too, pass rating=lambda state: my_rating(game, state)."
            )
        self._rules = game if _is_ours(game) else Watched(game)
        if self._rating is not None and self._rules is not game:
            self._rating = partial(self._rules.call, "rating", self._rating)
        self.leaves = self.estimates = 0  # how many states were rated, and how many by a guess
        self._least_win, self.largest_estimate = float("inf"), 0.0

    def moves(self, state: Any) -> list[Any]:
        given = self._rules.moves(state)
        if given is not None and not isinstance(given, Iterable):
            raise InputError(
                f"{self.title}.moves gives {brief(given)} for {brief(state)}. Make it give a list."
            )
        moves = list(islice(() if given is None else given, MOST_MOVES + 1))
        if not moves:
            raise InputError(
                f"{self.title}: the state {brief(state)} has no moves, but its score is None. "
                "Make score give a number once the game is over."
            )
        if len(moves) > MOST_MOVES:
            raise TooBigError(
                f"{self.title} is too big to list: {brief(state)} has over {MOST_MOVES:,} moves. "
                "Make moves give fewer."
            )
        if not is_hashable(tuple(moves)):
            shown = moves if is_hashable(moves[0]) else moves[0]
            self._hashable(shown, f"{self.title}.moves gives")
        return moves

    def after(self, state: Any, move: Any) -> Any:
        later = self._rules.after(state, move)
        if later is None or not is_hashable(later):
            self._hashable(later, f"{self.title}.after gives")
        return later

    def score(self, state: Any) -> Any:
        score = self._rules.score(state)
        if score is not None:
            if not _is_number(score):
                raise InputError(
                    f"{self.title}.score gives {brief(score)} for {brief(state)}. "
                    "It must give a number, or None while the game goes on."
                )
            self.leaves += 1
            if 0 < abs(score) < self._least_win:
                self._least_win = abs(score)
        return score

    def rating(self, state: Any) -> Any:
        rating = 0 if self._rating is None else self._rating(state)
        if not _is_number(rating):
            raise InputError(
                f"The rating function gives {brief(rating)} for {brief(state)}. It must return "
                "a number, positive if the state is good for the player to move."
            )
        self.leaves, self.estimates = self.leaves + 1, self.estimates + 1
        self.largest_estimate = max(self.largest_estimate, abs(rating))
        return rating

    @property
    def has_rating(self) -> bool:
        return self._rating is not None

    def doubt(self) -> str:
        """What the reader should know about the ratings that have been given, if anything."""
        if self.estimates and not self.has_rating:
            return (
                f"{self.title} has no rating, so each unfinished state at the depth limit was "
                "rated 0, like a draw. A rating function would do better."
            )
        if self.largest_estimate > self._least_win:
            return (
                f"A rating reached {brief(self.largest_estimate)}, but a win scores only "
                f"{brief(self._least_win)}, so the search may prefer a guess to a win. "
                "Make the ratings smaller."
            )
        return ""

    def __str__(self) -> str:
        return brief(self.game)

    def _hashable(self, value: Any, origin: str) -> Any:
        if value is None or not is_hashable(value):
            raise InputError(
                f"{origin} {brief(value)}, but states and moves must be hashable, "
                "and a state cannot be None. Use numbers, strings or tuples, and make after "
                "return a new state."
            )
        return value


def _takes_a_state(function: Callable[..., Any]) -> bool:
    if not isinstance(function, FunctionType):
        return True
    return function.__code__.co_argcount - len(function.__defaults__ or ()) <= 1


def _is_number(value: object) -> bool:
    if type(value) is int:  # by far the commonest case
        return True
    return isinstance(value, Real) and not isinstance(value, bool) and value == value
