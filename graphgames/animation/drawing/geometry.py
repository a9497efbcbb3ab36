"""Points, boxes, node bodies and curves. A point is a complex number, with y pointing down."""

import math
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

RADIUS = 18.0
TWO_LINE_RADIUS = 27.0  # of a node that has a value under its name

# The room that a run's pictures have on a small projector, if their type is of TYPE_SIZE.
STAGE_WIDTH, PANEL_HEIGHT = 1_100, 430
TYPE_SIZE = 20


def text_width(text: str, size: float) -> float:
    """Estimate the width of some text in bold Arial, erring on the wide side."""
    return size * sum(map(_ems, text))


def _ems(character: str) -> float:
    if character in "ijlI.,:;'|! ":
        return 0.29
    if character in "ftr()[]-/":
        return 0.39
    if character in "mwMW%@…→∞" or unicodedata.east_asian_width(character) in "WF":
        return 1.0
    if character.isdigit():
        return 0.56
    return 0.61 if character.isascii() and character.islower() else 0.74


def xy(point: complex) -> str:
    """Write a point as it appears in an SVG path."""
    return f"{point.real:.1f} {point.imag:.1f}"


class Box(NamedTuple):
    """An upright rectangle. Here and below, `outline` returns a shape's SVG path."""

    left: float
    top: float
    right: float
    bottom: float

    @staticmethod
    def around(points: Iterable[complex], margin: float = 0) -> "Box":
        points = list(points) or [0j]
        xs, ys = [p.real for p in points], [p.imag for p in points]
        return Box(min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin)

    @staticmethod
    def joining(boxes: Iterable["Box"], margin: float = 0) -> "Box":
        return Box.around((corner for box in boxes for corner in box.corners), margin)

    def grown(self, margin: float) -> "Box":
        return Box.around(self.corners, margin)

    @property
    def middle(self) -> complex:
        return sum(self.corners) / 2

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def corners(self) -> tuple[complex, complex]:
        return complex(self.left, self.top), complex(self.right, self.bottom)

    def overlaps(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def holds(self, point: complex) -> bool:
        return self.left <= point.real <= self.right and self.top <= point.imag <= self.bottom

    def scale_to_fit(self, panel_width: float) -> float:
        return min(panel_width / max(self.width, 1), PANEL_HEIGHT / max(self.height, 1))

    def outline(self, rounding: float = 0) -> str:
        r = rounding
        across, down = self.width - 2 * r, self.height - 2 * r
        arc = f"a{r:g} {r:g} 0 0 1"
        return (
            f"M{xy(complex(self.left + r, self.top))}h{across:.1f}{arc} {r:g} {r:g}"
            f"v{down:.1f}{arc} {-r:g} {r:g}h{-across:.1f}{arc} {-r:g} {-r:g}"
            f"v{-down:.1f}{arc} {r:g} {-r:g}z"
        )


class Body(NamedTuple):
    """A node's shape: a circle, widened by `stretch` on each side to hold a long name."""

    at: complex
    stretch: float = 0
    radius: float = RADIUS

    @staticmethod
    def stretch_for(text: str) -> float:
        """Return the stretch that a node needs to hold this name."""
        return round(max(0.0, text_width(text, 17) / 2 + 5 - RADIUS))

    @staticmethod
    def of_two_lines(name: str, value: str) -> "Body":
        """Return a body that holds a name over a value.

        Its width goes up in steps, so that a small change to a value moves nothing.
        """
        half = max(text_width(name, TYPE_SIZE - 2), text_width(value, TYPE_SIZE - 1)) / 2
        return Body(0, max(0, 6 * math.ceil((half - 19) / 6)), TWO_LINE_RADIUS)

    @property
    def box(self) -> Box:
        reach = complex(self.stretch + self.radius, self.radius)
        return Box.around([self.at - reach, self.at + reach])

    def gap(self, point: complex) -> float:
        """Return how far outside the outline a point is. Inside it, this is negative."""
        offset = point - self.at
        return abs(complex(max(abs(offset.real) - self.stretch, 0), offset.imag)) - self.radius

    def outline(self, grown: float = 0) -> str:
        r, s = self.radius + grown, self.stretch
        arc = f"a{r:g} {r:g} 0 0 1 0"
        return (
            f"M{xy(self.at - complex(s, r))}h{2 * s:g}{arc} {2 * r:g}h{-2 * s:g}{arc} {-2 * r:g}z"
        )

    def diamond(self) -> str:
        """Return an outline with pointed ends, which just covers the round one."""
        r, s = self.radius * 25 / 18, self.stretch
        corners = [-s - r, -s - r * 1j, s - r * 1j, s + r, s + r * 1j, -s + r * 1j]
        return "M" + "L".join(xy(self.at + corner) for corner in corners) + "z"


class Curve(NamedTuple):
    """A cubic Bézier curve from a to d."""

    a: complex
    b: complex
    c: complex
    d: complex

    @staticmethod
    def bent(a: complex, d: complex, bend: float, lean: float = 0) -> "Curve":
        """Return a curve from a to d that bulges by 3/4 of `bend`, to the left if it is positive.

        A positive `lean` moves the bulge towards a, and a negative one towards d.
        """
        length = abs(d - a) or 1
        along = (d - a) / length
        run = min(max(abs(bend) * 0.9, min(length / 6, 2 * abs(bend))), length / 3) or length / 3
        b = a + along * complex(run, -bend * (1 + lean))
        return Curve(a, b, d - along * complex(run, bend * (1 - lean)), d)

    @staticmethod
    def loop(body: Body, towards: complex) -> "Curve":
        """Return a loop from a node to itself, on the side given by a unit vector."""
        start = body.at + body.stretch * towards.real
        return Curve(start, start + towards * (70 - 48j), start + towards * (70 + 48j), start)

    def point(self, t: float) -> complex:
        u = 1 - t
        return u * u * (u * self.a + 3 * t * self.b) + t * t * (3 * u * self.c + t * self.d)

    def points(self, pieces: int) -> list[complex]:
        a, b, c, d = self
        p, q, r = 3 * (b - a), 3 * (a - 2 * b + c), d - a + 3 * (b - c)
        return [a + t * (p + t * (q + t * r)) for i in range(pieces + 1) for t in [i / pieces]]

    @property
    def rough_length(self) -> float:
        return abs(self.b - self.a) + abs(self.c - self.b) + abs(self.d - self.c)

    @property
    def is_straight(self) -> bool:
        return self.rough_length - abs(self.d - self.a) < 0.01

    def until(self, body: Body, gap: float) -> "Curve":
        """Return the part of the curve before it comes within `gap` of the body at its end."""
        low, high = 0.5, 1.0
        for _ in range(12):
            t = (low + high) / 2
            low, high = (t, high) if body.gap(self.point(t)) > gap else (low, t)
        b = self.a + t * (self.b - self.a)
        c = b + t * (self.b + t * (self.c - self.b) - b)
        return Curve(self.a, b, c, self.point(t))

    def stubs(self, length: float) -> str:
        """Return an SVG path of just the curve's two ends."""
        ends = (self.a, self.b - self.a), (self.d, self.c - self.d)
        return "".join(
            f"M{xy(p)}L{xy(p + direction / abs(direction) * length)}" for p, direction in ends
        )

    def outline(self) -> str:
        if self.is_straight:
            return f"M{xy(self.a)}L{xy(self.d)}"
        return f"M{xy(self.a)}C{xy(self.b)} {xy(self.c)} {xy(self.d)}"


def arrowhead(base: complex, tip: complex) -> str:
    side = (tip - base) / (abs(tip - base) or 1) * 5j
    return f"M{xy(tip)}L{xy(base + side)}L{xy(base - side)}z"
