"""Keeping things apart: a graph's nodes, a picture's separate pieces, and a tree's subtrees."""

import cmath
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, combinations, product
from typing import TypeVar

from graphgames.animation.drawing.geometry import Body, Box

NODE_GAP = 20  # between two nodes
EDGE_GAP = 14  # between a node and an edge that passes it
PIECE_GAP = 22  # between two components of a graph, or two trees of a forest
LABEL_HEIGHT = 22
# In a frame, a gap may fall a little short, and each push is slanted (by this many radians) so that
# a straight line of nodes can buckle. Without a frame, a slant would only add crossings.
TOLERANCE, SLANT = 3, 0.3
FRAME_ROUNDS, MAX_ROUNDS = 50, 400
MAX_NODES_FOR_ALL_PAIRS = 32

Pair = tuple[int, int]


def push_apart(
    bodies: Sequence[Body],
    edges: Sequence[Pair] = (),
    frame: complex | None = None,
    label_widths: Mapping[Pair, float] | None = None,
    bare_length: float = 0,
) -> list[complex] | None:
    """Move nodes away from each other and from `edges`, and return their new positions.

    A `frame` is the width and height of a box, centred on 0, that the nodes must stay in. If they
    cannot all find room there, the result is None. With no frame, a crowded layout is enlarged.

    The ends of an edge in `label_widths` get room for its label, and for `bare_length` more of the
    edge to show. Its key is (v, w) with v < w.
    """
    at = [body.at for body in bodies]
    rounds, tolerance, slant = (FRAME_ROUNDS, TOLERANCE, SLANT) if frame else (MAX_ROUNDS, 0, 0)
    for attempt in range(1, rounds + 1):
        overlap = _separate_nodes(at, bodies, label_widths or {}, bare_length, slant)
        graze = _clear_edges(at, bodies, edges)
        if frame:
            at = [_clamped(p, body, frame) for p, body in zip(at, bodies, strict=True)]
        if max(overlap, graze / 3) <= tolerance:  # a graze matters less, since the edge can bend
            return at
        if not frame and attempt % 6 == 0:
            at = [p * 1.08 for p in at]
    return None if frame else at


def _separate_nodes(
    at: list[complex],
    bodies: Sequence[Body],
    label_widths: Mapping[Pair, float],
    bare_length: float,
    slant: float,
) -> float:
    """Push apart each two nodes that are too close, and return the largest shortfall."""
    stretch, diameter, worst = [body.stretch for body in bodies], 2 * bodies[0].radius, 0.0
    pairs: Iterable[Pair] = combinations(range(len(at)), 2)
    if len(at) > MAX_NODES_FOR_ALL_PAIRS and not label_widths:
        pairs = _nearby_pairs(at, diameter + NODE_GAP + 2 * max(stretch), diameter + NODE_GAP)
    for v, w in pairs:
        offset = at[v] - at[w]
        # A wide node is a circle drawn out sideways, so measure between the nearest such circles.
        across = max(abs(offset.real) - stretch[v] - stretch[w], 0)
        apart = complex(across if offset.real > 0 else -across, offset.imag)
        distance, gap = abs(apart), float(NODE_GAP)
        if label_widths and (v, w) in label_widths:
            along = apart / distance if distance else 1j
            label = label_widths[v, w] * abs(along.real) + LABEL_HEIGHT * abs(along.imag)
            gap = bare_length + label
        if (shortfall := diameter + gap - distance) > 0:
            angle = cmath.phase(apart or cmath.rect(1, v)) + (slant if v % 2 else -slant)
            push = cmath.rect(shortfall / 2 + 2, angle)
            at[v], at[w], worst = at[v] + push, at[w] - push, max(worst, shortfall)
    return worst


def _nearby_pairs(points: list[complex], width: float, height: float) -> Iterator[Pair]:
    """Yield the pairs of points that lie in the same or neighbouring cells of a grid."""
    cells: dict[tuple[float, float], list[int]] = defaultdict(list)
    for v, p in enumerate(points):
        column, row = p.real // width, p.imag // height
        for cell in product((column - 1, column, column + 1), (row - 1, row, row + 1)):
            for w in cells.get(cell, ()):
                yield w, v
        cells[column, row].append(v)


def _clear_edges(at: list[complex], bodies: Sequence[Body], edges: Sequence[Pair]) -> float:
    """Push apart each node and each edge that grazes it, and return the largest shortfall."""
    worst = 0.0
    for a, b in edges:
        length = abs(at[b] - at[a]) or 1
        along = (at[b] - at[a]) / length or 1
        for v, p in enumerate(at):
            place = (p - at[a]) / along  # how far along the edge, and how far to its side
            if 0 < place.real < length and v != a and v != b:
                reach = bodies[v].radius + bodies[v].stretch * abs(along.imag)
                if (shortfall := reach + EDGE_GAP - abs(place.imag)) > 0:
                    push = (1j if place.imag > 0 else -1j) * along * (shortfall / 2 + 0.5)
                    at[v], at[a], at[b] = p + push, at[a] - push / 2, at[b] - push / 2
                    worst = max(worst, shortfall)
    return worst


def _clamped(point: complex, body: Body, frame: complex) -> complex:
    across, down = frame.real / 2 - body.radius - body.stretch, frame.imag / 2 - body.radius
    return complex(max(-across, min(point.real, across)), max(-down, min(point.imag, down)))


def pack(boxes: list[Box], panel_width: float) -> list[complex]:
    """Return how far to move each box so that, in reading order, they best fill a panel."""
    if len(boxes) < 2:
        return [0j] * len(boxes)
    widest = max(box.width for box in boxes)
    all_in_a_row = sum(box.width + PIECE_GAP for box in boxes)
    widths = [widest * (all_in_a_row / widest) ** (i / 24) + 1 for i in range(25)]

    def scale(moves: list[complex]) -> float:
        corners = (c + move for box, move in zip(boxes, moves, strict=True) for c in box.corners)
        return min(Box.around(corners).scale_to_fit(panel_width), 1.06)  # with its margin

    return max((_pack_in_rows(boxes, width) for width in reversed(widths)), key=scale)


def _pack_in_rows(boxes: list[Box], width: float) -> list[complex]:
    moves = []
    x = y = bottom = 0.0
    for box in boxes:
        if x and x + box.width > width:
            x, y = 0, bottom + PIECE_GAP
        moves.append(complex(x - box.left, y - box.top))
        x += box.width + PIECE_GAP
        bottom = max(bottom, y + box.height)
    return moves


FOREST_WIDTH = 520  # of the panel to fill

T = TypeVar("T", bound=Hashable)


def lay_out_forest(
    parent: Mapping[T, T | None],
    half_width: Callable[[T], float],
    level_height: float,
    in_one_row: bool = False,
) -> dict[T, complex]:
    """Return a position for each node of a forest, in a tidy layout.

    Parents are centred over their children, and subtrees are as close as they fit. Siblings, and
    trees, keep the order that they have in `parent`.
    """
    children: dict[T | None, list[T]] = {None: [], **{v: [] for v in parent}}
    for v, above in parent.items():
        children[above].append(v)
    trees = [_lay_out_tree(root, children, half_width, level_height) for root in children[None]]
    boxes = [
        Box.around(
            p + side * complex(half_width(v), 18) for v, p in tree.items() for side in (1, -1)
        )
        for tree in trees
    ]
    if in_one_row:
        lefts = accumulate((box.width for box in boxes), initial=0.0)
        moves = [complex(left - box.left) for left, box in zip(lefts, boxes, strict=False)]
    else:
        moves = pack(boxes, FOREST_WIDTH)
    return {v: p + move for tree, move in zip(trees, moves, strict=True) for v, p in tree.items()}


class _Contour:
    """A subtree's left and right edge at each level, deepest first. Add `shift` to each."""

    def __init__(self) -> None:
        self.left: list[float] = []
        self.right: list[float] = []
        self.shift = 0.0

    def join(self, other: "_Contour") -> tuple["_Contour", float]:
        """Put another subtree on the right. Return the joint contour, and how far it moved."""
        shared = range(-min(len(self.left), len(other.left)), 0)
        move = max(
            (self.right[i] + self.shift - other.left[i] - other.shift for i in shared), default=0
        )
        other.shift += move
        if len(self.left) >= len(other.left):
            for i in shared:
                self.right[i] = other.right[i] + other.shift - self.shift
            return self, move
        for i in shared:
            other.left[i] = self.left[i] + self.shift - other.shift
        return other, move


def _lay_out_tree(
    root: T, children: Mapping[T | None, list[T]], half_width: Callable[[T], float], height: float
) -> dict[T, complex]:
    order = [root]
    for v in order:
        order.extend(children[v])
    offset: dict[T, float] = {}  # from the parent
    contours: dict[T, _Contour] = {}
    for v in reversed(order):
        contour, move = _Contour(), 0.0
        for child in children[v]:
            contour, move = contour.join(contours.pop(child))
            offset[child] = move
        for child in children[v]:
            offset[child] -= move / 2
        contour.shift -= move / 2
        contour.left.append(-half_width(v) - contour.shift)
        contour.right.append(half_width(v) - contour.shift)
        contours[v] = contour
    positions = {root: 0j}
    for v in order:
        for child in children[v]:
            positions[child] = positions[v] + complex(offset[child], height)
    return positions
