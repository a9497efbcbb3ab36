"""Noticing a game whose answers depend on anything but the state and the move.

Every search goes back to earlier states. If one has changed, the result is wrong and looks right.
"""

import copy
from collections import deque
from collections.abc import Callable, Iterator
from enum import Enum
from numbers import Number
from typing import Any

from graphgames.support.errors import InputError
from graphgames.support.text import brief, is_hashable

ASKED_TWICE = 12  # the first moves, to see if they lead to the same state again
SCORES_KEPT = 10_000
_FIXED = (str, bytes, Number, Enum, type(None))
_CONTAINERS = (list, set, dict, deque, bytearray)


class Watched:
    """The methods of someone's game, which raise InputError if they break the contract."""

    def __init__(self, game: Any) -> None:
        self._game, self._title = game, type(game).__name__
        self._can_change = not _is_fixed(game.start)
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
                raise self._fickle(f"after({brief(state)}, {brief(move)})", later, again)
        return later

    def score(self, state: Any) -> Any:
        score = self.call("score", self._game.score, state)
        if len(self._scores) < SCORES_KEPT and _is_fixed(score) and score == score:
            earlier = self._scores.setdefault(state, score)
            if earlier != score:
                raise self._fickle(f"score({brief(state)})", earlier, score)
        return score

    def call(self, name: str, method: Callable[..., Any], state: Any, *move: Any) -> Any:
        if not self._can_change:
            return method(state, *move)
        parts = [(part, _contents(part)) for part in _changeable(state, {id(self._game)})]
        answer = method(state, *move)
        if any(_has_changed(part, before) for part, before in parts):
            raise InputError(
                f"{self._title}.{name} changes the state that it is given, but a search must be "
                "able to go back to that state. Leave it as it is, and make after return a new "
                "state: a tuple, say, or a deep copy with the move made on it."
            )
        return answer

    def _after_again(self, state: Any, move: Any) -> Any:
        """Any count of calls that the game keeps, in itself or in a global, is put back."""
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

    def _fickle(self, call: str, first: Any, second: Any) -> InputError:
        return InputError(
            f"{self._title}.{call} gave {brief(first)}, and then {brief(second)}. Its answer must "
            "depend on its arguments alone. Keep all that changes during play in the state, not "
            "in self or a global, leave nothing to chance, and make after return a new state."
        )


def _is_fixed(value: Any) -> bool:
    if isinstance(value, tuple | frozenset):
        return all(map(_is_fixed, value))
    return isinstance(value, _FIXED)


def _can_be_compared(state: Any) -> bool:
    """Two objects with no __eq__ differ, even if they are alike."""
    if isinstance(state, tuple | frozenset):
        return all(map(_can_be_compared, state))
    kind: Any = type(state)
    return _is_fixed(state) or (is_hashable(state) and kind.__eq__ is not object.__eq__)


def _changeable(value: Any, seen: set[int]) -> Iterator[Any]:
    """The containers and objects that a state is made of, as far as the first few hundred."""
    waiting = deque([value])
    while waiting and len(seen) < 300:
        part = waiting.popleft()
        if isinstance(part, _FIXED) or callable(part) or id(part) in seen:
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
    """Less those that may be a cache: one that is None as yet, and a private dict."""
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
    return any(new is not old and not (_is_fixed(new) and new == old) for new, old in now)
