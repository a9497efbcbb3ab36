"""Laying out a step for a file, much as the player shows it but without the code.

From the top there are the caption, the panels, the readouts and the legend. Compared scenes have a
column each. A still is as tall as it needs to be. Slides are all one size, and nothing moves from
one to the next.
"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from graphgames.animation.drawing import glyphs, theme
from graphgames.animation.drawing.geometry import Body, Box, text_width
from graphgames.animation.drawing.scene import (
    Key,
    LegendEntry,
    Outline,
    Panel,
    Scene,
    Shape,
    Step,
    Text,
    joint_legend,
)
from graphgames.animation.drawing.theme import LOOKS, Look

# These come by the thousand, and one path holds many.
_MERGED_KINDS = {"twig", "fruit", "wire", "stem"}


class Layer(NamedTuple):
    """Shapes in fixed states, which are scaled and then shifted into place."""

    shapes: list[tuple[Shape, str]]  # each with its state
    shift: complex = 0
    scale: float = 1

    def moved(self, shift: complex, scale: float = 1) -> "Layer":
        return Layer(self.shapes, shift + scale * self.shift, scale * self.scale)


class Poster(NamedTuple):
    """A finished picture, ready to be written as SVG, PDF or pixels."""

    width: int
    height: int
    layers: list[Layer]
    description: str
    looks: Mapping[str, Look] = LOOKS  # a saved paper keeps the ones that it was made with

    def kinds_and_states(self) -> set[tuple[str, str]]:
        """Return each kind of shape that it shows with each of its states, and the background."""
        shapes = (pair for layer in self.layers for pair in layer.shapes)
        return {("paper", ""), *((shape.kind.split()[0], state) for shape, state in shapes)}


def freeze(shapes: Iterable[Shape], state: Mapping[Key, str]) -> Layer:
    """Return the shapes that are visible in one state, as they look then."""
    shown: list[tuple[Shape, str]] = []
    for (kind, now), run in groupby(
        _visible_shapes(shapes, state), lambda pair: (pair[0].kind, pair[1])
    ):
        if kind in _MERGED_KINDS:
            path = "".join(shape.path for shape, _ in run if isinstance(shape, Outline))
            shown.append((Outline(kind, path), now))
        else:
            shown += run
    return Layer(shown)


def _visible_shapes(
    shapes: Iterable[Shape], state: Mapping[Key, str]
) -> Iterator[tuple[Shape, str]]:
    for shape in shapes:
        now = state.get(shape.key, "") if shape.key else ""
        if isinstance(shape, Text) and shape.says:
            shape = shape._replace(text=state.get(shape.says, ""))
        if not now and shape.grows:
            continue
        if isinstance(shape, Text) and shape.pitch:
            for i, letter in enumerate(shape.text):
                yield shape._replace(at=shape.at + i * shape.pitch, text=letter, pitch=0), now
        elif isinstance(shape, Outline) or shape.text:
            yield shape, now


SWATCH_BOX = "-36 -29 72 58"
_TREE_NODE = Box(-22, -16, 22, 16)
_SWATCH_PATHS = {
    "diamond": Body(0).diamond(),
    "fold": glyphs.fold(0, 18),
    "star": glyphs.star(0, 22),
    "route": glyphs.line(-14, 14),
    **{f"badge-{i}": glyphs.badge(i, Box(-3, 0, 3, 0), 15) for i in range(3)},
    "flag": glyphs.warning(4j, 22),
    "fork": glyphs.circle(0, 10),
    "end": glyphs.cross(0, 13),
    "queen": glyphs.crown(0, 56),
    **dict.fromkeys(("bud", "load", "cell", "cause"), _TREE_NODE.outline(6)),
    **dict.fromkeys(("square", "attacked"), Body(0).box.outline(2)),
}
_HALF_SIZE = {
    "node": Body(0).outline(-9),
    **dict.fromkeys(("bud", "cell"), Box(-11, -8, 11, 8).outline(3)),
}


def swatch(meaning: LegendEntry) -> list[Layer]:
    """Draw the small sample beside a legend entry, to fit SWATCH_BOX."""
    kind, state = meaning.kind, meaning.state
    if kind in ("left", "right"):
        outward = -1 if kind == "left" else 1
        if meaning.is_stacked:
            circle = Outline("node", Body(-15j * outward, radius=13).outline())
            label = Text(f"{kind}-stacked", 7j * outward, "1")
            return [Layer([(circle, "")]), Layer([(label, "")], scale=2.1)]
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
        shapes += [Outline("stop", glyphs.line(-17 + 22j, 17 + 22j))]
        shapes += [Outline("cut", glyphs.cross(23j, 5))]
    return [Layer([(shape, state) for shape in shapes])]


MARGIN, LINE_HEIGHT, TITLE_HEIGHT, SIDEBAR_WIDTH = 14, 23, 22, 180
STILL_WIDTH, MAX_PANEL_HEIGHT, MAX_STILL_SCALE = 860, 400, 1.1
SLIDE_WIDTH, SLIDE_HEIGHT, MAX_SLIDE_SCALE = 960, 540, 2.1
FIGURE_GAP = 16
WIDEST_STILL, TALLEST_PANEL = 1_800, 2_000  # a still grows this far for a tree
# Sizes for a slide's words, each with the share of the height that it must leave to the panels.
ZOOMS = {1.25: 0.66, 1.15: 0.66, 1.05: 0.5, 0.95: 0.5, 0.85: 0.4, 0.7: 0.4, 0.55: 0.4, 0.4: 0}

State = Mapping[Key, str]


class _Block(NamedTuple):
    """A caption, a readout or a legend, drawn from the origin down."""

    layers: list[Layer]
    height: float

    def at(self, corner: complex) -> list[Layer]:
        return [layer.moved(corner) for layer in self.layers]


def poster(scenes: list[Scene], index: int) -> Poster:
    """Lay out one step, as tall as it needs to be."""
    stills = [scene.still(index) for scene in scenes]
    steps, width = [still.steps[0] for still in stills], _still_width(scenes)
    layout = _PageLayout(stills, width)
    layers = layout.draw(steps, [step.changes for step in steps])
    return Poster(width, round(layout.height), layers, " ".join(step.caption for step in steps))


def _still_width(scenes: list[Scene]) -> int:
    """Return the usual width, more for a wide tree, or less for a panel with no words round it."""
    rows = [[panel for panel in scene.panels if panel.place == "row"] for scene in scenes]
    least = max((panel.least_scale for row in rows for panel in row), default=0)
    widest = max(sum(least * panel.box.width + MARGIN for panel in row) for row in rows)
    if (needed := len(scenes) * widest * 1.02 + MARGIN) > STILL_WIDTH:
        return min(math.ceil(needed), WIDEST_STILL)
    [scene, *others] = scenes
    has_words = scene.steps[0].caption or scene.readouts or scene.legend
    if others or has_words or len(scene.panels) != 1:
        return STILL_WIDTH
    box = scene.panels[0].box
    width = box.width * min(MAX_STILL_SCALE, _tallest(scene.panels) / box.height)
    return min(STILL_WIDTH, math.ceil(max(170, width)) + 2 * MARGIN)


def _tallest(panels: list[Panel]) -> float:
    """Return the height that a still may give to a row of panels."""
    needed = (panel.least_scale * panel.box.height for panel in panels)
    return min(max([MAX_PANEL_HEIGHT, *needed]), TALLEST_PANEL)


def draw_slides(scenes: list[Scene], height: int = SLIDE_HEIGHT) -> Iterator[Poster]:
    """Yield a slide for each step.

    The words get a size that can be read across a room, and the panels grow into all that is left.
    """
    for zoom, share in ZOOMS.items():
        sidebars = (False, True) if len(scenes) == 1 else (False,)
        layouts = [_PageLayout(scenes, SLIDE_WIDTH / zoom, height / zoom, s) for s in sidebars]
        layout = max(layouts, key=lambda layout: layout.merit)
        if layout.row_height >= share * height / zoom:
            break
    states: list[dict[Key, str]] = [{} for _ in scenes]
    for index in range(max(len(scene.steps) for scene in scenes)):
        steps = [scene.step(index) for scene in scenes]
        for step, state in zip(steps, states, strict=True):
            state.update(step.changes)
        layers = [layer.moved(0, zoom) for layer in layout.draw(steps, states)]
        yield Poster(SLIDE_WIDTH, height, layers, " ".join(step.caption for step in steps))


def figure(scene: Scene, with_legend: bool = False) -> Poster:
    """Lay out just the panels of the last step, at their own size, for a printed page."""
    step, state = scene.steps[-1], scene.final_state()
    layers, x = [], 0.0
    panels = [panel for panel in scene.panels if panel.place != "below"]
    if not with_legend:  # it is a question, which may need any of the edges
        state |= {key: state.get(key) or "plain" for panel in panels for key in panel.hidden}
    height = min(max(panel.box.height for panel in panels), MAX_PANEL_HEIGHT)
    for panel in panels:
        scale = min(1, height / panel.box.height)
        corner = complex(x, (height - scale * panel.box.height) / 2)
        layers.append(_draw_panel(panel, corner, scale, (), state))
        x += scale * panel.box.width + FIGURE_GAP
    width = max(x - FIGURE_GAP, 520 if with_legend else 0)
    layers = [layer.moved((width - x + FIGURE_GAP) / 2) for layer in layers]
    if with_legend:
        shown = {(key[0], now) for key, value in state.items() if value for now in (value, "*")}
        legend = _legend_block([m for m in scene.legend if (m.kind, m.state) in shown], width)
        layers += legend.at(height * 1j)
        height += legend.height
    about = " ".join([step.caption, *(panel.about for panel in panels)]).strip()
    return Poster(round(width), round(height), layers, about)


class _PageLayout:
    """Where each part of some scenes goes, with room for the longest text of any step.

    The main panels stand in a row, and the others are strips above and below it. Given a `height`,
    the row takes what the rest leaves. Otherwise the row has its natural height. The readouts and
    the legend are at the foot, or else in a sidebar.
    """

    def __init__(
        self,
        scenes: list[Scene],
        width: float,
        height: float | None = None,
        has_sidebar: bool = False,
    ) -> None:
        self.scenes = scenes
        self.fixed: list[Layer] = []  # what every step shows
        self.panels: list[list[tuple[Panel, complex, float]]] = []  # with its corner and its scale
        self.merit = 0.0  # the area of the main panels, less if the strips had to shrink
        self.column_width = column = (width - MARGIN) / len(scenes) - MARGIN
        lefts = [MARGIN + i * (column + MARGIN) for i in range(len(scenes))]

        titles = [
            _text_block("sentence", "", s.title if scenes[1:] else "", column) for s in scenes
        ]
        for left, title in zip(lefts, titles, strict=True):
            self.fixed += title.at(complex(left, MARGIN / 2))
        top = MARGIN / 2 + max(title.height for title in titles)
        self.caption_corners = [complex(left, top) for left in lefts]
        top += max(caption_height(step, column) for scene in scenes for step in scene.steps)

        meanings = joint_legend(scenes)
        sidebar = max([SIDEBAR_WIDTH, *map(_legend_width, meanings)]) if has_sidebar else 0
        legend = _legend_block(meanings, 0 if has_sidebar else width - 2 * MARGIN)
        self.readout_width = sidebar or column
        self.readout_heights = [_readout_heights(scene, self.readout_width) for scene in scenes]
        readouts = [sum(heights.values()) for heights in self.readout_heights]

        self.row_width = column - sidebar
        strips = [[_trim_strip(p, s) for p in s.panels if p.place != "row"] for s in scenes]
        widest = max([self.row_width, *(strip.box.width for each in strips for strip in each)])
        self.strip_scale = self.row_width / widest
        feet = [0 if has_sidebar else readout + legend.height for readout in readouts]
        taken = top + MARGIN / 2
        taken += max(
            foot + sum(map(self._strip_height, each))
            for foot, each in zip(feet, strips, strict=True)
        )
        rows = [[panel for panel in scene.panels if panel.place == "row"] for scene in scenes]
        self.max_scale = MAX_STILL_SCALE if height is None else MAX_SLIDE_SCALE
        self.row_height = max(map(self._natural_height, rows)) if height is None else height - taken
        self.height = taken + self.row_height
        for left, row, each in zip(lefts, rows, strips, strict=True):
            self._place_column(complex(left, top), row, each)

        legend_top = self.height - MARGIN / 2 - legend.height
        if has_sidebar:
            left = width - sidebar - MARGIN / 2
            self.fixed += legend.at(complex(left, legend_top))
            self.readout_corners = [complex(left, top + TITLE_HEIGHT)]
            if top + TITLE_HEIGHT + readouts[0] > legend_top:  # the two would overlap
                self.merit = -1
        else:
            self.fixed += legend.at(complex(MARGIN, legend_top))
            tops = [legend_top - readout for readout in readouts]
            self.readout_corners = [*map(complex, lefts, tops)]

    def draw(self, steps: Sequence[Step], states: Sequence[State]) -> list[Layer]:
        """Draw the page, given a step and a state for each scene."""
        layers = [*self.fixed]
        for i, (scene, step, state) in enumerate(zip(self.scenes, steps, states, strict=True)):
            layers += _caption_block(step, self.column_width).at(self.caption_corners[i])
            layers += [_draw_panel(*placed, step.lit, state) for placed in self.panels[i]]
            corner = self.readout_corners[i]
            for key, label in scene.readouts.items():
                layers += _readout_block(label, state.get(key, ""), self.readout_width).at(corner)
                corner += self.readout_heights[i][key] * 1j
        return layers

    def _strip_height(self, strip: Panel) -> float:
        return _title_height(strip) + self.strip_scale * strip.box.height

    def _natural_height(self, row: list[Panel]) -> float:
        scales, _ = self._fit_row(row, _tallest(row))
        heights = (TITLE_HEIGHT + s * p.box.height for p, s in zip(row, scales, strict=True))
        return max(heights, default=0)

    def _fit_row(self, row: list[Panel], height: float) -> tuple[list[float], list[float]]:
        """Return each panel's scale, and its share of the width, which also holds its title.

        The panels grow together until the row is full, and each stops once it is that tall.
        """
        least = [min(_title_width(panel), self.row_width / len(row) - MARGIN) for panel in row]
        limit = self.max_scale
        while True:
            scales = [min(limit, height / panel.box.height) for panel in row]
            widths = (scale * panel.box.width for panel, scale in zip(row, scales, strict=True))
            shares = [*map(max, widths, least)]
            if sum(shares) + MARGIN * (len(row) - 1) <= self.row_width or limit < 1e-4:
                return scales, shares
            limit *= 0.98

    def _place_column(self, corner: complex, row: list[Panel], strips: list[Panel]) -> None:
        self.panels.append([])
        corner = self._place_strips([s for s in strips if s.place == "above"], corner)
        if row:
            self._place_row(row, corner)
        self._place_strips([s for s in strips if s.place != "above"], corner + self.row_height * 1j)

    def _place_strips(self, strips: list[Panel], corner: complex) -> complex:
        """Place strips one under another, and return the corner below the last."""
        for strip in strips:
            self._place(strip, corner, self.strip_scale, title_corner=corner)
            corner += self._strip_height(strip) * 1j
        return corner

    def _place_row(self, row: list[Panel], corner: complex) -> None:
        height = max(self.row_height - TITLE_HEIGHT, TITLE_HEIGHT)
        scales, shares = self._fit_row(row, height)
        gap = (self.row_width - sum(shares) - MARGIN * (len(row) - 1)) / (len(row) + 1)
        tallest = max(scale * panel.box.height for panel, scale in zip(row, scales, strict=True))
        corner += complex(gap, (height - tallest) / 2)
        for panel, scale, share in zip(row, scales, shares, strict=True):
            wide, tall = scale * panel.box.width, scale * panel.box.height
            title_corner = corner + (share - _title_width(panel)) / 2
            centred = corner + complex(share - wide, tallest - tall) / 2
            self._place(panel, centred, scale, title_corner)
            self.merit += wide * tall * self.strip_scale**2
            corner += share + gap + MARGIN

    def _place(self, panel: Panel, corner: complex, scale: float, title_corner: complex) -> None:
        if above := _title_height(panel):
            title = Text("note", title_corner + above / 2 * 1j, panel.title)
            self.fixed.append(Layer([(title, "")]))
        self.panels[-1].append((panel, corner + above * 1j, scale))


def _draw_panel(
    panel: Panel, corner: complex, scale: float, lit: Sequence[Key], state: State
) -> Layer:
    if other := panel.redraw and panel.redraw(state, scale):
        room, box = panel.box, other.box
        new_scale = scale * min(room.width / box.width, room.height / box.height)
        corner += complex(scale * room.width - new_scale * box.width) / 2
        panel, scale = other, new_scale
    highlights = [shape for key in lit for shape in panel.spotlight(key)]
    layer = freeze([*panel.back, *highlights, *panel.front], state)
    return layer.moved(corner - scale * panel.box.corners[0], scale)


def _title_height(panel: Panel) -> float:
    return 0 if panel.place == "below" else TITLE_HEIGHT  # a strip below has its title in it


def _title_width(panel: Panel) -> float:
    return text_width(panel.title, 13)


def _trim_strip(strip: Panel, scene: Scene) -> Panel:
    """Cut off the end of a strip if no step writes there, so that the rest can be larger."""
    if not strip.cuts:
        return strip
    written = {key for step in scene.steps for key, text in step.changes.items() if text}
    texts = [shape for shape in strip.front if isinstance(shape, Text)]
    last = max((t.at.real for t in texts if t.text or t.says in written), default=strip.box.right)
    right = next((cut for cut in strip.cuts if cut > last), strip.box.right)
    return replace(strip, box=strip.box._replace(right=right))


def caption_height(step: Step, width: float) -> float:
    """Return the height of a step's caption, when it is wrapped to this width."""
    return _caption_block(step, width).height


def _caption_block(step: Step, width: float) -> _Block:
    return _text_block("sentence", step.reason, step.verdict, width)


def _readout_block(label: str, text: str, width: float) -> _Block:
    return _text_block("note", label if text else "", text, width)


def _readout_heights(scene: Scene, width: float) -> dict[Key, float]:
    """Return the room that each readout needs for its longest text."""
    return {
        key: max(_readout_block(label, s.changes.get(key, ""), width).height for s in scene.steps)
        for key, label in scene.readouts.items()
    }


def _text_block(kind: str, plain: str, bold: str, width: float) -> _Block:
    """Wrap some plain text, followed by some bold text, to a width."""
    words = [(word, False) for word in plain.split()] + [(word, True) for word in bold.split()]
    size = LOOKS[kind].size
    widths = [text_width(f"{word} ", size * (0.98 if is_bold else 0.94)) for word, is_bold in words]
    lines, texts = _wrap(widths, width), []
    for row, line in enumerate(lines):
        start = " ".join(words[i][0] for i in line if not words[i][1])
        end = " ".join(words[i][0] for i in line if words[i][1])
        if start and end:
            start += " "
        texts.append(Text(kind, (row + 0.5) * LINE_HEIGHT * 1j, start, stress=end))
    return _Block([Layer([(text, "") for text in texts])], len(lines) * LINE_HEIGHT)


def _legend_width(meaning: LegendEntry) -> float:
    return text_width(meaning.text, 13) + 48


def _legend_block(meanings: Sequence[LegendEntry], width: float) -> _Block:
    """Lay the entries out in lines. With a width of 0, each has a line of its own."""
    widths = [*map(_legend_width, meanings)]
    layers, lines = [], _wrap(widths, width)
    for row, line in enumerate(lines):
        at = (row * 25 + 14) * 1j
        for i in line:
            layers += [layer.moved(at + 14, 0.39) for layer in swatch(meanings[i])]
            layers.append(Layer([(Text("note", at + 32, meanings[i].text), "")]))
            at += widths[i]
    return _Block(layers, 26 * len(lines))


def _wrap(widths: list[float], room: float) -> list[list[int]]:
    """Return the indices of the items that go on each line."""
    lines: list[list[int]] = []
    used = math.inf
    for i, width in enumerate(widths):
        if used + width > room:
            lines.append([])
            used = 0
        lines[-1].append(i)
        used += width
    return lines
