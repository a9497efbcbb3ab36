"""Running a student's function on one question, and judging what it gave."""

import time
from collections import deque
from collections.abc import Iterator
from contextlib import nullcontext
from functools import partial
from math import inf
from typing import Any, NamedTuple

from graphgames.animation.recording.reads import noting_reads
from graphgames.animation.story.judge import NOTHING, Requirement
from graphgames.inputs.kinds import Case, Graphs, Trees
from graphgames.student_code.checking.answers import UnreadableError, WrongError, is_number
from graphgames.student_code.checking.budget import MOST_LINES, Attempt, Budget, describe
from graphgames.student_code.checking.forms.form import PreparedCall
from graphgames.student_code.checking.forms.places import CONTAINERS, CheckedFunction
from graphgames.student_code.checking.leaked_state import SavedState
from graphgames.student_code.checking.requirements import CALLED_AGAIN
from graphgames.student_code.checking.specification import CheckQuestion, Specification
from graphgames.student_code.watching.roles import role_kinds
from graphgames.support.own_objects import fields_of
from graphgames.support.text import brief, shorten

# Raising one of these is an accident, not a way to say that there is no answer.
ACCIDENTS = (
    RecursionError,
    LookupError,
    TypeError,
    NameError,
    AttributeError,
    ArithmeticError,
    MemoryError,
    NotImplementedError,
    SystemExit,
)


class StudentRun(NamedTuple):
    """One run of the student's function, before it is judged."""

    attempt: Attempt
    played: Case  # with the game that the function had, which may have noted how it was searched
    raised: str = ""  # what it raised, in words
    changed: str = ""  # a complaint, if it changed an argument that it should not


class Failure(NamedTuple):
    """A question that the function got wrong, and the complaint about it."""

    question: CheckQuestion
    attempt: Attempt
    complaint: str
    answer: Any = None
    about: Requirement | None = None
    is_unreadable: bool = False
    is_of_a_number: bool = False  # whether the part of the answer that is wrong is one

    @property
    def has_an_answer(self) -> bool:
        return self.attempt.has_ended and not self.is_unreadable


class Runner:
    """A caller of one student's function, which restores its state before each call."""

    def __init__(self, checked: CheckedFunction, budget: Budget, deadline: float = inf) -> None:
        self.checked, self.budget, self.deadline = checked, budget, deadline
        self.saved = SavedState(checked)

    @property
    def is_late(self) -> bool:
        return time.monotonic() > self.deadline

    def run(
        self, spec: Specification, case: Case, most: int = MOST_LINES, is_fresh: bool = True
    ) -> StudentRun:
        if is_fresh:
            self.saved.restore()
        played = spec.completed(case)
        values, left = spec.form.values(played), dict[str, Any]()
        before, called = _fingerprints(spec, values), list[Any]()

        def call() -> Any:
            with spec.form.ready(self.checked, values) as ready:
                called.append(ready.function)
                result = ready.function(*ready.args, **ready.kwargs)
                if isinstance(result, Iterator):
                    result = [item for item, _ in zip(result, range(most), strict=False)]
                if result is None or isinstance(result, bool) or spec.reading.source.place:
                    left.update(self._left(spec, ready))
                return result

        needs_reads = spec.reading.source.needs_reads
        with noting_reads(self.checked.helpers) if needs_reads else nullcontext(()) as reads:
            attempt = self.budget.attempt(call, most)
        if self.saved:  # the answer may be in something that is about to be put back
            attempt, left = attempt._replace(result=_detached(attempt.result)), _detached(left)
        after = _fingerprints(spec, values) if attempt.has_ended else before
        changed = [_changed(p.name, values[p]) for p in before if before[p] != after[p]]
        raised = describe(attempt.error) if attempt.error else ""
        return StudentRun(
            attempt._replace(left=left, reads=list(reads), was_called=bool(called)),
            played,
            raised,
            "".join(changed[:1]),
        )

    def failure(
        self,
        spec: Specification,
        question: CheckQuestion,
        most: int = MOST_LINES,
        is_fresh: bool = True,
    ) -> Failure | None:
        return self.judged(spec, question, self.run(spec, question.case, most, is_fresh))

    def judged(
        self, spec: Specification, question: CheckQuestion, run: StudentRun
    ) -> Failure | None:
        """Return what is wrong with a run, if anything is."""
        attempt, reading = run.attempt, spec.reading
        case, expected = question.judged, question.expected
        failure = partial(Failure, question, attempt)
        if attempt.stopped:
            return failure(attempt.stopped)
        answer: Any = attempt.error
        if attempt.error and not _is_deliberate(run, spec, question):
            return failure(run.raised)
        try:
            answer = attempt.error or reading.answer(attempt, case)
            if callable(answer):  # testing it will run the student's code
                self._test_a_function(partial(reading.test, case, expected, answer))
            else:
                reading.test(case, expected, answer)
        except WrongError as fault:
            is_unreadable = isinstance(fault, UnreadableError)
            return failure(str(fault), answer, fault.about, is_unreadable, is_number(fault.part))
        return failure(run.changed, answer, CALLED_AGAIN) if run.changed else None

    def _test_a_function(self, test: Any) -> None:
        attempt = self.budget.attempt(test)
        if isinstance(attempt.error, WrongError):
            raise attempt.error
        if not attempt.has_ended:
            raise WrongError(describe(attempt.error) if attempt.error else attempt.stopped)

    def _left(self, spec: Specification, ready: PreparedCall) -> dict[str, Any]:
        """Return the variables in which the function may have left its answer, by title."""
        checked, left = self.checked, {}
        searched = [n for n, kind in spec.topic.inputs.items() if isinstance(kind, Graphs | Trees)]
        inputs = {place for place, filler in spec.form.fillers if filler.role in searched}
        for place, value in ready.given.items():
            if place.sort == "parameter" and place not in inputs and isinstance(value, CONTAINERS):
                left[place.title] = value
        for name in sorted(checked.changed):
            if name in fields_of(ready.instance):
                left[f"self.{name}"] = fields_of(ready.instance)[name]
            elif name in checked.inner.__globals__:
                left[f"the global {name}"] = self.saved.added_to(name)
        return left


def _is_deliberate(run: StudentRun, spec: Specification, question: CheckQuestion) -> bool:
    """Return whether the function raised an error to say, rightly, that there is no answer."""
    is_refused = isinstance(question.expected, Exception)
    if isinstance(run.attempt.error, ACCIDENTS) or not (is_refused or "“raise" in run.raised):
        return False
    rights = (form.right(question.judged, question.expected) for form in spec.reading.forms)
    return any(right is NOTHING for right in rights)


def _fingerprints(spec: Specification, values: dict[Any, Any]) -> dict[Any, Any]:
    """Return the state of each argument that the course's own form must leave unchanged."""
    if spec.form.standing != "course":
        return {}
    kinds = role_kinds(spec.topic)
    inputs = ((place, f.role) for place, f in spec.form.fillers if f.role in spec.topic.inputs)
    return {place: kinds[role].fingerprint(values[place]) for place, role in inputs}


def _changed(name: str, value: Any) -> str:
    now = f", which is now {shorten(brief(value), 80)}" if isinstance(value, dict | list) else ""
    return (
        f"It changes its argument {name}{now}. Work on a copy: "
        "even the order of its parts must stay."
    )


def _detached(value: Any, depth: int = 4) -> Any:
    """Copy the plain containers in a value, which runs none of the student's code."""
    if depth and type(value) in (list, tuple, deque, set):
        return type(value)(_detached(item, depth - 1) for item in value)
    if depth and isinstance(value, dict):
        return {key: _detached(item, depth - 1) for key, item in dict.items(value)}
    return value
