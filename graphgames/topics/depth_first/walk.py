"""What the stories of depth-first algorithms have in common: the stack, the tree and prenum."""

from graphgames.algorithms import Node
from graphgames.animation.drawing.scene import Meaning, Panel
from graphgames.animation.story.questions import a_choice, a_node
from graphgames.animation.story.step_log import Part
from graphgames.animation.story.story import Story
from graphgames.animation.story.table import History
from graphgames.animation.story.views.graph import GraphView
from graphgames.inputs.adjacency import Adjacency, start_node
from graphgames.support.text import name

EDGE_KINDS = {
    "tree": "a node that is not marked yet",
    "back": "a node that is still on the stack",
    "forward": "a finished descendant",
    "cross": "a finished node on another branch",
}


class DepthFirstWalk(Story):
    """The base of the depth-first stories, which shows the stack, the tree and prenum."""

    shows_prenum = True
    asks_next = True

    def __init__(self, graph: Adjacency, start: Node = None) -> None:
        super().__init__()
        self.graph, self.neighbours = GraphView(self.log, graph), graph
        self.start = start_node(graph, start)
        self.stack: list[Node] = []
        self.stacked = History()
        self.clock = self.terms.first_number
        self.numbers: list[int] = []  # what the book writes for each prenum in turn
        self.times: dict[Node, list[int]] = {}  # as the book numbers them
        self.has_code = not (self.shows_prenum and self.terms.renames_the_code)

    def number(self, prenum: int) -> int:
        """Return what the book writes for this prenum."""
        return self.numbers[prenum - 1]

    def prenum_of(self, v: Node) -> str:
        """Return words such as "prenum[A] = 1"."""
        return f"{self.terms.prenum}[{name(v)}] = {self.times[v][0]}"

    def _tick(self, v: Node) -> None:
        self.times.setdefault(v, []).append(self.clock)
        self.clock += 1
        if self.terms.has_one_clock:
            self.graph.node(v).left.write("/".join([*map(str, self.times[v]), ""][:2]))
        elif self.shows_prenum:
            self.graph.node(v).left.write(self.times[v][0])

    def opening(self) -> None:
        self.say(self.graph.introduce(self.start, f", and nothing is {self.terms.marked} yet"))

    def push(self, v: Node, parent: Node, prenum: int) -> tuple[str, list[Part]]:
        """Show v being marked. Return the reason why it is next, and the parts to light."""
        graph, node = self.graph, self.graph.node(v)
        if graph.parent and self.asks_next and self.may_ask("next"):
            question = a_node(
                f"Which node is {self.terms.marked} next?", v, self.why_not_next(v), graph.node
            )
            if graph.is_implicit:
                question.otherwise = f"is not the first unmarked neighbour of {name(parent)}."
            self.ask(question)
        graph.attach(v, parent)
        node.mark("active")
        self.numbers.append(self.clock)
        self._tick(v)
        self.stack.append(v)
        self.stacked.add(v, name(v))
        if parent is not None:
            reason = (
                f"{name(v)} is {self.terms.unmarked}, so {graph.edge_name(parent, v)} becomes a "
                "tree edge."
            )
            return reason, [node, node.left, graph.edge(parent, v)]
        reason = f"{name(v)} is the start, so it is the root of the tree."
        if prenum > 1:
            reason = (
                f"The stack is empty but {name(v)} is still {self.terms.unmarked}, "
                "so it is the root of a new tree."
            )
        return reason, [node, node.left]

    def pop(self) -> str:
        """Show the top node finishing, and return any words that follow "finished"."""
        self.graph.node(v := self.stack.pop()).mark("finished")
        self.stacked.remove(v)
        if not self.terms.has_one_clock:
            return ""
        self._tick(v)
        return f", at f[{name(v)}] = {self.times[v][1]}"

    def why_not_next(self, v: Node) -> dict[Node, str]:
        """Explain, for each other node, why it is not marked before v."""
        graph = self.neighbours
        marked = {w: f"{name(w)} is {self.terms.marked} already." for w in self.graph.parent}
        if self.graph.is_implicit:
            return marked
        if not self.stack:
            later = "is not the first unmarked node, which is where a new tree starts."
            return {w: f"{name(w)} {later}" for w in graph} | marked
        top = name(self.stack[-1])
        older = "is a neighbour of an older node. Depth-first search goes on from the newest"
        return {
            **{w: f"No edge leads from {top} to {name(w)}." for w in graph},
            **{w: f"{name(w)} {older}, {top}." for u in self.stack for w in graph[u]},
            **{w: f"{top} lists {name(v)} before {name(w)}." for w in graph[self.stack[-1]]},
            **marked,
        }

    def classify(self, v: Node, w: Node) -> tuple[str, str]:
        """Show the kind of an edge to a marked node, and return the reason and the verdict."""
        edge, named = self.graph.edge(v, w), self.graph.edge_name(v, w)
        if v == w:
            kind, why = "back", "since this edge is a loop"
        elif self.graph.node(w).state == "active":
            kind = "back"
            why = f"and is {self.terms.on_the_stack}, so it is an ancestor of {name(v)}"
        elif v in self.graph.ancestors(w):
            kind, why = "forward", f"and is a finished descendant of {name(v)}"
        else:
            kind, why = "cross", "and was finished earlier, on another branch"
        if not self.neighbours.directed:
            kind = "dashed"
        elif self.may_ask(kind):
            notes = {other: f"A {other} edge leads to {end}." for other, end in EDGE_KINDS.items()}
            self.ask(a_choice(f"What kind of edge is {named}?", kind, notes, [edge]))
        edge.mark(kind)
        word = self.terms.dashed if kind == "dashed" else kind
        return f"{name(w)} is already {self.terms.marked}, {why}:", f"{named} is a {word} edge."

    def time_cells(self, v: Node) -> dict[str, int]:
        """Return the numbers that v has so far, as cells of the table."""
        return dict(zip(("prenum", "finish"), self.times[v], strict=False))

    def time_headings(self) -> dict[str, str]:
        if self.terms.has_one_clock:
            return {"prenum": self.terms.prenum, "finish": "f"}
        return {"prenum": self.terms.prenum} if self.shows_prenum else {}

    def panels(self) -> list[Panel]:
        roots = list(self.graph.parent.values()).count(None)
        return self.graph.panels("Depth-first forest" if roots > 1 else "Depth-first tree")

    def legend(self) -> list[Meaning]:
        return [
            Meaning("left", "*", "prenum"),
            Meaning("right", "*", self.terms.highest),
            Meaning("edge", "tree", "tree edge"),
            Meaning("edge", "dashed", f"{self.terms.dashed} edge"),
            Meaning("edge", "bridge", "bridge"),
            *(Meaning("edge", kind, f"{kind} edge") for kind in ("back", "forward", "cross")),
            Meaning("node", "", "not marked"),
            Meaning("node", "active", "on the stack"),
            Meaning("node", "finished", "finished"),
            Meaning("diamond", "*", "articulation point"),
        ]
