"""What the variables held at each comment. The picture is chosen from these, after the run."""

from collections import deque
from collections.abc import Mapping
from queue import Queue
from typing import Any, NamedTuple

from graphgames.recording.variables import LARGEST_FOLLOWED


class Sight(NamedTuple):
    time: int
    variables: dict[str, Any]
    mentioned: list[Any]  # the values in the comment's braces
    names: list[str]  # and the expressions there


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
        if getattr(value, "ndim", 0) == 1:
            value = value.tolist()
        if not isinstance(value, list | deque | set | dict):
            return value
        if len(value) > LARGEST_FOLLOWED:
            return None
        sort = dict if isinstance(value, dict) else set if isinstance(value, set) else list
        copy, last = sort(value), self._last.get(name)
        try:
            return last if type(last) is sort and last == copy else copy
        except (TypeError, ValueError):  # as arrays raise, when compared
            return copy


def history(sights: list[Sight], name: str) -> list[Any]:
    """The values that a variable took, in order."""
    values: list[Any] = []
    for sight in sights:
        if name in sight.variables and not (values and values[-1] is sight.variables[name]):
            values.append(sight.variables[name])
    return values


def names_in(sights: list[Sight]) -> list[str]:
    return list(dict.fromkeys(name for sight in sights for name in sight.variables))
