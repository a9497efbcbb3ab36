"""Running a reader's function quietly, and stopping it if it seems endless.

The limit is a count of lines rather than a time, so a verdict is the same on every machine.
"""

import ast
import inspect
import io
import os
import sys
import sysconfig
import textwrap
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, NamedTuple

from graphgames.recording.recorder import Stop, stoppable
from graphgames.recording.source import source_of
from graphgames.support.errors import InputError
from graphgames.support.progress import unreported
from graphgames.support.recursion import room_for_any_code
from graphgames.support.text import shorten

MOST_LINES = 3_000_000  # for one input
_PLACES = [
    *map(sysconfig.get_path, ("stdlib", "purelib", "platlib")),
    str(Path(inspect.__file__).parent),  # in a browser, the standard library is a zip file
    str(Path(__file__).parents[1]),
]
_LIBRARIES = (*(os.path.join(place, "") for place in _PLACES), "<frozen")


class Attempt(NamedTuple):
    result: Any = None
    error: BaseException | None = None
    stopped: str = ""


@contextmanager
def quietly() -> Iterator[None]:
    """A print left in for debugging would come thousands of times."""
    with redirect_stdout(io.StringIO()), warnings.catch_warnings(), unreported():
        warnings.simplefilter("ignore")
        yield


class Budget:
    def __init__(self) -> None:
        self.lines = 0  # over all the attempts
        self._own: dict[CodeType, bool] = {}

    def attempt(self, call: Callable[[], Any]) -> Attempt:
        """A generator or other iterator is run to its end."""
        left = MOST_LINES

        def on_line(_frame: FrameType, _event: str, _arg: object) -> Any:
            nonlocal left
            left -= 1
            if left < 0:
                raise Stop(
                    f"It was still running after {MOST_LINES:,} lines, so it may be endless. "
                    "Check that each loop and each call gets nearer to an end."
                )
            return on_line

        def on_call(frame: FrameType, _event: str, _arg: object) -> Any:
            return on_line if self._is_own(frame.f_code) else None

        previous = sys.gettrace()
        try:
            with redirect_stdout(io.StringIO()), room_for_any_code():
                sys.settrace(on_call)
                result = call()
                if isinstance(result, Iterator):
                    result = [item for item, _ in zip(result, range(MOST_LINES), strict=False)]
            return Attempt(result)
        except Stop as stop:
            return Attempt(stopped=str(stop))
        except (Exception, SystemExit) as error:
            return Attempt(error=error)
        finally:
            sys.settrace(previous)
            self.lines += MOST_LINES - left

    def _is_own(self, code: CodeType) -> bool:
        if code not in self._own:
            is_own = not code.co_filename.startswith(_LIBRARIES)
            try:
                if is_own:
                    stoppable(source_of(code), code.co_name)
            except InputError as error:
                raise Stop(str(error)) from None
            self._own[code] = is_own
        return self._own[code]


def describe(error: BaseException) -> str:
    """The exception, and the reader's own line that it came from."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not frame.filename.startswith(_LIBRARIES) and frame.line]
    where = f" The line was “{shorten(own[-1].line or '', 80)}”, in {own[-1].name}." if own else ""
    if isinstance(error, RecursionError):
        where = f" It goes round through “{shorten(own[-2].line or '', 80)}”." if own[1:] else ""
        return (
            "Its recursion never ends. "
            f"Check that each call gets nearer to a case that stops.{where}"
        )
    return (
        "It raises "
        f"{shorten(traceback.format_exception_only(error)[-1].strip().rstrip('.'), 200)}.{where}"
    )


def blank_in(function: Callable[..., Any]) -> str | None:
    """A line that still has `...` for the reader to fill in."""
    try:
        text = textwrap.dedent(inspect.getsource(function))
        tree = ast.parse(text)
    except (OSError, SyntaxError, TypeError):
        return None
    in_types = {
        id(n) for s in ast.walk(tree) if isinstance(s, ast.Subscript) for n in ast.walk(s.slice)
    }
    blanks = (
        node.lineno
        for node in ast.walk(tree)
        if isinstance(node, ast.Constant) and node.value is ... and id(node) not in in_types
    )
    line = min(blanks, default=None)
    return None if line is None else text.split("\n")[line - 1].strip()
