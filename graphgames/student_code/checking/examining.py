"""Trying a function on every question of a specification, to see which requirements it meets."""

from collections import Counter
from contextlib import suppress

from graphgames.animation.story.judge import Requirement, Work
from graphgames.student_code.checking.budget import MOST_LINES, OutOfTimeError
from graphgames.student_code.checking.requirements import CALLED_AGAIN, Result, results
from graphgames.student_code.checking.specification import CheckQuestion, Specification
from graphgames.student_code.checking.trial import Failure, Runner, StudentRun
from graphgames.support.text import listed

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
        except OutOfTimeError as stop:
            self.unfinished, self.was_cut_short = str(stop), True

    @property
    def results(self) -> list[Result]:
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
                raise OutOfTimeError("The time ran out.")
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

    def _run(self, question: CheckQuestion) -> StudentRun:
        """Run the function with a limit that suits it, so that an endless loop stops early.

        A loop that builds ever longer paths would otherwise take minutes. A `for` loop may only be
        setting up a big table, so that is given the full limit.
        """
        most = MOST_LINES if self._longest is None else self._most_lines()
        run = self.runner.run(self.spec, question.case, most)
        if most < min(run.attempt.lines, MOST_LINES) and "“while" not in run.attempt.stopped:
            return self.runner.run(self.spec, question.case)
        return run

    def _is_only_slow(self, run: StudentRun) -> bool:
        """Return whether a run that was stopped may be slow, rather than endless."""
        return run.attempt.lines > MOST_LINES and GROWTH * (self._longest or 0) > MOST_LINES

    def _try_calls_in_a_row(self) -> None:
        """Look for state that the function keeps from one call to the next.

        A script whose form had to be guessed is not expected to clear its globals.
        """
        saved, first = self.runner.saved, self.requirements[0]
        is_a_script = self.spec.form.standing in ("named", "guessed")
        plain = [q for q in self.questions if self._missed_by(q, None) is first]
        spread = plain[: len(plain) // 2 + 1][:: len(plain) // TRIED_IN_A_ROW + 1]
        for question in spread if saved and CALLED_AGAIN not in self.failures else ():
            if self.runner.failure(self.spec, question):
                continue
            for later in (question, spread[len(spread) // 2]):
                saved.restore(keep=lambda name: not is_a_script or name in saved.defaults)
                kept = saved.changed()
                failure = self.runner.failure(self.spec, later, self._most_lines(), is_fresh=False)
                if failure and kept and not self.runner.failure(self.spec, later):
                    self.failures[CALLED_AGAIN] = failure._replace(
                        complaint=complaint_of_keeping(kept)
                    )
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
                failure = (
                    None if run.attempt.stopped else self.runner.judged(self.spec, question, run)
                )
                if failure:
                    self.failures.setdefault(self._missed_by(question, failure), failure)
            works = (Work(run.played, run.attempt.lines) for run in runs)
            if any(run.attempt.stopped for run in runs) or not method.holds(*works):
                self.failures[requirement] = Failure(group[0], runs[0].attempt, method.complaint)

    def shown(self) -> tuple[Requirement, Failure]:
        """Return the first requirement that was missed, with the smallest failure to be found."""
        requirement = next(each for each in self.requirements if each in self.failures)
        failure, last_line = (
            self.failures[requirement],
            self.runner.budget.lines + LINES_FOR_SHRINKING,
        )
        can_shrink = not (requirement.method or failure.complaint.startswith("It keeps"))
        with suppress(OutOfTimeError):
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
        spread, wrong = self.questions[:: len(self.questions) // 40 + 1], 0
        for question in spread:
            run = self.runner.run(self.spec, question.case, self._most_lines())
            wrong += bool(self.runner.judged(self.spec, question, run))
            if run.attempt.stopped:
                return 1
        return wrong / max(1, len(spread))


def complaint_of_keeping(names: list[str]) -> str:
    return (
        f"It keeps {listed(names)} from one call to the next, and goes wrong when it is called "
        "again. Make that afresh in each call, not in a default argument or outside the function."
    )
