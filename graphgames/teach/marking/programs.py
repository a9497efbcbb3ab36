"""Reading a file as Python does, and a notebook as IPython does."""

import ast
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib.util import decode_source
from pathlib import Path
from typing import NamedTuple

from graphgames.support.errors import InputError
from graphgames.support.notebooks import expand_magics, read_cells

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
