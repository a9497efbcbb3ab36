"""Catching what Graphviz prints, which it writes past Python's own sys.stderr."""

import io
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def captured_errors() -> Iterator[io.StringIO]:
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
