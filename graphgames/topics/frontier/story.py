"""The story of a search with one frontier, in any of its five orders."""

from contextlib import suppress
from itertools import islice
from math import inf, isclose
from typing import Any, NamedTuple

from graphgames.algorithms import Node
from graphgames.algorithms.dijkstra import dijkstra
from graphgames.algorithms.frontier import Found, Heuristic, Path, nodes_of, tie
from graphgames.animation.drawing.scene import LegendEntry, Panel, Scene
from graphgames.animation.recording.recorder import Outcome
from graphgames.animation.story.steps import node_question, number_question, yes_no_question
from graphgames.animation.story.story import Story, at
from graphgames.animation.story.table import DASH, History, Layout
from graphgames.animation.story.views import FrontierView, PathsView, in_heap_order
from graphgames.inputs.adjacency import Adjacency
from graphgames.inputs.goals import the_goal
from graphgames.inputs.kinds import heuristics
from graphgames.support.errors import InputError, option
from graphgames.support.text import MOST_LISTED, amount, brief, count, listed, sentence


class Order(NamedTuple):
    """The words and the numbers that go with one order of the frontier."""

    title: str
    takes: str  # which node leaves next
    symbol: str  # of its priority
    values: str  # what is written in a node

    @property
    def uses_heuristic(self) -> bool:
        return self.symbol in ("h", "f")

    def number(self, path: Path, h: float) -> float:
        numbers = {"depth": path.edges, "g": path.cost, "h": h}
        return numbers[self.symbol] if self.symbol in numbers else path.cost + h

    def priority(self, path: Path, h: float) -> str:
        """Write a path's priority, as in "f=7"."""
        sign = " " if self.symbol == "depth" else "="
        return f"{self.symbol}{sign}{amount(self.number(path, h))}"

    def in_a_node(self, path: Path, h: float) -> str:
        if self.symbol == "f":
            return f"{amount(path.cost)}+{amount(h)}={amount(path.cost + h)}"
        return self.priority(path, h)


ORDERS = {
    "depth": Order("Depth-first", "the greatest depth", "depth", "edges from the start"),
    "breadth": Order("Breadth-first", "the least depth", "depth", "edges from the start"),
    "cheapest": Order("Uniform-cost", "the least g", "g", "g, the cost so far"),
    "greedy": Order("Greedy", "the least h", "h", "h, the heuristic"),
    "astar": Order("A*", "the least f", "f", "g so far + heuristic h = f"),
}


def check_has_heuristic(order: str, heuristic: object) -> None:
    if order == "greedy" and heuristic is heuristics.none:
        raise InputError(f"Greedy search needs a heuristic. Pass it as {option('heuristic')}.")


def exceeds(a: float, b: float) -> bool:
    """Return whether a is greater than b by more than rounding can explain."""
    return a > b and not isclose(a, b)


_END = object()  # a node just beyond every goal


class TrueCosts:
    """The real cost from each node to the goal, which a story knows and the search cannot.

    It knows nothing about a graph that is given by a function.
    """

    def __init__(self, graph: Adjacency, goal: Node, heuristic: Heuristic | None) -> None:
        rows: Any = graph
        backwards: Any = {v: {} for v in graph}
        for v in graph:
            for w, data in rows[v].items():
                backwards[w][v] = data
        backwards[_END] = {v: {"weight": 0} for v in graph if goal == v}
        self.routes = dijkstra(backwards, _END, None)
        self.h: dict[Node, float] = {}
        if heuristic:
            for v in graph:
                with suppress(Exception):  # the search will raise it, if it meets this node
                    self.h[v] = heuristic(v)
        self.too_high = {v: h for v, h in self.h.items() if exceeds(h, self.cost_to_goal(v))}

    def cost_to_goal(self, v: Node) -> float:
        return self.routes.distance.get(v, inf)

    def cheapest_from(self, v: Node) -> list[Node]:
        return (self.routes.path(v) or [])[:0:-1]


Frontier = list[tuple[Any, ...]]  # each entry starts with its priority, and ends with its path
MAX_ASKED_ABOUT = 60


class Search(Story):
    """The story of a search with one frontier, in any of the five orders."""

    def __init__(
        self,
        graph: Adjacency,
        start: Node,
        goal: Node,
        order: str,
        heuristic: Heuristic,
        tree: bool,
        ties: str,
        loops: bool,
    ) -> None:
        super().__init__()
        self.has_loops, self.the_goal = loops, the_goal(goal)
        self.start, self.goal, self.is_tree, self.ties = start, goal, tree, ties
        self.order, self.heuristic = ORDERS[order], heuristic
        check_has_heuristic(order, heuristic)
        self.paths = PathsView(self.log, graph, has_repeats=tree)
        self.name, self.noun = self.paths.name, self.paths.with_noun
        self.truth = TrueCosts(graph, goal, heuristic if self.order.uses_heuristic else None)
        self.h = dict(self.truth.h)
        self.best: dict[Node, Path] = {}
        self.expanded: set[Node] = set()
        self.taken_at: list[int] = []
        self.current: Path | None = None
        self.waiting = History()
        self.frontier = FrontierView(
            self.log,
            "Frontier",
            lambda entry: self._entry_name(entry[-1]),
            lambda entry: self._priority(entry[-1]),
            lambda entry: self._is_stale(entry[-1]),
        )

    def opening(self) -> None:
        for v, h in self.truth.h.items():
            self.paths.write(v, f"h={amount(h)}")
        too_high = self.truth.too_high if self.order.symbol == "f" else {}
        if not self.paths.is_maze:
            for v in too_high:
                self.paths.graph.node(v).flag.mark()
        kind = "tree search" if self.is_tree else "search"
        first = "the first to join" if self.ties == "first" else "the first by name"
        needs_a_key = self.order.symbol == "f" and not self.paths.has_graph  # or the legend has it
        nodes = listed([*map(self.noun, too_high)], 3)
        warning = f"h is not admissible: it is too high at {nodes}." if too_high else ""
        self.say(
            f"{self.order.title} {kind} from {self.noun(self.start)} to {self.noun(self.goal)} "
            f"takes the node with {self.order.takes}, and of equals {first}."
            + (" Each node shows g + h = f." if needs_a_key else "")
            + ("" if self.has_loops else " No path comes back to a node of its own."),
            warning,
        )

    @at("begin")
    def begin(self, path: Path, frontier: Frontier) -> None:
        self._join(path, "", frontier)
        priority = self._priority_worked_out(path)
        reason = f"{self.name(path.node)} is the first to join the frontier, with {priority}."
        self.say(reason, light=self.paths.parts(path))

    @at("out of date?")
    def drop(self, path: Path, frontier: Frontier, taken: bool) -> None:
        if taken:
            self.frontier.show_heap(frontier)
            self.say(
                f"The first entry is {self.noun(path.node)} with {self._priority(path)}, but "
                "another path to it has been taken since. This one is out of date, and is dropped.",
                light=self.paths.parts(path),
            )

    @at("the goal?")
    def take(self, path: Path, frontier: Frontier, taken: bool) -> None:
        rivals = [e[-1] for e in islice(in_heap_order(frontier), MAX_ASKED_ABOUT)]
        rivals = [other for other in rivals if not self._is_stale(other)]
        if rivals and self.may_ask("next"):
            self._ask_next(path, rivals)
        self.current = path
        self._write_row(path, is_goal=taken)
        self.paths.take(path)
        self.frontier.show_heap(frontier)
        self.taken_at.append(self.coming_step)
        self.readout("so far:", f"{count(len(self.taken_at) - taken, 'node')} expanded")
        v, number = self.name(path.node), amount(self._number(path))
        reason = f"{v} has {self.order.takes}, {number}."
        if not rivals:
            reason = f"{v} is the only choice."
        elif self._number(rivals[0]) == self._number(path):
            is_by_age = self.ties == "first" or rivals[0].node == path.node
            why = "joined first" if is_by_age else "is first by name"
            reason = f"{v} ties for {self.order.takes}, {number}, and {why}."
        again = " again" if path.node in self.expanded else ""
        verdict = f"It is {self.the_goal}."
        if not taken:
            verdict = f"It is not {self.the_goal}, so expand it{again}."
        self.expanded.add(path.node)
        self.say(reason, verdict, self.paths.parts(path), moment=True)

    @at("a better path?")
    def compare(self, path: Path, w: Node, cost: float, taken: bool) -> None:
        is_back = path.before is not None and w == path.before.node
        if self.is_tree or w not in self.best or (not taken and (is_back or self.paths.is_maze)):
            return
        light, by_cost = self.paths.along(path.node, w), self.order.symbol in ("g", "f")
        if by_cost and not self.paths.is_maze and self.may_ask(("better", taken)):
            here, there = self.name(path.node), self.name(w)
            prompt = f"{there} has been reached before. Does it join again, from {here}?"
            self.ask(
                yes_no_question(prompt, taken, light, "It does only if the new path has a lower g.")
            )
        if taken:
            return
        where = "has been expanded" if w in self.expanded else "is in the frontier"
        reason = f"{self.name(w)} {where}"
        if by_cost:
            reason += f", with g = {amount(self.best[w].cost)}, and this path costs {amount(cost)}"
        self.say(f"{reason}, so it does not join again.", light=light)

    @at("join")
    def join(self, path: Path, longer: Path, edge: Any, frontier: Frontier) -> None:
        w, weight = longer.node, edge.get("weight", 1)
        old = None if self.is_tree else self.best.get(w)
        if old is None:
            self._ask_priority(path, longer, weight)
        self._join(longer, amount(weight) if "weight" in edge else "", frontier)
        priority = self._priority_worked_out(longer, weight)
        reason = f"{self.noun(w, 'Node')} joins from {self.noun(path.node)}, with {priority}."
        if self.paths.problem is not None:
            move = self.paths.move(path.node, w)
            reason = f"The move “{move}” leads to {self.noun(w)}, which joins with {priority}."
        verdict = ""
        if old is not None:
            self.paths.outdate(old)
            verdict = self._improvement(old, longer)
        elif w in self.truth.too_high and self.order.symbol == "f":
            rest = amount(self.truth.cost_to_goal(w))
            verdict = f"That h is too high: the true cost to the goal is {rest}."
        elif self.goal == w:
            verdict = f"It is {self.the_goal}, but that is tested only when it leaves."
        self.say(reason, verdict, self.paths.parts(longer, with_edge=True))

    def _improvement(self, old: Path, new: Path) -> str:
        if self.order.symbol == "depth":
            return f"That is deeper than its entry at depth {old.edges}, and replaces it."
        if not exceeds(old.cost, new.cost):
            return "That is cheaper than before, though only by a rounding error."
        beats = f"That beats its earlier g, {amount(old.cost)}."
        if new.node in self.expanded:
            return f"{beats} It was expanded too soon, since h is not consistent."
        return beats

    def ending(self, result: Found) -> None:
        if result.path is None:
            self.trace.complete(frontier=self.waiting.now())
        after = f"After {count(len(result.expanded), 'expansion')}"
        self.paths.play(self.current if result.path else None, self.say)
        self.paths.end(self.current if result.path else None, result.path or ())
        if result.path is None:
            nowhere = f"no path leads from {self.name(self.start)} to {self.name(self.goal)}."
            self.say(f"{after}, the frontier is empty:", nowhere)
            return
        found = self.paths.describe(result.path)
        verdict, cheapest = self._judgement(result)
        light = self.paths.graph.edges_along(cheapest)
        self.say(f"{after}, it has {found}, which costs {amount(result.cost)}.", verdict, light)

    def _judgement(self, result: Found) -> tuple[str, list[Node]]:
        """Say what is known of the path, and return a cheaper one if there is any."""
        if not self.paths.has_graph:
            return self._judgement_without_a_graph(), []
        least = self.truth.cost_to_goal(self.start)
        if not exceeds(result.cost, least):
            is_sure = self.order.symbol in ("g", "f") and not self.truth.too_high
            return f"No path is cheaper{'' if is_sure else ', though it could not know that'}.", []
        cheapest = self.truth.cheapest_from(self.start)
        verdict = f"The glowing path costs only {amount(least)}."
        hiding = [v for v in cheapest if v in self.truth.too_high and v not in self.expanded]
        if hiding and self.order.symbol == "f":
            v = hiding[0]
            h, left = amount(self.h[v]), amount(self.truth.cost_to_goal(v))
            verdict += f" At {self.noun(v)}, h is {h}, but the true cost is {left}."
        return verdict, cheapest

    def _judgement_without_a_graph(self) -> str:
        if self.order.symbol == "g" or (self.order.symbol == "f" and not any(self.h.values())):
            return "No path is cheaper."
        if self.order.symbol != "f":
            is_fewest = self.order is ORDERS["breadth"]
            return "No path has fewer edges." if is_fewest else "There may be a cheaper one."
        path = self.current
        while path and self.current:
            if exceeds(self.h[path.node], self.current.cost - path.cost):
                v = self.noun(path.node)
                return f"The heuristic is too high at {v}, so there may be a cheaper one."
            path = path.before
        return "If h is admissible, no path is cheaper."

    def advice(self) -> str:
        if self.is_tree and self.has_loops:
            return "A tree search can go round a cycle for ever."
        return "Give a goal that is nearer, or call the function directly."

    def events(self) -> list[int]:
        return self.taken_at

    def conclude(self, title: str, outcome: Outcome) -> Scene:
        """Title the scene by its order, which tells it from another search beside it."""
        return super().conclude(f"{self.order.title} search", outcome)

    def _h(self, v: Node) -> float:
        if v not in self.h:
            self.h[v] = self.heuristic(v) if self.order.uses_heuristic else 0
        return self.h[v]

    def _number(self, path: Path) -> float:
        return self.order.number(path, self._h(path.node))

    def _priority(self, path: Path) -> str:
        return self.order.priority(path, self._h(path.node))

    def _priority_worked_out(self, path: Path, weight: float = 0) -> str:
        """Write a path's priority, and how that comes about."""
        g = f"g = {amount(path.cost)}"
        if path.before and path.before.cost:
            g = f"g = {amount(path.before.cost)} + {amount(weight)} = {amount(path.cost)}"
        h = self._h(path.node)
        if self.order.symbol == "f":
            return f"{g} and h = {amount(h)}, so f = {amount(path.cost + h)}"
        return {"depth": f"depth {path.edges}", "g": g, "h": f"h = {amount(h)}"}[self.order.symbol]

    def _is_stale(self, path: Path) -> bool:
        return not self.is_tree and self.best[path.node] is not path

    def _entry_name(self, path: Path) -> str:
        """Name an entry. In a tree search several may end at one node, so show the path."""
        if not self.is_tree or path.before is None or len(self.name(path.node)) > 2:
            return self.name(path.node)
        if path.edges > 3:
            return f"…{self.name(path.before.node)}-{self.name(path.node)}"
        return "-".join(map(self.name, nodes_of(path)))

    def _join(self, path: Path, weight: str, frontier: Frontier) -> None:
        self.best[path.node] = path
        number = self._number(path)
        rank = -number if self.order is ORDERS["depth"] else number, tie(path.node, self.ties)
        entry = f"({self._in_the_table(path)}, {amount(number)})"
        self.waiting.add(path if self.is_tree else path.node, entry, rank)
        text = self.order.in_a_node(path, self._h(path.node))
        self.paths.add(path, path.node, path.before, text, weight)
        if not self.is_tree:
            self.paths.write(path.node, text, f"{float(self._number(path)):.0f}")
        self.frontier.show_heap(frontier)

    def _ask_next(self, path: Path, rivals: list[Path]) -> None:
        parts, notes = {path.node: self.paths.clickable(path)}, {}
        for other in reversed(rivals):
            if other.node == path.node:
                continue
            parts[other.node] = self.paths.clickable(other)
            why = f"which is not {self.order.takes}"
            if self._number(other) == self._number(path):
                why = "but joined later" if self.ties == "first" else "but comes later by name"
            notes[other.node] = f"{self.name(other.node)} has {self._priority(other)}, {why}."
        if notes:
            prompt = "Which node leaves the frontier next?"
            otherwise = "is not first in the frontier."
            self.ask(
                node_question(prompt, path.node, notes, parts.__getitem__, (), otherwise, self.name)
            )

    def _ask_priority(self, path: Path, longer: Path, weight: float) -> None:
        answer, symbol = self._number(longer), self.order.symbol
        has_weights_on_view = self.paths.has_graph and not self.paths.is_maze
        can_see = has_weights_on_view and amount(answer) == brief(answer)
        if symbol in ("g", "f") and can_see and path.cost and self.may_ask("priority"):
            v, w, h = self.noun(path.node), self.name(longer.node), self._h(longer.node)
            notes = [
                (weight + h, f"That leaves out the cost of reaching {v}."),
                (longer.cost, f"That is g. Add h for {w}."),
                (answer + self._h(path.node), f"Start from {v}'s g, not from its f."),
            ]
            prompt = f"{w} joins the frontier from {v}. What is its {symbol}?"
            self.ask(
                number_question(prompt, answer, self.paths.along(path.node, longer.node), notes)
            )

    def _in_the_table(self, path: Path) -> str:
        """Name an entry by its node, or in a tree search by its path."""
        if not self.is_tree:
            return self.name(path.node)
        if path.before and path.edges > MOST_LISTED:
            return f"…→{self.name(path.before.node)}→{self.name(path.node)}"
        return "→".join(map(self.name, nodes_of(path)))

    def _write_row(self, path: Path, is_goal: bool) -> None:
        self.trace.complete(frontier=self.waiting.now())
        self.waiting.remove(path if self.is_tree else path.node)
        priority = amount(self._number(path))
        if self.order.symbol == "f":
            priority = f"{amount(path.cost)} + {amount(self._h(path.node))} = {priority}"
        self.trace.write(
            path,
            taken=self._in_the_table(path),
            parent=self.name(path.before.node) if path.before else DASH,
            priority=priority,
            frontier="goal" if is_goal else "",
        )

    def table_layout(self) -> Layout:
        entry, symbol = "path" if self.is_tree else "node", self.order.symbol
        headings = {"taken": f"{sentence(entry)} taken"}
        if not self.is_tree:
            headings["parent"] = self.terms.parent or "Parent"
        headings["priority"] = "g + h = f" if symbol == "f" else symbol
        headings["frontier"] = f"Frontier after it ({entry}, {symbol})"
        once = "" if self.is_tree else ", with only the best entry for each node"
        return Layout(
            headings,
            f"Each {entry} that is taken from the frontier gets a row. The frontier is listed in "
            f'the order in which it would be taken{once}; at the goal, write "goal" instead.',
        )

    def panels(self) -> list[Panel]:
        return [*self.paths.panels(), self.frontier.panel()]

    def legend(self) -> list[LegendEntry]:
        are_whole = all(float(self._number(path)).is_integer() for path in self.best.values())
        in_a_cell = self.order.symbol + ("" if are_whole else ", rounded")
        values = ORDERS["greedy"].values if self.is_tree else self.order.values
        flag = LegendEntry("flag", "on", "h is too high")
        taken = LegendEntry("edge", "tree", "edge from the parent")
        return [*self.paths.legend(values, in_a_cell, "has left the frontier"), taken, flag]


class AStar(Search):
    def __init__(self, graph: Adjacency, start: Node, goal: Node, heuristic: Heuristic) -> None:
        super().__init__(graph, start, goal, "astar", heuristic, False, "first", True)
