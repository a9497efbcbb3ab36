"""Judging answers about graphs and trees. Each judge raises WrongError, or accepts the answer.

A judge is given the case, the course's own answer, and the reader's.
"""

from collections.abc import Mapping
from itertools import pairwise, product
from math import inf
from typing import Any

from graphgames.checked import graphs
from graphgames.checking.answers import (
    WrongError,
    each_once,
    is_nothing,
    is_number,
    items,
    nodes,
    part,
    require,
    same_labels,
    unexpected,
)
from graphgames.checking.cases import Case
from graphgames.inputs.trees import nodes as tree_nodes
from graphgames.support.text import brief, chain, count, listed, name


def search_parts(got: Any, label: str) -> dict[str, Any]:
    """Whichever of "order", "parent" and the label are there: by name, in a tuple, or alone."""
    found = {
        key: value for key in ("order", "parent", label) if (value := part(got, key)) is not None
    }
    is_bundle = isinstance(got, tuple) and got and all(isinstance(x, list | Mapping) for x in got)
    for value in () if found else got if is_bundle else [got]:
        if not isinstance(value, Mapping):
            found["order"] = value
        else:
            is_label = value and all(x is None or is_number(x) for x in value.values())
            found[label if is_label and any(map(is_number, value.values())) else "parent"] = value
    return found


def _start(case: Case) -> Any:
    return case.get("start", next(iter(case["graph"])))


def _edges(graph: Any) -> list[tuple[Any, Any]]:
    return [(v, w) for v in graph for w in graph[v]]


def _parents(graph: Any, given: Mapping[Any, Any]) -> dict[Any, Any]:
    parent = {v: p for v, p in given.items() if p is not None and p != v}
    for v, p in parent.items():
        is_edge = v in graph and isinstance(p, str) and v in graph.get(p, ())
        require(is_edge, f"It makes {name(p)} the parent of {name(v)}, but no edge leads that way.")
    return parent


def _ancestors(parent: Mapping[Any, Any], v: Any) -> list[Any]:
    line = [v]
    while line[-1] in parent:
        line.append(parent[line[-1]])
        require(len(line) <= len(parent) + 1, f"Its parents go round in a cycle from {name(v)}.")
    return line


def dfs(case: Case, expected: Any, got: Any) -> None:
    """Any depth-first order will do, whichever way it takes each node's neighbours."""
    graph, parts, start = case["graph"], search_parts(got, "prenum"), _start(case)
    everywhere = " A search that runs out must start again, until every node is marked."
    if "prenum" in parts:
        prenum = parts["prenum"]
        require(
            sorted(prenum.values()) == [*range(1, len(prenum) + 1)], "prenum must count 1, 2, 3…"
        )
        by_prenum = sorted(prenum, key=prenum.get)
        require(
            list(parts.setdefault("order", by_prenum)) == by_prenum,
            "Its prenum and order disagree.",
        )
    if "order" in parts:
        order = nodes(parts["order"], graph, "the nodes in the order that they are marked", True)
        require(order[:1] == [start], f"The search must begin at {start}.")
        missing = [v for v in graph if v not in order]
        is_apart = not any(v in graph[w] for v in missing for w in order)
        require(not missing, f"It never reaches {listed(missing)}.{everywhere * is_apart}")
        each_once(order, graph)
        stack: list[Any] = []
        for i, v in enumerate(order):
            while stack and v not in graph[stack[-1]]:
                left = [w for w in graph[stack[-1]] if w not in order[:i]]
                why = f"{stack.pop()} still has an unmarked neighbour, {listed(left[:1])}"
                require(not left, f"It goes to {v} while {why}, so that is not depth-first.")
            stack.append(v)
    if "parent" in parts:
        parent = _parents(graph, parts["parent"])
        require(start not in parent, f"{start} is the start, so it has no parent.")
        for v, w in _edges(graph):
            is_along = v in _ancestors(parent, w) or w in _ancestors(parent, v)
            require(
                is_along, f"In its forest, {v}–{w} joins two branches or trees, as no edge can."
            )


def bfs(case: Case, expected: Any, got: Any) -> None:
    parts, distance = search_parts(got, "distance"), expected.distance
    if "distance" in parts:
        reached = {v: d for v, d in parts["distance"].items() if d not in (None, inf, -1)}
        same_labels(reached, distance, "distance")
    if "order" in parts:
        order = nodes(parts["order"], case["graph"], "the nodes in order, or their distances", True)
        each_once(order, distance, ", which the start cannot reach")
        for v, w in pairwise(order):
            require(
                distance[v] <= distance[w], f"It puts {v} before {w}, which is nearer the start."
            )
    if "parent" in parts:
        parent = _parents(case["graph"], parts["parent"])
        depths = {v: len(_ancestors(parent, v)) - 1 for v in [_start(case), *parent]}
        same_labels(depths, distance, "depth in the tree")


def walk(graph: Any, start: Any, goal: Any, exists: bool, got: Any) -> list[Any]:
    if not exists:
        require(is_nothing(got), f"No path leads from {start} to {goal}, so it should return None.")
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


def shortest_path(case: Case, expected: Any, got: Any) -> None:
    if path := walk(case["graph"], case["start"], case["goal"], expected is not None, got):
        edges = count(len(path) - 1, "edge")
        require(
            len(path) == len(expected),
            f"Its path has {edges}, but a shortest has {len(expected) - 1}.",
        )


def highest_labels(case: Case, expected: Any, got: Any) -> None:
    if not isinstance(got, Mapping):
        raise unexpected(got, "a dict from each node to its highest")
    same_labels(got, expected, "highest")


def articulation_points(case: Case, expected: Any, got: Any) -> None:
    if isinstance(got, Mapping) and all(isinstance(flag, bool) for flag in got.values()):
        got = [v for v in got if got[v]]
    found = dict.fromkeys(nodes(got, case["graph"], "a set of nodes"))
    each_once(found, sorted(expected), ", without which nothing comes apart")


def bridges(case: Case, expected: Any, got: Any) -> None:
    def named(edges: Any) -> dict[str, None]:
        pairs = (
            nodes(edge, case["graph"], "a list of pairs")
            for edge in items(edges, "a list of pairs")
        )
        return dict.fromkeys("–".join(sorted(pair)) for pair in pairs)

    each_once(named(got), named(expected), ", without which nothing comes apart")


def topological_sort(case: Case, expected: Any, got: Any) -> None:
    graph = case["graph"]
    if isinstance(expected, Exception):
        cycle = chain([*expected.cycle, expected.cycle[0]])  # type: ignore[attr-defined]
        require(
            is_nothing(got), f"{cycle} is a cycle, so it should raise ValueError or return None."
        )
        return
    order = nodes(got, graph, "a list of the nodes", True)
    each_once(order, graph)
    for v, w in _edges(graph):
        require(order.index(v) < order.index(w), f"The edge {v}→{w} points backward in its order.")


def strong_components(case: Case, expected: Any, got: Any) -> None:
    graph, wanted = case["graph"], "a list of sets of nodes"
    if isinstance(got, Mapping) and got.keys() == graph.keys():  # from each node to its component
        got = {frozenset(w for w in got if got[w] == got[v]) for v in got}
    parts = [nodes(p, graph, wanted) for p in items(got, wanted)]
    each_once((v for p in parts for v in p), graph)
    mine, right = ({v: set(p) for p in each for v in p} for each in (parts, expected))
    for v, w in product(graph, repeat=2):
        if w in right[v] - mine[v]:
            raise WrongError(f"It parts {v} and {w}, though each can reach the other.")
        if w in mine[v] - right[v] and not graphs.shortest_path(graph, v, w):
            raise WrongError(f"It puts {v} with {w}, but no path leads from {v} to {w}.")


def traversal(case: Case, expected: Any, got: Any) -> None:
    order = list(got) if isinstance(got, str) else items(got, "a list of names", True)
    order = nodes([getattr(v, "name", v) for v in order], expected, "a list of names")
    each_once(order, expected)
    for place, (mine, right) in enumerate(zip(order, expected, strict=True), 1):
        require(mine == right, f"Number {place} in the order should be {right}, not {mine}.")


def ancestor_test(case: Case, expected: Any, got: Any) -> None:
    if not callable(got):
        raise unexpected(got, "a function of two names")
    for v, w in product([node.name for node in tree_nodes(case["tree"])][:9], repeat=2):
        right, mine = expected(v, w), got(v, w)
        own = " A node counts as its own ancestor." * (v == w)
        require(
            bool(mine) == right, f"Its test gives {brief(mine)} for ({v}, {w}), not {right}.{own}"
        )
