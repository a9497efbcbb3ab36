"""Reading and testing the answers that any search of a graph gives: orders, parents and paths."""

from collections.abc import Collection, Mapping
from itertools import pairwise
from typing import Any

from graphgames.checking.answers import (
    UnreadableError,
    is_nothing,
    is_number,
    items,
    nodes,
    part,
    require,
)
from graphgames.checking.canvas import Canvas
from graphgames.inputs.kinds import Case
from graphgames.story.views.graph import GraphView, Marked
from graphgames.support.text import brief, is_hashable, name


def start_of(case: Case) -> Any:
    return case.get("start", next(iter(case["graph"])))


def edges_of(graph: Any) -> list[tuple[Any, Any]]:
    return [(v, w) for v in graph for w in graph[v]]


def search_parts(got: Any, label: str) -> dict[str, Any]:
    """Whichever of "order", "parent" and the label are there: by name, in a tuple, or alone."""
    named = {key: part(got, key) for key in ("order", "parent", label)}
    if found := {key: value for key, value in named.items() if value is not None}:
        return found
    is_bundle = isinstance(got, tuple) and got and all(isinstance(x, list | Mapping) for x in got)
    for value in got if is_bundle else [got]:
        if isinstance(value, Mapping):
            entries = [x for x in value.values() if x is not None]
            if not all(is_hashable(x) and not isinstance(x, bool) for x in entries):
                raise UnreadableError(
                    f"It gives {brief(value)}, which has no order, labels or parents."
                )
            found[label if entries and all(map(is_number, entries)) else "parent"] = value
        else:
            found["order"] = value
    return found


def comparable_search(label: str, expected: Any, got: Any) -> Any:
    """Of a search's parts, just those that the reader's function gives."""
    parts = vars(expected)
    if got is None or is_number(got) or hasattr(got, "order"):
        return parts["order"] if got is None else parts
    given = [part for part in search_parts(got, label) if part in parts]
    if len(given) == 1 and not (isinstance(got, Mapping) and given[0] in got):
        return parts[given[0]]
    return {part: parts[part] for part in given}


def draw_search(label: str, canvas: Canvas) -> None:
    view = canvas.graph_view()
    if canvas.has_answer:
        graph, parts = view.graph, search_parts(canvas.answer, label)
        for v, parent in parts.get("parent", {}).items():
            if graph.has(parent) and v in graph[parent]:
                view.edge(parent, v).mark("tree")
        order = {v: i for i, v in enumerate(items(parts.get("order", ()), ""), 1) if graph.has(v)}
        labels = {view.node(v): value for v, value in parts.get(label, order).items()}
        canvas.label(labels, label if label in parts else "place in the order")
    canvas.add_graph(view)


def checked_parents(graph: Any, given: Mapping[Any, Any]) -> dict[Any, Any]:
    """Of the nodes that are not roots."""
    parent = {v: p for v, p in given.items() if p is not None and p != v}
    for v, p in parent.items():
        is_edge = v in graph and is_hashable(p) and v in graph.get(p, ())
        require(is_edge, f"It makes {name(p)} the parent of {name(v)}, but no edge leads that way.")
    return parent


def ancestors(parent: Mapping[Any, Any], v: Any) -> list[Any]:
    line = [v]
    while line[-1] in parent:
        line.append(parent[line[-1]])
        require(len(line) <= len(parent) + 1, f"Its parents go round in a cycle from {name(v)}.")
    return line


def checked_path(graph: Any, start: Any, goal: Any, exists: bool, got: Any) -> list[Any]:
    """Empty if there is none, and the answer says so."""
    if not exists:
        says_so = is_nothing(got) or (isinstance(got, int) and got == -1)
        require(says_so, f"No path leads from {start} to {goal}, so it should return None.")
        return []
    require(not is_nothing(got), f"It finds no path from {start} to {goal}, but there is one.")
    wanted = "the path, as a list from the start to the goal"
    steps = [tuple(v) if isinstance(v, list) else v for v in items(got, wanted, True)]
    path = nodes(steps, graph, wanted)
    require(
        (path[0], path[-1]) == (start, goal),
        f"Its path runs from {path[0]} to {path[-1]}, not from {start} to {goal}.",
    )
    for v, w in pairwise(path):
        require(w in graph[v], f"Its path jumps from {v} to {w}, and there is no such step.")
    return path


def nodes_in(view: GraphView, result: Any) -> list[Any]:
    """Those that a result lists. One of another shape has none."""
    return [v for v in _members(result) if view.graph.has(v)]


def groups_in(view: GraphView, result: Any) -> list[list[Any]]:
    groups = (group for group in _members(result) if isinstance(group, Collection))
    return [[v for v in group if view.graph.has(v)] for group in groups]


def mark_path(view: GraphView, result: Any) -> Marked:
    steps = pairwise(nodes_in(view, result))
    return Marked([view.edge(v, w) for v, w in steps if w in view.graph[v]])


def _members(result: Any) -> Collection[Any]:
    return result if isinstance(result, Collection) and not isinstance(result, str | dict) else ()
