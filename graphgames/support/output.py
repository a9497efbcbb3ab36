"""Holding what a student's code prints, up to a limit."""

import builtins
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import NoReturn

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
