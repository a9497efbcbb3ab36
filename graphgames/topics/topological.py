"""Topological sort and strong components, told step by step."""

from itertools import pairwise
from typing import Any

from graphgames.algorithms import Node
from graphgames.checked.graphs import strong_components, topological_sort
from graphgames.drawing.layered import line_diagram
from graphgames.drawing.scene import Key, Meaning, Panel
from graphgames.inputs.adjacency import directed
from graphgames.support.errors import CycleError
from graphgames.support.text import chain, count, listed, name, natural, row
from graphgames.topics.depth_first import DepthFirstWalk
from graphgames.topics.questions import a_node
from graphgames.topics.story import at, tells


class FinishingOrder(DepthFirstWalk):
    """A search whose nodes take their places on a line, from the bottom up, as they finish."""

    function = ""
    shows_prenum = asks_next = False

    def __init__(self, graph: object) -> None:
        super().__init__(directed(graph, self.function), None, self.function)
        self.placed: list[Node] = []
        self.into: dict[Node, list[Node]] = {v: [] for v in self.picture.graph}
        for v, w in self.picture.edges:
            self.into[w].append(v)

    def opening(self) -> None:
        self.readout("postorder:", "none yet")
        super().opening()

    @at("mark v")
    def mark(self, v: Node) -> None:
        self._ask_next(v)
        reason, lit = self.push(
            v, self.stack[-1] if self.stack else None, len(self.picture.parent) + 1
        )
        self.say(reason, lit=lit)

    @at("finish v")
    def finish(self, v: Node) -> None:
        self._ask_next(v)
        self.pop()
        self.placed.append(v)
        self.board.set(("line node", v), "finished")
        ends = [*((v, w) for w in self.picture.graph[v]), *((u, v) for u in self.into[v])]
        for edge in ends:
            if all(("line node", end) in self.board.state for end in edge):
                self.board.set(("line edge", *edge), "plain")
        self.readout("postorder:", row(self.placed))
        exits = self.picture.graph[v]
        why = (
            f"Every edge from {name(v)} has been followed" if exits else f"No edge leaves {name(v)}"
        )
        where = (
            "above the nodes placed so far" if len(self.placed) > 1 else "at the bottom of the line"
        )
        self.say(f"{why}, so it is finished:", f"{name(v)} goes {where}.", [("node", v)], key=True)

    def _ask_next(self, v: Node) -> None:
        is_finish = v in self.picture.parent
        if self.picture.parent and self.may_ask(("next", is_finish)):
            notes = self.why_not_next(v)
            notes |= {w: f"{name(w)} cannot finish before what it leads to." for w in self.stack}
            notes |= {w: f"{name(w)} is finished already." for w in self.placed}
            self.ask(a_node("Which node is the next to be marked, or to finish?", v, notes))

    def panels(self) -> list[Panel]:
        line = line_diagram(self.placed[::-1], list(self.picture.edges))
        graph = self.picture.graph_diagram(labelled=True).panel("Graph")
        return [graph, line.panel("Last finished first", "Nodes line up here.")][
            : 1 + bool(self.placed)
        ]


@tells(topological_sort)
class Topological(FinishingOrder):
    function = "topological_sort"
    warns = False

    @at("a back edge?")
    def look(self, v: Node, w: Node, taken: bool) -> None:
        self.say(*self.classify(v, w), [("node", v), self.picture.edge(v, w)], key=taken)

    def failure(self, error: BaseException) -> tuple[str, str, list[Key]]:
        if not isinstance(error, CycleError):
            return super().failure(error)
        cycle = [*error.cycle, error.cycle[0]]
        lit = [*(("node", v) for v in error.cycle), *(("edge", *edge) for edge in pairwise(cycle))]
        return (
            f"The back edge closes the cycle {chain(cycle)}, so",
            "there is no topological order.",
            lit,
        )

    def ending(self, result: list[Node]) -> None:
        if result:
            self.say(
                "Every edge points down the line, so this is a topological order:",
                f"{row(result)}.",
            )


@tells(strong_components)
class StrongComponents(FinishingOrder):
    function = "strong_components"

    def __init__(self, graph: object) -> None:
        super().__init__(graph)
        self.came_from: list[Node] = []

    @at("collect v")
    def collect(self, v: Node, components: list[set[Node]]) -> None:
        number, lit = len(components), [("node", v)]
        if not self.came_from and self.may_ask("component"):
            notes = {w: f"{name(w)} finished before {name(v)}." for w in self.placed}
            notes |= {w: f"{name(w)} has a component already." for p in components for w in p}
            self.ask(a_node(f"Which node starts component {number}?", v, notes))
        self.board.set(("right", v), str(number))
        self.board.set(("line node", v), f"piece-{number % 4}")
        self.picture.set_node(v, f"piece-{number % 4}")
        if self.came_from:
            w = self.came_from[-1]
            reason = (
                f"Going against the edge {self.picture.edge_name(v, w)} finds {name(v)}, "
                "which has no component yet:"
            )
            self.say(reason, f"{name(v)} joins component {number}.", [*lit, ("edge", v, w)])
        else:
            reason = f"Of the nodes that have no component yet, {name(v)} finished last:"
            self.say(reason, f"it starts component {number}.", lit, key=True)
        self.came_from.append(v)

    @at("collect returns")
    def collected(self) -> None:
        self.came_from.pop()

    def ending(self, result: Any) -> None:
        sets = listed([f"{{{row(sorted(part, key=natural))}}}" for part in result], 5)
        if result:
            self.say(
                "Every node has its component.",
                f"There {'is' if len(result) == 1 else 'are'} "
                f"{count(len(result), 'strong component')}: {sets}.",
            )

    def legend(self) -> list[Meaning]:
        return [
            Meaning("right", "*", "component"),
            *(m for m in super().legend() if m.kind != "right"),
        ]
