"""Shapes as SVG. Every piece of text is escaped here."""

from collections.abc import Iterable, Mapping
from html import escape

from graphgames.animation.drawing import styles, theme
from graphgames.animation.drawing.geometry import xy
from graphgames.animation.drawing.layers import Layer, Poster
from graphgames.animation.drawing.scene import Key, Shape, Text
from graphgames.animation.drawing.theme import LOOKS, Look


def file(poster: Poster, themed: bool = False) -> str:
    """Return a complete SVG file. If it is `themed`, it turns dark with its page."""
    width, height, layers, description, looks = poster
    used = poster.kinds_and_states()
    style = styles.css(theme.light, used, looks)
    if themed:
        style += f"@media (prefers-color-scheme:dark){{{styles.recolouring_css(theme.dark, used)}}}"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img"><desc>{escape(description)}</desc>'
        f'<style>{style}</style><rect class="paper" width="{width}" height="{height}"/>'
        f"{markup(layers, looks)}</svg>"
    )


def markup(layers: Iterable[Layer], looks: Mapping[str, Look] = LOOKS) -> str:
    parts = []
    for shapes, shift, scale in layers:
        inner = "".join(
            _element(s, s.kind, f' data-s="{now}"' if now else "", looks) for s, now in shapes
        )
        place = f"translate({xy(shift)}) scale({scale:.4g})"
        parts.append(f'<g transform="{place}">{inner}</g>' if shift or scale != 1 else inner)
    return "".join(parts)


def live_markup(shapes: Iterable[Shape], numbers: Mapping[Key, int]) -> str:
    """Return the markup for the player, which shows the shapes as they are before the first step.

    Each is tagged with the numbers of the keys that steps will set. The player centres text itself,
    since it may change the size of the type.
    """
    parts = []
    for shape in shapes:
        tags = ""
        if shape.key and shape.key in numbers:
            tags = f' data-k="{numbers[shape.key]}" data-s=""'
        elif shape.grows:
            continue
        if isinstance(shape, Text) and shape.says and shape.says in numbers:
            tags += f' data-t="{numbers[shape.says]}"'
        parts.append(_element(shape, shape.kind + (" grows" if shape.grows else ""), tags))
    return "".join(parts)


def _element(shape: Shape, classes: str, tags: str, looks: Mapping[str, Look] | None = None) -> str:
    """Write one shape. Text is centred from top to bottom if `looks` give its size."""
    if isinstance(shape, Text):
        drop = theme.BASELINE * looks[shape.kind].size if looks else 0
        x, y = shape.at.real, shape.at.imag + drop
        words = escape(shape.text)
        if shape.stress:
            words += f'<tspan font-weight="700">{escape(shape.stress)}</tspan>'
        return f'<text class="{classes}"{tags} x="{x:.1f}" y="{y:.1f}">{words}</text>'
    end = f"><title>{escape(shape.tip)}</title></path>" if shape.tip else "/>"
    return f'<path class="{classes}"{tags} d="{shape.path}"{end}'
