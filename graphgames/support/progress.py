"""Saying that a long search is still going, without touching the search."""

import sys
import threading
import time
from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import partial
from html import escape
from typing import Any

from graphgames.support.runaway import in_background

QUIET_SECONDS = 2.0
_SILENT = ContextVar("silent", default=False)

# Given the variables of a running function, this says in words how far it has got.
Describe = Callable[[Mapping[str, Any]], str]


@contextmanager
def reported(function: Callable[..., Any], describe: Describe) -> Iterator[None]:
    """Show progress if the block takes long. `describe` words it from the function's variables."""
    if _SILENT.get():
        yield
        return
    with in_background(partial(_watch, function, describe, threading.get_ident())):
        yield


@contextmanager
def unreported() -> Iterator[None]:
    """Turn progress off. With thousands of short calls, their threads would be most of the work."""
    token = _SILENT.set(True)
    try:
        yield
    finally:
        _SILENT.reset(token)


def _watch(
    function: Callable[..., Any], describe: Describe, thread: int, done: threading.Event
) -> None:
    start = time.monotonic()
    with Reporter(function.__name__) as reporter:
        while not done.wait(reporter.due - (time.monotonic() - start)):
            variables = _running_variables(function, thread)
            so_far = "still going"
            with suppress(KeyError):  # it has not set its variables yet
                so_far = describe(variables) if variables else so_far
            reporter.show(time.monotonic() - start, so_far)


def _running_variables(function: Callable[..., Any], thread: int) -> Mapping[str, Any]:
    """Return the variables of a function's outermost call, and of the call that it waits for."""
    frame, callee = sys._current_frames().get(thread), None
    found: Mapping[str, Any] = {}
    while frame:
        if frame.f_code is function.__code__:
            found = ChainMap(frame.f_locals, callee.f_locals if callee else {})
        frame, callee = frame.f_back, frame
    return found


class Reporter:
    """One line of progress, to be renewed when the seconds spent reach `due`."""

    def __init__(self, title: str, quiet_seconds: float | None = None) -> None:
        self.title, self.due = title, QUIET_SECONDS if quiet_seconds is None else quiet_seconds
        self._write: Callable[[str], None] | None = None

    def show(self, seconds: float, so_far: str) -> None:
        self._write = self._write or _line_writer()
        self._write(f"{self.title}: {so_far} after {seconds:.0f} s. Interrupt Python to stop.")
        self.due = seconds + 0.5

    def __enter__(self) -> "Reporter":
        return self

    def __exit__(self, *_error: object) -> None:
        if self._write:
            self._write("")


def _line_writer() -> Callable[[str], None]:
    """Return a function that rewrites one line of text, in a notebook or a terminal."""
    shell = getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()
    if not hasattr(shell, "kernel"):
        return lambda text: print(
            f"\r{text:<79}", end="" if text else "\r", file=sys.stderr, flush=True
        )
    handle = sys.modules["IPython.display"].display({"text/html": ""}, raw=True, display_id=True)
    return lambda text: handle.update({"text/html": escape(text)}, raw=True)
