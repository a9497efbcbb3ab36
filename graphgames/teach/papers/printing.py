"""A worksheet as HTML and as LaTeX. A paper's templates are never given the answers."""

import re
import warnings
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from graphgames.animation.drawing.layers import Poster
from graphgames.animation.player import export
from graphgames.animation.player.html import image
from graphgames.support.atomic_write import write_whole
from graphgames.support.errors import InputError
from graphgames.teach import jinja_environment, render
from graphgames.teach.papers.keys import SIGN
from graphgames.teach.papers.pages import (
    BlanksBlock,
    Block,
    StatementBlock,
    cell_width,
    paginate,
    split_table,
    trace_block,
)
from graphgames.teach.papers.paper import Paper
from graphgames.teach.papers.records import Record, poster_of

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


class Sheet(NamedTuple):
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
            warnings.warn(
                f'pdflatex cannot set "{sign[0]}". Compile "{path}" with lualatex and a font that '
                "has it, or save as .html and print that.",
                stacklevel=5,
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
        self, problem: Record, number: int, letter: str, place: _PlaceFigure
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
