"""The one place that changes Python's recursion limit, and that knows a browser's own limits."""

import ctypes
import inspect
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cache
from itertools import chain, repeat
from typing import Any

# In a browser, Python dies when the stack under it overflows. A plain call takes none of that
# stack. But a few hundred calls through `any`, `sorted` or a cache fill it, and so does freeing a
# chain of a few thousand objects, such as a traceback.
IN_A_BROWSER = sys.platform == "emscripten"
_PLAIN_CALLS, _ANY_CALLS, _LONGEST_TRACEBACK = 1_000, 200, 500
DEEPEST_ANY_CODE = 7_000
_set_limit = sys.setrecursionlimit
_SPARE_BYTES, _CALLS_BETWEEN_READINGS = 500_000, 25
_this_thread = threading.local()


def stack_alarm() -> Iterator[bool]:
    """Return an iterator whose next item says whether the C stack is nearly full.

    A tracer takes one item at each call. Counting the calls would not do: a plain call takes none
    of that stack and a call through `sorted` takes 5 kB, so Python can crash long before its
    recursion limit.
    """
    if IN_A_BROWSER:
        return repeat(False)
    address = _stack_reader()
    _this_thread.base = max(getattr(_this_thread, "base", 0), address())
    lowest = _this_thread.base - _stack_size() + _SPARE_BYTES
    readings = iter(lambda: address() < lowest, None)
    return chain.from_iterable(map(repeat, readings, repeat(_CALLS_BETWEEN_READINGS)))


@contextmanager
def stack_guarded() -> Iterator[None]:
    """Raise RecursionError before code that nothing else traces can overflow the C stack."""
    previous, is_stack_full = sys.gettrace(), stack_alarm()

    def on_call(*_event: object) -> None:
        if next(is_stack_full):
            raise RecursionError("its nested calls have filled the stack")

    sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(previous)


@cache
def _stack_size() -> int:
    if sys.platform == "win32":
        return 2_000_000
    import resource

    limit, _ = resource.getrlimit(resource.RLIMIT_STACK)
    return limit if 0 < limit < 2**23 else 2**23


@cache
def _stack_reader() -> Callable[[], int]:
    """Make a function that returns the address to which the C stack has grown down.

    `map` passes a built-in function its arguments in an array on that stack. So this makes a
    built-in function that returns the address of that array, as the `stop` of a slice. A callback
    from C cannot raise, so it runs no Python code, which could be interrupted.
    """
    pointer, fastcall = ctypes.c_void_p, 0x80
    signature = ctypes.PYFUNCTYPE(ctypes.py_object, pointer, pointer, ctypes.c_ssize_t)

    class MethodDef(ctypes.Structure):
        _fields_ = (
            ("name", ctypes.c_char_p),
            ("function", signature),
            ("flags", ctypes.c_int),
            ("doc", ctypes.c_char_p),
        )

    make = ctypes.PYFUNCTYPE(ctypes.py_object, pointer, ctypes.py_object, pointer)
    definition = MethodDef(b"stack_address", signature(slice), fastcall, None)
    new_function = make(("PyCFunction_NewEx", ctypes.pythonapi))
    # The definition is also the function's `self`, which keeps it and its callback alive.
    builtin = new_function(ctypes.addressof(definition), definition, None)

    def address() -> int:
        repr([[[[[]]]]])  # near the recursion limit, this raises before the callback could
        return int(next(map(builtin, [None])).stop)

    return address


@contextmanager
def capped() -> Iterator[None]:
    """Let a student's code raise the recursion limit, but only by DEEPEST_ANY_CODE calls."""
    limit, usual = sys.getrecursionlimit(), sys.setrecursionlimit
    most = _call_depth() + DEEPEST_ANY_CODE
    sys.setrecursionlimit = lambda wanted: _set_limit(min(wanted, most))
    _set_limit(min(limit, most - DEEPEST_ANY_CODE + 3_000))
    try:
        yield
    finally:
        sys.setrecursionlimit = usual
        _set_limit(limit)


def _call_depth() -> int:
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
    """Return how many nested calls of a function can be recorded, up to `wanted`.

    A browser allows the course's own functions more, since they make only plain calls.
    """
    if not IN_A_BROWSER:
        return wanted
    is_ours = function.__globals__.get("__name__", "").startswith("graphgames.")
    return min(wanted, _PLAIN_CALLS if is_ours else _ANY_CALLS)


def room_for_any_code() -> AbstractContextManager[None]:
    """Lower the recursion limit, in a browser only, to a depth that any calls survive."""
    if not IN_A_BROWSER:
        return nullcontext()
    return room_for(min(0, _call_depth() + _ANY_CALLS - sys.getrecursionlimit()))


def _shorten_traceback(error: BaseException) -> None:
    """Cut a long traceback from its far end, so that its frames are freed one at a time."""
    entries, entry = [], error.__traceback__
    while entry:
        entries.append(entry)
        entry = entry.tb_next
    while len(entries) > _LONGEST_TRACEBACK:
        entries.pop()
        entries[-1].tb_next = None
