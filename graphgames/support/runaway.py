"""Stopping a student's code that has run away with time, memory or the stack."""

import ctypes
import queue
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from types import FrameType

from graphgames.support.memory import resident_bytes
from graphgames.support.recursion import capped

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
        with in_background(self._watch), capped():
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
