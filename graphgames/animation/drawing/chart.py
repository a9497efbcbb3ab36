"""Line charts, made of the same shapes as every other picture.

A chart therefore follows the theme, and can be presented and saved like any still. It also needs
no compiled library in a browser.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from graphgames.animation.drawing import glyphs
from graphgames.animation.drawing.geometry import Box, text_width, xy
from graphgames.animation.drawing.scene import LegendEntry, Outline, Panel, Scene, Shape, Step, Text

PLOT = Box(0, 0, 560, 270)
TYPE_SIZE = 19


@dataclass(frozen=True)
class Chart:
    """Counts plotted against a size, with one line for each of up to five series."""

    title: str
    x_label: str
    y_label: str
    xs: Sequence[int]
    series: Mapping[str, Sequence[float]]
    log: bool = False

    def text(self) -> str:
        """Return the title, and the numbers behind the lines."""
        rows = {self.x_label: self.xs, **self.series}
        return "\n".join([self.title, *(f"{name}: {list(row)}" for name, row in rows.items())])

    def scene(self) -> Scene:
        values = [y for ys in self.series.values() for y in ys]
        is_log = self.log and max(values) > 30 * min(values) > 0  # or it would have too few ticks
        ticks = _log_ticks(min(values), max(values)) if is_log else _linear_ticks(0, max(values))
        transform = math.log10 if is_log else float
        low, high = transform(ticks[0]), transform(max(ticks[-1], *values))

        def at(x: float, y: float) -> complex:
            across = (x - self.xs[0]) / (self.xs[-1] - self.xs[0])
            up = (transform(y) - low) / (high - low or 1)
            return complex(16 + across * (PLOT.width - 32), (1 - up) * PLOT.height)

        shapes: list[Shape] = [
            Text("aside", complex(PLOT.width / 2, PLOT.bottom + 40), self.x_label)
        ]
        for y in ticks:
            level = at(0, y).imag * 1j
            shapes += [Outline("grid", glyphs.line(level, level + PLOT.width))]
            shapes += [Text("tick", level - 8, f"{y:,}")]
        for x in _linear_ticks(self.xs[0], self.xs[-1]):
            shapes.append(Text("number", complex(at(x, 1).real, PLOT.bottom + 19), str(x)))
        for i, ys in enumerate(self.series.values()):
            points = [*map(at, self.xs, ys)]
            shapes.append(Outline(f"series-{i}", "M" + "L".join(map(xy, points))))
            shapes.append(Outline(f"marker-{i}", "".join(glyphs.marker(i, p) for p in points)))
        margin = max(text_width(f"{y:,}", TYPE_SIZE) for y in ticks) + 14
        box = Box(-margin, -14, PLOT.right + 8, PLOT.bottom + 52)
        title = self.y_label + (", on a logarithmic scale" if is_log else "")
        about = "A line chart. " + ". ".join(self.text().splitlines()[1:]) + "."
        legend = [
            LegendEntry(f"series-{i}", "", f"{label}: {ys[-1]:,}")
            for i, (label, ys) in enumerate(self.series.items())
        ]
        last = f"The legend gives the counts at {self.x_label.split()[-1]} = {self.xs[-1]}."
        panel = Panel(title, box, shapes, [], type_size=TYPE_SIZE, about=about)
        return Scene("chart", [panel], [Step(f"{self.title}. {last}", "", {})], legend)


def _linear_ticks(low: float, high: float) -> list[int]:
    """Return at most nine evenly spaced round numbers from `low` to `high`."""
    gaps = (m * 10**power for power in range(30) for m in (1, 2, 5))
    gap = next(gap for gap in gaps if (high - low) / gap <= 8)
    return [*range(math.ceil(low / gap) * gap, math.floor(high) + 1, gap)]


def _log_ticks(low: float, high: float) -> list[int]:
    """Return the powers of ten to mark on a logarithmic axis."""
    first, last = math.floor(math.log10(low)), math.floor(math.log10(high))
    return [10**power for power in range(first, last + 1, 1 + (last - first) // 8)]
