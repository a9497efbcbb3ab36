"""Finding code that makes worksheets, and so holds a seed that would give their key."""

import ast
import warnings
from collections.abc import Iterable, Iterator

from IPython.core.inputtransformer2 import TransformerManager


def uses_worksheet(cells: Iterable[str]) -> bool:
    """Whether the code takes `worksheet` from this package. Comments and strings do not count.

    >>> uses_worksheet(["import graphgames as g", "%time exam = g.worksheet([g.dfs])"])
    True
    >>> uses_worksheet(["worksheet = book.worksheet('marks')  # not gg.worksheet()"])
    False
    """
    nodes = [node for cell in cells for node in _nodes(cell)]
    packages, imported = {"graphgames", "gg"}, set[str]()
    for node in nodes:
        if isinstance(node, ast.Import):
            packages |= {a.asname for a in node.names if a.asname and _is_ours(a.name)}
        elif isinstance(node, ast.ImportFrom) and _is_ours(node.module or ""):
            imported |= {alias.name for alias in node.names}
    for node in nodes:
        match node:
            case ast.Attribute(ast.Name(package), "worksheet") if package in packages:
                return True
            case ast.Call(ast.Name("worksheet")) if "*" in imported:
                return True
    return "worksheet" in imported


def _is_ours(module: str) -> bool:
    return module.partition(".")[0] == "graphgames"


def _nodes(cell: str) -> Iterator[ast.AST]:
    """With those of any code that is handed to a magic, such as %time."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(TransformerManager().transform_cell(cell))
    except (SyntaxError, ValueError):
        return
    for node in ast.walk(tree):
        yield node
        match node:
            case ast.Call(
                ast.Attribute(attr="run_line_magic" | "run_cell_magic"),
                [*_, ast.Constant(str(code))],
            ):
                yield from _nodes(code)
