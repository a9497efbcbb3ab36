"""Panels of nodes and edges: a graph as it is, or hung from its search tree.

Their keys are ("node", v), ("diamond", v), ("edge", v, w), and ("left", v) and ("right", v) for
the labels on either side of a node.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from graphgames.algorithms import Node
from graphgames.drawing.geometry import RADIUS, Body, Box, Curve, arrowhead, text_width
from graphgames.drawing.graph_layout import lay_out
from graphgames.drawing.routing import Edge, is_crowded, route
from graphgames.drawing.scene import Key, Outline, Panel, Shape, Text
from graphgames.drawing.tree_layout import lay_out_forest
from graphgames.wording import name, shorten

LEVEL_HEIGHT = 60
STUB = 60
LABEL_OFFSET = RADIUS + 13  # clear of a diamond and of a halo


@dataclass
class Diagram:
    """Nodes with places and edges between them. `labels` holds the longest text of each label."""

    bodies: dict[Node, Body]
    edges: Sequence[Edge]
    directed: bool
    labels: Mapping[Key, str] = field(default_factory=dict)
    tree: set[Edge] = field(default_factory=set)
    grows: bool = False

    @staticmethod
    def of_graph(
        nodes: Sequence[Node], edges: Sequence[Edge], directed: bool, labels: Mapping[Key, str]
    ) -> "Diagram":
        index = {v: i for i, v in enumerate(nodes)}
        widths = tuple(_half_width(v, labels) - RADIUS for v in nodes)
        positions = lay_out(widths, tuple((index[v], index[w]) for v, w in edges))
        bodies = {v: Body(positions[i], _stretch(v)) for v, i in index.items()}
        return Diagram(bodies, edges, directed, labels)

    @staticmethod
    def of_forest(
        parent: Mapping[Node, Node],
        edges: Sequence[Edge],
        directed: bool,
        labels: Mapping[Key, str],
    ) -> "Diagram":
        """Only the nodes in `parent`, each hidden until a step gives it a state."""
        positions = lay_out_forest(
            parent, lambda v: max(_half_width(v, labels) + 11, 36), LEVEL_HEIGHT
        )
        bodies = {v: Body(positions[v], _stretch(v)) for v in parent}
        edges = [(v, w) for v, w in edges if v in parent and w in parent]
        tree = {(v, w) for v, w in edges if parent[w] == v or (not directed and parent[v] == w)}
        return Diagram(bodies, edges, directed, labels, tree, grows=True)

    def panel(self, title: str, hint: str = "") -> Panel:
        corners = [corner for body in self.bodies.values() for corner in body.box.corners]
        corners += [corner for box in self.label_boxes.values() for corner in box.corners]
        corners += [p for c in self.curves.values() if not c.is_straight for p in c.points(6)]
        back = [shape for edge in self.edges for shape in self._edge_shapes(edge)]
        front = [shape for v in self.bodies for shape in self._node_shapes(v)]
        return Panel(title, Box.around(corners, 12), back, front, self._spotlight, hint)

    @cached_property
    def curves(self) -> dict[Edge, Curve]:
        inked = [
            Box(b.left + 2, b.top + 3, b.right - 2, b.bottom - 3) for b in self.label_boxes.values()
        ]
        return route(self.bodies, self.edges, inked, self.tree)

    @cached_property
    def label_boxes(self) -> dict[Key, Box]:
        boxes = {}
        for key, text in self.labels.items():
            if key[1] in self.bodies:
                start, outward = self._label_start(key)
                far = start + outward * (text_width(text, 16) + 5)
                boxes[key] = Box.around([start - outward * 4 - 12j, far + 12j])
        return boxes

    @property
    def edge_kind(self) -> str:
        return "wire" if is_crowded(len(self.bodies), len(self.edges)) else "edge"

    def _label_start(self, key: Key) -> tuple[complex, int]:
        body, outward = self.bodies[key[1]], -1 if key[0] == "left" else 1
        return body.at + outward * (body.stretch + LABEL_OFFSET), outward

    def _edge_shapes(self, edge: Edge) -> Iterator[Shape]:
        curve, key = self.curves[edge], ("edge", *edge)
        if self.directed:
            tip = curve.until(self.bodies[edge[1]], 2).d
            curve = curve.until(self.bodies[edge[1]], 12)
            yield Outline(f"{self.edge_kind} head", arrowhead(curve.d, tip), key, self.grows)
        is_cut = self._is_cut(edge)
        yield Outline(
            self.edge_kind, curve.stubs(STUB) if is_cut else curve.outline(), key, self.grows
        )

    def _is_cut(self, edge: Edge) -> bool:
        """In a crowded tree, a long edge shows only its ends until it is lit.

        Drawn whole, hundreds of arcs would bury the labels, and take a second to paint.
        """
        if self.edge_kind == "edge" or not self.tree or edge in self.tree:
            return False
        return self.curves[edge].rough_length > 6 * STUB

    def _node_shapes(self, v: Node) -> Iterator[Shape]:
        body, text = self.bodies[v], name(v)
        tip = shorten(v, 300) if isinstance(v, str) and text != v else ""
        yield Outline("node", body.outline(), ("node", v), self.grows, tip)
        yield Outline("diamond", body.diamond(), ("diamond", v), grows=True, tip=tip)
        yield Text("name", body.at, text, ("node", v), self.grows)
        for side in ("left", "right"):
            if (side, v) in self.labels:
                yield Text(
                    side, self._label_start((side, v))[0], "", ("node", v), self.grows, (side, v)
                )

    def _spotlight(self, key: Key) -> Iterator[Shape]:
        if key[0] == "edge" and (curve := self.curves.get((key[1], key[2]))):
            yield Outline("streak", curve.outline(), key, self.grows)
        elif key in self.label_boxes:
            yield Outline("box", self.label_boxes[key].outline(5), ("node", key[1]), self.grows)
        elif key[0] == "node" and key[1] in self.bodies:
            yield Outline("halo", self.bodies[key[1]].outline(5), key, self.grows)


def _stretch(v: Node) -> float:
    return Body.stretch_for(name(v))


def _half_width(v: Node, labels: Mapping[Key, str]) -> float:
    widest = max(text_width(labels.get((side, v), ""), 16) for side in ("left", "right"))
    return _stretch(v) + (LABEL_OFFSET + widest + 3 if widest else RADIUS)
