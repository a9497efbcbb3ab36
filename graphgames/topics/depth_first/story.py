"""Depth-first search, told step by step."""

from graphgames.algorithms import Node
from graphgames.animation.story.moments import at
from graphgames.animation.story.table import DASH, Layout
from graphgames.inputs.adjacency import Adjacency
from graphgames.support.text import count, name, row, sentence, whole_row
from graphgames.topics.depth_first.forest import Forest
from graphgames.topics.depth_first.walk import DepthFirstWalk


class DepthFirst(DepthFirstWalk):
    def __init__(self, graph: Adjacency, start: Node, goal: Node) -> None:
        super().__init__(graph, start)
        self.goal = goal
        self.just_marked: Node = None

    def opening(self) -> None:
        self.readout("stack:", "empty")
        self.readout("order:", "none yet")
        super().opening()

    @at("mark v")
    def mark(self, v: Node, above: Node, prenum: dict[Node, int]) -> None:
        reason, light = self.push(v, above, prenum[v])
        self.just_marked = v
        parent, stack = DASH if above is None else name(above), self.stacked.now()
        self.trace.write(v, node=name(v), parent=parent, stack=stack, **self.time_cells(v))
        self.readout("stack:", row(self.stack))
        self.readout("order:", row(list(prenum)))
        marking = "It turns gray" if self.terms.has_one_clock else "Mark it"
        self.say(
            f"{reason} {marking}: {self.prenum_of(v)}.",
            f"{name(v)} is the goal." if v == self.goal else "",
            light,
            moment=above is None or v == self.goal,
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
    def finish(self, v: Node, above: Node, prenum: dict[Node, int]) -> None:
        if self.goal in prenum:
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
        if self.goal in result.prenum:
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
        path, goal = self.graph.path_to(self.goal), name(self.goal)
        if path[0] == self.start:
            verdict = f"the path to the goal: {whole_row(path)}."
            self.say(f"{reason} The stack holds", verdict, self.graph.edges_along(path))
        else:
            self.say(
                f"{reason} It met {goal} only after it had run out and started again.",
                f"No path leads from {name(self.start)} to {goal}.",
            )
