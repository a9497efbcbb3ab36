"""The distances, or any tree of cheapest paths. With a goal, a cheapest path or its cost."""

from collections.abc import Iterator, Mapping
from math import inf, isclose
from typing import Any

from graphgames.checking import path_answers
from graphgames.checking.answers import is_number, part, require, same_labels, unexpected
from graphgames.checking.canvas import Canvas
from graphgames.checking.graph_answers import ancestors, checked_parents, draw_search, search_parts
from graphgames.inputs.kinds import Case, NodeOf, WeightedGraphs
from graphgames.support.text import amount


def cases() -> Iterator[Case]:
    """Each without its goal, and every third with it too."""
    inputs = {"start": NodeOf("graph"), "goal": NodeOf("graph")}
    for number, case in enumerate(WeightedGraphs().small_cases("graph", inputs)):
        yield {"graph": case["graph"], "start": case["start"]}
        if number % 3 == 0 or len(case["graph"]) < 5:
            yield case


def _has_tables(got: Any) -> bool:
    if part(got, "distance", "parent") is not None:
        return True
    parts = got if isinstance(got, tuple) else [got]
    return any(isinstance(x, Mapping) and "path" not in x for x in parts)


def least_distances(case: Case, expected: Any, got: Any) -> None:
    goal = case.get("goal")
    if goal is not None and not _has_tables(got):
        path_answers.any_cheapest_path(case, expected.distance.get(goal, inf), got)
        return
    parts = search_parts(got, "distance") if _has_tables(got) else {}
    if not parts.keys() & {"distance", "parent"}:
        raise unexpected(got, "a dict of the distances, or of the parents")
    wanted = {v: d for v, d in expected.distance.items() if goal in (None, v)}
    if "distance" in parts:
        given = {v: d for v, d in parts["distance"].items() if goal in (None, v)}
        reached = {v: d for v, d in given.items() if is_number(d) and 0 <= d < 10**4}
        for v in wanted.keys() & given.keys():  # a student's floats may be off by rounding
            if is_number(given[v]) and isclose(given[v], wanted[v]):
                reached[v] = wanted[v]
        same_labels(reached, wanted, "distance")
    if "parent" in parts:
        parent = checked_parents(case["graph"], parts["parent"])
        for v, least in wanted.items():
            path = ancestors(parent, v)[::-1]
            require(path[0] == case["start"], f"Its parents do not lead from {v} to the start.")
            cost = path_answers.cost_of(case["graph"], path)
            complaint = f"Its parents give {v} a path that costs {amount(cost)}"
            require(isclose(cost, least), f"{complaint}, but the least is {amount(least)}.")


def comparable(expected: Any, got: Any) -> Any:
    if got is None or _has_tables(got):
        return expected.distance
    last = expected.order[-1]
    if isinstance(got, set):
        return expected.distance
    return expected.path(last), expected.distance[last]


def draw(canvas: Canvas) -> None:
    if canvas.has_answer and not _has_tables(canvas.answer):
        path_answers.draw_path(canvas)
    else:
        draw_search("distance", canvas)
