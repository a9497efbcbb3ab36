"""Finding a function's `# say:` and `# ask:` comments, and the line that each belongs to."""

import ast
import linecache
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from types import CodeType
from typing import Any

from graphgames.animation.recording.source import SAY_OR_ASK, Source, Statement, source_of
from graphgames.student_code.narration import wording
from graphgames.student_code.narration.wording import Braces, Wording
from graphgames.support.errors import InputError
from graphgames.support.text import shorten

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
class Note:
    """All that is said and asked at one statement."""

    says: list[Comment] = field(default_factory=list)
    ask: Comment | None = None
    test: CodeType | None = None  # of an `if` that has its body on the same line


# By a statement's line, and by whether it is for the end of a loop rather than each round of it.
Notes = dict[tuple[int, bool], Note]


def has_comments(functions: Iterable[Any]) -> bool:
    """Raises InputError for one that is badly written, whether or not its line will run."""
    codes = [function.__code__ for function in functions]
    files = {code.co_filename for code in codes}
    if not any(SAY_OR_ASK.search(line) for file in files for line in linecache.getlines(file)):
        return False
    found = [notes_in(source_of(code), code.co_name) for code in codes]
    return any(found)


def notes_in(source: Source, function: str) -> Notes:
    notes: Notes = {}
    for way, comment in _comments(source, function):
        statement, is_after = _owner(source, comment)
        note = notes.setdefault((statement.line, is_after), Note())
        if statement.line in statement.body:
            note.test = _test_of(statement, comment)
        if way == "say":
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
                comment.wording = wording.parse(found[2])
            except SyntaxError as error:
                raise comment.error(
                    f"cannot be read: {error.msg}. Braces hold a Python expression. "
                    "For a brace itself, write it twice."
                ) from None
            yield found[1], comment


def _owner(source: Source, comment: Comment) -> tuple[Statement, bool]:
    """The line that it ends; or else the next; or at the end of a block, the last."""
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
    """Python does not report whether such a body ran, so the test is made once more beforehand."""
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
