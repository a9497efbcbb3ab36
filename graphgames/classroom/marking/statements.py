"""The statements of a file or a notebook, even if some part of it is not Python."""

import ast
import json
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from graphgames.inputs.files import decoded
from graphgames.support.errors import InputError

_STARTS_A_PART = re.compile(r"(?!(else|elif|except|finally)\b)[\w@%!]")
_MAGIC = re.compile(r"^([ \t]*)(?:%+\w|!\w).*", re.MULTILINE)


@dataclass
class Program:
    """`text` has a notebook's cells one after another."""

    name: str
    text: str = ""
    statements: list[ast.stmt] = field(default_factory=list)
    unreadable: list[tuple[int, str, str]] = field(default_factory=list)  # line, text and cause

    def add(self, code: str) -> None:
        first = self.text.count("\n")
        code = re.sub(r"\r\n?", "\n", code).rstrip("\n") + "\n"
        if isinstance(whole := _parsed(code, first), SyntaxError):
            code = _MAGIC.sub(r"\1pass", code)
            self._add_in_parts(code.splitlines(keepends=True), first)
        else:
            self.statements += _flat(whole)
        self.text += code

    def _add_in_parts(self, lines: list[str], first: int) -> None:
        """A part runs on until it can be read, as a long string or a decorator must."""
        starts = sorted({0, *(i for i, line in enumerate(lines) if _STARTS_A_PART.match(line))})
        ends, done = [*starts[1:], len(lines)], 0
        for place, start in enumerate(starts):
            if start < done:
                continue
            tries = (
                (e, _parsed("".join(lines[start:e]), first + start)) for e in ends[place:][:40]
            )
            done, body = next(tries)
            if isinstance(error := body, SyntaxError):
                text = "".join(lines[start:done])
                done, body = next(((e, b) for e, b in tries if isinstance(b, list)), (done, []))
                if not body:
                    cause = f"{error.msg}, at “{(error.text or '').strip()[:80]}”"
                    self.unreadable.append((first + start + 1, text, cause))
            self.statements += _flat(body if isinstance(body, list) else [])


def read(path: Path, name: str) -> Program:
    program, text = Program(name), decoded(path.read_bytes(), name)
    try:
        is_a_notebook = path.suffix.lower() == ".ipynb" or re.match(r'\s*\{\s*"', text)
        cells = json.loads(text)["cells"] if is_a_notebook else []
        sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, LookupError, TypeError):
        raise InputError(f"{name} is not a notebook that can be read.") from None
    for source in sources if is_a_notebook else [text]:
        program.add(source)
    return program


def _parsed(code: str, first: int) -> list[ast.stmt] | SyntaxError:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.increment_lineno(ast.parse(code), first).body
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError) as error:
        return SyntaxError(str(error))


def _flat(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """What is under `if __name__ == "__main__"` may set up something that the function uses."""
    for statement in body:
        if isinstance(statement, ast.If) and "__name__ ==" in ast.unparse(statement.test):
            yield from statement.body
        else:
            yield statement
