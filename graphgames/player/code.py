"""Source code as coloured HTML, for the player's panel and for a notebook."""

import inspect
import re
import textwrap
from collections.abc import Callable, Iterator
from html import escape
from typing import Any, NamedTuple

from IPython.lib.pretty import pretty
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from graphgames.algorithms import __path__ as course_folders
from graphgames.errors import InputError
from graphgames.recording.source import Source


class Line(NamedTuple):
    file: str
    number: int
    indent: int
    html: str


def panel_lines(sources: list[Source]) -> list[Line]:
    """The code that ran, without docstrings or blank lines. A helper is listed after its caller."""
    lines: dict[tuple[str, int], Line] = {}
    for source in sources:
        if source.lines and (source.file, min(source.lines)) not in lines:
            lines.update({(line.file, line.number): line for line in _lines(source)})
    return list(lines.values())


def _lines(source: Source) -> Iterator[Line]:
    texts = dict(source.lines)
    if source.file.startswith(tuple(course_folders)):  # make room: neither marks nor types run
        _strip_annotations(texts)
        for statement in source.statements.values():
            if statement.mark:
                texts[statement.line] = texts[statement.line].removesuffix(f"  # {statement.mark}")
    code = textwrap.dedent("\n".join(texts.values()).expandtabs(4)).split("\n")
    coloured = _coloured("\n".join(text.lstrip() for text in code)).split("\n")
    for number, text, html in zip(texts, code, coloured, strict=False):
        if text.strip() and number not in source.docstrings:
            yield Line(source.file, number, len(text) - len(text.lstrip()), html)


def _strip_annotations(texts: dict[int, str]) -> None:
    """For the course's own code, where an annotation never spans lines or holds a default."""
    kind = r"[\w.]+(?:\[.*?\]+(?=[,):]| [=|]|$))?(?: \| None)?"
    for number, text in texts.items():
        if text.lstrip().startswith("def "):
            texts[number] = re.sub(rf"(?::| ->) {kind}", "", text)
        else:
            texts[number] = re.sub(rf"^(\s*\w+): {kind} =", r"\1 =", text)


def _coloured(code: str) -> str:
    return str(highlight(code, PythonLexer(stripnl=False), HtmlFormatter(nowrap=True)))


class Listing:
    """A function's source, which displays itself in the notebook's own colours."""

    def __init__(self, function: Callable[..., Any]) -> None:
        try:
            self._code = textwrap.dedent(inspect.getsource(function)).rstrip()
        except (OSError, TypeError):
            name = getattr(function, "__name__", type(function).__name__)
            raise InputError(
                f"Python has no source for {name}. Show a function from a cell or a .py file."
            ) from None

    def __repr__(self) -> str:
        return self._code

    def _repr_html_(self) -> str:
        return f'<div class="highlight"><pre>{_coloured(self._code)}</pre></div>'


def as_html(value: object) -> str:
    """Any value as a notebook would show it, or else as text."""
    to_html = getattr(value, "_repr_html_", None)
    html = to_html() if callable(to_html) and not isinstance(value, type) else None
    return html or f'<pre style="white-space:pre-wrap">{escape(pretty(value))}</pre>'
