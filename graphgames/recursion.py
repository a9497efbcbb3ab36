"""The one place that changes Python's recursion limit, and that knows a browser's own limit."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module

# Python in a browser shares JavaScript's stack, and dies if that overflows. JavaScript survives
# it, so it can try some further calls on Python's behalf.
_IN_A_BROWSER = sys.platform == "emscripten"
_PROBE = """() => {
  const descend = (calls) => (calls ? 1 + descend(calls - 1) : 0);
  try { descend(2000); return false; } catch { return true; }
}"""


@contextmanager
def room_for(calls: int) -> Iterator[None]:
    """Allow this many more nested calls, and put the limit back afterwards."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(limit + calls)
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)


def is_stack_nearly_full() -> bool:
    """Only ever in a browser, where calls made through `any`, `sorted` or a cache fill it."""
    return _IN_A_BROWSER and _probe()()


@cache
def _probe() -> Callable[[], bool]:
    probe: Callable[[], bool] = import_module("pyodide.code").run_js(_PROBE)
    return probe
