"""check: whether a reader's function is right, and if not, the smallest input that shows it."""

import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from numbers import Real
from typing import Any

from graphgames.checking import leaked_state, misfit
from graphgames.checking.budget import Budget, blank_in, quietly
from graphgames.checking.examining import Examiner
from graphgames.checking.fixing import topic_to_check
from graphgames.checking.forms.places import Surroundings
from graphgames.checking.probing import Prober
from graphgames.checking.report import Report
from graphgames.inputs.kinds import Case
from graphgames.player.animate import written_function
from graphgames.recording.reach import with_helpers
from graphgames.story.topic import Topic
from graphgames.support.errors import InputError
from graphgames.support.runaway import Guard
from graphgames.support.snapshot import Snapshot
from graphgames.support.text import glimpse


def check(
    function: Callable[..., Any],
    like: Callable[..., Any],
    *,
    lenient: bool = False,
    seconds: float | None = None,
    cases: Iterable[Any] = (),
) -> Report:
    """Try your version of an algorithm of the course on many inputs, the smallest first.

    It works out how to call your function and where its answer is, and accepts any right answer.
    With `lenient`, so is one that is right by a usual convention other than the course's. `seconds`
    limits the whole check, and `cases` are further inputs, each a tuple of the course's arguments.
    """
    inner, topic = written_function(function, "check"), topic_to_check(like)
    if not isinstance(lenient, bool):
        raise InputError(f"lenient must be True or False, not {glimpse(lenient)}.")
    if seconds is not None and not (isinstance(seconds, Real) and float(seconds) > 0):
        raise InputError(f"seconds is {glimpse(seconds)}. Give a number above 0, or None.")
    further = _further_cases(topic, cases)
    for helper in with_helpers(inner, [getattr(function, "__self__", None)]):
        if line := blank_in(helper):
            advice = f"Fill in or delete the line “{line}”, and run the cell again."
            return Report("not started", advice)
    around, slots = Surroundings(function, inner), leaked_state.slots_of(inner)
    with quietly():
        usual = list(topic.cases())  # before the clock starts, since the first time may be slow
    deadline = time.monotonic() + (seconds or float("inf"))
    before = Snapshot([getattr(around.instance, "__dict__", None), *around.samples()])
    try:
        with quietly(), Guard(seconds).watching() as guard:
            report = _verdict(around, topic, usual, further, Budget(guard), slots, deadline)
    finally:
        leaked_state.restore(slots)
        before.restore()
    return report._lenient() if lenient else report


def _verdict(
    around: Surroundings,
    topic: Topic,
    usual: list[Case],
    further: list[Case],
    budget: Budget,
    slots: list[leaked_state.Slot],
    deadline: float,
) -> Report:
    probers = []
    for judge in (topic.judge, *topic.judge.alternatives):
        posed = replace(topic, judge=judge) if judge is not topic.judge else topic
        listed = usual if posed is topic else list(posed.cases())
        probers.append(prober := Prober(around, posed, listed, budget, slots, deadline))
        if (fit := prober.best()) and (fit.is_perfect or fit.is_the_courses):
            break
    prober, fit = misfit.likeliest(probers)
    leaked_state.restore(slots)
    if fit is None:
        return misfit.report(probers)
    cases = prober.cases_for(fit.trial)
    further = further if prober is probers[0] else []
    return Examiner(fit.trial, cases, further, slots, deadline).report(fit.failures)


def _further_cases(topic: Topic, cases: Iterable[Any]) -> list[Case]:
    if isinstance(cases, str | dict) or not isinstance(cases, Iterable):
        raise InputError(
            f"cases is {glimpse(cases)}. Give a list, with a tuple of arguments for each."
        )
    found = []
    for number, given in enumerate(cases, 1):
        try:
            found.append(_as_a_case(topic, given))
        except (InputError, TypeError) as error:
            raise InputError(f"Case {number} does not fit {topic.name}: {error}") from None
    return found


def _as_a_case(topic: Topic, given: Any) -> Case:
    """From arguments by name, a tuple of them, or a lone one."""
    args, kwargs = given if isinstance(given, tuple) else (given,), {}
    if isinstance(given, dict) and given and given.keys() <= topic.inputs.keys():
        args, kwargs = (), given
    coerced = topic.coerce(*args, **kwargs)
    return {
        name: topic.inputs[name].as_a_case(value, coerced[name], coerced)
        for name, value in topic.signature.bind(*args, **kwargs).arguments.items()
        if value is not None
    }
