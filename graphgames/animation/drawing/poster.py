"""One step laid out as in the player, less the code: its caption, panels and legend."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from graphgames.animation.drawing.geometry import text_width
from graphgames.animation.drawing.layers import Layer, Poster, frozen
from graphgames.animation.drawing.scene import Key, Meaning, Panel, Scene, Step, Text, joint_legend
from graphgames.animation.drawing.swatches import swatch
from graphgames.animation.drawing.theme import LOOKS

WIDTH, MARGIN = 860, 16
TALLEST_PANEL = 400
LINE = 23

State = Mapping[Key, str]


class Block(NamedTuple):
    """A part of a poster, drawn from the origin down."""

    layers: list[Layer]
    height: float


def poster(scenes: list[Scene], index: int) -> Poster:
    """Lay out one step, as tall as it needs to be. Each scene has a column."""
    moments = [(s, s.steps[min(index, len(s.steps) - 1)], s.state(index)) for s in scenes]
    width, titled = (_width(scenes) - MARGIN) / len(scenes) - MARGIN, len(scenes) > 1
    rows = [
        [text_block("note", "", scene.title if titled else "", width) for scene in scenes],
        [caption_block(step, width) for _, step, _ in moments],
        *([_panels(*m, place, width) for m in moments] for place in ("above", "row", "below")),
        [_readouts(scene, state, width) for scene, _, state in moments],
        [_panels(*moment, "overview", width) for moment in moments],
        [legend_block(joint_legend(scenes), WIDTH - 2 * MARGIN)],
    ]
    layers, y = [], MARGIN / 2
    for blocks in rows:
        for column, block in enumerate(blocks):
            corner = complex(MARGIN + column * (width + MARGIN), y)
            layers += [layer.moved(corner) for layer in block.layers]
        y += max(block.height for block in blocks)
    description = " ".join(step.caption for _, step, _ in moments)
    return Poster(_width(scenes), round(y + MARGIN / 2), layers, description)


def figure(scene: Scene, with_legend: bool = False) -> Poster:
    """Just the pictures of the last step, at their own size, for a printed page."""
    step, state = scene.steps[-1], scene.final_state()
    layers, x = [], 0.0
    panels = [panel for panel in scene.panels if panel.place != "below"]
    height = min(max(panel.box.height for panel in panels), TALLEST_PANEL)
    for panel in panels:
        scale = min(1, height / panel.box.height)
        corner = complex(x, (height - scale * panel.box.height) / 2)
        layers.append(
            panel_layer(panel, (), state).moved(corner - scale * panel.box.corners[0], scale)
        )
        x += scale * panel.box.width + MARGIN
    width = max(x - MARGIN, 520 if with_legend else 0)
    layers = [layer.moved((width - x + MARGIN) / 2) for layer in layers]
    if with_legend:
        shown = {(key[0], now) for key, value in state.items() if value for now in (value, "*")}
        legend = legend_block([m for m in scene.legend if (m.kind, m.state) in shown], width)
        layers += [layer.moved(height * 1j) for layer in legend.layers]
        height += legend.height
    about = " ".join([step.caption, *(panel.about for panel in panels)]).strip()
    return Poster(round(width), round(height), layers, about)


def _width(scenes: list[Scene]) -> int:
    """A single panel with no words round it is given no more than it needs."""
    [scene, *others] = scenes
    has_words = scene.steps[0].caption or scene.readouts or scene.legend
    if others or has_words or len(scene.panels) != 1:
        return WIDTH
    box = scene.panels[0].box
    return min(
        WIDTH, round(max(170, box.width * min(1.1, TALLEST_PANEL / box.height))) + 2 * MARGIN
    )


def caption_block(step: Step, width: float) -> Block:
    return text_block("sentence", step.reason, step.verdict, width)


def readout_block(label: str, text: str, width: float) -> Block:
    return text_block("note", label if text else "", text, width)


def _readouts(scene: Scene, state: State, width: float) -> Block:
    layers, y = [], 0.0
    for key, label in scene.readouts.items():
        block = readout_block(label, state.get(key, ""), width)
        layers += [layer.moved(y * 1j) for layer in block.layers]
        y += block.height
    return Block(layers, y)


def text_block(kind: str, plain: str, bold: str, width: float) -> Block:
    words = [(word, False) for word in plain.split()] + [(word, True) for word in bold.split()]
    size = LOOKS[kind].size
    lines = _wrapped([text_width(f"{word} ", size * (0.94 + 0.04 * b)) for word, b in words], width)
    texts = []
    for row, line in enumerate(lines):
        start, end = (" ".join(words[i][0] for i in line if words[i][1] == b) for b in (0, 1))
        if start and end:
            start += " "
        texts.append(Text(kind, (row + 0.5) * LINE * 1j, start, stress=end))
    return Block([Layer([(text, "") for text in texts])], len(lines) * LINE)


def panel_layer(panel: Panel, lit: Sequence[Key], state: State) -> Layer:
    spots = [shape for key in lit for shape in panel.spotlight(key)]
    return frozen([*panel.back, *spots, *panel.front], state)


def _panels(scene: Scene, step: Step, state: State, place: str, width: float) -> Block:
    """A wide picture gets more of the row than a narrow one."""
    panels = [panel for panel in scene.panels if panel.place == place]
    if not panels:
        return Block([], 0)
    if place == "below":  # it has its title in it
        box, scale = panels[0].box, min(1, width / panels[0].box.width)
        drawn = panel_layer(panels[0], step.lit, state).moved(-scale * box.corners[0], scale)
        return Block([drawn], scale * box.height)
    fits = [min(1.1, TALLEST_PANEL / panel.box.height) for panel in panels]
    wants = [max(p.box.width * fit, 170) for p, fit in zip(panels, fits, strict=True)]
    shares = [width * want / sum(wants) for want in wants]
    scales = [min(f, s / p.box.width) for p, f, s in zip(panels, fits, shares, strict=True)]
    height = max(panel.box.height * scale for panel, scale in zip(panels, scales, strict=True))
    layers, left = [], 0.0
    for panel, share, scale in zip(panels, shares, scales, strict=True):
        middle = complex(left + share / 2, 30 + height / 2)
        layers.append(Layer([(Text("note", left + 18j, panel.title), "")]))
        drawn = panel_layer(panel, step.lit, state)
        layers.append(drawn.moved(middle - scale * panel.box.middle, scale))
        left += share
    return Block(layers, height + 34)


def legend_width(meaning: Meaning) -> float:
    return text_width(meaning.text, 13) + 48


def legend_block(meanings: Sequence[Meaning], width: float) -> Block:
    """Lay the entries out in lines. With a width of 0, each has a line of its own."""
    widths = [*map(legend_width, meanings)]
    layers, lines = [], _wrapped(widths, width)
    for row, line in enumerate(lines):
        at = (row * 25 + 14) * 1j
        for i in line:
            layers += [layer.moved(at + 14, 0.39) for layer in swatch(meanings[i])]
            layers.append(Layer([(Text("note", at + 32, meanings[i].text), "")]))
            at += widths[i]
    return Block(layers, 26 * len(lines))


def _wrapped(widths: list[float], room: float) -> list[list[int]]:
    """Which items go on each line."""
    lines: list[list[int]] = []
    used = float("inf")
    for i, width in enumerate(widths):
        if used + width > room:
            lines.append([])
            used = 0
        lines[-1].append(i)
        used += width
    return lines
