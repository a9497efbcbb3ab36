"""Reading and testing the answers of a search for cheapest paths: a path, its cost, or both."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from math import inf, isclose
from typing import Any

from graphgames.checking.answers import is_nothing, is_number, part, require
from graphgames.checking.canvas import Canvas
from graphgames.checking.graph_answers import checked_path, mark_path
from graphgames.inputs.kinds import Case
from graphgames.support.text import amount, chain


def path_and_cost(got: Any) -> tuple[Any, Any]:
    """By name, as a pair either way round, or alone. What is not given is None."""
    if is_number(got):
        return None, got
    if part(got, "cost") is not None or part(got, "path") is not None:
        return part(got, "path"), part(got, "cost")
    if isinstance(got, tuple | list) and 2 <= len(got) <= 3 and not all(map(is_number, got)):
        lists = [x for x in got if x is None or isinstance(x, list | tuple)]
        if lists:
            return lists[0], next(filter(is_number, got), None)
    is_no_path = isinstance(got, tuple) and inf in got
    return (None, inf) if is_no_path else (got, None)


def cost_of(graph: Mapping[Any, Any], path: Sequence[Any]) -> float:
    return float(sum(graph[v][w] for v, w in pairwise(path)))


def a_real_path(case: Case, exists: bool, got: Any) -> tuple[list[Any] | None, float]:
    """Its path, if it gives one, and its cost, which agree."""
    graph, start, goal = case["graph"], case["start"], case["goal"]
    path, cost = path_and_cost(got)
    if not exists and is_nothing(path):
        says_so = cost in (None, inf, -1) or not is_number(got) or cost >= 10**9
        require(says_so, f"No path leads from {start} to {goal}, but it gives the cost {cost}.")
        return None, inf
    if path is None and cost is not None and exists:
        require(0 <= cost < inf, f"It finds no path from {start} to {goal}, but there is one.")
        return None, cost
    path = checked_path(graph, start, goal, exists, path)
    total = cost_of(graph, path)
    require(cost is None or isclose(cost, total), f"Its path costs {amount(total)}, not {cost}.")
    return path, total


def any_cheapest_path(case: Case, least: float, got: Any) -> None:
    path, cost = a_real_path(case, least < inf, got)
    what = f"Its path, {chain(path)}, costs" if path else "It gives the cost"
    require(isclose(cost, least), f"{what} {amount(cost)}, but the cheapest costs {amount(least)}.")


def draw_path(canvas: Canvas) -> None:
    view = canvas.graph_view()
    for v, h in canvas.case.get("heuristic", {}).items():
        if v in view.graph:
            view.node(v).value.write(f"h={amount(h)}")
    with suppress(TypeError):
        if canvas.has_answer:
            canvas.light = list(mark_path(view, path_and_cost(canvas.answer)[0]).light)
    canvas.panels = [view.panel()]
