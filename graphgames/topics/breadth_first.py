"""Breadth-first search, and the shortest paths that it finds."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any

import networkx as nx

from graphgames.algorithms import Node
from graphgames.algorithms import breadth_first as plain
from graphgames.algorithms.breadth_first import Levels
from graphgames.animation.drawing.scene import LegendEntry, Panel
from graphgames.animation.story.judge import Answer, AnswerForm, Cases, Judge, Requirement
from graphgames.animation.story.steps import node_question, number_question
from graphgames.animation.story.story import Story, at
from graphgames.animation.story.table import DASH, History, Layout
from graphgames.animation.story.topic import Exam, StudentVersion, Variant, declare
from graphgames.animation.story.views import FrontierView, GraphView
from graphgames.inputs import small_graphs
from graphgames.inputs.adjacency import Adjacency
from graphgames.inputs.goals import goal_reached, the_goal
from graphgames.inputs.kinds import Case, Graphs, NodeOf, search_inputs
from graphgames.inputs.random_inputs import StableRandom, grid_graph
from graphgames.student_code.checking.answers import (
    WrongError,
    each_once,
    items,
    nodes,
    of_type,
    require,
    same_labels,
)
from graphgames.student_code.checking.graph_answers import (
    NO_PATH,
    REAL_PATH,
    SHORTEST,
    START_IS_GOAL,
    UNREACHABLE,
    PathForms,
    ancestors,
    checked_parents,
    cost_of,
    distance_forms,
    draw_search,
    in_order,
    is_a_length,
    mark_path,
    order_form,
    parent_forms,
    reached_from,
    require_a_path,
    require_edges_to_each,
    start_of,
)
from graphgames.support.errors import warn
from graphgames.support.text import chain, count, name, whole_row, with_noun
from graphgames.topics.mazes import on_a_grid
from graphgames.topics.problems import (
    Algorithm,
    Problem,
    Run,
    by_column,
    choose_search,
    commas,
    dashed_edges,
    graph_of,
    graph_problem,
    neighbours_rule,
    path_text,
    table,
    until_the_goal,
)
from graphgames.topics.state_searches import (
    BreadthFirstOnStates,
    giving_moves,
    has_states,
    nodes_marked,
    search_variants,
)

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
            f"and this path would take {distance[v] + 1}:"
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
            self.ask(number_question(prompt, distance[w], [node], notes))
        self._mark(w, v, distance[w], queue)
        self.say(
            f"{with_noun(w, 'Node')} is {self.terms.unmarked}, so it is one step further "
            f"than {with_noun(v)}: "
            f"{self.terms.distance}[{name(w)}] = {distance[w]}. It joins the back of the queue.",
            f"{name(w)} is {the_goal(self.goal)}." if self.goal == w else "",
            [node, node.left, self.graph.edge(v, w), self.queue.place(len(queue) - 1)],
        )
        if self.goal == w:
            self._complete_row()

    def ending(self, result: Any) -> None:
        marked = self.graph.parent
        if (found := goal_reached(marked, self.goal)) is None:
            self._complete_row()
        goal = name(self.goal if found is None else found)
        if found is not None:
            path = self.graph.path_to(found)
            beats = "has fewer edges" if self.graph.graph.has_unequal_weights() else "is shorter"
            self.say(
                f"Every nearer node was marked before {goal}, so no path {beats} than",
                f"{whole_row(path, between=' → ')}, with {count(len(path) - 1, 'edge')}.",
                [*self.graph.edges_along(path), self.graph.node(found)],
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
        question = node_question("Whose neighbours are looked at next?", v, notes, self.graph.node)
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

    def legend(self) -> list[LegendEntry]:
        return [
            LegendEntry("left", "*", "distance"),
            LegendEntry("edge", "tree", "tree edge"),
            LegendEntry("edge", "dashed", "dashed edge"),
            LegendEntry("node", "waiting", "in the queue"),
            LegendEntry("node", "active", "being visited"),
            LegendEntry("node", "finished", "finished"),
        ]


class ShortestPath(BreadthFirst):
    @at("step back")
    def step_back(self, path: list[Node]) -> None:
        w, v = path[-2:]
        reason = f"{name(w)} was reached from {name(v)}, so the path ends {chain(path[::-1])}."
        self.say(reason, light=[self.graph.node(v), self.graph.edge(v, w)])


READY_MADE = r"\w*(shortest_path|dijkstra|astar|bellman_ford|bfs)\w*"
POSSIBLE = Requirement(
    "Gives each reachable node once, in a possible order or at a possible distance"
)
BY_LEVELS = Requirement("Goes level by level", 0.5)
_UNREACHED = ", which the start cannot reach"


def _test_an_order(case: Case, expected: Any, order: list[Any]) -> None:
    distance = expected.distance
    each_once(order, distance, _UNREACHED)
    require(order[0] == start_of(case), f"The search must begin at {start_of(case)}.")
    require_edges_to_each(case["graph"], order, distance)
    for v, w in pairwise(order):
        if distance[v] > distance[w]:
            raise WrongError(f"It puts {v} before {w}, which is nearer the start.", BY_LEVELS)


def _test_distances(
    case: Case, expected: Any, got: Mapping[Any, Any], label: str = "distance"
) -> None:
    try:
        same_labels(got, expected.distance, label)
    except WrongError as error:
        is_real = partial(is_a_length, case["graph"], start_of(case), by_cost=False)
        if got.keys() == expected.distance.keys() and all(is_real(v, got[v]) for v in got):
            error.about = BY_LEVELS
        raise


def _test_parents(case: Case, expected: Any, got: Mapping[Any, Any]) -> None:
    parent = checked_parents(case["graph"], got)
    depths = {v: len(ancestors(parent, v)) - 1 for v in [start_of(case), *parent]}
    _test_distances(case, expected, depths, "depth in the tree")


def _levels(_case: Case, expected: Any) -> list[list[Any]]:
    depths = range(max(expected.distance.values()) + 1)
    return [[v for v in expected.order if expected.distance[v] == depth] for depth in depths]


def _test_levels(case: Case, expected: Any, levels: list[list[Any]]) -> None:
    each_once((v for level in levels for v in level), expected.distance, _UNREACHED)
    depths = {v: depth for depth, level in enumerate(levels) for v in level}
    _test_distances(case, expected, depths, "level")


def _read_groups(got: Any, case: Case) -> list[list[Any]]:
    return [nodes(group, case["graph"]) for group in items(got, in_order=True)]


def _paths(_case: Case, expected: Any) -> dict[Any, list[Any]]:
    parent = {v: p for v, p in expected.parent.items() if p is not None}
    return {v: ancestors(parent, v)[::-1] for v in expected.order}


def _read_paths(got: Any, case: Case) -> dict[Any, list[Any]]:
    return {v: in_order(path, case) for v, path in got.items() if path}


def paths_form(test: Any) -> AnswerForm:
    """Make the form that is a dict of paths. `test` is given a dict of their costs."""

    def test_each(case: Case, expected: Any, paths: dict[Any, list[Any]]) -> None:
        for v, path in paths.items():
            require_a_path(case["graph"], start_of(case), v, path)
        test(case, expected, {v: cost_of(case["graph"], path) for v, path in paths.items()})

    words = "a dict of the path to each node"
    return AnswerForm("paths", words, _paths, test_each, _read_paths, standing="usual")


def reached_form(*untested: Requirement) -> AnswerForm:
    """Make the form that is only the set of the nodes that the start reaches."""
    return AnswerForm(
        "reached",
        "the set of the nodes that it reaches",
        lambda case, _: set(reached_from(case["graph"], start_of(case))),
        read=of_type(set, frozenset),
        standing="shown",
        untested=untested,
    )


def _directed_graphs(_examples: Sequence[Case]) -> Iterator[Case]:
    for graph, (start,) in small_graphs.listed(directed=True, ends=1, always=True):
        yield {"graph": graph, "start": start}


def _graphs_of_both_sorts() -> list[Case]:
    cases: list[Case] = [
        {"graph": graph, "start": start, "goal": goal}
        for directed in (False, True)
        for graph, (start, goal) in small_graphs.listed(directed, ends=2, always=True)
    ]
    return sorted(cases, key=lambda case: len(case["graph"]))


def two_ways_round() -> Iterator[Case]:
    for graph, start, goal in small_graphs.with_two_routes():
        yield {"graph": graph, "start": start, "goal": goal}


def _hard_cases() -> Iterator[Case]:
    yield from two_ways_round()
    for graph, start, goal in small_graphs.long_paths():
        yield {"graph": graph, "start": start, "goal": goal}


_FORMS = PathForms("fewest edges")
_A_PATH = _FORMS.answer(
    _FORMS.path, _FORMS.edges, _FORMS.length("the number of nodes on the path", 1)
)
SHORTEST_PATH = Judge(
    [REAL_PATH, SHORTEST, NO_PATH, START_IS_GOAL],
    replace(_A_PATH, draw=None),  # the topic's mark_result draws it
    Cases(usual=_graphs_of_both_sorts, hard=_hard_cases),
    alternatives=[on_a_grid()],
    ready_made=READY_MADE,
)
# The alternative for a search that may also be given a goal.
TO_A_GOAL = Judge(
    SHORTEST_PATH.requirements,
    replace(_A_PATH, reference=lambda case: plain.shortest_path(**case)),
    Cases(
        usual=lambda: _graphs_of_both_sorts()[::3],
        hard=_hard_cases,
        inputs={"graph": Graphs(), "start": NodeOf(is_start=True), "goal": NodeOf()},
    ),
    ready_made=READY_MADE,
)


def _long_paths() -> Iterator[Case]:
    return ({"graph": graph, "start": start} for graph, start, _ in small_graphs.long_paths())


CASES_FROM_A_START = Cases(hard=_long_paths, rare=_directed_graphs)
BFS = Judge(
    [POSSIBLE, BY_LEVELS, UNREACHABLE],
    Answer(
        [
            order_form("the nodes in the order of their visits", _test_an_order),
            *distance_forms(_test_distances),
            *parent_forms(_test_parents),
            AnswerForm(
                "levels", "the levels", _levels, _test_levels, _read_groups, standing="usual"
            ),
            paths_form(_test_distances),
            reached_form(BY_LEVELS),
        ],
        partial(draw_search, "distance"),
        is_unique=False,
    ),
    CASES_FROM_A_START,
    alternatives=[TO_A_GOAL],
    ready_made=READY_MADE,
)


ORDER = "The order in which the nodes are marked"
FIRST = "The start is marked first."


def pose_search(run: Run) -> Problem:
    graph, found = graph_of(run), run.result
    terms = run.story.terms
    rows = {terms.distance: found.distance} | ({terms.parent: found.parent} if terms.parent else {})
    return graph_problem(
        run,
        "Breadth-first search",
        f"Search this graph breadth-first from {name(run.case['start'])}, and draw the tree."
        + until_the_goal(run, "marked"),
        f"{neighbours_rule(graph)} {FIRST}",
        {ORDER: commas(found.order), **dashed_edges(run)},
        rows,
        room=75,
        typed={
            **by_column(*table(graph, **rows | {terms.parent or "parent": found.parent})),
            ORDER: commas(found.order),
        },
    )


def choose_path(shortest_path: Algorithm, rng: StableRandom) -> Problem | None:
    """Set a path of three edges or more, which DFS would not find."""
    graph = grid_graph(rng, edges=12)
    start, goal = rng.pick([*graph], 2)
    path = shortest_path(graph, start, goal)
    if len(path) < 4 or nx.dfs_predecessors(graph, start)[goal] == path[-2]:
        return None
    return pose_path(Run(shortest_path, graph, start, goal))


def pose_path(run: Run) -> Problem:
    start, goal = name(run.case["start"]), name(run.case["goal"])
    return graph_problem(
        run,
        "A shortest path",
        f"Search breadth-first from {start}, and stop as soon as {goal} is marked.",
        f"{neighbours_rule(graph_of(run))} {FIRST}",
        {
            ORDER: commas(plain.bfs_to_goal(**run.case).order),
            f"The path in the tree from {start} to {goal}": path_text(run.result),
        },
    )


@declare(
    plain.bfs,
    inputs=search_inputs(needs_a_goal=False),
    story=BreadthFirst,
    judge=BFS,
    exam=Exam(choose_search, pose_search),
    variants=search_variants(plain.bfs, plain.bfs_to_goal, BreadthFirst, BreadthFirstOnStates),
    example='gg.graph("A-B A-C B-C C-D"), "A"',
    progress=nodes_marked,
)
@giving_moves
def bfs(graph: Adjacency, start: Node, goal: Node) -> Levels:
    """Search all that `start` reaches breadth-first, stopping early at `goal`.

    The graph may also be a function that gives a node's neighbours, or a search problem, for which
    the result has `moves`. The goal may be a set of nodes or a test.

    >>> bfs({"A": ["B", "C"], "B": ["D"]}).distance
    {'A': 0, 'B': 1, 'C': 1, 'D': 2}
    """
    if start is None:
        return Levels([], {}, {})
    if goal is None:
        return plain.bfs(graph, start)
    return plain.bfs_to_goal(graph, start, goal)


@declare(
    plain.shortest_path,
    inputs=search_inputs(),
    story=ShortestPath,
    variants=[Variant(has_states, plain.shortest_path, BreadthFirstOnStates)],
    judge=SHORTEST_PATH,
    exam=Exam(choose_path, pose_path),
    student=StudentVersion(mark_result=mark_path),
    example='gg.graph("A-B A-C B-C C-D"), "A", "D"',
    progress=nodes_marked,
)
@giving_moves
def shortest_path(graph: Adjacency, start: Node, goal: Node) -> list[Node] | None:
    """Return the nodes of a path with the fewest edges, or None if there is no path.

    Given a search problem, it returns the states, in a list that also has `moves`.

    >>> shortest_path(lambda n: [n + 1, 2 * n], 1, 6)
    [1, 2, 3, 6]
    """
    if graph.has_unequal_weights():
        warn(
            "shortest_path counts edges, and ignores this graph's weights. For the cheapest path, "
            "use gg.dijkstra(graph, start).path(goal)."
        )
    return plain.shortest_path(graph, start, goal)
