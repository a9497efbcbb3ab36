"""Reading a student's file or notebook, and loading one function from it.

Only the statements that the function needs are run, so prints, failing cells and syntax errors
elsewhere do no harm.
"""

import __future__

import ast
import builtins
import errno
import inspect
import linecache
import os
import re
import sys
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, partial
from importlib.machinery import BuiltinImporter, FrozenImporter, ModuleSpec, PathFinder
from importlib.util import decode_source, find_spec, module_from_spec
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NamedTuple

from graphgames.animation.recording.source import names_in
from graphgames.student_code.checking.budget import Budget, describe, quietly
from graphgames.support.errors import InputError
from graphgames.support.limits import Guard
from graphgames.support.notebooks import expand_magics, read_cells
from graphgames.support.student_objects import is_student_file

MOST_PARTS_JOINED = 40
_STARTS_A_PART = re.compile(r"(?!(else|elif|except|finally)\b)[\w@%!]")
_MAGICS_THAT_RUN_THEIR_CELL = ("time", "capture", "prun")


class BrokenPart(NamedTuple):
    """A top-level statement that has a syntax error."""

    line: int  # where it starts in the program's text
    text: str
    place: str  # of the error, as the student would find it: "hw.ipynb, cell 3, line 2"
    cause: str
    faulty_line: str

    @property
    def note(self) -> str:
        return f"A part was left out, because of {self.place}: {self.cause.rstrip('.')}."


@dataclass
class Program:
    """The statements of a file or a notebook. `text` has a notebook's cells one after another."""

    name: str
    text: str = ""
    statements: list[ast.stmt] = field(default_factory=list)
    broken: list[BrokenPart] = field(default_factory=list)
    salvaged: list[ast.stmt] = field(default_factory=list)  # from a file or cell with such a part

    def add(self, code: str, place: str, lines_above: int = 0) -> None:
        """Add a file or a cell. After a syntax error, its other statements are still read."""
        first, code = self.text.count("\n"), code.rstrip("\n") + "\n"
        self.text += code
        if isinstance(whole := _parse_statements(code, first), list):
            self.statements += whole
        else:
            self._salvage(re.findall(".*\n", code), first, place, lines_above)

    def _salvage(self, lines: list[str], first: int, place: str, lines_above: int) -> None:
        """Split code at each line that is not indented, and parse the parts one at a time.

        A part that does not parse is joined to the next ones, since it may end inside a long
        string. If that does not help, it is broken. `first` is the number of lines in `text`
        before these, and `lines_above` the number in the student's cell.
        """
        starts = sorted({0, *(i for i, line in enumerate(lines) if _STARTS_A_PART.match(line))})
        ends, done = [*starts[1:], len(lines)], 0
        for index, start in enumerate(starts):
            if start < done:
                continue
            for done in ends[index : index + MOST_PARTS_JOINED]:
                parsed = _parse_statements("".join(lines[start:done]), first + start)
                if isinstance(parsed, list):
                    break
            if isinstance(parsed, list):
                self.statements += parsed
                self.salvaged += parsed
                continue
            done = ends[index]
            line = min(start + (parsed.lineno or 1), len(lines))
            text, where = "".join(lines[start:done]), f"{place}, line {lines_above + line}"
            faulty = lines[line - 1].strip()
            self.broken.append(BrokenPart(first + start + 1, text, where, parsed.msg, faulty))


def read_program(path: Path, name: str) -> Program:
    """Read a .py file or a notebook. Messages call it `name`."""
    program, data = Program(name), path.read_bytes()
    if path.suffix.lower() != ".ipynb":
        try:
            program.add(decode_source(data), name)
        except (SyntaxError, UnicodeError, LookupError):
            raise InputError(f"Python cannot read the text of {name}. Save it as UTF-8.") from None
        return program
    if (cells := read_cells(data)) is None:
        raise InputError(f"{name} is not a notebook that can be read.")
    for number, cell in enumerate(cells, 1):
        if cell.kind == "code":
            code, lines_above = _as_python(re.sub(r"\r\n?", "\n", cell.source))
            program.add(code, f"{name}, cell {number}", lines_above)
    return program


def _as_python(cell: str) -> tuple[str, int]:
    """Return a cell's Python, and how many of the cell's lines come before that.

    Under a magic such as %%time, the Python is the body of the cell.
    """
    code = expand_magics(cell)
    blank_lines = _blank_lines_at_top(cell) - _blank_lines_at_top(code)
    if code.startswith("get_ipython().run_cell_magic("):
        match _parse_statements(code, 0):
            case [ast.Expr(ast.Call(args=[ast.Constant(magic), _, ast.Constant(str(body))]))]:
                if magic in _MAGICS_THAT_RUN_THEIR_CELL:
                    code, lines_above = _as_python(body)
                    return code, blank_lines + 1 + lines_above
    return code, blank_lines


def _blank_lines_at_top(text: str) -> int:
    return text.removesuffix(text.lstrip()).count("\n")


def _parse_statements(code: str, lines_above: int) -> list[ast.stmt] | SyntaxError:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(code)
            # Only the compiler finds some errors, such as a `break` that is in no loop.
            compile(tree, "<submission>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, True)
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError) as error:
        return SyntaxError(str(error))
    return list(_inline_main_block(ast.increment_lineno(tree, lines_above).body))


def _inline_main_block(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """Open `if __name__ == "__main__"`, which may set up something that the function uses."""
    for statement in body:
        if isinstance(statement, ast.If) and "__name__ ==" in ast.unparse(statement.test):
            yield from statement.body
        else:
            yield statement


MOST_LINES = 1_000_000  # for one statement
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_SHORTAGES = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.ENOMEM, errno.EMFILE, errno.EIO)


class NotMarkedYet(Exception):
    """The marking was stopped, perhaps by no fault of the student's. The next run tries again."""


def raise_if_the_machine_failed(error: object) -> None:
    """Raise NotMarkedYet if a student's code failed for want of memory, disk space or the like."""
    if isinstance(error, MemoryError):
        raise NotMarkedYet("The machine could not give it the memory that it asked for.")
    if isinstance(error, OSError) and error.errno in _SHORTAGES:
        raise NotMarkedYet(f"The machine failed: {os.strerror(error.errno)}.")


class Definition(NamedTuple):
    """A statement that gives a function its name."""

    name: str  # at the top of the program
    method: str  # if that is a class
    node: ast.stmt

    def __str__(self) -> str:
        return f"{self.name}.{self.method}" if self.method else self.name

    @property
    def does_nothing(self) -> bool:
        """Return whether it is a placeholder, such as `pass`, `...` or `return -1`."""
        return isinstance(self.node, ast.FunctionDef) and all(map(_is_placeholder, self.node.body))


def find_definitions(program: Program) -> Iterator[Definition]:
    """Find the functions and methods that a program defines."""
    for statement in program.statements:
        for node in _walk_scope(statement):
            match node:
                case ast.FunctionDef(name) | ast.Assign([ast.Name(name)], ast.Lambda()):
                    yield Definition(name, "", node)
                case ast.ClassDef(name):
                    methods = (m for m in node.body if isinstance(m, ast.FunctionDef))
                    yield from (Definition(name, m.name, m) for m in methods)


def find_aliases(program: Program) -> Iterator[Definition]:
    """Find the other names that may stand for a function, as in `hops = bfs` or an import."""
    for statement in program.statements:
        match statement:
            case ast.Assign([ast.Name(name)], ast.Name() | ast.Attribute() | ast.Call()):
                yield Definition(name, "", statement)
            case ast.ImportFrom(names=names):
                yield from (Definition(a.asname or a.name, "", statement) for a in names)


def load_function(
    program: Program, wanted: Definition, classes: Sequence[str], file: Path
) -> tuple[Any, list[str]]:
    """Return the function, or None, and what went wrong in each statement that it may need.

    A method is returned unbound. The `classes` are made too, since its arguments may need them.
    """
    module = sys.modules["submission"] = ModuleType("submission")
    module.__file__ = str(file)
    _register_source(program, module)
    function, faults = None, []
    with quietly(), Guard().watching() as guard:
        for statement in needed_statements(program, str(wanted), classes):
            attempt = Budget(guard).attempt(partial(_run_statement, statement, module), MOST_LINES)
            raise_if_the_machine_failed(attempt.error)
            if attempt.error or attempt.stopped:
                faults.append(describe(attempt.error) if attempt.error else attempt.stopped)
            found = vars(module).get(wanted.name)
            found = getattr(found, wanted.method, None) if wanted.method else found
            if callable(found) and not inspect.isclass(found):
                function = found
    if function and not wanted.method:  # its name may have been given to its result since
        vars(module)[wanted.name] = function
    return function, faults


def bind_method(method: Definition) -> Any:
    """Return an extracted method, bound to any instance. `check` fills in the fields it uses."""
    owner = getattr(sys.modules["submission"], method.name)

    def instance() -> Any:
        parameters = inspect.signature(owner).parameters.values()
        required = [p for p in parameters if p.default is p.empty and p.kind < p.VAR_POSITIONAL]
        for value in 2, dict[Any, Any](), list[Any]():
            with suppress(Exception):
                return owner(*(value for _ in required))
        return object.__new__(owner)

    with quietly(), Guard().watching() as guard:
        return getattr(Budget(guard).attempt(instance, MOST_LINES).result, method.method, None)


def run_statements_for(program: Program, name: str, module: ModuleType) -> None:
    """Run the statements that make this name, with no limits. An error passes through."""
    _register_source(program, module)
    for statement in needed_statements(program, name):
        _run_statement(statement, module)


def needed_statements(program: Program, wanted: str, others: Sequence[str] = ()) -> list[ast.stmt]:
    """Return the statements that set up a function or method, the others, and all that they use.

    A statement that calls it is a test or the main program, and is left out.
    """
    name, own_name = wanted.partition(".")[0], wanted.rpartition(".")[2]
    functions = {s.name: s for s in program.statements if isinstance(s, ast.FunctionDef)}
    aliases = (node for s in program.statements for node in _walk_scope(s))
    modules = {_imported_name(node) for node in aliases if isinstance(node, ast.alias)}
    facts = []
    for statement in program.statements:
        parts = list(_walk_scope(statement))
        sets = set(_names_changed(parts, modules))
        if not any(isinstance(part, _DEFINITIONS) for part in parts):
            called = _called_names(parts, functions)
            if own_name in called:
                continue
            for function in called & functions.keys():
                sets |= _globals_changed(functions[function], modules)
        facts.append((statement, sets, _names_used(statement)))
    names, size = {name, *others, "*"}, 0
    while size < len(names):
        size = len(names)
        names.update(*(uses for _, sets, uses in facts if sets & names))
    return [statement for statement, sets, _ in facts if sets & names]


def _register_source(program: Program, module: ModuleType) -> None:
    file, lines = str(module.__file__), re.findall(".*\n", program.text)
    linecache.cache[file] = len(program.text), None, lines, file


def _compile(statement: ast.stmt, file: str) -> CodeType:
    lazy_hints = __future__.annotations.compiler_flag
    code: CodeType = compile(ast.Module([statement], []), file, "exec", lazy_hints, True)
    return code


def _run_statement(statement: ast.stmt, module: ModuleType) -> None:
    exec(_compile(statement, str(module.__file__)), vars(module))


def _is_placeholder(statement: ast.stmt) -> bool:
    """Return whether a statement computes nothing."""
    match statement:
        case ast.Pass() | ast.Raise() | ast.Expr(ast.Constant() | ast.Call(ast.Name("print"))):
            return True
        case ast.Return(value):
            plain = ast.Constant | ast.Name | ast.List | ast.Tuple | ast.Set | ast.Dict
            signs = ast.UnaryOp | ast.USub | ast.Load
            return not value or all(isinstance(part, plain | signs) for part in ast.walk(value))
    return False


def _walk_scope(node: ast.AST) -> Iterator[ast.AST]:
    """Yield a node and its parts, but do not enter those that have a scope of their own."""
    yield node
    if not isinstance(node, (*_DEFINITIONS, ast.Lambda, ast.comprehension)):
        for child in ast.iter_child_nodes(node):
            yield from _walk_scope(child)


def _called_names(parts: list[ast.AST], functions: dict[str, ast.FunctionDef]) -> set[str]:
    """Return the names that these parts call, directly or through the program's functions."""
    names, waiting = set[str](), list(parts)
    while waiting:
        match waiting.pop():
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name)) if name not in names:
                names.add(name)
                waiting += ast.walk(functions[name]) if name in functions else ()
    return names


def _imported_name(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def _names_changed(parts: list[ast.AST], modules: set[str]) -> Iterator[str]:
    """Yield the names that these parts bind, or whose values they may change."""
    for node in parts:
        match node:
            case ast.FunctionDef(name) | ast.ClassDef(name) | ast.Name(name, ast.Store()):
                yield name
            case ast.alias():
                yield _imported_name(node)
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name)))) if name in modules:
                pass  # such as plt.show()
            case ast.Expr(ast.Call(ast.Attribute(base))) if ast.unparse(base) == "sys.path":
                yield "*"  # any import may depend on it
            case (
                ast.Subscript(base, ctx=ast.Store())
                | ast.Attribute(base, ctx=ast.Store())
                | ast.Expr(ast.Call(ast.Attribute(base)))
            ):
                yield re.split(r"\W", ast.unparse(base))[0]


def _globals_changed(function: ast.FunctionDef, modules: set[str]) -> set[str]:
    """Return the global names that a call of the function may bind or change."""
    parts = [part for statement in function.body for part in _walk_scope(statement)]
    declared = {name for part in parts if isinstance(part, ast.Global) for name in part.names}
    local = {p.id for p in parts if isinstance(p, ast.Name) and isinstance(p.ctx, ast.Store)}
    local |= {p.arg for p in ast.walk(function.args) if isinstance(p, ast.arg)}
    changes = [part for part in parts if not isinstance(part, (*_DEFINITIONS, ast.alias))]
    return set(_names_changed(changes, modules)) - (local - declared)


def _names_used(statement: ast.stmt) -> set[str]:
    """Return the global names that a statement uses. Attributes' names are harmless extras."""
    try:
        return set(names_in(_compile(statement, "<submission>")))
    except SyntaxError:  # it has an `await`, which only a notebook allows at the top
        return set()


STUDENT_PACKAGE = "handed_in"


def redirect_imports(main: Path, folders: list[Path], top: Path, private: list[Path]) -> set[str]:
    """Make the files under `top` import from these folders first, and never from a private one.

    A student's queue.py cannot go into `sys.modules` as `queue`, which libraries need. So the
    student's modules are loaded inside a package of their own, and only their imports go there.

    Return a set, which gains the name of each module that they then fail to import.
    """
    package = ModuleSpec(STUDENT_PACKAGE, None, is_package=True)
    places = package.submodule_search_locations = [str(folder) for folder in folders]
    sys.modules[STUDENT_PACKAGE] = module_from_spec(package)
    usual_import, missing = builtins.__import__, set[str]()

    @cache  # an import inside the function runs at each call
    def is_handed_in(name: str, importer: str) -> bool:
        if BuiltinImporter.find_spec(name) or FrozenImporter.find_spec(name):
            return False
        spec = PathFinder.find_spec(name, places)
        if spec and spec.origin is None:  # a folder with no __init__.py gives way to a library
            return is_private(name) or not find_spec(name)
        if spec and importer == str(main):  # so queue.py can still import Python's own queue
            return spec.origin != importer
        return spec is not None

    @cache
    def is_private(name: str) -> bool:
        spec = PathFinder.find_spec(name, [str(folder) for folder in private])
        if not spec or name in sys.stdlib_module_names:
            return False
        if spec.origin:
            return is_student_file(spec.origin)
        found = find_spec(name)
        return not (found and found.origin)

    def student_import(
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Mapping[str, Any] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> Any:
        importer, first = str((globals or {}).get("__file__")), name.partition(".")[0]
        if not importer.startswith(str(top)):
            return usual_import(name, globals, locals, fromlist, level)
        try:
            if level and importer == str(main):
                return usual_import(name, {"__package__": STUDENT_PACKAGE}, locals, fromlist, level)
            if not level and is_handed_in(first, importer):
                module = usual_import(f"{STUDENT_PACKAGE}.{name}", globals, locals, fromlist)
                return module if fromlist else sys.modules[f"{STUDENT_PACKAGE}.{first}"]
            if not level and is_private(first):
                raise ModuleNotFoundError(f"No module named {first!r}", name=first)
            return usual_import(name, globals, locals, fromlist, level)
        except ImportError:
            missing.add(name)
            raise

    builtins.__import__ = student_import
    return missing
