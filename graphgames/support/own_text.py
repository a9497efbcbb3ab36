"""The text of an object whose class is a reader's, and whose __repr__ may never end."""

import inspect
import sys
from typing import Any
from weakref import WeakSet

MOST_INSTRUCTIONS = 50_000
_GIVEN_UP: WeakSet[type] = WeakSet()


class _TooLong(BaseException):
    pass


def text_of(value: object) -> str | None:
    """None if that raises or takes too long."""
    kind = type(value)
    if kind in _GIVEN_UP:
        return None
    is_written = any(inspect.isfunction(method) for method in (kind.__repr__, kind.__str__))
    try:
        return str(sys.call_tracing(_counted, (value,)) if is_written else value)
    except (_TooLong, RecursionError):
        _GIVEN_UP.add(kind)
    except Exception:  # a half-built object, seen from inside its __init__
        pass
    return None


def _counted(value: object) -> str:
    left = MOST_INSTRUCTIONS

    def count(frame: Any, *_event: Any) -> Any:
        nonlocal left
        frame.f_trace_opcodes, left = True, left - 1  # a loop on one line has no other events
        if left < 0:
            raise _TooLong
        return count

    previous = sys.gettrace()
    sys.settrace(count)
    try:
        return str(value)
    finally:
        sys.settrace(previous)
