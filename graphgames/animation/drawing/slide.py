"""The steps of a movie laid out to fill slides of one size, so that nothing moves between them.

The words get a size that can be read across a room, and the pictures grow into all that is left.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from graphgames.animation.drawing.geometry import text_width
from graphgames.animation.drawing.layers import Layer, Poster
from graphgames.animation.drawing.poster import (
    State,
    caption_block,
    legend_block,
    legend_width,
    panel_layer,
    readout_block,
    text_block,
)
from graphgames.animation.drawing.scene import Key, Panel, Scene, Step, Text, joint_legend

WIDTH, HEIGHT = 960, 540
# Sizes for the words, each with the share of the height that it must leave to the main pictures.
ZOOMS = {1.25: 0.66, 1.15: 0.66, 1.05: 0.5, 0.95: 0.5, 0.85: 0.4, 0.7: 0.4, 0.55: 0.4, 0.4: 0}
MARGIN, TITLE, SIDEBAR = 14, 22, 180
MOST_ENLARGED = 2.1

Draw = Callable[[Step, State], list[Layer]]


def slides(scenes: list[Scene], height: int = HEIGHT) -> Iterator[Poster]:
    """Yield a poster for each step, with a column for each scene."""
    for zoom, share in ZOOMS.items():
        sidebars = (False, True) if len(scenes) == 1 else (False,)
        plans = [_Plan(scenes, WIDTH / zoom, height / zoom, sidebar) for sidebar in sidebars]
        plan = max(plans, key=lambda plan: plan.merit)
        if plan.row_height >= share * height / zoom:
            break
    states: list[dict[Key, str]] = [{} for _ in scenes]
    for index in range(max(len(scene.steps) for scene in scenes)):
        steps = [scene.steps[min(index, len(scene.steps) - 1)] for scene in scenes]
        layers = [*plan.fixed]
        for step, state, parts in zip(steps, states, plan.parts, strict=True):
            state.update(step.changes)
            layers += [layer.moved(at) for at, draw in parts for layer in draw(step, state)]
        description = " ".join(step.caption for step in steps)
        yield Poster(WIDTH, height, [layer.moved(0, zoom) for layer in layers], description)


class _Plan:
    """Where everything goes. The readouts and the legend are at the foot, or else in a sidebar."""

    def __init__(self, scenes: list[Scene], width: float, height: float, has_sidebar: bool) -> None:
        self.fixed: list[Layer] = []  # what every slide shows
        self.parts: list[list[tuple[complex, Draw]]] = [[] for _ in scenes]  # and what changes
        self.merit = 0.0  # the area of the main pictures, less if the strips had to shrink
        column = (width - MARGIN) / len(scenes) - MARGIN
        self.lefts = [MARGIN + i * (column + MARGIN) for i in range(len(scenes))]
        top, bottom = self._place_captions(scenes, column), height - MARGIN / 2

        meanings = joint_legend(scenes)
        side = max([SIDEBAR, *map(legend_width, meanings)]) if has_sidebar else 0
        legend = legend_block(meanings, 0 if side else width - 2 * MARGIN)
        readouts = [_readout_heights(scene, side or column) for scene in scenes]
        needs = [sum(heights.values()) for heights in readouts]
        legend_at = complex(width - side - MARGIN / 2 if side else MARGIN, bottom - legend.height)
        self.fixed += [layer.moved(legend_at) for layer in legend.layers]
        if side:
            self._place_panels(scenes, column - side, top, [bottom])
            corners = [complex(legend_at.real, top + TITLE)]
            if top + TITLE + needs[0] > legend_at.imag:
                self.merit = -1
        else:
            feet = [legend_at.imag - need for need in needs]
            self._place_panels(scenes, column, top, feet)
            corners = [*map(complex, self.lefts, feet)]
        for scene, at, parts, heights in zip(scenes, corners, self.parts, readouts, strict=True):
            for key, label in scene.readouts.items():
                parts.append((at, partial(_readout, key, label, side or column)))
                at += heights[key] * 1j

    def _place_captions(self, scenes: list[Scene], width: float) -> float:
        """Put them under the titles, if there are several scenes. Return where they end."""
        titles = [text_block("sentence", "", s.title if scenes[1:] else "", width) for s in scenes]
        top = MARGIN / 2 + max(title.height for title in titles)
        for left, title, parts in zip(self.lefts, titles, self.parts, strict=True):
            self.fixed += [layer.moved(complex(left, MARGIN / 2)) for layer in title.layers]
            parts.append((complex(left, top), partial(_caption, width)))
        return top + max(caption_block(step, width).height for s in scenes for step in s.steps)

    def _place_panels(
        self, scenes: list[Scene], width: float, top: float, bottoms: list[float]
    ) -> None:
        """Give the strips their own size, and the row of main pictures the rest."""
        strips = [[_trimmed(p, s) for p in s.panels if p.place != "row"] for s in scenes]
        scale = width / max([width, *(strip.box.width for each in strips for strip in each)])

        def height(strip: Panel) -> float:
            return _title_height(strip) + scale * strip.box.height

        self.row_height: float = min(
            bottom - top - sum(map(height, each))
            for bottom, each in zip(bottoms, strips, strict=True)
        )
        for column, (scene, left) in enumerate(zip(scenes, self.lefts, strict=True)):
            above = [strip for strip in strips[column] if strip.place == "above"]
            below = [strip for strip in strips[column] if strip.place != "above"]
            row = [panel for panel in scene.panels if panel.place == "row"]
            at = complex(left, top + sum(map(height, above)))
            self.merit += self._place_row(column, row, at, width) * scale**2
            for group, y in (above, top), (below, at.imag + self.row_height):
                for strip in group:
                    self._place(column, strip, complex(left, y), scale)
                    y += height(strip)

    def _place_row(self, column: int, panels: list[Panel], at: complex, width: float) -> float:
        """Enlarge the panels together, each until it is as tall as the row. Return their area."""
        if not panels:
            return 0
        height = max(self.row_height - TITLE, TITLE)
        most = MOST_ENLARGED
        while True:
            scales = [min(most, height / panel.box.height) for panel in panels]
            sizes = [
                (s * p.box.width, s * p.box.height) for p, s in zip(panels, scales, strict=True)
            ]
            least = [min(_title_width(p), width / len(panels) - MARGIN) for p in panels]
            shares = [max(wide, title) for (wide, _), title in zip(sizes, least, strict=True)]
            spare = width - sum(shares) - MARGIN * (len(panels) - 1)
            if spare >= 0 or most < 0.01:
                break
            most *= 0.98
        gap, tallest = spare / (len(panels) + 1), max(tall for _, tall in sizes)
        at += complex(gap, (height - tallest) / 2)
        for panel, scale, share, (wide, tall) in zip(panels, scales, shares, sizes, strict=True):
            title = at + complex((share - _title_width(panel)) / 2, 0)
            self._place(column, panel, at + complex(share - wide, tallest - tall) / 2, scale, title)
            at += share + gap + MARGIN
        return sum(wide * tall for wide, tall in sizes)

    def _place(
        self, column: int, panel: Panel, at: complex, scale: float, title: complex | None = None
    ) -> None:
        if above := _title_height(panel):
            text = Text("note", (at if title is None else title) + above / 2 * 1j, panel.title)
            self.fixed.append(Layer([(text, "")]))
        self.parts[column].append((at + above * 1j, partial(_panel, panel, scale)))


def _caption(width: float, step: Step, state: State) -> list[Layer]:
    return caption_block(step, width).layers


def _readout(key: Key, label: str, width: float, step: Step, state: State) -> list[Layer]:
    return readout_block(label, state.get(key, ""), width).layers


def _panel(panel: Panel, scale: float, step: Step, state: State) -> list[Layer]:
    return [panel_layer(panel, step.lit, state).moved(-scale * panel.box.corners[0], scale)]


def _readout_heights(scene: Scene, width: float) -> dict[Key, float]:
    """Return the room that each readout needs for its longest text."""
    return {
        key: max(readout_block(label, s.changes.get(key, ""), width).height for s in scene.steps)
        for key, label in scene.readouts.items()
    }


def _title_height(panel: Panel) -> float:
    return 0 if panel.place == "below" else TITLE  # a strip below has its title in it


def _title_width(panel: Panel) -> float:
    return text_width(panel.title, 13)


def _trimmed(strip: Panel, scene: Scene) -> Panel:
    """Cut off the end of a strip if no step writes there, so that the rest can be larger."""
    written = {key for step in scene.steps for key, text in step.changes.items() if text}
    texts = [shape for shape in strip.front if isinstance(shape, Text)]
    last = max((t.at.real for t in texts if t.text or t.says in written), default=strip.box.right)
    right = next((cut for cut in strip.cuts if cut > last), strip.box.right)
    return replace(strip, box=strip.box._replace(right=right))
