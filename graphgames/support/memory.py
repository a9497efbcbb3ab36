"""Reading how much memory a search has taken."""

import sys

BYTES_BETWEEN_READINGS = 30_000


def resident_bytes() -> int:
    """Python in a browser has no such figure, and gives 0."""
    if sys.platform == "emscripten":
        return 0
    import psutil

    return int(psutil.Process().memory_info().rss)


class MemoryGrowth:
    """It reads the system's figure now and then."""

    def __init__(self) -> None:
        self._unread = self._first = self._latest = 0

    def after(self, size: int) -> int:
        """The bytes gained since the first reading, now that about `size` more are in use."""
        self._unread += size
        if self._unread > BYTES_BETWEEN_READINGS:
            self._unread, self._latest = 0, resident_bytes()
            self._first = self._first or self._latest
        return self._latest - self._first
