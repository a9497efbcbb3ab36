"""The answers that searches of a graph or a maze share: orders, labels, parents and paths."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from math import isclose
from typing import Any, Literal

import networkx as nx

from graphgames.algorithms.breadth_first import bfs
from graphgames.animation.story.judge import NOTHING, Answer, AnswerForm, Requirement
from graphgames.animation.story.views import GraphView, Marked
from graphgames.inputs.kinds import Case
from graphgames.student_code.checking.answers import (
    Canvas,
    WrongError,
    a_bool,
    a_number,
    is_number,
    is_sequence,
    items,
    nodes,
    require,
)
from graphgames.student_code.checking.readings import is_a_usual_sentinel
from graphgames.student_code.checking.requirements import says_when_there_is_no
from graphgames.support.text import amount, chain, count, is_hashable, name

Test = Callable[[Case, Any, Any], None]


def start_of(case: Case) -> Any:
    return case.get("start", next(iter(case["graph"])))


def edges_of(graph: Any) -> list[tuple[Any, Any]]:
    return [(v, w) for v in graph for w in graph[v]]


def reached_from(graph: Any, start: Any) -> list[Any]:
    return bfs(graph, start).order


def _is_in_pieces(case: Case, _expected: Any) -> bool:
    return not nx.is_connected(nx.from_dict_of_lists(case["graph"]))


def _misses_a_node(case: Case, expected: Any) -> bool:
    return "goal" not in case and len(expected.distance) < len(case["graph"])


IN_PIECES = Requirement(
    "Handles a graph that is not connected", 0.2, _is_in_pieces, "the graph is connected"
)
UNREACHABLE = Requirement(
    "Handles nodes that the start cannot reach", 0.1, _misses_a_node, "every node can be reached"
)


def in_order(got: Any, case: Case) -> list[Any]:
    return nodes(got, case["graph"], in_order=True)


def order_form(words: str, test: Test) -> AnswerForm:
    return AnswerForm("order", words, lambda _, expected: expected.order, test, in_order)


def table_forms(
    form: AnswerForm, is_entry: Callable[[Any, Case], bool], may_be_pairs: bool = False
) -> Iterator[AnswerForm]:
    """Yield the spellings of an answer that has an entry for each node: a dict, and lists."""

    def checked(table: Any, case: Case) -> dict[Any, Any]:
        if not isinstance(table, Mapping) or not all(v in case["graph"] for v in table):
            raise ValueError
        if not all(is_entry(x, case) or is_a_usual_sentinel(x) for x in table.values()):
            raise ValueError
        return dict(form.read(table, case))

    def spelled(words: str, places: Callable[[Any], Any]) -> AnswerForm:
        def read(got: Any, case: Case) -> dict[Any, Any]:
            table = dict(zip(places(case["graph"]), got if is_sequence(got) else (), strict=True))
            return checked({v: table[v] for v in case["graph"]}, case)

        def write(table: Any, case: Case) -> list[Any]:
            return [table.get(v) for v in places(case["graph"])]

        return replace(form, words=f"{words}{form.words}", read=read, write=write, standing="usual")

    yield replace(form, words=f"a dict of {form.words}", read=checked)
    yield spelled("a list of ", lambda graph: range(min(graph), max(graph) + 1))
    yield spelled("a list, by number, of ", lambda graph: range(max(graph) + 1))
    if may_be_pairs:
        yield replace(
            form,
            words=f"pairs of a node and its {form.name}",
            read=lambda got, case: checked(dict([*got]), case),
            write=lambda table, _: list(table.items()),
            standing="usual",
        )


def _a_table(part: str) -> Callable[[Case, Any], dict[Any, Any]]:
    def right(case: Case, expected: Any) -> dict[Any, Any]:
        table = getattr(expected, part)
        return {v: NOTHING if table.get(v) is None else table[v] for v in case["graph"]}

    return right


def distance_forms(test: Test) -> Iterator[AnswerForm]:
    form = AnswerForm("distance", "each node's distance", _a_table("distance"), test)
    yield from table_forms(form, lambda x, _: is_number(x), may_be_pairs=True)


def parent_forms(test: Test, may_differ: bool = False) -> Iterator[AnswerForm]:
    """Yield the forms of a table of parents. With `may_differ`, any node may be a root."""

    def right(case: Case, expected: Any) -> Any:
        table = _a_table("parent")(case, expected)
        return {v: None if p is NOTHING else p for v, p in table.items()} if may_differ else table

    def read(table: Any, _case: Case) -> dict[Any, Any]:
        return {v: None if p == v else p for v, p in table.items()}

    form = AnswerForm("parent", "each node's parent", right, test, read)
    yield from table_forms(form, lambda p, case: is_hashable(p) and p in case["graph"])


def checked_parents(graph: Any, given: Mapping[Any, Any]) -> dict[Any, Any]:
    """Return each node's parent, leaving out the roots. Each must be joined by an edge."""
    parent = {v: p for v, p in given.items() if is_hashable(p) and p in graph and p is not False}
    for v, p in parent.items():
        if v not in graph[p]:
            makes = f"It makes {name(p)} the parent of {name(v)}"
            raise WrongError(f"{makes}, but no edge leads that way.")
    return parent


def ancestors(parent: Mapping[Any, Any], v: Any) -> list[Any]:
    """List a node, its parent, and so on up to the root."""
    line = [v]
    while line[-1] in parent:
        line.append(parent[line[-1]])
        if len(line) > len(parent) + 1:
            raise WrongError(f"Its parents go round in a cycle from {name(v)}.")
    return line


def require_edges_to_each(graph: Any, order: list[Any], reached: Collection[Any]) -> None:
    """Require each `reached` node but the first to come after a node that leads to it."""
    near = set(graph[order[0]])
    for v in order[1:]:
        if v in reached and v not in near:
            raise WrongError(f"It lists {v} before any node that has an edge to {v}.")
        near.update(graph[v])


def draw_search(label: str, canvas: Canvas) -> None:
    view, parts = canvas.graph_view(), canvas.parts
    graph = view.graph
    for v, parent in parts.get("parent", {}).items():
        if graph.has(parent) and v in graph[parent]:
            view.edge(parent, v).mark("tree")
    order = {v: i for i, v in enumerate(parts.get("order", ()), 1)}
    if labels := parts.get(label, order):
        labels = {view.node(v): x for v, x in labels.items() if x is not None}
        canvas.label(labels, label if label in parts else "place in the order")
    canvas.add_graph(view)


def nodes_in(view: GraphView, result: Any) -> list[Any]:
    """List the graph's nodes that are in a result. The list is empty if that is no collection."""
    return [v for v in _members(result) if view.graph.has(v)]


def groups_in(view: GraphView, result: Any) -> list[list[Any]]:
    groups = (group for group in _members(result) if isinstance(group, Collection))
    return [[v for v in group if view.graph.has(v)] for group in groups]


def mark_path(view: GraphView, result: Any) -> Marked:
    steps = pairwise(nodes_in(view, result))
    return Marked([view.edge(v, w) for v, w in steps if w in view.graph[v]])


def _members(result: Any) -> Collection[Any]:
    return result if isinstance(result, Collection) and not isinstance(result, str | dict) else ()


Promise = Literal["fewest edges", "least cost", "any path"]
MOST_PATHS = 20_000  # that are tried, to see whether a number is the length of some path


def ends_of(case: Case) -> tuple[Any, Any, Any]:
    """Return a case's graph, start and goal."""
    if maze := case.get("maze"):
        return maze.graph, maze.start, maze.goal
    return case["graph"], case["start"], case["goal"]


def path_in(case: Case, expected: Any) -> Any:
    """Return the path in the result of any of the course's searches, or NOTHING."""
    path = getattr(expected, "path", expected)
    if callable(path):
        path = path(case["goal"]) if case["goal"] in expected.distance else None
    return path or NOTHING


def _has_no_path(case: Case, expected: Any) -> bool:
    return bool(case.keys() & {"goal", "maze"}) and path_in(case, expected) is NOTHING


def _starts_at_the_goal(case: Case, _expected: Any) -> bool:
    return bool(case.keys() & {"goal", "maze"}) and ends_of(case)[1] == ends_of(case)[2]


def _has_a_large_cost(case: Case, _expected: Any) -> bool:
    rows = (row for row in case["graph"].values() if isinstance(row, dict))
    return any(cost > 999 for row in rows for cost in row.values())


LARGE_COSTS = Requirement("Handles costs in the thousands", 0.05, _has_a_large_cost)
REAL_PATH = Requirement("Finds a real path whenever there is one")
SHORTEST = Requirement("Finds a shortest path", 0.4)
CHEAPEST = Requirement("Finds a cheapest path", 0.3)
NO_PATH = says_when_there_is_no("path", 0.1, _has_no_path)
START_IS_GOAL = Requirement(
    "Handles a start that is the goal",
    0.1,
    _starts_at_the_goal,
    "the start is not the goal",
    must_be_shown=False,
)


def cost_of(graph: Mapping[Any, Any], path: Sequence[Any]) -> Any:
    return sum(graph[v][w] if isinstance(graph[v], dict) else 1 for v, w in pairwise(path))


def is_a_length(graph: Any, start: Any, goal: Any, length: float, by_cost: bool) -> bool:
    """Return whether some path has this cost, or this number of edges."""
    paths = [[start]]
    for _ in range(MOST_PATHS):
        if not paths:
            return False
        path = paths.pop()
        so_far = cost_of(graph, path) if by_cost else len(path) - 1
        if path[-1] == goal and isclose(so_far, length):
            return True
        if path[-1] != goal and so_far <= length:
            paths += ([*path, w] for w in graph[path[-1]] if w not in path)
    return True  # it has the benefit of the doubt


def require_a_path(graph: Any, start: Any, goal: Any, path: list[Any]) -> None:
    require(path, f"It gives an empty path from {start} to {goal}.")
    if (path[0], path[-1]) != (start, goal):
        raise WrongError(f"Its path runs from {path[0]} to {path[-1]}, not from {start} to {goal}.")
    for v, w in pairwise(path):
        if w not in graph[v]:
            raise WrongError(f"Its path jumps from {v} to {w}, and there is no such step.")


def read_a_path(got: Any, case: Case) -> list[Any]:
    steps = [tuple(v) if isinstance(v, list) else v for v in items(got, in_order=True)]
    return nodes(steps, ends_of(case)[0], True)


class PathForms:
    """The answer forms of a search that promises the fewest edges, the least cost or any path.

    The promise may be a function of the case, as it is for `search`.
    """

    def __init__(self, promise: Promise | Callable[[Case], Promise]) -> None:
        self.promise = promise if callable(promise) else lambda _: promise
        self.path = AnswerForm("path", "the path", path_in, self._test_a_path, read_a_path)
        self.cost = AnswerForm("cost", "the path's cost", self._cost, self._test_a_cost, a_number)
        self.edges = self.length("the number of edges on the path", 0)

    def answer(self, *main: AnswerForm) -> Answer:
        """Return the Answer that has these forms first, and is drawn as a path on its graph."""
        return Answer([*main, *self.others()], draw_path, is_unique=False, sought="path")

    def length(self, words: str, more: int) -> AnswerForm:
        """Make a form that counts a path's edges, and this many `more`."""

        def right(case: Case, expected: Any) -> Any:
            path = path_in(case, expected)
            return path if path is NOTHING else len(path) - 1 + more

        def test(case: Case, expected: Any, got: Any) -> None:
            least = right(case, expected)
            if got != least:
                is_real = is_a_length(*ends_of(case), got - more, by_cost=False)
                complaint = f"It gives {amount(got)}, but the least is {least}."
                raise WrongError(complaint, SHORTEST if is_real else None)

        return AnswerForm(
            "length", words, right, test, a_number, standing="shown" if more else "usual"
        )

    def others(self) -> Iterator[AnswerForm]:
        """Yield the forms that look like a bug, or that answer less than is asked."""
        yield replace(
            self.path,
            words="the path from the goal back to the start",
            read=lambda got, case: read_a_path(got, case)[::-1],
            write=lambda path, _: path[::-1],
            standing="shown",
        )
        yield replace(
            self.path,
            words="the path without its start",
            read=lambda got, case: [ends_of(case)[1], *read_a_path(got, case)],
            write=lambda path, _: path[1:],
            standing="shown",
        )
        yield AnswerForm(
            "found",
            "whether there is a path",
            lambda case, expected: path_in(case, expected) is not NOTHING,
            _test_whether,
            a_bool,
            standing="usual",
            narrower="says only whether there is a path. The course asks for the path.",
            untested=(SHORTEST, CHEAPEST),
        )
        yield AnswerForm(
            "visited",
            "the nodes that it has visited",
            lambda case, _: [ends_of(case)[1]],
            lambda *_: None,
            lambda got, case: nodes(got, ends_of(case)[0]),
            standing="shown",
            is_extra=True,
        )

    def _test_a_path(self, case: Case, expected: Any, path: list[Any]) -> None:
        (graph, start, goal), best = ends_of(case), path_in(case, expected)
        require_a_path(graph, start, goal, path)
        promise = self.promise(case)
        if promise == "fewest edges" and len(path) > len(best):
            edges = count(len(path) - 1, "move" if "maze" in case else "edge")
            raise WrongError(f"Its path has {edges}, but a shortest has {len(best) - 1}.", SHORTEST)
        if promise == "least cost":
            cost, least = cost_of(graph, path), cost_of(graph, best)
            complaint = f"costs {amount(cost)}, but the cheapest costs {amount(least)}."
            require(isclose(cost, least), f"Its path, {chain(path)}, {complaint}", CHEAPEST)
        elif twice := [v for v in path if path.count(v) > 1]:
            raise WrongError(f"Its path passes through {twice[0]} more than once.")

    def _cost(self, case: Case, expected: Any) -> Any:
        path = path_in(case, expected)
        return path if path is NOTHING else cost_of(ends_of(case)[0], path)

    def _test_a_cost(self, case: Case, expected: Any, got: Any) -> None:
        least = self._cost(case, expected)
        if not isclose(got, least):
            is_real = is_a_length(*ends_of(case), got, by_cost=True)
            complaint = f"It gives the cost {amount(got)}, but"
            if self.promise(case) == "least cost":
                about = CHEAPEST if is_real else None
                raise WrongError(f"{complaint} the cheapest costs {amount(least)}.", about)
            require(is_real, f"{complaint} no path costs that.")


def _test_whether(case: Case, expected: Any, got: bool) -> None:
    exists = path_in(case, expected) is not NOTHING
    require(got == exists, f"It says {got}, but there is {'a' if exists else 'no'} path.")


def draw_path(canvas: Canvas) -> None:
    view = canvas.graph_view()
    canvas.light = list(mark_path(view, canvas.parts.get("path")).light)
    canvas.panels = [view.panel()]
