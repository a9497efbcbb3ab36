"""Breadth-first search and shortest paths, told step by step."""

from collections import deque
from itertools import pairwise
from typing import Any

from graphgames.algorithms import Node
from graphgames.checked.graphs import bfs, shortest_path
from graphgames.drawing.scene import Meaning, Panel
from graphgames.inputs.adjacency import Implicit, searchable, start_node
from graphgames.support.text import chain, count, name, row
from graphgames.topics.questions import a_node, a_number
from graphgames.topics.search_picture import SearchPicture, describe
from graphgames.topics.story import Story, at, tells

Distances = dict[Node, int]


@tells(bfs)
class BreadthFirst(Story):
    function = "gg.bfs"

    def __init__(self, graph: object, start: Node = None, *, goal: Node = None) -> None:
        super().__init__()
        self.picture = SearchPicture(self.board, searchable(graph), self.function)
        self.start, self.goal = start_node(self.picture.graph, start), goal
        self.current: Node = None
        self.level = -1

    def opening(self) -> None:
        graph = self.picture.graph
        self.readout("queue:", "empty")
        has = (
            "A function gives each node's neighbours"
            if isinstance(graph, Implicit)
            else f"The graph has {describe(graph)}"
        )
        self.say(
            f"{has}. The search starts at {name(self.start)}."
            if self.start is not None
            else "The graph has no nodes."
        )

    @at("begin")
    def begin(self, start: Node, queue: deque[Node]) -> None:
        self._mark(start, None, 0, queue)
        reason = f"{name(start)} is marked, at distance 0, and is the first to join the queue."
        self.say(reason, lit=[("node", start), ("left", start)])

    @at("take the oldest")
    def take(self, v: Node, queue: deque[Node], distance: Distances) -> None:
        if queue and self.may_ask("next"):
            notes = {w: f"{name(w)} is not in the queue." for w in [*self.picture.graph, *distance]}
            notes |= {w: f"{name(w)} joined the queue after {name(v)}." for w in queue}
            notes[queue[-1]] = (
                f"{name(queue[-1])} is the newest, which a stack would give. "
                "A queue gives the oldest."
            )
            question = a_node("Whose neighbours are looked at next?", v, notes)
            if isinstance(self.picture.graph, Implicit):
                question.otherwise = "is not in the queue: the search has not found it."
            self.ask(question)
        self._turn_to(v)
        self.readout("queue:", row(queue) or "empty")
        is_new, self.level = distance[v] > self.level, distance[v]
        verdict = f"Level {self.level} begins." * is_new
        reason = (
            f"{name(v)} has waited longest, so it leaves the queue, "
            "and the search looks at its neighbours."
        )
        self.say(reason, verdict, [("node", v)], is_new)

    @at("look along an edge")
    def look(self, v: Node, w: Node, distance: Distances, taken: bool) -> None:
        if taken:
            return
        picture = self.picture
        edge, lit = picture.edge_name(v, w), [("node", v), picture.edge(v, w)]
        if picture.edge_state(v, w):
            seen = (
                "it is the parent"
                if picture.edge_state(v, w) == "tree"
                else f"{edge} is dashed already"
            )
            return self.say(f"{name(v)} looks at {name(w)}, which is marked: {seen}.", lit=lit)
        picture.set_edge(v, w, "dashed")
        reason = (
            f"{name(w)} is already marked, at distance {distance[w]}, "
            f"and this way would take {distance[v] + 1}:"
        )
        return self.say(reason, f"{edge} is a dashed edge.", lit)

    @at("mark w")
    def mark(self, v: Node, w: Node, distance: Distances, queue: deque[Node]) -> None:
        if len(distance) % 2 == 0 and self.may_ask("distance"):
            notes = [(distance[v], f"{distance[v]} is {name(v)}'s distance: add one for the edge.")]
            marked = len(distance)
            notes += [(marked, f"{marked} counts the nodes marked, not the edges from the start.")]
            prompt = f"The search finds {name(w)}. What distance does it get?"
            self.ask(a_number(prompt, distance[w], [("node", w)], notes))
        self._mark(w, v, distance[w], queue)
        reason = (
            f"{name(w)} is not marked, so it is one step further than {name(v)}: "
            f"distance[{name(w)}] = {distance[w]}."
        )
        lit = [("node", w), ("left", w), self.picture.edge(v, w)]
        self.say(
            f"{reason} It joins the back of the queue.",
            f"{name(w)} is the goal." * (w == self.goal),
            lit,
        )

    def ending(self, result: Any) -> None:
        parent = self.picture.parent
        if self.goal in parent:
            path = list(self.picture.ancestors(self.goal))[::-1]
            lit = [self.picture.edge(v, w) for v, w in pairwise(path)]
            reason = (
                f"Every nearer node was marked before {name(self.goal)}, so no path is shorter than"
            )
            self.say(
                reason,
                f"{chain(path)}, with {count(len(path) - 1, 'edge')}.",
                [*lit, ("node", self.goal)],
            )
        elif parent:
            self._turn_to(None)
            reached = f"{count(len(parent), 'node')} on {count(self.level + 1, 'level')}"
            missed = "" if self.goal is None else f" No path leads to {name(self.goal)}."
            self.say("The queue is empty. The search reached", f"{reached}.{missed}")

    def _mark(self, w: Node, parent: Node, distance: int, queue: deque[Node]) -> None:
        self.picture.attach(w, parent)
        self.picture.set_node(w, "waiting")
        self.board.set(("left", w), str(distance))
        self.readout("queue:", row(queue))

    def _turn_to(self, v: Node) -> None:
        if self.current is not None:
            self.picture.set_node(self.current, "finished")
        if v is not None:
            self.picture.set_node(v, "active")
        self.current = v

    def panels(self) -> list[Panel]:
        return self.picture.panels("Breadth-first tree")

    def legend(self) -> list[Meaning]:
        return [
            Meaning("left", "*", "distance"),
            Meaning("edge", "tree", "tree edge"),
            Meaning("edge", "dashed", "dashed edge"),
            Meaning("node", "waiting", "in the queue"),
            Meaning("node", "active", "being visited"),
            Meaning("node", "finished", "finished"),
        ]


@tells(shortest_path)
class ShortestPath(BreadthFirst):
    function = "gg.shortest_path"

    def __init__(self, graph: object, start: Node, goal: Node) -> None:
        super().__init__(graph, start, goal=goal)

    @at("step back")
    def step_back(self, path: list[Node]) -> None:
        w, v = path[-2:]
        reason = f"{name(w)} was reached from {name(v)}, so the path ends {chain(path[::-1])}."
        self.say(reason, lit=[("node", v), self.picture.edge(v, w)])
