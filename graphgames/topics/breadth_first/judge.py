"""Within a level, any order will do."""

from collections.abc import Iterator
from itertools import pairwise
from math import inf
from typing import Any

from graphgames.checking.answers import each_once, is_number, nodes, require, same_labels
from graphgames.checking.graph_answers import (
    ancestors,
    checked_parents,
    checked_path,
    search_parts,
    start_of,
)
from graphgames.inputs import small_graphs
from graphgames.inputs.kinds import Case
from graphgames.story.topic import Translation
from graphgames.support.text import count


def level_by_level(case: Case, expected: Any, got: Any) -> None:
    parts, distance = search_parts(got, "distance"), expected.distance
    if "distance" in parts:
        reached = {v: d for v, d in parts["distance"].items() if d not in (None, inf, -1)}
        same_labels(reached, distance, "distance")
    if "order" in parts:
        order = nodes(parts["order"], case["graph"], "the nodes in order, or their distances", True)
        each_once(order, distance, ", which the start cannot reach")
        for v, w in pairwise(order):
            complaint = f"It puts {v} before {w}, which is nearer the start."
            require(distance[v] <= distance[w], complaint)
    if "parent" in parts:
        parent = checked_parents(case["graph"], parts["parent"])
        depths = {v: len(ancestors(parent, v)) - 1 for v in [start_of(case), *parent]}
        same_labels(depths, distance, "depth in the tree")


def any_shortest_path(case: Case, expected: Any, got: Any) -> None:
    if path := checked_path(case["graph"], case["start"], case["goal"], expected is not None, got):
        edges = count(len(path) - 1, "edge")
        complaint = f"Its path has {edges}, but a shortest has {len(expected) - 1}."
        require(len(path) == len(expected), complaint)


def _a_length(got: Any, _case: Case) -> Any:
    if got is not None and not is_number(got):
        raise ValueError
    return None if got in (-1, inf) else got


def _same_length(case: Case, expected: Any, got: Any) -> None:
    least = expected and len(expected) - 1
    right = "there is no path"
    if expected is not None:
        right = f"a shortest path has {count(least, 'edge')}"
    require(got == least, f"It gives the length {got}, but {right}.")


ITS_LENGTH = Translation("the path's length", _a_length, _same_length)
FIRST_OF_ALL = Translation(
    "paths, of which the first counts", lambda got, _: got[0] if got else None
)


def graphs_of_both_sorts() -> Iterator[Case]:
    cases: list[Case] = [
        {"graph": graph, "start": start, "goal": goal}
        for directed in (False, True)
        for graph, (start, goal) in small_graphs.listed(directed, ends=2, always=True)
    ]
    return iter(sorted(cases, key=lambda case: len(case["graph"])))
