"""A graph, and beside it the forest that a search grows in it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from graphgames.algorithms import Node
from graphgames.animation.drawing.forest import forest_diagram
from graphgames.animation.drawing.geometry import STAGE_WIDTH
from graphgames.animation.drawing.graph_panel import Diagram
from graphgames.animation.drawing.layered import line_diagram
from graphgames.animation.drawing.maze_panel import maze_panel, plan_of
from graphgames.animation.drawing.routing import Edge
from graphgames.animation.drawing.scene import Meaning, Panel
from graphgames.animation.recording.recorder import Stop
from graphgames.animation.story.step_log import Part, StepLog
from graphgames.inputs.adjacency import Adjacency, Implicit
from graphgames.support.errors import TooBigToDrawError
from graphgames.support.text import amount, count, name, with_noun

MOST_NODES, MAX_EDGES = 2_000, 10_000
MAX_UPRIGHT = 9
IN_THE_RESULT = [
    Meaning("diamond", "*", "in the result"),
    Meaning("edge", "bridge", "in the result"),
]


class Marked(NamedTuple):
    """What to light and what to add, once a result has been marked on a graph."""

    light: Sequence[Part] = ()
    panels: Sequence[Panel] = ()


class NodePart(Part):
    """A node, which has a label on each side and may be singled out as a diamond."""

    __slots__ = ()

    @property
    def left(self) -> Part:
        return Part(self.log, "left", self.key[1])

    @property
    def right(self) -> Part:
        return Part(self.log, "right", self.key[1])

    @property
    def value(self) -> Part:
        """Return the line inside the node, under its name."""
        return Part(self.log, "value", self.key[1])

    @property
    def flag(self) -> Part:
        """Return the warning sign, which only a node with a value can have."""
        return Part(self.log, "flag", self.key[1])

    @property
    def is_diamond(self) -> bool:
        return ("diamond", self.key[1]) in self.log.state

    def mark(self, state: str = "on", label: object = None) -> None:
        self.log.set(self.key, state)
        if self.is_diamond:
            self.make_diamond()
        if label is not None:
            self.left.write(label)

    def make_diamond(self) -> None:
        self.log.set(("diamond", self.key[1]), self.state or "plain")


class GraphView:
    """A graph, and the forest that a search grows in it. A maze is drawn as a maze."""

    def __init__(self, log: StepLog, graph: Adjacency) -> None:
        self.plan = plan_of(graph)
        if self.plan is None:
            check_size(graph)
        self.log, self.graph = log, graph
        self.is_implicit = isinstance(graph, Implicit)
        self.edges = dict.fromkeys(graph.edges())
        self.parent: dict[Node, Node] = {}

    def node(self, v: Node) -> NodePart:
        return NodePart(self.log, "node", v)

    def edge(self, v: Node, w: Node) -> Part:
        if self.is_implicit:
            self.edges[v, w] = None
        ends = (v, w) if (v, w) in self.edges else (w, v)
        return Part(self.log, "edge", *ends)

    def edges_along(self, path: Iterable[Node]) -> list[Part]:
        return [self.edge(v, w) for v, w in pairwise(path)]

    def edge_name(self, v: Node, w: Node) -> str:
        return f"{name(v)}{'→' if self.graph.directed else '–'}{name(w)}"

    def describe(self) -> str:
        """Describe the graph's size, as in "8 nodes and 11 edges"."""
        edges = count(len(self.edges), "directed edge" if self.graph.directed else "edge")
        return f"{count(len(self.graph), 'node')} and {edges}"

    def introduce(self, start: Node, clause: str = "") -> str:
        """Write the first caption of a search. The `clause` follows the graph's size."""
        if start is None:
            return "The graph has no nodes."
        starts = f"The search starts at {with_noun(start)}."
        if self.is_implicit:
            return f"A function gives each node's neighbours. {starts}"
        return f"The graph has {self.describe()}{clause}. {starts}"

    def mark_all_plain(self) -> "GraphView":
        """Mark every node and edge plain, for a picture with no search on it."""
        for v in self.graph:
            self.node(v).mark("plain")
        for v, w in self.edges:
            self.edge(v, w).mark("plain")
        return self

    def attach(self, v: Node, parent: Node) -> None:
        """Add v to the forest, under its parent or as a root."""
        if len(self.parent) >= MOST_NODES and v not in self.parent and not self.plan:
            raise Stop(f"Stopped at {MOST_NODES:,} nodes, the most that a picture holds.")
        self.parent[v] = parent
        if parent is not None:
            self.edge(parent, v).mark("tree")

    def ancestors(self, v: Node) -> Iterator[Node]:
        """Yield the nodes from v itself up to its root."""
        while v is not None:
            yield v
            v = self.parent.get(v)

    def path_to(self, v: Node) -> list[Node]:
        """Return the nodes from v's root down to v."""
        return list(self.ancestors(v))[::-1]

    def diagram(self, labelled: bool = False, is_alone: bool = False) -> Diagram:
        graph, labels = self.graph, self.log.labels() if labelled else {}
        values = {key[1]: text for key, text in self.log.longest.items() if key[0] == "value"}
        if (weights := graph.weights()) or values:
            return Diagram.with_room(
                list(graph),
                list(self.edges),
                graph.directed,
                labels,
                {edge: amount(weight) for edge, weight in weights.items()},
                values,
                graph.places,
                graph.is_pinned,
                is_alone,
            )
        return Diagram.of_graph(
            list(graph),
            list(self.edges),
            graph.directed,
            labels,
            graph.edge_labels(),
            graph.places,
            graph.is_pinned,
        )

    def panel(self, labelled: bool = False, is_alone: bool = False) -> Panel:
        """Draw the graph or the maze. Unless it is `labelled`, only the forest has labels."""
        if self.plan:
            return maze_panel(self.plan, self.graph, is_numbered=bool(self.log.labels()))
        return self.graph_panel(labelled, is_alone)

    def graph_panel(self, labelled: bool = False, is_alone: bool = False) -> Panel:
        """Draw it as nodes and edges, even if it is a maze."""
        panel = self.diagram(labelled, is_alone).panel("Graph")
        panel.shows = "graph"
        return panel

    def panels(self, tree_title: str, labelled: bool = False) -> list[Panel]:
        """Draw the graph, unless a function gives it, and the forest, unless it is a maze."""
        if self.plan:  # the tree shows on the maze itself
            return [self.panel()]
        graph = [] if self.is_implicit else [self.panel(labelled)]
        width = STAGE_WIDTH - sum(panel.box.width for panel in graph)
        edges: list[Edge] = list(self.edges)
        labels, directed = self.log.labels(), self.graph.directed
        forest = forest_diagram(self.parent, edges, directed, labels, width)
        return [*graph, forest.panel(tree_title, "The tree grows here." if self.parent else "")]


class MazeView(GraphView):
    """A graph with the extra signs that a maze has."""

    def choice_point(self, cell: Node) -> Part:
        return Part(self.log, "fork", cell)

    def dead_end(self, cell: Node) -> Part:
        return Part(self.log, "end", cell)

    def mark_route(self, path: Iterable[Node]) -> None:
        """Show a path as a broad band, under whatever else is there."""
        for edge in self.edges_along(path):
            self.log.set(("route", *edge.key[1:]), "on")


class LineView:
    """A graph's nodes in a line, each appearing when it is marked. A long line lies flat."""

    def __init__(self, graph: GraphView) -> None:
        self.log, self.graph = graph.log, graph
        self.is_upright = len(graph.graph) <= MAX_UPRIGHT

    def node(self, v: Node) -> Part:
        return Part(self.log, "line node", v)

    def edge(self, v: Node, w: Node) -> Part:
        return Part(self.log, "line edge", v, w)

    def panel(self, order: Sequence[Node], title: str, hint: str) -> Panel:
        return line_diagram(order, list(self.graph.edges), self.is_upright).panel(title, hint)


def check_size(graph: Adjacency) -> None:
    ends = sum(map(len, graph.values()))
    edges = ends if graph.directed else (ends + sum(v in graph[v] for v in graph)) // 2
    if len(graph) > MOST_NODES or edges > MAX_EDGES:
        raise TooBigToDrawError(
            f"This graph has {count(len(graph), 'node')} and {count(edges, 'edge')}, but a picture "
            f"holds at most {MOST_NODES:,} nodes and {MAX_EDGES:,} edges.",
            "graph.subgraph(some_nodes)",
        )
