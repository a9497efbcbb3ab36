"""The words of one comment, with expressions in braces as in an f-string."""

import ast
from collections.abc import Callable
from types import CodeType
from typing import Any, NamedTuple

from graphgames.support.text import brief, shorten

LONGEST_VALUE = 160
_CONVERSIONS: dict[int, Callable[[Any], str]] = {ord("r"): repr, ord("s"): str, ord("a"): ascii}


class Braces(NamedTuple):
    code: str
    value: CodeType
    conversion: int
    spec: CodeType | None


class Filled(NamedTuple):
    """Braces that have been worked out."""

    value: Any
    text: str


Wording = list[str | Braces]
Words = list[str | Filled]


def parse(text: str) -> Wording:
    """Raises SyntaxError."""
    quotes = "'''" if '"""' in text else '"""'
    tree: Any = ast.parse(f"rf{quotes}{text} {quotes}", mode="eval").body
    return [
        str(part.value) if isinstance(part, ast.Constant) else _braces(part)
        for part in getattr(tree, "values", [tree])
    ]


def _braces(part: ast.FormattedValue) -> Braces:
    spec = _compiled(part.format_spec) if part.format_spec else None
    return Braces(ast.unparse(part.value), _compiled(part.value), part.conversion, spec)


def _compiled(expression: ast.expr) -> CodeType:
    return compile(ast.Expression(expression), "<comment>", "eval")


def fill(wording: Wording, variables: dict[str, Any]) -> Words:
    """What a value says is never looked at again, so braces or colons in it stay text."""
    return [part if isinstance(part, str) else _filled(part, variables) for part in wording]


def _filled(braces: Braces, variables: dict[str, Any]) -> Filled:
    shown = value = eval(braces.value, variables)
    if braces.conversion in _CONVERSIONS:
        shown = _CONVERSIONS[braces.conversion](shown)
    if braces.spec:
        shown = format(shown, eval(braces.spec, variables))
    return Filled(value, shorten(shown if isinstance(shown, str) else brief(shown), LONGEST_VALUE))


def joined(words: Words) -> str:
    return "".join(part if isinstance(part, str) else part.text for part in words).strip()


def reason_and_verdict(words: Words) -> tuple[str, str]:
    """What follows the last colon is the verdict."""
    for place, part in reversed(list(enumerate(words))):
        if isinstance(part, str) and ": " in part:
            before, _, after = part.rpartition(": ")
            return joined([*words[:place], f"{before}:"]), joined([after, *words[place + 1 :]])
    return joined(words), ""


def prompt_and_answer(words: Words) -> tuple[str, Filled]:
    """The last braces are the answer. In the middle of a sentence they leave a blank."""
    place, answer = [(i, part) for i, part in enumerate(words) if isinstance(part, Filled)][-1]
    before, after = words[:place], words[place + 1 :]
    is_at_the_end = joined(after) in ("", ".") and joined(before).endswith(("?", ":", "."))
    is_at_the_end |= not joined(after)
    return joined(before if is_at_the_end else [*before, "___", *after]), answer
