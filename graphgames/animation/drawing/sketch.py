"""A graph whose nodes stay where they are while it is edited by clicking."""

import cmath
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import chain, count
from string import ascii_uppercase
from typing import Any

import networkx as nx

from graphgames.algorithms import Node
from graphgames.animation.drawing.geometry import RADIUS, Body, Box, Curve
from graphgames.animation.drawing.scene import Panel
from graphgames.inputs import notation
from graphgames.inputs.adjacency import adjacency
from graphgames.inputs.weights import weight_of
from graphgames.support.errors import InputError
from graphgames.support.text import name

NODE_GAP = 6  # the least gap between two nodes
EDGE_REACH = 12  # how near a click must be to an edge
ROUND_NODE = Body(0)
NOWHERE = Box(0, 0, 0, 0)
MIN_FRAME = complex(330, 380)  # the smallest frame to draw in


@dataclass(frozen=True)
class Sketch:
    """A graph whose nodes stay where they are while it is edited. Each edit gives a new sketch.

    With no `places`, the graph is laid out afresh.
    """

    graph: "nx.Graph[Any]"
    places: Mapping[Node, complex] | None = None
    frame: Box = NOWHERE
    curves: Mapping[tuple[Node, Node], Curve] = field(default_factory=dict)
    smallest_body: Body = ROUND_NODE  # the smallest body that a node is drawn with

    def pinned(self, nodes: Mapping[Node, Box]) -> "Sketch":
        """Fix the nodes where a picture has them, in a frame with some room to draw."""
        places = {v: box.middle for v, box in nodes.items() if v in self.graph}
        around = Box.joining(nodes.values(), 30)
        middle = around.middle
        frame = Box.around([*around.corners, middle - MIN_FRAME / 2, middle + MIN_FRAME / 2])
        return replace(self, places=places, frame=frame) if len(places) == len(self.graph) else self

    def for_drawing(self) -> "nx.Graph[Any]":
        """Return the graph, with the places stored in it."""
        if self.places is not None:
            nx.set_node_attributes(
                self.graph, {v: (p.real, -p.imag) for v, p in self.places.items()}, "pos"
            )
            self.graph.graph["pinned"] = True
        return self.graph

    def becomes(self, graph: "nx.Graph[Any]") -> "Sketch":
        """Return a sketch of another graph. Old nodes stay, and new ones go near their neighbours.

        If most of the graph is new, it is laid out afresh.
        """
        old = {str(v): place for v, place in (self.places or {}).items()}
        places = {v: old[str(v)] for v in graph if str(v) in old}
        if self.places is None or len(graph) - len(places) > max(3, len(places)):
            return Sketch(graph)
        gap = 50 if nx.get_edge_attributes(graph, "weight") else 24
        for v in [v for v in graph if v not in places]:
            near = [places[w] for w in nx.all_neighbors(graph, v) if w in places]
            middle = sum(near) / len(near) if near else self.frame.middle
            spiral = (middle + cmath.rect(60 + 4 * i, 2.4 * i) for i in count())
            places[v] = next(at for at in spiral if self._is_clear(places, v, at, gap))
        return replace(self, graph=graph, places=places)

    def node_at(self, point: complex) -> Node:
        return next((v for v, body in self._bodies().items() if body.gap(point) < 3), None)

    def edge_at(self, point: complex) -> tuple[Node, Node] | None:
        """Return the edge that was last drawn near this point, if there is one."""
        gaps = {
            edge: min(abs(p - point) for p in curve.points(int(curve.rough_length / 4) + 2))
            for edge, curve in self.curves.items()
            if self.graph.has_edge(*edge)
        }
        return min(
            (edge for edge in gaps if gaps[edge] < EDGE_REACH), key=gaps.__getitem__, default=None
        )

    def as_drawn(self, panel: Panel) -> "Sketch":
        """Record how large a panel makes the nodes, and how it bends the edges."""
        bodies = (Body(0, (b.width - b.height) / 2, b.height / 2) for b in panel.nodes.values())
        smallest_body = min(bodies, key=lambda body: body.stretch, default=Body(0))
        is_tall = smallest_body.radius > RADIUS + 1
        return replace(
            self, curves=panel.curves, smallest_body=smallest_body if is_tall else Body(0)
        )

    def with_node(self, at: complex) -> "Sketch":
        are_numbers = self.graph and all(isinstance(v, int) for v in self.graph)
        names = (
            count(max(self.graph) + 1)
            if are_numbers
            else chain(ascii_uppercase, (f"N{i}" for i in count(1)))
        )
        new = next(v for v in names if v not in self.graph)
        graph = self.graph.copy()
        graph.add_node(new)
        return replace(self, graph=graph).moved(new, at)._through_text(graph)

    def moved(self, v: Node, at: complex) -> "Sketch":
        places = dict(self.places or {})
        if not self._is_clear(places, v, at, NODE_GAP):
            raise InputError(
                f"There is no room for {name(v)} there. Choose a spot further from the others."
            )
        return replace(self, places=places | {v: at})

    def with_edge(self, v: Node, w: Node) -> "Sketch":
        graph = self.graph.copy()
        if not graph.has_edge(v, w):
            graph.add_edge(v, w)
        return self._through_text(graph)

    def weight(self, v: Node, w: Node) -> Any:
        rows: Any = adjacency(self.graph)
        return weight_of(rows[v][w])

    def with_weight(self, v: Node, w: Node, weight: float) -> "Sketch":
        graph = self.graph.copy()
        graph.remove_edges_from([(v, w)] * graph.number_of_edges(v, w))
        graph.add_edge(v, w, weight=weight)
        return self._through_text(graph)

    def without(self, node: Node, edge: tuple[Node, Node] | None) -> "Sketch":
        nodes, edges = [] if node is None else [node], [edge] if edge else []
        return self._through_text(nx.restricted_view(self.graph, nodes, edges))

    def retyped(self, text: str, is_directed: bool) -> "Sketch":
        """Return a sketch of the graph in this text. An edge that stays keeps its label.

        `is_directed` matters only if the text has no edges.
        """
        edges = notation.parse(text, None)
        weights, sort = edges.columns.get("weight", ()), self.graph.graph.get("sort", True)
        graph = edges.graph(None if edges.pairs else is_directed, weights, sort)
        if not self.graph.is_multigraph():
            nx.set_edge_attributes(graph, nx.get_edge_attributes(self.graph, "label"), "label")
        return self.becomes(graph)

    def _through_text(self, graph: "nx.Graph[Any]") -> "Sketch":
        """Switch to a graph through its text, so that pasting that text gives the same graph."""
        return self.retyped(notation.write(graph), graph.is_directed())

    def _body(self, v: Node, at: complex) -> Body:
        return Body(
            at,
            max(Body.stretch_for(name(v)), self.smallest_body.stretch),
            self.smallest_body.radius,
        )

    def _bodies(self) -> dict[Node, Body]:
        return {v: self._body(v, at) for v, at in (self.places or {}).items()}

    def _is_clear(self, places: Mapping[Node, complex], v: Node, at: complex, gap: float) -> bool:
        own = self._body(v, at)
        others = (self._body(w, place) for w, place in places.items() if w != v)
        widened = (body._replace(stretch=body.stretch + own.stretch) for body in others)
        return all(body.gap(at) > own.radius + gap for body in widened)
