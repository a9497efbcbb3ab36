"""Topological sort and strong components, told step by step."""

from typing import Any

from graphgames.algorithms import Node
from graphgames.animation.drawing.scene import Meaning, Panel
from graphgames.animation.story.moments import at
from graphgames.animation.story.questions import a_node
from graphgames.animation.story.step_log import Part
from graphgames.animation.story.table import History, Layout
from graphgames.animation.story.views.graph import LineView
from graphgames.inputs.adjacency import Adjacency
from graphgames.support.errors import CycleError
from graphgames.support.text import chain, count, name, natural, row, whole_row
from graphgames.topics.depth_first.walk import DepthFirstWalk


class FinishingOrder(DepthFirstWalk):
    """A search whose nodes take their places on a line, from the bottom up, as they finish."""

    shows_prenum = asks_next = False
    table_note = "Each node gets a row when it is finished, and goes to the front of the order."
    last_heading: tuple[str, str] = "order", "Order so far"

    def __init__(self, graph: Adjacency) -> None:
        super().__init__(graph)
        self.line = LineView(self.graph)
        self.placed: list[Node] = []
        self.on_the_line = History()
        self.into: dict[Node, list[Node]] = {v: [] for v in graph}
        for v, w in self.graph.edges:
            self.into[w].append(v)

    def opening(self) -> None:
        self.readout("postorder:", "none yet")
        super().opening()

    @at("mark v")
    def mark(self, v: Node) -> None:
        self._ask_next(v)
        parent = self.stack[-1] if self.stack else None
        reason, light = self.push(v, parent, len(self.graph.parent) + 1)
        self.say(reason, light=light)

    @at("finish v")
    def finish(self, v: Node) -> None:
        self._ask_next(v)
        when = self.pop()
        self.placed.append(v)
        self.on_the_line.add(v, name(v), -len(self.placed))
        stack, order = self.stacked.now(), self.on_the_line.now()
        self.trace.write(v, node=name(v), stack=stack, order=order, **self.time_cells(v))
        self.line.node(v).mark("finished")
        exits = self.neighbours[v]
        for edge in [*((v, w) for w in exits), *((u, v) for u in self.into[v])]:
            if all(self.line.node(end).state for end in edge):
                self.line.edge(*edge).mark("plain")
        self.readout("postorder:", row(self.placed))
        reason = f"Every edge from {name(v)} has been followed, so it is finished{when}:"
        if not exits:
            reason = f"No edge leaves {name(v)}, so it is finished{when}:"
        self.say(reason, self._where_it_goes(name(v)), [self.graph.node(v)], moment=True)

    def _where_it_goes(self, v: str) -> str:
        is_first, is_upright = len(self.placed) == 1, self.line.is_upright
        if is_first and is_upright:
            return f"{v} goes at the bottom of the line."
        if is_first:
            return f"{v} goes at the line's end."
        return f"{v} goes {'above' if is_upright else 'left of'} the nodes placed so far."

    def _ask_next(self, v: Node) -> None:
        is_finish = v in self.graph.parent
        if self.graph.parent and self.may_ask(("next", is_finish)):
            notes = self.why_not_next(v)
            notes |= {w: f"{name(w)} cannot finish before what it leads to." for w in self.stack}
            notes |= {w: f"{name(w)} is finished already." for w in self.placed}
            prompt = "Which node is the next to be marked, or to finish?"
            self.ask(a_node(prompt, v, notes, self.graph.node))

    def table_layout(self) -> Layout:
        stack = "stack", "Stack after it (bottom first)"
        headings = {"node": "Finished", **self.time_headings(), **dict([stack, self.last_heading])}
        return Layout(headings, self.table_note)

    def panels(self) -> list[Panel]:
        graph = self.graph.graph_panel(labelled=True)
        if not self.placed:
            return [graph]
        return [
            graph,
            self.line.panel(self.placed[::-1], "Last finished first", "Nodes line up here."),
        ]


class Topological(FinishingOrder):
    warns = False

    @at("a back edge?")
    def look(self, v: Node, w: Node, taken: bool) -> None:
        self.say(*self.classify(v, w), [self.graph.node(v), self.graph.edge(v, w)], moment=taken)

    def failure(self, error: BaseException) -> tuple[str, str, list[Part]]:
        if not isinstance(error, CycleError):
            return super().failure(error)
        cycle = [*error.cycle, error.cycle[0]]
        return (
            f"The back edge closes the cycle {chain(cycle)}, so",
            "there is no topological order.",
            [*map(self.graph.node, error.cycle), *self.graph.edges_along(cycle)],
        )

    def ending(self, result: list[Node]) -> None:
        if result:
            direction = "down the line" if self.line.is_upright else "to the right"
            reason = f"Every edge points {direction}, so this is a topological order:"
            self.readout("postorder:", whole_row(self.placed))
            self.say(reason, f"{whole_row(result)}.")


class StrongComponents(FinishingOrder):
    table_note = (
        "Each node gets a row when the first search finishes it. The components are numbered from "
        "1, as the second search finds them."
    )
    last_heading = "component", "Component"

    def __init__(self, graph: Adjacency) -> None:
        super().__init__(graph)
        self.came_from: list[Node] = []

    @at("collect v")
    def collect(self, v: Node, components: list[set[Node]]) -> None:
        number, node = len(components), self.graph.node(v)
        if not self.came_from and self.may_ask("component"):
            notes = {w: f"{name(w)} finished before {name(v)}." for w in self.placed}
            notes |= {w: f"{name(w)} has a component already." for p in components for w in p}
            self.ask(a_node(f"Which node starts component {number}?", v, notes, self.graph.node))
        node.right.write(number)
        self.trace.write(v, component=number)
        self.line.node(v).mark(f"piece-{number % 4}")
        node.mark(f"piece-{number % 4}")
        if self.came_from:
            w = self.came_from[-1]
            reason = (
                f"Going against the edge {self.graph.edge_name(v, w)} finds {name(v)}, "
                "which has no component yet:"
            )
            self.say(reason, f"{name(v)} joins component {number}.", [node, self.graph.edge(v, w)])
        else:
            reason = f"Of the nodes that have no component yet, {name(v)} finished last:"
            self.say(reason, f"it starts component {number}.", [node], moment=True)
        self.came_from.append(v)

    @at("collect returns")
    def collected(self) -> None:
        self.came_from.pop()

    def ending(self, result: Any) -> None:
        sets = whole_row([f"{{{whole_row(sorted(part, key=natural))}}}" for part in result], str)
        if result:
            are = "is" if len(result) == 1 else "are"
            verdict = f"There {are} {count(len(result), 'strong component')}: {sets}."
            self.say("Every node has its component.", verdict)

    def legend(self) -> list[Meaning]:
        others = [meaning for meaning in super().legend() if meaning.kind != "right"]
        return [Meaning("right", "*", "component"), *others]
