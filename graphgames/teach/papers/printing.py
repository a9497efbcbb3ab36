"""Printing a paper or its key, as HTML or as LaTeX.

Each problem becomes a few blocks, which are placed on pages by estimates of their heights. All
lengths are in millimetres. The templates are given the answers only for a key.
"""

import re
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import accumulate
from math import ceil
from pathlib import Path
from typing import Any, NamedTuple

from graphgames.animation.drawing.geometry import text_width
from graphgames.animation.drawing.poster import Poster
from graphgames.animation.player import export
from graphgames.animation.player.html import image
from graphgames.support.atomic_write import write_whole
from graphgames.support.errors import InputError, warn
from graphgames.teach import jinja_environment, render
from graphgames.teach.papers.paper import SIGN, Paper, ProblemRecord, poster_of

WIDTH, HEIGHT, HEADING = 176, 243, 13  # these fit both A4 and Letter
LINE, SMALL_LINE, TABLE_ROW = 5.0, 4.05, 8.4
LEAST_ROOM = 0.5  # of what a problem asks for. It also gets a share of what its page has left.
MOST_ROOM_BELOW = 40  # a problem that asks for more room than this has it beside its figure

TRACE_ROW = 7.2
# An empty trace must not give the answer away, so its sizes are rounded up to these.
ROW_MULTIPLE, WIDTH_MULTIPLE = 5, 11

BlanksTable = tuple[Sequence[str], dict[str, Sequence[str]]]


@dataclass
class StatementBlock:
    """A problem's words and its figure, with room for the working."""

    number: int
    title: str
    task: str
    rule: str
    room: int
    figure: str = ""
    width: int = 0
    figure_height: float = 0

    @property
    def is_beside(self) -> bool:
        return self.room > MOST_ROOM_BELOW

    @property
    def space(self) -> int:
        """Return the height that the figure and the working share."""
        figure, room = self.figure_height + 4 * bool(self.figure), self.room * LEAST_ROOM
        return ceil(max(figure, room) if self.is_beside else figure + room)

    @property
    def height(self) -> float:
        return 13 + LINE * _line_count(f"{self.task} {self.rule}", 3.3, WIDTH) + self.space


@dataclass
class TraceBlock:
    """Some rows of a trace table. On a paper they are empty."""

    note: str
    headings: Sequence[str]
    widths: Sequence[int]
    rows: Sequence[Sequence[str]]
    least_row: float = TRACE_ROW  # an empty row is as high as the highest of the key's

    @property
    def height(self) -> float:
        note = LINE * _line_count(self.note, 3.3, WIDTH) if self.note else 0
        heading = self.row_height(self.headings)
        return 3 + note + heading + sum(map(self._printed_height, self.rows))

    def split(self, room: float) -> tuple["TraceBlock", "TraceBlock"]:
        """Return the rows that fit in this height, which are at least one, and then the rest."""
        room -= replace(self, rows=[]).height
        totals = accumulate(map(self._printed_height, self.rows))
        fitting = max(1, sum(total <= room for total in totals))
        first, rest = self.rows[:fitting], self.rows[fitting:]
        return replace(self, rows=first), replace(self, note="", rows=rest)

    def _printed_height(self, row: Sequence[str]) -> float:
        return max(self.least_row, self.row_height(row))

    def row_height(self, row: Sequence[str]) -> float:
        cells = zip(row, self.widths, strict=True)
        lines = max(_line_count(text, 3.5, width - 2) for text, width in cells)
        return TRACE_ROW + LINE * (lines - 1)


@dataclass
class BlanksBlock:
    """A problem's tables and prompts. On a paper, their answers are empty."""

    tables: list[BlanksTable]
    asks: dict[str, str]
    cell: int  # the width of one in the tables

    @property
    def height(self) -> float:
        tables = sum(3 + TABLE_ROW * (1 + len(rows)) for _, rows in self.tables)
        asks = (_line_count(f"{k}: {v or '_' * 20}", 3.6, WIDTH) for k, v in self.asks.items())
        return 4 + tables + sum(5 + LINE * lines for lines in asks)


@dataclass
class WorkingBlock:
    """Some of a key's steps, in two columns."""

    first: int
    steps: Sequence[Sequence[str]]

    @property
    def height(self) -> float:
        heights = [*map(_step_height, self.steps)]
        return 5 + (sum(heights) + max(heights)) / 2


Block = StatementBlock | TraceBlock | BlanksBlock | WorkingBlock


@dataclass
class Page:
    left: float
    blocks: list[Block] = field(default_factory=list)


def paginate(problems: list[tuple[list[Block], Sequence[Sequence[str]]]]) -> list[Page]:
    """Place each problem's blocks, on one page if they can be, and then its working."""
    pages = [Page(HEIGHT - HEADING)]

    def make_room(height: float) -> None:
        if height > pages[-1].left and pages[-1].blocks:
            pages.append(Page(HEIGHT))

    def room_left() -> float:
        return pages[-1].left if pages[-1].left > 40 else HEIGHT

    def place(block: Block) -> None:
        make_room(block.height)
        pages[-1].blocks.append(block)
        pages[-1].left -= block.height

    for blocks, steps in problems:
        make_room(sum(block.height for block in blocks))
        for block in blocks:
            while isinstance(block, TraceBlock) and block.height > room_left() and block.rows[1:]:
                first, block = block.split(room_left())
                place(first)
            place(block)
        done = 0
        while done < len(steps):
            heights = accumulate(map(_step_height, steps[done:]))
            fitting = max(1, sum(total <= 2 * (room_left() - 15) for total in heights))
            place(WorkingBlock(done + 1, steps[done : done + fitting]))
            done += fitting
    return pages


def trace_block(trace: list[list[str]], note: str, is_key: bool) -> TraceBlock:
    """Lay out a trace table, which has its headings and then its rows."""
    headings, *rows = trace
    wants = [_width_wanted(*column) for column in zip(*trace, strict=True)]
    if (widest := max(wants)) > 4 * WIDTH_MULTIPLE:  # it is a list, which can wrap
        wants[wants.index(widest)] = max(4 * WIDTH_MULTIPLE, WIDTH - 2 - sum(wants) + widest)
    widths = [int((WIDTH - 2) * want / sum(wants)) for want in wants]
    filled = TraceBlock(note, headings, widths, rows)
    if is_key:
        return filled
    return replace(
        filled,
        note=f"{note} You may not need every row.".strip(),
        rows=[[""] * len(headings)] * max(2, ceil(len(rows) / ROW_MULTIPLE)) * ROW_MULTIPLE,
        least_row=max(map(filled.row_height, rows), default=TRACE_ROW),
    )


def _width_wanted(heading: str, *cells: str) -> float:
    """Return the width for a column that is filled in by hand. Its heading may take two lines."""
    longest_word = max(text_width(word, 4) for word in [*heading.split(), ""])
    written = 5 + max((text_width(cell, 3.7) for cell in cells), default=0)
    if any(cell.count(", ") > 2 for cell in cells):  # a list grows the most in handwriting
        written *= 1.5
    rounded = min(max(2, ceil(written / WIDTH_MULTIPLE)), 10) * WIDTH_MULTIPLE
    return max(5 + longest_word, 5 + text_width(heading, 4) / 2, rounded)


def split_table(columns: Sequence[str], rows: Mapping[str, Sequence[str]]) -> Iterator[BlanksTable]:
    """Split a table into as many as it takes to fit the width of the page."""
    each = max(1, int((WIDTH - 30) // cell_width(columns)))
    for start in range(0, len(columns) if rows else 0, each):
        part = slice(start, start + each)
        yield columns[part], {label: row[part] for label, row in rows.items()}


def cell_width(columns: Sequence[str]) -> int:
    """Return the width of a cell, in which an answer may be the name of any column."""
    return ceil(max([11, *(4.5 + text_width(text, 3.6) for text in columns)]))


def _step_height(step: Sequence[str]) -> float:
    return SMALL_LINE * _line_count(" ".join(step), 2.9, 79)


def _line_count(text: str, size: float, width: float) -> int:
    return max(1, ceil(text_width(text, size) / width))


TEXT_WIDTH, LOWEST_FIGURE, TALLEST_FIGURE = 170, 54, 85  # millimetres

# TeX reads the name on its command line as TeX, and looks up $HOME and the like.
_NOT_IN_A_NAME = re.compile(r'[%\\~"\x00-\x1f\x7f]|\^\^|  |^[-&|*]|\$[A-Z{]')
_SIGNS = {
    **{sign: f"\\{sign}" for sign in "%&#_"},
    "$": r"{\upshape\char36}",  # the usual command wants a font that a small TeX lacks
    **{sign: f"${sign}$" for sign in "<>|"},
    **{"{": r"$\{$", "}": r"$\}$", "\\": r"$\backslash$", "~": r"\~{}", "^": r"\^{}"},
    **{"[": "{[}", "]": "{]}", "–": "--", "“": "``", "”": "''", '"': "''", "…": r"\ldots{}"},
    **{"−": "$-$", "→": r"$\to$", "≥": r"$\ge$", "≤": r"$\le$", "∞": r"$\infty$"},
    **{"α": r"$\alpha$", "β": r"$\beta$", "π": r"$\pi$", "≠": r"$\ne$", "×": r"$\times$"},
    **{"\n": " ", "√": r"$\surd$", "∈": r"$\in$", "←": r"$\gets$"},
}
_BEYOND_PDFLATEX = re.compile("[^\0-\u017f‘’—]")
# Given a figure and a name for it, this returns what the template needs to show it.
_PlaceFigure = Callable[[Poster, str], str]


def _escape_latex(value: object) -> str:
    return str(value).translate(str.maketrans(_SIGNS))


@cache
def _latex_template() -> Any:
    environment = jinja_environment().overlay(
        *("<%", "%>", "<<", ">>", "<#", "#>"),  # LaTeX has its own use for braces
        autoescape=False,
        keep_trailing_newline=True,
        finalize=_escape_latex,
    )
    return environment.get_template("paper.tex")


def is_a_printout(content: bytes) -> bool:
    """Return whether a file is a paper or a key, as HTML or as LaTeX."""
    return b'class="gg-sheet' in content or rb"\newcommand{\ask}" in content


class Printout(NamedTuple):
    """A paper as the students get it, or else its key."""

    paper: Paper
    is_key: bool

    def html(self) -> str:
        return render("paper.html", **self._values(lambda picture, _: image(picture, themed=False)))

    def page(self) -> str:
        """Return a whole page. A key has the sign in its title, which a printed PDF then keeps."""
        about = {"is_key": self.is_key, "title": self.paper.title, "sign": SIGN}
        return render("paper_page.html", sheet=self.html(), **about)

    def latex(self, path: Path) -> str:
        """Return the LaTeX source for this path, and write the figures that it names."""
        if unreadable := _NOT_IN_A_NAME.search(path.name):
            plain = re.sub(r"[^\w.]+", "-", path.stem).strip("-") or "exam"
            raise InputError(
                f'Cannot save as "{path}": pdflatex cannot open a file with "{unreadable[0]}" '
                f'there in its name. Choose another, such as "{plain}.tex".'
            )
        stem = re.sub(r"[^A-Za-z0-9-]+", "-", path.stem).strip("-")
        if stem != path.stem:  # two names must not come to share their figures
            stem += f"-{zlib.crc32(path.stem.encode()):x}"
        folder = f"{stem}-{'answers' if self.is_key else 'figures'}"
        ending = f"% {SIGN}\n".encode() if self.is_key else b""
        figures: dict[str, bytes] = {}

        def add_figure(picture: Poster, name: str) -> str:
            figures[f"{folder}/{name}.pdf"] = export.pdf(picture) + ending
            return f"{folder}/{name}.pdf"

        text: str = _latex_template().render(**self._values(add_figure))
        if sign := _BEYOND_PDFLATEX.search(text):
            warn(
                f'pdflatex cannot set "{sign[0]}". Compile "{path}" with lualatex and a font that '
                "has it, or save as .html and print that."
            )
        for name, content in figures.items():  # only now, so that a failure spares the older set
            write_whole(path.parent / name, content)
        return text

    def _values(self, place: _PlaceFigure) -> dict[str, Any]:
        versions = {
            letter: paginate(
                [
                    (self._blocks(each, number, letter, place), each.working if self.is_key else [])
                    for number, each in enumerate(problems, 1)
                ]
            )
            for letter, problems in self.paper.by_letter().items()
        }
        about = {"title": self.paper.title, "code": self.paper.code, "is_key": self.is_key}
        return {"versions": versions, "sign": SIGN, **about}

    def _blocks(
        self, problem: ProblemRecord, number: int, letter: str, place: _PlaceFigure
    ) -> list[Block]:
        """Lay out one problem. Unless this is the key, its answers are left out here."""
        is_key = self.is_key
        room = 0 if is_key else problem.room
        statement = StatementBlock(number, problem.title, problem.task, problem.rule, room)
        if figure := problem.key_figure if is_key else problem.figure:
            picture = poster_of(figure)
            scale = self._scale(picture, has_trace=bool(problem.trace))
            statement.figure = place(picture, f"{letter}{number}")
            statement.width = round(scale * picture.width)
            statement.figure_height = scale * picture.height
        rows = {k: row if is_key else [""] * len(row) for k, row in problem.rows.items()}
        blanks = BlanksBlock(
            list(split_table(problem.columns, rows)),
            {prompt: answer if is_key else "" for prompt, answer in problem.asks.items()},
            cell_width(problem.columns),
        )
        if problem.trace:
            return [statement, trace_block(problem.trace, problem.trace_note, is_key), blanks]
        return [statement, blanks]

    def _scale(self, picture: Poster, has_trace: bool) -> float:
        """Return the millimetres for each pixel of a figure."""
        usual = 0.21 if self.is_key else 0.23
        if has_trace:
            usual = 0.18
        if not self.is_key:  # a low figure is enlarged, to leave room to write on it
            usual = max(usual, min(0.3, LOWEST_FIGURE / picture.height))
        return min(usual, TEXT_WIDTH / picture.width, TALLEST_FIGURE / picture.height)
