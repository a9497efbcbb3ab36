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
from graphgames.checked import PLAIN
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
    """For the course's own code, in which no `def` spans lines or has a default."""
    for number, text in texts.items():
        if header := re.match(r"(\s*def \w+)\((.*)\) ->", text):
            names = re.findall(r"(\w+):", header[2])
            texts[number] = f"{header[1]}({', '.join(names)}):"
        else:
            texts[number] = re.sub(r"^(\s*\w+): [^=]+ =", r"\1 =", text)


def _coloured(code: str) -> str:
    return str(highlight(code, PythonLexer(stripnl=False), HtmlFormatter(nowrap=True)))


def _with_helpers(function: Callable[..., Any]) -> list[Any]:
    """An algorithm of the course is followed by the helpers that it calls."""
    found: list[Any] = [function]
    for caller in found if function in PLAIN.values() else ():
        text = inspect.getsource(caller)
        for name, helper in inspect.getmembers(inspect.getmodule(caller), inspect.isfunction):
            is_new = helper not in found and helper not in PLAIN.values()
            if (
                is_new
                and helper.__module__ == caller.__module__
                and re.search(rf"\b{name}\b", text)
            ):
                found.append(helper)
    return found


class Listing:
    """A function's source, which displays itself in the notebook's own colours."""

    def __init__(self, function: Callable[..., Any]) -> None:
        try:
            parts = (
                textwrap.dedent(inspect.getsource(f)).rstrip() for f in _with_helpers(function)
            )
            self._code = "\n\n\n".join(parts)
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
