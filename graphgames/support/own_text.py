"""The text of an object whose class is a student's."""

import inspect
from weakref import WeakSet

from graphgames.support.own_objects import Unsafe, carefully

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
