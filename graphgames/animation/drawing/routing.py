"""Bending edges so that they miss nodes and each other, and finding a clear spot for each label."""

import cmath
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain, islice, product

from graphgames.algorithms import Node
from graphgames.animation.drawing.geometry import TYPE_SIZE, Body, Box, Curve, text_width

Edge = tuple[Node, Node]
Cell = tuple[int, int]

CELL = 5
MAX_NODES, MAX_EDGES = 60, 130  # a picture with more is crowded
MAX_NUDGED = 1_500  # edges
MAX_KEPT_CLEAR = 40  # nodes
MAX_FINELY_ROUTED = 20  # edges
TRIES = 500  # curves to try, shared between all the edges
_BENDS = (26, 42, 60, 82, 106, 132, 162, 200, 250)
_REACHES = sorted(product((70, 140, 240, 380), repeat=2), key=sum)
_LOOP_DIRECTIONS = [cmath.rect(1, cmath.tau * eighth / 8) for eighth in (7, 5, 6, 1, 3, 0, 4, 2)]


def is_crowded(nodes: int, edges: int) -> bool:
    """Return whether a graph is too big for its edges to be routed one by one."""
    return nodes > MAX_NODES or edges > MAX_EDGES


def must_miss_nodes(nodes: int, edges: int) -> bool:
    return nodes <= MAX_KEPT_CLEAR and not is_crowded(nodes, edges)


def meets_a_node(bodies: Mapping[Node, Body], curves: Mapping[Edge, Curve]) -> bool:
    """Return whether some edge goes through a node that is not one of its ends."""
    for ends, curve in curves.items():
        points = curve.points(40)
        box = Box.around(points, 1)
        near = (
            body
            for v, body in bodies.items()
            if v not in ends and body.box.left < box.right and box.left < body.box.right
        )
        if any(body.gap(point) < 1 for body in near for point in points):
            return True
    return False


def route(
    bodies: Mapping[Node, Body],
    edges: Sequence[Edge],
    labels: Sequence[Box] = (),
    tree: Collection[Edge] = (),
    crossing_cost: float = 2.5,
) -> dict[Edge, Curve]:
    """Return a curve for each edge, which misses other nodes, labels and edges where it can.

    The edges of `tree` are straight unless a node is right in the way.
    """
    if is_crowded(len(bodies), len(edges)):
        present = set(edges)
        curves = {e: _simple_curve(bodies, e, tree, e[::-1] in present) for e in edges}
        return curves if tree or len(edges) > MAX_NUDGED else _nudge(bodies, curves)
    grid = _ObstacleGrid(bodies, labels, crossing_cost, len(edges))
    curves = {}
    for v, w in sorted(edges, key=lambda e: (e not in tree, e[0] == e[1], _edge_length(bodies, e))):
        a, d = bodies[v].at, bodies[w].at
        options: Iterable[tuple[Curve, float]]
        if v == w:
            options = [(Curve.loop(bodies[v], direction), 0.0) for direction in _LOOP_DIRECTIONS]
        elif (v, w) in tree:
            bent = ((curve, cost + 600) for curve, cost in _arcs(a, d, must_bend=True))
            options = chain([(Curve.bent(a, d, 0), 0.0)], bent)
        else:
            options = chain(_arcs(a, d, (w, v) in edges), _detours(bodies[v], bodies[w]))
        curves[v, w] = grid.take_cheapest(options, (v, w))
    return {edge: curves[edge] for edge in edges}


def _nudge(bodies: Mapping[Node, Body], curves: dict[Edge, Curve]) -> dict[Edge, Curve]:
    """Bend short straight edges a little to miss nodes, whatever other edges they then meet."""
    grid = _ObstacleGrid(bodies, (), 0, 1)
    for (v, w), curve in curves.items():
        if curve.is_straight and curve.rough_length < 320:
            options = islice(_arcs(curve.a, curve.d, must_bend=False, leans=(0,)), 7)
            curves[v, w] = grid.take_cheapest(options, (v, w))
    return curves


def _arcs(
    a: complex, d: complex, must_bend: bool, leans: Sequence[float] = (0, 0.6, -0.6)
) -> Iterator[tuple[Curve, float]]:
    """Yield curves from a to d with their costs, the straightest and cheapest first."""
    if not must_bend:
        yield Curve.bent(a, d, 0), 0
    for size in _BENDS:
        if size <= max(0.8 * abs(d - a), 60):
            for lean, side in product(leans, (1, -1)):
                yield Curve.bent(a, d, side * size, lean), 6 + size / 5 + 5 * abs(lean)


def _detours(start: Body, end: Body) -> Iterator[tuple[Curve, float]]:
    """Yield wide curves from the side of one node to the side of the other, with their costs."""
    for (first, last), side in product(_REACHES, (1, -1, 1j, -1j)):
        onward = side * 1j if ((end.at - start.at) / side).imag > 0 else side * -1j
        a, d = start.at + side.real * start.stretch, end.at + side.real * end.stretch
        curve = Curve(a, a + first * (side + 0.45 * onward), d + last * (side - 0.45 * onward), d)
        points = curve.points(16)  # it must meet each of its own two nodes only once
        if min(map(end.gap, points[:11])) > 0 and min(map(start.gap, points[6:])) > 0:
            yield curve, 60 + (first + last) / 10


def _edge_length(bodies: Mapping[Node, Body], edge: Edge) -> float:
    return abs(bodies[edge[0]].at - bodies[edge[1]].at)


def _simple_curve(
    bodies: Mapping[Node, Body], edge: Edge, tree: Collection[Edge], two_way: bool
) -> Curve:
    """Return a curve without looking at what it hits, for a crowded picture."""
    a, d = bodies[edge[0]].at, bodies[edge[1]].at
    if edge[0] == edge[1]:
        return Curve.loop(bodies[edge[0]], _LOOP_DIRECTIONS[0])
    if edge in tree or not tree:
        return Curve.bent(a, d, 22 if two_way and edge not in tree else 0)
    side = 1 if round(min(a.imag, d.imag)) % 3 else -1  # to share the arcs out between both sides
    return Curve.bent(a, d, side * (50 + 4 * abs(d - a) ** 0.5))


class _ObstacleGrid:
    """A grid that records which cells the nodes, the labels and the routed edges cover."""

    def __init__(
        self, bodies: Mapping[Node, Body], labels: Sequence[Box], crossing_cost: float, edges: int
    ) -> None:
        # The more edges there are to route, the less care each gets.
        self.patience = max(7, TRIES // max(edges, 1))  # curves to try after one that will do
        self.stride = 1 if edges <= MAX_FINELY_ROUTED else 2  # in cells
        self.must_miss_nodes = len(bodies) <= MAX_KEPT_CLEAR
        self.crossing_cost = crossing_cost
        self.nodes: dict[Cell, Node] = {}
        for v, body in bodies.items():
            x, y = round(body.at.real / CELL), round(body.at.imag / CELL)
            self.nodes.update({(x + i, y + j): v for i, j in _footprint(body._replace(at=0))})
        self.labels = {cell for box in labels for cell in _cells_of(box)}
        self.edges: set[Cell] = set()

    def take_cheapest(self, options: Iterable[tuple[Curve, float]], ends: Edge) -> Curve:
        """Choose the curve that is cheapest once it has paid for what it hits, and record it.

        The options must come in order of their own cost.
        """
        best_cost, taken, tries_left = float("inf"), set(), self.patience
        for curve, cost in options:
            if cost >= best_cost or tries_left == 0:
                break
            cost, cells = self._cost(curve, ends, cost, best_cost)
            if cost < best_cost:
                best, best_cost, taken = curve, cost, cells
                is_clear = all(self.nodes[cell] in ends for cell in cells & self.nodes.keys())
            if is_clear or not self.must_miss_nodes:
                tries_left -= 1
        beside = ((0, 0), (0, 1), (1, 0), (0, -1), (-1, 0))
        self.edges |= {
            (x + i, y + j)
            for x, y in taken
            if self.crossing_cost and (x, y) not in self.nodes
            for i, j in beside
        }
        return best

    def _cost(
        self, curve: Curve, ends: Edge, cost: float, best_cost: float
    ) -> tuple[float, set[Cell]]:
        """Return a curve's total cost and its cells. Give up once the cost reaches `best_cost`."""
        nodes, labels, edges = self.nodes, self.labels, self.edges
        a, b, c, d = (p / CELL for p in curve)
        p, q, r = 3 * (b - a), 3 * (a - 2 * b + c), d - a + 3 * (b - c)
        pieces, cells = int(curve.rough_length / CELL / self.stride) + 1, set()
        for i in range(pieces + 1):
            t = i / pieces
            at = a + t * (p + t * (q + t * r))
            if (cell := (round(at.real), round(at.imag))) in cells:
                continue
            cells.add(cell)
            if cell in nodes and nodes[cell] not in ends:
                cost += 200 * self.stride
            if cell in labels:
                cost += 14 * self.stride
            if cell in edges:
                cost += self.crossing_cost * self.stride
            if cost >= best_cost:
                break
        return cost, cells


@cache
def _footprint(body: Body) -> list[Cell]:
    """Return the cells on or near a node at the origin."""
    cells = _cells_of(body.box.grown(9))
    return [cell for cell in cells if body.gap(complex(*cell) * CELL) < 9]


def _cells_of(box: Box) -> Iterator[Cell]:
    left, top, right, bottom = (round(side / CELL) for side in box)
    return product(range(left, right + 1), range(top, bottom + 1))


_LABEL_PLACES = (0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74, 0.18, 0.82)  # along the visible part
_LABEL_SAMPLES = 40


def label_width(text: str) -> float:
    return text_width(text, TYPE_SIZE - 1) + 4


def label_box(middle: complex, text: str) -> Box:
    """Return the box that a label covers when it is centred on `middle`."""
    half = complex(label_width(text) / 2, 10)
    return Box.around([middle - half, middle + half])


def place_labels(
    texts: Mapping[Edge, str],
    curves: Mapping[Edge, Curve],
    bodies: Mapping[Node, Body],
    taken: Iterable[Box] = (),
) -> Iterator[tuple[Edge, Box]]:
    """Yield each edge with the box for its label, keeping out of the boxes in `taken`.

    A label goes as near the middle of its edge as nodes, other labels and other edges allow.
    """
    if not texts:
        return
    taken = list(taken)
    points = {edge: curve.points(_LABEL_SAMPLES) for edge, curve in curves.items()}
    extents = {edge: Box.around(points[edge], 1) for edge in curves}
    nodes = [(body, body.box) for body in bodies.values()]

    def cost(box: Box, edge: Edge) -> int:
        near = box.grown(4)
        crossing = sum(
            any(near.holds(p) for p in points[other])
            for other, extent in extents.items()
            if other != edge and extent.overlaps(near)
        )
        covered = sum(around.overlaps(box) and _covers(body, box) for body, around in nodes)
        return crossing + 10 * (covered + sum(map(box.overlaps, taken)))

    # Short edges go first, since they have the least choice.
    for edge in sorted(texts, key=lambda edge: curves[edge].rough_length):
        ends = [bodies[v] for v in edge]
        visible = [p for p in points[edge] if min(end.gap(p) for end in ends) > 2] or points[edge]
        best = None
        for place in _LABEL_PLACES:
            box = label_box(visible[int(place * len(visible))], texts[edge])
            if best is None or cost(box, edge) < best[0]:
                best = cost(box, edge), box
            if best[0] == 0:
                break
        assert best
        taken.append(best[1])
        yield edge, best[1]


def _covers(body: Body, box: Box) -> bool:
    x, y = body.at.real, body.at.imag
    return body.gap(complex(min(max(x, box.left), box.right), min(max(y, box.top), box.bottom))) < 1
