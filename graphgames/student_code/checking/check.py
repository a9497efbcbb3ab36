"""check: whether a student's function is right, and if not, the smallest input that shows it."""

import os
import random
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from numbers import Real
from types import CodeType
from typing import Any

from graphgames.animation.recording.source import written_function
from graphgames.animation.story.topic import Topic
from graphgames.inputs.kinds import Case
from graphgames.student_code.checking.budget import (
    Budget,
    StoppedByClockError,
    UnstoppableError,
    blank_in,
    has_no_body,
    quietly,
)
from graphgames.student_code.checking.examining import Examination, Runner
from graphgames.student_code.checking.examples import examples_of, signature_of
from graphgames.student_code.checking.forms import CheckedFunction
from graphgames.student_code.checking.guessing import Fit, Prober
from graphgames.student_code.checking.report import Report
from graphgames.student_code.checking.requirements import unmet
from graphgames.student_code.checking.search_problems import on_problems, problem_form
from graphgames.student_code.checking.specification import (
    topic_to_check,
    usual_cases,
    with_alternatives,
)
from graphgames.student_code.checking.starter import (
    Starter,
    interpretations,
    read_starter,
    why_none_fits,
)
from graphgames.student_code.checking.verdicts import VerdictWriter, could_not_call, likeliest
from graphgames.support.errors import InputError
from graphgames.support.limits import Guard
from graphgames.support.text import count, glimpse

LEAST_SECONDS = 5  # for one run, so that an endless loop is stopped by its lines and not the clock


def check(
    function: Callable[..., Any],
    like: Callable[..., Any],
    *,
    lenient: bool = False,
    seconds: float | None = None,
    cases: Iterable[Any] = (),
    starter: str | os.PathLike[str] | Callable[..., Any] | Starter | None = None,
) -> Report:
    """Try your version of an algorithm of the course on many inputs, the smallest first.

    `starter` is an assignment's file or function, whose examples say how yours is called and what
    it returns. Without one, that is worked out from your own docstring's examples, or guessed.
    With `lenient`, code that is right by another usual convention passes. `seconds` limits the
    whole check, and `cases` are further inputs, each a tuple of the course's arguments.
    """
    inner, topic = written_function(function, "check"), topic_to_check(like)
    if not isinstance(lenient, bool):
        raise InputError(f"lenient must be True or False, not {glimpse(lenient)}.")
    if seconds is not None and not (isinstance(seconds, Real) and float(seconds) > 0):
        raise InputError(f"seconds is {glimpse(seconds)}. Give a number above 0, or None.")
    further = _further_cases(topic, cases)
    parsed = None if starter is None else read_starter(starter, like, inner.__name__)
    checked = CheckedFunction(function, inner)
    if has_no_body(inner):
        report = Report("not started", f"{inner.__name__} has no code yet.")
    else:
        report = _examine(checked, topic, parsed, further, lenient, seconds)
    # A `...` may be left in code that works, or be all of a helper that has nothing to do.
    is_in_the_way = not report.score or (not parsed and blank_in(inner))
    has_failed = not report and report.verdict != "inconclusive"
    if has_failed and is_in_the_way and (advice := _advice_on_a_blank(checked)):
        report = Report("not started", advice)
    report.requirements = report.requirements or unmet(like, parsed)
    return report


def _advice_on_a_blank(checked: CheckedFunction) -> str:
    line = next(filter(None, map(blank_in, checked.helpers)), None)
    return f"Fill in or delete the line “{line}”, and run the cell again." if line else ""


def _examine(
    checked: CheckedFunction,
    topic: Topic,
    starter: Starter | None,
    cases: list[Case],
    lenient: bool,
    seconds: float | None,
) -> Report:
    with quietly():
        usual_cases(topic)  # before the clock starts, since the first time may be slow
    guard, rng_state = Guard(seconds and max(seconds, LEAST_SECONDS)), random.getstate()
    budget = Budget(guard, _reference_code(topic, checked), topic.judge.ready_made)
    runner = Runner(checked, budget, time.monotonic() + (seconds or float("inf")))
    random.seed(0)  # so that code which tosses coins gets the same verdict each time
    try:
        with quietly(), guard.watching():
            if starter:
                return _with_a_starter(runner, starter, cases, lenient)
            return _without_a_starter(runner, topic, cases, lenient)
    except UnstoppableError as refusal:
        return Report("inconclusive", f"It cannot be checked. {refusal}")
    except StoppedByClockError as stop:
        report = Report("inconclusive", f"The clock stopped the check. {stop}")
        report._was_cut_short = True
        return report
    finally:
        runner.saved.restore()
        random.setstate(rng_state)


def _reference_code(topic: Topic, checked: CheckedFunction) -> list[CodeType]:
    """List the code that a student may not call. An instructor may check their own function."""
    plains = [topic.plain, *(variant.plain for variant in topic.variants)]
    return [plain.__code__ for plain in plains if plain is not checked.inner]


def _with_a_starter(runner: Runner, starter: Starter, cases: list[Case], lenient: bool) -> Report:
    spec = starter.spec
    further = list(replace(spec, allows=None).questions(cases))
    report = VerdictWriter(runner, spec.topic, lenient).report(
        Examination(runner, spec, starter.questions + further)
    )
    report.form, report._says_form = starter.describe(), not report
    return _with_a_note(report, len(cases) - len(further))


def _without_a_starter(runner: Runner, topic: Topic, cases: list[Case], lenient: bool) -> Report:
    """Work out the function's form, from its own examples or by guessing, and mark it."""
    fits, why_not = _fits_of_its_examples(runner, topic)
    fits = fits or _fits_on_problems(runner, topic)
    for version in [] if fits else with_alternatives(topic):
        (prober := Prober(runner, version)).guess()
        fits += prober.fits
        if prober.is_settled or any(fit.has_the_named_form for fit in fits):
            break
    fit = likeliest(fits)
    if fit is None:
        report = could_not_call(runner.checked, topic, None, None)
    else:
        report = VerdictWriter(runner, topic, lenient, fit).with_conventions(fit.spec, cases)
        _with_a_note(report, len(cases) - len(list(fit.spec.questions(cases))))
    if report.verdict != "could not call":
        return report
    if runner.is_late:
        raise StoppedByClockError("The time ran out before a way to call it was found.")
    if why_not or (fit and fit.spec.form.standing == "shown"):
        why_not = why_not or "It is right on them, but fails on our inputs in that form."
        report._message = f"The examples in its docstring do not settle how to call it. {why_not}"
    return report


def _fits_on_problems(runner: Runner, topic: Topic) -> list[Fit]:
    """Find how a function that takes a problem gives its path. For any other, return nothing."""
    form = problem_form(runner.checked, topic)
    if not (form and (posed := on_problems(topic))):
        return []
    (prober := Prober(runner, posed)).guess([form])
    if any(fit.unanswered for fit in prober.fits):  # as a search that goes round cycles leaves them
        (prober := Prober(runner, posed, probed_at=(0, 0, 0))).guess([form])
    return prober.fits


def _fits_of_its_examples(runner: Runner, topic: Topic) -> tuple[list[Fit], str]:
    """Try each form that fits the function's own examples, or say why none does."""
    checked, fits = runner.checked, list[Fit]()
    if ">>>" not in (checked.inner.__doc__ or ""):
        return [], ""
    try:
        examples = examples_of(checked.inner, checked.owner)
    except InputError as error:
        return [], str(error)
    signature = signature_of(checked.inner, checked.owner)
    # A docstring may also show what the function does with bad input.
    for some in [examples, *([example] for example in examples)] if examples else ():
        if found := interpretations(topic, some, signature):
            for spec, questions in found:
                prober = Prober(runner, spec.topic)
                prober.fit(replace(spec, convention=None))
                for fit in prober.fits:
                    fit.fails_an_example = any(runner.failure(spec, q) for q in questions)
                fits += prober.fits
            return fits, ""
    return [], why_none_fits(topic, examples, signature) if examples else ""


def _with_a_note(report: Report, left_out: int) -> Report:
    if left_out:
        report._notes.append(f"{count(left_out, 'further case')} could not be put in its form.")
    return report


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
    """Make a case from a dict of arguments, a tuple of them, or a single one."""
    args, kwargs = given if isinstance(given, tuple) else (given,), {}
    if isinstance(given, dict) and given and given.keys() <= topic.inputs.keys():
        args, kwargs = (), given
    return topic.as_a_case(*args, **kwargs)
