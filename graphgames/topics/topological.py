"""Topological sort and strong components."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import product
from typing import Any

import networkx as nx

from graphgames.algorithms import Node, depth_first, topological
from graphgames.animation.drawing.scene import LegendEntry, Panel
from graphgames.animation.story.judge import (
    NOTHING,
    Answer,
    AnswerForm,
    Convention,
    Judge,
    Requirement,
)
from graphgames.animation.story.steps import Part, node_question
from graphgames.animation.story.story import at
from graphgames.animation.story.table import History, Layout
from graphgames.animation.story.topic import Exam, StudentVersion, declare
from graphgames.animation.story.views import GraphView, LineView, Marked
from graphgames.inputs.adjacency import Adjacency, adjacency
from graphgames.inputs.kinds import Case, Graphs
from graphgames.inputs.random_inputs import StableRandom, grid_graph
from graphgames.student_code.checking.answers import (
    Canvas,
    WrongError,
    count_form,
    each_once,
    items,
    nodes,
    whether_form,
)
from graphgames.student_code.checking.graph_answers import (
    IN_PIECES,
    edges_of,
    groups_in,
    in_order,
    nodes_in,
    reached_from,
    table_forms,
)
from graphgames.support.errors import CycleError
from graphgames.support.limits import room_for
from graphgames.support.text import chain, count, name, natural, row, whole_row
from graphgames.topics.depth_first import counting, numbering
from graphgames.topics.depth_first.story import DepthFirstWalk
from graphgames.topics.problems import (
    Algorithm,
    Problem,
    Run,
    by_column,
    commas,
    first_node,
    graph_of,
    graph_problem,
    members,
    restart_rule,
    table,
)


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
            self.ask(node_question(prompt, v, notes, self.graph.node))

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


def _tints(graph: Any, components: Iterable[Collection[Node]]) -> dict[Node, str]:
    """Give each component one of four tints. Where possible, components that touch differ."""
    joined, tint = nx.from_dict_of_lists(graph), dict[Node, str]()
    for number, component in enumerate(components):
        taken = {tint.get(w) for v in component for w in joined[v]}
        tints = [f"piece-{(number + later) % 4}" for later in range(4)]
        tint |= dict.fromkeys(component, min(tints, key=taken.__contains__))
    return tint


class StrongComponents(FinishingOrder):
    table_note = (
        "Each node gets a row when the first search finishes it. The components are numbered from "
        "1, as the second search finds them."
    )
    last_heading = "component", "Component"

    def __init__(self, graph: Adjacency) -> None:
        super().__init__(graph)
        self.came_from: list[Node] = []
        arrows: Any = nx.from_dict_of_lists(dict(graph), nx.DiGraph)
        self.tint = _tints(graph, nx.strongly_connected_components(arrows))

    @at("collect v")
    def collect(self, v: Node, components: list[set[Node]]) -> None:
        number, node = len(components), self.graph.node(v)
        if not self.came_from and self.may_ask("component"):
            notes = {w: f"{name(w)} finished before {name(v)}." for w in self.placed}
            notes |= {w: f"{name(w)} has a component already." for p in components for w in p}
            self.ask(
                node_question(f"Which node starts component {number}?", v, notes, self.graph.node)
            )
        node.right.write(number)
        self.trace.write(v, component=number)
        self.line.node(v).mark(self.tint[v])
        node.mark(self.tint[v])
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

    def legend(self) -> list[LegendEntry]:
        others = [meaning for meaning in super().legend() if meaning.kind != "right"]
        return [LegendEntry("right", "*", "component"), *others]


def _order_or_error(case: Case) -> Any:
    try:
        with room_for(len(case["graph"])):
            return topological.topological_sort(case["graph"])
    except CycleError as error:
        return error


def _has_a_cycle(_case: Case, expected: Any) -> bool:
    return isinstance(expected, CycleError)


def _test_an_order(case: Case, _expected: Any, order: list[Any]) -> None:
    each_once(order, case["graph"])
    for v, w in edges_of(case["graph"]):
        if order.index(v) > order.index(w):
            # It names no arrow, since under some conventions the edges have been turned round.
            raise WrongError(
                f"Its order has {w} before {v}, but the edge between them puts {v} first."
            )


def _is_acyclic(case: Case) -> bool:
    return nx.is_directed_acyclic_graph(nx.DiGraph(case["graph"]))


def _turned_round(case: Case) -> Case:
    graph = case["graph"]
    return {"graph": {v: [w for w in graph if v in graph[w]] for v in graph}}


_NO_CYCLE = "assumes that there is no cycle"
_BACKWARDS = "takes an edge A→B to mean that A needs B, and so lists B first"
_REVERSE_IT = "In the course A comes first, so reverse your order."
_CAN_BE_ORDERED = whether_form(
    "an order",
    lambda case, expected: not _has_a_cycle(case, expected),
    "The course asks for the order.",
)
TOPOLOGICAL_SORT = Judge(
    [
        Requirement("Lists each node once, in an order that obeys every edge"),
        Requirement("Says so when there is a cycle", 0.3, _has_a_cycle, "there is no cycle"),
        replace(IN_PIECES, share=0.1, assumption=""),
    ],
    Answer(
        [
            AnswerForm(
                "order",
                "the nodes in order",
                lambda case, expected: NOTHING if _has_a_cycle(case, expected) else expected,
                _test_an_order,
                in_order,
            ),
            _CAN_BE_ORDERED,
            replace(
                _CAN_BE_ORDERED,
                words="whether there is a cycle",
                right=_has_a_cycle,
                standing="shown",
            ),
        ],
        is_unique=False,
        sought="topological order",
        reference=_order_or_error,
    ),
    conventions=[
        Convention(f"{_NO_CYCLE}. The course's sort reports one.", takes=_is_acyclic),
        Convention(f"{_BACKWARDS}. {_REVERSE_IT}", _turned_round),
        Convention(f"{_NO_CYCLE}, and {_BACKWARDS}. {_REVERSE_IT}", _turned_round, _is_acyclic),
    ],
    ready_made=r"\w*topological\w*|static_order|get_ready",
)


def _test_components(case: Case, expected: Any, groups: list[list[Any]]) -> None:
    graph = case["graph"]
    each_once((v for group in groups for v in group), graph)
    mine, right = ({v: set(p) for p in each for v in p} for each in (groups, expected))
    for v, w in product(graph, repeat=2) if mine != right else ():
        if w in right[v] - mine[v]:
            raise WrongError(f"It parts {v} and {w}, though each can reach the other.")
        if w in mine[v] - right[v] and w not in reached_from(graph, v):
            raise WrongError(f"It puts {v} with {w}, but no path leads from {v} to {w}.")


def _by_labels(form: AnswerForm) -> AnswerForm:
    """Turn a form that reads a label for each node into one that reads the components."""

    def read(got: Any, case: Case) -> list[list[Any]]:
        labels = form.read(got, case)
        return [[v for v in labels if labels[v] == x] for x in dict.fromkeys(labels.values())]

    def write(groups: Any, case: Case) -> Any:
        return form.write({v: i for i, group in enumerate(groups) for v in group}, case)

    return replace(form, read=read, write=write, standing="usual")


def mark_order(view: GraphView, result: Any) -> Marked | None:
    order, line = dict.fromkeys(nodes_in(view, result)), LineView(view)
    for v in order:
        line.node(v).mark("plain")
    for v, w in view.edges:
        if v in order and w in order:
            line.edge(v, w).mark("plain")
    if not order:
        return None
    return Marked(panels=[line.panel(list(order), "The result", "It appears at the end.")])


def mark_components(view: GraphView, result: Any) -> None:
    for v, tint in _tints(view.graph, groups_in(view, result)).items():
        view.node(v).mark(tint)


def _draw_components(canvas: Canvas) -> None:
    view = canvas.graph_view()
    if groups := canvas.parts.get("components"):
        numbered = enumerate(groups, 1)
        canvas.label({view.node(v): i for i, group in numbered for v in group}, "component")
    canvas.add_graph(view)


_LABELS = AnswerForm("components", "each node's component", test=_test_components)
STRONG_COMPONENTS = Judge(
    [
        Requirement("Groups just the nodes that can reach each other"),
        replace(IN_PIECES, assumption=""),
    ],
    Answer(
        [
            AnswerForm(
                "components",
                "the components, each as its nodes",
                test=_test_components,
                read=lambda got, case: [nodes(group, case["graph"]) for group in items(got)],
                write=lambda groups, _: [sorted(group) for group in groups],
            ),
            *map(_by_labels, table_forms(_LABELS, lambda label, _: isinstance(label, int | str))),
            count_form(
                "components",
                narrower="only counts the components. The course asks for their nodes.",
            ),
        ],
        _draw_components,
    ),
    ready_made=r"\w*strongly_connected\w*|condensation",
)


FINISHING = "The order in which the nodes finish"


def choose_sort(topological_sort: Algorithm, rng: StableRandom) -> Problem | None:
    """Set a graph on which the search must start again, and goes three deep."""
    graph = grid_graph(rng, edges=11, directed=True, acyclic=True)
    parent = depth_first.dfs(adjacency(graph), "A").parent
    if [*parent.values()].count(None) not in (2, 3) or not any(map(parent.get, parent.values())):
        return None
    return pose_sort(Run(topological_sort, graph))


def pose_sort(run: Run) -> Problem:
    start = first_node(run)
    return graph_problem(
        run,
        "Topological sort",
        f"Sort this graph topologically, by depth-first search from {name(start)}.",
        _search_rule(run),
        {FINISHING: commas(run.result[::-1]), "The topological order": commas(run.result)},
        rows=_times(run),
        facts="",
    )


def choose_components(strong_components: Algorithm, rng: StableRandom) -> Problem | None:
    """Set a graph with three components or more, two of which have cycles."""
    graph = grid_graph(rng, edges=13, directed=True)
    parts = strong_components(graph)
    if sum(len(part) > 1 for part in parts) < 2 or len(parts) < 3:
        return None
    return pose_components(Run(strong_components, graph))


def pose_components(run: Run) -> Problem:
    start, finishing = first_node(run), {FINISHING: commas(run.story.placed)}
    sets = (f"{{{members(part)}}}" for part in run.result)
    return graph_problem(
        run,
        "Strong components",
        "Find the strong components. First search the whole graph depth-first, from "
        f"{name(start)}. Then search against the arrows, each time from the last finished node "
        "that has no component yet.",
        _search_rule(run),
        finishing | {"The strong components, as they are found": commas(sets)},
        rows=_times(run),
        facts="",
        typed={
            **by_column(*table(graph_of(run), **_times(run))),
            **finishing,
            "How many strong components there are": str(len(run.result)),
            "The nodes of the one that is found first": members(run.result[0]),
        },
    )


def _search_rule(run: Run) -> str:
    rule = restart_rule(graph_of(run), first_node(run))
    return f"{rule} {counting(run.story.terms)}" if run.story.terms.has_one_clock else rule


def _times(run: Run) -> dict[str, dict[Node, int]]:
    """Return the rows for d and f, if the book has them."""
    return numbering(run) if run.story.terms.has_one_clock else {}


@declare(
    topological.topological_sort,
    inputs={"graph": Graphs(directed=True)},
    story=Topological,
    judge=TOPOLOGICAL_SORT,
    exam=Exam(choose_sort, pose_sort),
    student=StudentVersion(mark_result=mark_order),
    example='gg.graph("A->B A->C C->B")',
)
def topological_sort(graph: Adjacency) -> list[Node]:
    """Return the nodes in an order in which every edge points forward, or raise a CycleError."""
    return topological.topological_sort(graph)


@declare(
    topological.strong_components,
    inputs={"graph": Graphs(directed=True)},
    story=StrongComponents,
    judge=STRONG_COMPONENTS,
    exam=Exam(choose_components, pose_components),
    student=StudentVersion(mark_result=mark_components),
    example='gg.graph("A->B B->A B->C")',
)
def strong_components(graph: Adjacency) -> list[set[Node]]:
    """Return the strongly connected components: the groups of nodes that all reach each other."""
    return topological.strong_components(graph)
