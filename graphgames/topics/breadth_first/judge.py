"""Judging a shortest path, and a breadth-first search, whose levels may be in any order."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any

from graphgames.algorithms import breadth_first as plain
from graphgames.animation.story.judge import Answer, AnswerForm, Cases, Judge, Requirement
from graphgames.inputs import small_graphs
from graphgames.inputs.kinds import Case, Graphs, NodeOf
from graphgames.student_code.checking.answers import (
    WrongError,
    each_once,
    items,
    nodes,
    require,
    same_labels,
)
from graphgames.student_code.checking.forms import of_type
from graphgames.student_code.checking.graph_answers import (
    NO_PATH,
    REACHES,
    REAL_PATH,
    SHORTEST,
    START_IS_GOAL,
    UNREACHABLE,
    PathForms,
    ancestors,
    checked_parents,
    cost_of,
    distance_forms,
    draw_search,
    in_order,
    is_a_length,
    order_form,
    parent_forms,
    reached_from,
    require_a_path,
    require_edges_to_each,
    start_of,
)
from graphgames.topics.mazes.judge import on_a_grid

READY_MADE = r"\w*(shortest_path|dijkstra|astar|bellman_ford|bfs)\w*"
BY_LEVELS = Requirement("Goes level by level", 0.5)
_UNREACHED = ", which the start cannot reach"


def _test_an_order(case: Case, expected: Any, order: list[Any]) -> None:
    distance = expected.distance
    each_once(order, distance, _UNREACHED)
    require(order[0] == start_of(case), f"The search must begin at {start_of(case)}.")
    require_edges_to_each(case["graph"], order, distance)
    for v, w in pairwise(order):
        if distance[v] > distance[w]:
            raise WrongError(f"It puts {v} before {w}, which is nearer the start.", BY_LEVELS)


def _test_distances(
    case: Case, expected: Any, got: Mapping[Any, Any], label: str = "distance"
) -> None:
    try:
        same_labels(got, expected.distance, label)
    except WrongError as error:
        is_real = partial(is_a_length, case["graph"], start_of(case), by_cost=False)
        if got.keys() == expected.distance.keys() and all(is_real(v, got[v]) for v in got):
            error.about = BY_LEVELS
        raise


def _test_parents(case: Case, expected: Any, got: Mapping[Any, Any]) -> None:
    parent = checked_parents(case["graph"], got)
    depths = {v: len(ancestors(parent, v)) - 1 for v in [start_of(case), *parent]}
    _test_distances(case, expected, depths, "depth in the tree")


def _levels(_case: Case, expected: Any) -> list[list[Any]]:
    depths = range(max(expected.distance.values()) + 1)
    return [[v for v in expected.order if expected.distance[v] == depth] for depth in depths]


def _test_levels(case: Case, expected: Any, levels: list[list[Any]]) -> None:
    each_once((v for level in levels for v in level), expected.distance, _UNREACHED)
    _test_distances(
        case, expected, {v: d for d, level in enumerate(levels) for v in level}, "level"
    )


def _read_groups(got: Any, case: Case) -> list[list[Any]]:
    return [nodes(group, case["graph"]) for group in items(got, in_order=True)]


def _paths(_case: Case, expected: Any) -> dict[Any, list[Any]]:
    parent = {v: p for v, p in expected.parent.items() if p is not None}
    return {v: ancestors(parent, v)[::-1] for v in expected.order}


def _read_paths(got: Any, case: Case) -> dict[Any, list[Any]]:
    return {v: in_order(path, case) for v, path in got.items() if path}


def paths_form(test: Any) -> AnswerForm:
    """Make the form that is a dict of paths. `test` is given a dict of their costs."""

    def test_each(case: Case, expected: Any, paths: dict[Any, list[Any]]) -> None:
        for v, path in paths.items():
            require_a_path(case["graph"], start_of(case), v, path)
        test(case, expected, {v: cost_of(case["graph"], path) for v, path in paths.items()})

    words = "a dict of the path to each node"
    return AnswerForm("paths", words, _paths, test_each, _read_paths, standing="usual")


def reached_form(*untested: Requirement) -> AnswerForm:
    """Make the form that is only the set of the nodes that the start reaches."""
    return AnswerForm(
        "reached",
        "the set of the nodes that it reaches",
        lambda case, _: set(reached_from(case["graph"], start_of(case))),
        read=of_type(set, frozenset),
        standing="shown",
        untested=untested,
    )


def _directed_graphs(_examples: Sequence[Case]) -> Iterator[Case]:
    for graph, (start,) in small_graphs.listed(directed=True, ends=1, always=True):
        yield {"graph": graph, "start": start}


def _graphs_of_both_sorts() -> list[Case]:
    cases: list[Case] = [
        {"graph": graph, "start": start, "goal": goal}
        for directed in (False, True)
        for graph, (start, goal) in small_graphs.listed(directed, ends=2, always=True)
    ]
    return sorted(cases, key=lambda case: len(case["graph"]))


def two_ways_round() -> Iterator[Case]:
    for graph, start, goal in small_graphs.with_two_routes():
        yield {"graph": graph, "start": start, "goal": goal}


def _hard_cases() -> Iterator[Case]:
    yield from two_ways_round()
    for graph, start, goal in small_graphs.long_paths():
        yield {"graph": graph, "start": start, "goal": goal}


_FORMS = PathForms("fewest edges")
_A_PATH = _FORMS.answer(
    _FORMS.path, _FORMS.edges, _FORMS.length("the number of nodes on the path", 1)
)
SHORTEST_PATH = Judge(
    [REAL_PATH, SHORTEST, NO_PATH, START_IS_GOAL],
    replace(_A_PATH, draw=None),  # the topic's mark_result draws it
    Cases(usual=_graphs_of_both_sorts, hard=_hard_cases),
    alternatives=[on_a_grid()],
    ready_made=READY_MADE,
)
# The alternative for a search that may also be given a goal.
TO_A_GOAL = Judge(
    SHORTEST_PATH.requirements,
    replace(_A_PATH, reference=lambda case: plain.shortest_path(**case)),
    Cases(
        usual=lambda: _graphs_of_both_sorts()[::3],
        hard=_hard_cases,
        inputs={"graph": Graphs(), "start": NodeOf(is_start=True), "goal": NodeOf()},
    ),
    ready_made=READY_MADE,
)


def _long_paths() -> Iterator[Case]:
    return ({"graph": graph, "start": start} for graph, start, _ in small_graphs.long_paths())


CASES_FROM_A_START = Cases(hard=_long_paths, rare=_directed_graphs)
BFS = Judge(
    [REACHES, BY_LEVELS, UNREACHABLE],
    Answer(
        [
            order_form("the nodes in the order of their visits", _test_an_order),
            *distance_forms(_test_distances),
            *parent_forms(_test_parents),
            AnswerForm(
                "levels", "the levels", _levels, _test_levels, _read_groups, standing="usual"
            ),
            paths_form(_test_distances),
            reached_form(BY_LEVELS),
        ],
        partial(draw_search, "distance"),
        is_unique=False,
    ),
    CASES_FROM_A_START,
    alternatives=[TO_A_GOAL],
    ready_made=READY_MADE,
)
