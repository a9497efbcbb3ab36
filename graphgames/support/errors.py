"""The errors that users meet, and the checks that raise the commonest ones."""

import traceback
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from inspect import currentframe
from numbers import Integral
from typing import Any

from graphgames.support.text import chain, glimpse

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


LARGEST_NUMBER = 10**4000  # Python refuses to write one that is much longer


class InputError(ValueError):
    """Bad input. The message names the place, the cause and the fix."""

    __module__ = "graphgames"

    def _render_traceback_(self) -> list[str]:
        """Give IPython the user's own lines and the message, without the package's frames."""
        calls = traceback.walk_tb(self.__traceback__)
        own = (call for call in calls if call[0].f_globals.get("__name__") == "__main__")
        lines = [f"Line {at.lineno}: {at.line}" for at in traceback.StackSummary.extract(own)]
        return [*lines[-3:], f"{type(self).__name__}: {self}"]


class CycleError(InputError):
    """A directed graph has no topological order. Each node of `cycle` has an edge to the next."""

    __module__ = "graphgames"

    def __init__(self, cycle: list[Any]) -> None:
        super().__init__(cycle)
        self.cycle = cycle

    def __str__(self) -> str:
        return (
            f"The graph has the cycle {chain([*self.cycle, self.cycle[0]])}, so no order can make "
            "every edge point forward. Remove one of those edges."
        )


class UnclearError(InputError):
    """A file could be read in several ways. `answers` gives the options that choose each one.

    >>> print(UnclearError("It is unclear.", {"an edge": {"header": False}}))
    It is unclear. Pass header=False if it is an edge.
    """

    def __init__(self, doubt: str, answers: Mapping[str, Mapping[str, Any]]) -> None:
        self.doubt, self.answers = doubt, answers
        choices = (
            f"{' '.join(option(*pair) for pair in options.items())} if it is {reading}"
            for reading, options in answers.items()
        )
        super().__init__(f"{doubt} Pass {', or '.join(choices)}.")

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.doubt, self.answers)


class RatingWarning(UserWarning):
    """A search's answer rests on ratings that the user may not have meant."""


def warn(message: str, category: type[Warning] = UserWarning) -> None:
    """Give a warning, which shows the user's line that called the package."""
    modules = (
        frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_stack(currentframe())
    )
    ours = [level for level, name in enumerate(modules, 1) if name.startswith("graphgames.")]
    warnings.warn(message, category, stacklevel=ours[-1] + 1)


def whole(value: object, label: str, low: int, high: int | None = None) -> int:
    """Return the value as an int, or raise InputError if it is no whole number in the range."""
    if isinstance(value, Integral) and not isinstance(value, bool):
        number = int(value)
        if low <= number <= (LARGEST_NUMBER if high is None else high):
            return number
        if high is None and number > low:
            raise InputError(
                f"{label} is {glimpse(number)}, which is too large. Give a smaller one."
            )
    span = f"{low} or more" if high is None else f"from {low} to {high:,}"
    shown = repr(value[:60]) if isinstance(value, str) else glimpse(value)
    raise InputError(f"{label} must be a whole number, {span}, but is {shown}.")


def check_switch(value: object, label: str) -> bool:
    """Return the value, or raise InputError if it is neither True nor False."""
    if not isinstance(value, bool):
        raise InputError(f"{label} must be True or False, not {value!r}.")
    return value


class TooBigToDrawError(InputError):
    """An input is too big for a picture.

    `part` is an example of a part that could be drawn. If `function` is given, the message also
    suggests calling it directly.
    """

    def __init__(self, cause: str, part: str, function: str = "") -> None:
        fix = f"Call {function}(...) directly for the result, or draw" if function else "Draw"
        super().__init__(f"{cause} {fix} a part of it, such as {part}.")
        self.cause, self.part = cause, part

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return InputError, (str(self),)


@contextmanager
def needs_library(purpose: str) -> Iterator[None]:
    """Explain a failed import of a library that JupyterLite lacks. `purpose` is what needs it."""
    try:
        yield
    except ImportError as error:
        raise InputError(
            f"{purpose} needs {error.name}, which is missing. JupyterLite does not have it, so use "
            "an installed graphgames."
        ) from None
