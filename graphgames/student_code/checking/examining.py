"""Running a student's function on each question, to see which requirements it meets.

Whatever the function could remember from one call to the next is put back before each call.
"""

import inspect
import re
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import nullcontext, suppress
from functools import partial
from typing import Any, NamedTuple

from graphgames.animation.recording.reads import logging_reads
from graphgames.animation.recording.source import names_in, outer_values
from graphgames.animation.story.judge import NOTHING, Requirement, Work
from graphgames.inputs.kinds import Case, Graphs, Trees
from graphgames.student_code.checking.answers import UnreadableError, WrongError, is_number, spread
from graphgames.student_code.checking.budget import (
    MOST_LINES,
    Attempt,
    Budget,
    StoppedByClockError,
    describe,
)
from graphgames.student_code.checking.forms import CONTAINERS, CheckedFunction, PreparedCall
from graphgames.student_code.checking.readings import RESULT
from graphgames.student_code.checking.requirements import CALLED_AGAIN, RequirementResult, results
from graphgames.student_code.checking.search_problems import ProblemOnAGraph
from graphgames.student_code.checking.specification import CheckQuestion, Specification
from graphgames.student_code.watching.parameters import role_kinds
from graphgames.support.student_objects import Snapshot, fields_of
from graphgames.support.text import brief, listed, shorten

_CONTAINERS = (list, dict, set, deque)


class SavedState:
    """A copy of the default arguments, globals and attributes that a function can change."""

    def __init__(self, checked: CheckedFunction) -> None:
        self._containers: dict[str, tuple[Any, Snapshot]] = {}
        self._lists: dict[str, list[Any]] = {}
        self._globals: dict[str, Any] = {}  # those that it may give another value
        self._space = checked.inner.__globals__
        self.defaults: set[str] = set()
        for helper in checked.helpers:
            parameters = inspect.signature(helper).parameters.values()
            defaults = {p.name: p.default for p in parameters if isinstance(p.default, _CONTAINERS)}
            self.defaults.update(defaults)
            self._keep(outer_values(helper) | defaults | vars(helper))
            names = checked.changed.intersection(names_in(helper.__code__), self._space)
            self._globals |= {name: self._space[name] for name in sorted(names)}
        for kind in checked.own_classes():
            self._keep({n: v for n, v in vars(kind).items() if not n.startswith("__")})
        if checked.instance is not None:
            self._keep({"its object's attributes": fields_of(checked.instance)})

    def _keep(self, values: dict[str, Any]) -> None:
        for name, value in values.items():
            contents = getattr(value, "queue", None) if hasattr(type(value), "put") else value
            if isinstance(contents, _CONTAINERS):
                self._containers.setdefault(name, (contents, Snapshot([contents])))
            if type(value) is list and not any(isinstance(item, list) for item in value[:1]):
                self._lists.setdefault(name, list(value))

    def __bool__(self) -> bool:
        return bool(self._containers or self._globals)

    def changed(self) -> list[str]:
        """List the names whose values are no longer as they were."""
        names = [name for name, (_, kept) in self._containers.items() if kept.has_changed()]
        names += [name for name, was in self._globals.items() if self._space.get(name) is not was]
        return list(dict.fromkeys(names))

    def added_to(self, name: str) -> Any:
        """Return a global's value. For a list that has grown, return only the new items."""
        value, before = self._space[name], self._lists.get(name)
        has_grown = before and type(value) is list and value[: len(before)] == before
        return value[len(before or ()) :] if has_grown else value

    def restore(self, keep: Callable[[str], bool] = lambda _: False) -> None:
        for name, (_, kept) in self._containers.items():
            if not keep(name):
                kept.restore()
        self._space.update({n: was for n, was in self._globals.items() if not keep(n)})

    def filled_earlier(self, passes: Callable[[], bool]) -> list[str]:
        """Name the containers that were filled before the check and cause a failure.

        They are the cause if the function `passes` once they are empty. This only explains a
        failure, and does not excuse it.
        """
        filled = [name for name, (value, _) in self._containers.items() if value]
        for emptied in [*([name] for name in filled[:8]), filled] if filled else ():
            self.restore()
            for name in emptied:
                self._containers[name][0].clear()
            is_the_cause = passes() and all(self._containers[name][0] for name in emptied)
            self.restore()
            if is_the_cause:
                return emptied
        return []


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


class Trial(NamedTuple):
    """One run of the student's function, before it is judged."""

    attempt: Attempt
    played: Case  # with the game that the function had, which may have noted how it was searched
    raised: str = ""  # what it raised, in words
    changed: str = ""  # a complaint, if it changed an argument that it should not
    work: int | None = None  # what the problem that it was given has counted, if it had one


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

    def __init__(self, checked: CheckedFunction, budget: Budget, deadline: float) -> None:
        self.checked, self.budget, self.deadline = checked, budget, deadline
        self.saved = SavedState(checked)

    @property
    def is_late(self) -> bool:
        return time.monotonic() > self.deadline

    def run(
        self, spec: Specification, case: Case, most: int = MOST_LINES, is_fresh: bool = True
    ) -> Trial:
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
        with logging_reads(self.checked.helpers) if needs_reads else nullcontext(()) as reads:
            attempt = self.budget.attempt(call, most)
        if self.saved:  # the answer may be in something that is about to be put back
            attempt, left = attempt._replace(result=_detached(attempt.result)), _detached(left)
        after = _fingerprints(spec, values) if attempt.has_ended else before
        changed = [_changed(p.name, values[p]) for p in before if before[p] != after[p]]
        raised = describe(attempt.error) if attempt.error else ""
        return Trial(
            attempt._replace(left=left, reads=list(reads), was_called=bool(called)),
            played,
            raised,
            "".join(changed[:1]),
            next((v.work for v in values.values() if isinstance(v, ProblemOnAGraph)), None),
        )

    def failure(
        self,
        spec: Specification,
        question: CheckQuestion,
        most: int = MOST_LINES,
        is_fresh: bool = True,
    ) -> Failure | None:
        return self.judged(spec, question, self.run(spec, question.case, most, is_fresh))

    def judged(self, spec: Specification, question: CheckQuestion, run: Trial) -> Failure | None:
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
            complaint = str(fault)
            if answer is None and reading.source is RESULT and attempt.printed.strip():
                complaint += " What it prints does not count, so return the answer."
            return failure(complaint, answer, fault.about, is_unreadable, is_number(fault.part))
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


def _is_deliberate(run: Trial, spec: Specification, question: CheckQuestion) -> bool:
    """Return whether the function raised an error to say, rightly, that there is no answer."""
    is_refused = isinstance(question.expected, Exception)
    is_on_a_raise = re.search(r"“(.*: *)?raise\b", run.raised)
    if isinstance(run.attempt.error, ACCIDENTS) or not (is_refused or is_on_a_raise):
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


# After ENOUGH_LINES, only the essential questions are tried. After TOO_MANY_LINES, none is.
ENOUGH_LINES, TOO_MANY_LINES = 4_000_000, 20_000_000
FOR_EACH_CORNER = 10  # questions that are always tried, for each requirement
# A run is taken to be endless at this many times the longest so far, but not before these lines.
GROWTH, FEWEST_LINES = 100, 100_000
TRIED_IN_A_ROW = 30
LINES_FOR_SHRINKING = 3_000_000


class Examination:
    """A run of a function on the questions, with the first failure of each requirement.

    It stops early only if the first requirement is missed, since then nothing else counts.
    """

    def __init__(self, runner: Runner, spec: Specification, questions: list[CheckQuestion]) -> None:
        self.runner, self.spec, self.questions = runner, spec, questions
        self.requirements = spec.requirements(questions)
        self.failures: dict[Requirement, Failure] = {}
        self.tried = 0
        self.unfinished = ""  # why it could not try all that a pass needs
        self.was_cut_short = False  # by the clock
        self._longest: int | None = None  # of the runs that have ended, in lines
        try:
            self._try_the_answers()
            if self.requirements[0] not in self.failures and not self.unfinished:
                self._try_calls_in_a_row()
                self._try_the_methods()
        except StoppedByClockError as stop:
            self.unfinished, self.was_cut_short = str(stop), True

    @property
    def results(self) -> list[RequirementResult]:
        why = {requirement: each.complaint for requirement, each in self.failures.items()}
        is_known = not self.unfinished or self.requirements[0] in why
        return results(self.requirements, why if is_known else None)

    @property
    def score(self) -> float:
        return sum(result.share for result in self.results if result.met)

    @property
    def has_a_wrong_answer(self) -> bool:
        return any(not each.method and each is not CALLED_AGAIN for each in self.failures)

    def _try_the_answers(self) -> None:
        first_line, times = self.runner.budget.lines, Counter[Requirement]()
        for question in self.questions:
            lines = self.runner.budget.lines - first_line
            corner = self._missed_by(question, None)
            times[corner] += 1
            is_needed = question.is_essential or times[corner] <= FOR_EACH_CORNER
            if corner in self.failures or (lines > ENOUGH_LINES and not is_needed):
                continue
            if self.tried and self.runner.is_late:
                raise StoppedByClockError("The time ran out.")
            run = self._run(question) if lines <= TOO_MANY_LINES else None
            if run is None or self._is_only_slow(run):
                self.unfinished = "It is too slow to be tried on the bigger inputs."
                return
            self.tried += 1
            if failure := self.runner.judged(self.spec, question, run):
                self.failures.setdefault(self._missed_by(question, failure), failure)
                if self.requirements[0] in self.failures:
                    return
            elif run.attempt.has_ended:
                self._longest = max(self._longest or 0, run.attempt.lines)

    def _missed_by(self, question: CheckQuestion, failure: Failure | None) -> Requirement:
        """Return the requirement that a failure on this question counts against."""
        named = [failure.about] if failure else []
        likely = (each for each in [*named, *question.corners] if each in self.requirements)
        return next(filter(None, likely), self.requirements[0])

    def _run(self, question: CheckQuestion) -> Trial:
        """Run the function with a limit that suits it, so that an endless loop stops early.

        A loop that builds ever longer paths would otherwise take minutes. A `for` loop may only be
        setting up a big table, so that is given the full limit.
        """
        most = MOST_LINES if self._longest is None else self._most_lines()
        run = self.runner.run(self.spec, question.case, most)
        if most < min(run.attempt.lines, MOST_LINES) and "“while" not in run.attempt.stopped:
            return self.runner.run(self.spec, question.case)
        return run

    def _is_only_slow(self, run: Trial) -> bool:
        """Return whether a run that was stopped may be slow, rather than endless."""
        return run.attempt.lines > MOST_LINES and GROWTH * (self._longest or 0) > MOST_LINES

    def _try_calls_in_a_row(self) -> None:
        """Look for state that the function keeps from one call to the next.

        A script whose form had to be guessed is not expected to clear its globals.
        """
        saved, first = self.runner.saved, self.requirements[0]
        is_a_script = self.spec.form.standing in ("named", "guessed")
        plain = [q for q in self.questions if self._missed_by(q, None) is first]
        some = plain[: len(plain) // 2 + 1][:: len(plain) // TRIED_IN_A_ROW + 1]
        for question in some if saved and CALLED_AGAIN not in self.failures else ():
            if self.runner.failure(self.spec, question):
                continue
            for later in (question, some[len(some) // 2]):
                saved.restore(keep=lambda name: not is_a_script or name in saved.defaults)
                kept = saved.changed()
                failure = self.runner.failure(self.spec, later, self._most_lines(), is_fresh=False)
                if failure and kept and not self.runner.failure(self.spec, later):
                    complaint = complaint_of_keeping(kept)
                    self.failures[CALLED_AGAIN] = failure._replace(complaint=complaint)
                    return

    def _most_lines(self) -> int:
        return min(MOST_LINES, max(FEWEST_LINES, GROWTH * (self._longest or 0)))

    def _try_the_methods(self) -> None:
        """Test each requirement on how the function works, such as pruning."""
        for requirement in self.requirements:
            if not (method := requirement.method):
                continue
            group = self.spec.group_for(method)
            runs = [self.runner.run(self.spec, question.case) for question in group]
            for question, run in zip(group, runs, strict=True):
                failure = not run.attempt.stopped and self.runner.judged(self.spec, question, run)
                if failure:
                    self.failures.setdefault(self._missed_by(question, failure), failure)
            works = (Work(run.played, run.work or run.attempt.lines) for run in runs)
            must_end = runs if runs[0].work is None else runs[-1:]  # IDA* is slow with no heuristic
            if any(run.attempt.stopped for run in must_end) or not method.holds(*works):
                self.failures[requirement] = Failure(group[0], runs[0].attempt, method.complaint)

    def shown(self) -> tuple[Requirement, Failure]:
        """Return the first requirement that was missed, with the smallest failure to be found."""
        requirement = next(each for each in self.requirements if each in self.failures)
        failure = self.failures[requirement]
        last_line = self.runner.budget.lines + LINES_FOR_SHRINKING
        can_shrink = not (requirement.method or failure.complaint.startswith("It keeps"))
        with suppress(StoppedByClockError):
            while can_shrink and not failure.attempt.has_overrun:
                if not (smaller := self._smaller(requirement, failure, last_line)):
                    break
                failure = smaller
        self.failures[requirement] = failure
        return requirement, failure

    def _smaller(self, missed: Requirement, failure: Failure, last_line: int) -> Failure | None:
        for question in self.spec.smaller(failure.question.case):
            if self.runner.budget.lines > last_line or self.runner.is_late:
                break
            smaller = self.runner.judged(self.spec, question, self._run(question))
            is_alike = smaller and (failure.attempt.stopped or not smaller.attempt.stopped)
            if is_alike and self._missed_by(question, smaller) is missed:
                return smaller
        return None

    def share_wrong(self) -> float:
        """Return the share of a spread of the questions that it gets wrong."""
        some, wrong = spread(self.questions, 40), 0
        for question in some:
            run = self.runner.run(self.spec, question.case, self._most_lines())
            wrong += bool(self.runner.judged(self.spec, question, run))
            if run.attempt.stopped:
                return 1
        return wrong / max(1, len(some))


def complaint_of_keeping(names: list[str]) -> str:
    return (
        f"It keeps {listed(names)} from one call to the next, and goes wrong when it is called "
        "again. Make that afresh in each call, not in a default argument or outside the function."
    )
