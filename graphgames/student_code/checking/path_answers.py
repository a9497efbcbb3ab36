"""The answers of a search from a start to a goal, in a graph or a maze: a path, or its length."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from math import isclose
from typing import Any, Literal

from graphgames.animation.story.judge import NOTHING, Answer, AnswerForm, Requirement
from graphgames.inputs.kinds import Case
from graphgames.student_code.checking.answers import (
    WrongError,
    a_bool,
    a_number,
    items,
    nodes,
    require,
)
from graphgames.student_code.checking.canvas import Canvas
from graphgames.student_code.checking.graph_answers import mark_path
from graphgames.student_code.checking.requirements import says_when_there_is_no
from graphgames.support.text import amount, chain, count

Promise = Literal["fewest edges", "least cost", "any path"]
MOST_PATHS = 20_000  # that are tried, to see whether a number is the length of some path


def ends_of(case: Case) -> tuple[Any, Any, Any]:
    """Return a case's graph, start and goal."""
    if maze := case.get("maze"):
        return maze.graph, maze.start, maze.goal
    return case["graph"], case["start"], case["goal"]


def path_in(case: Case, expected: Any) -> Any:
    """Return the path in the result of any of the course's searches, or NOTHING."""
    path = getattr(expected, "path", expected)
    if callable(path):
        path = path(case["goal"]) if case["goal"] in expected.distance else None
    return path or NOTHING


def _has_no_path(case: Case, expected: Any) -> bool:
    return bool(case.keys() & {"goal", "maze"}) and path_in(case, expected) is NOTHING


def _starts_at_the_goal(case: Case, _expected: Any) -> bool:
    return bool(case.keys() & {"goal", "maze"}) and ends_of(case)[1] == ends_of(case)[2]


REAL_PATH = Requirement("Finds a real path whenever there is one")
SHORTEST = Requirement("Finds a shortest path", 0.4)
CHEAPEST = Requirement("Finds a cheapest path", 0.3)
NO_PATH = says_when_there_is_no("path", 0.1, _has_no_path)
START_IS_GOAL = Requirement(
    "Handles a start that is the goal",
    0.1,
    _starts_at_the_goal,
    "the start is not the goal",
    must_be_shown=False,
)


def cost_of(graph: Mapping[Any, Any], path: Sequence[Any]) -> Any:
    return sum(graph[v][w] if isinstance(graph[v], dict) else 1 for v, w in pairwise(path))


def is_a_length(graph: Any, start: Any, goal: Any, length: float, by_cost: bool) -> bool:
    """Return whether some path has this cost, or this number of edges."""
    paths = [[start]]
    for _ in range(MOST_PATHS):
        if not paths:
            return False
        path = paths.pop()
        so_far = cost_of(graph, path) if by_cost else len(path) - 1
        if path[-1] == goal and isclose(so_far, length):
            return True
        if path[-1] != goal and so_far <= length:
            paths += ([*path, w] for w in graph[path[-1]] if w not in path)
    return True  # it has the benefit of the doubt


def require_a_path(graph: Any, start: Any, goal: Any, path: list[Any]) -> None:
    require(path, f"It gives an empty path from {start} to {goal}.")
    if (path[0], path[-1]) != (start, goal):
        raise WrongError(f"Its path runs from {path[0]} to {path[-1]}, not from {start} to {goal}.")
    for v, w in pairwise(path):
        if w not in graph[v]:
            raise WrongError(f"Its path jumps from {v} to {w}, and there is no such step.")


def read_a_path(got: Any, case: Case) -> list[Any]:
    steps = [tuple(v) if isinstance(v, list) else v for v in items(got, in_order=True)]
    return nodes(steps, ends_of(case)[0], True)


class PathForms:
    """The answer forms of a search that promises the fewest edges, the least cost or any path.

    The promise may be a function of the case, as it is for `search`.
    """

    def __init__(self, promise: Promise | Callable[[Case], Promise]) -> None:
        self.promise = promise if callable(promise) else lambda _: promise
        self.path = AnswerForm("path", "the path", path_in, self._test_a_path, read_a_path)
        self.cost = AnswerForm("cost", "the path's cost", self._cost, self._test_a_cost, a_number)
        self.edges = self.length("the number of edges on the path", 0)

    def answer(self, *main: AnswerForm) -> Answer:
        """Return the Answer that has these forms first, and is drawn as a path on its graph."""
        return Answer([*main, *self.others()], draw_path, is_unique=False, sought="path")

    def length(self, words: str, more: int) -> AnswerForm:
        """Make a form that counts a path's edges, and this many `more`."""

        def right(case: Case, expected: Any) -> Any:
            path = path_in(case, expected)
            return path if path is NOTHING else len(path) - 1 + more

        def test(case: Case, expected: Any, got: Any) -> None:
            least = right(case, expected)
            if got != least:
                is_real = is_a_length(*ends_of(case), got - more, by_cost=False)
                complaint = f"It gives {amount(got)}, but the least is {least}."
                raise WrongError(complaint, SHORTEST if is_real else None)

        return AnswerForm(
            "length", words, right, test, a_number, standing="shown" if more else "usual"
        )

    def others(self) -> Iterator[AnswerForm]:
        """Yield the forms that look like a bug, or that answer less than is asked."""
        yield replace(
            self.path,
            words="the path from the goal back to the start",
            read=lambda got, case: read_a_path(got, case)[::-1],
            write=lambda path, _: path[::-1],
            standing="shown",
        )
        yield replace(
            self.path,
            words="the path without its start",
            read=lambda got, case: [ends_of(case)[1], *read_a_path(got, case)],
            write=lambda path, _: path[1:],
            standing="shown",
        )
        yield AnswerForm(
            "found",
            "whether there is a path",
            lambda case, expected: path_in(case, expected) is not NOTHING,
            _test_whether,
            a_bool,
            standing="usual",
            narrower="says only whether there is a path. The course asks for the path.",
            untested=(SHORTEST, CHEAPEST),
        )
        yield AnswerForm(
            "visited",
            "the nodes that it has visited",
            lambda case, _: [ends_of(case)[1]],
            lambda *_: None,
            lambda got, case: nodes(got, ends_of(case)[0]),
            standing="shown",
            is_extra=True,
        )

    def _test_a_path(self, case: Case, expected: Any, path: list[Any]) -> None:
        (graph, start, goal), best = ends_of(case), path_in(case, expected)
        require_a_path(graph, start, goal, path)
        promise = self.promise(case)
        if promise == "fewest edges" and len(path) > len(best):
            edges = count(len(path) - 1, "move" if "maze" in case else "edge")
            raise WrongError(f"Its path has {edges}, but a shortest has {len(best) - 1}.", SHORTEST)
        if promise == "least cost":
            cost, least = cost_of(graph, path), cost_of(graph, best)
            complaint = f"costs {amount(cost)}, but the cheapest costs {amount(least)}."
            require(isclose(cost, least), f"Its path, {chain(path)}, {complaint}", CHEAPEST)
        elif twice := [v for v in path if path.count(v) > 1]:
            raise WrongError(f"Its path passes through {twice[0]} more than once.")

    def _cost(self, case: Case, expected: Any) -> Any:
        path = path_in(case, expected)
        return path if path is NOTHING else cost_of(ends_of(case)[0], path)

    def _test_a_cost(self, case: Case, expected: Any, got: Any) -> None:
        least = self._cost(case, expected)
        if not isclose(got, least):
            is_real = is_a_length(*ends_of(case), got, by_cost=True)
            complaint = f"It gives the cost {amount(got)}, but"
            if self.promise(case) == "least cost":
                about = CHEAPEST if is_real else None
                raise WrongError(f"{complaint} the cheapest costs {amount(least)}.", about)
            require(is_real, f"{complaint} no path costs that.")


def _test_whether(case: Case, expected: Any, got: bool) -> None:
    exists = path_in(case, expected) is not NOTHING
    require(got == exists, f"It says {got}, but there is {'a' if exists else 'no'} path.")


def draw_path(canvas: Canvas) -> None:
    view = canvas.graph_view()
    canvas.light = list(mark_path(view, canvas.parts.get("path")).light)
    canvas.panels = [view.panel()]
