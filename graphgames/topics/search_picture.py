"""A graph beside the forest that a search grows in it."""

from collections.abc import Iterator

from graphgames.algorithms import Node
from graphgames.drawing.graph_panel import Diagram
from graphgames.drawing.maze_panel import maze_panel, plan_of
from graphgames.drawing.routing import Edge
from graphgames.drawing.scene import Key, Panel
from graphgames.inputs.adjacency import Adjacency, Implicit
from graphgames.recording.recorder import Stop
from graphgames.support.errors import InputError
from graphgames.support.text import count, name
from graphgames.topics.board import Board

MOST_NODES, MOST_EDGES = 2_000, 10_000


class SearchPicture:
    """Keeps the states of a graph's nodes and edges on a board, and draws them at the end."""

    def __init__(self, board: Board, graph: Adjacency, instead: str = "") -> None:
        """`instead` names the function to call directly if the graph is too big to draw."""
        self.plan = plan_of(graph)
        if self.plan is None:
            check_size(graph, instead)
        self.board = board
        self.graph = graph
        self.edges = dict.fromkeys(graph.edges())
        self.parent: dict[Node, Node] = {}

    def edge(self, v: Node, w: Node) -> Key:
        """The key of the edge from v to w."""
        if isinstance(self.graph, Implicit):
            self.edges[v, w] = None
        return ("edge", v, w) if (v, w) in self.edges else ("edge", w, v)

    def edge_name(self, v: Node, w: Node) -> str:
        return f"{name(v)}{'→' if self.graph.directed else '–'}{name(w)}"

    def edge_state(self, v: Node, w: Node) -> str:
        return self.board.state.get(self.edge(v, w), "")

    def set_edge(self, v: Node, w: Node, state: str) -> None:
        self.board.set(self.edge(v, w), state)

    def set_node(self, v: Node, state: str) -> None:
        self.board.set(("node", v), state)
        if ("diamond", v) in self.board.state:
            self.board.set(("diamond", v), state)

    def set_diamond(self, v: Node) -> None:
        self.board.set(("diamond", v), self.board.state["node", v])

    def attach(self, v: Node, parent: Node) -> None:
        """Add v to the forest, under its parent or as a root."""
        if len(self.parent) >= MOST_NODES and v not in self.parent and not self.plan:
            raise Stop(f"Stopped at {MOST_NODES:,} nodes, the most that a picture holds.")
        self.parent[v] = parent
        if parent is not None:
            self.set_edge(parent, v, "tree")

    def ancestors(self, v: Node) -> Iterator[Node]:
        """From v itself up to its root."""
        while v is not None:
            yield v
            v = self.parent.get(v)

    def graph_diagram(self, labelled: bool = False) -> Diagram:
        labels = self.board.labels() if labelled else {}
        return Diagram.of_graph(
            list(self.graph),
            list(self.edges),
            self.graph.directed,
            labels,
            self.graph.edge_labels(),
            self.graph.places,
            self.graph.is_pinned,
        )

    def graph_panel(self, labelled: bool = False) -> Panel:
        if self.plan:
            return maze_panel(self.plan, self.graph)
        return self.graph_diagram(labelled).panel("Graph")

    def panels(self, tree_title: str) -> list[Panel]:
        if self.plan:  # the tree shows on the maze itself
            return [self.graph_panel()]
        edges: list[Edge] = list(self.edges)
        forest = Diagram.of_forest(self.parent, edges, self.graph.directed, self.board.labels())
        tree = forest.panel(tree_title, hint="The tree grows here." * bool(self.parent))
        if isinstance(self.graph, Implicit):
            return [tree]
        return [self.graph_panel(), tree]


def describe(graph: Adjacency) -> str:
    """As in "8 nodes and 11 edges"."""
    edges = count(len(graph.edges()), "directed edge" if graph.directed else "edge")
    return f"{count(len(graph), 'node')} and {edges}"


def check_size(graph: Adjacency, instead: str = "") -> None:
    ends = sum(map(len, graph.values()))
    edges = ends if graph.directed else (ends + sum(v in graph[v] for v in graph)) // 2
    if len(graph) > MOST_NODES or edges > MOST_EDGES:
        fix = f"Call {instead}(...) directly for the result, or draw" if instead else "Draw"
        raise InputError(
            f"This graph has {count(len(graph), 'node')} and {count(edges, 'edge')}, but a picture "
            f"holds at most {MOST_NODES:,} nodes and {MOST_EDGES:,} edges. {fix} a part of it, "
            "such as graph.subgraph(some_nodes)."
        )
