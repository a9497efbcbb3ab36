"""Saying that a long search is still going, without touching the search."""

import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from html import escape
from typing import Any

QUIET_SECONDS = 2.0

Describe = Callable[[Mapping[str, Any]], str]


@contextmanager
def reported(function: Callable[..., Any], describe: Describe) -> Iterator[None]:
    """If this takes long, show what `describe` makes of the running function's variables."""
    done = threading.Event()
    arguments = (function, describe, threading.get_ident(), done)
    watcher = threading.Thread(target=_watch, args=arguments, daemon=True)
    with suppress(RuntimeError):  # Python in a browser has no threads
        watcher.start()
    try:
        yield
    finally:
        done.set()
        if watcher.is_alive():
            watcher.join()


def _watch(
    function: Callable[..., Any], describe: Describe, thread: int, done: threading.Event
) -> None:
    start = time.monotonic()
    if done.wait(QUIET_SECONDS):
        return
    show = _line()
    while not done.is_set():
        frame, outermost = sys._current_frames().get(thread), None
        while frame:
            if frame.f_code is function.__code__:
                outermost = frame
            frame = frame.f_back
        with suppress(KeyError):  # it has not set its variables yet
            if outermost:
                so_far = describe(outermost.f_locals)
                seconds = time.monotonic() - start
                show(
                    f"{function.__name__}: {so_far} after {seconds:.0f} s. "
                    "Interrupt Python to stop."
                )
        done.wait(0.5)
    show("")


def _line() -> Callable[[str], None]:
    """A way to write one line again and again, in a notebook or a terminal."""
    shell = getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()
    if not hasattr(shell, "kernel"):
        return lambda text: print(
            f"\r{text:<79}", end="" if text else "\r", file=sys.stderr, flush=True
        )
    handle = sys.modules["IPython.display"].display({"text/html": ""}, raw=True, display_id=True)
    return lambda text: handle.update({"text/html": escape(text)}, raw=True)
