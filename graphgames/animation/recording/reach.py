"""Which code is a reader's own, and which of it a function can reach."""

import inspect
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from types import CodeType, FrameType, FunctionType
from typing import Any

from graphgames.support.student_objects import fields_of, is_student_file
from graphgames.support.text import shorten


def own_lines(error: BaseException) -> list[traceback.FrameSummary]:
    """Return the last few lines of the student's code that an error passed through."""
    passed = deque(traceback.walk_tb(error.__traceback__), 60)
    # An error that a tracer raised may leave out the frame that it was tracing, so put that back.
    for frame, _ in list(passed)[-2:-1]:
        if frame.f_back and all(frame.f_back is not other for other, _ in passed):
            passed.append((frame.f_back, frame.f_back.f_lineno))
    frames = traceback.StackSummary.extract((frame, n or _last_line(frame)) for frame, n in passed)
    return [frame for frame in frames if is_student_file(frame.filename) and frame.line]


def _last_line(frame: FrameType) -> int:
    """Return the last numbered line that ran. The jump back in a one-line loop has no number."""
    numbers = (n for start, _, n in frame.f_code.co_lines() if n and start <= frame.f_lasti)
    return [frame.f_code.co_firstlineno, *numbers][-1]


def where(error: BaseException) -> str:
    """Return a space and a sentence that quotes the student's line behind an error, or ""."""
    if not (lines := own_lines(error)):
        return ""
    frame = lines[-1]
    return f" The line was “{shorten(frame.line or '', 80)}”, line {frame.lineno} in {frame.name}."


def codes_in(code: CodeType) -> Iterator[CodeType]:
    """Yield a code object, and all those nested in it."""
    yield code
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from codes_in(inner)


def names_in(code: CodeType) -> list[str]:
    """Return the names of the globals and attributes that the code mentions."""
    return [name for inner in codes_in(code) for name in inner.co_names]


def outside(function: Any) -> dict[str, Any]:
    """Return the globals that a function mentions, and the variables that it closes over."""
    space = function.__globals__
    values = {name: space[name] for name in names_in(function.__code__) if name in space}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # it is not set yet
            values[name] = cell.cell_contents
    return values


def with_helpers(function: Callable[..., Any], arguments: Iterable[Any] = ()) -> list[Any]:
    """Return a function, and the functions and methods of its module that it may call."""
    found: list[Any] = [function]
    classes: dict[type, None] = {}
    objects = list(arguments)
    for _ in range(3):  # look into fields too, since a problem may hold its graph
        classes |= dict.fromkeys(map(type, objects))
        objects = [field for value in objects for field in fields_of(value).values()]
    names = {"__init__", "__getitem__", "__iter__"}
    for caller in found:
        values = list(outside(caller).values())
        names.update(names_in(caller.__code__))
        classes |= dict.fromkeys(v if isinstance(v, type) else type(v) for v in values)
        for kind in (base for each in classes for base in each.__mro__):
            if kind.__module__ == function.__globals__.get("__name__", "builtins"):
                values += [member for name, member in vars(kind).items() if name in names]
        for helper in map(_unwrap, values):
            is_ours = helper is not None and helper.__globals__ is function.__globals__
            if is_ours and helper not in found:
                found.append(helper)
    return found


def _unwrap(value: Any) -> FunctionType | None:
    """Return the function under any decorators, or None if the value is not a function."""
    value = value.fget if isinstance(value, property) else value
    with suppress(Exception):
        if inspect.isroutine(value) or "__wrapped__" in fields_of(value):
            value = inspect.unwrap(value)
    return value if isinstance(value, FunctionType) else None
