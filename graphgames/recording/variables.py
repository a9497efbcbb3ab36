"""Noticing what a line did to the variables of code that we have never seen."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import compress, count
from operator import is_not
from queue import Queue
from types import ModuleType
from typing import Any

import networkx as nx

from graphgames.recording.calls import Call
from graphgames.support.text import natural

LARGEST_FOLLOWED = 5_000

Container = list[Any] | deque[Any] | set[Any] | dict[Any, Any]


@dataclass
class Change:
    """What entered and left one list, deque, set or dict. A dict's items are (key, value)."""

    name: str
    container: Container
    added: list[Any]
    removed: list[Any] = field(default_factory=list)
    index: int = 0  # in a list or deque, where the change starts
    is_new: bool = False


def visible(call: Call) -> dict[str, Any]:
    """The call's variables that hold data, and the globals and attributes that it mentions."""
    outer = call.frame.f_globals
    mentioned = {n: outer[n] for n in call.code.co_names if isinstance(outer.get(n), _MENTIONED)}
    fields = getattr(call.variables.get("self"), "__dict__", {})
    own = {f"self.{n}": fields[n] for n in call.code.co_names if n in fields}
    return {
        name: value.queue if isinstance(value, Queue) else value
        for name, value in {**mentioned, **call.variables, **own}.items()
        if not (callable(value) or isinstance(value, ModuleType))
    }


_PLAIN = (list, deque, set, dict)
_MENTIONED = (*_PLAIN, Queue, nx.Graph)


class Containers:
    """Follows containers by identity, so that one passed to a helper is still the same one."""

    def __init__(self) -> None:
        self._copies: dict[int, tuple[Container, Any]] = {}

    def changes(self, variables: dict[str, Any]) -> Iterator[Change]:
        """How these variables' containers differ from when each was last seen."""
        for name, value in variables.items():
            if not isinstance(value, _PLAIN) or len(value) > LARGEST_FOLLOWED:
                continue
            now = _copy(value)
            is_new = id(value) not in self._copies
            before = type(now)() if is_new else self._copies[id(value)][1]
            self._copies[id(value)] = (value, now)  # holding the value keeps its id taken
            added, removed, index = _difference(before, now)
            if added or removed or is_new:
                yield Change(name, value, added, removed, index, is_new)


def _copy(value: Container) -> Any:
    if isinstance(value, dict):
        return dict(value)
    return set(value) if isinstance(value, set) else list(value)


def _difference(before: Any, now: Any) -> tuple[list[Any], list[Any], int]:
    """Values are compared by identity, which is quick and runs none of the user's code."""
    if isinstance(now, set):
        return sorted(now - before, key=natural), sorted(before - now, key=natural), 0
    if isinstance(now, dict):
        same = min(_shared(list(before), list(now)), _shared([*before.values()], [*now.values()]))
        added = [(k, v) for k, v in list(now.items())[same:] if before.get(k, before) is not v]
        return added, [(k, v) for k, v in list(before.items())[same:] if k not in now], 0
    head = _shared(before, now)
    tail = _shared(before[head:][::-1], now[head:][::-1])
    return now[head : len(now) - tail], before[head : len(before) - tail], head


def _shared(a: list[Any], b: list[Any]) -> int:
    """How many items the two lists start with in common."""
    return next(compress(count(), map(is_not, a, b)), min(len(a), len(b)))
