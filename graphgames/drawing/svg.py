"""Shapes as SVG. Every piece of text is escaped here."""

from collections.abc import Iterable, Mapping
from html import escape
from itertools import groupby

from graphgames.drawing import glyphs
from graphgames.drawing.geometry import Body, Box, Curve
from graphgames.drawing.scene import Key, Meaning, Outline, Shape, Text
from graphgames.drawing.theme import LOOKS

_MERGED = {"twig", "fruit", "wire", "stem"}  # these come by the thousand, and one path holds many
SWATCH_BOX = "-36 -29 72 58"


def frozen(shapes: Iterable[Shape], state: Mapping[Key, str]) -> str:
    """The shapes as they look in one state."""
    shown: list[tuple[Shape, str]] = []
    for shape in shapes:
        now = state.get(shape.key, "") if shape.key else ""
        if isinstance(shape, Text) and shape.says:
            shape = shape._replace(text=state.get(shape.says, ""))
        if (now or not shape.grows) and (isinstance(shape, Outline) or shape.text):
            shown.append((shape, now))
    parts = []
    for (kind, now), run in groupby(shown, lambda pair: (pair[0].kind, pair[1])):
        alike = [shape for shape, _ in run]
        if kind in _MERGED:
            alike = [Outline(kind, "".join(s.path for s in alike if isinstance(s, Outline)))]
        parts += [_element(shape, kind, f' data-s="{now}"' if now else "") for shape in alike]
    return "".join(parts)


def live(shapes: Iterable[Shape], numbers: Mapping[Key, int]) -> str:
    """The shapes before the first step, tagged with the numbers of the keys that steps will set."""
    parts = []
    for shape in shapes:
        tags = ""
        if shape.key and shape.key in numbers:
            tags = f' data-k="{numbers[shape.key]}" data-s=""'
        elif shape.grows:
            continue
        if isinstance(shape, Text) and shape.says and shape.says in numbers:
            tags += f' data-t="{numbers[shape.says]}"'
        parts.append(_element(shape, shape.kind + " grows" * shape.grows, tags))
    return "".join(parts)


def _element(shape: Shape, classes: str, tags: str) -> str:
    if isinstance(shape, Text):
        x, y = shape.at.real, shape.at.imag + 0.355 * LOOKS[shape.kind].size
        return f'<text class="{classes}"{tags} x="{x:.1f}" y="{y:.1f}">{escape(shape.text)}</text>'
    end = f"><title>{escape(shape.tip)}</title></path>" if shape.tip else "/>"
    return f'<path class="{classes}"{tags} d="{shape.path}"{end}'


def swatch(meaning: Meaning) -> str:
    """A small sample of what a legend entry explains, to fit SWATCH_BOX."""
    kind, key = meaning.kind, ("sample",)
    shapes: list[Shape]
    if kind in ("left", "right"):
        outward = -1 if kind == "left" else 1
        circle = frozen([Outline("node", Body(-14 * outward).outline())], {})
        digit = frozen([Text(kind, 4.5 * outward, "1")], {})
        return f'{circle}<g transform="scale(2.2)">{digit}</g>'
    if kind in ("edge", "streak", "blame"):
        line = Outline(kind, Curve.bent(-17, 17, 0).outline(), key)
        return f'<g transform="scale(1.9)">{frozen([line], {key: meaning.state})}</g>'
    if kind == "window":
        return f'<g transform="scale(2.2)">{frozen([Text(kind, 0, "[α,β]")], {})}</g>'
    bud = Box(-22, -16, 22, 16)
    paths = {
        "diamond": Body(0).diamond(),
        "fold": glyphs.fold(bud),
        "star": glyphs.star(0, 22),
        "route": glyphs.line(-14, 14),
        **{f"badge-{i}": glyphs.badge(i, Box(-3, 0, 3, 0), 15) for i in range(3)},
        "fork": glyphs.circle(0, 10),
        "end": glyphs.cross(0, 13),
        "queen": glyphs.crown(0, 56),
        **dict.fromkeys(("bud", "load", "cell"), bud.outline(6)),
        **dict.fromkeys(("square", "attacked"), Body(0).box.outline(2)),
    }
    shapes = [Outline(kind, paths.get(kind, Body(0).outline()), key)]
    if kind == "bud":
        shapes += [Outline("stop", glyphs.stop(bud), key), Outline("cut", glyphs.cut(bud), key)]
    return frozen(shapes, {key: meaning.state})
