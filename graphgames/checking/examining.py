"""Trying a function on every case, once its form is known, and coming to a verdict."""

import copy
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from graphgames.checking import failure_report, leaked_state
from graphgames.checking.readings import AS_IT_IS, RESULT
from graphgames.checking.report import Report
from graphgames.checking.trial import Failure, Trial
from graphgames.inputs.kinds import Case
from graphgames.story.topic import Convention
from graphgames.support.text import count, listed

MOST_LINES = 12_000_000  # a slow function is tried on fewer inputs
FEWEST_FOR_A_PASS, FEWEST_IN_A_FORM = 50, 5
TRIED_TWICE, TRIED_FOR_A_SCORE = 5, 40
LEAP, LINES_FOR_LEAPS = 16, 6_000_000


class Examiner:
    def __init__(
        self,
        trial: Trial,
        cases: list[Case],
        further: list[Case],
        slots: list[leaked_state.Slot],
        deadline: float,
    ) -> None:
        self.trial, self.slots, self.deadline = trial, slots, deadline
        self.cases, self.further = list(trial.applicable(cases)), list(trial.applicable(further))
        self.left_out = len(further) - len(self.further)
        self.title = trial.form.around.inner.__name__
        self._last_line = trial.budget.lines + MOST_LINES + LINES_FOR_LEAPS
        self._half_time = (time.monotonic() + deadline) / 2
        self._has_left_a_leap = False

    def report(self, seen: list[Failure]) -> Report:
        """What has been `seen` while probing stands, if there is no time to try more."""
        is_late = seen and not self._has_time()
        report, trial = self._failed(seen[0]) if is_late else self._verdict(), self.trial
        report.form = (
            f"It was called with {trial.form.words()}, and its answer is {trial.reading.words()}."
        )
        report._says_form = not trial.form.is_released or trial.reading != (RESULT, AS_IT_IS)
        return report

    def _verdict(self) -> Report:
        failure, tried = self._first_failure(None)
        narrower = self.trial.reading.translation.narrower
        if failure is None:
            if tried < min(len(self.cases), FEWEST_FOR_A_PASS) or tried < FEWEST_IN_A_FORM:
                is_slow = tried < len(self.cases)
                why = "is too slow to try on more" if is_slow else "can take no others"
                right = f"{self.title} is right on the {count(tried, 'input')} tried, but {why}."
                return Report("inconclusive", f"{right} That is too few to tell.")
            if narrower:
                return self._narrower(narrower, tried, None)
            passed = f"{self.title} is right on all {tried:,} inputs tried."
            return Report("passed", passed, notes=list(self._notes()))
        if isinstance(failure.attempt.error, NotImplementedError):
            advice = f"{self.title} raises NotImplementedError. Write it first."
            return Report("not started", advice)
        failure = _kept(failure)
        if failure.attempt.has_overrun:
            return self._failed(failure)
        if leak := self._leak(failure):
            report = self._failed(failure._replace(complaint=leak))
            report._mistake = "a leak"
            return report
        own_bugs = []
        for convention in self.trial.topic.judge.conventions:
            leaked_state.restore(self.slots)
            other, tried = self._first_failure(convention)
            if other is None and tried >= min(len(self.cases) // 4, FEWEST_FOR_A_PASS):
                return self._narrower(convention.says, tried, self._shrunk(failure))
            if other and self._follows(convention, failure):
                own_bugs.append((_kept(other), convention))
        if own_bugs:
            bug, convention = own_bugs[0]
            return self._failed(self._shrunk(bug, convention), convention)
        return self._failed(self._shrunk(failure))

    def _follows(self, convention: Convention, failure: Failure) -> bool:
        """Whether that failure came only of its following the convention, so is not its bug.

        One input may suit a convention by chance, so others must not speak against it.
        """
        if self.trial.failure(failure.case, convention):
            return False
        lead = 0
        for case in self._spread():
            if self._has_time() and convention.judged_as(case) is not None:
                leaked_state.restore(self.slots)
                if (run := self.trial.run(case)).attempt.stopped:
                    break
                judged = partial(self.trial.judged, run, self.trial.reading)
                lead += (judged(convention) is None) - (judged(None) is None)
        return lead >= 0

    def _spread(self) -> list[Case]:
        return self.cases[:: max(1, len(self.cases) // TRIED_FOR_A_SCORE)]

    def _has_time(self) -> bool:
        return self.trial.budget.lines < self._last_line and time.monotonic() < self.deadline

    def _is_time_to_leap(self) -> bool:
        lines_left = self._last_line - self.trial.budget.lines
        return lines_left <= LINES_FOR_LEAPS or time.monotonic() > self._half_time

    def _in_turn(self) -> Iterator[tuple[Case, bool]]:
        """The smallest first, each with whether it was leapt to.

        When time runs short it leaps through the rest, since many bugs show on no small input.
        """
        done = 0
        while done < len(self.cases) and self._has_time():
            if done >= FEWEST_FOR_A_PASS and self._is_time_to_leap():
                break
            yield self.cases[done], False
            done += 1
        for first in range(done, done + LEAP):
            yield from ((case, True) for case in self.cases[first::LEAP] if self._has_time())
        yield from ((case, False) for case in self.further)

    def _first_failure(self, convention: Convention | None) -> tuple[Failure | None, int]:
        tried = 0
        for case, has_leapt in self._in_turn():
            if convention and convention.judged_as(case) is None:
                continue
            failure = self.trial.failure(case, convention)
            if failure is None and tried < TRIED_TWICE:
                failure = self.trial.failure(case, convention)
            if failure and failure.attempt.stopped and has_leapt:
                self._has_left_a_leap = True
                continue  # slow code, on an input far bigger than the last, need not be endless
            tried += 1
            if failure:
                return failure, tried
        return None, tried

    def _leak(self, failure: Failure) -> str:
        if failure.attempt.stopped:
            return ""
        names = leaked_state.to_blame(self.slots, lambda: self.trial.failure(failure.case) is None)
        if not names:
            return ""
        return (
            f"It keeps {listed(names)} from one call to the next, and goes wrong when it is called "
            "again. Make that afresh in each call, not in a default argument or outside the "
            "function."
        )

    def _shrunk(self, failure: Failure, convention: Convention | None = None) -> Failure:
        for case in self.trial.smaller(failure.case):
            if not self._has_time():
                break
            leaked_state.restore(self.slots)
            smaller = self.trial.failure(case, convention)
            if smaller and (failure.attempt.stopped or not smaller.attempt.stopped):
                if smaller.attempt.has_overrun:
                    return smaller
                return self._shrunk(_kept(smaller), convention)
        return failure

    def _score(self, failure: Failure | None) -> float:
        """The share of a spread of the cases that it gets right. A runaway is not tried again."""
        if failure and failure.attempt.stopped:
            return 0
        right = tried = 0
        for case in self._spread():
            leaked_state.restore(self.slots)
            found = self.trial.failure(case)
            right, tried = right + (found is None), tried + 1
            if not self._has_time() or (found and found.attempt.stopped):
                return round(right / (TRIED_FOR_A_SCORE + tried), 2)
        return round(right / (tried + 1), 2)  # with the case that it failed

    def _failed(self, failure: Failure, convention: Convention | None = None) -> Report:
        report = failure_report.report(self.trial, failure, "failed", failure.complaint)
        if convention:
            report._notes.append(f"It was judged as code that {convention.says}")
        report.score = self._score(failure)
        return report

    def _narrower(self, says: str, tried: int, failure: Failure | None) -> Report:
        message = f"{self.title} is right, on all {tried:,} inputs tried, as code that {says}"
        if failure is None:
            report = Report("narrower", message)
        else:
            report = failure_report.report(self.trial, failure, "narrower", message)
        report.score, report._mistake = self._score(failure) if failure else 0.5, says
        return report

    def _notes(self) -> Iterator[str]:
        """What a person may want to know about a function that has passed."""
        trial = self.trial
        for whose, name in trial.budget.borrowed.items():
            yield f"It calls {whose} own {name}."
        if trial.reading.translation.test:
            yield f"Its answer was read as {trial.reading.translation.words}, and judged on that."
        if self._has_left_a_leap:
            yield "It was stopped on a bigger input, which is not counted. It may be endless there."
        if self.left_out:
            yield f"{count(self.left_out, 'further case')} could not be put in its form."
        role, kind = next(iter(trial.topic.inputs.items()))
        for what, unusual in kind.unusual_cases(role, self._some_cases()).items():
            for case in filter(trial.can_take, unusual) if self._has_time() else ():
                leaked_state.restore(self.slots)
                if failure := trial.judged(trial.run(case, 200_000, 1), trial.reading, None):
                    yield f"It was not asked to handle {what}, and does not. {failure.complaint}"
                    break
        if len(pair := list(trial.applicable(trial.topic.judge.easy_and_hard))) == 2:
            easy, hard = (trial.run(case, 400_000).attempt.lines for case in pair)
            if easy > 0.8 * hard > 0 and not trial.budget.borrowed:
                yield "It seems never to prune: it works as hard when the best is plain at once."

    def _some_cases(self) -> list[Case]:
        return self.cases[len(self.cases) // 20 :: max(1, len(self.cases) // 12)][:8]


def _kept(failure: Failure) -> Failure:
    """The answer as it was, since the function may still hold it and change it."""
    with suppress(Exception):
        return failure._replace(answer=copy.deepcopy(failure.answer))
    return failure
