"""A record of a recursion: each call's variables as it began and ended, and what it did between.

The calls of helpers are left out. What the variables mean is worked out after the run, in
`choices.py` and `solutions.py`.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from types import CodeType
from typing import Any, NamedTuple

from graphgames.animation.recording.recorder import Call
from graphgames.animation.recording.source import Statement, codes_in
from graphgames.animation.recording.variables import visible_variables
from graphgames.student_code.watching.game_calls import recursive_names
from graphgames.student_code.watching.picture import nearest
from graphgames.support.student_objects import CONTAINERS, SCALARS, fields_of, is_array
from graphgames.support.text import brief, natural

MOST_ITEMS, DEEPEST = 100, 4  # in a container that is copied, and of containers in each other
MOST_FRAMES = 10_000
NUMBERS = (int, float)
_WINDOW = {"α": re.compile(r"alpha|alfa|α|a", re.I), "β": re.compile(r"beta|β|b", re.I)}
_GUARD = re.compile(r"(?:el)?if\b\s*(.+?):\s*return\b")


def window_names(variables: Mapping[str, Any]) -> dict[str, str]:
    """Return the variables that hold alpha and beta, by their Greek letters, if there are both."""
    found = {
        letter: name
        for letter, pattern in _WINDOW.items()
        for name in variables
        if pattern.fullmatch(name) and type(variables[name]) in NUMBERS
    }
    return found if len(found) == 2 else {}


def window_text(variables: Mapping[str, Any]) -> str:
    names = window_names(variables)
    return " ".join(f"{letter}={brief(variables[name])}" for letter, name in names.items())


class Entries(tuple[tuple[Any, Any], ...]):
    """A copy of a dict."""


@dataclass(frozen=True)
class Thing:
    """What is kept of an object, or of a container that is too big to copy."""

    text: str
    key: Any
    size: int = 0


def frozen(value: Any, depth: int = DEEPEST) -> Any:
    """Return a hashable copy of a value, in which a list is a tuple and a set is a frozenset."""
    kind = type(value)
    if kind in SCALARS:
        return value
    if is_array(value) and value.size <= MOST_ITEMS:
        return frozen(value.tolist(), depth)
    base: Any = next((each for each in CONTAINERS if issubclass(kind, each)), None)
    if base is None:
        fields = fields_of(value)
        key = frozen(fields, min(depth - 1, 3)) if fields and depth > 1 else id(value)
        return Thing(brief(value, 2) if depth > DEEPEST - 2 else "…", key)
    size = base.__len__(value)
    if size > MOST_ITEMS or depth < 1:
        return Thing(f"({size:,} items)", id(value), size)
    if base is dict:
        return Entries((frozen(k, depth - 1), frozen(v, depth - 1)) for k, v in dict.items(value))
    items = tuple(base.__iter__(value))
    if not SCALARS.issuperset(map(type, items)):
        items = tuple([frozen(item, depth - 1) for item in items])
    return frozenset(items) if base in (set, frozenset) else items


def size_of(value: Any) -> int:
    """Return the number of items in a frozen container, or 0 for anything else."""
    if isinstance(value, Thing):
        return value.size
    return len(value) if isinstance(value, tuple | frozenset) else 0


def written(value: Any) -> str:
    """Write a frozen value in full, and as tightly as it can be read."""
    if isinstance(value, Thing):
        return value.text
    if isinstance(value, Entries):
        return "{" + ",".join(f"{written(k)}:{written(v)}" for k, v in value) + "}"
    if isinstance(value, tuple):
        return f"[{','.join(map(written, value))}]"
    if isinstance(value, frozenset):
        return "{" + ",".join(sorted(map(written, value), key=natural)) + "}"
    return (value or "''") if isinstance(value, str) else brief(value)


class Assignment(NamedTuple):
    time: int
    name: str
    value: float


@dataclass(eq=False)
class Frame:
    """One call of a recursive function. Its values are frozen, and its times are steps."""

    code: CodeType
    parent: "Frame | None"
    start: int
    text: str
    before: dict[str, Any]  # its arguments, and the outer variables that it mentions
    loops: dict[str, Any]  # the variables of the loops that its caller was in
    below: list[Any] | None = None  # the children of a node of a tree, if it is given one
    place: int | None = None  # among its parent's `below`
    children: list["Frame"] = field(default_factory=list)
    after: dict[str, Any] = field(default_factory=dict)
    end: int | None = None
    result: Any = None
    result_text: str = ""  # which is empty if it gave none
    has_yielded: bool = False
    test: Statement | None = None  # the last `if` that held, since its last child
    helper: tuple[str, float] | None = None  # the last one that gave it a number, and that number
    prints: list[Statement] = field(default_factory=list)
    numbers: list[Assignment] = field(default_factory=list)

    def own_changes(self, name: str) -> Iterator[tuple[Any, Any]]:
        """Yield a variable's values before and after each change that no child made."""
        return ((old, new) for _, old, new in self.changes_by_turn(name))

    def changes_by_turn(self, name: str) -> Iterator[tuple[int, Any, Any]]:
        """Yield the same, each after the number of children that had been called by then."""
        starts = [self.before, *(child.after for child in self.children)]
        ends = [*(child.before for child in self.children), self.after]
        for turn, (old, new) in enumerate(zip(starts, ends, strict=True)):
            if name in old and name in new and old[name] != new[name]:
                yield turn, old[name], new[name]


class Recursion:
    """The calls that a run makes of its recursive functions."""

    def __init__(self, functions: Sequence[Callable[..., Any]]) -> None:
        self._names = recursive_names(c for f in functions for c in codes_in(f.__code__))
        self.most = MOST_FRAMES  # after which it gives up
        self._all: list[Frame] = []
        self._open: dict[Call, tuple[Frame, dict[str, Any]]] = {}  # with the arguments themselves

    def called(self, call: Call, time: int) -> bool:
        """Note a call, and return whether it is one of the recursion's."""
        if call.code.co_name not in self._names or len(self._all) > self.most:
            return False
        caller = nearest(call.caller, self._open)
        parent, loops = None, {}
        if caller:
            parent, variables = self._open[caller][0], caller.variables
            names = caller.source.loop_variables(caller.statement.line) if caller.statement else ()
            loops = {name: frozen(variables[name]) for name in names if name in variables}
        arguments = call.arguments_by_name
        frame = Frame(call.code, parent, time, call.text, _variables(call, arguments), loops)
        if parent:
            parent.test = None
            parent.children.append(frame)
        _place_in_a_tree(frame, list(arguments.values()))
        self._all.append(frame)
        self._open[call] = frame, arguments
        return True

    def ran(self, call: Call, statement: Statement, taken: bool, time: int) -> bool:
        """Note a statement, and return whether it may have changed alpha, beta or a value."""
        if call not in self._open or len(self._all) > self.most:
            return False
        frame = self._open[call][0]
        numbers = len(frame.numbers)
        if statement.kind == "If" and taken:
            frame.test = statement
        elif statement.kind == "For" and not taken:
            frame.test = None
        elif statement.kind == "Expr" and "print" in statement.text.partition("(")[0].lower():
            frame.prints.append(statement)
        elif statement.kind != "For":
            for name in statement.targets:
                if type(value := call.variables.get(name)) in NUMBERS:
                    frame.numbers.append(Assignment(time, name, value))  # type: ignore[arg-type]
        return len(frame.numbers) > numbers and bool(window_names(frame.before))

    def yielded(self, call: Call) -> None:
        if call in self._open:
            self._open[call][0].has_yielded = True

    def returned(self, call: Call, value: Any, has_result: bool, time: int) -> bool:
        """Note a result, and return whether the call was one of the recursion's."""
        if call not in self._open:
            if call.caller in self._open and type(value) in NUMBERS:
                self._open[call.caller][0].helper = call.code.co_name, value
            return False
        frame, arguments = self._open.pop(call)
        frame.test = _guard_that_held(call) or frame.test
        frame.after, frame.end, frame.result = _variables(call, arguments), time, frozen(value)
        frame.result_text = brief(value) if has_result else ""
        return True

    def frames(self) -> list[Frame]:
        """List the calls of the functions that called themselves, unless there are too many."""
        if len(self._all) > self.most:
            return []
        recursive = {frame.code for frame in self._all if _is_within_itself(frame)}
        recursive |= {f.code for f in self._all if any(c.code in recursive for c in f.children)}
        kept: dict[Frame, None] = {}
        for frame in self._all:
            if frame.code in recursive and (not frame.parent or frame.parent in kept):
                kept[frame] = None
                frame.children = [child for child in frame.children if child.code in recursive]
        return list(kept)


def _guard_that_held(call: Call) -> Statement | None:
    """Return the test of an `if test: return` on one line, if the call has just left by it.

    Had the test failed, the next statement of that block would have run. So there must be one.
    """
    if not (last := call.statement) or not (guard := _GUARD.match(last.text)):
        return None
    lines, own = call.source.lines, call.source.lines[last.line]
    later = (lines[n] for n in sorted(lines) if n > last.line and lines[n].strip()[:1] not in "#")
    indent = own[: len(own) - len(own.lstrip())]
    has_more = re.match(rf"{indent}\S", next(later, ""))
    return replace(last, text=guard[1]) if has_more else None


def _is_within_itself(frame: Frame) -> bool:
    above = frame.parent
    for _ in range(3):
        if above and above.code is not frame.code:
            above = above.parent
    return above is not None and above.code is frame.code


def _variables(call: Call, arguments: dict[str, Any]) -> dict[str, Any]:
    """Freeze the objects that a call was given, and the outer variables that it mentions."""
    code, space = call.code, call.frame.f_globals
    own = {*code.co_varnames, *code.co_cellvars}
    outer = {name: value for name, value in visible_variables(call).items() if name not in own}
    outer |= {n: space[n] for n in call.source.other_names if type(space.get(n)) in (*NUMBERS, str)}
    found = {name: value for name, value in arguments.items() if name != "self"} | outer
    return {name: frozen(value) for name, value in found.items() if not callable(value)}


def _place_in_a_tree(frame: Frame, arguments: list[Any]) -> None:
    """Follow an argument that is a node of a tree, which is a list or has `children`."""
    above = frame.parent.below if frame.parent else None
    if frame.parent and above:
        place = len(frame.parent.children) - 1
        arguments = [value for value in arguments if place < len(above) and value is above[place]]
        frame.place = place if arguments else None
    for value in arguments:
        below = value if type(value) in (list, tuple) else fields_of(value).get("children")
        if isinstance(below, list | tuple) and len(below) <= MOST_ITEMS:
            frame.below = list(below)
            return
