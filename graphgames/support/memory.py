"""Reading how much memory a search has taken."""

import sys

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
