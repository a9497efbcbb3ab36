"""Judging a depth-first search, for which any order of the neighbours will do."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import networkx as nx

from graphgames.animation.story.judge import (
    Answer,
    AnswerForm,
    Convention,
    Judge,
    Method,
    Requirement,
)
from graphgames.inputs.kinds import Case
from graphgames.student_code.checking.answers import WrongError, each_once, require
from graphgames.student_code.checking.graph_answers import (
    NO_PATH,
    REAL_PATH,
    START_IS_GOAL,
    PathForms,
    ancestors,
    checked_parents,
    draw_search,
    edges_of,
    order_form,
    parent_forms,
    reached_from,
    require_edges_to_each,
    start_of,
    table_forms,
)
from graphgames.support.text import listed
from graphgames.topics.breadth_first import CASES_FROM_A_START, TO_A_GOAL, reached_form

_MUST_START_AGAIN = "A search that runs out must start again, until every node is marked."
POSSIBLE = Requirement("Gives each reachable node once, in a possible order or tree")
DEPTH_FIRST = Requirement("Goes as deep as it can before it backs up", 0.45)
STARTS_AGAIN = Requirement(
    "Starts again until every node is marked",
    0.15,
    lambda case, _: len(reached_from(case["graph"], start_of(case))) < len(case["graph"]),
)


def _only_what_is_reached(case: Case) -> Case:
    graph, reached = case["graph"], reached_from(case["graph"], start_of(case))
    return case | {"graph": {v: graph[v] for v in graph if v in reached}}


def _test_an_order(case: Case, _expected: Any, order: list[Any]) -> None:
    graph, start = case["graph"], start_of(case)
    require(order[:1] == [start], f"The search must begin at {start}.")
    if missing := [v for v in graph if v not in order]:
        complaint = f"It never reaches {listed(missing)}."
        if not any(v in graph[w] for v in missing for w in order):
            complaint += f" {_MUST_START_AGAIN}"
        raise WrongError(complaint)
    each_once(order, graph)
    require_edges_to_each(graph, order, reached_from(graph, start))
    stack: list[Any] = []
    for i, v in enumerate(order):
        while stack and v not in graph[stack[-1]]:
            above = stack.pop()
            if left := [w for w in graph[above] if w not in order[:i]]:
                why = f"{above} still has an unmarked neighbour, {listed(left[:1])}"
                raise WrongError(
                    f"It goes to {v} while {why}, so that is not depth-first.", DEPTH_FIRST
                )
        stack.append(v)


def _test_prenums(case: Case, expected: Any, prenum: dict[Any, Any]) -> None:
    require(sorted(prenum.values()) == [*range(1, len(prenum) + 1)], "prenum must count 1, 2, 3…")
    _test_an_order(case, expected, sorted(prenum, key=prenum.__getitem__))


def _test_parents(case: Case, _expected: Any, got: dict[Any, Any]) -> None:
    graph, start = case["graph"], start_of(case)
    parent = checked_parents(graph, got)
    require(start not in parent, f"{start} is the start, so it has no parent.")
    missing = [v for v in reached_from(graph, start) if start not in ancestors(parent, v)]
    require(not missing, f"Its parents do not lead from {listed(missing, 4)} to the start.")
    mentioned = {*got, *parent.values()}  # a root may be left out, but not both ends of an edge
    for v, w in edges_of(graph):
        if v != w and v in graph[w] and not {v, w} & mentioned:
            raise WrongError(f"It never reaches {v} and {w}. {_MUST_START_AGAIN}")
        if v in graph[w] and v not in ancestors(parent, w) and w not in ancestors(parent, v):
            complaint = f"In its forest, {v}–{w} joins two branches or trees, as no edge can."
            raise WrongError(complaint, DEPTH_FIRST)


def _with_many_routes() -> Iterator[list[Case]]:
    """Yield a graph in which two long routes leave the start for the goal, and then eight do."""
    cases = []
    for joined in (2, 8):
        graph = nx.Graph([("S", f"{route}0") for route in "ABCDEFHI"[:joined]])
        for route in "ABCDEFHI":
            nx.add_path(graph, [*(f"{route}{step}" for step in range(12)), "G"])
        cases.append({"graph": nx.to_dict_of_lists(graph), "start": "S", "goal": "G"})
    yield cases


_ANY_PATH = PathForms("any path")
_FOLLOWS_ONE_ROUTE = Method(
    _with_many_routes,
    lambda two, eight: eight.lines - two.lines < 250,
    "Its paths are real, but it explores many routes at once, so it is not depth-first.",
)
_TO_A_GOAL = replace(
    TO_A_GOAL.with_forms([_ANY_PATH.path, *_ANY_PATH.others()]),
    requirements=[
        REAL_PATH,
        replace(DEPTH_FIRST, method=_FOLLOWS_ONE_ROUTE),
        NO_PATH,
        START_IS_GOAL,
    ],
)
_PRENUM = AnswerForm("prenum", "each node's prenum", lambda _, found: found.prenum, _test_prenums)
_ONLY_WHAT_IS_REACHED = Convention(
    "searches only what the start reaches. The course's search then starts again, until every "
    "node is marked.",
    _only_what_is_reached,
)
DFS = Judge(
    [POSSIBLE, DEPTH_FIRST, STARTS_AGAIN],
    Answer(
        [
            order_form("the nodes in the order that they are marked", _test_an_order),
            next(table_forms(_PRENUM, lambda number, _: type(number) is int)),
            *parent_forms(_test_parents, may_differ=True),
            reached_form(DEPTH_FIRST, STARTS_AGAIN),
        ],
        partial(draw_search, "prenum"),
        is_unique=False,
    ),
    CASES_FROM_A_START,
    conventions=[_ONLY_WHAT_IS_REACHED],
    alternatives=[_TO_A_GOAL],
    ready_made=r"\w*dfs\w*",
)
