"""The test for two sides. docs/architecture.md uses it as its example."""

from graphgames.algorithms import Node, bipartite
from graphgames.animation.drawing.scene import Meaning, Panel
from graphgames.animation.story.judge import Judge, Requirement
from graphgames.animation.story.moments import at
from graphgames.animation.story.questions import a_number, yes_or_no
from graphgames.animation.story.story import Story
from graphgames.animation.story.table import NOTHING, Layout
from graphgames.animation.story.topic import Exam, declare
from graphgames.animation.story.views.graph import GraphView
from graphgames.inputs.adjacency import Adjacency
from graphgames.inputs.kinds import Graphs
from graphgames.inputs.random_inputs import StableRandom, grid_graph
from graphgames.student_code.checking.graph_answers import IN_PIECES
from graphgames.support.text import chain, count, listed, name, natural, with_noun
from graphgames.topics import graph_problems as on_graph
from graphgames.topics.problems import Algorithm, Problem, Run, table


class Bipartite(Story):
    def __init__(self, graph: Adjacency) -> None:
        super().__init__()
        self.graph = GraphView(self.log, graph)
        self.sides: dict[Node, int] = {}

    def opening(self) -> None:
        self.say(f"The graph has {self.graph.describe()}. No node has a side yet.")

    @at("a new component")
    def begin(self, root: Node, side: dict[Node, int]) -> None:
        reason = f"{name(root)} starts a component, so either side will do:"
        self._place(root, None, side[root], reason)

    @at("take the oldest")
    def take(self, v: Node) -> None:
        reason = f"{name(v)} has waited longest, so its neighbours are next."
        self.say(reason, light=[self.graph.node(v)])

    @at("the other side")
    def cross(self, v: Node, w: Node, side: dict[Node, int]) -> None:
        if self.may_ask("side"):
            note = f"{side[v]} is the side of {with_noun(v)}, and an edge joins both sides."
            prompt = f"Which side does {name(w)} get?"
            self.ask(a_number(prompt, side[w], [self.graph.node(w)], [(side[v], note)]))
        self._place(
            w,
            v,
            side[w],
            f"{with_noun(w, 'Node')} is a neighbour of {with_noun(v)}, on side {side[v]}:",
        )

    @at("a clash?")
    def compare(self, v: Node, w: Node, taken: bool) -> None:
        edge, named = self.graph.edge(v, w), self.graph.edge_name(v, w)
        if edge.state:  # this is its other end
            return
        if self.may_ask(taken):
            prompt = f"Does {named} show that the graph is not bipartite?"
            self.ask(yes_or_no(prompt, taken, [edge]))
        edge.mark("across" if taken else "dashed")
        self.ends = v, w
        joins = "has both ends on one side" if taken else "joins the two sides, as it should"
        self.say(f"{named} {joins}.", light=[edge], moment=taken)

    def ending(self, result: bool) -> None:
        if result:
            on_side_0 = (v for v, side in self.sides.items() if side == 0)
            first = listed(sorted(on_side_0, key=natural), 40) or "nothing"
            verdict = f"it is bipartite, with {first} on side 0."
            self.say("No edge has both ends on one side:", verdict)
            return
        up, down = ([*self.graph.ancestors(end)] for end in self.ends)
        shared = len({*up} & {*down})
        cycle = [*up[: len(up) - shared + 1], *down[: len(down) - shared][::-1], up[0]]
        self.say(
            f"The cycle {chain(cycle)} has {count(len(cycle) - 1, 'edge')}, an odd number:",
            f"{self.graph.edge_name(*self.ends)} clashes, and the graph is not bipartite.",
            self.graph.edges_along(cycle),
        )

    def _place(self, v: Node, parent: Node, side: int, reason: str) -> None:
        node = self.graph.node(v)
        self.graph.attach(v, parent)
        above = NOTHING if parent is None else name(parent)
        self.trace.write(v, node=name(v), parent=above, side=side)
        node.mark(f"piece-{side}", label=side)
        self.sides[v] = side
        self.say(reason, f"{with_noun(v)} goes on side {side}.", light=[node, node.left])

    def table_layout(self) -> Layout:
        return Layout(
            {"node": "Node", "parent": self.terms.parent or "Parent", "side": "Side"},
            "Each node gets a row when it gets a side, until an edge has both ends on one side.",
        )

    def panels(self) -> list[Panel]:
        return self.graph.panels("Breadth-first tree", labelled=True)

    def legend(self) -> list[Meaning]:
        edges = {"tree": "tree edge", "dashed": "dashed edge", "across": "clash"}
        return [Meaning("left", "*", "side"), *(Meaning("edge", *pair) for pair in edges.items())]


def _every_node_gets_a_side(algorithm: Algorithm, rng: StableRandom) -> Problem | None:
    run = Run(algorithm, graph := grid_graph(rng, edges=10))
    return _pose(run) if len(run.story.sides) == len(graph) else None


def _pose(run: Run) -> Problem:
    graph, start = on_graph.graph_of(run), on_graph.start_of(run)
    is_in_pieces = [*run.story.graph.parent.values()].count(None) > 1
    clash = [] if run.result else [run.story.ends]
    return Problem(
        "Bipartite",
        f"Search breadth-first from {name(start)}, which is on side 0, and put each new node on "
        "the other side from its parent, 0 or 1. Stop if an edge has both ends on one side, and "
        "write – for any node that has no side yet.",
        f"{on_graph.restart_rule(graph, start)} Put it on side 0."
        if is_in_pieces
        else on_graph.neighbours_rule(graph),
        *on_graph.pictures(run),
        {
            "Is the graph bipartite?": "yes" if run.result else "no",
            "The edge at which the search stops, or none": str(on_graph.edge_list(clash)),
        },
        *table(graph, side=run.story.sides),
        facts=on_graph.ends(run),
    )


@declare(
    bipartite.is_bipartite,
    inputs={"graph": Graphs(directed=False)},
    story=Bipartite,
    judge=Judge(
        requirements=[Requirement("Tells whether a connected graph is bipartite"), IN_PIECES],
        ready_made="is_bipartite|color|sets",
    ),
    exam=Exam(_every_node_gets_a_side, _pose),
    example='gg.graph("A-B B-C C-D D-A")',
)
def is_bipartite(graph: Adjacency) -> bool:
    """Return whether the nodes can be put on two sides, so that every edge joins both."""
    return bipartite.is_bipartite(graph)
