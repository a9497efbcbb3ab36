"""The story of depth-first search, and the base of the other stories that search depth-first."""

from graphgames.algorithms import Node
from graphgames.animation.drawing.scene import LegendEntry, Panel
from graphgames.animation.story.steps import Part, choice_question, node_question
from graphgames.animation.story.story import Story, at
from graphgames.animation.story.table import DASH, History, Layout
from graphgames.animation.story.views import GraphView
from graphgames.inputs.adjacency import Adjacency, start_node
from graphgames.inputs.goals import goal_reached, the_goal
from graphgames.support.text import count, name, row, sentence, whole_row
from graphgames.topics.depth_first.forest import Forest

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
            question = node_question(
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
            self.ask(choice_question(f"What kind of edge is {named}?", kind, notes, [edge]))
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

    def legend(self) -> list[LegendEntry]:
        return [
            LegendEntry("left", "*", "prenum"),
            LegendEntry("right", "*", self.terms.highest),
            LegendEntry("edge", "tree", "tree edge"),
            LegendEntry("edge", "dashed", f"{self.terms.dashed} edge"),
            LegendEntry("edge", "bridge", "bridge"),
            *(LegendEntry("edge", kind, f"{kind} edge") for kind in ("back", "forward", "cross")),
            LegendEntry("node", "", "not marked"),
            LegendEntry("node", "active", "on the stack"),
            LegendEntry("node", "finished", "finished"),
            LegendEntry("diamond", "*", "articulation point"),
        ]


class DepthFirst(DepthFirstWalk):
    def __init__(self, graph: Adjacency, start: Node, goal: Node) -> None:
        super().__init__(graph, start)
        self.goal = goal
        self.found: Node = None  # the goal, once it is marked
        self.just_marked: Node = None

    def opening(self) -> None:
        self.readout("stack:", "empty")
        self.readout("order:", "none yet")
        super().opening()

    @at("mark v")
    def mark(self, v: Node, above: Node, prenum: dict[Node, int]) -> None:
        reason, light = self.push(v, above, prenum[v])
        self.just_marked = v
        self.found = goal_reached([v], self.goal)
        parent, stack = DASH if above is None else name(above), self.stacked.now()
        self.trace.write(v, node=name(v), parent=parent, stack=stack, **self.time_cells(v))
        self.readout("stack:", row(self.stack))
        self.readout("order:", row(list(prenum)))
        marking = "It turns gray" if self.terms.has_one_clock else "Mark it"
        self.say(
            f"{reason} {marking}: {self.prenum_of(v)}.",
            f"{name(v)} is {the_goal(self.goal)}." if self.found is not None else "",
            light,
            moment=above is None or self.found is not None,
        )

    @at("look along an edge")
    def look(self, v: Node, w: Node, taken: bool) -> None:
        if taken:
            return
        edge = self.graph.edge(v, w)
        looks = f"{name(v)} looks at {name(w)}, which is {self.terms.marked}"
        light = [self.graph.node(v), edge]
        if edge.state == "tree":
            self.say(f"{looks}: it is the parent, and the search came from there.", light=light)
        elif edge.state:
            kind = "dashed" if self.terms.dashed == "dashed" else f"a {self.terms.dashed} edge"
            again = f"{self.graph.edge_name(v, w)} is {kind} already: this is its other end."
            self.say(f"{looks}. {again}", light=light)
        else:
            self.say(*self.classify(v, w), light, moment=True)

    @at("visit returns")
    def finish(self, v: Node, above: Node) -> None:
        if self.found is not None:
            return
        when = self.pop()
        if self.terms.has_one_clock:
            self.trace.write(v, **self.time_cells(v))
        self.readout("stack:", row(self.stack) or "empty")
        then = "The stack is empty." if above is None else f"The search backs up to {name(above)}."
        reason = f"{name(v)} has no neighbour left to look at, so it is finished{when}. {then}"
        self.say(reason, light=[self.graph.node(v)], moment=v == self.just_marked)

    def ending(self, result: Forest) -> None:
        self.readout("order:", whole_row(result.order) or "none")
        if self.found is not None:
            self._at_the_goal(f"The search stops after marking {count(len(result.order), 'node')}.")
        elif result.order:
            trees = list(result.parent.values()).count(None)
            in_tree = len(result.order) - trees
            is_mixed = self.neighbours.directed and self.terms.dashed != "dashed"
            kind = "other" if is_mixed else self.terms.dashed
            dashed = count(len(self.graph.edges) - in_tree, f"{kind} edge")
            built = "one spanning tree" if trees == 1 else f"a forest of {trees:,} trees"
            missed = "" if self.goal is None else f" It never met {name(self.goal)}."
            self.say(
                f"Every node is finished.{missed} The search built",
                f"{built}, with {count(in_tree, 'tree edge')} and {dashed}.",
            )

    def table_layout(self) -> Layout:
        headings = {
            "node": sentence(self.terms.marked),
            **self.time_headings(),
            "parent": self.terms.parent or "Parent",
            "stack": "Stack (bottom first)",
        }
        note = (
            f"Each node gets a row when it is {self.terms.marked}, and is then on top of the stack."
        )
        return Layout(headings, note)

    def _at_the_goal(self, reason: str) -> None:
        for v in self.stack if self.terms.has_one_clock else ():
            self.trace.write(v, finish=DASH)
        path, goal = self.graph.path_to(self.found), name(self.found)
        if path[0] == self.start:
            verdict = f"the path to the goal: {whole_row(path)}."
            self.say(f"{reason} The stack holds", verdict, self.graph.edges_along(path))
        else:
            self.say(
                f"{reason} It met {goal} only after it had run out and started again.",
                f"No path leads from {name(self.start)} to {goal}.",
            )
