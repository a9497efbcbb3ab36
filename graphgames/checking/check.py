"""check: the smallest input on which a reader's function goes wrong."""

import copy
import inspect
from collections.abc import Callable, Mapping
from contextlib import nullcontext, suppress
from typing import Any

import networkx as nx

from graphgames.checking import leaked_state
from graphgames.checking.budget import blank_in, quietly
from graphgames.checking.canvas import answer_scene
from graphgames.checking.report import Report
from graphgames.checking.trial import Failure, Trial
from graphgames.inputs.kinds import Case, Kind
from graphgames.own_code.roles import known_topic, role_kinds, roles_of
from graphgames.player.animate import animate, written_function
from graphgames.player.movie import Movie
from graphgames.recording.recorder import MAX_STEPS
from graphgames.support.errors import InputError
from graphgames.support.text import brief, listed, shorten

MOST_LINES = 12_000_000  # a slow function is tried on fewer inputs
TRIED_TWICE = 5
STEPS_IN_A_REPORT = 1_000


def check(function: Callable[..., Any], like: Callable[..., Any]) -> Report:
    """Try your version of an algorithm of the course on many inputs, the smallest first.

    Any right answer is accepted, in any sensible container. The report is true if all were right.
    """
    inner, topic = written_function(function, "check"), known_topic(like)
    for helper in leaked_state.with_helpers(inner):
        if line := blank_in(helper):
            return Report(
                "waiting", f"Fill in or delete the line “{line}”, and run the cell again."
            )
    slots = leaked_state.slots_of(inner)
    try:
        with quietly():
            return _verdict(Trial(function, topic), inner.__name__, slots)
    finally:
        leaked_state.restore(slots)


def _verdict(trial: Trial, title: str, slots: list[leaked_state.Slot]) -> Report:
    failure, tried = _first_failure(trial)
    if failure is None:
        return Report("passed", f"{title} is right on all {tried:,} inputs tried.")
    if isinstance(failure.attempt.error, NotImplementedError):
        return Report("waiting", f"{title} raises NotImplementedError. Write it first.")
    failure, case = _kept(failure), failure.case
    if names := leaked_state.to_blame(slots, lambda: trial.failure(case) is None):
        complaint = (
            f"It keeps {listed(names)} from one call to the next, and goes wrong when it is called "
            "again. Make that afresh in each call, not in a default argument or outside the "
            "function."
        )
        return _report(trial, failure._replace(complaint=complaint), title)
    return _report(trial, _shrunk(trial, failure, slots), title)


def _first_failure(trial: Trial) -> tuple[Failure | None, int]:
    """A case with an optional argument is tried only if the function takes that."""
    roles, tried = set(roles_of(trial.function, trial.topic).values()), 0
    needs = next(trial.topic.cases()).keys()
    if roles and (lacking := [role for role in needs if role not in roles]):
        raise InputError(
            f"{brief(trial.function)} has no parameter for {listed(lacking)}. "
            f"Like {trial.topic.name}, it must take {listed(needs)}."
        )
    cases = list(trial.topic.cases())
    parameters = inspect.signature(trial.function).parameters
    required = {
        r
        for n, r in roles_of(trial.function, trial.topic).items()
        if parameters[n].default is inspect.Parameter.empty
    }
    if "goal" in required and any("goal" in case for case in cases):
        cases = [case for case in cases if "goal" in case]
    for case in cases:
        if case.keys() - needs <= roles and trial.budget.lines < MOST_LINES:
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
    if trial.budget.lines >= MOST_LINES:
        return failure
    for case in trial.smaller(failure.case):
        leaked_state.restore(slots)
        if smaller := trial.failure(case):
            return _shrunk(trial, _kept(smaller), slots)
    return failure


def _report(trial: Trial, failure: Failure, title: str) -> Report:
    (case, expected, attempt, complaint), topic = failure, trial.topic

    def replay(brief_run: bool = False) -> Movie:
        _, call = trial.arguments(case)
        steps = STEPS_IN_A_REPORT if brief_run else MAX_STEPS
        slots = leaked_state.slots_of(written_function(trial.function))
        try:
            with quietly() if brief_run else nullcontext():
                return animate(
                    trial.function, *call.args, like=topic.function, max_steps=steps, **call.kwargs
                )
        finally:
            leaked_state.restore(slots)

    right = "Expected" if topic.judge.is_unique else "One right answer"
    wanted = _answer(topic.judge.comparable(expected, attempt.result))
    facts = [("The smallest failing call", f"{title}({_arguments(trial, case)})"), (right, wanted)]
    scenes = [answer_scene(topic, case, right, expected, wanted)]
    if attempt.error is None and not attempt.stopped:
        facts.append(("Yours", _answer(attempt.result)))
        scenes.append(answer_scene(topic, case, "Yours", attempt.result, _answer(attempt.result)))
    report = Report("failed", complaint, facts, scenes, replay)
    report.args, report.expected = trial.arguments(case)[1].args, expected
    report.got = attempt.error or attempt.result
    return report


def _arguments(trial: Trial, case: Case) -> str:
    """As they could be typed in a cell."""
    roles, kinds = roles_of(trial.function, trial.topic), role_kinds(trial.topic)
    return ", ".join(
        f"{name}={(kinds[roles[name]] if name in roles else Kind()).code(value)}"
        for name, value in trial.arguments(case)[1].arguments.items()
    )


def _answer(value: Any) -> str:
    if isinstance(value, Exception):
        return "an error, or None"
    if isinstance(value, nx.Graph):
        value = nx.to_dict_of_lists(value)
    if callable(value):
        return "a function of two names"
    return shorten(brief(dict(value) if isinstance(value, Mapping) else value, 4), 200)
