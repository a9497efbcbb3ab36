"""The recorder, which follows a function's calls and statements through sys.settrace."""

import dis
import inspect
import sys
import time
from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass
from functools import cached_property
from types import CodeType, FrameType
from typing import Any, NamedTuple, Protocol

from graphgames.animation.recording.source import (
    EXPRESSIONS,
    Source,
    Statement,
    quote_error_line,
    source_of,
)
from graphgames.support.errors import InputError, option
from graphgames.support.limits import Guard, Overrun, room_for, safe_depth, stack_alarm
from graphgames.support.text import brief, count, shorten


@dataclass(eq=False, slots=True)
class StackEntry:
    """One call on the stack at one moment. Different moments share the entries below it."""

    file: str
    line: int
    call: str
    loops: str
    below: "StackEntry | None"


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
    def below(self) -> StackEntry | None:
        """Return the caller's entry. It is cached, since the caller waits while this call runs."""
        return self.caller.place() if self.caller else None

    def place(self) -> StackEntry:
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
        return StackEntry(self.source.file, line, self.text, loops, self.below)


MAX_STEPS = 30_000
MAX_DEPTH = 2_100
MAX_SILENT_LINES = 500_000
STACK_IS_FULL = "Stopped when its nested calls had filled the stack. This recursion may be endless."
# The events at which a tracer may stop the code. The others also come while a dropped generator is
# closed, and Python would then ignore the stop and turn the tracer off.
CAN_STOP = ("line", "opcode")

# The instructions that do each job, in any version of Python.
_RETURNING = ("RETURN_VALUE", "RETURN_CONST")
_YIELDING = ("YIELD_VALUE", "RESUME")
_ENDING_A_LOOP = ("FOR_ITER", "END_FOR", "SEND", "END_SEND")  # by a StopIteration that is no error


class Stop(BaseException):
    """The signal that ends a run. It passes any `except Exception` in the code being run."""


class _Abort(BaseException):
    """A wrapper that carries an error of the recorder or its watcher out of the code being run."""


class Watcher:
    """Whatever the recorder tells about a run, such as a story. This base class ignores it all."""

    def follows(self, code: CodeType, source: Source) -> bool:
        """Return whether to look inside a helper. One that is skipped costs next to nothing."""
        return True

    def called(self, call: Call) -> None: ...

    def reaching(self, call: Call, statement: Statement) -> None:
        """Note that a line which holds a whole block, as in `if x: y()`, is about to run."""

    def ran(self, call: Call, statement: Statement, taken: bool) -> None:
        """Note that a statement is over. For an `if` or a loop, `taken` means its body is next."""

    def returned(self, call: Call, value: Any) -> None: ...

    def yielded(self, call: Call, value: Any) -> None: ...

    def caught(self, call: Call, error: BaseException | None) -> None: ...


class Listener(Protocol):
    """Whatever wants the results of some calls, even those in modules that are not followed."""

    def entered(self, frame: FrameType) -> bool:
        """Note a call or a resumed generator, and return whether to be told what it gives."""

    def left(self, frame: FrameType, value: Any, how: str) -> None:
        """Note that it "returns" or "yields" a value, or that it "raises"."""


class Outcome(NamedTuple):
    """How a run ended: with a result, with an error, or stopped for a reason."""

    result: Any = None
    error: BaseException | None = None
    stopped: str = ""
    place: StackEntry | None = None


class Recorder:
    """Follows `function`, and the functions of its module or notebook."""

    def __init__(
        self,
        function: Callable[..., Any],
        max_steps: int = MAX_STEPS,
        guard: Guard | None = None,
        listener: Listener | None = None,
    ) -> None:
        """Set up a recorder. A student's code needs a `guard`, in case it runs away."""
        self._guard, self._listener = guard, listener
        self._globals = function.__globals__
        self.function = function
        self.max_steps = max_steps
        self._max_depth = safe_depth(function, MAX_DEPTH)
        self.sources: dict[CodeType, Source] = {}
        # By id, since a code object is slow to hash. Holding it keeps that id taken.
        self._tracers: dict[int, tuple[CodeType, Callable[..., Any] | None]] = {}
        self._top: Call | None = None
        self._suspended: dict[FrameType, Call] = {}  # generators, between their yields
        self._depth = self._steps = self._silent_lines = 0
        self._raised: tuple[BaseException | None, StackEntry | None] = (None, None)

    def step(self) -> StackEntry | None:
        """Count a step, and return the top of the stack. Past the limit, end the run."""
        self._steps += 1
        self._silent_lines = 0
        if self._top is None:
            return None
        if self._steps >= self.max_steps:  # the last step is kept for saying so
            raise Stop(
                f"Stopped at max_steps = {self.max_steps:,}, with the run unfinished. "
                f"If it is not endless, pass a larger {option('max_steps').rstrip('=')}."
            )
        return self._top.place()

    def progress(self) -> None:
        """Restart the guard's clock, since the run has got somewhere."""
        if self._guard:
            self._guard.progress()

    def run(self, start: Callable[[], Any], watcher: Watcher) -> Outcome:
        """Call `start`, which calls the function. A generator is run to its end."""
        self._watcher, self._is_stack_full = watcher, stack_alarm()
        previous = sys.gettrace()  # a debugger's, or coverage's
        try:
            with room_for(3 * self._max_depth):
                sys.settrace(self._listen if self._listener else self._trace_call)
                try:
                    if self._guard:
                        self._guard.arm()
                    result = start()
                    return Outcome(list(result) if isinstance(result, Generator) else result)
                finally:
                    sys.settrace(previous)
                    if self._guard:
                        self._guard.disarm()
        except Overrun as overrun:
            assert self._guard
            sys.settrace(previous)
            self._guard.disarm()
            reason = f"Stopped {self._guard.reason}.{quote_error_line(overrun)}"
            return Outcome(stopped=reason, place=self._top.place() if self._top else None)
        except Stop as stop:
            reason = f"{stop}{quote_error_line(stop)}"
            return Outcome(stopped=reason, place=self._top.place() if self._top else None)
        except _Abort as abort:
            raise abort.args[0] from None
        except (Exception, SystemExit) as error:
            if not self.sources:  # the function never began, so its arguments are at fault
                raise
            return Outcome(error=error, place=self._raised[1])
        finally:
            self._top = None

    def _listen(self, frame: FrameType, event: str, arg: Any) -> Any:
        """Trace a call as usual, and also tell the listener what it gives, if that is wanted."""
        tracer, listener = self._trace_call(frame, event, arg), self._listener
        if not (listener and listener.entered(frame)):
            return tracer

        def trace(frame: FrameType, event: str, arg: Any) -> Any:
            if tracer:
                tracer(frame, event, arg)
            if event == "return":
                instruction = _current_instruction(frame)
                how = "yields" if instruction in _YIELDING and arg is not None else "raises"
                listener.left(frame, arg, "returns" if instruction in _RETURNING else how)
            return trace

        return trace

    def _trace_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        if next(self._is_stack_full):
            raise Stop(STACK_IS_FULL)
        code = frame.f_code
        if frame.f_globals is not self._globals:
            if self._guard:
                self._guard.refuse_to_wait(frame)
            return None
        if id(code) not in self._tracers:
            try:
                self._tracers[id(code)] = code, self._tracer_for(code)
            except InputError as error:
                raise _Abort(error) from None
        _, tracer = self._tracers[id(code)]
        return tracer and tracer(frame, event, arg)

    def _tracer_for(self, code: CodeType) -> Callable[..., Any] | None:
        is_helper = code is not self.function.__code__
        if is_helper and code.co_name in EXPRESSIONS:
            return self._count_line if self._watcher.follows(code, Source("")) else None
        source = self.sources[code] = check_stoppable(source_of(code), code.co_name)
        return None if is_helper and not self._watcher.follows(code, source) else self._trace

    def _trace(self, frame: FrameType, event: str, arg: Any) -> Any:
        try:
            if event == "call":
                self._enter(frame)
            elif call := self._top:
                if event == "line":
                    self._silent_lines += 1
                    if self._silent_lines > MAX_SILENT_LINES:  # here, to save a call on each line
                        self._count_line(frame, event, arg)
                    if self._guard and time.monotonic() > self._guard.next_reading:
                        self._guard.poll()
                    self._reach(call, frame.f_lineno)
                elif event == "return":
                    self._leave(call, arg)
                elif (
                    not issubclass(arg[0], StopIteration)
                    or _current_instruction(frame) not in _ENDING_A_LOOP
                ):
                    call.raising = True
                    if arg[1] is not self._raised[0]:
                        self._raised = (arg[1], call.place())
        except RecursionError:  # a library's frames lie between the calls, and have used the room
            raise Stop(STACK_IS_FULL) from None
        except Exception as error:
            raise _Abort(error) from None
        return self._trace

    def _count_line(self, _frame: FrameType, event: str, _arg: Any) -> Any:
        self._silent_lines += 1
        if event not in CAN_STOP:
            return self._count_line
        if self._guard and time.monotonic() > self._guard.next_reading:
            self._guard.poll()
        if self._silent_lines > MAX_SILENT_LINES:
            raise Stop(
                f"Stopped after {count(MAX_SILENT_LINES, 'line')} with nothing to show. "
                "This loop may be endless."
            )
        return self._count_line

    def _enter(self, frame: FrameType) -> None:
        if self._depth >= self._max_depth:
            raise Stop(
                f"Stopped at {self._max_depth:,} nested calls. This recursion may be endless."
            )
        caller = self._top
        self._depth += 1
        if resumed := self._suspended.pop(frame, None):
            resumed.caller, resumed.below = caller, caller.place() if caller else None
            self._top = resumed
        else:
            self._top = Call(frame, self.sources[frame.f_code], caller)
            self._watcher.called(self._top)

    def _reach(self, call: Call, line: int) -> None:
        """Handle a line that is about to run. Only now is the line before known to be over."""
        statement = call.source.statements.get(line) or call.source.statement(line)
        if statement is not call.statement:
            if call.statement and not call.raising:
                self._watcher.ran(call, call.statement, line in call.statement.body)
            call.statement = statement
            if not statement.kind:
                self._watcher.reaching(call, statement)
        if call.raising:
            call.raising = False
            if call.source.lines.get(line, "except").lstrip().startswith("except"):
                self._watcher.caught(call, self._raised[0])

    def _leave(self, call: Call, value: Any) -> None:
        """Handle a frame's exit, which may be a return, a yield or an error.

        Python reports a return of None for an error too, even after a `finally` has run.
        """
        instruction = _current_instruction(call.frame)
        if instruction in _YIELDING and not call.raising:
            self._suspended[call.frame] = call
            if call.statement and "yield from" not in call.statement.text:
                self._watcher.yielded(call, value)
        elif instruction in _RETURNING:
            if call.statement and not call.raising:
                self._watcher.ran(call, call.statement, False)
            self._watcher.returned(call, value)
        else:
            call.raising = True
        self._top = call.caller
        self._depth -= 1


def _current_instruction(frame: FrameType) -> str:
    """Return the name of the frame's current instruction."""
    return dis.opname[frame.f_code.co_code[frame.f_lasti]]


def check_stoppable(source: Source, function: str) -> Source:
    """Return the source, or raise an InputError if it would swallow the signal to stop."""
    if source.catch_all is None:
        return source
    raise InputError(
        f'{function}, line {source.catch_all} ("{source.lines[source.catch_all].strip()}"): this '
        "swallows every exception, even the one that stops an endless run, so the function cannot "
        'be recorded safely. Catch only errors, with "except Exception:", and do not jump out of '
        'a "finally:".'
    )


def statements_run(function: Callable[..., Any], start: Callable[[], Any]) -> int:
    """Count the statements that the function and its helpers run when `start` calls it."""
    counter = _Counter()
    Recorder(function).run(start, counter)
    return counter.statements


class _Counter(Watcher):
    """A watcher that counts statements, and ignores everything else."""

    statements = 0

    def ran(self, *_: Any) -> None:
        self.statements += 1
