"""A function's `# say:` and `# ask:` comments: the line that each belongs to, and its words.

Braces in a comment hold expressions, as in an f-string.
"""

import ast
import linecache
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from types import CodeType
from typing import Any, NamedTuple

from graphgames.animation.recording.source import SAY_OR_ASK, Source, Statement, source_of
from graphgames.support.errors import InputError
from graphgames.support.text import brief, shorten

LONGEST_VALUE = 160
_CONVERSIONS: dict[int, Callable[[Any], str]] = {ord("r"): repr, ord("s"): str, ord("a"): ascii}


class Braces(NamedTuple):
    """One pair of braces in a comment, compiled."""

    code: str
    value: CodeType
    conversion: int
    spec: CodeType | None


class FilledBraces(NamedTuple):
    """The value of one pair of braces, and its text."""

    value: Any
    text: str


Wording = list[str | Braces]
Words = list[str | FilledBraces]


def parse_wording(text: str) -> Wording:
    """Parse a comment's text as an f-string, or raise SyntaxError."""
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


def fill_wording(wording: Wording, variables: dict[str, Any]) -> Words:
    """Work out the braces. A value's text is never parsed, so braces or colons in it stay text."""
    return [part if isinstance(part, str) else _filled(part, variables) for part in wording]


def _filled(braces: Braces, variables: dict[str, Any]) -> FilledBraces:
    shown = value = eval(braces.value, variables)
    if braces.conversion in _CONVERSIONS:
        shown = _CONVERSIONS[braces.conversion](shown)
    if braces.spec:
        shown = format(shown, eval(braces.spec, variables))
    text = shown if isinstance(shown, str) else brief(shown)
    return FilledBraces(value, shorten(text, LONGEST_VALUE))


def joined(words: Words) -> str:
    return "".join(part if isinstance(part, str) else part.text for part in words).strip()


def reason_and_verdict(words: Words) -> tuple[str, str]:
    """Split a caption at its last colon. What follows is the verdict."""
    for place, part in reversed(list(enumerate(words))):
        if isinstance(part, str) and ": " in part:
            before, _, after = part.rpartition(": ")
            return joined([*words[:place], f"{before}:"]), joined([after, *words[place + 1 :]])
    return joined(words), ""


def prompt_and_answer(words: Words) -> tuple[str, FilledBraces]:
    """Split a question from its last braces, which leave a blank in mid-sentence."""
    braces = [(i, part) for i, part in enumerate(words) if isinstance(part, FilledBraces)]
    place, answer = braces[-1]
    before, after = words[:place], words[place + 1 :]
    is_at_the_end = joined(after) in ("", ".") and joined(before).endswith(("?", ":", "."))
    is_at_the_end |= not joined(after)
    return joined(before if is_at_the_end else [*before, "___", *after]), answer


_NEVER_RUN = ("Global", "Nonlocal", "Try")


@dataclass
class Comment:
    function: str
    line: int
    text: str
    wording: Wording = field(default_factory=list)

    @property
    def expressions(self) -> list[str]:
        return [part.code for part in self.wording if isinstance(part, Braces)]

    def error(self, cause: str) -> InputError:
        quoted = shorten(self.text, 70)
        return InputError(f"{self.function}, line {self.line}: the comment “{quoted}” {cause}")


@dataclass
class LineComments:
    """All that is said and asked at one statement."""

    says: list[Comment] = field(default_factory=list)
    ask: Comment | None = None
    test: CodeType | None = None  # of an `if` that has its body on the same line


# By a statement's line, and by whether it is for the end of a loop rather than each round of it.
Notes = dict[tuple[int, bool], LineComments]


def has_comments(functions: Iterable[Any]) -> bool:
    """Return whether any function has such a comment. Raise InputError for a malformed one."""
    codes = [function.__code__ for function in functions]
    files = {code.co_filename for code in codes}
    if not any(SAY_OR_ASK.search(line) for file in files for line in linecache.getlines(file)):
        return False
    found = [notes_in(source_of(code), code.co_name) for code in codes]
    return any(found)


def notes_in(source: Source, function: str) -> Notes:
    notes: Notes = {}
    for verb, comment in _comments(source, function):
        statement, is_after = _owner(source, comment)
        note = notes.setdefault((statement.line, is_after), LineComments())
        if statement.line in statement.body:
            note.test = _test_of(statement, comment)
        if verb == "say":
            note.says.append(comment)
        elif note.ask:
            raise comment.error("is a second question for one line. Move it to another.")
        elif not comment.expressions:
            raise comment.error("has no answer. Put it last, in braces, as in: Which is next? {v}")
        else:
            note.ask = comment
    return notes


def _comments(source: Source, function: str) -> Iterator[tuple[str, Comment]]:
    for number, column in source.comments.items():
        for found in SAY_OR_ASK.finditer(source.lines[number], column):
            comment = Comment(function, number, found[0])
            try:
                comment.wording = parse_wording(found[2])
            except SyntaxError as error:
                raise comment.error(
                    f"cannot be read: {error.msg}. Braces hold a Python expression. "
                    "For a brace itself, write it twice."
                ) from None
            yield found[1], comment


def _owner(source: Source, comment: Comment) -> tuple[Statement, bool]:
    """Return a comment's statement, and whether the comment is for the end of that loop.

    It is the line that the comment ends, or else the next, or at the end of a block the last.
    """
    line, lines = comment.line, source.lines
    running = {
        number: statement
        for number, statement in sorted(source.statements.items())
        if statement.text and statement.kind not in _NEVER_RUN and number not in source.docstrings
    }
    if line in running:
        return running[line], False
    code = (n for n in lines if n > line and lines[n].strip() and lines[n].lstrip()[0] != "#")
    following = next(code, None)
    later = [n for n in running if n > line]
    if later and following and _indent(lines[following]) >= _indent(lines[line]):
        return running[later[0]], False
    before = (s for n, s in reversed(running.items()) if n < line)
    last = next((s for s in before if _indent(lines[s.line]) <= _indent(lines[line])), None)
    if last and (last.kind in ("For", "While") or not last.body):
        return last, bool(last.body)
    raise comment.error("belongs to no line. Put it at the end of one, or just above one.")


def _indent(line: str) -> int:
    return len(line.expandtabs()) - len(line.expandtabs().lstrip())


def _test_of(statement: Statement, comment: Comment) -> CodeType:
    """Compile the test of a one-line `if`, since Python does not report whether its body ran."""
    try:
        [node] = ast.parse(re.sub("^elif", "if", statement.text)).body
    except (SyntaxError, ValueError):
        node = ast.Pass()
    if isinstance(node, ast.If) and not any(map(_may_act, ast.walk(node.test))):
        return compile(ast.Expression(node.test), "<comment>", "eval")
    raise comment.error("is on a line that holds a whole block. Give its body a line of its own.")


def _may_act(node: ast.AST) -> bool:
    is_a_call = isinstance(node, ast.Call) and ast.unparse(node.func) not in ("len", "abs")
    return is_a_call or isinstance(node, ast.NamedExpr)
