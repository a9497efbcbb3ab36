"""Any depth-first order will do, whichever way it takes each node's neighbours."""

from typing import Any

from graphgames.checking.answers import each_once, nodes, require
from graphgames.checking.graph_answers import (
    ancestors,
    checked_parents,
    edges_of,
    search_parts,
    start_of,
)
from graphgames.inputs.kinds import Case
from graphgames.story.topic import Convention
from graphgames.support.text import listed


def any_depth_first_order(case: Case, expected: Any, got: Any) -> None:
    graph, parts, start = case["graph"], search_parts(got, "prenum"), start_of(case)
    if "prenum" in parts:
        prenum = parts["prenum"]
        counts_up = sorted(prenum.values()) == [*range(1, len(prenum) + 1)]
        require(counts_up, "prenum must count 1, 2, 3…")
        by_prenum = sorted(prenum, key=prenum.get)
        agrees = list(parts.setdefault("order", by_prenum)) == by_prenum
        require(agrees, "Its prenum and order disagree.")
    if "order" in parts:
        _test_order(graph, start, parts["order"])
    if "parent" in parts:
        _test_forest(graph, start, checked_parents(graph, parts["parent"]))


def _only_what_is_reached(case: Case) -> Case:
    graph, reached = case["graph"], [start_of(case)]
    for v in reached:
        reached += [w for w in graph[v] if w not in reached]
    return case | {"graph": {v: graph[v] for v in graph if v in reached}}


WHAT_THE_START_REACHES = Convention(
    "searches only what the start reaches. The course's search then starts again, until every "
    "node is marked.",
    _only_what_is_reached,
)


def _test_order(graph: Any, start: Any, got: Any) -> None:
    order = nodes(got, graph, "the nodes in the order that they are marked", True)
    require(order[:1] == [start], f"The search must begin at {start}.")
    missing = [v for v in graph if v not in order]
    complaint = f"It never reaches {listed(missing)}."
    if not any(v in graph[w] for v in missing for w in order):
        complaint += " A search that runs out must start again, until every node is marked."
    require(not missing, complaint)
    each_once(order, graph)
    stack: list[Any] = []
    for i, v in enumerate(order):
        while stack and v not in graph[stack[-1]]:
            left = [w for w in graph[stack[-1]] if w not in order[:i]]
            why = f"{stack.pop()} still has an unmarked neighbour, {listed(left[:1])}"
            require(not left, f"It goes to {v} while {why}, so that is not depth-first.")
        stack.append(v)


def _test_forest(graph: Any, start: Any, parent: dict[Any, Any]) -> None:
    require(start not in parent, f"{start} is the start, so it has no parent.")
    for v, w in edges_of(graph):
        is_along = v in ancestors(parent, w) or w in ancestors(parent, v)
        require(is_along, f"In its forest, {v}–{w} joins two branches or trees, as no edge can.")
