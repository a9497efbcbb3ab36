"""Source code as coloured HTML, for the player's panel and for a notebook."""

import ast
import collections
import heapq
import inspect
import itertools
import math
import random
import re
import textwrap
from collections.abc import Callable, Iterator
from dataclasses import fields, is_dataclass
from functools import lru_cache
from html import escape
from itertools import count
from typing import Any, NamedTuple

from graphgames.algorithms import __path__ as course_folders
from graphgames.animation.recording.source import Source, source_of, without_comments
from graphgames.support.errors import CycleError, InputError

_LIBRARIES = (collections, heapq, itertools, math, random)  # those that the algorithms use


class Line(NamedTuple):
    """A line of the player's code panel."""

    file: str
    number: int
    indent: int
    html: str


def panel_lines(sources: list[Source]) -> list[Line]:
    """Return the code that ran, less docstrings and blank lines. A helper follows its caller."""
    lines: dict[tuple[str, int], Line] = {}
    for source in sources:
        if source.lines and (source.file, min(source.lines)) not in lines:
            lines.update({(line.file, line.number): line for line in _lines(source)})
    return list(lines.values())


def _lines(source: Source) -> Iterator[Line]:
    is_ours = source.file.startswith(tuple(course_folders))
    texts = _plain_lines(source) if is_ours else without_comments(source)
    code = textwrap.dedent("\n".join(texts.values()).expandtabs(4)).split("\n")
    painted = coloured("\n".join(text.lstrip() for text in code)).split("\n")
    for number, text, html in zip(texts, code, painted, strict=False):
        if text.strip() and number not in source.docstrings:
            yield Line(source.file, number, len(text) - len(text.lstrip()), _in_words(html))


_TOKEN = re.compile(r'<span class="(\w+)">([^<]*)</span>|[^<]+')


def _in_words(html: str) -> str:
    """Group a line's tokens into words, between which a browser may break the line.

    An operator or a keyword stays with what follows it, as in `-alpha`, `- 1` and `if w`. A word
    that is too long for a line by itself breaks after a bracket.
    """
    words, is_joined = [""], False
    for token in _TOKEN.finditer(html):
        kind, text = token[1], token[2] or token[0]
        if text.isspace() and not is_joined:
            words.append("")
        else:
            words[-1] += token[0] + ("<wbr>" if text.endswith(("(", "[")) else "")
            is_joined = kind in ("o", "ow", "k") and text != "="
    return " ".join(f'<span class="word">{word}</span>' for word in words)


def _plain_lines(source: Source) -> dict[int, str]:
    """Return the lines of one of the course's algorithms, without its marks or type annotations.

    This relies on there being no default values in their `def`s.
    """
    texts = dict(source.lines)
    for statement in source.statements.values():
        if statement.mark:
            texts[statement.line] = texts[statement.line].removesuffix(f"  # {statement.mark}")
    for number in list(texts):
        if re.match(r"\s*def ", texts.get(number, "")):
            following = count(number + 1)
            while not texts[number].endswith(":"):  # a header over several lines becomes one
                texts[number] += texts.pop(next(following)).strip()
        if header := re.match(r"(\s*def \w+)\((.*)\) ->", texts.get(number, "")):
            names = re.findall(r"^self\b|\w+(?=:)", header[2])
            texts[number] = f"{header[1]}({', '.join(names)}):"
        elif number in texts:
            texts[number] = re.sub(r"^(\s*(?:self\.)?\w+): [^=]+ =", r"\1 =", texts[number])
    return texts


@lru_cache(maxsize=64)  # an explorer shows the same code after every change
def coloured(code: str) -> str:
    """Return Python code as HTML with syntax highlighting."""
    from pygments import highlight
    from pygments.formatters import HtmlFormatter
    from pygments.lexers import PythonLexer

    return str(highlight(code, PythonLexer(stripnl=False), HtmlFormatter(nowrap=True)))


def _copyable(function: Any) -> str:
    """Return an algorithm of the course with its helpers and imports, so that it runs in a cell."""
    parts, imports, results = [function], set(), set()
    for part in parts:
        for name in re.findall(r"\b\w+\b", re.sub(r'""".*"""', "", _source_text(part))):
            if (value := vars(inspect.getmodule(part)).get(name)) is None or value in parts:
                continue
            if homes := [m for m in _LIBRARIES if getattr(m, name, None) is value]:
                imports.add(f"from {homes[0].__name__} import {name}")
            elif value is CycleError:
                imports.add("from graphgames import CycleError")
            elif is_dataclass(value):
                imports.add("from collections import namedtuple")
                members = " ".join(field.name for field in fields(value))
                results.add(f'\n{name} = namedtuple("{name}", "{members}")')
            elif inspect.isfunction(value) or (
                inspect.isclass(value) and value.__module__ == part.__module__
            ):
                parts.append(value)
    top = "\n".join([*sorted(imports), *sorted(results)])
    return "\n\n\n".join(filter(None, [top, *map(_source_text, parts)]))


def _source_text(part: Any) -> str:
    if inspect.isclass(part):
        return f'class {part.__name__}:\n    """{part.__doc__}"""\n\n{_source_text(part.__init__)}'
    return "\n".join(_plain_lines(source_of(part.__code__)).values())


def _without_hooks(code: str) -> str:
    """Remove the private members of a class that only the package uses, as they teach nothing."""
    [definition] = ast.parse(code).body
    hooks: set[int] = set()  # their lines
    for member in definition.body if isinstance(definition, ast.ClassDef) else ():
        name = re.match(r"(?:@.*\n)*(?:def )?(__repr__|_[a-z]\w*)\b", ast.unparse(member))
        if name and f".{name[1]}" not in code:
            first = [*getattr(member, "decorator_list", ()), member][0]
            hooks.update(range(first.lineno, (member.end_lineno or 0) + 1))
    kept = "\n".join(line for n, line in enumerate(code.split("\n"), 1) if n not in hooks)
    return re.sub(r"\n{3,}", "\n\n", kept).rstrip()


def _with_imports(thing: Any) -> str:
    """Return the source of a game or another part of the package, under the imports it needs."""
    code = _without_hooks(textwrap.dedent(inspect.getsource(thing)))
    home = inspect.getmodule(thing)
    assert home
    used = {node.id for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name)}
    used = (used & vars(home).keys()) - {thing.__name__}
    imports = []
    for statement in ast.parse(inspect.getsource(home)).body:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            statement.names = [n for n in statement.names if (n.asname or n.name) in used]
            used -= {n.asname or n.name for n in statement.names}
            imports += [ast.unparse(statement)] if statement.names else []
    if used:  # what its own module defines
        imports.append(f"from {home.__name__} import {', '.join(sorted(used))}")
    return "\n\n\n".join(filter(None, ["\n".join(imports), code]))


def _example_call(function: Callable[..., Any], example: str) -> str:
    """Write a topic's example as a call, with the name of each argument."""
    *imports, arguments = example.split("\n")
    text = f"f({arguments})"
    call: Any = ast.parse(text, mode="eval").body
    named = zip(inspect.signature(function).parameters, call.args, strict=True)
    parts = [f"{name}={ast.get_source_segment(text, value)}" for name, value in named]
    inside = ", ".join(parts)
    if len(inside) > 64:
        inside = "".join(f"\n    {part}," for part in parts) + "\n"
    if "gg." in arguments:
        imports.insert(0, "import graphgames as gg")
    lines = "\n".join([*imports, f"print({function.__name__}({inside}))"])
    return f'if __name__ == "__main__":  # an example\n{textwrap.indent(lines, "    ")}'


class Listing:
    """A function's source, which displays itself in the notebook's own colours."""

    def __init__(self, function: Callable[..., Any], example: str = "") -> None:
        try:
            if inspect.getfile(function).startswith(tuple(course_folders)):
                self._code = _copyable(function)
            elif str(function.__module__).startswith("graphgames."):
                self._code = _with_imports(function)
            else:
                self._code = textwrap.dedent(inspect.getsource(function)).rstrip()
        except (OSError, TypeError):
            name = getattr(function, "__name__", type(function).__name__)
            raise InputError(
                f"Python has no source for {name}. Show a function from a cell or a .py file."
            ) from None
        if example:
            self._code += f"\n\n\n{_example_call(function, example)}"

    def __repr__(self) -> str:
        return self._code

    def _repr_html_(self) -> str:
        return f'<div class="highlight"><pre>{coloured(self._code)}</pre></div>'


def as_html(value: object) -> str:
    """Return any value's HTML as a notebook would show it, or else its text."""
    from IPython.lib.pretty import pretty

    to_html = getattr(value, "_repr_html_", None)
    html = to_html() if callable(to_html) and not isinstance(value, type) else None
    return html or f'<pre style="white-space:pre-wrap">{escape(pretty(value))}</pre>'
