"""Limits on recursion, time and memory, which stop a student's code that runs away.

This is the one place that changes Python's recursion limit, and that knows a browser's own limits.
"""

import ctypes
import gc
import inspect
import queue
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import cache
from itertools import chain, repeat
from types import FrameType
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
def recursion_capped() -> Iterator[None]:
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


BYTES_BETWEEN_READINGS = 30_000


def resident_bytes() -> int:
    """Return the memory that this process uses, or 0 in a browser, which cannot tell."""
    if sys.platform == "emscripten":
        return 0
    import psutil

    return int(psutil.Process().memory_info().rss)


class MemoryGrowth:
    """A meter of the memory that a search has taken. It asks the system only now and then."""

    def __init__(self) -> None:
        self._unread = self._first = self._latest = 0

    def after(self, size: int) -> int:
        """Note that about `size` more bytes are in use, and return the growth so far."""
        self._unread += size
        if self._unread > BYTES_BETWEEN_READINGS:
            self._unread, self._latest = 0, resident_bytes()
            self._first = self._first or self._latest
        return self._latest - self._first


MOST_BYTES, MOST_SECONDS = 500_000_000, 10.0
PAUSE = 0.01  # seconds between two readings of the memory
_CONDITION_WAIT, _QUEUE_GET = threading.Condition.wait.__code__, queue.Queue.get.__code__


class Overrun(BaseException):
    """A guard has stopped the code, and holds the reason. `except Exception` cannot catch this."""


@contextmanager
def in_background(watch: Callable[[threading.Event], None]) -> Iterator[None]:
    """Run `watch` in a thread during the block. It must return once its event is set."""
    done = threading.Event()
    thread = threading.Thread(target=watch, args=[done], daemon=True)
    with suppress(RuntimeError):  # Python in a browser has no threads
        thread.start()
    try:
        yield
    finally:
        done.set()
        if thread.is_alive():
            thread.join()


class Guard:
    """A watchdog that raises Overrun in a student's code when it takes too much time or memory.

    A tracer calls `poll` between lines. A thread does the same for a loop that has no lines.
    Neither can stop one long operation inside Python itself. A browser has no thread, and cannot
    read its memory.
    """

    def __init__(self, seconds: float | None = None) -> None:
        self.seconds, self.reason = min(seconds or MOST_SECONDS, MOST_SECONDS), ""
        self.is_out_of_time = False
        self.next_reading = 0.0
        self._deadline: float | None = None  # None while no student's code is running
        self._lock = threading.Lock()
        self._thread = threading.get_ident()
        self._threads = threading.active_count() + 1
        self._usual_bytes = resident_bytes()

    @contextmanager
    def watching(self) -> Iterator["Guard"]:
        with in_background(self._watch), recursion_capped():
            yield self

    def arm(self) -> None:
        """Start the clock for a new run."""
        if self.reason:  # what the last run took may not have been given back to the system
            self._usual_bytes = max(self._usual_bytes, resident_bytes() - MOST_BYTES // 2)
        self.reason = ""
        self.progress()

    def progress(self) -> None:
        """Restart the clock, since the code is getting somewhere."""
        self._deadline = time.monotonic() + self.seconds

    def disarm(self) -> None:
        """Stop the clock. Call this again after catching Overrun, which may have interrupted it."""
        with self._lock:
            self._deadline = None

    def poll(self) -> None:
        """Raise Overrun if a limit is passed. Call this when the clock reaches `next_reading`."""
        self.next_reading = time.monotonic() + PAUSE
        if self._has_overrun():
            self.disarm()
            raise Overrun

    def refuse_to_wait(self, frame: FrameType) -> None:
        """Raise Overrun if a library's new frame would wait for ever on an empty queue.

        Once it had begun, such a wait could not be interrupted.
        """
        if frame.f_code is _CONDITION_WAIT and frame.f_back and frame.f_back.f_code is _QUEUE_GET:
            is_alone = threading.active_count() <= self._threads
            if is_alone and frame.f_locals["timeout"] is None:
                self.disarm()
                self.is_out_of_time = False
                self.reason = "as it waits for ever on an empty Queue. Test its empty() first"
                raise Overrun

    def _has_overrun(self) -> bool:
        if (deadline := self._deadline) is None:
            return False
        self.is_out_of_time = time.monotonic() > deadline
        if self.is_out_of_time:
            waited = f"{self.seconds:.2g} {'second' if self.seconds == 1 else 'seconds'}"
            self.reason = f"after {waited} with no progress, so it may be endless"
        elif resident_bytes() - self._usual_bytes > MOST_BYTES:
            self.reason = f"when it had taken {MOST_BYTES // 10**6} MB, so it may grow without end"
        else:
            return False
        return True

    def _watch(self, done: threading.Event) -> None:
        while not done.wait(5 * PAUSE):
            if time.monotonic() < self.next_reading + 2 * PAUSE:  # the tracer is seeing to it
                continue
            with self._lock:
                has_fired = self._has_overrun()
                if has_fired:
                    thread, error = ctypes.c_ulong(self._thread), ctypes.py_object(Overrun)
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, error)
            if has_fired:
                done.wait(1)  # which gives it time to unwind


@contextmanager
def gc_seldom() -> Iterator[None]:
    """Collect garbage seldom, while a search makes nodes that it keeps.

    That saves a tenth of its time. It is not paused, since a user's methods may make garbage.
    """
    first, *others = gc.get_threshold()
    gc.set_threshold(first and max(first, 200_000), *others)
    try:
        yield
    finally:
        gc.set_threshold(first, *others)


@contextmanager
def gc_paused() -> Iterator[None]:
    """Pause the garbage collector while lasting objects, such as steps, are made by the thousand.

    None of them is garbage, and looking through them would take up to a quarter of the time.
    """
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
