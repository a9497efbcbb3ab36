"""The one place that changes Python's recursion limit, and that knows a browser's own limits."""

import inspect
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

# In a browser, Python dies when the stack under it overflows. A plain call takes none of that
# stack. But a few hundred calls through `any`, `sorted` or a cache fill it, and so does freeing a
# chain of a few thousand objects, such as a traceback.
IN_A_BROWSER = sys.platform == "emscripten"
_PLAIN_CALLS, _ANY_CALLS, _LONGEST_TRACEBACK = 1_000, 200, 500
DEEPEST_ANY_CODE = 7_000  # frames of any kind that the stack under Python holds
_set_limit = sys.setrecursionlimit


@contextmanager
def capped() -> Iterator[None]:
    """A reader's code may raise the limit, but not so far that Python would crash before it."""
    limit, usual = sys.getrecursionlimit(), sys.setrecursionlimit
    most = _depth() + DEEPEST_ANY_CODE
    sys.setrecursionlimit = lambda wanted: _set_limit(min(wanted, most))
    _set_limit(min(limit, most - DEEPEST_ANY_CODE + 3_000))
    try:
        yield
    finally:
        sys.setrecursionlimit = usual
        _set_limit(limit)


def _depth() -> int:
    depth, frame = 0, inspect.currentframe()
    while frame:
        depth, frame = depth + 1, frame.f_back
    return depth


@contextmanager
def room_for(calls: int) -> Iterator[None]:
    """Allow this many more nested calls, and put the limit back afterwards."""
    limit = sys.getrecursionlimit()
    _set_limit(limit + calls)
    try:
        yield
    except BaseException as error:
        if IN_A_BROWSER:
            _shorten_traceback(error)
            if error.__context__:  # such as the RecursionError that this one explains
                _shorten_traceback(error.__context__)
        raise
    finally:
        _set_limit(limit)


def safe_depth(function: Callable[..., Any], wanted: int) -> int:
    """How many nested calls of it can be recorded. The course's own functions make plain calls."""
    if not IN_A_BROWSER:
        return wanted
    is_ours = function.__globals__.get("__name__", "").startswith("graphgames.")
    return min(wanted, _PLAIN_CALLS if is_ours else _ANY_CALLS)


def room_for_any_code() -> AbstractContextManager[None]:
    """Python's usual limit, lowered in a browser to what calls of any kind survive."""
    if not IN_A_BROWSER:
        return nullcontext()
    return room_for(min(0, _depth() + _ANY_CALLS - sys.getrecursionlimit()))


def _shorten_traceback(error: BaseException) -> None:
    """From its far end, so that its frames are freed one at a time."""
    entries, entry = [], error.__traceback__
    while entry:
        entries.append(entry)
        entry = entry.tb_next
    while len(entries) > _LONGEST_TRACEBACK:
        entries.pop()
        entries[-1].tb_next = None
