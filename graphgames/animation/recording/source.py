"""Reading a function's code: its statements, its helpers, and the line behind an error."""

import ast
import functools
import inspect
import io
import re
import tokenize
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from types import CodeType, FrameType, FunctionType
from typing import Any

from graphgames.support.errors import InputError
from graphgames.support.student_objects import fields_of, is_student_file
from graphgames.support.text import brief, glimpse, shorten

# Python 3.12 gives most of these no frame of their own, so no version shows them as calls.
EXPRESSIONS = {"<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>", "<lambda>"}
SAY_OR_ASK = re.compile(r"#\s*(say|ask):\s*(.*?)(?=\s+#\s*(?:say|ask):|  # |$)")
_HARMLESS = {"range", "len", "abs", "zip", "min", "max", "all", "any", "enumerate", "sum"}


@dataclass(frozen=True)
class Statement:
    """A simple statement, or the header of a compound one."""

    line: int
    kind: str = ""  # the ast class: "If", "For", "Return"...
    text: str = ""  # for an `if` or `while`, its test
    mark: str = ""  # its trailing comment
    names: tuple[str, ...] = ()  # the variables that it mentions
    targets: tuple[str, ...] = ()  # the variables that it assigns
    hidden: tuple[str, ...] = ()  # the variables of its comprehensions
    body: range = range(0)  # the lines that run if its test succeeds
    may_change: bool = True  # whether it could change a container, or make one


@dataclass
class Source:
    """The lines of one function, by their numbers in its file or cell. Empty if they are lost."""

    file: str
    lines: dict[int, str] = field(default_factory=dict)
    statements: dict[int, Statement] = field(default_factory=dict)
    docstrings: set[int] = field(default_factory=set)
    comments: dict[int, int] = field(default_factory=dict)  # the column at which each starts
    catch_all: int | None = None  # a line that would swallow the recorder's signal to stop
    variables: tuple[str, ...] = ()  # its own, and those that it closes over
    other_names: tuple[str, ...] = ()  # the globals and attributes that it mentions
    _loops: dict[int, list[str]] = field(default_factory=dict)

    def statement(self, line: int) -> Statement:
        return self.statements.get(line) or self.statements.setdefault(line, Statement(line))

    def loop_variables(self, line: int) -> list[str]:
        """Return the variables of the `for` loops around a line.

        One that a comprehension on the line reuses is left out: from Python 3.12 it is hidden.
        """
        if line not in self._loops:
            loops = (s for s in self.statements.values() if s.kind == "For" and line in s.body)
            names = dict.fromkeys(name for s in loops for name in s.targets)
            hidden = self.statements[line].hidden if line in self.statements else ()
            self._loops[line] = [name for name in names if name not in hidden]
        return self._loops[line]


def source_of(code: CodeType) -> Source:
    """Read a function's source. Its names are put in the order in which they are written.

    Python's own order differs between versions, and a picture must not.
    """
    source = _parse(code)
    written = list(code.co_varnames[: code.co_argcount])
    for _, statement in sorted(source.statements.items()):
        written += [w for w in re.findall(r"\w+", statement.text) if w not in statement.hidden]

    def in_order(names: set[str]) -> tuple[str, ...]:
        return tuple(name for name in dict.fromkeys([*written, *sorted(names)]) if name in names)

    source.variables = in_order({*code.co_varnames, *code.co_cellvars, *code.co_freevars})
    source.other_names = in_order(_other_names(code))
    return source


def _other_names(code: CodeType) -> set[str]:
    parts = (c for c in code.co_consts if isinstance(c, CodeType) and c.co_name in EXPRESSIONS)
    return set(code.co_names).union(*map(_other_names, parts))


def _parse(code: CodeType) -> Source:
    source = Source(code.co_filename)
    try:
        lines, first = inspect.getsourcelines(code)
    except (OSError, tokenize.TokenError):
        return source
    source.lines = {first + i: line.rstrip() for i, line in enumerate(lines)}
    # An indented function parses as the body of an `if`, with its lines left as they are.
    opening = "if 1:\n" if lines[0][0].isspace() else "\n"
    text = opening + "".join(lines)
    try:
        tree = ast.increment_lineno(ast.parse(text), first - 2)
    except SyntaxError:  # a lambda in the middle of a longer statement
        return source
    source.comments = {
        token.start[0] + first - 2: token.start[1]
        for token in tokenize.generate_tokens(io.StringIO(text).readline)
        if token.type == tokenize.COMMENT
    }
    comments = {n: source.lines[n][at:].lstrip("# ") for n, at in source.comments.items()}
    for node in ast.walk(tree):
        if isinstance(node, ast.stmt) and node.lineno >= first:
            _add_statement(source, node, comments.get(node.lineno, ""))
        if isinstance(node, ast.FunctionDef) and ast.get_docstring(node) and len(node.body) > 1:
            source.docstrings.update(_span(node.body[:1]))
        if line := _catch_all(node):
            source.catch_all = line
    return source


def _add_statement(source: Source, node: ast.stmt, mark: str) -> None:
    body = _span(getattr(node, "body", []))
    header = [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]
    names = [n for part in header for n in ast.walk(part) if isinstance(n, ast.Name)]
    loops = (n for part in header for n in ast.walk(part) if isinstance(n, ast.comprehension))
    hidden = [n for loop in loops for n in ast.walk(loop.target) if isinstance(n, ast.Name)]
    if isinstance(node, ast.If | ast.While):
        text = ast.unparse(node.test)
    else:
        text = ast.unparse(node).partition("\n")[0]
    statement = Statement(
        line=node.lineno,
        kind="" if node.lineno in body else type(node).__name__,  # one line hides its outcome
        text=source.lines[node.lineno].strip() if node.lineno in body else text,
        mark=mark,
        names=tuple(dict.fromkeys(n.id for n in names)),
        targets=tuple(n.id for n in names if isinstance(n.ctx, ast.Store) and n not in hidden),
        hidden=tuple(n.id for n in hidden),
        body=body,
        may_change=node.lineno in body or _may_change(node, header),
    )
    is_compound = bool(body) or isinstance(node, ast.Match)
    last = max(part.end_lineno or 0 for part in (header if is_compound else [node]) or [node])
    for line in range(node.lineno, (last if header or not is_compound else node.lineno) + 1):
        source.statements.setdefault(line, statement)


def _may_change(node: ast.stmt, header: list[ast.expr]) -> bool:
    if not isinstance(node, ast.If | ast.While | ast.For | ast.Return):
        return True
    return any(
        isinstance(part, ast.NamedExpr)
        or (isinstance(part, ast.Call) and getattr(part.func, "id", "") not in _HARMLESS)
        for expression in header
        for part in ast.walk(expression)
    )


def _span(body: list[ast.stmt]) -> range:
    return range(body[0].lineno, (body[-1].end_lineno or 0) + 1) if body else range(0)


def _catch_all(node: ast.AST) -> int | None:
    """Return a clause's line if it catches every exception and carries on, and otherwise None."""
    if isinstance(node, ast.ExceptHandler):
        caught = ast.unparse(node.type) if node.type else "BaseException"
        if "BaseException" in caught and not isinstance(node.body[-1], ast.Raise):
            return node.lineno
    if isinstance(node, ast.Call) and ast.unparse(node).endswith("suppress(BaseException)"):
        return node.lineno
    if isinstance(node, ast.Try):
        inside = (part for statement in node.finalbody for part in ast.walk(statement))
        jumps = (part for part in inside if isinstance(part, ast.Return | ast.Continue | ast.Break))
        return next((jump.lineno for jump in jumps), None)
    return None


def without_comments(source: Source) -> dict[int, str]:
    """Return the lines with no say or ask comments, which would give the answers away."""
    lines = dict(source.lines)
    for number, column in source.comments.items():
        if found := SAY_OR_ASK.search(lines[number], column):
            lines[number] = lines[number][: found.start()].rstrip()
    return lines


def written_function(function: Any, caller: str = "animate") -> Callable[..., Any]:
    """Return the Python function that lies under any decorator, partial or bound method."""
    inner = inspect.unwrap(function.func if isinstance(function, functools.partial) else function)
    inner = getattr(inner, "__func__", inner)
    if inspect.isfunction(inner):
        return inner
    if callable(function):
        raise InputError(
            f"{brief(function)} is not a function written in Python. "
            f"Give {caller} one made with def."
        )
    raise InputError(
        f"{caller} takes a function first, but got {glimpse(function)}. "
        f"Name it without calling it: gg.{caller}(my_search, ...), "
        f"not gg.{caller}(my_search(graph)). A graph, a puzzle or a game goes after the function."
    )


def check_arguments(
    function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]
) -> None:
    signature = inspect.signature(function)
    try:
        signature.bind(*args, **kwargs)
    except TypeError as error:
        raise InputError(
            f"The arguments do not fit {brief(function)}({', '.join(signature.parameters)}): "
            f"{error}. List its arguments after the function."
        ) from None


def student_lines(error: BaseException) -> list[traceback.FrameSummary]:
    """Return the last few lines of the student's code that an error passed through."""
    passed = deque(traceback.walk_tb(error.__traceback__), 60)
    # An error that a tracer raised may leave out the frame that it was tracing, so put that back.
    for frame, _ in list(passed)[-2:-1]:
        if frame.f_back and all(frame.f_back is not other for other, _ in passed):
            passed.append((frame.f_back, frame.f_back.f_lineno))
    frames = traceback.StackSummary.extract((frame, n or _last_line(frame)) for frame, n in passed)
    return [frame for frame in frames if is_student_file(frame.filename) and frame.line]


def _last_line(frame: FrameType) -> int:
    """Return the last numbered line that ran. The jump back in a one-line loop has no number."""
    numbers = (n for start, _, n in frame.f_code.co_lines() if n and start <= frame.f_lasti)
    return [frame.f_code.co_firstlineno, *numbers][-1]


def quote_error_line(error: BaseException) -> str:
    """Return a space and a sentence that quotes the student's line behind an error, or ""."""
    if not (lines := student_lines(error)):
        return ""
    frame = lines[-1]
    return f" The line was “{shorten(frame.line or '', 80)}”, line {frame.lineno} in {frame.name}."


def codes_in(code: CodeType) -> Iterator[CodeType]:
    """Yield a code object, and all those nested in it."""
    yield code
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from codes_in(inner)


def names_in(code: CodeType) -> list[str]:
    """Return the names of the globals and attributes that the code mentions."""
    return [name for inner in codes_in(code) for name in inner.co_names]


def outer_values(function: Any) -> dict[str, Any]:
    """Return the globals that a function mentions, and the variables that it closes over."""
    space = function.__globals__
    values = {name: space[name] for name in names_in(function.__code__) if name in space}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # it is not set yet
            values[name] = cell.cell_contents
    return values


def with_helpers(function: Callable[..., Any], arguments: Iterable[Any] = ()) -> list[Any]:
    """Return a function, and the functions and methods of its module that it may call."""
    found: list[Any] = [function]
    classes: dict[type, None] = {}
    objects = list(arguments)
    for _ in range(3):  # look into fields too, since a problem may hold its graph
        classes |= dict.fromkeys(map(type, objects))
        objects = [field for value in objects for field in fields_of(value).values()]
    names = {"__init__", "__getitem__", "__iter__"}
    for caller in found:
        values = list(outer_values(caller).values())
        names.update(names_in(caller.__code__))
        classes |= dict.fromkeys(v if isinstance(v, type) else type(v) for v in values)
        for kind in (base for each in classes for base in each.__mro__):
            if kind.__module__ == function.__globals__.get("__name__", "builtins"):
                values += [member for name, member in vars(kind).items() if name in names]
        for helper in map(_unwrap, values):
            is_ours = helper is not None and helper.__globals__ is function.__globals__
            if is_ours and helper not in found:
                found.append(helper)
    return found


def _unwrap(value: Any) -> FunctionType | None:
    """Return the function under any decorators, or None if the value is not a function."""
    value = value.fget if isinstance(value, property) else value
    with suppress(Exception):
        if inspect.isroutine(value) or "__wrapped__" in fields_of(value):
            value = inspect.unwrap(value)
    return value if isinstance(value, FunctionType) else None
