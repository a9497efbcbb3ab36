"""What the variables held at each comment. The picture is chosen from these, after the run."""

from collections import deque
from collections.abc import Mapping
from operator import is_
from queue import Queue
from typing import Any, NamedTuple

from graphgames.animation.recording.variables import LARGEST_FOLLOWED
from graphgames.support.own_objects import is_array


class Sight(NamedTuple):
    time: int
    variables: dict[str, Any]
    names: list[str]  # the expressions in the comment's braces


class Copier:
    """A container that has not changed shares its last copy."""

    def __init__(self) -> None:
        self._last: dict[str, Any] = {}

    def copies(self, variables: Mapping[str, Any]) -> dict[str, Any]:
        now = {name: self._copy(name, value) for name, value in variables.items()}
        self._last |= now
        return now

    def _copy(self, name: str, value: Any) -> Any:
        value = value.queue if isinstance(value, Queue) else value
        if is_array(value) and value.ndim == 1:
            value = value.tolist()
        if not isinstance(value, list | deque | set | dict):
            return value
        if len(value) > LARGEST_FOLLOWED:
            return None
        sort = dict if isinstance(value, dict) else set if isinstance(value, set) else list
        copy, last = sort(value), self._last.get(name)
        return last if type(last) is sort and _is_same(last, copy) else copy


def _is_same(a: Any, b: Any) -> bool:
    """Compare two copies by identity, which runs none of the student's code."""
    if len(a) != len(b) or not all(map(is_, a, b)):
        return False
    return not isinstance(a, dict) or all(map(is_, a.values(), b.values()))


def history(sights: list[Sight], name: str) -> list[Any]:
    """The values that a variable took, in order."""
    values: list[Any] = []
    for sight in sights:
        if name in sight.variables and not (values and values[-1] is sight.variables[name]):
            values.append(sight.variables[name])
    return values


def names_in(sights: list[Sight]) -> list[str]:
    return list(dict.fromkeys(name for sight in sights for name in sight.variables))
