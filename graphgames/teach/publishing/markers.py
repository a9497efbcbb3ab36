"""Removing the solutions from one piece of code or Markdown.

A **block** is the lines from a marker such as `### BEGIN SOLUTION` to its `### END SOLUTION`.
A **marked line** ends in a comment such as `# SOLUTION`. Both come from nbgrader and otter.
A **fold** is a <details> element, which a student clicks to open.
A **stub** is the `...` that stands where code was removed.
"""

import ast
import re
from html.parser import HTMLParser
from itertools import accumulate

from graphgames.support.notebooks import parse_cell

STUB = "...  # Your code goes here."
_SPARE_STUB = "...  # (spare stub)"  # it stays only if the code would not parse without it

_KINDS = r"solutions?|answers?|hidden[ _-]?tests?|mark(?:ing)?[ _-]?scheme|ignore"
# The graders' own spelling counts anywhere in a line. Others count only as a whole comment.
MARKER = re.compile(r"\b(BEGIN|END) +(SOLUTION|HIDDEN TEST|MARK SCHEME|IGNORE)S?\b")
_WHOLE_COMMENT = re.compile(
    rf"\s*(?:#|//|%|<!--|==|--|\*\*)\W*(?:(?P<side>begin|start|end)(?: of)?[ _-]*(?P<kind>{_KINDS})"
    rf"|(?P<kind2>{_KINDS})[ _-]+(?P<side2>begin|start|end)s?(?: here)?)(?: no prompt)?\W*",
    re.I,
)
_MARKED_LINE = re.compile(r"#+ *(SOLUTION\b|(?:SEED|IGNORE|HIDDEN(?: TESTS?)?)\W*$)")
_PROMPT_EDGE = re.compile(r"# *(BEGIN|END) PROMPT\s*$")
_STRAY_MARKER = re.compile(
    r"(?i:(?:#|<!--|==) *(?:begin|end)[ _-]*(?:solution|hidden))"
    r"|#+ *(?:SOLUTION\b|HIDDEN(?: TESTS?)?\W*$)|[^#\s] *# *[Ss]olution *$"
    r"|@test_case\(.*hidden=True|[\"']hidden[\"']: True,"  # a file of otter's tests
    r"|^# %%.*tags=.*solution"  # a notebook that jupytext saved as a script
    r"|^(?:```+|:::+) *\{(?:solution|admonition\} *Solution)",  # MyST
    re.M,
)

_ANSWER_WORD = re.compile(
    r"(?<!re)solution|answer|\bsoln?s?\b|spoiler|lösung|antwort|soluci[óo]n|solução|soluzione|respuesta"
    r"|corrigé|réponse",
    re.I,
)
_VAGUE_HEADING = re.compile(r"(?:\W|click|here|to|show|me|it|see|reveal|expand|open|peek)*", re.I)
_QUOTED_CODE = re.compile(
    r"^[ \t]*(?P<fence>```+|~~~+)[^`\n]*\n(?s:.*?)^[ \t]*(?P=fence)[ \t]*$"
    r"|(?P<ticks>`+)[^`\n]+(?P=ticks)",
    re.M,
)
_LESS_THAN = re.compile(r"<(?!!--|/?[A-Za-z][\w-]*(?:\s[^<>]*)?/?>)")  # as in $a<b$


class UnclearSolutionError(Exception):
    """The text may hold a solution that cannot be removed. The message gives cause and fix."""


def code_without_solutions(code: str) -> str:
    """Replace each solution with a stub, and remove hidden tests.

    >>> code_without_solutions("total = max(3,\\n    4)  # SOLUTION\\nprint(total)")
    'total = ...\\nprint(total)'
    """
    left = _without_marked_lines(without_blocks(code, is_code=True))
    refuse_stray_markers(left)
    is_another_language = _parse_in_place(code) is None and code.lstrip().startswith("%%")
    if left != code and _parse_in_place(left) is None and not is_another_language:
        raise UnclearSolutionError(
            "it is not valid Python once its solution is removed. "
            "Put the markers round whole statements"
        )
    while _SPARE_STUB in left:
        shorter = re.sub(rf"[ \t]*{re.escape(_SPARE_STUB)}\n?", "", left, count=1)
        left = shorter if _parse_in_place(shorter) else left.replace(_SPARE_STUB, "...", 1)
    # Otter quotes the code that students start from, so that it does not run in the original.
    return "\n".join(line for line in left.split("\n") if not _PROMPT_EDGE.search(line))


def without_blocks(text: str, is_code: bool = False, placeholder: str = "") -> str:
    """Remove every block. A solution leaves a stub in code, and `placeholder` in Markdown.

    In Markdown, a marker that is quoted in backticks does not count.
    """
    kept: list[str] = []
    block: list[str] = []
    open_kind = ""
    for line in text.split("\n"):
        markers = markers_in(line if is_code else _without_inline_code(line))
        if markers or open_kind:
            block.append(line)
        else:
            kept.append(line)
        for begins, kind in markers:
            if open_kind != ("" if begins else kind):
                raise _unmatched_error(line)
            open_kind = kind if begins else ""
        if block and not open_kind:
            is_asked_for = kind == "solution" and "NO PROMPT" not in block[0].upper()
            if is_code:
                code = (each for each in block if each.strip()[:1] not in ("", "#"))
                stub = STUB if is_asked_for else _SPARE_STUB
                kept.append(_indentation(next(code, block[0])) + stub)
            elif placeholder and is_asked_for:
                kept.append(placeholder)
            block = []
    if open_kind:
        raise _unmatched_error(block[0])
    return "\n".join(kept)


def markers_in(line: str) -> list[tuple[bool, str]]:
    """List a line's markers, each as whether it begins a block, and the block's kind.

    >>> markers_in("# Solution ends here"), markers_in("### BEGIN HIDDEN TESTS")
    ([(False, 'solution')], [(True, 'hidden')])
    """
    found = MARKER.findall(line)
    if not found and (comment := _WHOLE_COMMENT.fullmatch(line)):
        found = [(comment["side"] or comment["side2"], comment["kind"] or comment["kind2"])]
    kinds = {"s": "solution", "a": "solution", "h": "hidden", "m": "scheme", "i": "ignore"}
    return [(side.lower() != "end", kinds[kind[0].lower()]) for side, kind in found]


def marks_a_solution(code: str) -> bool:
    """Return whether code says which part of it is the solution."""
    kinds = (kind for line in code.split("\n") for _, kind in markers_in(line))
    return "solution" in kinds or "SOLUTION" in _MARKED_LINE.findall(code)


def refuse_stray_markers(text: str, is_code: bool = True) -> None:
    """Raise an error if something like a marker is left after the solutions were removed."""
    for line in text.split("\n"):
        if _STRAY_MARKER.search(line if is_code else _without_inline_code(line)):
            raise UnclearSolutionError(
                f'"{line.strip()[:60]}" seems to mark a solution or a hidden test, but not where '
                'it begins and ends. Put it between "# BEGIN SOLUTION" and "# END SOLUTION", or '
                "reword it if students may see it"
            )


def _unmatched_error(line: str) -> UnclearSolutionError:
    return UnclearSolutionError(
        f'"{line.strip()[:60]}" has no partner. '
        "Give each BEGIN one END of its kind, in the same cell"
    )


def _indentation(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def _without_inline_code(line: str) -> str:
    return _QUOTED_CODE.sub("", line)


def _without_marked_lines(code: str) -> str:
    """Remove the whole statement that each marked line is part of, and its body if it has one."""
    lines = dict(enumerate(code.split("\n"), 1))
    tree = _parse_in_place(code) if any(map(_MARKED_LINE.search, lines.values())) else None
    left = dict(lines)
    for number, line in lines.items():
        marker = _MARKED_LINE.search(line)
        if not marker or number not in left or not line[: marker.start()].strip(" \t#"):
            continue
        if line.lstrip().startswith("#"):
            del left[number]
        elif statement := _statement_at(tree, number):
            first, last = _line_range(statement)
            is_asked_for = marker[1] == "SOLUTION" and "NO PROMPT" not in line[marker.start() :]
            stub = _stub_for(statement) if is_asked_for else _SPARE_STUB
            left = {n: text for n, text in left.items() if not first < n <= last}
            left[first] = _indentation(lines[first]) + stub
        else:
            raise UnclearSolutionError(
                f'"{line.strip()[:60]}" is marked, but its statement cannot be found. '
                "Mend the syntax of the code round it"
            )
    return "\n".join(left.values())


def _statement_at(tree: ast.Module | None, line: int) -> ast.stmt | None:
    """Find the outermost statement that starts on a line, or else the innermost that spans it."""
    statements = [node for node in ast.walk(tree) if isinstance(node, ast.stmt)] if tree else []
    spanning = [s for s in statements if _line_range(s)[0] <= line <= _line_range(s)[1]]
    starting = [s for s in spanning if s.lineno == line]
    return next(iter(starting or reversed(spanning)), None)


def _line_range(statement: ast.stmt) -> tuple[int, int]:
    first = min(node.lineno for node in (statement, *getattr(statement, "decorator_list", ())))
    return first, statement.end_lineno or first


def _stub_for(statement: ast.stmt) -> str:
    """Keep the name that is assigned to, so that students know what to define."""
    match statement:
        case ast.Assign([target, *_]) | ast.AnnAssign(target):
            names = target.elts if isinstance(target, ast.Tuple) else [target]
            if all(isinstance(name, ast.Name | ast.Attribute) for name in names):
                return f"{', '.join(map(ast.unparse, names))} = {', '.join(['...'] * len(names))}"
        case ast.Return():
            return "return ..."
    return "..."


def _parse_in_place(cell: str) -> ast.Module | None:
    """Parse a cell with its line numbers unchanged. The body of a %%magic is taken as Python."""
    body = re.sub(r"\A(\s*)%%.*", r"\1", cell)
    # IPython drops blank lines at the top, and joins the lines of a magic that is continued.
    body = re.sub(r"(?m)^[ \t]*[%!](?:.*\\\n)+.*", lambda m: _on_one_line(m[0]), body)
    tree = parse_cell(f"pass\n{body}")
    return tree and ast.increment_lineno(tree, -1)


def _on_one_line(magic: str) -> str:
    return magic.replace("\\\n", " ") + "\n" * magic.count("\n")


class _HiddenParts(HTMLParser):
    """A parser that finds the comments and the folded solutions, as ranges of characters."""

    def __init__(self, text: str, is_markdown: bool) -> None:
        super().__init__()
        self.comments: list[tuple[int, int]] = []
        self.solutions: list[tuple[int, int]] = []
        self.doubt = ""  # why it is unclear where a fold begins or ends, or what it holds
        if is_markdown:
            text = _QUOTED_CODE.sub(lambda code: re.sub("[<>]", " ", code[0]), text)
        self._text = _LESS_THAN.sub(" ", text)
        self._line_starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
        self._open: list[tuple[str, int, list[str]]] = []  # each with its start and its heading
        self._is_in_summary = False
        self.feed(self._text)
        if any(_ANSWER_WORD.search("".join(heading)) for _, _, heading in self._open):
            self.doubt = "a folded solution is never closed. End it with its closing tag"

    def _position(self) -> int:
        line, column = self.getpos()
        return self._line_starts[line - 1] + column

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "summary":
            self._is_in_summary = True
        elif tag in ("details", "div", "span", "section"):
            classes = dict(attrs).get("class") or ""
            heading = [] if self._is_in_summary else re.findall(r"\b(?:solution|spoiler)", classes)
            self._open.append((tag, self._position(), heading))

    def handle_data(self, data: str) -> None:
        folds = [heading for tag, _, heading in self._open if tag == "details"]
        if self._is_in_summary and folds:
            folds[-1].append(data)

    def handle_endtag(self, tag: str) -> None:
        self._is_in_summary &= tag not in ("summary", "details")
        if not (matching := [entry for entry in self._open if entry[0] == tag]):
            if tag == "details":
                self.doubt = "a fold ends that did not begin here. Keep each fold in one cell"
            return
        self._open.remove(matching[-1])
        _, start, heading = matching[-1]
        if _ANSWER_WORD.search("".join(heading)):
            self.solutions.append((start, self._text.index(">", self._position()) + 1))
        elif tag == "details" and _VAGUE_HEADING.fullmatch("".join(heading)):
            self.doubt = 'a fold does not say what it holds. Head it "Solution" or "Hint"'

    def handle_comment(self, data: str) -> None:
        start = self._position()
        self.comments.append((start, self._text.index(">", start + 4 + len(data)) + 1))


def without_comments(markdown: str) -> str:
    """Remove <!-- comments -->, which the author no longer sees but a student could read."""
    return _without_ranges(markdown, _HiddenParts(markdown, is_markdown=True).comments)


def without_folds(text: str, is_markdown: bool = True, is_strict: bool = True) -> str:
    """Remove the folds whose heading speaks of a solution or an answer.

    >>> without_folds("Why? <details><summary><b>1. Answer</b></summary>42</details>")
    'Why?'
    """
    parts = _HiddenParts(text, is_markdown)
    if parts.doubt and is_strict:
        raise UnclearSolutionError(parts.doubt)
    return _without_ranges(text, parts.solutions)


def _without_ranges(text: str, ranges: list[tuple[int, int]]) -> str:
    if not ranges:
        return text
    pieces, position = [], 0
    for start, end in sorted(ranges):
        pieces.append(text[position:start])  # empty if this range is inside the last one
        position = max(position, end)
    return "".join([*pieces, text[position:]]).rstrip()
