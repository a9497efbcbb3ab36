"""The one place that changes Python's recursion limit."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def room_for(calls: int) -> Iterator[None]:
    """Allow this many more nested calls, and put the limit back afterwards."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(limit + calls)
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)
