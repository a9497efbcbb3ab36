"""A worksheet as HTML and as LaTeX. A paper's templates are never given the answers."""

import re
import warnings
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, PackageLoader

from graphgames.drawing.layers import Poster
from graphgames.drawing.poster import figure
from graphgames.player import export
from graphgames.player.html import image
from graphgames.support.atomic_write import write_whole
from graphgames.support.errors import InputError
from graphgames.worksheets import pages
from graphgames.worksheets.keys import FIGURE_MARK
from graphgames.worksheets.problem import Problem

TEXT_WIDTH, TALLEST = 170, 85  # millimetres
TITLE = "Graphs and games"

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


def _tex(value: object) -> str:
    return str(value).translate(str.maketrans(_SIGNS))


_LOADER = PackageLoader("graphgames.worksheets")
_HTML = Environment(loader=_LOADER, autoescape=True, trim_blocks=True, lstrip_blocks=True)
_LATEX = Environment(
    *("<%", "%>", "<<", ">>", "<#", "#>"),  # LaTeX has its own use for braces
    loader=_LOADER,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
    finalize=_tex,
)


class Sheet(NamedTuple):
    """A key gives its seed. A paper has none, since the seed would make the key."""

    papers: dict[str, list[Problem]]
    seed: int | None
    title: str

    def html(self) -> str:
        return self._filled(_HTML, "sheet.html", lambda p, _: image(p, themed=False))

    def page(self) -> str:
        return _HTML.get_template("page.html").render(
            sheet=self.html(), seed=self.seed, title=self.title
        )

    def latex(self, path: Path) -> str:
        """Writes the figures that it names."""
        if unreadable := _NOT_IN_A_NAME.search(path.name):
            plain = re.sub(r"[^\w.]+", "-", path.stem).strip("-") or "exam"
            raise InputError(
                f'Cannot save as "{path}": pdflatex cannot open a file with "{unreadable[0]}" '
                f'there in its name. Choose another, such as "{plain}.tex".'
            )
        stem = re.sub(r"[^A-Za-z0-9-]+", "-", path.stem).strip("-")
        if stem != path.stem:  # two names must not come to share their figures
            stem += f"-{zlib.crc32(path.stem.encode()):x}"
        folder = f"{stem}-{'figures' if self.seed is None else 'answers'}"
        mark = b"" if self.seed is None else FIGURE_MARK
        figures: dict[str, bytes] = {}

        def drawn(picture: Poster, name: str) -> str:
            figures[f"{folder}/{name}.pdf"] = export.pdf(picture) + mark
            return f"{folder}/{name}.pdf"

        text = self._filled(_LATEX, "sheet.tex", drawn)
        if sign := _BEYOND_PDFLATEX.search(text):
            warnings.warn(
                f'pdflatex cannot set "{sign[0]}". Compile "{path}" with lualatex and a font that '
                "has it, or save as .html and print that.",
                stacklevel=5,
            )
        for name, content in figures.items():  # only now, so that a failure spares the older set
            write_whole(path.parent / name, content)
        return text

    def _filled(self, kind: Environment, template: str, place: Callable[[Poster, str], str]) -> str:
        papers = {}
        for letter, problems in self.papers.items():
            sections = [self._section(p, i, letter, place) for i, p in enumerate(problems, 1)]
            workings = [[] if self.seed is None else problem.working for problem in problems]
            papers[letter] = pages.paged(sections, workings)
        return kind.get_template(template).render(papers=papers, seed=self.seed, title=self.title)

    def _section(
        self, problem: Problem, number: int, letter: str, place: Callable[[Poster, str], str]
    ) -> pages.Section:
        is_key = self.seed is not None
        rows = {k: row if is_key else [""] * len(row) for k, row in problem.rows.items()}
        section = pages.Section(
            number,
            problem.title,
            problem.task,
            problem.rule,
            list(pages.tables(problem.columns, rows)),
            {prompt: answer if is_key else "" for prompt, answer in problem.asks.items()},
            room=0 if is_key else problem.room,
            cell=pages.cell_width(problem.columns),
        )
        scene = problem.run if is_key else problem.given
        if scene and any(panel.place != "below" for panel in scene.panels):
            picture = figure(scene, is_key)
            usual = 0.21 if is_key else 0.23
            scale = min(usual, TEXT_WIDTH / picture.width, TALLEST / picture.height)
            section.figure = place(picture, f"{letter}{number}")
            section.width = round(scale * picture.width)
            section.figure_height = scale * picture.height
        return section
