"""The test for whether a graph is bipartite: its story, its exam problem and its declaration.

This is the example in docs/architecture.md, and a good file to copy for a new topic. The code that
students read is `algorithms/bipartite.py`. Each `@at` below names one of its comments.
"""

from graphgames.algorithms import Node, bipartite
from graphgames.animation.drawing.scene import LegendEntry, Panel
from graphgames.animation.story.judge import Judge, Requirement
from graphgames.animation.story.steps import number_question, yes_no_question
from graphgames.animation.story.story import Story, at
from graphgames.animation.story.table import DASH, Layout
from graphgames.animation.story.topic import Exam, declare
from graphgames.animation.story.views import GraphView
from graphgames.inputs.adjacency import Adjacency
from graphgames.inputs.kinds import Graphs
from graphgames.inputs.random_inputs import StableRandom, grid_graph
from graphgames.student_code.checking.graph_answers import IN_PIECES
from graphgames.support.text import chain, count, listed, name, natural, with_noun
from graphgames.topics.problems import (
    Algorithm,
    Problem,
    Run,
    edge_list,
    first_node,
    graph_of,
    graph_problem,
    neighbours_rule,
    restart_rule,
)


class Bipartite(Story):
    """The story of a breadth-first search that puts each node on side 0 or side 1."""

    def __init__(self, graph: Adjacency) -> None:
        super().__init__()
        self.graph = GraphView(self.log, graph)
        self.sides: dict[Node, int] = {}
        self.clash: tuple[Node, Node] | None = None  # the edge that has both ends on one side

    def opening(self) -> None:
        self.say(f"The graph has {self.graph.describe()}. No node has a side yet.")

    @at("a new component")
    def begin(self, root: Node, side: dict[Node, int]) -> None:
        reason = f"{name(root)} starts a component, so either side will do:"
        self._put_on_a_side(root, None, side[root], reason)

    @at("take the oldest")
    def take(self, v: Node) -> None:
        reason = f"{name(v)} has waited longest, so its neighbours are next."
        self.say(reason, light=[self.graph.node(v)])

    @at("the other side")
    def cross(self, v: Node, w: Node, side: dict[Node, int]) -> None:
        if self.may_ask("side"):
            prompt = f"Which side does {name(w)} get?"
            note = f"{side[v]} is the side of {with_noun(v)}, and an edge joins both sides."
            self.ask(
                number_question(prompt, side[w], [self.graph.node(w)], notes=[(side[v], note)])
            )
        reason = f"{with_noun(w, 'Node')} is a neighbour of {with_noun(v)}, on side {side[v]}:"
        self._put_on_a_side(w, v, side[w], reason)

    def _put_on_a_side(self, v: Node, parent: Node, side: int, reason: str) -> None:
        self.sides[v] = side
        self.graph.attach(v, parent)
        node = self.graph.node(v)
        node.mark(f"piece-{side}", label=side)
        parent_name = DASH if parent is None else name(parent)
        self.trace.write(v, node=name(v), parent=parent_name, side=side)
        self.say(reason, f"{with_noun(v)} goes on side {side}.", light=[node, node.left])

    @at("a clash?")
    def compare(self, v: Node, w: Node, taken: bool) -> None:
        edge, edge_name = self.graph.edge(v, w), self.graph.edge_name(v, w)
        if edge.state:  # the search has seen it already, from its other end
            return
        if self.may_ask(("clash", taken)):
            prompt = f"Does {edge_name} show that the graph is not bipartite?"
            self.ask(yes_no_question(prompt, taken, [edge]))
        if taken:
            self.clash = v, w
            edge.mark("across")
            self.say(f"{edge_name} has both ends on one side.", light=[edge], moment=True)
        else:
            edge.mark("dashed")
            self.say(f"{edge_name} joins the two sides, as it should.", light=[edge])

    def ending(self, result: bool) -> None:
        if self.clash:
            cycle = self._cycle_through(*self.clash)
            self.say(
                f"The cycle {chain(cycle)} has {count(len(cycle) - 1, 'edge')}, an odd number:",
                f"{self.graph.edge_name(*self.clash)} clashes, and the graph is not bipartite.",
                light=self.graph.edges_along(cycle),
            )
        else:
            on_side_0 = sorted((v for v, side in self.sides.items() if side == 0), key=natural)
            self.say(
                "No edge has both ends on one side:",
                f"it is bipartite, with {listed(on_side_0, 40) or 'nothing'} on side 0.",
            )

    def _cycle_through(self, v: Node, w: Node) -> list[Node]:
        """Go up the tree from v to the nearest ancestor of both, down to w, and back to v."""
        up, down = list(self.graph.ancestors(v)), self.graph.path_to(w)
        shared = len(set(up) & set(down))
        return [*up[:-shared], *down[shared - 1 :], v]

    def table_layout(self) -> Layout:
        return Layout(
            {"node": "Node", "parent": self.terms.parent or "Parent", "side": "Side"},
            "Each node gets a row when it gets a side, until an edge has both ends on one side.",
        )

    def panels(self) -> list[Panel]:
        return self.graph.panels("Breadth-first tree", labelled=True)

    def legend(self) -> list[LegendEntry]:
        return [
            LegendEntry("left", "*", "side"),
            LegendEntry("edge", "tree", "tree edge"),
            LegendEntry("edge", "dashed", "dashed edge"),
            LegendEntry("edge", "across", "clash"),
        ]


def _choose(algorithm: Algorithm, rng: StableRandom) -> Problem | None:
    """Set a problem on a random graph, unless the search stops before every node has a side."""
    graph = grid_graph(rng, edges=10)
    run = Run(algorithm, graph)
    return _pose(run) if len(run.story.sides) == len(graph) else None


def _pose(run: Run) -> Problem:
    """Word the exam problem for a run on any graph."""
    graph, start = graph_of(run), first_node(run)
    story: Bipartite = run.story
    roots = [v for v, parent in story.graph.parent.items() if parent is None]
    rule = neighbours_rule(graph)
    if len(roots) > 1:
        rule = f"{restart_rule(graph, start)} Put it on side 0."
    clash = edge_list([story.clash]) if story.clash else "none"
    return graph_problem(
        run,
        title="Bipartite",
        task=f"Search breadth-first from {name(start)}, which is on side 0, and put each new node "
        "on the other side from its parent, 0 or 1. Stop if an edge has both ends on one side, "
        "and write – for any node that has no side yet.",
        rule=rule,
        asks={
            "Is the graph bipartite?": "yes" if run.result else "no",
            "The edge at which the search stops, or none": str(clash),
        },
        rows={"side": story.sides},
    )


@declare(
    bipartite.is_bipartite,
    inputs={"graph": Graphs(directed=False)},
    story=Bipartite,
    judge=Judge(
        requirements=[Requirement("Tells whether a connected graph is bipartite"), IN_PIECES],
        ready_made="is_bipartite|color|sets",
    ),
    exam=Exam(_choose, _pose),
    example='gg.graph("A-B B-C C-D D-A")',
)
def is_bipartite(graph: Adjacency) -> bool:
    """Return whether the nodes can be put on two sides, so that every edge joins both."""
    return bipartite.is_bipartite(graph)
