"""What a function could remember from one call to the next, and making it forget."""

import copy
import inspect
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from types import CodeType
from typing import Any, NamedTuple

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


def with_helpers(function: Callable[..., Any]) -> list[Any]:
    """The function, and those of its own module or notebook that it can call."""
    found: list[Any] = [function]
    for caller in found:
        for value in _outside(caller).values():
            value = inspect.unwrap(value) if inspect.isfunction(value) else value
            is_own = inspect.isfunction(value) and value.__globals__ is function.__globals__
            if is_own and value not in found:
                found.append(value)
    return found


def _outside(function: Any) -> dict[str, Any]:
    values = {
        n: function.__globals__[n] for n in _names(function.__code__) if n in function.__globals__
    }
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # it is not set yet
            values[name] = cell.cell_contents
    return values


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        yield from _names(inner) if isinstance(inner, CodeType) else ()


def slots_of(function: Callable[..., Any]) -> list[Slot]:
    slots: dict[object, Slot] = {}
    for f in with_helpers(function):
        defaults = {name: p.default for name, p in inspect.signature(f).parameters.items()}
        for name, value in (_outside(f) | defaults | vars(f)).items():
            if isinstance(value, _CONTAINERS) and len(value) < LARGEST_COPIED:
                same = partial(lambda container: container, value)
                slots[id(value)] = Slot(name, same, partial(_refill, value), copy.copy(value))
        for name in _names(f.__code__):
            if type(value := f.__globals__.get(name)) in (int, float):
                read, write = (
                    partial(f.__globals__.get, name),
                    partial(f.__globals__.__setitem__, name),
                )
                slots[name] = Slot(name, read, write, value)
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
    trials = [[], changed, *([slot] for slot in filled[:8]), filled]  # what each one empties
    for emptied in trials if changed or filled else ():
        restore(slots)
        for slot in emptied:
            slot.write(type(slot.first)())
        if (emptied or changed) and passes():
            return [slot.name for slot in emptied or changed]
    return []
