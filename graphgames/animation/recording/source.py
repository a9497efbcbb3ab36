"""A function's source, and what the recorder needs to know about each statement in it."""

import ast
import functools
import inspect
import io
import re
import tokenize
from collections.abc import Callable
from dataclasses import dataclass, field
from types import CodeType
from typing import Any

from graphgames.support.errors import InputError
from graphgames.support.text import brief, glimpse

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
        f"not gg.{caller}(my_search(graph))."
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
