"""Where a graph's nodes go: Graphviz proposes, and we scale, turn, space and pack the result."""

import cmath
from collections import defaultdict
from contextlib import nullcontext
from functools import lru_cache
from itertools import combinations, product
from statistics import median
from typing import Any

import networkx as nx

from graphgames.animation.drawing.geometry import PANEL_HEIGHT, RADIUS, STAGE_WIDTH, Body, Box
from graphgames.animation.drawing.packing import pack
from graphgames.animation.drawing.plain_layout import Pairs, in_rows, relaxed
from graphgames.animation.drawing.squeezing import MOST_SQUEEZED, squeezed
from graphgames.support.capture_stderr import captured_errors

PANEL_WIDTH = 340  # a graph usually shares its row with a tree and the code
EDGE_LENGTH = 74
LEAST_ROW = 52  # from one row of a directed graph to the next, which leaves room for an arrow
POINTS = 72  # in an inch, which is how Graphviz takes sizes
CLEARANCE = 20  # the least gap between two nodes
LARGEST_COMPARED = 18  # up to this size, the best of several layouts is kept
LARGEST_FOR_NEATO = 260  # neato's time grows with the square; sfdp is rougher but quick


@lru_cache(maxsize=32)
def lay_out(stretches: tuple[float, ...], edges: tuple[tuple[int, int], ...]) -> list[complex]:
    """A position for each of the nodes 0, 1, 2..., whose widths are given as stretches."""
    bodies = list(map(Body, unsqueezed(stretches, edges), stretches))
    return [body.at for body in squeezed(bodies, [*_simple(len(bodies), edges).edges])]


def _simple(size: int, edges: tuple[tuple[int, int], ...]) -> "nx.Graph[int]":
    graph: nx.Graph[int] = nx.empty_graph(size)
    graph.add_edges_from((v, w) for v, w in edges if v != w)
    return graph


@lru_cache(maxsize=32)
def unsqueezed(stretches: tuple[float, ...], edges: tuple[tuple[int, int], ...]) -> list[complex]:
    graph, pieces = _simple(len(stretches), edges), []
    for nodes in map(sorted, nx.connected_components(graph)):
        index = {v: i for i, v in enumerate(nodes)}
        pairs = [(index[v], index[w]) for v in nodes for w in graph[v] if v < w]
        pieces.append((nodes, _component([stretches[v] for v in nodes], pairs)))
    positions = [0j] * len(stretches)
    moves = pack([_box(bodies) for _, bodies in pieces], PANEL_WIDTH)
    for (nodes, bodies), move in zip(pieces, moves, strict=True):
        for v, body in zip(nodes, bodies, strict=True):
            positions[v] = body.at + move
    return positions


@lru_cache(maxsize=32)
def lay_out_downwards(
    stretches: tuple[float, ...], edges: tuple[tuple[int, int], ...], widest_label: float
) -> list[complex] | None:
    """In rows, with edges pointing down where they can. None if that would be too small to read."""
    pairs = [(v, w) for v, w in edges if v != w]
    across, down = 26 + 1.2 * widest_label, 52 if widest_label else 32
    try:
        points: list[complex] | None = _by_dot(stretches, pairs, across, down)
    except ImportError:
        across += 2 * (max(stretches, default=0) + RADIUS) + 16
        points = in_rows(len(stretches), pairs, across, down + 2 * RADIUS)
    if not points:
        return None
    box = Box.around(points)
    if len(points) > MOST_SQUEEZED:
        return points if box.scale_to_fit(STAGE_WIDTH) > 0.5 else None
    lower = min(1, (PANEL_HEIGHT - 2 * RADIUS - 24) / (box.height or 1))
    has_room = lower * (down + 2 * RADIUS) >= LEAST_ROW and box.width < STAGE_WIDTH - 100
    if not has_room:
        return None
    bodies = [
        Body(complex(p.real, p.imag * lower), s) for p, s in zip(points, stretches, strict=True)
    ]
    # With words, the rows matter more than the width.
    has_words = widest_label or max(stretches) > RADIUS / 2
    return [body.at for body in (bodies if has_words else squeezed(bodies, pairs))]


def _by_dot(
    stretches: tuple[float, ...], edges: Pairs, across: float, down: float
) -> list[complex]:
    import pygraphviz

    graph = pygraphviz.AGraph(directed=True, strict=False)
    graph.graph_attr.update(splines="none", nodesep=across / POINTS, ranksep=down / POINTS)
    graph.node_attr.update(shape="box", fixedsize=True, label="", height=2 * RADIUS / POINTS)
    for v, stretch in enumerate(stretches):
        graph.add_node(v, width=2 * (stretch + RADIUS) / POINTS)
    graph.add_edges_from(edges)
    graph.layout("dot")
    return [p.conjugate() for p in _positions(graph, len(stretches))]


def lay_out_as_given(
    stretches: tuple[float, ...], edges: tuple[tuple[int, int], ...], points: list[complex]
) -> list[complex] | None:
    """A file's positions, scaled until nodes have room. None if they are too alike to use."""
    lengths = [length for v, w in edges if (length := abs(points[v] - points[w]))]
    if not lengths or 2 * len(set(points)) < len(points):
        return None
    scale = (EDGE_LENGTH + 2 * median(stretches)) / median(lengths)
    bodies = [Body((p - points[0]) * scale, s) for p, s in zip(points, stretches, strict=True)]
    return [body.at for body in _spaced(bodies)] if abs(_box(bodies).corners[0]) < 1e6 else None


def _positions(graph: Any, size: int) -> list[complex]:
    return [complex(*map(float, graph.get_node(v).attr["pos"].split(","))) for v in range(size)]


def _box(bodies: list[Body]) -> Box:
    return Box.joining(body.box for body in bodies)


def _component(stretches: list[float], edges: Pairs) -> list[Body]:
    size = len(stretches)
    if size <= 2:
        return [Body(i * EDGE_LENGTH * 1j, stretch) for i, stretch in enumerate(stretches)]
    if size > LARGEST_COMPARED or len(edges) > 2 * LARGEST_COMPARED:
        return _tidied(_proposal(size, edges, 1), stretches, edges)
    tried = []
    for seed in range(1, 7):
        bodies = _tidied(_proposal(size, edges, seed), stretches, edges)
        tried.append((_faults(bodies, edges), seed, bodies))
        if tried[-1][0] == 0:
            break
    return min(tried)[2]


def _proposal(size: int, edges: Pairs, seed: int) -> list[complex]:
    try:
        import pygraphviz
    except ImportError:  # it has no wheel for some platforms
        return relaxed(size, edges, seed)
    program = "neato" if size <= LARGEST_FOR_NEATO else "sfdp"
    graph = pygraphviz.AGraph()
    graph.graph_attr.update(start=seed, splines="none", overlap="true", quadtree="fast")
    graph.node_attr.update(shape="point", label="")
    graph.add_nodes_from(range(size))
    graph.add_edges_from(edges)
    # sfdp prints an error about a triangulation library, whatever its settings, yet works.
    with captured_errors() if program == "sfdp" else nullcontext():
        graph.layout(program)
    return _positions(graph, size)


def _tidied(points: list[complex], stretches: list[float], edges: Pairs) -> list[Body]:
    """Scaled so that nodes have room, and turned to fill the panel with early nodes high."""
    centre = sum(points) / len(points)
    scale = EDGE_LENGTH / (median(abs(points[v] - points[w]) for v, w in edges) or 1)
    points = [(p - centre) * scale for p in points]
    spread = median(map(abs, points)) or 1  # half of the nodes lie this close to the centre
    room = max(1, 0.62 * EDGE_LENGTH * (len(points) / 2) ** 0.5 / spread) if len(points) > 12 else 1
    widening = 1 + 1.5 * median(stretches) / EDGE_LENGTH
    early = sum(p / (1 + v) for v, p in enumerate(points)) or 1  # where the first nodes lie
    points = [p * -1j * abs(early) / early for p in points]
    if sum(p.real / (1 + v) for v, p in enumerate(points[1:])) > 0:
        points = [-p.conjugate() for p in points]

    def turned(turn: complex) -> list[Body]:
        moved = (p * room * turn for p in points)
        return [
            Body(complex(p.real * widening, p.imag), s)
            for p, s in zip(moved, stretches, strict=True)
        ]

    def merit(turn: complex) -> float:
        return min(_box(turned(turn)).scale_to_fit(PANEL_WIDTH), 1) * (1 + 0.1 * turn.real)

    return _spaced(turned(max((cmath.rect(1, cmath.tau * i / 24) for i in range(24)), key=merit)))


def _spaced(bodies: list[Body]) -> list[Body]:
    """Push apart the nodes that are too close. If that does not settle, spread them all."""
    at, stretch = [body.at for body in bodies], [body.stretch for body in bodies]
    least = 2 * RADIUS + CLEARANCE
    cell_width = least + 2 * max(stretch)
    for attempt in range(1, 400):
        cells: dict[tuple[float, float], list[int]] = defaultdict(list)
        crowded = False
        for v, p in enumerate(at):
            column, row = p.real // cell_width, p.imag // least
            for cell in product((column - 1, column, column + 1), (row - 1, row, row + 1)):
                for w in cells.get(cell, ()):
                    offset = at[v] - at[w]
                    level = max(abs(offset.real) - stretch[v] - stretch[w], 0)
                    apart = complex(level if offset.real > 0 else -level, offset.imag)
                    if abs(apart) < least:
                        away = apart or cmath.rect(1, v)
                        push = away / abs(away) * (least + 4 - abs(apart)) / 2
                        at[v], at[w], crowded = at[v] + push, at[w] - push, True
            cells[column, row].append(v)
        if not crowded:
            break
        if attempt % 6 == 0:
            at = [p * 1.08 for p in at]
    return list(map(Body, at, stretch))


def _faults(bodies: list[Body], edges: Pairs) -> int:
    """Crossings, and worse, edges that graze a node."""
    lines = [(bodies[v].at, bodies[w].at) for v, w in edges]
    crossings = sum(_splits(*p, *q) and _splits(*q, *p) for p, q in combinations(lines, 2))
    grazes = 0
    for (a, b), body in product(lines, bodies):
        t = ((body.at - a) / (b - a)).real
        grazes += body.at not in (a, b) and 0 < t < 1 and body.gap(a + t * (b - a)) < 8
    return crossings + 3 * grazes


def _splits(a: complex, b: complex, c: complex, d: complex) -> bool:
    """Whether c and d lie on opposite sides of the line through a and b."""
    return ((c - a) / (b - a)).imag * ((d - a) / (b - a)).imag < -1e-9
