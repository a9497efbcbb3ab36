"""The text of an object whose class is a student's."""

import inspect
from weakref import WeakSet

from graphgames.support.own_objects import Unsafe, carefully

_GIVEN_UP: WeakSet[type] = WeakSet()


def text_of(value: object) -> str | None:
    """Return `str(value)`, or None if that raises, takes too long or would change something."""
    kind = type(value)
    if kind in _GIVEN_UP:
        return None
    is_written = any(inspect.isfunction(method) for method in (kind.__repr__, kind.__str__))
    try:
        return carefully(str, value) if is_written else str(value)
    except (Unsafe, RecursionError):
        _GIVEN_UP.add(kind)
    except Exception:  # a half-built object, seen from inside its __init__
        pass
    return None
