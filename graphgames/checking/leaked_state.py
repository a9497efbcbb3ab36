"""What a function could remember from one call to the next, and making it forget."""

import copy
import inspect
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from graphgames.recording.reach import names_in, outside, with_helpers

_CONTAINERS = (list, dict, set, deque)
LARGEST_COPIED = 100_000


class Slot(NamedTuple):
    """A default argument, or a variable outside the function, with what it held at first."""

    name: str
    read: Callable[[], Any]
    write: Callable[[Any], None]
    first: Any

    def changed(self) -> bool:
        with suppress(Exception):  # comparing may run the reader's code
            return bool(self.read() != self.first)
        return False


def slots_of(function: Callable[..., Any]) -> list[Slot]:
    slots: dict[object, Slot] = {}
    for f in with_helpers(function):
        defaults = {name: p.default for name, p in inspect.signature(f).parameters.items()}
        for name, value in (outside(f) | defaults | vars(f)).items():
            if isinstance(value, _CONTAINERS) and len(value) < LARGEST_COPIED:
                same = partial(lambda container: container, value)
                slots[id(value)] = Slot(name, same, partial(_refill, value), copy.copy(value))
        for name in names_in(f.__code__):
            if type(value := f.__globals__.get(name)) in (int, float):
                read = partial(f.__globals__.get, name)
                slots[name] = Slot(name, read, partial(f.__globals__.__setitem__, name), value)
    return list(slots.values())


def _refill(container: Any, contents: Any) -> None:
    container.clear()
    (container.extend if isinstance(container, list | deque) else container.update)(contents)


def restore(slots: list[Slot]) -> None:
    for slot in filter(Slot.changed, slots):
        slot.write(slot.first)


def to_blame(slots: list[Slot], passes: Callable[[], bool]) -> list[str]:
    """The slots whose leftovers cause a failure: it goes when they are put back, or emptied."""
    changed = [slot for slot in slots if slot.changed()]
    filled = [slot for slot in slots if isinstance(slot.first, _CONTAINERS) and slot.first]
    if not (changed or filled):
        return []
    trials = [[], changed, *([slot] for slot in filled[:8]), filled]  # what each one empties
    for emptied in trials:
        restore(slots)
        for slot in emptied:
            slot.write(type(slot.first)())
        if (emptied or changed) and passes():
            return [slot.name for slot in emptied or changed]
    return []
