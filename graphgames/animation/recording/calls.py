"""A call in progress, and what the player's stack shows of it."""

import inspect
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from types import CodeType, FrameType
from typing import Any

from graphgames.animation.recording.source import Source, Statement
from graphgames.support.text import brief, shorten


@dataclass(eq=False, slots=True)
class Place:
    """One call on the stack at one moment. Different moments share the entries below it."""

    file: str
    line: int
    call: str
    loops: str
    below: "Place | None"


@dataclass(eq=False)
class Call:
    """A call that is in progress."""

    frame: FrameType
    source: Source
    caller: "Call | None"
    statement: Statement | None = None
    raising: bool = False

    @property
    def code(self) -> CodeType:
        return self.frame.f_code

    @property
    def variables(self) -> Mapping[str, Any]:
        return self.frame.f_locals

    @property
    def arguments(self) -> list[Any]:
        return [*map(self.variables.get, self.code.co_varnames[: self.code.co_argcount])]

    @property
    def arguments_by_name(self) -> dict[str, Any]:
        """Return the arguments, including keyword-only ones and *args."""
        code, variables = self.code, self.variables
        number = (
            code.co_argcount + code.co_kwonlyargcount + bool(code.co_flags & inspect.CO_VARARGS)
        )
        return {name: variables.get(name) for name in code.co_varnames[:number]}

    @cached_property
    def text(self) -> str:
        """Write the call, as in "visit(D, A)". A graph or another long argument goes by name."""
        words = []
        for name, value in self.arguments_by_name.items():
            text = brief(value)
            words.append(name if len(text) > 24 or isinstance(value, dict) else text)
        return f"{self.code.co_name}({', '.join(words)})"

    @cached_property
    def below(self) -> Place | None:
        """Return the caller's entry. It is cached, since the caller waits while this call runs."""
        return self.caller.place() if self.caller else None

    def place(self) -> Place:
        """Return the stack entry for this call as it is now."""
        line = self.statement.line if self.statement else self.code.co_firstlineno
        loops = ""
        if names := self.source.loop_variables(line):
            now = self.frame.f_locals
            if len(names) == 1 and type(value := now.get(names[0])) is int and 0 <= value < 1000:
                loops = f"{names[0]} = {value}"  # by far the commonest case
            else:
                loops = ", ".join(
                    [f"{n} = {shorten(brief(now[n]), 24)}" for n in names if n in now]
                )
        return Place(self.source.file, line, self.text, loops, self.below)
