"""Finding a clear spot on each edge for its label."""

from collections.abc import Iterable, Iterator, Mapping

from graphgames.algorithms import Node
from graphgames.animation.drawing.geometry import TYPE_SIZE, Body, Box, Curve, text_width
from graphgames.animation.drawing.routing import Edge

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
