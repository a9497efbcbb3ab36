"""Looking at a student's objects, and restoring them, without changing what their program does.

Their `__repr__`, `__hash__`, `__eq__` or `__len__` may raise, never end, or change something.
"""

import dis
import inspect
import os
import sys
import sysconfig
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Set
from contextlib import suppress
from functools import lru_cache
from itertools import chain, islice, pairwise
from operator import is_
from pathlib import Path
from types import CodeType, FrameType, MappingProxyType, MemberDescriptorType
from typing import Any, TypeVar
from weakref import WeakKeyDictionary, WeakSet

from graphgames.support.limits import stack_alarm

MOST_INSTRUCTIONS = 50_000
SCALARS = frozenset({int, float, str, bool, type(None)})
CONTAINERS = (list, tuple, dict, set, frozenset, deque)
BUILT_IN = SCALARS | {*CONTAINERS}

_PLACES = [
    *map(sysconfig.get_path, ("stdlib", "purelib", "platlib")),
    str(Path(inspect.__file__).parent),  # in a browser, the standard library is a zip file
    str(Path(__file__).parents[1]),
]
_LIBRARIES = (*(os.path.join(place, "") for place in _PLACES), "<frozen")
_MUTATORS = {*dir(list), *dir(deque), *dir(set), *dir(dict), "put", "write"}
_MUTATORS -= {*dir(tuple), *dir(frozenset), *dir(MappingProxyType)}
_EFFECTS = {"print", "input", "next", "setattr", "random", "heapq", "heappush", "heappop"}
_LOCAL_STORES = ("STORE_FAST", "DELETE_FAST", "STORE_DEREF")
_IS_HARMLESS: WeakKeyDictionary[type, bool] = WeakKeyDictionary()
T = TypeVar("T")


class Unsafe(BaseException):
    """A student's method was about to change something, or did not end."""


def is_student_file(file: str) -> bool:
    """Return whether this file or cell is the student's, and not a library's."""
    return not file.startswith(_LIBRARIES)


def fields_of(value: Any) -> Mapping[str, Any]:
    """Return an object's own attributes, without running its properties or its `__getattr__`."""
    kind = type(value)
    if kind.__dictoffset__:
        fields = object.__getattribute__(value, "__dict__")
        if fields or not hasattr(kind, "__slots__"):
            return fields if isinstance(fields, dict) else {}
    if issubclass(kind, tuple):
        return dict(zip(getattr(kind, "_fields", ()), value, strict=False))
    slots = {}
    for base in (base for base in kind.__mro__[::-1] if "__slots__" in vars(base)):
        for name, slot in vars(base).items():
            if isinstance(slot, MemberDescriptorType):
                with suppress(AttributeError):  # it is not set yet
                    slots[name] = slot.__get__(value)
    return slots


def is_array(value: object) -> bool:
    """Return whether it is one of numpy's arrays."""
    return type(value).__module__.startswith("numpy") and hasattr(value, "ndim")


def carefully(operation: Callable[[Any], T], value: object) -> T:
    """Return `operation(value)`, but raise Unsafe before a student's code could have an effect."""
    instructions_left, is_stack_full = MOST_INSTRUCTIONS, stack_alarm()

    def count(frame: FrameType, event: str, _arg: object) -> Any:
        nonlocal instructions_left
        frame.f_trace_opcodes = True  # a loop on one line has no other events
        instructions_left -= 1
        is_risky_call = event == "call" and (next(is_stack_full) or _has_effects(frame.f_code))
        if instructions_left < 0 or is_risky_call:
            raise Unsafe
        return count

    def traced() -> T:
        previous = sys.gettrace()
        sys.settrace(count)
        try:
            return operation(value)
        except RecursionError:
            raise Unsafe from None
        finally:
            sys.settrace(previous)

    return sys.call_tracing(traced, ())


@lru_cache(maxsize=256)
def _has_effects(code: CodeType) -> bool:
    """Return whether a student's function may change anything but the variables that it makes."""
    if not is_student_file(code.co_filename):
        return False
    own_variables = code.co_varnames[code.co_argcount :]
    for before, instruction in pairwise(dis.get_instructions(code)):
        operation, name = instruction.opname, instruction.argval
        if operation.startswith(("STORE_", "DELETE_")):
            if not operation.startswith(_LOCAL_STORES) or name in code.co_freevars:
                return True
        elif operation == "LOAD_GLOBAL" and name in _EFFECTS:
            return True
        elif operation in ("LOAD_ATTR", "LOAD_METHOD") and name in _MUTATORS:
            owner = before.argval[-1] if isinstance(before.argval, tuple) else before.argval
            if "LOAD_FAST" not in before.opname or owner not in own_variables:
                return True
    return False


@lru_cache(maxsize=256)
def has_student_methods(kind: type) -> bool:
    """Return whether hashing, comparing or reading such an object may run a student's code."""
    names = ("__hash__", "__eq__", "__len__", "__iter__", "__getitem__", "__contains__", "items")
    codes = (getattr(getattr(kind, name, None), "__code__", None) for name in names)
    return any(code and is_student_file(code.co_filename) for code in codes)


def is_harmless(value: Any) -> bool:
    """Return whether it can be hashed, compared and read as a container, with no effect.

    The first object of each class is tried, and answers for the rest.
    """
    kind: type = type(value)
    if kind in BUILT_IN or not has_student_methods(kind):
        return True
    if kind not in _IS_HARMLESS:
        operations: list[Callable[[Any], object]] = [hash, lambda v: v == v]
        if isinstance(value, (*CONTAINERS, Mapping, Set)):
            operations += [len, lambda v: None in v, lambda v: [*islice(v, 1)], _first_pair]
        if isinstance(value, list | tuple | deque):
            operations.append(lambda v: v[0])
        _IS_HARMLESS[kind] = all(_is_safe_to_try(operation, value) for operation in operations)
    return _IS_HARMLESS[kind]


def _is_safe_to_try(operation: Callable[[Any], object], value: object) -> bool:
    try:
        carefully(operation, value)
    except Unsafe:
        return False
    except Exception:  # a container need not be hashable, but it must have a length
        return operation is not len
    return True


def _first_pair(mapping: Any) -> list[Any]:
    return [*islice(mapping.items(), 1)]


def samples_in(values: Iterable[Any], depth: int = 4) -> dict[type, Any]:
    """Return one object of each class that `has_student_methods`, looking inside containers too."""
    found: dict[type, Any] = {}
    level = list(values)
    for _ in range(depth):
        samples = dict(zip(map(type, level), level, strict=True))
        found |= {kind: value for kind, value in samples.items() if has_student_methods(kind)}
        kinds = {k for k in samples if issubclass(k, CONTAINERS) and is_harmless(samples[k])}
        if not kinds:
            break
        containers = {id(value): value for value in level if type(value) in kinds}.values()
        level = [*chain(*containers, *(c.values() for c in containers if isinstance(c, dict)))]
    return found


def is_plain(value: Any) -> bool:
    """Return whether it can be hashed without running any of a student's code."""
    if type(value) in SCALARS:
        return True
    if isinstance(value, tuple | frozenset):
        if SCALARS.issuperset(map(type, value)) and type(value) in BUILT_IN:
            return True
        if samples_in([value], 8):
            return False
    elif has_student_methods(type(value)):  # type: ignore[arg-type]
        return False
    with suppress(Exception):
        return hash(value) is not None
    return False


_WITH_UNSAFE_STR: WeakSet[type] = WeakSet()


def text_of(value: object) -> str | None:
    """Return `str(value)`, or None if that raises, takes too long or would change something."""
    kind = type(value)
    if kind in _WITH_UNSAFE_STR:
        return None
    is_in_python = any(inspect.isfunction(method) for method in (kind.__repr__, kind.__str__))
    try:
        return carefully(str, value) if is_in_python else str(value)
    except (Unsafe, RecursionError):
        _WITH_UNSAFE_STR.add(kind)
    except Exception:  # a half-built object, seen from inside its __init__
        pass
    return None


MOST_ITEMS_SAVED = 200_000
DEEPEST_SAVED = 4


class Snapshot:
    """The contents of some containers, saved so that they can be put back in place.

    It covers the containers nested in the given values, and those in a networkx graph.
    """

    def __init__(self, values: Iterable[Any]) -> None:
        self._saved: dict[int, tuple[Any, list[Any]]] = {}
        networkx = sys.modules.get("networkx")  # the algorithms must not come to import it
        level, room = list(values), MOST_ITEMS_SAVED
        for _ in range(DEEPEST_SAVED):
            below = []
            for value in level:
                if networkx and isinstance(value, networkx.Graph):
                    level += [vars(value).get(name) for name in ("_adj", "_pred", "_node")]
                elif isinstance(value, list | dict | set | deque) and id(value) not in self._saved:
                    if not is_harmless(value):
                        continue
                    if (room := room - len(value)) < 0:
                        return
                    self._saved[id(value)] = value, (items := _flat_items(value))
                    below += items
            level = below

    def has_changed(self) -> bool:
        return not all(_is_same(*saved) for saved in self._saved.values())

    def restore(self) -> None:
        for container, items in self._saved.values():
            if not _is_same(container, items):
                container.clear()
                if isinstance(container, dict):
                    for key, value in zip(items[::2], items[1::2], strict=True):
                        container[key] = value
                elif isinstance(container, set):
                    container.update(items)
                else:
                    container.extend(items)


def _flat_items(container: Any) -> list[Any]:
    if isinstance(container, dict):
        return [part for pair in dict.items(container) for part in pair]
    return list(container)


def _is_same(container: Any, items: list[Any]) -> bool:
    """Compare a container with its saved items by identity, which runs no student's code."""
    size = len(container) * (2 if isinstance(container, dict) else 1)
    return size == len(items) and all(map(is_, _flat_items(container), items))
