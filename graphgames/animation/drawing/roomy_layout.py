"""Where the nodes go when the edges must have room for their weights."""

import cmath
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from statistics import median

from graphgames.animation.drawing.geometry import PANEL_HEIGHT, RADIUS, STAGE_WIDTH, Body, Box
from graphgames.animation.drawing.graph_layout import lay_out_as_given, unsqueezed

MOST_FITTED = 32  # nodes; a bigger graph is only spread out
SHARED_WIDTHS = (400, 520, 680, 860)
HEIGHT = PANEL_HEIGHT - 70  # which leaves room for a frontier
NODE_GAP, EDGE_GAP, LABEL_HEIGHT = 16, 15, 22
ROUNDS = 50
Link = tuple[int, int, float]  # an edge's ends, and the width of its label


@lru_cache(maxsize=32)
def lay_out_with_room(
    bodies: tuple[Body, ...],
    links: tuple[Link, ...],
    directed: bool,
    is_alone: bool,
    given: tuple[complex, ...] | None,
) -> list[complex]:
    """In the smallest frame that will do. A graph that is not alone leaves room for a tree."""
    links = tuple(link for link in links if link[0] != link[1])
    pairs = tuple((v, w) for v, w, _ in links)
    if not MOST_FITTED >= len(bodies) > 1 or not links:
        return _spread(bodies, pairs, given)
    is_placed = given is not None and len(set(given)) == len(given)
    shape = list(given) if given and is_placed else unsqueezed((0,) * len(bodies), pairs)
    unit = median(abs(shape[v] - shape[w]) for v, w in pairs)
    radius, stretch = bodies[0].radius, median(body.stretch for body in bodies)
    easy = complex(2 * (radius + stretch) + median(w for *_, w in links) + 62, 2 * radius + 74)
    for frame in _frames(bodies, is_alone):
        room = frame - complex(2 * (radius + stretch), 2 * radius)
        points = [p / unit for p in shape]
        points = _scaled(
            points if is_placed else _turned(points, links, directed, easy, room), easy, room
        )
        if _Relaxing(points, bodies, links, directed, frame).settles():
            return points
    return _spread(bodies, pairs, given)


def _spread(
    bodies: Sequence[Body], pairs: tuple[tuple[int, int], ...], given: tuple[complex, ...] | None
) -> list[complex]:
    scale = 1.25 * max((body.radius for body in bodies), default=RADIUS) / RADIUS
    stretches = tuple(body.stretch / scale + 6 for body in bodies)
    points = given and lay_out_as_given(stretches, pairs, list(given))
    return [p * scale for p in points or unsqueezed(stretches, pairs)]


def _frames(bodies: Sequence[Body], is_alone: bool) -> Iterator[complex]:
    """Those too small for the nodes to breathe in are not tried."""
    least = sum((body.box.width + 30) * (body.box.height + 30) for body in bodies)
    frames = [complex(width, HEIGHT) for width in (() if is_alone else SHARED_WIDTHS)]
    frames += [complex(STAGE_WIDTH - 40, HEIGHT) * 1.13**i for i in range(9)]
    return (frame for frame in frames if frame.real * frame.imag > 1.3 * least)


def _turned(
    points: list[complex], links: Sequence[Link], directed: bool, easy: complex, room: complex
) -> list[complex]:
    """To need the least squeezing, with the arrows going right, or the first node on the left."""

    def fit(turn: complex) -> float:
        box = Box.around(p * turn for p in points)
        wide, high = box.width * easy.real / room.real, box.height * easy.imag / room.imag
        return max(wide, 1) * max(high, 1) + 0.01 * high

    turn = min((cmath.rect(1, cmath.pi * i / 24) for i in range(24)), key=fit)
    points = [p * turn for p in points]
    onward = sum(points) / len(points) - points[0]
    flow = sum(points[w] - points[v] for v, w, _ in links) if directed else onward
    across, down = -1 if flow.real < 0 else 1, -1 if onward.imag < 0 else 1
    return [complex(across * p.real, down * p.imag) for p in points]


def _scaled(points: list[complex], easy: complex, room: complex) -> list[complex]:
    box = Box.around(points)
    across = min(easy.real, room.real / (box.width or 1))
    down = min(easy.imag, room.imag / (box.height or 1))
    offsets = (p - box.middle for p in points)
    return [complex(p.real * across, p.imag * down) for p in offsets]


class _Relaxing:
    """Pushes the points apart, in place, while holding them in a frame."""

    def __init__(
        self,
        at: list[complex],
        bodies: Sequence[Body],
        links: Sequence[Link],
        directed: bool,
        frame: complex,
    ) -> None:
        self.at, self.links, self.frame = at, links, frame
        self.stretch, self.radius = [body.stretch for body in bodies], bodies[0].radius
        self.labels = {(min(v, w), max(v, w)): width for v, w, width in links}
        self.spare = 42 if directed else 20  # of an edge, beside its label

    def settles(self) -> bool:
        for _ in range(ROUNDS):
            lack = max(self._part_nodes(), self._clear_edges())
            down = self.frame.imag / 2 - self.radius
            for v, p in enumerate(self.at):
                across = self.frame.real / 2 - self.radius - self.stretch[v]
                self.at[v] = complex(
                    max(-across, min(p.real, across)), max(-down, min(p.imag, down))
                )
            if lack < 3:
                return True
        return False

    def _part_nodes(self) -> float:
        at, stretch, worst = self.at, self.stretch, 0.0
        for v, w in combinations(range(len(at)), 2):
            offset = at[v] - at[w]
            level = max(abs(offset.real) - stretch[v] - stretch[w], 0)
            apart = complex(level if offset.real > 0 else -level, offset.imag) or 1j
            gap = float(NODE_GAP)
            if (width := self.labels.get((v, w))) is not None:
                along = apart / abs(apart)
                gap = self.spare + width * abs(along.real) + LABEL_HEIGHT * abs(along.imag)
            if (lack := 2 * self.radius + gap - abs(apart)) > 0:
                way = apart / abs(apart) + offset / (abs(offset) or 1)
                push = cmath.rect(lack / 2 + 1, cmath.phase(way) + (0.15 if v % 2 else -0.15))
                at[v], at[w], worst = at[v] + push, at[w] - push, max(worst, lack)
        return worst

    def _clear_edges(self) -> float:
        """Move apart a node and an edge that would graze it."""
        at, worst = self.at, 0.0
        for a, b, _ in self.links:
            length = abs(at[b] - at[a]) or 1
            along = (at[b] - at[a]) / length or 1
            for v, p in enumerate(at):
                place = (p - at[a]) / along
                if 0 < place.real < length and v != a and v != b:
                    reach = self.radius + self.stretch[v] * abs(along.imag)
                    if (lack := reach + EDGE_GAP - abs(place.imag)) > 0:
                        push = (1j if place.imag > 0 else -1j) * along * (lack / 2 + 0.5)
                        at[v], at[a], at[b] = p + push, at[a] - push / 2, at[b] - push / 2
                        worst = max(worst, lack / 3)  # the edge can still bend
        return worst
