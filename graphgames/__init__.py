"""Graph search, backtracking and games, taught by animating the very code that you read.

`__init__.pyi` lists the public names, for editors and for this module. Each name is imported when
it is first used, so a notebook loads only its own topics.
"""

import re as _re
import sys as _sys
from importlib import import_module as _import_module
from pathlib import Path as _Path

_STUB = _Path(__file__).with_suffix(".pyi").read_text("utf-8")
_HOMES = {name: home for home, name in _re.findall(r"(?m)^from (\S+) import \(?\s*(\w+)", _STUB)}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'graphgames' has no attribute {name!r}")
    # The first use may be in a student's function that is being watched. Loading is no part of it.
    tracer = _sys.gettrace()
    _sys.settrace(None)
    try:
        with _import_module("graphgames.support.limits").gc_paused():
            if name == "course":
                value: object = _import_module(f"{_HOMES[name]}.course")
            else:
                value = getattr(_import_module(_HOMES[name]), name)
    finally:
        _sys.settrace(tracer)
    globals()[name] = value
    return value


def __dir__() -> list[str]:
    return __all__
