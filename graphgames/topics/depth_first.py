"""Depth-first search, told step by step."""

from itertools import pairwise

from graphgames.algorithms import Node
from graphgames.algorithms.depth_first import Forest
from graphgames.checked.graphs import dfs
from graphgames.drawing.scene import Key, Meaning, Panel, Question
from graphgames.inputs.adjacency import Adjacency, Implicit, searchable, start_node
from graphgames.support.text import count, name, row
from graphgames.topics.questions import a_node
from graphgames.topics.search_picture import SearchPicture, describe
from graphgames.topics.story import Story, at, tells

EDGE_KINDS = {
    "tree": "a node that is not marked yet",
    "back": "a node that is still on the stack",
    "forward": "a finished descendant",
    "cross": "a finished node on another branch",
}


class DepthFirstWalk(Story):
    """What the depth-first algorithms have in common: the stack, the tree and prenum."""

    shows_prenum = True
    asks_next = True

    def __init__(self, graph: Adjacency, start: Node, function: str) -> None:
        super().__init__()
        self.picture = SearchPicture(self.board, graph, f"gg.{function}")
        self.start = start_node(graph, start)
        self.stack: list[Node] = []

    def opening(self) -> None:
        graph = self.picture.graph
        if self.start is None:
            self.say("The graph has no nodes.")
        elif isinstance(graph, Implicit):
            self.say(
                f"A function gives each node's neighbours. The search starts at {name(self.start)}."
            )
        else:
            self.say(
                f"The graph has {describe(graph)}, and nothing is marked yet. "
                f"The search starts at {name(self.start)}."
            )

    def push(self, v: Node, parent: Node, prenum: int) -> tuple[str, list[Key]]:
        """Show v being marked. Gives the reason why it is next, and what to light."""
        if self.picture.parent and self.asks_next and self.may_ask("next"):
            question = a_node("Which node is marked next?", v, self.why_not_next(v))
            if isinstance(self.picture.graph, Implicit):
                question.otherwise = f"is not the first unmarked neighbour of {name(parent)}."
            self.ask(question)
        self.picture.attach(v, parent)
        self.picture.set_node(v, "active")
        if self.shows_prenum:
            self.board.set(("left", v), str(prenum))
        self.stack.append(v)
        lit: list[Key] = [("node", v), ("left", v)]
        if parent is not None:
            reason = (
                f"{name(v)} is not marked, "
                f"so {self.picture.edge_name(parent, v)} becomes a tree edge."
            )
            return reason, [*lit, self.picture.edge(parent, v)]
        if prenum == 1:
            return f"{name(v)} is the start, so it is the root of the tree.", lit
        return (
            f"The stack is empty but {name(v)} is still not marked, "
            "so it is the root of a new tree.",
            lit,
        )

    def why_not_next(self, v: Node) -> dict[Node, str]:
        """For each other node, the confusion behind expecting it to be marked before v."""
        graph, marked = self.picture.graph, self.picture.parent
        notes = {w: f"{name(w)} is marked already." for w in marked}
        if isinstance(graph, Implicit):
            return notes
        if not self.stack:
            later = "is not the first unmarked node, which is where a new tree starts."
            return {w: f"{name(w)} {later}" for w in graph} | notes
        top = name(self.stack[-1])
        older = "is a neighbour of an older node. Depth-first search goes on from the newest"
        return {
            **{w: f"No edge leads from {top} to {name(w)}." for w in graph},
            **{w: f"{name(w)} {older}, {top}." for u in self.stack for w in graph[u]},
            **{w: f"{top} lists {name(v)} before {name(w)}." for w in graph[self.stack[-1]]},
            **notes,
        }

    def classify(self, v: Node, w: Node) -> tuple[str, str]:
        """Show the kind of an edge to a marked node. Gives the reason and the verdict."""
        if v == w:
            kind, why = "back", "since this edge is a loop"
        elif self.board.state["node", w] == "active":
            kind, why = "back", f"and is still on the stack, so it is an ancestor of {name(v)}"
        elif v in self.picture.ancestors(w):
            kind, why = "forward", f"and is a finished descendant of {name(v)}"
        else:
            kind, why = "cross", "and was finished earlier, on another branch"
        if self.picture.graph.directed and self.may_ask(kind):
            prompt = f"What kind of edge is {self.picture.edge_name(v, w)}?"
            notes = {other: f"A {other} edge leads to {end}." for other, end in EDGE_KINDS.items()}
            self.ask(
                Question(prompt, kind, tuple(notes), lit=(self.picture.edge(v, w),), notes=notes)
            )
        kind = kind if self.picture.graph.directed else "dashed"
        self.picture.set_edge(v, w, kind)
        return (
            f"{name(w)} is already marked, {why}:",
            f"{self.picture.edge_name(v, w)} is a {kind} edge.",
        )

    def pop(self) -> None:
        self.picture.set_node(self.stack.pop(), "finished")

    def panels(self) -> list[Panel]:
        roots = list(self.picture.parent.values()).count(None)
        return self.picture.panels("Depth-first forest" if roots > 1 else "Depth-first tree")

    def legend(self) -> list[Meaning]:
        return [
            Meaning("left", "*", "prenum"),
            Meaning("right", "*", "highest"),
            Meaning("edge", "tree", "tree edge"),
            Meaning("edge", "dashed", "dashed edge"),
            Meaning("edge", "bridge", "bridge"),
            *(Meaning("edge", kind, f"{kind} edge") for kind in ("back", "forward", "cross")),
            Meaning("node", "", "not marked"),
            Meaning("node", "active", "on the stack"),
            Meaning("node", "finished", "finished"),
            Meaning("diamond", "*", "articulation point"),
        ]


@tells(dfs)
class DepthFirst(DepthFirstWalk):
    def __init__(self, graph: object, start: Node = None, *, goal: Node = None) -> None:
        super().__init__(searchable(graph), start, "dfs")
        self.goal = goal
        self.just_marked: Node = None

    def opening(self) -> None:
        self.readout("stack:", "empty")
        self.readout("order:", "none yet")
        super().opening()

    @at("mark v")
    def mark(self, v: Node, above: Node, prenum: dict[Node, int]) -> None:
        reason, lit = self.push(v, above, prenum[v])
        self.just_marked = v
        self.readout("stack:", row(self.stack))
        self.readout("order:", row(list(prenum)))
        verdict = f"{name(v)} is the goal." if v == self.goal else ""
        self.say(
            f"{reason} Mark it: prenum[{name(v)}] = {prenum[v]}.",
            verdict,
            lit,
            above is None or v == self.goal,
        )

    @at("look along an edge")
    def look(self, v: Node, w: Node, above: Node, taken: bool) -> None:
        if taken:
            return
        picture = self.picture
        edge, lit = picture.edge_name(v, w), [("node", v), picture.edge(v, w)]
        if picture.edge_state(v, w) == "tree":
            self.say(
                f"{name(v)} looks at {name(w)}, which is marked: it is the parent, "
                "and the search came from there.",
                lit=lit,
            )
        elif picture.edge_state(v, w):
            self.say(
                f"{name(v)} looks at {name(w)}, which is marked. {edge} is dashed already: "
                "this is its other end.",
                lit=lit,
            )
        else:
            self.say(*self.classify(v, w), lit, key=True)

    @at("visit returns")
    def finish(self, v: Node, above: Node, prenum: dict[Node, int]) -> None:
        if self.goal in prenum:
            return
        self.pop()
        self.readout("stack:", row(self.stack) or "empty")
        then = "The stack is empty." if above is None else f"The search backs up to {name(above)}."
        reason = f"{name(v)} has no neighbour left to look at, so it is finished. {then}"
        self.say(reason, lit=[("node", v)], key=v == self.just_marked)

    def ending(self, result: Forest) -> None:
        marked = count(len(result.order), "node")
        if self.goal in result.prenum:
            path = list(self.picture.ancestors(self.goal))[::-1]
            reason = f"The search stops after marking {marked}."
            if path[0] == self.start:
                lit = [self.picture.edge(v, w) for v, w in pairwise(path)]
                self.say(f"{reason} The stack holds", f"the path to the goal: {row(path)}.", lit)
            else:
                start, goal = name(self.start), name(self.goal)
                self.say(
                    f"{reason} It met {goal} only after it had run out and started again.",
                    f"No path leads from {start} to {goal}.",
                )
        elif result.order:
            trees = list(result.parent.values()).count(None)
            in_tree = len(result.order) - trees
            dashed = count(len(self.picture.edges) - in_tree, "dashed edge")
            built = "one spanning tree" if trees == 1 else f"a forest of {trees:,} trees"
            missed = "" if self.goal is None else f" It never met {name(self.goal)}."
            self.say(
                f"Every node is finished.{missed} The search built",
                f"{built}, with {count(in_tree, 'tree edge')} and {dashed}.",
            )
