"""How a message spells an option: as a keyword in Python, and as a flag in the shell."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_AS_FLAGS = ContextVar("as_flags", default=False)


def option(name: str, value: object = None) -> str:
    """Spell an option for a message: as a keyword in Python, and as a flag in the shell.

    >>> option("header", False), option("format", "edges"), option("format")
    ('header=False', 'format="edges"', 'format=')
    >>> with as_flags():
    ...     option("header", False), option("format", "edges"), option("format")
    ('--no-header', '--format "edges"', '--format')
    """
    written = "" if value is None else str(value)
    if isinstance(value, str):
        written = f'"{value}"'
    if not _AS_FLAGS.get():
        return f"{name}={written}"
    flag = name.replace("_", "-")
    if isinstance(value, bool):
        return f"--{flag}" if value else f"--no-{flag}"
    return f"--{flag} {written}".strip()


@contextmanager
def as_flags() -> Iterator[None]:
    """Make `option` spell options as the shell's flags."""
    token = _AS_FLAGS.set(True)
    try:
        yield
    finally:
        _AS_FLAGS.reset(token)
