"""The changes that each line of a student's code makes to its lists, sets and dicts."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import compress, count
from operator import is_not, not_
from queue import Queue
from types import ModuleType
from typing import Any

import networkx as nx

from graphgames.animation.recording.recorder import Call
from graphgames.support.student_objects import BUILT_IN, fields_of, is_harmless
from graphgames.support.text import natural

MAX_CONTAINER_SIZE = 5_000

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


def visible_variables(call: Call) -> dict[str, Any]:
    """Return the call's variables that hold data, and the globals and attributes it mentions."""
    outer, own, source = call.frame.f_globals, call.variables, call.source
    found = {n: outer[n] for n in source.other_names if isinstance(outer.get(n), _MENTIONED)}
    found |= {name: own[name] for name in source.variables if name in own}
    if "self" in found:
        fields = fields_of(found["self"])
        found |= {f"self.{name}": fields[name] for name in source.other_names if name in fields}
    for name in [name for name, value in found.items() if type(value) not in BUILT_IN]:
        value = found[name]
        if isinstance(value, Queue):
            found[name] = fields_of(value).get("queue")
        elif not _is_data(value):
            del found[name]
    return found


def _is_data(value: Any) -> bool:
    if isinstance(value, (*_PLAIN, tuple)):
        return is_harmless(value)
    return not (callable(value) or isinstance(value, ModuleType))


_PLAIN = (list, deque, set, dict)
_MENTIONED = (*_PLAIN, Queue, nx.Graph)


class Containers:
    """The last seen contents of containers, by identity, so that they are known inside a helper."""

    def __init__(self) -> None:
        self._copies: dict[int, tuple[Container, Any]] = {}

    def changes(self, variables: dict[str, Any]) -> Iterator[Change]:
        """Yield how these variables' containers differ from when each was last seen."""
        for name, value in variables.items():
            if not isinstance(value, _PLAIN) or (now := _copy(value)) is None:
                continue
            is_new = id(value) not in self._copies
            before: Contents = ([], []) if is_new else self._copies[id(value)][1]
            self._copies[id(value)] = (value, now)  # holding the value keeps its id taken
            added, removed, index = _difference(value, before, now)
            if added or removed or is_new:
                yield Change(name, value, added, removed, index, is_new)


Contents = tuple[list[Any], list[Any]]  # the items or keys, and a dict's values


def _copy(value: Container) -> Contents | None:
    """Return a container's contents, or None if it is too big or cannot be read."""
    try:
        if len(value) > MAX_CONTAINER_SIZE:
            return None
        return [*value], [*value.values()] if isinstance(value, dict) else []
    except Exception:  # it is of a student's own class, and may be half built
        return None


def _difference(value: Container, old: Contents, new: Contents) -> tuple[list[Any], list[Any], int]:
    """Return the items added, the items removed, and the index at which the change starts.

    Items are compared by identity, which is quick and runs none of the student's code.
    """
    (before, old_values), (now, values) = old, new
    head = _common_prefix_length(before, now)
    if isinstance(value, dict):
        head = min(head, _common_prefix_length(old_values, values))
    if head == len(before) == len(now):
        return [], [], 0
    if isinstance(value, set):
        added, removed = _without(now[head:], before[head:]), _without(before[head:], now[head:])
        return sorted(added, key=natural), sorted(removed, key=natural), 0
    if isinstance(value, dict):
        was = dict(zip(map(id, before[head:]), old_values[head:], strict=True))
        pairs = zip(now[head:], values[head:], strict=True)
        added = [(key, item) for key, item in pairs if was.get(id(key), was) is not item]
        return added, [(key, was[id(key)]) for key in _without(before[head:], now[head:])], 0
    tail = _common_prefix_length(before[head:][::-1], now[head:][::-1])
    return now[head : len(now) - tail], before[head : len(before) - tail], head


def _without(items: list[Any], others: list[Any]) -> list[Any]:
    gone = set(map(id, others))
    return [*compress(items, map(not_, map(gone.__contains__, map(id, items))))]


def _common_prefix_length(a: list[Any], b: list[Any]) -> int:
    """Return the length of the longest prefix that the two lists share."""
    return next(compress(count(), map(is_not, a, b)), min(len(a), len(b)))
