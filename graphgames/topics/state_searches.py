"""The graph searches on a puzzle's states: their moves, and the stories that grow their tree."""

from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import wraps
from typing import Any

import networkx as nx

from graphgames.algorithms import Node
from graphgames.algorithms.breadth_first import bfs
from graphgames.algorithms.dijkstra import Routes
from graphgames.algorithms.frontier import Found
from graphgames.animation.drawing.scene import LegendEntry, Panel
from graphgames.animation.story.state_names import StateNames
from graphgames.animation.story.steps import node_question, yes_no_question
from graphgames.animation.story.story import Story, at
from graphgames.animation.story.table import DASH, History, Layout
from graphgames.animation.story.topic import Variant
from graphgames.animation.story.views import FrontierView, PathsView
from graphgames.inputs.adjacency import Adjacency, Implicit
from graphgames.inputs.checked_problems import EveryState, ProblemGraph
from graphgames.inputs.goals import goal_reached, the_goal
from graphgames.inputs.kinds import Case
from graphgames.inputs.weighted import ordinary
from graphgames.support.output import reported
from graphgames.support.text import count, name

Search = Callable[..., Any]


class States(list[Node]):
    """The states along a solution, with its `moves`."""


def giving_moves(run: Search) -> Search:
    """Make a search of a problem add the `moves` of its solution to its result."""

    @wraps(run)
    def run_with_moves(graph: Any, **inputs: Any) -> Any:
        if not isinstance(graph, ProblemGraph):
            return run(graph, **inputs)
        with graph.problem.searching():
            result: Any = run(graph, **inputs)
        if result is None:
            return None
        path: list[Node] | None
        if isinstance(result, list):
            path = result = States(result)
        elif isinstance(result, Found):
            path, result = result.path, replace(result, cost=ordinary(result.cost))
        else:
            path = _path_to_the_goal(result.parent, inputs["goal"])
        if isinstance(result, Routes):
            result = replace(result, distance={v: ordinary(d) for v, d in result.distance.items()})
        object.__setattr__(result, "moves", graph.moves_along(path))  # the result is frozen
        return result

    return run_with_moves


def _path_to_the_goal(parent: dict[Node, Node], goal: Node) -> list[Node] | None:
    """Follow the parents back from the goal, if the search has stopped at one."""
    return Routes(order=[], parent=parent, distance={}).path(goal_reached(parent, goal))


def has_states(case: Case) -> bool:
    """Return whether it is a puzzle: a problem, or a function of boards or other big nodes."""
    graph, start = case["graph"], case["start"]
    if isinstance(graph, ProblemGraph) or not isinstance(graph, Implicit):
        return isinstance(graph, ProblemGraph)
    return StateNames().board(start) is not None or "…" in name(start)


def search_variants(
    whole: Search, to_goal: Search, on_a_graph: type[Story], on_states: type[Story]
) -> list[Variant]:
    """Choose a search's code by whether it has a goal, and its story by whether it has states."""
    return [
        Variant(lambda case: has_states(case) and case["goal"] is None, whole, on_states),
        Variant(has_states, to_goal, on_states),
        Variant(lambda case: case["goal"] is not None, to_goal, on_a_graph),
    ]


def nodes_marked(variables: Mapping[str, Any]) -> str:
    """Say how far a long search has got."""
    return f"{count(len(variables['parent']), 'node')} marked"


class _Marking(Story):
    """The base of the stories in which each state is marked once, and so is one node of a tree."""

    how = ""

    def __init__(self, graph: Adjacency, start: Node, goal: Node) -> None:
        super().__init__()
        self.start, self.goal, self.paths = start, goal, PathsView(self.log, graph)
        self.name, self.noun = self.paths.name, self.paths.with_noun
        self.parent: dict[Node, Node] = {}
        self.waiting = History()

    def opening(self) -> None:
        to = "" if self.goal is None else f" to {self.noun(self.goal)}"
        self.say(
            f"Search {self.how} from {self.noun(self.start)}{to}. Each state is marked when it is "
            "first reached, and never joins the tree again."
        )

    def add(self, w: Node, parent: Node) -> tuple[str, str]:
        """Add a state to the tree. Return how it was reached, and whether it is a goal."""
        self.parent[w] = parent
        self.paths.add(w, w, parent, "")
        self.waiting.add(w, self.name(w))
        self.readout("so far:", f"{count(len(self.parent), 'state')} marked")
        reason = f"The start is {self.noun(w)}."
        if parent is not None:
            reason = f"{self.leads(parent, w)}, which is new."
        is_goal = goal_reached([w], self.goal) is not None
        return reason, f"It is {the_goal(self.goal)}." if is_goal else ""

    def leads(self, v: Node, w: Node) -> str:
        move = "a move" if self.paths.problem is None else f"the move “{self.paths.move(v, w)}”"
        return f"From {self.noun(v)}, {move} leads to {self.noun(w)}"

    @at("look along an edge")
    def look(self, v: Node, w: Node, taken: bool) -> None:
        if not taken and w in {v, self.parent[v]}:  # a set, as a state's == may not bear None
            return
        if len(self.parent) > 2 and self.may_ask(("new", taken)):
            prompt, note = f"{self.leads(v, w)}. Is that new?", "Look for it in the whole tree."
            self.ask(yes_no_question(prompt, taken, self.paths.parts(v), note))
        if not taken:
            reason = f"{self.leads(v, w)}, which is in the tree already."
            self.say(reason, light=[*self.paths.parts(v), *self.paths.parts(w)])

    def ending(self, result: Any) -> None:
        marked, goal = count(len(self.parent), "state"), goal_reached(self.parent, self.goal)
        path = _path_to_the_goal(self.parent, self.goal)
        self.paths.play(goal, self.say)
        self.paths.end(goal)
        if path:
            self.say(f"After marking {marked}, it has {self.paths.describe(path)}.", self.promise())
        elif self.goal is None:
            self.say("No move leads to a new state.", f"The start can reach {marked}.")
        else:
            nowhere = f"no path leads to {self.noun(self.goal)}."
            self.say(f"After marking {marked}, no move leads to a new one:", nowhere)

    def promise(self) -> str:
        return "There may be a shorter one."

    def advice(self) -> str:
        return "Try a smaller problem, or call the function directly."

    def panels(self) -> list[Panel]:
        return self.paths.panels()

    def legend(self) -> list[LegendEntry]:
        entries = self.paths.legend("", "", "expanded")
        return [each._replace(text=each.text.replace("frontier", "queue")) for each in entries]


class BreadthFirstOnStates(_Marking):
    """The story of breadth-first search on a puzzle."""

    how = "breadth-first"

    def __init__(self, graph: Adjacency, start: Node, goal: Node) -> None:
        super().__init__(graph, start, goal)
        self.queue = FrontierView(self.log, "Queue", self.name)
        self.level = -1

    @at("begin")
    def begin(self, start: Node, queue: deque[Node]) -> None:
        self.queue.show_queue(queue)
        reason, verdict = self.add(start, None)
        self.say(f"{reason} It joins the queue.", verdict, self.paths.parts(start))

    @at("take the oldest")
    def take(self, v: Node, queue: deque[Node], distance: dict[Node, int]) -> None:
        if queue and self.may_ask("next"):
            notes = {w: f"{self.name(w)} joined the queue later." for w in queue}
            prompt, otherwise = "Which state is expanded next?", "is not in the queue."
            part = self.paths.clickable
            self.ask(node_question(prompt, v, notes, part, (), otherwise, self.name))
        self.trace.complete(queue=self.waiting.now())
        self.waiting.remove(v)
        self.trace.write(v, node=self.name(v), distance=distance[v])
        self.paths.take(v)
        self.queue.show_queue(queue)
        is_new, self.level = distance[v] > self.level, distance[v]
        reason = f"{self.noun(v, 'State')} has waited longest, so its moves are tried next."
        verdict = f"Level {self.level} begins." if is_new else ""
        self.say(reason, verdict, self.paths.parts(v), moment=is_new)

    @at("mark w")
    def mark(self, v: Node, w: Node, queue: deque[Node]) -> None:
        self.queue.show_queue(queue)
        reason, verdict = self.add(w, v)
        self.say(f"{reason} It joins the queue.", verdict, self.paths.parts(w))

    def ending(self, result: Any) -> None:
        self.trace.complete(queue=self.waiting.now())
        super().ending(result)

    def promise(self) -> str:
        return "None has fewer moves."

    def table_layout(self) -> Layout:
        headings = {
            "node": "Expanded",
            "distance": "Moves",
            "queue": "Queue after it (front first)",
        }
        return Layout(headings, "Each state that leaves the queue gets a row.")

    def panels(self) -> list[Panel]:
        return [*super().panels(), self.queue.panel()]


class DepthFirstOnStates(_Marking):
    """The story of depth-first search on a puzzle."""

    how = "depth-first"

    @at("mark v")
    def mark(self, v: Node, above: Node) -> None:
        reason, verdict = self.add(v, above)
        self.paths.take(v)
        parent = DASH if above is None else self.name(above)
        self.trace.write(v, node=self.name(v), parent=parent, stack=self.waiting.now())
        self.say(reason, verdict, self.paths.parts(v), moment=bool(verdict))

    @at("visit returns")
    def finish(self, v: Node, above: Node, returned: bool) -> None:
        if not returned and above is not None:
            self.waiting.remove(v)
            self.paths.take(above)
            reason = f"No move from {self.noun(v)} leads to a new state now."
            self.say(reason, f"Back up to {self.noun(above)}.", self.paths.parts(v), "backtrack")

    def table_layout(self) -> Layout:
        headings = {"node": "Marked", "parent": "Parent", "stack": "Stack (bottom first)"}
        return Layout(headings, "Each state gets a row when it is marked.")


class ProblemStates(BreadthFirstOnStates):
    """The story of listing a search problem's states."""

    def __init__(self, game: ProblemGraph) -> None:
        super().__init__(game, game.problem.start, None)


def graph_of_states(states: ProblemGraph) -> "nx.DiGraph[Any]":
    """Return the graph of all that a problem's start can reach."""
    problem, listed = states.problem, EveryState(states.problem)
    with problem.searching(), reported(bfs, lambda v: count(len(v["parent"]), "state")):
        order = bfs(listed, problem.start).order
    graph: nx.DiGraph[Any] = nx.DiGraph()
    graph.add_nodes_from((v, {"goal": bool(problem.is_goal(v))}) for v in order)
    for v in order:
        graph.add_edges_from((v, w, {"move": move}) for w, move in listed[v].items())
    if problem.has_costs:
        for v, _, edge in graph.edges(data=True):
            edge["weight"] = ordinary(problem.cost(v, edge["move"]))
    return graph
