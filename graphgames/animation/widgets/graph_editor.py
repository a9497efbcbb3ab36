"""The control of `explore` for a graph, and the sketch that holds its nodes in place."""

import cmath
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain, count
from math import inf
from string import ascii_uppercase
from typing import Any

import ipywidgets as widgets
import networkx as nx

from graphgames.algorithms import Node
from graphgames.animation.drawing.geometry import RADIUS, Body, Box, Curve
from graphgames.animation.drawing.scene import Outline, Panel, Scene
from graphgames.animation.story.views import check_size
from graphgames.animation.widgets.controls import AUTO, WHOLE_LABEL, Control
from graphgames.animation.widgets.editors import Editor
from graphgames.inputs import examples, graphs, notation
from graphgames.inputs.adjacency import adjacency
from graphgames.inputs.files import decode
from graphgames.inputs.formats import parse_graph
from graphgames.inputs.weights import is_number, weight_of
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
        graph = edges.graph(None if edges.size else is_directed, weights, sort)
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


_HOW = {
    "Watch": "",
    "Draw": "Click a space to add a node. Drag a node to move it, or onto another to join them.",
    "Erase": "Click a node or an edge to remove it.",
    "Weigh": "Click an edge to change its weight.",
}
LEAST_DRAG = 5
LINE_LENGTH = 70  # the letters that fit across the text box on a laptop


class GraphEditor(Editor[Sketch]):
    """The control for a graph, which can be typed, picked, uploaded or drawn on its picture."""

    def __init__(self, label: str, given: Any, is_weighted: bool) -> None:
        # Text cannot say everything about a graph, so until it is edited the original is used.
        self.original = graphs.graph(given) if isinstance(given, str) else given
        first = Sketch(graphs.graph(given))
        self.is_weighted = is_weighted or bool(adjacency(first.graph).weights())
        hint = "A-B B-C C-A, or A->B for a directed edge, or A-B:4 for a weight"
        text = widgets.Textarea(
            rows=1, description=label, placeholder=hint, layout={"width": "99%"}
        )
        text.style.description_width = "initial"
        self.is_directed = first.graph.is_directed()
        super().__init__(first, text, examples.graph_names(self.is_directed), "gg.read_graph")
        self.mode = widgets.ToggleButtons(
            options=[mode for mode in _HOW if self.is_weighted or mode != "Weigh"],
            style={"button_width": "auto"},
            layout=AUTO,
        )
        self.mode.observe(lambda _: self.act(self._pin), "value")
        self.chosen: Node = None  # the first end of an edge that is being drawn
        self.shown: dict[Node, Box] | None = None  # where the nodes are in the picture
        self.weighed: tuple[Node, Node] | None = None  # the edge whose weight is in the box
        self.weight = widgets.FloatText(step=1, continuous_update=True, style=WHOLE_LABEL)
        self.weight.layout = {"width": "auto", "max_width": "20em", "display": "none"}
        self.weight.observe(lambda _: self.act(self._reweigh), "value")
        tools = [self.mode, self.weight, *self.tools]
        self.toolbar = widgets.HBox(tools, layout={"flex_flow": "row wrap"})
        Control.__init__(
            self, widgets.VBox([text, self.toolbar], layout={"flex": "1 1 43em"}), text
        )
        self.widget.add_class("gg-graph-editor")
        text.observe(self._fit_the_box, "value")
        self._fit_the_box()

    def write(self, value: Sketch) -> str:
        return notation.write(value.graph)

    def parse(self, text: str) -> Sketch:
        return self.history[-1].retyped(text, self.is_directed)

    def example(self, name: str, seed: int) -> Sketch:
        return Sketch(examples.example_graph(name, self.is_directed, seed, self.is_weighted))

    def from_file(self, content: bytes, origin: str, **options: Any) -> Sketch:
        """A file that does not say if it is directed takes after the graph that it replaces."""
        text = decode(content, origin)
        graph = parse_graph(text, origin, by_default=self.is_directed, has_options=False, **options)
        check_size(adjacency(graph))
        return Sketch(graph)

    def pack(self, value: Sketch) -> Any:
        places = value.places or adjacency(value.graph).places or {}  # those may be a file's
        return {
            "text": None if value.graph is self.history[0].graph else self.write(value),
            "directed": value.graph.is_directed(),
            "places": {str(v): [at.real, at.imag] for v, at in places.items()},
            "frame": None if value.places is None else [*value.frame],
        }

    def unpack(self, packed: Any) -> Sketch:
        graph = self.history[0].graph
        if packed["text"] is not None:
            graph = Sketch(graph).retyped(packed["text"], packed["directed"]).graph
        places = {v: complex(*packed["places"][str(v)]) for v in graph if packed["places"]}
        if packed["frame"] is not None:
            return Sketch(graph, places, Box(*packed["frame"]))
        nx.set_node_attributes(graph, {v: (at.real, -at.imag) for v, at in places.items()}, "pos")
        return Sketch(graph)

    def read(self, earlier: dict[str, Any]) -> Any:
        sketch = self.now
        is_untouched = self.is_first and sketch.places is None
        return self.original if is_untouched else sketch.for_drawing()

    def code(self, value: Any, to_code: Callable[[Any], str]) -> str:
        graph = self.now.graph
        if graph is self.history[0].graph:
            return to_code(self.original)
        way = ", directed=True" if graph.is_directed() and not graph.size() else ""
        return f"gg.graph({self.write(self.now)!r}{way})"

    def note(self) -> str:
        if self.chosen is not None:
            return (
                f"Click the node to join {name(self.chosen)} to, "
                f"or {name(self.chosen)} again to let go."
            )
        if self.weighed is not None:
            return "Type the edge's weight in the box, or use its arrows."
        has_picture = self.shown is not None or self.mode.value == "Watch"
        how = _HOW[self.mode.value] if has_picture else "This picture has no graph to click on."
        read = "" if self.is_first else self.now.graph.graph.get("read", "")
        return f"{how} {read}"

    def decorate(self, scene: Scene) -> None:
        panel = next((panel for panel in scene.panels if panel.shows == "graph"), None)
        self.shown = panel.nodes if panel else None
        if panel is None or self.mode.value == "Watch":
            return
        if self.now.places is None:
            self.amend(self.now.pinned(panel.nodes))
        self.amend(self.now.as_drawn(panel))
        if curve := self.weighed and (
            panel.curves.get(self.weighed) or panel.curves.get(self.weighed[::-1])
        ):
            panel.back.insert(0, Outline("route", curve.outline()))
        panel.box, panel.is_editable = Box.joining([panel.box, self.now.frame]), True
        self.chosen = self.chosen if self.chosen in panel.nodes else None
        if self.chosen is not None:
            ring = panel.nodes[self.chosen].grown(7)
            panel.front.append(Outline("ray", ring.outline(ring.height / 2)))

    def dragged(self, start: complex, end: complex) -> None:
        sketch, chosen, self.chosen = self.now, self.chosen, None
        if self.mode.value == "Watch" or sketch.places is None:
            return
        node = sketch.node_at(start)
        self._weigh(None)
        if abs(end - start) > LEAST_DRAG:
            other = sketch.node_at(end)
            if None not in (node, other) and other != node and self.mode.value == "Draw":
                self._join(node, other)
            elif node is not None:
                self.put(sketch.moved(node, sketch.places[node] + end - start))
        elif self.mode.value == "Weigh":
            self._weigh(sketch.edge_at(start) if node is None else None)
        elif self.mode.value == "Erase":
            if node is not None or sketch.edge_at(start):
                self.put(sketch.without(node, sketch.edge_at(start) if node is None else None))
        elif node is None:
            self.put(sketch.with_node(start))
        elif chosen is None:
            self.chosen = node
        elif chosen != node:
            self._join(chosen, node)

    def _fit_the_box(self, _change: object = None) -> None:
        """Give the box a few rows if its text needs them. The picture has the room that is left."""
        lines = self.text.value.count("\n") + 1
        self.text.rows = min(4, max(lines, 2 if len(self.text.value) > LINE_LENGTH else 1))

    def settle(self, inputs: dict[str, Any]) -> None:
        """Update the weight's box, whose edge may have changed."""
        self._weigh(
            self.weighed if self.weighed and self.now.graph.has_edge(*self.weighed) else None
        )

    def _join(self, v: Node, w: Node) -> None:
        self.put(self.now.with_edge(v, w))
        if self.is_weighted and self.now.graph.has_edge(v, w):
            self._weigh((v, w))

    def _weigh(self, edge: tuple[Node, Node] | None) -> None:
        self.weighed, self.weight.layout.display = edge, "" if edge else "none"
        if edge:
            link = "→" if self.now.graph.is_directed() else "–"
            self.weight.description = f"weight of {link.join(map(name, edge))}"
            weight = self.now.weight(*edge)
            self.weight.value = float(weight) if is_number(weight) and abs(weight) < inf else 1

    def _reweigh(self) -> None:
        if self.weighed and self.now.graph.has_edge(*self.weighed):
            weight = self.weight.value
            self.put(
                self.now.with_weight(*self.weighed, int(weight) if weight.is_integer() else weight)
            )

    def _pin(self) -> None:
        self.chosen = None
        self._weigh(None)
        if self.now.places is None and self.shown is not None and self.mode.value != "Watch":
            self.amend(self.now.pinned(self.shown))
