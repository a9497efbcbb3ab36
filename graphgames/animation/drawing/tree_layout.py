"""Tidy trees: children in order, parents centred over them, subtrees as close as they fit."""

from collections.abc import Callable, Hashable, Mapping
from itertools import accumulate
from typing import TypeVar

from graphgames.animation.drawing.geometry import Box
from graphgames.animation.drawing.spacing import pack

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
