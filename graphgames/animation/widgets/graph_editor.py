"""The control of `explore` for a graph: type it, pick it, upload it, or draw on its picture."""

from collections.abc import Callable
from math import inf
from typing import Any

import ipywidgets as widgets
import networkx as nx

from graphgames.algorithms import Node
from graphgames.animation.drawing.geometry import Box
from graphgames.animation.drawing.scene import Outline, Scene
from graphgames.animation.drawing.sketch import Sketch
from graphgames.animation.story.views import check_size
from graphgames.animation.widgets.control import AUTO, WHOLE_LABEL, Control
from graphgames.animation.widgets.editor import Editor
from graphgames.inputs import examples, graphs, notation
from graphgames.inputs.adjacency import adjacency
from graphgames.inputs.files import decode
from graphgames.inputs.formats import parse_graph
from graphgames.inputs.weights import is_number
from graphgames.support.text import name

_HOW = {
    "Watch": "",
    "Draw": "Click a space to add a node. Drag a node to move it, or onto another to join them.",
    "Erase": "Click a node or an edge to remove it.",
    "Weigh": "Click an edge to change its weight.",
}
LEAST_DRAG = 5


class GraphEditor(Editor[Sketch]):
    """The control for a graph, which can be typed, picked, uploaded or drawn on its picture."""

    def __init__(self, label: str, given: Any, is_weighted: bool) -> None:
        # Text cannot say everything about a graph, so until it is edited the original is used.
        self.original = graphs.graph(given) if isinstance(given, str) else given
        first = Sketch(graphs.graph(given))
        self.is_weighted = is_weighted or bool(adjacency(first.graph).weights())
        hint = "A-B B-C C-A, or A->B for a directed edge, or A-B:4 for a weight"
        text = widgets.Textarea(
            rows=2, description=label, placeholder=hint, layout={"width": "99%"}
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
        self.weight.layout = {"width": "auto", "max_width": "260px", "display": "none"}
        self.weight.observe(lambda _: self.act(self._reweigh), "value")
        tools = [self.mode, self.weight, *self.tools]
        self.toolbar = widgets.HBox(tools, layout={"flex_flow": "row wrap"})
        Control.__init__(
            self, widgets.VBox([text, self.toolbar], layout={"flex": "1 1 560px"}), text
        )
        self.widget.add_class("gg-graph-editor")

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

    def settle(self, inputs: dict[str, Any]) -> None:
        """Update the weight's box, since typing or Undo may have changed or removed its edge."""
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
