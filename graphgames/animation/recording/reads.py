"""A log of what a student's code looks up, such as graph[v] or grid[r][c].

A tracer cannot see inside a line. So during the run, each function's code is swapped for a version
in which `a[i]` is compiled as a call that logs the look-up. No value is wrapped or copied, so the
code computes just what it did before.
"""

import __future__

import ast
import linecache
import warnings
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from types import CodeType
from typing import Any, NamedTuple

from graphgames.animation.recording.source import codes_in

MAX_READS = 5_000  # reads, from any one line
_PLACEHOLDER = "<graphgames logs this>"
_READING = {"get", "setdefault", "neighbors", "successors", "edges", "out_edges"}
CHANGING = {"append", "appendleft", "add", "extend", "insert", "update", "setdefault", "put"}
CHANGING |= {"pop", "popleft", "remove", "discard", "clear", "sort", "reverse"}
_COUNTING = {"range", "enumerate"}
_MEASURING = {"len", "sum"}


class Read(NamedTuple):
    """One look-up. `how` says how its key was written, and is "constant", "sweep" or "".

    A sweep is not a visit to a node. It loops over all the keys, as in `for v in graph`, or it only
    measures some, as a sort's key does.
    """

    container: Any
    key: Any
    value: Any
    how: str


class _Logger:
    """The object that rewritten code calls for each look-up."""

    log: deque[tuple[Any, ...]] | None = None

    def item(self, container: Any, key: Any, how: str) -> Any:
        value = container[key]
        if self.log is not None:
            self.log.append((container, key, value, how))
        return value

    def method(self, container: Any, name: str, how: str, /, *args: Any, **kwargs: Any) -> Any:
        value = getattr(container, name)(*args, **kwargs)
        if self.log is not None:
            self.log.append((container, args[0], value, how))
        return value


_LOGGER = _Logger()


@contextmanager
def logging_reads(functions: Iterable[Any]) -> Iterator[deque[Any]]:
    """Make these functions log their reads, and yield the log, which has each Read's fields.

    A function with no source is left as it is.
    """
    usual = {function: function.__code__ for function in functions}
    earlier, _LOGGER.log = _LOGGER.log, (log := deque[Any](maxlen=MAX_READS))
    try:
        for function, code in usual.items():
            function.__code__ = _logging_version(code) or code
        yield log
    finally:
        _LOGGER.log = earlier
        for function, code in usual.items():
            function.__code__ = code


def _logging_version(code: CodeType) -> CodeType | None:
    """Return the version of the code that logs its reads, or None if its source has changed.

    A module is compiled whole, but IPython compiles each statement of a cell by itself. The two
    can give different bytecode, as they do for `heapq.heappop(h)` after an `import heapq`.
    """
    text = "".join(linecache.getlines(code.co_filename))
    flags = code.co_flags & __future__.annotations.compiler_flag
    for is_whole in (True, False):
        for plain, logging in _compiled(text, code.co_filename, flags, is_whole):
            is_there = plain.co_firstlineno == code.co_firstlineno
            if is_there and _fingerprint(plain) == _fingerprint(code):
                return logging
    return None


def _fingerprint(code: CodeType) -> list[Any]:
    """Return what must be equal for two code objects to have come from the same source."""
    return [
        (c.co_code, c.co_names, c.co_varnames, c.co_freevars, repr(_constants(c)))
        for c in codes_in(code)
    ]


def _constants(code: CodeType) -> list[Any]:
    simple = (value for value in code.co_consts if not isinstance(value, CodeType))
    return [sorted(map(repr, value)) if isinstance(value, frozenset) else value for value in simple]


@lru_cache(maxsize=32)
def _compiled(text: str, file: str, flags: int, is_whole: bool) -> list[tuple[CodeType, CodeType]]:
    """Compile each function of a file or a cell twice: as it is, and so that it logs its reads."""
    flags |= ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    pairs: list[tuple[CodeType, CodeType]] = []
    with suppress(SyntaxError, ValueError, RecursionError), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        whole = ast.parse(text)
        for tree in [whole] if is_whole else [ast.Module([part], []) for part in whole.body]:
            plain = compile(tree, file, "exec", flags, dont_inherit=True)
            ast.fix_missing_locations(_Rewriter().visit(tree))
            logging = _with_logger(compile(tree, file, "exec", flags, dont_inherit=True))
            pairs += list(zip(codes_in(plain), codes_in(logging), strict=True))
    return pairs


def _with_logger(code: CodeType) -> CodeType:
    """Put the logger in place of its placeholder, since `compile` takes only literal constants."""

    def swapped(value: Any) -> Any:
        if isinstance(value, CodeType):
            return _with_logger(value)
        return _LOGGER if isinstance(value, str) and value == _PLACEHOLDER else value

    return code.replace(co_consts=tuple(map(swapped, code.co_consts)))


class _Rewriter(ast.NodeTransformer):
    """A transformer that turns each look-up into a call to the logger.

    A row that is fetched only in order to change it, as in a[i].append(x), is not a read.
    """

    def __init__(self) -> None:
        self.loops: dict[str, ast.expr] = {}  # what each loop variable in scope runs over
        self.unread: set[ast.AST] = set()
        self.swept: set[ast.AST] = set()

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        outer, self.loops = self.loops, {}
        node.body = [self.visit(statement) for statement in node.body]
        self.loops = outer
        return node

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        if isinstance(node.value, ast.Call):  # as in graph.setdefault(v, [])
            self.unread.add(node.value)
        return self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        node.value = node.value and self.visit(node.value)
        return node

    def visit_For(self, node: Any) -> ast.AST:
        outer = dict(self.loops)
        for loop in getattr(node, "generators", [node]):
            first = loop.target.elts[0] if isinstance(loop.target, ast.Tuple) else loop.target
            if isinstance(first, ast.Name):
                self.loops[first.id] = loop.iter
            if loop is not node:
                self._mark_sweeps(
                    loop.target, (part for part in ast.walk(node) if _is_a_measure(part))
                )
        self.generic_visit(node)
        self.loops = outer
        return node  # type: ignore[no-any-return]

    visit_ListComp = visit_SetComp = visit_DictComp = visit_GeneratorExp = visit_For

    def visit_keyword(self, node: ast.keyword) -> ast.AST:
        if node.arg == "key" and isinstance(node.value, ast.Lambda) and node.value.args.args:
            self._mark_sweeps(ast.Name(node.value.args.args[0].arg), [node.value])
        return self.generic_visit(node)

    def _mark_sweeps(self, target: ast.expr, within: Iterable[ast.AST]) -> None:
        """Mark as sweeps the uses of the target's variables within these nodes."""
        names = {part.id for part in ast.walk(target) if isinstance(part, ast.Name)}
        parts = (part for each in within for part in ast.walk(each))
        self.swept.update(p for p in parts if isinstance(p, ast.Name) and p.id in names)

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        is_read = isinstance(node.ctx, ast.Load) and node not in self.unread
        if not is_read:
            self.unread.add(node.value)
        how = self._classify(node.slice, node.value)
        self.generic_visit(node)
        if not is_read or any(
            isinstance(n, ast.Slice | ast.Starred) for n in _key_parts(node.slice)
        ):
            return node
        return _logger_call("item", [node.value, node.slice, ast.Constant(how)], [], node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        method = node.func
        if not isinstance(method, ast.Attribute):
            return self.generic_visit(node)
        if method.attr in CHANGING:
            self.unread.add(method.value)
        has_a_key = node.args and not isinstance(node.args[0], ast.Starred)
        is_read = method.attr in _READING and has_a_key and node not in self.unread
        how = self._classify(node.args[0], method.value) if is_read else ""
        self.generic_visit(node)
        if not is_read:
            return node
        first = [method.value, ast.Constant(method.attr), ast.Constant(how)]
        return _logger_call("method", first + node.args, node.keywords, node)

    def _classify(self, key: ast.expr, container: ast.expr) -> str:
        """Classify a look-up as "constant", "sweep" or "". See `Read`."""
        key = _key_parts(key)[-1]
        if isinstance(key.operand if isinstance(key, ast.UnaryOp) else key, ast.Constant):
            return "constant"
        if key in self.swept:
            return "sweep"
        if not isinstance(key, ast.Name) or key.id not in self.loops:
            return ""
        over = self.loops[key.id]
        while isinstance(over, ast.Call):  # as in sorted(graph.keys())
            if isinstance(over.func, ast.Name) and over.func.id in _COUNTING:
                return "sweep"
            if isinstance(over.func, ast.Attribute) and not over.args:
                over = over.func.value
            else:
                over = over.args[0] if over.args and isinstance(over.func, ast.Name) else over.func
        is_of_all = ast.unparse(over).lower().endswith(("nodes", "vertices"))
        return "sweep" if is_of_all or ast.unparse(over) == ast.unparse(container) else ""


def _is_a_measure(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and getattr(node.func, "id", "") in _MEASURING


def _key_parts(key: ast.expr) -> list[ast.expr]:
    return key.elts if isinstance(key, ast.Tuple) and key.elts else [key]


def _logger_call(name: str, args: list[Any], keywords: list[ast.keyword], old: ast.AST) -> ast.AST:
    logger = ast.Attribute(ast.Constant(_PLACEHOLDER), name, ast.Load())
    return ast.copy_location(ast.Call(logger, args, keywords), old)
