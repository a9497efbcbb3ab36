"""Checking that a user's game keeps to the protocol: start, moves, after and score."""

import copy
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from enum import Enum
from functools import partial
from itertools import islice
from math import inf
from numbers import Number, Real
from types import FunctionType
from typing import Any

from graphgames.support.errors import InputError
from graphgames.support.text import brief, is_hashable

MOST_MOVES = 800_000
MEMBERS = ("start", "moves", "after", "score")

ASKED_TWICE = 12  # the first moves, to see if they lead to the same state again
SCORES_KEPT = 10_000
_IMMUTABLE = (str, bytes, Number, Enum, type(None))
_CONTAINERS = (list, set, dict, deque, bytearray)


class TooBigError(InputError):
    """The game's states cannot all be listed."""


def is_game(thing: object) -> bool:
    """Return whether something seems meant as a game. A Referee will say what it lacks."""
    return not isinstance(thing, type) and sum(hasattr(thing, name) for name in MEMBERS) >= 3


def known_game(game: Any) -> Any:
    """Return the game, or raise an InputError if it lacks a part of the protocol."""
    if isinstance(game, type):
        raise InputError(f"{game.__name__} is a class. Make a game of it: {game.__name__}(...).")
    for member in MEMBERS:
        if not (hasattr(game, member) and (member == "start" or callable(getattr(game, member)))):
            raise InputError(
                f"{brief(game)} is not a game: it has no {member}. A game needs start, "
                "moves(state), after(state, move) and score(state)."
            )
    start = f"{type(game).__name__}.start is"
    if callable(game.start):
        raise InputError(f"{start} a method. Make it the first state itself.")
    _hashable(game.start, start)
    return game


def hook(game: object, name: str) -> Any:
    """Return a private attribute by which one of our own games speeds up or improves a search.

    Return None for any other game, including a subclass, which may have changed the rules.
    """
    return getattr(game, name, None) if _is_ours(game) else None


def _is_ours(game: object) -> bool:
    is_ours = type(game).__module__.startswith("graphgames.")
    return is_ours and vars(game).keys().isdisjoint(("moves", "after", "score", "rating"))


class Referee:
    """A wrapper for a game that raises InputError if the game breaks the protocol.

    It starts from `state` if one is given, and counts the states that are scored or rated.
    """

    def __init__(
        self,
        game: Any,
        state: Any = None,
        rating: Callable[[Any], float] | None = None,
        in_any_order: bool = False,
    ) -> None:
        self.game, self.title = known_game(game), type(game).__name__
        if not (in_any_order or getattr(game, "_takes_turns", True)):
            raise InputError(
                "This needs two players who take turns, but this tree's levels are not max and min "
                "in turn. Search it with gg.minimax, gg.alphabeta or gg.expectimax."
            )
        self.start = game.start
        if state is not None:
            checked = hook(game, "_checked")
            self.start = checked(state) if checked else _hashable(state, "state is")
        self._rating = getattr(game, "rating", None) if rating is None else rating
        if self._rating is not None and not callable(self._rating):
            raise InputError(f"rating is {brief(self._rating)}. Give a function of a state.")
        if self._rating is not None and not _takes_a_state(self._rating):
            raise InputError(
                f"The rating function {brief(self._rating)} must take just a state. If yours needs "
                "the game too, pass rating=lambda state: my_rating(game, state)."
            )
        self._rules = game if _is_ours(game) else CheckedRules(game)
        if self._rating is not None and self._rules is not game:
            self._rating = partial(self._rules.call, "rating", self._rating)
        self.leaves = self.estimates = 0  # how many states were rated, and how many by a guess
        self._least_win, self.largest_estimate = inf, 0.0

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
            _hashable(shown, f"{self.title}.moves gives")
        return moves

    def after(self, state: Any, move: Any) -> Any:
        later = self._rules.after(state, move)
        if later is None or not is_hashable(later):
            _hashable(later, f"{self.title}.after gives")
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
        """Return a warning about the ratings given so far, or "" if they need none."""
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


def _hashable(value: Any, origin: str) -> Any:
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


class CheckedRules:
    """The methods of a user's game, which raise InputError if they are not pure functions.

    Every search goes back to earlier states. If one has changed, or if an answer depends on
    anything but the state and the move, the result is wrong and looks right.
    """

    def __init__(self, game: Any) -> None:
        self._game, self._title = game, type(game).__name__
        self._can_change = not _is_immutable(game.start)
        self._scores: dict[Any, Any] = {}
        self._afters = 0

    def moves(self, state: Any) -> Any:
        return self.call("moves", self._game.moves, state)

    def after(self, state: Any, move: Any) -> Any:
        later = self.call("after", self._game.after, state, move)
        self._afters += 1
        if self._afters <= ASKED_TWICE and _can_be_compared(later):
            again = self._after_again(state, move)
            if again != later:
                raise self._inconsistency(f"after({brief(state)}, {brief(move)})", later, again)
        return later

    def score(self, state: Any) -> Any:
        score = self.call("score", self._game.score, state)
        if len(self._scores) < SCORES_KEPT and _is_immutable(score) and score == score:
            earlier = self._scores.setdefault(state, score)
            if earlier != score:
                raise self._inconsistency(f"score({brief(state)})", earlier, score)
        return score

    def call(self, name: str, method: Callable[..., Any], state: Any, *move: Any) -> Any:
        """Call one of the game's methods, and check that it leaves the state as it was."""
        if not self._can_change:
            return method(state, *move)
        parts = [(part, _contents(part)) for part in _mutable_parts(state, {id(self._game)})]
        answer = method(state, *move)
        if any(_has_changed(part, before) for part, before in parts):
            raise InputError(
                f"{self._title}.{name} changes the state that it is given, but a search must be "
                "able to go back to that state. Leave it as it is, and make after return a new "
                "state: a tuple, say, or a deep copy with the move made on it."
            )
        return answer

    def _after_again(self, state: Any, move: Any) -> Any:
        """Call `after` again, and put back any count of calls in the game or in a global."""
        outer = getattr(self._game.after, "__globals__", {})
        names = getattr(getattr(self._game.after, "__code__", None), "co_names", ())
        counts = {name: outer[name] for name in names if type(outer.get(name)) is int}
        attributes = dict(getattr(self._game, "__dict__", {}))
        try:
            return self._game.after(state, move)
        except Exception as error:  # the first call has made the move illegal
            return type(error)
        finally:
            outer.update(counts)
            getattr(self._game, "__dict__", {}).update(attributes)

    def _inconsistency(self, call: str, first: Any, second: Any) -> InputError:
        return InputError(
            f"{self._title}.{call} gave {brief(first)}, and then {brief(second)}. Its answer must "
            "depend on its arguments alone. Keep all that changes during play in the state, not "
            "in self or a global, leave nothing to chance, and make after return a new state."
        )


def _is_immutable(value: Any) -> bool:
    if isinstance(value, tuple | frozenset):
        return all(map(_is_immutable, value))
    return isinstance(value, _IMMUTABLE)


def _can_be_compared(state: Any) -> bool:
    """Return whether == compares this state by value. Without __eq__, equal objects differ."""
    if isinstance(state, tuple | frozenset):
        return all(map(_can_be_compared, state))
    kind: Any = type(state)
    return _is_immutable(state) or (is_hashable(state) and kind.__eq__ is not object.__eq__)


def _mutable_parts(value: Any, seen: set[int]) -> Iterator[Any]:
    """Yield the containers and objects that a state is made of, up to a few hundred."""
    waiting = deque([value])
    while waiting and len(seen) < 300:
        part = waiting.popleft()
        if isinstance(part, _IMMUTABLE) or callable(part) or id(part) in seen:
            continue
        seen.add(id(part))
        if isinstance(part, tuple | frozenset):
            waiting.extend(part)
            continue
        yield part
        if isinstance(part, _CONTAINERS):
            waiting.extend(part.values() if isinstance(part, dict) else part)
        else:
            waiting.extend(_attributes(part).values())


def _attributes(value: Any) -> dict[str, Any]:
    """Return an object's attributes, except likely caches: None, and any private dict."""
    names = [*getattr(value, "__dict__", ()), *getattr(value, "__slots__", ())]
    found = {name: getattr(value, name, None) for name in names}
    return {
        name: part
        for name, part in found.items()
        if part is not None and not (name.startswith("_") and isinstance(part, dict))
    }


def _contents(part: Any) -> Any:
    if isinstance(part, _CONTAINERS):
        return copy.copy(part)
    return part.tobytes() if hasattr(part, "tobytes") else _attributes(part)  # as numpy's arrays do


def _has_changed(part: Any, before: Any) -> bool:
    if isinstance(part, _CONTAINERS) or hasattr(part, "tobytes"):
        return bool(_contents(part) != before)
    now = ((getattr(part, name, None), old) for name, old in before.items())
    return any(new is not old and not (_is_immutable(new) and new == old) for new, old in now)
