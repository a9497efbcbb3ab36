"""Dijkstra's algorithm."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product
from math import inf, isclose
from typing import Any

from graphgames.algorithms import Node
from graphgames.algorithms import dijkstra as plain
from graphgames.algorithms.dijkstra import Routes
from graphgames.animation.drawing.scene import LegendEntry, Panel
from graphgames.animation.story.judge import NOTHING, Answer, AnswerForm, Cases, Judge, Requirement
from graphgames.animation.story.steps import node_question, number_question, yes_no_question
from graphgames.animation.story.story import Story, at
from graphgames.animation.story.table import DASH, History, Layout
from graphgames.animation.story.topic import Exam, declare
from graphgames.animation.story.views import FrontierView, PathsView, in_heap_order
from graphgames.inputs.adjacency import Adjacency
from graphgames.inputs.goals import goal_reached, the_goal
from graphgames.inputs.kinds import Case, Graphs, NodeOf, search_inputs
from graphgames.inputs.random_inputs import StableRandom
from graphgames.inputs.weighted import exact_graph
from graphgames.student_code.checking.answers import (
    Canvas,
    WrongError,
    a_number,
    is_number,
    require,
    same_labels,
)
from graphgames.student_code.checking.graph_answers import (
    CHEAPEST,
    LARGE_COSTS,
    NO_PATH,
    START_IS_GOAL,
    UNREACHABLE,
    PathForms,
    ancestors,
    checked_parents,
    cost_of,
    distance_forms,
    draw_path,
    draw_search,
    is_a_length,
    parent_forms,
)
from graphgames.support.text import amount, brief, count, listed, name, natural, sentence, whole_row
from graphgames.topics.breadth_first import paths_form
from graphgames.topics.mazes import on_a_grid
from graphgames.topics.problems import (
    Algorithm,
    Problem,
    Run,
    commas,
    graph_of,
    graph_problem,
    neighbours_rule,
    trace_of,
    until_the_goal,
)
from graphgames.topics.state_searches import giving_moves

HeapEntry = tuple[float, int, Node]
Labels = dict[Node, float]
PAGE_WIDTH = 90  # characters


def _node_columns(graph: Adjacency, start: Node) -> dict[Node, str]:
    """Give each node a column of the table, as books do, if they fit and their names differ."""
    if graph.maze or not 0 < len(graph) < PAGE_WIDTH:
        return {}
    names = {name(v) for v in graph} - {"Settled"}
    if len(names) < len(graph) or len(graph) * len(f"99 ({max(names, key=len)})  ") > PAGE_WIDTH:
        return {}
    in_order = sorted(graph, key=lambda v: (v != start, natural(v)))
    return {v: f"label {i}" for i, v in enumerate(in_order)}


class Dijkstra(Story):
    """The story of Dijkstra's algorithm. A path's key is its last node and its cost."""

    def __init__(self, graph: Adjacency, start: Node, goal: Node) -> None:
        super().__init__()
        self.graph, self.start, self.goal = graph, start, goal
        self.paths = PathsView(self.log, graph)
        self.name, self.noun = self.paths.name, self.paths.with_noun
        self.label: Labels = {}
        self.frontier = FrontierView(
            self.log,
            "Frontier",
            lambda entry: self.name(entry[2]),
            lambda entry: amount(entry[0]),
            lambda entry: entry[0] > self.label[entry[2]],
        )
        self.settled_at: list[int] = []
        self.lowered: list[tuple[Node, float, float]] = []
        self.parent: dict[Node, str] = {}
        self.waiting = History()
        self.columns = _node_columns(graph, start)
        self.unsettled = dict.fromkeys(self.columns, "∞")  # the cells of those columns
        self.last_settled: Node = None

    def opening(self) -> None:
        if self.start is None:
            self.say("The graph has no nodes.")
            return
        if not self.paths.is_maze:
            for v in self.graph:
                self.paths.write(v, "∞")
        to = "every node" if self.goal is None else self.noun(self.goal)
        self.say(
            f"Find the cheapest path from {self.noun(self.start)} to {to}. A node's label is the "
            "least cost found for it so far, which is ∞ until it is reached."
        )

    @at("begin")
    def begin(self, start: Node, frontier: list[HeapEntry]) -> None:
        self._label(start, 0, None, "", frontier)
        v = self.noun(start)
        reason = f"It costs nothing to stay at {v}, so it joins the frontier with label 0."
        self.say(reason, light=self.paths.parts((start, 0)))

    @at("out of date?")
    def drop(self, v: Node, distance: float, frontier: list[HeapEntry], taken: bool) -> None:
        if taken:
            self.frontier.show_heap(frontier)
            self.say(
                f"The first entry is {self.noun(v)} at {amount(distance)}, but it has since been "
                f"settled at {amount(self.label[v])}. The entry is out of date, and is dropped.",
                light=self.paths.parts((v, distance)),
            )

    @at("settle v")
    def settle(self, v: Node, distance: float, frontier: list[HeapEntry]) -> None:
        if frontier and self.may_ask("next"):
            self._ask_next(v, distance, frontier)
        self.paths.take((v, distance))
        self._complete_row()
        self.last_settled = v
        self.waiting.remove(v)
        self.trace.write(v, node=self.name(v), distance=amount(distance), parent=self.parent[v])
        self.frontier.show_heap(frontier)
        self.settled_at.append(self.coming_step)
        self.readout("so far:", f"{count(len(self.settled_at), 'node')} settled")
        others = "Any other path to it goes through the frontier, and costs at least that:"
        if not frontier:
            reason = f"{self.name(v)} is alone in the frontier, so no cheaper path can turn up:"
        elif frontier[0][0] == distance == self.label[frontier[0][2]]:
            least = amount(distance)
            reason = f"{self.name(v)} ties for the least label, {least}, and got it first. {others}"
        else:
            reason = f"{self.name(v)} has the least label, {amount(distance)}. {others}"
        verdict = f"settle {self.noun(v)} at {amount(distance)}."
        self.say(reason, verdict, self.paths.parts((v, distance)), moment=True)

    @at("relax the edge")
    def compare(
        self, v: Node, w: Node, edge: Any, cost: float, settled: Labels, taken: bool
    ) -> None:
        if w in settled or (self.paths.is_maze and not taken):
            return
        light = self.paths.along(v, w)
        if w in self.label and self.may_ask(("lower", taken)):
            note = f"Add the edge's weight to {self.name(v)}'s distance, and compare the sum."
            here, there = self.name(v), self.name(w)
            prompt = f"The edge from {here} to {there} is relaxed. Is {there}'s label lowered?"
            self.ask(yes_no_question(prompt, taken, light, note))
        if not taken:
            keeps = f"That is no less than {amount(self.label[w])}, so the label stays."
            self.say(f"{self._sum(v, w, edge, cost)} {keeps}", light=light)

    @at("lower w")
    def lower(self, v: Node, w: Node, edge: Any, cost: float, frontier: list[HeapEntry]) -> None:
        old, weight = self.label.get(w, inf), edge.get("weight", 1)
        if old == inf and self.label[v] and amount(cost) == brief(cost) and self.may_ask("label"):
            notes = [
                (weight, f"{amount(weight)} is only the last edge. Add {self.noun(v)}'s distance.")
            ]
            here, there = self.name(v), self.name(w)
            prompt = f"The edge from {here} to {there} is relaxed. What label does {there} get?"
            if self.paths.has_graph and not self.paths.is_maze:
                self.ask(number_question(prompt, cost, self.paths.along(v, w), notes))
        self._label(w, cost, (v, self.label[v]), amount(weight), frontier)
        reason, light = self._sum(v, w, edge, cost), self.paths.parts((w, cost), with_edge=True)
        if old == inf:
            joins = f"That is the first label for {self.noun(w)}, which joins the frontier."
            self.say(f"{reason} {joins}", light=light)
            return
        self.paths.outdate((w, old))
        self.lowered.append((w, old, cost))
        by = "" if amount(old) != amount(cost) else ", if only by a hair"
        reason += f" That is less than {amount(old)}{by}:"
        self.say(reason, f"the label of {self.noun(w)} is lowered.", light)

    def ending(self, result: Routes) -> None:
        self._complete_row()
        goal = goal_reached(result.order, self.goal)
        if path := result.path(goal):
            cost = result.distance[goal]
            self.paths.play((goal, cost), self.say)
            self.paths.end((goal, cost), path)
            verdict = f"{whole_row(path, self.name, ' → ')}, at {amount(cost)}."
            if self.paths.problem is not None:
                verdict = f"{self.paths.describe(path)}, at {amount(cost)}."
            if self.paths.is_maze:
                verdict = f"this one of {count(len(path) - 1, 'move')}, at {amount(cost)}."
            self.say(
                f"{sentence(the_goal(self.goal))} is settled, so no path is cheaper than", verdict
            )
        elif result.order:
            self.paths.end()
            missed = [v for v in self.graph if v not in result.distance]
            missed = missed if self.goal is None else [self.goal]
            distances = whole_row(
                result.order, lambda v: f"{self.noun(v)}: {amount(result.distance[v])}"
            )
            unreached = listed([*map(self.name, missed)], 5, "or")
            rest = f" No path leads to {unreached}." if missed else ""
            self.say("The frontier is empty. The distances are", f"{distances}.{rest}")

    def advice(self) -> str:
        return "Give a goal that is nearer, or call the function directly."

    def events(self) -> list[int]:
        return self.settled_at

    def _sum(self, v: Node, w: Node, edge: Any, cost: float) -> str:
        terms = f"{amount(self.label[v])} + {amount(edge.get('weight', 1))}"
        return f"Relax the edge from {self.noun(v)} to {self.noun(w)}: {terms} = {amount(cost)}."

    def _label(
        self, w: Node, cost: float, before: Any, weight: str, frontier: list[HeapEntry]
    ) -> None:
        self.label[w] = cost
        self.parent[w] = self.name(before[0]) if before else DASH
        self.waiting.add(w, f"({self.name(w)}, {amount(cost)})", cost)
        if self.columns:
            self.unsettled[w] = amount(cost) + (f" ({self.parent[w]})" if before else "")
        note = amount(cost) if self.paths.problem is None else f"cost {amount(cost)}"
        self.paths.add((w, cost), w, before, note, weight)
        self.paths.write(w, amount(cost), f"{float(cost):.0f}")
        self.frontier.show_heap(frontier)

    def _ask_next(self, v: Node, distance: float, frontier: list[HeapEntry]) -> None:
        parts, notes = {v: self.paths.clickable((v, distance))}, {}
        for cost, _, w in in_heap_order(frontier):
            if cost == self.label[w]:
                parts[w] = self.paths.clickable((w, cost))
                why = "but got it later" if cost == distance else "which is not the least"
                notes[w] = f"{self.name(w)} has the label {amount(cost)}, {why}."
        if notes:
            prompt = "Which node is settled next?"
            self.ask(
                node_question(
                    prompt, v, notes, parts.__getitem__, (), "is not in the frontier.", self.name
                )
            )

    def _complete_row(self) -> None:
        """Write the labels, now that every edge from the last node settled has been relaxed."""
        labels = {column: self.unsettled.get(v, DASH) for v, column in self.columns.items()}
        self.trace.complete(frontier=self.waiting.now(), **labels)
        self.unsettled.pop(self.last_settled, None)

    def table_layout(self) -> Layout:
        rows = "Each node that is settled gets a row"
        but = "" if self.goal is None else " The goal's edges are not relaxed."
        if self.columns:
            return Layout(
                {"node": "Settled"} | {column: self.name(v) for v, column in self.columns.items()},
                f"{rows}, with every label after its edges are relaxed. A cell is the label and, "
                "in brackets, the parent. It is ∞ if the node has no label yet, and a dash if the "
                f"node was settled earlier.{but}",
            )
        headings = {
            "node": "Settled",
            "distance": self.terms.distance,
            "parent": self.terms.parent or "Parent",
            "frontier": "Frontier after it (node, label)",
        }
        return Layout(headings, f"{rows}. The frontier has each node once, least label first.{but}")

    def panels(self) -> list[Panel]:
        return [*self.paths.panels(), self.frontier.panel()]

    def legend(self) -> list[LegendEntry]:
        are_whole = all(cost == int(cost) for cost in self.label.values())
        meanings = self.paths.legend("label", "label" if are_whole else "label, rounded", "settled")
        return [*meanings, LegendEntry("edge", "tree", "on a cheapest path")]


READY_MADE = r"\w*(shortest_path|dijkstra|astar|bellman_ford|floyd_warshall)\w*"
_GRAPHS = Graphs(weights="non-negative")
_ENDS = {"start": NodeOf("graph"), "goal": NodeOf("graph")}


def _with_and_without_a_goal(cases_of: Any, step: int) -> Iterator[Case]:
    for number, case in enumerate(cases_of("graph", _ENDS)):
        yield {"graph": case["graph"], "start": case["start"]}
        if number % step == 0 or len(case["graph"]) < 5:
            yield case


def _test_distances(case: Case, expected: Any, got: Mapping[Any, Any]) -> None:
    """Test every distance. With a goal, test only that, since the search may stop there."""
    graph, start, goal = case["graph"], case["start"], case.get("goal")
    wanted = {v: d for v, d in expected.distance.items() if goal in (None, v)}
    given = {v: d for v, d in got.items() if goal in (None, v)}
    try:
        same_labels(given, wanted, "distance")
    except WrongError as error:
        if given.keys() == wanted.keys() and all(map(is_number, given.values())):
            are_real = all(is_a_length(graph, start, *p, True) for p in given.items())
            error.about = CHEAPEST if are_real else None
        raise


def _test_parents(case: Case, expected: Any, got: Mapping[Any, Any]) -> None:
    parent = checked_parents(case["graph"], got)
    for v, least in expected.distance.items():
        if case.get("goal") in (None, v):
            path = ancestors(parent, v)[::-1]
            require(path[0] == case["start"], f"Its parents do not lead from {v} to the start.")
            if not isclose(cost := cost_of(case["graph"], path), least):
                gives = f"Its parents give {v} a path that costs {cost}"
                raise WrongError(f"{gives}, but the least is {least}.", CHEAPEST)


def _answer(case: Case) -> Any:
    """Run the course's search without the goal, so that every node has its distance."""
    return dijkstra(case["graph"], case["start"])


def _greatest(case: Case, expected: Any) -> Any:
    reaches_all = len(expected.distance) == len(case["graph"])
    return max(expected.distance.values()) if reaches_all else NOTHING


def _a_distance_with_no_goal(got: Any, case: Case) -> Any:
    if "goal" in case:
        raise ValueError
    return a_number(got, case)


def _test_the_greatest(case: Case, expected: Any, got: Any) -> None:
    if not isclose(got, greatest := _greatest(case, expected)):
        graph, start = case["graph"], case["start"]
        is_real = got > greatest and any(is_a_length(graph, start, v, got, True) for v in graph)
        complaint = f"It gives {got}, but the furthest node is {greatest} away."
        raise WrongError(complaint, CHEAPEST if is_real else None)


def _either(table: AnswerForm, to_a_goal: AnswerForm) -> AnswerForm:
    """Make the form of a function whose goal is optional, and changes what it returns."""

    def chosen(case: Case) -> Any:
        return to_a_goal if "goal" in case else table

    return AnswerForm(
        table.name,
        f"{table.words}, or with a goal, {to_a_goal.words}",
        lambda case, expected: chosen(case).right(case, expected),
        lambda case, expected, got: chosen(case).test(case, expected, got),
        lambda got, case: chosen(case).read(got, case),
    )


def _draw(canvas: Canvas) -> None:
    if isinstance(canvas.answer, list):
        canvas.parts = {"path": canvas.answer}
    if "path" in canvas.parts:
        draw_path(canvas)
    else:
        canvas.parts = {name: x for name, x in canvas.parts.items() if isinstance(x, Mapping)}
        draw_search("distance", canvas)


_PATHS = PathForms("least cost")
_DISTANCES = list(distance_forms(_test_distances))
_PARENTS = list(parent_forms(_test_parents))
DIJKSTRA = Judge(
    [
        Requirement("Finds a real path or its cost, wherever there is one"),
        CHEAPEST,
        UNREACHABLE,
        NO_PATH,
        START_IS_GOAL,
        LARGE_COSTS,
    ],
    Answer(
        [
            *_DISTANCES,
            *_PARENTS,
            _PATHS.path,
            _PATHS.cost,
            *(
                _either(*pair)
                for pair in product([_DISTANCES[0], _PARENTS[0]], [_PATHS.path, _PATHS.cost])
            ),
            paths_form(_test_distances),
            AnswerForm(
                "greatest",
                "the greatest distance",
                _greatest,
                _test_the_greatest,
                _a_distance_with_no_goal,
                standing="shown",
            ),
            *_PATHS.others(),
        ],
        _draw,
        sought="path",
        reference=_answer,
    ),
    Cases(
        usual=lambda: _with_and_without_a_goal(_GRAPHS.small_cases, 3),
        hard=lambda: _with_and_without_a_goal(_GRAPHS.hard_cases, 1),
    ),
    alternatives=[on_a_grid()],
    ready_made=READY_MADE,
)


ORDER = "The order in which the nodes are settled"


def choose_graph(dijkstra: Algorithm, rng: StableRandom) -> Problem | None:
    """Set a graph in which two labels are lowered, and no two nodes are equally far."""
    graph = _GRAPHS.random(rng, {})
    if len(set(dijkstra(graph, "A").distance.values())) < len(graph):
        return None
    run = Run(dijkstra, graph, "A")
    return None if len(run.story.lowered) < 2 else pose_routes(run)


def pose_routes(run: Run) -> Problem:
    graph, found, goal = graph_of(run), run.result, run.case["goal"]
    rule = f"{neighbours_rule(graph)} Change a label only for a lower one."
    if len(set(found.distance.values())) < len(found.distance):
        rule += " Of equal labels, settle first the one that was set first."
    rule += " If a node's distance or parent is never found, give it as –."
    distances = {v: amount(distance) for v, distance in found.distance.items()}
    trace = trace_of(run)
    return graph_problem(
        run,
        "Dijkstra's algorithm",
        f"Find the cheapest path from {name(run.case['start'])} to "
        f"{'every node' if goal is None else 'each node that is settled'}, and mark the edges of "
        f"those paths. Show your work.{until_the_goal(run, 'settled')}",
        rule,
        {ORDER: commas(found.order)},
        rows={"distance": distances, "parent": found.parent},
        trace=trace,
        room=0 if trace else 55,
    )


@declare(
    plain.dijkstra,
    inputs=search_inputs("non-negative", needs_a_goal=False),
    story=Dijkstra,
    judge=DIJKSTRA,
    exam=Exam(choose_graph, pose_routes),
    example='gg.graph("S-A:1 S-G:5 A-G:2"), "S", None',
    progress=lambda variables: f"{count(len(variables['settled']), 'node')} settled",
)
@giving_moves
def dijkstra(graph: Adjacency, start: Node, goal: Node) -> plain.Routes:
    """Find the cheapest paths from `start`, to all that it reaches or until `goal` is settled.

    Of two nodes equally near, the one whose label was set first is settled first.
    A search problem may stand for the graph, and the result then has `moves`.

    >>> routes = dijkstra({"S": {"A": 1, "G": 5}, "A": {"G": 2}})
    >>> routes.distance, routes.path("G")
    ({'S': 0, 'A': 1, 'G': 3}, ['S', 'A', 'G'])
    """
    if start is None:
        return plain.Routes([], {}, {})
    if (exact := exact_graph(graph)) is None:
        return plain.dijkstra(graph, start, goal)  # type: ignore[arg-type]
    routes = plain.dijkstra(exact, start, goal)
    return replace(routes, distance={v: exact.cost(d) for v, d in routes.distance.items()})
