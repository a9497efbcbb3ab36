"""Judging the distances or any tree of cheapest paths, and with a goal, a path or its cost."""

from collections.abc import Iterator, Mapping
from itertools import product
from math import isclose
from typing import Any

from graphgames.animation.story.judge import NOTHING, Answer, AnswerForm, Cases, Judge, Requirement
from graphgames.inputs.kinds import Case, Graphs, NodeOf
from graphgames.student_code.checking.answers import (
    Canvas,
    WrongError,
    a_number,
    is_number,
    require,
    same_labels,
)
from graphgames.student_code.checking.graph_answers import (
    CHEAPEST,
    NO_PATH,
    START_IS_GOAL,
    UNREACHABLE,
    PathForms,
    ancestors,
    checked_parents,
    cost_of,
    distance_forms,
    draw_path,
    draw_search,
    is_a_length,
    parent_forms,
)
from graphgames.topics.breadth_first.judge import paths_form
from graphgames.topics.mazes.judge import on_a_grid

READY_MADE = r"\w*(shortest_path|dijkstra|astar|bellman_ford|floyd_warshall)\w*"
_ENDS = {"start": NodeOf("graph"), "goal": NodeOf("graph")}


def _with_and_without_a_goal(cases: Any, step: int) -> Iterator[Case]:
    for number, case in enumerate(cases):
        yield {"graph": case["graph"], "start": case["start"]}
        if number % step == 0 or len(case["graph"]) < 5:
            yield case


def _test_distances(case: Case, expected: Any, got: Mapping[Any, Any]) -> None:
    """Test every distance. With a goal, test only that, since the search may stop there."""
    graph, start, goal = case["graph"], case["start"], case.get("goal")
    wanted = {v: d for v, d in expected.distance.items() if goal in (None, v)}
    given = {v: d for v, d in got.items() if goal in (None, v)}
    try:
        same_labels(given, wanted, "distance")
    except WrongError as error:
        if given.keys() == wanted.keys() and all(map(is_number, given.values())):
            are_real = all(is_a_length(graph, start, *p, True) for p in given.items())
            error.about = CHEAPEST if are_real else None
        raise


def _test_parents(case: Case, expected: Any, got: Mapping[Any, Any]) -> None:
    parent = checked_parents(case["graph"], got)
    for v, least in expected.distance.items():
        if case.get("goal") in (None, v):
            path = ancestors(parent, v)[::-1]
            require(path[0] == case["start"], f"Its parents do not lead from {v} to the start.")
            if not isclose(cost := cost_of(case["graph"], path), least):
                complaint = (
                    f"Its parents give {v} a path that costs {cost}, but the least is {least}."
                )
                raise WrongError(complaint, CHEAPEST)


def _answer(case: Case) -> Any:
    """Run the course's search without the goal, so that every node has its distance."""
    from graphgames.topics.dijkstra import dijkstra

    return dijkstra(case["graph"], case["start"])


def _greatest(case: Case, expected: Any) -> Any:
    reaches_all = len(expected.distance) == len(case["graph"])
    return max(expected.distance.values()) if reaches_all else NOTHING


def _test_the_greatest(case: Case, expected: Any, got: Any) -> None:
    if not isclose(got, greatest := _greatest(case, expected)):
        graph, start = case["graph"], case["start"]
        is_real = got > greatest and any(is_a_length(graph, start, v, got, True) for v in graph)
        complaint = f"It gives {got}, but the furthest node is {greatest} away."
        raise WrongError(complaint, CHEAPEST if is_real else None)


def _either(table: AnswerForm, to_a_goal: AnswerForm) -> AnswerForm:
    """Make the form of a function whose goal is optional, and changes what it returns."""

    def chosen(case: Case) -> Any:
        return to_a_goal if "goal" in case else table

    return AnswerForm(
        table.name,
        f"{table.words}, or with a goal, {to_a_goal.words}",
        lambda case, expected: chosen(case).right(case, expected),
        lambda case, expected, got: chosen(case).test(case, expected, got),
        lambda got, case: chosen(case).read(got, case),
    )


def _draw(canvas: Canvas) -> None:
    if isinstance(canvas.answer, list):
        canvas.parts = {"path": canvas.answer}
    if "path" in canvas.parts:
        draw_path(canvas)
    else:
        canvas.parts = {name: x for name, x in canvas.parts.items() if isinstance(x, Mapping)}
        draw_search("distance", canvas)


_PATHS = PathForms("least cost")
_DISTANCES = list(distance_forms(_test_distances))
_PARENTS = list(parent_forms(_test_parents))
DIJKSTRA = Judge(
    [
        Requirement("Finds a real path or its cost, wherever there is one"),
        CHEAPEST,
        UNREACHABLE,
        NO_PATH,
        START_IS_GOAL,
    ],
    Answer(
        [
            *_DISTANCES,
            *_PARENTS,
            _PATHS.path,
            _PATHS.cost,
            *(
                _either(*pair)
                for pair in product([_DISTANCES[0], _PARENTS[0]], [_PATHS.path, _PATHS.cost])
            ),
            paths_form(_test_distances),
            AnswerForm(
                "greatest",
                "the greatest distance",
                _greatest,
                _test_the_greatest,
                a_number,
                standing="shown",
            ),
            *_PATHS.others(),
        ],
        _draw,
        sought="path",
        reference=_answer,
    ),
    Cases(
        usual=lambda: _with_and_without_a_goal(
            Graphs(weights="non-negative").small_cases("graph", _ENDS), 3
        ),
        hard=lambda: _with_and_without_a_goal(
            Graphs(weights="non-negative").hard_cases("graph", _ENDS), 1
        ),
    ),
    alternatives=[on_a_grid()],
    ready_made=READY_MADE,
)
