"""Running a student's function quietly, and stopping it if it seems endless.

The limit is a count of lines, so that a verdict is the same on every machine. A guard on time and
memory stands behind that. A stop by the clock says nothing about the code, so it is kept apart.
"""

import ast
import dis
import inspect
import linecache
import os
import re
import sys
import textwrap
import time
import traceback
import warnings
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from types import CodeType, FrameType
from typing import Any, NamedTuple

from graphgames.animation.recording.recorder import CAN_STOP, STACK_IS_FULL, Stop, check_stoppable
from graphgames.animation.recording.source import quote_error_line, source_of, student_lines
from graphgames.support.errors import InputError
from graphgames.support.limits import Guard, Overrun, room_for_any_code, stack_alarm
from graphgames.support.output import held_output, no_input, unreported
from graphgames.support.student_objects import is_student_file, text_of
from graphgames.support.text import shorten

MOST_LINES = 3_000_000  # for one input
LAST_LINES = 2_000  # are noted before a stop, to find the loop that does not end
STUBS = ("raiseNotDefined", "raise_not_defined")
_NETWORKX = os.path.join("networkx", "algorithms")
_COURSE = os.path.join("graphgames", "algorithms")


class Attempt(NamedTuple):
    """The outcome of one call: its result, the error that it raised, or why it was stopped."""

    result: Any = None
    error: BaseException | None = None
    stopped: str = ""  # why, if it was
    printed: str = ""
    lines: int = 0
    has_overrun: bool = False  # whether the guard stopped it, which takes long
    left: Mapping[str, Any] = {}  # the containers that it was given or has changed, by name
    reads: Sequence[Any] = ()
    was_called: bool = True  # or else it failed while its arguments were being built

    @property
    def has_ended(self) -> bool:
        return self.error is None and not self.stopped


class StoppedByClockError(Exception):
    """A stop by the clock, which says nothing for or against the code."""


class _ReachedTheStub(BaseException):
    """The signal for a call in the last line of CS188's starter, which many solutions leave in.

    A search that gets that far has run out of states, so it counts as returning None.
    """


class UnstoppableError(InputError):
    """A refusal to run code that swallows every exception, and so cannot be stopped."""


@contextmanager
def quietly() -> Iterator[None]:
    """Hide output, since a print left in for debugging would come thousands of times."""
    with held_output(), no_input(), warnings.catch_warnings(), unreported():
        warnings.simplefilter("ignore")
        yield


class Budget:
    """A runner of calls, whose tracer counts their lines and notices any ready-made answer.

    An answer is ready-made if it comes from the `reference` code, or from a function of networkx
    or graphlib whose name matches `ready_made`.
    """

    def __init__(
        self, guard: Guard, reference: Collection[CodeType] = (), ready_made: str = ""
    ) -> None:
        self.guard, self._reference, self._ready_made = guard, reference, ready_made
        self.lines = 0  # over all the attempts
        self.borrowed = ""  # the first ready-made function that was called
        self.from_networkx = ""  # the first of its algorithms that was called, for any job
        self._refusal = ""
        self._sorts: dict[int, tuple[CodeType, str]] = {}  # equal code may be in another file

    def attempt(self, call: Callable[[], Any], most: int = MOST_LINES) -> Attempt:
        """Make a call, and stop it after `most` lines. An iterator is run to its end."""
        left, guard, now, sorts = most, self.guard, time.monotonic, self._sorts
        is_stack_full = stack_alarm()
        last_lines: dict[FrameType, set[int]] = {}

        def on_line(frame: FrameType, event: str, _arg: object) -> Any:
            nonlocal left
            left -= 1
            if event not in CAN_STOP:
                return on_line
            if left < LAST_LINES:
                last_lines.setdefault(frame, set()).add(frame.f_lineno or 0)
                if left < 0:
                    endless = f"It was still running after {most:,} lines, so it may be endless."
                    raise Stop(endless + _endless_loop(frame, last_lines))
            if now() > guard.next_reading:
                guard.poll()
            return on_line

        def on_call(frame: FrameType, _event: str, _arg: object) -> Any:
            if next(is_stack_full):
                raise Stop(STACK_IS_FULL)
            _, sort = sorts.get(id(frame.f_code)) or self._classify(frame.f_code)
            if sort == "own":
                return on_line
            if sort == "own, with a loop of no lines":
                frame.f_trace, frame.f_trace_opcodes = on_line, True
                return on_line
            if sort == "ready-made" and not self.borrowed and self._is_called_directly(frame):
                self.borrowed = _owner_of(frame.f_code)
            if sort == "stub":
                raise _ReachedTheStub
            if sort == "wait":
                guard.refuse_to_wait(frame)
            return None

        previous = sys.gettrace()
        with held_output() as output, room_for_any_code():
            try:
                try:
                    guard.arm()
                    sys.settrace(on_call)
                    result = call()
                    if isinstance(result, Iterator):
                        result = [item for item, _ in zip(result, range(most), strict=False)]
                    outcome = Attempt(result)
                finally:
                    sys.settrace(previous)
                    guard.disarm()
            except _ReachedTheStub:
                outcome = Attempt()
            except Stop as stop:
                where = quote_error_line(stop) if str(stop) == STACK_IS_FULL else ""
                outcome = Attempt(stopped=f"{stop}{where}")
            except Overrun as overrun:
                sys.settrace(previous)
                guard.disarm()
                stopped = f"It was stopped {guard.reason}.{quote_error_line(overrun)}"
                outcome = Attempt(stopped=stopped, has_overrun=True)
            except (Exception, SystemExit) as error:
                outcome = Attempt(error=error)
        self.lines += most - left
        if self._refusal:
            raise UnstoppableError(self._refusal)
        if outcome.has_overrun and guard.is_out_of_time:
            raise StoppedByClockError(outcome.stopped)
        return outcome._replace(printed=output.out.getvalue(), lines=most - left)

    def _classify(self, code: CodeType) -> tuple[CodeType, str]:
        """Say whether code is the student's, ready-made or another algorithm, and cache that."""
        file, sort = code.co_filename, "wait" if code.co_name == "wait" else ""
        is_library = file.endswith("graphlib.py") or _NETWORKX in file
        is_library = is_library and not is_student_file(file)  # which may have any name
        if any(code is each for each in self._reference) or (
            is_library and self._ready_made and re.fullmatch(self._ready_made, code.co_name)
        ):
            sort = "ready-made"
        elif is_library or _COURSE in file:
            sort = "algorithm"
        elif code.co_name in STUBS:
            sort = "stub"
        elif is_student_file(file):
            try:
                check_stoppable(source_of(code), code.co_name)
            except InputError as error:
                self._refusal = str(error)
                raise Stop(str(error)) from None
            # Python reports no line while it runs `while True: pass`, so we count its instructions.
            jumps = (step for step in dis.get_instructions(code) if "JUMP" in step.opname)
            spins = any(step.argval == step.offset for step in jumps)
            sort = "own, with a loop of no lines" if spins else "own"
        if _NETWORKX in file and code.co_name[0] not in "_<":
            self.from_networkx = self.from_networkx or code.co_name
        self._sorts[id(code)] = code, sort
        return code, sort

    def _is_called_directly(self, frame: FrameType) -> bool:
        """Return whether the student called it, and not some other algorithm that they called."""
        for caller, _ in traceback.walk_stack(frame.f_back):
            _, sort = self._sorts.get(id(caller.f_code), (None, ""))
            if sort.startswith(("own", "algorithm")):
                return sort != "algorithm"
        return True


def _owner_of(code: CodeType) -> str:
    if _NETWORKX in code.co_filename:
        return f"networkx's {code.co_name}"
    if code.co_filename.endswith("graphlib.py"):
        return "graphlib"
    return "the function that it is checked against"


def _endless_loop(frame: FrameType, last_lines: Mapping[FrameType, set[int]]) -> str:
    """Return a sentence that names the loop in which the code was stuck.

    That is the smallest loop that holds all the last lines of the outermost call still at work.
    """
    running = [each for each, _ in traceback.walk_stack(frame) if each in last_lines]
    file, numbers = running[-1].f_code.co_filename, last_lines[running[-1]] - {0}
    loops: list[Any] = []
    with suppress(SyntaxError, ValueError):
        tree = ast.parse("".join(linecache.getlines(file)))
        loops = [node for node in ast.walk(tree) if isinstance(node, ast.While | ast.For)]
    lines = [n.lineno for n in loops if all(n.lineno <= each <= n.end_lineno for each in numbers)]
    if not lines:
        return " Check that each loop and each call gets nearer to an end."
    text = shorten(linecache.getline(file, max(lines)).strip(), 80)
    return f" It keeps going round the loop “{text}”, line {max(lines)}."


def describe(error: BaseException) -> str:
    """Describe an exception, with the student's own line that it came from."""
    own = student_lines(error)
    if isinstance(error, RecursionError):
        line = f" It goes round through “{shorten(own[-2].line or '', 80)}”." if own[1:] else ""
        fix = "Check that each call gets nearer to a case that stops."
        return f"Its recursion never ends. {fix}{line}"
    is_safe = all(text_of(part) is not None for part in (error, *error.args))
    said = traceback.format_exception_only(error)[-1].strip() if is_safe else type(error).__name__
    return f"It raises {shorten(said.rstrip('.'), 200)}.{quote_error_line(error)}"


def parsed(function: Callable[..., Any]) -> tuple[str, ast.Module]:
    """Return a function's source and its tree. Both are empty if the source cannot be had."""
    try:
        text = textwrap.dedent(inspect.getsource(function))
        return text, ast.parse(text)
    except (OSError, SyntaxError, TypeError):
        return "", ast.parse("")


def blank_in(function: Callable[..., Any]) -> str | None:
    """Return a line that still has `...` to fill in. A default or a type is not such a line."""
    text, tree = parsed(function)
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


def has_no_body(function: Callable[..., Any]) -> bool:
    """Return whether a function has nothing in it but a docstring, `pass` or CS188's stub."""
    match parsed(function)[1].body:
        case [ast.FunctionDef(body=steps)]:
            return all(map(_is_idle, steps))
    return False


def _is_idle(step: ast.stmt) -> bool:
    value = getattr(step, "value", step)
    is_a_stub = isinstance(value, ast.Call) and ast.unparse(value.func).endswith(STUBS)
    does_nothing = is_a_stub or isinstance(value, ast.Pass | ast.Constant)
    return does_nothing and not isinstance(step, ast.Return)
