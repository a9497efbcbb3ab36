"""One step laid out as in the player, less the code: its caption, panels and legend."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from graphgames.drawing.geometry import text_width
from graphgames.drawing.layers import Layer, Poster, frozen
from graphgames.drawing.scene import Key, Meaning, Panel, Scene, Step, Text, joint_legend
from graphgames.drawing.swatches import swatch
from graphgames.drawing.theme import LOOKS

WIDTH, MARGIN = 860, 16
TALLEST_PANEL = 400
LINE = 23

State = Mapping[Key, str]


class _Block(NamedTuple):
    """A part of a poster, drawn from the origin down."""

    layers: list[Layer]
    height: float


def poster(scenes: list[Scene], index: int) -> Poster:
    moments = [_moment(scene, index, scene.state(index)) for scene in scenes]
    return _stacked(scenes, moments, (0, 0))


def frames(scenes: list[Scene]) -> Iterator[Poster]:
    """Every step, with room for the longest texts, so that nothing jumps."""
    width, room = _column_width(scenes), (0.0, 0.0)
    for moments in _moments(scenes):
        for scene, step, state in moments:
            caption, readouts = _caption(step, width), _readouts(scene, state, width)
            room = max(room[0], caption.height), max(room[1], readouts.height)
    return (_stacked(scenes, moments, room) for moments in _moments(scenes))


def figure(scene: Scene, with_legend: bool = False) -> Poster:
    """Just the pictures of the last step, at their own size, for a printed page."""
    step, state = scene.steps[-1], scene.final_state()
    layers, x = [], 0.0
    panels = [panel for panel in scene.panels if panel.place != "below"]
    height = min(max(panel.box.height for panel in panels), TALLEST_PANEL)
    for panel in panels:
        scale = min(1, height / panel.box.height)
        corner = complex(x, (height - scale * panel.box.height) / 2)
        layers.append(_drawn(panel, (), state).moved(corner - scale * panel.box.corners[0], scale))
        x += scale * panel.box.width + MARGIN
    width = max(x - MARGIN, 520 if with_legend else 0)
    layers = [layer.moved((width - x + MARGIN) / 2) for layer in layers]
    if with_legend:
        shown = {(key[0], now) for key, value in state.items() if value for now in (value, "*")}
        legend = _legend([m for m in scene.legend if (m.kind, m.state) in shown], width)
        layers += [layer.moved(height * 1j) for layer in legend.layers]
        height += legend.height
    about = " ".join([step.caption, *(panel.about for panel in panels)]).strip()
    return Poster(round(width), round(height), layers, about)


def _moment(scene: Scene, index: int, state: State) -> tuple[Scene, Step, State]:
    return scene, scene.steps[min(index, len(scene.steps) - 1)], state


def _moments(scenes: list[Scene]) -> Iterator[list[tuple[Scene, Step, State]]]:
    states: list[dict[Key, str]] = [{} for _ in scenes]
    for index in range(max(len(scene.steps) for scene in scenes)):
        for scene, state in zip(scenes, states, strict=True):
            state.update(scene.steps[index].changes if index < len(scene.steps) else {})
        yield [_moment(scene, index, state) for scene, state in zip(scenes, states, strict=True)]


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


def _column_width(scenes: list[Scene]) -> float:
    return (_width(scenes) - MARGIN) / len(scenes) - MARGIN


def _stacked(
    scenes: list[Scene], moments: list[tuple[Scene, Step, State]], room: tuple[float, float]
) -> Poster:
    """Each scene has a column. `room` is the least height of the captions and of the readouts."""
    width, titled = _column_width(scenes), len(scenes) > 1
    places = "above", "row", "below"
    rows = [
        ([_text("note", "", scene.title if titled else "", width) for scene in scenes], 0.0),
        ([_caption(step, width) for _, step, _ in moments], room[0]),
        *(([_panels(*m, place, width) for m in moments], 0.0) for place in places),
        ([_readouts(scene, state, width) for scene, _, state in moments], room[1]),
        ([_panels(*moment, "overview", width) for moment in moments], 0.0),
        ([_legend(joint_legend(scenes), WIDTH - 2 * MARGIN)], 0.0),
    ]
    layers, y = [], MARGIN / 2
    for blocks, least in rows:
        for column, block in enumerate(blocks):
            corner = complex(MARGIN + column * (width + MARGIN), y)
            layers += [layer.moved(corner) for layer in block.layers]
        y += max(least, *(block.height for block in blocks))
    description = " ".join(step.caption for _, step, _ in moments)
    return Poster(_width(scenes), round(y + MARGIN / 2), layers, description)


def _caption(step: Step, width: float) -> _Block:
    return _text("sentence", step.reason, step.verdict, width)


def _readouts(scene: Scene, state: State, width: float) -> _Block:
    layers, y = [], 0.0
    for key, label in scene.readouts.items():
        block = _text("note", label if state.get(key) else "", state.get(key, ""), width)
        layers += [layer.moved(y * 1j) for layer in block.layers]
        y += block.height
    return _Block(layers, y)


def _text(kind: str, plain: str, bold: str, width: float) -> _Block:
    words = [(word, False) for word in plain.split()] + [(word, True) for word in bold.split()]
    size = LOOKS[kind].size
    lines = _wrapped([text_width(f"{word} ", size * (0.94 + 0.04 * b)) for word, b in words], width)
    texts = []
    for row, line in enumerate(lines):
        start, end = (" ".join(words[i][0] for i in line if words[i][1] == b) for b in (0, 1))
        if start and end:
            start += " "
        texts.append(Text(kind, (row + 0.5) * LINE * 1j, start, stress=end))
    return _Block([Layer([(text, "") for text in texts])], len(lines) * LINE)


def _drawn(panel: Panel, lit: Sequence[Key], state: State) -> Layer:
    spots = [shape for key in lit for shape in panel.spotlight(key)]
    return frozen([*panel.back, *spots, *panel.front], state)


def _panels(scene: Scene, step: Step, state: State, place: str, width: float) -> _Block:
    """A wide picture gets more of the row than a narrow one."""
    panels = [panel for panel in scene.panels if panel.place == place]
    if not panels:
        return _Block([], 0)
    if place == "below":  # it has its title in it
        box, scale = panels[0].box, min(1, width / panels[0].box.width)
        drawn = _drawn(panels[0], step.lit, state).moved(-scale * box.corners[0], scale)
        return _Block([drawn], scale * box.height)
    fits = [min(1.1, TALLEST_PANEL / panel.box.height) for panel in panels]
    wants = [max(p.box.width * fit, 170) for p, fit in zip(panels, fits, strict=True)]
    shares = [width * want / sum(wants) for want in wants]
    scales = [min(f, s / p.box.width) for p, f, s in zip(panels, fits, shares, strict=True)]
    height = max(panel.box.height * scale for panel, scale in zip(panels, scales, strict=True))
    layers, left = [], 0.0
    for panel, share, scale in zip(panels, shares, scales, strict=True):
        middle = complex(left + share / 2, 30 + height / 2)
        layers.append(Layer([(Text("note", left + 18j, panel.title), "")]))
        drawn = _drawn(panel, step.lit, state)
        layers.append(drawn.moved(middle - scale * panel.box.middle, scale))
        left += share
    return _Block(layers, height + 34)


def _legend(meanings: Sequence[Meaning], width: float) -> _Block:
    widths = [text_width(meaning.text, 13) + 48 for meaning in meanings]
    layers, lines = [], _wrapped(widths, width)
    for row, line in enumerate(lines):
        at = (row * 25 + 14) * 1j
        for i in line:
            layers += [layer.moved(at + 14, 0.39) for layer in swatch(meanings[i])]
            layers.append(Layer([(Text("note", at + 32, meanings[i].text), "")]))
            at += widths[i]
    return _Block(layers, 26 * len(lines))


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
