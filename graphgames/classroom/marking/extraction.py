"""Taking one function from a student's program, by running only the statements that it needs."""

import __future__

import ast
import inspect
import linecache
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NamedTuple

from graphgames.checking.budget import Budget, describe, quietly
from graphgames.classroom.marking.statements import Program
from graphgames.recording.reach import names_in
from graphgames.support.runaway import Guard

MOST_LINES = 1_000_000  # for one statement
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


class Definition(NamedTuple):
    name: str  # at the top of the program
    method: str  # if that is a class
    line: int

    def __str__(self) -> str:
        return f"{self.name}.{self.method}" if self.method else self.name


def definitions(program: Program) -> Iterator[Definition]:
    for statement in program.statements:
        for node in _at_the_top(statement):
            match node:
                case ast.FunctionDef(name) | ast.Assign([ast.Name(name)], ast.Lambda()):
                    yield Definition(name, "", node.lineno)
                case ast.ClassDef(name):
                    methods = (m for m in node.body if isinstance(m, ast.FunctionDef))
                    yield from (Definition(name, m.name, m.lineno) for m in methods)


def aliases(program: Program) -> Iterator[Definition]:
    """Other names that may stand for a function."""
    for statement in program.statements:
        match statement:
            case ast.Assign([ast.Name(name)], ast.Name() | ast.Attribute() | ast.Call()):
                yield Definition(name, "", statement.lineno)
            case ast.ImportFrom(names=names):
                yield from (Definition(a.asname or a.name, "", statement.lineno) for a in names)


def extracted(program: Program, wanted: Definition, file: Path) -> tuple[Any, list[str]]:
    """The function, or None, and what went wrong in each statement that it may need."""
    module = sys.modules["submission"] = ModuleType("submission")
    module.__file__ = str(file)
    _show_as_the_source(program, module)
    function, faults = None, []
    with quietly(), Guard().watching() as guard:
        for statement in _needed(program.statements, wanted):
            attempt = Budget(guard).attempt(partial(_run, statement, module), MOST_LINES)
            if attempt.error or attempt.stopped:
                faults.append(describe(attempt.error) if attempt.error else attempt.stopped)
            if _is_a_function(found := vars(module).get(wanted.name)):
                function = found
        if wanted.method and inspect.isclass(owner := vars(module).get(wanted.name)):
            instance = Budget(guard).attempt(partial(_instance, owner), MOST_LINES).result
            function = getattr(instance, wanted.method, None)
    if function and not wanted.method:  # its name may have been given to its result since
        vars(module)[wanted.name] = function
    return function, faults


def _instance(owner: type[Any]) -> Any:
    """`check` fills in the fields that the method uses, so any instance will do."""
    parameters = inspect.signature(owner).parameters.values()
    required = [p for p in parameters if p.default is p.empty and p.kind < p.VAR_POSITIONAL]
    for value in 2, dict[Any, Any](), list[Any]():
        with suppress(Exception):
            return owner(*(value for _ in required))
    return object.__new__(owner)


def run_for(program: Program, name: str, module: ModuleType) -> None:
    """The statements that make this name, with no limits. An error passes through."""
    _show_as_the_source(program, module)
    for statement in _needed(program.statements, Definition(name, "", 0)):
        _run(statement, module)


def _show_as_the_source(program: Program, module: ModuleType) -> None:
    file = str(module.__file__)
    linecache.cache[file] = len(program.text), None, program.text.splitlines(True), file


def _is_a_function(value: Any) -> bool:
    return callable(value) and not inspect.isclass(value)


def _compiled(statement: ast.stmt, file: str) -> CodeType:
    lazy_hints = __future__.annotations.compiler_flag
    code: CodeType = compile(ast.Module([statement], []), file, "exec", lazy_hints, True)
    return code


def _run(statement: ast.stmt, module: ModuleType) -> None:
    exec(_compiled(statement, str(module.__file__)), vars(module))


def _needed(statements: list[ast.stmt], wanted: Definition) -> list[ast.stmt]:
    """Those that set up a name that it uses, or that those use. None of them calls it."""
    calls = re.compile(rf"\b{re.escape(wanted.method or wanted.name)}$")
    usable = [s for s in statements if not _any_call(s, calls.search)]
    facts = [(statement, set(_sets(statement)), _uses(statement)) for statement in usable]
    names, size = {wanted.name, "*"}, 0
    while size < len(names):
        size = len(names)
        names.update(*(uses for _, sets, uses in facts if sets & names))
    return [statement for statement, sets, _ in facts if sets & names]


def _at_the_top(node: ast.AST) -> Iterator[ast.AST]:
    """It and its parts, but not those that have a scope of their own."""
    yield node
    if not isinstance(node, (*_DEFINITIONS, ast.Lambda, ast.comprehension)):
        for child in ast.iter_child_nodes(node):
            yield from _at_the_top(child)


def _any_call(statement: ast.stmt, is_wanted: Callable[[str], Any]) -> bool:
    parts = list(_at_the_top(statement))
    called = (ast.unparse(part.func) for part in parts if isinstance(part, ast.Call))
    return any(map(is_wanted, called)) and not any(isinstance(p, _DEFINITIONS) for p in parts)


def _sets(statement: ast.stmt) -> Iterator[str]:
    """The names that it binds, or whose values it may change."""
    for node in _at_the_top(statement):
        match node:
            case ast.FunctionDef(name) | ast.ClassDef(name) | ast.Name(name, ast.Store()):
                yield name
            case ast.alias(name, other):
                yield other or name.partition(".")[0]
            case (
                ast.Subscript(base, ctx=ast.Store())
                | ast.Attribute(base, ctx=ast.Store())
                | ast.Expr(ast.Call(ast.Attribute(base, "append" | "add" | "extend" | "update")))
            ):
                yield re.split(r"\W", ast.unparse(base))[0]


def _uses(statement: ast.stmt) -> set[str]:
    """Its global names, with those of attributes, which does no harm."""

    try:
        return set(names_in(_compiled(statement, "<submission>")))
    except SyntaxError:  # such as a return outside any function
        return set()
