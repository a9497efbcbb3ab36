"""The small samples in a legend."""

from graphgames.animation.drawing import glyphs, theme
from graphgames.animation.drawing.geometry import Body, Box
from graphgames.animation.drawing.layers import Layer
from graphgames.animation.drawing.scene import Meaning, Outline, Text

SWATCH_BOX = "-36 -29 72 58"
_TREE_NODE = Box(-22, -16, 22, 16)
_SWATCH_PATHS = {
    "diamond": Body(0).diamond(),
    "fold": glyphs.fold(_TREE_NODE),
    "star": glyphs.star(0, 22),
    "route": glyphs.line(-14, 14),
    **{f"badge-{i}": glyphs.badge(i, Box(-3, 0, 3, 0), 15) for i in range(3)},
    "flag": glyphs.warning(4j, 22),
    "fork": glyphs.circle(0, 10),
    "end": glyphs.cross(0, 13),
    "queen": glyphs.crown(0, 56),
    **dict.fromkeys(("bud", "load", "cell"), _TREE_NODE.outline(6)),
    **dict.fromkeys(("square", "attacked"), Body(0).box.outline(2)),
}
_HALF_SIZE = {
    "node": Body(0).outline(-9),
    **dict.fromkeys(("bud", "cell"), Box(-11, -8, 11, 8).outline(3)),
}


def swatch(meaning: Meaning) -> list[Layer]:
    """Draw the small sample beside a legend entry, to fit SWATCH_BOX."""
    kind, state, _ = meaning
    if kind in ("left", "right"):
        outward = -1 if kind == "left" else 1
        circle = Outline("node", Body(-14 * outward).outline())
        return [Layer([(circle, "")]), Layer([(Text(kind, 4.5 * outward, "1"), "")], scale=2.2)]
    if kind in ("edge", "streak", "blame"):
        return [Layer([(Outline(kind, glyphs.line(-17, 17)), state)], scale=1.9)]
    if kind.startswith("series-"):
        marker = Outline(kind.replace("series", "marker"), glyphs.marker(int(kind[-1]), 0))
        return [Layer([(Outline(kind, glyphs.line(-17, 17)), ""), (marker, "")], scale=2)]
    if kind == "value":
        card = Body(0, 4, 27)
        lines = [(Text("name", -10.5j, "A"), ""), (Text(kind, 11.5j, "123"), "")]
        return [Layer([(Outline("node", card.outline()), ""), *lines])]
    if kind.startswith("terrain-"):
        cell = Box(-27, -27, 27, 27)
        pips = Outline("pip", glyphs.pips(cell, int(kind[-1])))
        return [Layer([(Outline(kind, cell.outline()), ""), (pips, "")])]
    if kind == "window":
        return [Layer([(Text(kind, 0, "[α,β]"), "")], scale=2.2)]
    if kind in _HALF_SIZE and theme.look(kind, state).dash:  # at full size, they would run together
        return [Layer([(Outline(kind, _HALF_SIZE[kind]), state)], scale=2)]
    shapes = [Outline(kind, _SWATCH_PATHS.get(kind, Body(0).outline()))]
    if kind == "bud":
        shapes += [Outline("stop", glyphs.stop(_TREE_NODE)), Outline("cut", glyphs.cut(_TREE_NODE))]
    return [Layer([(shape, state) for shape in shapes])]
