"""Where a graph's nodes go. Graphviz gives the shape, and we scale, turn and space it.

Nodes are numbered from 0, and each function returns a position for each. A node's *stretch* is how
much wider than a circle it is on each side.
"""

import cmath
import random
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from functools import lru_cache
from itertools import combinations, islice, product
from statistics import median
from typing import Any

import networkx as nx

from graphgames.animation.drawing.geometry import PANEL_HEIGHT, RADIUS, STAGE_WIDTH, Body, Box
from graphgames.animation.drawing.spacing import Pair, pack, push_apart
from graphgames.support.output import captured_stderr

PANEL_WIDTH = 340  # a graph usually shares its row with a tree and the code
EDGE_LENGTH = 74
MIN_ROW_HEIGHT = 52  # in a directed graph, which leaves room for an arrow
POINTS_PER_INCH = 72  # Graphviz takes sizes in inches

# Limits on the number of nodes.
MAX_COMPARED = 18  # up to this size, the best of several layouts is kept
MAX_SQUEEZED = 18  # and it is squeezed into a panel
MAX_FITTED_WITH_WEIGHTS = 32  # a bigger weighted graph is only spread out
MAX_FOR_NEATO = 260  # neato's time grows with the square; sfdp is rougher but quick

# The frames to fit a graph into. The narrowest that will do leaves the most room for a tree.
FRAME_WIDTHS, FRAME_HEIGHT = (348, 438, 568, 768), PANEL_HEIGHT - 32
WEIGHTED_FRAME_WIDTHS = (400, 520, 680, 860)
WEIGHTED_FRAME_HEIGHT = PANEL_HEIGHT - 70  # which leaves room for a frontier


@lru_cache(maxsize=32)
def lay_out(stretches: tuple[float, ...], edges: tuple[Pair, ...]) -> list[complex]:
    """Lay out a graph, and squeeze it into a panel if it is small enough."""
    bodies = list(map(Body, lay_out_freely(stretches, edges), stretches))
    return _squeeze(bodies, [*_simple_graph(len(bodies), edges).edges])


@lru_cache(maxsize=32)
def lay_out_freely(stretches: tuple[float, ...], edges: tuple[Pair, ...]) -> list[complex]:
    """Lay out each component at its natural size, and pack the components together."""
    graph, pieces = _simple_graph(len(stretches), edges), []
    for nodes in map(sorted, nx.connected_components(graph)):
        index = {v: i for i, v in enumerate(nodes)}
        pairs = [(index[v], index[w]) for v in nodes for w in graph[v] if v < w]
        pieces.append((nodes, _lay_out_component([stretches[v] for v in nodes], pairs)))
    positions = [0j] * len(stretches)
    moves = pack([_bounding_box(bodies) for _, bodies in pieces], PANEL_WIDTH)
    for (nodes, bodies), move in zip(pieces, moves, strict=True):
        for v, body in zip(nodes, bodies, strict=True):
            positions[v] = body.at + move
    return positions


@lru_cache(maxsize=32)
def lay_out_downwards(
    stretches: tuple[float, ...], edges: tuple[Pair, ...], widest_label: float
) -> list[complex] | None:
    """Lay out a directed graph in rows, with its edges pointing down where they can.

    Return None if the picture would be too small to read.
    """
    pairs = [(v, w) for v, w in edges if v != w]
    across, down = 26 + 1.2 * widest_label, 52 if widest_label else 32
    try:
        points: list[complex] | None = _run_dot(stretches, pairs, across, down)
    except ImportError:
        across += 2 * (max(stretches, default=0) + RADIUS) + 16
        points = lay_out_in_rows(len(stretches), pairs, across, down + 2 * RADIUS)
    if not points:
        return None
    box = Box.around(points)
    if len(points) > MAX_SQUEEZED:
        return points if box.scale_to_fit(STAGE_WIDTH) > 0.5 else None
    shrink = min(1, (PANEL_HEIGHT - 2 * RADIUS - 24) / (box.height or 1))
    if shrink * (down + 2 * RADIUS) < MIN_ROW_HEIGHT or box.width >= STAGE_WIDTH - 100:
        return None
    points = [complex(p.real, p.imag * shrink) for p in points]
    if widest_label or max(stretches) > RADIUS / 2:  # with words, rows matter more than width
        return points
    return _squeeze(list(map(Body, points, stretches)), pairs)


def lay_out_as_given(
    stretches: tuple[float, ...], edges: tuple[Pair, ...], points: Sequence[complex]
) -> list[complex] | None:
    """Scale a file's positions until the nodes have room. Return None if too many coincide."""
    lengths = [length for v, w in edges if (length := abs(points[v] - points[w]))]
    if not lengths or 2 * len(set(points)) < len(points):
        return None
    scale = (EDGE_LENGTH + 2 * median(stretches)) / median(lengths)
    bodies = [Body((p - points[0]) * scale, s) for p, s in zip(points, stretches, strict=True)]
    return push_apart(bodies) if abs(_bounding_box(bodies).corners[0]) < 1e6 else None


@lru_cache(maxsize=32)
def lay_out_with_weights(
    bodies: tuple[Body, ...],
    edges: tuple[tuple[int, int, float], ...],
    directed: bool,
    is_alone: bool,
    given: tuple[complex, ...] | None,
) -> list[complex]:
    """Lay out a graph in the smallest frame in which each edge has room for its label.

    Each edge is its two ends and the width of its label. A graph that is not alone leaves room for
    a tree. `given` are a file's positions, whose shape is kept.
    """
    edges = tuple((v, w, width) for v, w, width in edges if v != w)
    pairs = tuple((v, w) for v, w, _ in edges)
    if not edges or len(bodies) > MAX_FITTED_WITH_WEIGHTS:
        return _spread_out(bodies, pairs, given)
    is_placed = given is not None and len(set(given)) == len(given)
    shape = given if given and is_placed else lay_out_freely((0,) * len(bodies), pairs)
    unit = median(abs(shape[v] - shape[w]) for v, w in pairs)
    shape = [p / unit for p in shape]
    label_widths = {(min(v, w), max(v, w)): width for v, w, width in edges}
    node = 2 * complex(bodies[0].radius + median(b.stretch for b in bodies), bodies[0].radius)
    # The length of a typical edge, across and down, if there were room to spare.
    ideal = node + complex(median(width for *_, width in edges) + 62, 74)
    for frame in _weighted_frames(bodies, is_alone):
        room = frame - node
        points = shape if is_placed else _turn_to_fit(shape, pairs, directed, ideal, room)
        placed = _scale_into(room, points, bodies, ideal)
        if spaced := push_apart(placed, pairs, frame, label_widths, 42 if directed else 20):
            return spaced
    return _spread_out(bodies, pairs, given)


def _weighted_frames(bodies: Sequence[Body], is_alone: bool) -> Iterator[complex]:
    """Yield ever larger frames, leaving out any that is plainly too small for the nodes."""
    area = sum((body.box.width + 30) * (body.box.height + 30) for body in bodies)
    widths = () if is_alone else WEIGHTED_FRAME_WIDTHS
    frames = [complex(width, WEIGHTED_FRAME_HEIGHT) for width in widths]
    frames += [complex(STAGE_WIDTH - 40, WEIGHTED_FRAME_HEIGHT) * 1.13**i for i in range(9)]
    return (frame for frame in frames if frame.real * frame.imag > 1.3 * area)


def _spread_out(
    bodies: Sequence[Body], edges: tuple[Pair, ...], given: tuple[complex, ...] | None
) -> list[complex]:
    """Enlarge the usual layout, for a weighted graph that fits no frame."""
    scale = 1.25 * max((body.radius for body in bodies), default=RADIUS) / RADIUS
    stretches = tuple(body.stretch / scale + 6 for body in bodies)
    points = given and lay_out_as_given(stretches, edges, given)
    return [p * scale for p in points or lay_out_freely(stretches, edges)]


def _turn_to_fit(
    points: Sequence[complex], edges: Sequence[Pair], directed: bool, ideal: complex, room: complex
) -> list[complex]:
    """Turn a shape to need the least squeezing.

    Then mirror it so that the arrows go right, or else so that the first node is on the left.
    """

    def squeeze_needed(turn: complex) -> float:
        box = Box.around(p * turn for p in points)
        wide, high = box.width * ideal.real / room.real, box.height * ideal.imag / room.imag
        return max(wide, 1) * max(high, 1) + 0.01 * high

    turn = min((cmath.rect(1, cmath.pi * i / 24) for i in range(24)), key=squeeze_needed)
    points = [p * turn for p in points]
    onward = sum(points) / len(points) - points[0]
    flow = sum(points[w] - points[v] for v, w in edges) if directed else onward
    across, down = -1 if flow.real < 0 else 1, -1 if onward.imag < 0 else 1
    return [complex(across * p.real, down * p.imag) for p in points]


def _scale_into(
    room: complex, points: Sequence[complex], bodies: Sequence[Body], max_scale: complex
) -> list[Body]:
    """Put the bodies at the points, centred on 0, with each axis scaled to fit the room."""
    box = Box.around(points)
    across = min(max_scale.real, room.real / (box.width or 1))
    down = min(max_scale.imag, room.imag / (box.height or 1))
    offsets = [p - box.middle for p in points]
    return [
        body._replace(at=complex(p.real * across, p.imag * down))
        for p, body in zip(offsets, bodies, strict=True)
    ]


def _squeeze(bodies: list[Body], edges: Sequence[Pair]) -> list[complex]:
    """Fit a small layout into a panel by moving its nodes, rather than by shrinking them.

    They stay where they are if they fit already, or cannot be made to.
    """
    box, points = _bounding_box(bodies), [body.at for body in bodies]
    for width in FRAME_WIDTHS if len(bodies) <= MAX_SQUEEZED else ():
        if box.width <= width and box.height <= FRAME_HEIGHT:
            break
        frame = complex(width, FRAME_HEIGHT)
        room = frame - complex(max(body.box.width for body in bodies), 2 * RADIUS)
        if room.real <= 0:
            continue
        if spaced := push_apart(_scale_into(room, points, bodies, 1 + 1j), edges, frame):
            return spaced
    return points


def _lay_out_component(stretches: list[float], edges: list[Pair]) -> list[Body]:
    """Lay out a connected graph. For a small one, keep the best of several tries."""
    size = len(stretches)
    if size <= 2:
        return [Body(i * EDGE_LENGTH * 1j, stretch) for i, stretch in enumerate(stretches)]
    if size > MAX_COMPARED or len(edges) > 2 * MAX_COMPARED:
        return _tidy(_run_neato(size, edges, 1), stretches, edges)
    tried = []
    for seed in range(1, 7):
        bodies = _tidy(_run_neato(size, edges, seed), stretches, edges)
        faults = _count_faults(bodies, edges)
        if not faults:
            return bodies
        tried.append((faults, seed, bodies))
    return min(tried)[2]


def _tidy(points: list[complex], stretches: list[float], edges: list[Pair]) -> list[Body]:
    """Scale a shape so that nodes have room, and turn it to fill a panel with early nodes high."""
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
        fit = min(_bounding_box(turned(turn)).scale_to_fit(PANEL_WIDTH), 1)
        return fit * (1 + 0.1 * turn.real)

    best = max((cmath.rect(1, cmath.tau * i / 24) for i in range(24)), key=merit)
    spaced = push_apart(turned(best))
    assert spaced  # only a frame can be too small
    return list(map(Body, spaced, stretches))


def _count_faults(bodies: list[Body], edges: list[Pair]) -> int:
    """Count the crossings of edges. An edge that grazes a node counts as three."""
    lines = [(bodies[v].at, bodies[w].at) for v, w in edges]
    crossings = sum(_separates(*p, *q) and _separates(*q, *p) for p, q in combinations(lines, 2))
    grazes = 0
    for (a, b), body in product(lines, bodies):
        t = ((body.at - a) / (b - a)).real
        grazes += body.at not in (a, b) and 0 < t < 1 and body.gap(a + t * (b - a)) < 8
    return crossings + 3 * grazes


def _separates(a: complex, b: complex, c: complex, d: complex) -> bool:
    """Return whether c and d lie on opposite sides of the line through a and b."""
    return ((c - a) / (b - a)).imag * ((d - a) / (b - a)).imag < -1e-9


def _simple_graph(size: int, edges: Sequence[Pair]) -> "nx.Graph[int]":
    graph: nx.Graph[int] = nx.empty_graph(size)
    graph.add_edges_from((v, w) for v, w in edges if v != w)
    return graph


def _bounding_box(bodies: list[Body]) -> Box:
    return Box.joining(body.box for body in bodies)


def _run_neato(size: int, edges: list[Pair], seed: int) -> list[complex]:
    """Return a shape for a connected graph, from neato or from what stands in for it."""
    try:
        import pygraphviz
    except ImportError:  # it has no wheel for some platforms
        return lay_out_by_stress(size, edges, seed)
    program = "neato" if size <= MAX_FOR_NEATO else "sfdp"
    graph = pygraphviz.AGraph()
    graph.graph_attr.update(start=seed, splines="none", overlap="true", quadtree="fast")
    graph.node_attr.update(shape="point", label="")
    graph.add_nodes_from(range(size))
    graph.add_edges_from(edges)
    # sfdp prints an error about a triangulation library, whatever its settings, yet works.
    with captured_stderr() if program == "sfdp" else nullcontext():
        graph.layout(program)
    return _read_positions(graph, size)


def _run_dot(
    stretches: tuple[float, ...], edges: list[Pair], across: float, down: float
) -> list[complex]:
    """Return dot's layout, with these gaps between nodes and between rows."""
    import pygraphviz

    inch = POINTS_PER_INCH
    graph = pygraphviz.AGraph(directed=True, strict=False)
    graph.graph_attr.update(splines="none", nodesep=across / inch, ranksep=down / inch)
    graph.node_attr.update(shape="box", fixedsize=True, label="", height=2 * RADIUS / inch)
    for v, stretch in enumerate(stretches):
        graph.add_node(v, width=2 * (stretch + RADIUS) / inch)
    graph.add_edges_from(edges)
    graph.layout("dot")
    return [p.conjugate() for p in _read_positions(graph, len(stretches))]


def _read_positions(graph: Any, size: int) -> list[complex]:
    return [complex(*map(float, graph.get_node(v).attr["pos"].split(","))) for v in range(size)]


MAX_FOR_FULL_STRESS = 100  # up to this size, every pair of nodes is weighed
NEAREST, LANDMARKS = 12, 30  # beyond it, each node goes by these others
STRESS_ROUNDS = 30

Spring = tuple[int, int, int]  # two nodes, and the distance between them


def lay_out_by_stress(size: int, edges: list[Pair], seed: int) -> list[complex]:
    """Lay out a connected graph in plain Python, for where Graphviz is missing, as in a browser.

    Each two nodes end up about as far apart as the shortest path between them. This is stress
    descent, a pair at a time (Zheng, Pawar and Goodman, 2018).
    """
    graph, rng = nx.Graph(edges), random.Random(seed)
    rank = {v: i for i, v in enumerate(nx.dfs_preorder_nodes(graph, 0))}
    at = [cmath.rect(1, cmath.tau * rank[v] / size) for v in range(size)]
    springs = _every_pair(graph) if size <= MAX_FOR_FULL_STRESS else _some_pairs(graph, rng)
    max_step = max(length for *_, length in springs) ** 2
    for turn in range(STRESS_ROUNDS):
        step = max_step * (0.02 / max_step) ** (turn / (STRESS_ROUNDS - 1))
        rng.shuffle(springs)
        for v, w, length in springs:
            apart = at[v] - at[w] or 0.01
            pull = min(step / length**2, 1) * (1 - length / abs(apart)) * apart / 2
            at[v], at[w] = at[v] - pull, at[w] + pull
    return at


def _every_pair(graph: "nx.Graph[int]") -> list[Spring]:
    lengths = dict(nx.all_pairs_shortest_path_length(graph))
    return [(v, w, lengths[v][w]) for v, w in combinations(range(len(graph)), 2)]


def _some_pairs(graph: "nx.Graph[int]", rng: random.Random) -> list[Spring]:
    """Tie each node to its nearest nodes, which place it, and to landmarks, which shape it all."""
    springs = [(v, w, 1) for v, w in graph.edges]
    for v in graph:
        layers = enumerate(nx.bfs_layers(graph, [v]))
        beyond = ((v, w, length) for length, layer in layers if length > 1 for w in layer)
        springs += islice(beyond, NEAREST)
    for landmark in rng.sample(range(len(graph)), LANDMARKS):
        lengths = nx.single_source_shortest_path_length(graph, landmark)
        springs += [(v, landmark, length) for v, length in lengths.items() if length]
    return springs


def lay_out_in_rows(
    size: int, edges: list[Pair], across: float, down: float
) -> list[complex] | None:
    """Lay out a directed graph without Graphviz, or return None if it has a cycle.

    Every edge points down, and each node is near its parents.
    """
    graph: nx.DiGraph[int] = nx.empty_graph(size, nx.DiGraph)
    graph.add_edges_from(edges)
    if not nx.is_directed_acyclic_graph(graph):
        return None
    at = [0j] * size

    def under_parents(v: int) -> tuple[float, int]:
        return sum(at[u].real for u in graph.pred[v]) / (len(graph.pred[v]) or 1), v

    for depth, row in enumerate(nx.topological_generations(graph)):
        for rank, v in enumerate(sorted(row, key=under_parents)):
            at[v] = complex((rank - (len(row) - 1) / 2) * across, depth * down)
    return at
