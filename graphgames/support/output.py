"""Holding back what running code prints, and showing the progress of a long search."""

import builtins
import io
import os
import sys
import tempfile
import threading
import time
from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from contextvars import ContextVar
from functools import partial
from html import escape
from typing import Any, NoReturn

from graphgames.support.limits import in_background

MOST_CHARACTERS = 100_000


class _CappedText(io.StringIO):
    is_cut = False

    def write(self, text: str) -> int:
        room = MOST_CHARACTERS - self.tell()
        self.is_cut = self.is_cut or len(text) > room
        super().write(text[:room])
        return len(text)


class Output:
    """What was printed to stdout and stderr inside `held_output`."""

    def __init__(self) -> None:
        self.out, self.err = _CappedText(), _CappedText()

    def release(self) -> None:
        """Print what was held back."""
        for held, stream in ((self.out, sys.stdout), (self.err, sys.stderr)):
            cut = f"\n… and more, past the limit of {MOST_CHARACTERS:,} characters.\n"
            if text := held.getvalue() + (cut if held.is_cut else ""):
                stream.write(text)


@contextmanager
def held_output() -> Iterator[Output]:
    """Hold back all that is printed, up to MOST_CHARACTERS for each stream."""
    output = Output()
    with redirect_stdout(output.out), redirect_stderr(output.err):
        yield output


@contextmanager
def no_input() -> Iterator[None]:
    """Make `input()` raise an error, where it would wait for ever."""

    def refuse(_prompt: object = "") -> NoReturn:
        raise EOFError("there is nobody to answer input(). Take the value as a parameter")

    usual, builtins.input = builtins.input, refuse
    try:
        yield
    finally:
        builtins.input = usual


@contextmanager
def captured_stderr() -> Iterator[io.StringIO]:
    """Capture what C code, such as Graphviz, writes to stderr. Read it after the block ends."""
    text, saved = io.StringIO(), os.dup(2)
    with tempfile.TemporaryFile() as file:
        try:
            os.dup2(file.fileno(), 2)
            yield text
        finally:
            os.dup2(saved, 2)
            os.close(saved)
            file.seek(0)
            text.write(file.read(10_000).decode(errors="replace"))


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
