"""Reading a file as Python does, and a notebook as IPython does."""

import ast
import json
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib.util import decode_source
from pathlib import Path
from typing import NamedTuple

from IPython.core.inputtransformer2 import TransformerManager

from graphgames.support.errors import InputError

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
        if isinstance(whole := _parsed(code, first), list):
            self.statements += whole
            return
        lines = re.findall(".*\n", code)
        starts = sorted({0, *(i for i, line in enumerate(lines) if _STARTS_A_PART.match(line))})
        ends, done = [*starts[1:], len(lines)], 0
        for index, start in enumerate(starts):
            if start < done:
                continue
            errors = []
            for done in ends[index : index + MOST_PARTS_JOINED]:  # as a long string needs
                if isinstance(part := _parsed("".join(lines[start:done]), first + start), list):
                    self.statements += part
                    self.salvaged += part
                    break
                errors.append(part)
            else:
                done, error = ends[index], errors[-1]
                line = min(start + (error.lineno or 1), len(lines))
                text, where = "".join(lines[start:done]), f"{place}, line {lines_above + line}"
                faulty = lines[line - 1].strip()
                self.broken.append(BrokenPart(first + start + 1, text, where, error.msg, faulty))


def read(path: Path, name: str) -> Program:
    """Read a .py file or a notebook. Messages call it `name`."""
    program, data = Program(name), path.read_bytes()
    if path.suffix.lower() != ".ipynb":
        try:
            program.add(decode_source(data), name)
        except (SyntaxError, UnicodeError, LookupError):
            raise InputError(f"Python cannot read the text of {name}. Save it as UTF-8.") from None
        return program
    try:
        cells = enumerate(json.loads(data)["cells"], 1)
        sources = {n: "".join(cell["source"]) for n, cell in cells if cell["cell_type"] == "code"}
    except (ValueError, LookupError, TypeError):
        raise InputError(f"{name} is not a notebook that can be read.") from None
    for number, source in sources.items():
        code, lines_above = _as_python(re.sub(r"\r\n?", "\n", source))
        program.add(code, f"{name}, cell {number}", lines_above)
    return program


def _as_python(cell: str) -> tuple[str, int]:
    """Return the Python that IPython would run for a cell, and how many lines come before it."""
    try:
        code: str = TransformerManager().transform_cell(cell)
    except (SyntaxError, RuntimeError):
        return cell, 0
    blank_lines = cell[: len(cell) - len(cell.lstrip())].count("\n")
    match _parsed(code, 0) if code.startswith("get_ipython().run_cell_magic(") else None:
        case [ast.Expr(ast.Call(args=[ast.Constant(magic), _, ast.Constant(str(body))]))] if (
            magic in _MAGICS_THAT_RUN_THEIR_CELL
        ):
            code, lines_above = _as_python(body)
            return code, blank_lines + 1 + lines_above
    return code, blank_lines


def _parsed(code: str, lines_above: int) -> list[ast.stmt] | SyntaxError:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(code)
            # Only the compiler finds some errors, such as a `break` that is in no loop.
            compile(tree, "<submission>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, True)
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError) as error:
        return SyntaxError(str(error))
    return list(_with_main_block(ast.increment_lineno(tree, lines_above).body))


def _with_main_block(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """Open `if __name__ == "__main__"`, which may set up something that the function uses."""
    for statement in body:
        if isinstance(statement, ast.If) and "__name__ ==" in ast.unparse(statement.test):
            yield from statement.body
        else:
            yield statement
