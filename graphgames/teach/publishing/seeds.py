"""Telling, without running it, whether code makes a paper, and so would give away its key."""

import ast
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from graphgames.support.notebooks import cell_sources, parse_cell

_PAPER_MAKERS = {"worksheet", "read_worksheet", "problem"}
_MAKER_IN_TEXT = re.compile(r"(?:\.|import\b.*\b|\b(?=\w+\())(?:(?:read_)?worksheet|problem)\b")
_SEED_IN_TEXT = re.compile(r"\bworksheet\((?:.*\n){0,5}?.*\bseed *=")


def makes_a_paper(cells: list[str]) -> bool:
    """Return whether the code uses `worksheet`, `read_worksheet` or `problem` of this package.

    A comment counts only if it has a call with its seed. A cell that does not parse is searched
    as text.

    >>> makes_a_paper(["import graphgames as g", "%time exam = g.worksheet([g.dfs])"])
    True
    >>> makes_a_paper(["worksheet = book.worksheet('marks')  # not gg.worksheet()"])
    False
    """
    for cell in cells:
        if _SEED_IN_TEXT.search(cell) or (_MAKER_IN_TEXT.search(cell) and not parse_cell(cell)):
            return True
    nodes = [node for cell in cells for node in _walk_cell(cell)]
    packages, imported = {"graphgames", "gg"}, set[str]()
    for node in nodes:
        match node:
            case ast.Import(names):
                packages |= {a.asname for a in names if a.asname and _is_our_module(a.name)}
            case ast.ImportFrom(str(module), names) if _is_our_module(module):
                imported |= {alias.name for alias in names}
            case ast.Assign([ast.Name(alias)], ast.Name(package)) if package in packages:
                packages.add(alias)
    for node in nodes:
        match node:
            case ast.Attribute(ast.Name(package) | ast.Attribute(attr=package), name):
                if package in packages and name in _PAPER_MAKERS:
                    return True
            case ast.Call(ast.Name(name)) if "*" in imported and name in _PAPER_MAKERS:
                return True
    return bool(imported & _PAPER_MAKERS)


def reachable_code(file: Path) -> list[str]:
    """List the code of a notebook or a script, and of the files near it that it imports or runs."""
    code: list[str] = []
    waiting, seen = [file], set[Path]()
    while waiting:
        if (path := waiting.pop()).resolve() in seen:
            continue
        seen.add(path.resolve())
        if path.suffix.lower() == ".ipynb":
            content = path.read_bytes()  # a cell is often switched off by making it raw
            cells = cell_sources(content, "code") + cell_sources(content, "raw")
        else:
            cells = [path.read_text("utf-8-sig", errors="replace")]
        code += cells
        waiting += _files_used(cells, {path.parent, file.parent})
    return code


def _files_used(cells: Iterable[str], folders: set[Path]) -> Iterator[Path]:
    """Find the modules that the cells import, and the scripts and notebooks that they name.

    A folder that they name is searched too, since it may have been put on `sys.path`.
    """
    modules, words = set[str](), set[str]()
    for node in (node for cell in cells for node in _walk_cell(cell)):
        match node:
            case ast.Import(names):
                modules |= {alias.name for alias in names}
            case ast.ImportFrom(module, names, level):
                folders = folders | {folder.joinpath(*[".."] * (level - 1)) for folder in folders}
                modules |= {f"{module or ''}.{alias.name}".lstrip(".") for alias in names}
            case ast.Call(ast.Attribute(attr="run_line_magic"), [_, ast.Constant(str(line))]):
                modules |= set(re.findall(r"\S+", line))  # as in `%run exams`
            case ast.Constant(str(text)):
                words |= {text, *(word.strip("\"'") for word in text.split())}
    paths = {folder / word for folder in folders for word in words if 0 < len(word) < 200}
    for folder in folders | set(filter(os.path.isdir, paths)):
        for parts in (module.split(".") for module in modules):
            for depth in range(1, len(parts) + 1):
                stem = "/".join(parts[:depth])
                paths |= {folder / f"{stem}{end}" for end in (".py", ".ipynb", "/__init__.py")}
    return (path for path in paths if path.suffix in (".py", ".ipynb") and os.path.isfile(path))


def _is_our_module(module: str) -> bool:
    return module.partition(".")[0] == "graphgames"


def _walk_cell(cell: str) -> Iterator[ast.AST]:
    """Walk a cell's syntax tree, and that of any code that it hands to a magic such as %time.

    If the cell does not parse, this walks those of its lines that do.
    """
    whole = parse_cell(cell)
    trees = [whole] if whole else [parse_cell(line.strip()) for line in cell.split("\n")]
    for node in (node for tree in trees if tree for node in ast.walk(tree)):
        yield node
        match node:
            case ast.Call(
                ast.Attribute(attr="run_line_magic" | "run_cell_magic"),
                [*_, ast.Constant(str(code))],
            ):
                yield from _walk_cell(code)
