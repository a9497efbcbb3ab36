"""check: the smallest input on which a reader's function goes wrong."""

import copy
from collections.abc import Callable, Mapping
from contextlib import nullcontext, suppress
from dataclasses import is_dataclass, replace
from typing import Any

import networkx as nx

from graphgames.checked.roles import known_algorithm, roles_of
from graphgames.checking import cases, leaked_state
from graphgames.checking.answers import is_number
from graphgames.checking.budget import blank_in, quietly
from graphgames.checking.judge_graphs import search_parts
from graphgames.checking.pictures import NO_ANSWER, Canvas
from graphgames.checking.report import Report
from graphgames.checking.trial import Failure, Trial
from graphgames.drawing.scene import Scene
from graphgames.inputs.mazes import Maze
from graphgames.player.animate import animate, written_function
from graphgames.player.movie import Movie
from graphgames.recording.recorder import MAX_STEPS
from graphgames.support.errors import InputError
from graphgames.support.text import brief, listed, shorten

MOST_LINES = 12_000_000  # a slow function is tried on fewer inputs
TRIED_TWICE = 5
STEPS_IN_A_REPORT = 1_000
_OPTIONAL = {"start", "repeat", "depth"}


def check(function: Callable[..., Any], like: Callable[..., Any]) -> Report:
    """Try your version of an algorithm of the course on many inputs, the smallest first.

    Any right answer is accepted, in any sensible container. The report is true if all were right.
    """
    inner, like = written_function(function, "check"), known_algorithm(like)
    for line in filter(None, map(blank_in, leaked_state.with_helpers(inner))):
        return Report("waiting", f"Fill in or delete the line “{line}”, and run the cell again.")
    trial, slots = Trial(function, like), leaked_state.slots_of(inner)
    try:
        with quietly():
            failure, tried = _first_failure(trial)
            if failure is None:
                return Report("passed", f"{inner.__name__} is right on all {tried:,} inputs tried.")
            if isinstance(failure.attempt.error, NotImplementedError):
                return Report(
                    "waiting", f"{inner.__name__} raises NotImplementedError. Write it first."
                )
            failure = _kept(failure)
            case = failure.case
            if names := leaked_state.to_blame(slots, lambda: trial.failure(case) is None):
                complaint = (
                    f"It keeps {listed(names)} from one call to the next, "
                    "and goes wrong when it is "
                    "called again. Make that afresh in each call, not in a default argument or "
                    "outside the function."
                )
                return _report(trial, failure._replace(complaint=complaint), inner.__name__)
            return _report(trial, _shrunk(trial, failure, slots), inner.__name__)
    finally:
        leaked_state.restore(slots)


def _first_failure(trial: Trial) -> tuple[Failure | None, int]:
    roles, tried = set(roles_of(trial.function, trial.like).values()), 0
    needs = next(trial.rule.cases()).keys()
    if roles and (lacking := [role for role in needs if role not in roles]):
        raise InputError(
            f"{brief(trial.function)} has no parameter for {listed(lacking)}. "
            f"Like {trial.like.__name__}, it must take {listed(needs)}."
        )
    for case in trial.rule.cases():
        if (case.keys() - needs) & _OPTIONAL <= roles and trial.budget.lines < MOST_LINES:
            tried += 1
            for _ in range(2 if tried <= TRIED_TWICE else 1):
                if failure := trial.failure(case):
                    return failure, tried
    return None, tried


def _kept(failure: Failure) -> Failure:
    """The answer as it was, since the function may still hold it and change it."""
    with suppress(Exception):
        result = copy.deepcopy(failure.attempt.result)
        return failure._replace(attempt=failure.attempt._replace(result=result))
    return failure


def _shrunk(trial: Trial, failure: Failure, slots: list[leaked_state.Slot]) -> Failure:
    for case in cases.smaller(failure.case) if trial.budget.lines < MOST_LINES else ():
        leaked_state.restore(slots)
        if smaller := trial.failure(case):
            return _shrunk(trial, _kept(smaller), slots)
    return failure


def _report(trial: Trial, failure: Failure, title: str) -> Report:
    case, expected, attempt, complaint = failure

    def replay(brief_run: bool = False) -> Movie:
        _, call = trial.arguments(case)
        steps = STEPS_IN_A_REPORT if brief_run else MAX_STEPS
        slots = leaked_state.slots_of(written_function(trial.function))
        try:
            with quietly() if brief_run else nullcontext():
                return animate(
                    trial.function, *call.args, like=trial.like, max_steps=steps, **call.kwargs
                )
        finally:
            leaked_state.restore(slots)

    _, call = trial.arguments(case)
    given = ", ".join(f"{name}={_written(value)}" for name, value in call.arguments.items())
    right = "Expected" if trial.rule.is_unique else "One right answer"
    alike = _in_the_form_of(attempt.result, expected)
    has_answer = attempt.error is None and not attempt.stopped
    facts = [("The smallest failing call", f"{title}({given})"), (right, _answer(alike))]
    facts += [("Yours", _answer(attempt.result))] * has_answer
    scenes = [_scene(trial, case, right, expected, _answer(alike))]
    if has_answer:
        scenes.append(_scene(trial, case, "Yours", attempt.result, _answer(attempt.result)))
    report = Report("failed", complaint, facts, scenes, replay)
    report.args, report.expected = call.args, expected
    report.got = attempt.error or attempt.result
    return report


def _written(value: Any) -> str:
    """As it could be typed in a cell."""
    if isinstance(value, nx.Graph):
        return f"gg.graph({nx.to_dict_of_lists(value)}{', directed=True' * value.is_directed()})"
    if isinstance(value, Maze):
        return f"gg.maze({str(value)!r})"
    text = "game.rating" if callable(value) else repr(value)
    return (
        f"gg.{text}" if text.startswith(("tree(", "GameTree(", "Nim(", "FibonacciNim(")) else text
    )


def _in_the_form_of(got: Any, expected: Any) -> Any:
    """Of a result with several parts, just those that the reader's function gives."""
    if not is_dataclass(expected):
        return expected
    parts = {
        k: v
        for k, v in vars(expected).items()
        if k not in ("nodes", "leaves", "exact") and k[0] != "_"
    }
    if "exact" in vars(expected):
        return parts["move"]
    if is_number(got):
        return next((parts[k] for k in ("value", "cost", "rating") if k in parts), parts)
    if isinstance(got, Mapping) and "order" in parts:
        return parts[next(reversed(search_parts(got, list(parts)[-1])))]
    if "order" in parts and not hasattr(got, "order"):
        return parts["order"]
    return parts


def _answer(value: Any) -> str:
    if isinstance(value, Exception):
        return "an error, or None"
    if isinstance(value, nx.Graph):
        value = nx.to_dict_of_lists(value)
    if callable(value):
        return "a function of two names"
    return shorten(brief(dict(value) if isinstance(value, Mapping) else value, 4), 200)


def _scene(trial: Trial, case: cases.Case, title: str, answer: Any, caption: str) -> Scene:
    """An answer that cannot be drawn leaves the input bare."""
    try:
        trial.rule.paint(canvas := Canvas(trial.like.__name__, case, answer))
    except Exception:
        trial.rule.paint(canvas := Canvas(trial.like.__name__, case, NO_ANSWER))
    board = canvas.board
    board.add_step(caption, lit=canvas.lit)
    panels = [replace(panel, hint="") for panel in canvas.panels]
    return Scene(title, panels, board.steps, board.used(canvas.legend))
