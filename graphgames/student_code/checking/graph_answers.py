"""The answers that any search of a graph gives: an order, a label for each node, and parents."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import replace
from itertools import pairwise
from typing import Any

from graphgames.animation.story.judge import NOTHING, AnswerForm, Requirement
from graphgames.animation.story.views.graph import GraphView, Marked
from graphgames.inputs.kinds import Case
from graphgames.student_code.checking.answers import is_number, is_sequence, nodes, require
from graphgames.student_code.checking.canvas import Canvas
from graphgames.student_code.checking.readings import is_a_usual_sentinel
from graphgames.support.text import is_hashable, name

Test = Callable[[Case, Any, Any], None]


def start_of(case: Case) -> Any:
    return case.get("start", next(iter(case["graph"])))


def edges_of(graph: Any) -> list[tuple[Any, Any]]:
    return [(v, w) for v in graph for w in graph[v]]


def reached_from(graph: Any, start: Any) -> list[Any]:
    reached = [start]
    for v in reached:
        reached += [w for w in graph[v] if w not in reached]
    return reached


def _is_in_pieces(case: Case, _expected: Any) -> bool:
    graph = case["graph"]
    both_ways = {v: [w for w in graph if w in graph[v] or v in graph[w]] for v in graph}
    return len(reached_from(both_ways, start_of(case))) < len(graph)


def _misses_a_node(case: Case, expected: Any) -> bool:
    return "goal" not in case and len(expected.distance) < len(case["graph"])


REACHES = Requirement("Reaches each node that the start can reach, once")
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
            require(
                False, f"It makes {name(p)} the parent of {name(v)}, but no edge leads that way."
            )
    return parent


def ancestors(parent: Mapping[Any, Any], v: Any) -> list[Any]:
    """List a node, its parent, and so on up to the root."""
    line = [v]
    while line[-1] in parent:
        line.append(parent[line[-1]])
        if len(line) > len(parent) + 1:
            require(False, f"Its parents go round in a cycle from {name(v)}.")
    return line


def require_edges_to_each(graph: Any, order: list[Any], reached: Collection[Any]) -> None:
    """Require each `reached` node but the first to come after a node that leads to it."""
    near = set(graph[order[0]])
    for v in order[1:]:
        if v in reached and v not in near:
            require(False, f"It lists {v} before any node that has an edge to {v}.")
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
