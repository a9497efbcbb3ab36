"""A graph whose nodes stay where they are while it is edited by clicking."""

import cmath
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import chain, count
from string import ascii_uppercase
from typing import Any

import networkx as nx

from graphgames.algorithms import Node
from graphgames.drawing.geometry import RADIUS, Body, Box
from graphgames.drawing.graph_panel import Diagram
from graphgames.inputs import notation
from graphgames.support.errors import InputError
from graphgames.support.text import name

GAP = 6  # the least between two nodes
REACH = 9  # how near a click must be to an edge
NOWHERE = Box(0, 0, 0, 0)
ROOM = complex(330, 380)  # to draw in, at least


@dataclass(frozen=True)
class Sketch:
    """With no `places`, it is laid out afresh. Each edit gives a new sketch."""

    graph: "nx.Graph[Any]"
    places: Mapping[Node, complex] | None = None
    frame: Box = NOWHERE

    def pinned(self, nodes: Mapping[Node, Box]) -> "Sketch":
        """As it stands in a picture, with some room around."""
        places = {v: sum(box.corners) / 2 for v, box in nodes.items() if v in self.graph}
        around = Box.around((corner for box in nodes.values() for corner in box.corners), 30)
        middle = sum(around.corners) / 2
        frame = Box.around([*around.corners, middle - ROOM / 2, middle + ROOM / 2])
        return Sketch(self.graph, places, frame) if len(places) == len(self.graph) else self

    def for_drawing(self) -> "nx.Graph[Any]":
        """The graph, carrying its places."""
        if self.places is not None:
            nx.set_node_attributes(
                self.graph, {v: (p.real, -p.imag) for v, p in self.places.items()}, "pos"
            )
            self.graph.graph["pinned"] = True
        return self.graph

    def becomes(self, graph: "nx.Graph[Any]") -> "Sketch":
        """Old nodes stay and new ones go near their neighbours, unless most of it is new."""
        old = {str(v): place for v, place in (self.places or {}).items()}
        places = {v: old[str(v)] for v in graph if str(v) in old}
        if self.places is None or len(graph) - len(places) > max(3, len(places)):
            return Sketch(graph)
        for v in (v for v in graph if v not in places):
            near = [places[w] for w in nx.all_neighbors(graph, v) if w in places]
            middle = sum(near) / len(near) if near else sum(self.frame.corners) / 2
            spiral = (middle + cmath.rect(60 + 4 * i, 2.4 * i) for i in count())
            places[v] = next(at for at in spiral if _is_clear(places, v, at, 24))
        return replace(self, graph=graph, places=places)

    def node_at(self, point: complex) -> Node:
        bodies = _bodies(self.places or {})
        return next((v for v, body in bodies.items() if body.gap(point) < 3), None)

    def edge_at(self, point: complex) -> tuple[Node, Node] | None:
        diagram = Diagram(
            _bodies(self.places or {}), list(self.graph.edges), self.graph.is_directed()
        )
        gaps = {
            edge: min(abs(p - point) for p in curve.points(int(curve.rough_length / 4) + 2))
            for edge, curve in diagram.curves.items()
        }
        return min(
            (edge for edge in gaps if gaps[edge] < REACH), key=gaps.__getitem__, default=None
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
        return replace(self, graph=graph).moved(new, at)._renewed(graph)

    def moved(self, v: Node, at: complex) -> "Sketch":
        places = dict(self.places or {})
        if not _is_clear(places, v, at, GAP):
            raise InputError(
                f"There is no room for {name(v)} there. Choose a spot further from the others."
            )
        return replace(self, places=places | {v: at})

    def with_edge(self, v: Node, w: Node) -> "Sketch":
        graph = self.graph.copy()
        graph.add_edge(v, w)
        return self._renewed(graph)

    def without(self, node: Node, edge: tuple[Node, Node] | None) -> "Sketch":
        nodes, edges = [] if node is None else [node], [edge] if edge else []
        return self._renewed(nx.restricted_view(self.graph, nodes, edges))

    def retyped(self, text: str, is_directed: bool) -> "Sketch":
        """`is_directed` is for text with no edge to say. An edge that stays keeps its label."""
        edges = notation.parse(text, None)
        graph = edges.graph(None if edges.pairs else is_directed)
        if not self.graph.is_multigraph():
            nx.set_edge_attributes(graph, nx.get_edge_attributes(self.graph, "label"), "label")
        return self.becomes(graph)

    def _renewed(self, graph: "nx.Graph[Any]") -> "Sketch":
        """By way of its text, so that pasting that text gives the very same graph."""
        return self.retyped(notation.write(graph), graph.is_directed())


def _bodies(places: Mapping[Node, complex]) -> dict[Node, Body]:
    return {v: Body(at, Body.stretch_for(name(v))) for v, at in places.items()}


def _is_clear(places: Mapping[Node, complex], v: Node, at: complex, gap: float) -> bool:
    stretch = Body.stretch_for(name(v))
    others = (body for w, body in _bodies(places).items() if w != v)
    return all(Body(b.at, b.stretch + stretch).gap(at) > RADIUS + gap for b in others)
