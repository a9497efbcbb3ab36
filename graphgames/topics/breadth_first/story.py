"""Breadth-first search and shortest paths, told step by step."""

from collections import deque
from typing import Any

from graphgames.algorithms import Node
from graphgames.animation.drawing.scene import Meaning, Panel
from graphgames.animation.story.moments import at
from graphgames.animation.story.questions import a_node, a_number
from graphgames.animation.story.story import Story
from graphgames.animation.story.table import DASH, History, Layout
from graphgames.animation.story.views.frontier import FrontierView
from graphgames.animation.story.views.graph import GraphView
from graphgames.inputs.adjacency import Adjacency
from graphgames.support.text import chain, count, name, whole_row, with_noun

Distances = dict[Node, int]


class BreadthFirst(Story):
    def __init__(self, graph: Adjacency, start: Node, goal: Node) -> None:
        super().__init__()
        self.graph, self.start, self.goal = GraphView(self.log, graph), start, goal
        self.queue = FrontierView(self.log, "Queue")
        self.current: Node = None
        self.level = -1
        self.waiting = History()
        self.newly_marked: list[Node] = []
        self.has_code = not self.terms.renames_the_code

    def opening(self) -> None:
        reason = self.graph.introduce(self.start)
        if not self.graph.is_implicit and self.graph.graph.has_unequal_weights():
            reason += " It counts edges, and ignores their weights."
        self.say(reason)

    @at("begin")
    def begin(self, start: Node, queue: deque[Node]) -> None:
        self._mark(start, None, 0, queue)
        reason = f"{name(start)} is marked, at distance 0, and is the first to join the queue."
        self.say(reason, light=[self.graph.node(start), self.graph.node(start).left])

    @at("take the oldest")
    def take(self, v: Node, queue: deque[Node], distance: Distances) -> None:
        if queue and self.may_ask("next"):
            self._ask_next(v, queue, distance)
        self._complete_row()
        self.waiting.remove(v)
        parent = DASH if v == self.start else name(self.graph.parent[v])
        self.trace.write(v, node=name(v), distance=distance[v], parent=parent)
        self._turn_to(v)
        self.queue.show_queue(queue)
        is_new, self.level = distance[v] > self.level, distance[v]
        self.say(
            f"{name(v)} has waited longest, so it leaves the queue, "
            "and the search looks at its neighbours.",
            f"Level {self.level} begins." if is_new else "",
            [self.graph.node(v)],
            moment=is_new,
        )

    @at("look along an edge")
    def look(self, v: Node, w: Node, distance: Distances, taken: bool) -> None:
        if taken:
            return
        edge, named = self.graph.edge(v, w), self.graph.edge_name(v, w)
        light = [self.graph.node(v), edge]
        if edge.state:
            seen = "it is the parent" if edge.state == "tree" else f"{named} is dashed already"
            self.say(f"{name(v)} looks at {name(w)}, which is marked: {seen}.", light=light)
            return
        edge.mark("dashed")
        reason = (
            f"{name(w)} is already marked, at distance {distance[w]}, "
            f"and this way would take {distance[v] + 1}:"
        )
        self.say(reason, f"{named} is a dashed edge.", light)

    @at("mark w")
    def mark(self, v: Node, w: Node, distance: Distances, queue: deque[Node]) -> None:
        node, marked = self.graph.node(w), len(distance)
        if marked % 2 == 0 and self.may_ask("distance"):
            notes = [
                (distance[v], f"{distance[v]} is {with_noun(v)}'s distance: add one for the edge."),
                (marked, f"{marked} counts the nodes marked, not the edges from the start."),
            ]
            prompt = f"The search finds {with_noun(w)}. What distance does it get?"
            self.ask(a_number(prompt, distance[w], [node], notes))
        self._mark(w, v, distance[w], queue)
        self.say(
            f"{with_noun(w, 'Node')} is {self.terms.unmarked}, so it is one step further "
            f"than {with_noun(v)}: "
            f"{self.terms.distance}[{name(w)}] = {distance[w]}. It joins the back of the queue.",
            f"{name(w)} is the goal." if w == self.goal else "",
            [node, node.left, self.graph.edge(v, w), self.queue.place(len(queue) - 1)],
        )
        if w == self.goal:
            self._complete_row()

    def ending(self, result: Any) -> None:
        if self.goal not in self.graph.parent:
            self._complete_row()
        goal, marked = name(self.goal), self.graph.parent
        if self.goal in marked:
            path = self.graph.path_to(self.goal)
            reason = f"Every nearer node was marked before {goal}, so no path is shorter than"
            if self.graph.graph.has_unequal_weights():
                reason = (
                    f"Every nearer node was marked before {goal}, so no path has fewer edges than"
                )
            self.say(
                reason,
                f"{whole_row(path, between=' → ')}, with {count(len(path) - 1, 'edge')}.",
                [*self.graph.edges_along(path), self.graph.node(self.goal)],
            )
        elif marked:
            self._turn_to(None)
            reached = f"{count(len(marked), 'node')} on {count(self.level + 1, 'level')}"
            missed = "" if self.goal is None else f" No path leads to {goal}."
            order = whole_row(list(marked))
            self.say("The queue is empty. The search reached", f"{reached}: {order}.{missed}")

    def _ask_next(self, v: Node, queue: deque[Node], distance: Distances) -> None:
        notes = {w: f"{name(w)} is not in the queue." for w in [*self.graph.graph, *distance]}
        notes |= {w: f"{name(w)} joined the queue after {name(v)}." for w in queue}
        notes[queue[-1]] = (
            f"{name(queue[-1])} is the newest, which a stack would give. A queue gives the oldest."
        )
        question = a_node("Whose neighbours are looked at next?", v, notes, self.graph.node)
        if self.graph.is_implicit:
            question.otherwise = "is not in the queue: the search has not found it."
        self.ask(question)

    def _mark(self, w: Node, parent: Node, distance: int, queue: deque[Node]) -> None:
        self.graph.attach(w, parent)
        self.waiting.add(w, name(w))
        self.newly_marked.append(w)
        self.graph.node(w).mark("waiting", label=distance)
        self.queue.show_queue(queue)

    def _turn_to(self, v: Node) -> None:
        if self.current is not None:
            self.graph.node(self.current).mark("finished")
        if v is not None:
            self.graph.node(v).mark("active")
        self.current = v

    def _complete_row(self) -> None:
        marked, self.newly_marked = whole_row(self.newly_marked) or DASH, []
        self.trace.complete(marked=marked, queue=self.waiting.now())

    def table_layout(self) -> Layout:
        headings = {
            "node": "Expanded",
            "distance": self.terms.distance,
            "parent": self.terms.parent or "Parent",
            "marked": f"Newly {self.terms.marked}",
            "queue": "Queue after it (front first)",
        }
        until = "" if self.goal is None else f", until the goal is {self.terms.marked}"
        return Layout(headings, f"Each node that leaves the queue gets a row{until}.")

    def panels(self) -> list[Panel]:
        return [*self.graph.panels("Breadth-first tree"), self.queue.panel()]

    def legend(self) -> list[Meaning]:
        return [
            Meaning("left", "*", "distance"),
            Meaning("edge", "tree", "tree edge"),
            Meaning("edge", "dashed", "dashed edge"),
            Meaning("node", "waiting", "in the queue"),
            Meaning("node", "active", "being visited"),
            Meaning("node", "finished", "finished"),
        ]


class ShortestPath(BreadthFirst):
    @at("step back")
    def step_back(self, path: list[Node]) -> None:
        w, v = path[-2:]
        reason = f"{name(w)} was reached from {name(v)}, so the path ends {chain(path[::-1])}."
        self.say(reason, light=[self.graph.node(v), self.graph.edge(v, w)])
