"""Running a reader's function quietly, and stopping it if it seems endless.

The usual limit is a count of lines, so that a verdict is the same on every machine. A guard on
time and memory stands behind that.
"""

import ast
import inspect
import os
import sys
import textwrap
import time
import traceback
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from types import CodeType, FrameType
from typing import Any, NamedTuple

from graphgames.recording.reach import own_lines, where
from graphgames.recording.recorder import STACK_IS_FULL, Stop, stoppable
from graphgames.recording.source import source_of
from graphgames.support.errors import InputError
from graphgames.support.output import held_output, no_input
from graphgames.support.own_objects import is_own
from graphgames.support.own_text import text_of
from graphgames.support.progress import unreported
from graphgames.support.recursion import room_for_any_code, stack_alarm
from graphgames.support.runaway import Guard, Overrun
from graphgames.support.text import shorten

MOST_LINES = 3_000_000  # for one input
_READY_MADE = {
    os.path.join("networkx", "algorithms"): "networkx's",
    os.path.join("graphgames", "algorithms"): "the course's",
}


class Attempt(NamedTuple):
    result: Any = None
    error: BaseException | None = None
    stopped: str = ""
    printed: str = ""
    lines: int = 0
    has_overrun: bool = False  # whether the guard stopped it, which takes long
    left: Mapping[str, Any] = {}  # the containers that it was given or has changed, by name
    reads: Sequence[Any] = ()


@contextmanager
def quietly() -> Iterator[None]:
    """A print left in for debugging would come thousands of times."""
    with held_output(), no_input(), warnings.catch_warnings(), unreported():
        warnings.simplefilter("ignore")
        yield


class Budget:
    def __init__(self, guard: Guard) -> None:
        self.guard = guard
        self.lines = 0  # over all the attempts
        self.borrowed: dict[str, str] = {}  # whose ready-made functions it calls, and the first
        self._own: dict[CodeType, bool] = {}

    def attempt(
        self, call: Callable[[], Any], most: int = MOST_LINES, seconds: float | None = None
    ) -> Attempt:
        """A generator or other iterator is run to its end."""
        left, guard, now = most, self.guard, time.monotonic
        is_stack_full = stack_alarm()

        def on_line(_frame: FrameType, _event: str, _arg: object) -> Any:
            nonlocal left
            left -= 1
            if left < 0:
                raise Stop(f"It was still running after {most:,} lines, so it may be endless.")
            if now() > guard.next_reading:
                guard.poll()
            return on_line

        def on_call(frame: FrameType, _event: str, _arg: object) -> Any:
            if next(is_stack_full):
                raise Stop(STACK_IS_FULL)
            if self._is_own(frame.f_code):
                return on_line
            guard.refuse_to_wait(frame)
            return None

        previous = sys.gettrace()
        with held_output() as output, room_for_any_code():
            try:
                try:
                    guard.arm(seconds)
                    sys.settrace(on_call)
                    result = call()
                    if isinstance(result, Iterator):
                        result = [item for item, _ in zip(result, range(most), strict=False)]
                    outcome = Attempt(result)
                finally:
                    sys.settrace(previous)
                    guard.disarm()
            except Stop as stop:
                advice = f"{where(stop)} Check that each loop and each call gets nearer to an end."
                is_endless = left < 0 or str(stop) == STACK_IS_FULL
                outcome = Attempt(stopped=f"{stop}{advice}" if is_endless else str(stop))
            except Overrun as overrun:
                sys.settrace(previous)
                guard.disarm()
                stopped = f"It was stopped {guard.reason}.{where(overrun)}"
                outcome = Attempt(stopped=stopped, has_overrun=True)
            except (Exception, SystemExit) as error:
                outcome = Attempt(error=error)
        self.lines += most - left
        return outcome._replace(printed=output.out.getvalue(), lines=most - left)

    def _is_own(self, code: CodeType) -> bool:
        if code not in self._own:
            file = code.co_filename
            try:
                if is_own(file):
                    stoppable(source_of(code), code.co_name)
            except InputError as error:
                raise Stop(str(error)) from None
            for folder, whose in _READY_MADE.items():
                if folder in file and code.co_name[0] not in "_<":
                    self.borrowed.setdefault(whose, code.co_name)
            self._own[code] = is_own(file)
        return self._own[code]


def describe(error: BaseException) -> str:
    """The exception, and the reader's own line that it came from."""
    own = own_lines(error)
    if isinstance(error, RecursionError):
        line = f" It goes round through “{shorten(own[-2].line or '', 80)}”." if own[1:] else ""
        fix = "Check that each call gets nearer to a case that stops."
        return f"Its recursion never ends. {fix}{line}"
    is_safe = all(text_of(part) is not None for part in (error, *error.args))
    said = traceback.format_exception_only(error)[-1].strip() if is_safe else type(error).__name__
    return f"It raises {shorten(said.rstrip('.'), 200)}.{where(error)}"


def blank_in(function: Callable[..., Any]) -> str | None:
    """A line that still has `...` for the reader to fill in. As a default or a type, it is not."""
    try:
        text = textwrap.dedent(inspect.getsource(function))
        tree = ast.parse(text)
    except (OSError, SyntaxError, TypeError):
        return None
    meant: list[Any] = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Subscript):
            meant += ast.walk(node.slice)
        elif isinstance(node, ast.arguments):
            meant += ast.walk(node)
        elif isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.Is | ast.IsNot):
            meant += node.comparators
    blanks = (
        node.lineno
        for node in ast.walk(tree)
        if isinstance(node, ast.Constant) and node.value is ... and node not in meant
    )
    line = min(blanks, default=None)
    return None if line is None else text.split("\n")[line - 1].strip()
