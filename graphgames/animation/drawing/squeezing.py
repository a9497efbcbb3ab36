"""Fitting a small graph's layout into a panel, by moving its nodes rather than shrinking them."""

import cmath
from itertools import combinations

from graphgames.animation.drawing.geometry import PANEL_HEIGHT, RADIUS, Body, Box
from graphgames.animation.drawing.plain_layout import Pairs

MOST_SQUEEZED = 18  # nodes
WIDTHS = (380, 470, 600, 800)  # the first that will do leaves most room for a tree
NODE_GAP, EDGE_GAP = 23, 12
ROUNDS = 40
MARGIN = 16  # of a panel, and for edges that bend


def squeezed(bodies: list[Body], edges: Pairs) -> list[Body]:
    """As they were, if they fit already or cannot be made to."""
    box = Box.joining(body.box for body in bodies)
    height = PANEL_HEIGHT - 2 * MARGIN
    for width in WIDTHS if len(bodies) <= MOST_SQUEEZED else ():
        if box.width <= width - 2 * MARGIN and box.height <= height:
            break
        if moved := _within(bodies, edges, complex(width - 2 * MARGIN, height)):
            return moved
    return bodies


def _within(bodies: list[Body], edges: Pairs, size: complex) -> list[Body] | None:
    stretch, around = [body.stretch for body in bodies], Box.around(body.at for body in bodies)
    across, down = size.real / 2 - RADIUS, size.imag / 2 - RADIUS
    if across <= max(stretch):
        return None
    narrower = min(1, 2 * (across - max(stretch)) / (around.width or 1))
    lower = min(1, 2 * down / (around.height or 1))
    offsets = (body.at - around.middle for body in bodies)
    at = [complex(p.real * narrower, p.imag * lower) for p in offsets]
    for _ in range(ROUNDS):
        is_tight = _part_nodes(at, stretch)
        if not _clear_edges(at, edges) and not is_tight:
            break
        for v, p in enumerate(at):
            limit = across - stretch[v]
            at[v] = complex(max(-limit, min(p.real, limit)), max(-down, min(p.imag, down)))
    pairs = combinations(range(len(at)), 2)
    has_room = all(abs(_apart(at, stretch, v, w)) > 2 * RADIUS + NODE_GAP - 5 for v, w in pairs)
    return list(map(Body, at, stretch)) if has_room else None


def _apart(at: list[complex], stretch: list[float], v: int, w: int) -> complex:
    offset = at[v] - at[w]
    level = max(abs(offset.real) - stretch[v] - stretch[w], 0)
    return complex(level if offset.real > 0 else -level, offset.imag)


def _part_nodes(at: list[complex], stretch: list[float]) -> bool:
    """Each push is a little aslant, so that a straight line of nodes can buckle."""
    has_moved = False
    for v, w in combinations(range(len(at)), 2):
        apart = _apart(at, stretch, v, w)
        if (lack := 2 * RADIUS + NODE_GAP - abs(apart)) > 0:
            push = cmath.rect(lack / 2 + 1, cmath.phase(apart) + (0.4 if v % 2 else -0.4))
            at[v], at[w], has_moved = at[v] + push, at[w] - push, True
    return has_moved


def _clear_edges(at: list[complex], edges: Pairs) -> bool:
    """Move each node off any edge that would graze it."""
    has_moved = False
    for a, b in edges:
        along = at[b] - at[a] or 1
        for v, p in enumerate(at):
            place = (p - at[a]) / along
            if 0 < place.real < 1 and v != a and v != b:
                lack = RADIUS + EDGE_GAP - abs(place.imag * along)
                if lack > 0:
                    side = 1j if place.imag > 0 else -1j
                    at[v], has_moved = p + side * along / abs(along) * (lack / 2 + 0.5), True
    return has_moved
