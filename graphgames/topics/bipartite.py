"""The test for two sides, told step by step. docs/architecture.md uses it as its example."""

from itertools import pairwise

from graphgames.algorithms import Node, breadth_first
from graphgames.checked.graphs import on_graphs
from graphgames.drawing.scene import Meaning, Panel
from graphgames.inputs.adjacency import undirected
from graphgames.support.text import chain, count, listed, name, natural
from graphgames.topics.questions import a_number, yes_or_no
from graphgames.topics.search_picture import SearchPicture, describe
from graphgames.topics.story import Story, at, tells

is_bipartite = on_graphs(breadth_first.is_bipartite)


@tells(is_bipartite)
class Bipartite(Story):
    task = (
        "Search breadth-first from A, which is on side 0, and put each new node on the other side "
        "from its parent. If an edge turns out to have both ends on one side, name the first. "
        "If none does, list the nodes on side 0."
    )

    def __init__(self, graph: object) -> None:
        super().__init__()
        self.picture = SearchPicture(
            self.board, undirected(graph, "is_bipartite"), "gg.is_bipartite"
        )

    def opening(self) -> None:
        self.say(f"The graph has {describe(self.picture.graph)}. No node has a side yet.")

    @at("a new component")
    def begin(self, root: Node, side: dict[Node, int]) -> None:
        self._place(root, None, side, f"{name(root)} starts a component, so either side will do:")

    @at("take the oldest")
    def take(self, v: Node) -> None:
        self.say(f"{name(v)} has waited longest, so its neighbours are next.", lit=[("node", v)])

    @at("the other side")
    def cross(self, v: Node, w: Node, side: dict[Node, int]) -> None:
        if self.may_ask("side"):
            notes = [
                (side[v], f"{side[v]} is the side of {name(v)}, and an edge joins both sides.")
            ]
            self.ask(a_number(f"Which side does {name(w)} get?", side[w], [("node", w)], notes))
        self._place(w, v, side, f"{name(w)} is a neighbour of {name(v)}, on side {side[v]}:")

    @at("a clash?")
    def compare(self, v: Node, w: Node, taken: bool) -> None:
        if self.picture.edge_state(v, w):  # this is its other end
            return
        edge, lit = self.picture.edge_name(v, w), [self.picture.edge(v, w)]
        if self.may_ask(taken):
            self.ask(yes_or_no(f"Does {edge} show that the graph is not bipartite?", taken, lit))
        self.picture.set_edge(v, w, "across" if taken else "dashed")
        self.ends = v, w
        joins = "has both ends on one side" if taken else "joins the two sides, as it should"
        self.say(f"{edge} {joins}.", lit=lit, key=taken)

    def ending(self, result: bool) -> None:
        if result:
            nodes = sorted(self.picture.graph, key=natural)
            first = listed([v for v in nodes if self.board.state["left", v] == "0"]) or "nothing"
            return self.say(
                "No edge has both ends on one side:", f"it is bipartite, with {first} on side 0."
            )
        up, down = ([*self.picture.ancestors(end)] for end in self.ends)
        shared = len({*up} & {*down})
        cycle = [*up[: len(up) - shared + 1], *down[: len(down) - shared][::-1], up[0]]
        return self.say(
            f"The cycle {chain(cycle)} has {count(len(cycle) - 1, 'edge')}, an odd number:",
            f"{self.picture.edge_name(*self.ends)} clashes, and the graph is not bipartite.",
            [self.picture.edge(*edge) for edge in pairwise(cycle)],
        )

    def _place(self, v: Node, parent: Node, side: dict[Node, int], reason: str) -> None:
        self.picture.attach(v, parent)
        self.picture.set_node(v, f"piece-{side[v]}")
        self.board.set(("left", v), str(side[v]))
        self.say(reason, f"{name(v)} goes on side {side[v]}.", [("node", v), ("left", v)])

    def panels(self) -> list[Panel]:
        return [
            self.picture.graph_panel(labelled=True),
            *self.picture.panels("Breadth-first tree")[1:],
        ]

    def legend(self) -> list[Meaning]:
        edges = {"tree": "tree edge", "dashed": "dashed edge", "across": "clash"}
        return [Meaning("left", "*", "side"), *(Meaning("edge", *pair) for pair in edges.items())]
