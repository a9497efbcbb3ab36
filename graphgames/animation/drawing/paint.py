"""Posters as PDF and as pixels, painted by matplotlib. Import this only when one is wanted."""

import io
import logging
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import Any

from fontTools.pens.recordingPen import RecordingPen
from fontTools.svgLib.path import parse_path
from matplotlib import style
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font
from matplotlib.path import Path
from matplotlib.textpath import TextPath, text_to_path
from matplotlib.transforms import Affine2D
from PIL import Image

from graphgames.animation.drawing import theme
from graphgames.animation.drawing.poster import Poster
from graphgames.animation.drawing.scene import Text
from graphgames.animation.drawing.theme import Look
from graphgames.support.errors import warn

POINTS_IN_A_PIXEL = 0.75
_CODES = {"moveTo": Path.MOVETO, "lineTo": Path.LINETO, "curveTo": Path.CURVE4}


def pdf(pages: Iterable[Poster], title: str, texts: Iterable[str]) -> bytes:
    """Return a PDF of vectors and searchable text. `texts` must cover the text on its pages."""
    inches, file = POINTS_IN_A_PIXEL / 72, io.BytesIO()
    about = {"Title": title, "Creator": "graphgames", "CreationDate": None}
    # Publishers ask for TrueType, which is type 42, but a further font may be of another kind.
    with (
        _matplotlib_settings(3 if any(map(fallback_families, texts)) else 42),
        PdfPages(file, metadata=about) as book,
    ):
        for poster in pages:
            figure = Figure((poster.width * inches, poster.height * inches))
            figure.add_artist(_PosterArtist(poster))
            book.savefig(figure)
    return file.getvalue()


class _PosterArtist(Artist):
    def __init__(self, poster: Poster) -> None:
        super().__init__()
        self.poster = poster

    def draw(self, renderer: Any) -> None:
        _paint(self.poster, renderer, POINTS_IN_A_PIXEL, keeps_text=True)


def pixels(poster: Poster, zoom: float) -> Image.Image:
    """Paint a poster as an image, with `zoom` pixels for each of its units."""
    size = round(poster.width * zoom), round(poster.height * zoom)
    renderer = RendererAgg(*size, 72)
    with _matplotlib_settings():
        _paint(poster, renderer, zoom, keeps_text=False)
    paper = Image.new("RGBA", size, theme.light("paper"))
    painted = Image.frombytes("RGBA", size, bytes(renderer.buffer_rgba()))
    return Image.alpha_composite(paper, painted).convert("RGB")


@contextmanager
def _matplotlib_settings(font_type: int = 42) -> Iterator[None]:
    """Override the user's matplotlib style, and silence the warnings that `font` words better."""
    log = logging.getLogger("matplotlib.font_manager")
    level = log.level
    log.setLevel(logging.ERROR)
    try:
        with style.context(["default", {"pdf.fonttype": font_type}]), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing")
            yield
    finally:
        log.setLevel(level)


def _paint(poster: Poster, renderer: Any, zoom: float, keeps_text: bool) -> None:
    for shapes, shift, scale in poster.layers:
        place = Affine2D().scale(scale).translate(shift.real, shift.imag - poster.height)
        place.scale(zoom, -zoom)
        for shape, state in shapes:
            look = theme.look(shape.kind, state, poster.looks)
            if isinstance(shape, Text):
                _paint_text(renderer, shape, look, place, scale * zoom, keeps_text)
            elif shape.path:
                _fill_and_stroke(renderer, _path(shape.path), look, place, scale * zoom)


def _fill_and_stroke(renderer: Any, path: Path, look: Look, place: Any, scale: float) -> None:
    if not (look.fill or look.stroke):
        return
    pen = renderer.new_gc()
    pen.set_snap(False)
    pen.set_capstyle("round")
    pen.set_joinstyle("round")
    pen.set_linewidth(look.width * scale if look.stroke else 0)
    pen.set_foreground(to_rgba(theme.light(look.stroke or look.fill), look.opacity))
    if look.dash:
        pen.set_dashes(0, [float(length) * scale for length in look.dash.split()])
    fill = to_rgba(theme.light(look.fill), look.opacity) if look.fill else None
    renderer.draw_path(pen, path, place, fill)
    pen.restore()


def _paint_text(
    renderer: Any, text: Text, look: Look, place: Any, scale: float, keeps_text: bool
) -> None:
    """Paint a line of text. Its stroke goes under the letters, to clear what lies behind them."""
    runs = [(text.text, look.bold), (text.stress, True)]
    runs = [(words, bold) for words, bold in runs if words]
    shaped = [_letters(words, look.size, bold, look.italic) for words, bold in runs]
    before = {"start": 0, "middle": 0.5, "end": 1}[look.anchor] * sum(w for _, w in shaped)
    x, y = text.at.real - before, text.at.imag + theme.BASELINE * look.size
    for (words, bold), (letters, width) in zip(runs, shaped, strict=True):
        here = Affine2D().scale(1, -1).translate(x, y) + place
        _fill_and_stroke(renderer, letters, look._replace(fill=""), here, scale)
        if not keeps_text:
            _fill_and_stroke(renderer, letters, look._replace(stroke=""), here, scale)
        elif look.fill:
            pen, face = renderer.new_gc(), font(words, look.size * scale, bold, look.italic)
            pen.set_foreground(theme.light(look.fill))
            renderer.draw_text(pen, *place.transform((x, y)), words, face, 0)
            pen.restore()
        x += width


@lru_cache(maxsize=2_000)
def _letters(words: str, size: float, bold: bool, italic: bool) -> tuple[Path, float]:
    """Return the outlines of some text, and its width."""
    face = font(words, size, bold, italic)
    with_bar, bar = (
        text_to_path.get_text_width_height_descent(text, face, ismath=False)[0]
        for text in (f"|{words}|", "||")  # so that spaces at the ends count
    )
    if not words.strip():
        return _path("M0 0"), with_bar - bar
    outlines = TextPath((0, 0), words.replace("$", r"\$"), prop=face)  # no formulas
    return Path(outlines.vertices, outlines.codes), with_bar - bar


@lru_cache(maxsize=20_000)
def _path(svg_path: str) -> Path:
    """Convert an SVG path to a matplotlib one."""
    pen = RecordingPen()
    parse_path(svg_path, pen)
    points: list[tuple[float, float]] = []
    codes = []
    for command, places in pen.value:
        if command != "endPath":
            points += places or [(0, 0)]
            codes += [_CODES.get(command, Path.CLOSEPOLY)] * (len(places) or 1)
        if command == "lineTo" and points[-1] == points[-2]:  # a dot, which Agg would leave out
            points[-1] = points[-1][0] + 0.01, points[-1][1]
    return Path(points, codes)


_LIKE_ARIAL = ("Arial", "Liberation Sans", "Helvetica", "Arimo")
_BUNDLED, _BUNDLED_SHRINK = "DejaVu Sans", 0.88  # it is wider than the layouts allow for


def font(text: str, size: float, bold: bool, italic: bool) -> FontProperties:
    """Return the font that a browser would use for this text, if this machine has it.

    A fallback family is added for each character that the usual ones lack.
    """
    families = _usual_families()
    size *= _BUNDLED_SHRINK if families[0] == _BUNDLED else 1
    more = fallback_families(text)
    if "" in more:
        warn(
            f'No font on this machine has every character of "{text}", so boxes stand for some. '
            "Install a font that has them, such as Noto Sans, or save as .svg."
        )
    return FontProperties(
        family=[*families, *filter(None, more)],
        size=size,
        weight="bold" if bold else "normal",
        style="italic" if italic else "normal",
    )


def fallback_families(text: str) -> list[str]:
    """Return the extra families that the text needs. One is "" if no font has some character."""
    needed = dict.fromkeys(_family_with(c) for c in text if not c.isascii())
    return [name for name in needed if name not in _usual_families()]


@cache
def _usual_families() -> list[str]:
    present = fontManager.get_font_names()
    return [*[name for name in _LIKE_ARIAL if name in present][:1], _BUNDLED]


@cache
def _family_with(character: str) -> str:
    """Return the name of a family that has this character, or "" if there is none."""
    names = sorted(fontManager.get_font_names(), key=lambda name: ("Sans" not in name, name))
    for name in [*_usual_families(), *names]:
        if name.startswith("Last Resort"):
            continue
        try:
            if get_font(findfont(FontProperties(family=[name]))).get_char_index(ord(character)):
                return name
        except (OSError, RuntimeError):  # removed since matplotlib listed it, or only a bitmap
            continue
    return ""
