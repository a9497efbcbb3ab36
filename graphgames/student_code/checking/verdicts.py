"""Coming to a verdict from an examination, and from any usual convention that the code follows."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from graphgames.animation.story.topic import Topic
from graphgames.inputs.kinds import Case
from graphgames.student_code.checking.budget import OutOfTimeError
from graphgames.student_code.checking.doubts import (
    DOUBTFUL,
    could_not_call,
    is_to_blame,
    may_hide_a_bug,
)
from graphgames.student_code.checking.examining import Examination, complaint_of_keeping
from graphgames.student_code.checking.failure_report import report_on_a_failure
from graphgames.student_code.checking.forms.offered import traits_of
from graphgames.student_code.checking.probing import LINES_FOR_A_PROBE, Fit
from graphgames.student_code.checking.readings import RESULT
from graphgames.student_code.checking.report import Report
from graphgames.student_code.checking.requirements import results
from graphgames.student_code.checking.specification import CheckQuestion, Specification
from graphgames.student_code.checking.trial import Failure, Runner
from graphgames.support.text import count

FEWEST_INPUTS = 4  # for a pass


class VerdictWriter:
    """The maker of the report on one function. Without a starter, `fit` is our guess."""

    def __init__(self, runner: Runner, topic: Topic, lenient: bool, fit: Fit | None = None) -> None:
        self.runner, self.topic, self.lenient, self.fit = runner, topic, lenient, fit
        self.title = runner.checked.inner.__name__

    def with_conventions(self, spec: Specification, cases: Sequence[Case]) -> Report:
        """Examine the function as the course would, and if that fails, by each convention."""
        shown = plain = Examination(self.runner, spec, spec.all_questions(cases))
        may_differ = plain.has_a_wrong_answer and not plain.unfinished
        for convention in spec.topic.judge.conventions if may_differ else ():
            if convention.takes and self._rules_out(plain, convention.takes):
                continue
            other = replace(spec, convention=convention)
            exam = Examination(self.runner, other, other.all_questions(cases))
            if exam.unfinished or (exam.tried >= FEWEST_INPUTS and not exam.failures):
                return self.report(exam, plain)
            if shown is plain and self._follows(exam, plain):
                shown = exam
        return self.report(shown)

    def _rules_out(self, plain: Examination, takes: Callable[[Case], bool]) -> bool:
        """Return whether the function cannot be assuming that no input is refused.

        A sort that reports some cycles does not assume that there are none. Nor does a function
        that only says whether there is an order, since it would then always say yes.
        """
        outside = islice((q for q in plain.questions if not takes(q.case)), 30)
        for question in (q for q in outside if isinstance(q.expected, Exception)):
            if plain.spec.reading.narrower:
                return True
            run = self.runner.run(plain.spec, question.case, 10_000)
            says_so = run.attempt.error or (
                plain.spec.reading.source is RESULT and run.attempt.result != []
            )
            if says_so and not self.runner.judged(plain.spec, question, run):
                return True
        return False

    def _follows(self, exam: Examination, plain: Examination) -> bool:
        """Return whether wrong code follows a convention, and should be marked by that."""
        may_be_excused = self.lenient or self._is_guessed(plain.spec)
        if exam.score > plain.score and not may_be_excused:
            return False  # it must meet the course's requirements, so the report is about those
        for failure in [*exam.failures.values()][:1] if exam.has_a_wrong_answer else ():
            question = plain.spec.question_as_given(failure.question.case)
            if question and not self.runner.failure(plain.spec, question, LINES_FOR_A_PROBE):
                return False  # where it breaks the convention, it is right by the course
        misses_less = exam.failures.keys() < plain.failures.keys()
        if misses_less or not (exam.spec.convention and exam.spec.convention.solves):
            return misses_less
        return 2 * exam.share_wrong() < plain.share_wrong()

    def report(self, exam: Examination, plain: Examination | None = None) -> Report:
        """Write the report. `plain` is the course's examination, if `exam` is by a convention."""
        spec, budget = exam.spec, self.runner.budget
        if borrowed := budget.borrowed:
            why = f"It calls {borrowed}, which does the work for it. Write the algorithm yourself."
            report = Report("failed", why)
            report.requirements = results(exam.requirements, {exam.requirements[0]: why})
        elif exam.unfinished and exam.failures and exam.requirements[0] not in exam.failures:
            fault = next(iter(exam.failures.values())).complaint
            report = Report("inconclusive", f"The check did not finish. {exam.unfinished}")
            report._notes.append(f"An input that it did try may show a bug. {fault}")
            report.requirements = results(exam.requirements)
        elif exam.failures:
            report = self._failed(exam)
        elif exam.unfinished or exam.tried < FEWEST_INPUTS:
            right = f"{self.title} is right on the {count(exam.tried, 'input')} tried"
            why = exam.unfinished or "It can take no others."
            report = Report("inconclusive", f"{right}, which is too few to tell. {why}")
            report.requirements = results(exam.requirements)
        else:
            report = self._passed(exam, plain)
        report._is_guessed = self._is_guessed(spec)
        report._was_cut_short = exam.was_cut_short
        report._may_be_borrowed = bool(budget.from_networkx and not spec.topic.judge.ready_made)
        if report.verdict != "could not call":
            report.form, report._says_form = spec.words(), report._is_guessed
        return report

    def _is_guessed(self, spec: Specification) -> bool:
        """Return whether the form is neither a starter's nor one of the course's own."""
        reading = spec.reading
        is_usual = reading.source is RESULT and all(f.standing == "course" for f in reading.forms)
        return bool(self.fit) and not (spec.form.standing == "course" and is_usual)

    def _passed(self, exam: Examination, plain: Examination | None) -> Report:
        spec, checked = exam.spec, self.runner.checked
        if self.fit and may_hide_a_bug(spec):
            return self._unsure(exam, None)
        says = spec.convention.says if plain and spec.convention else ""
        says = says or (spec.reading.narrower if self.fit else "")
        message = f"{self.title} is right on all {exam.tried:,} inputs tried."
        if says:
            message = (
                f"{self.title} is right, on all {exam.tried:,} inputs tried, as code that {says}"
            )
        if not says or self.lenient:
            report = Report("passed", message, notes=list(self._notes(exam)))
            report.requirements = exam.results
        elif plain:
            missed, failure = plain.shown()
            report = report_on_a_failure(checked, plain.spec, failure, "narrower", message)
            report.requirements, report._missed = plain.results, missed.name
        else:
            report, first = Report("narrower", message), exam.requirements[0]
            report.requirements = results(exam.requirements, {first: f"It {says}"})
        return report

    def _failed(self, exam: Examination) -> Report:
        exam = self._without_doubtful_inputs(exam)
        spec, (missed, failure) = exam.spec, exam.shown()
        if isinstance(failure.attempt.error, NotImplementedError):
            report = Report(
                "not started", f"{self.title} raises NotImplementedError. Write it first."
            )
            report.requirements = results(exam.requirements)
            return report
        if exam.has_a_wrong_answer and (kept := self._filled_earlier(exam, failure)):
            exam.failures[missed] = failure = failure._replace(complaint=complaint_of_keeping(kept))
            if self._is_guessed(spec):
                return self._unsure(exam, failure)
        elif self.fit and not is_to_blame(self.fit, exam, missed, failure):
            return self._unsure(exam, failure)
        if missed.narrower and len(exam.failures) == 1:
            message = f"{self.title} is right, as code that {missed.narrower}"
            report = Report("passed" if self.lenient else "narrower", message)
            if self.lenient:
                report.requirements = results([r for r in exam.requirements if r is not missed], {})
                return report
        elif missed.method:
            report = Report("failed", failure.complaint)
        else:
            report = report_on_a_failure(
                self.runner.checked, spec, failure, "failed", failure.complaint
            )
        if self.fit and spec.convention:
            report._notes.append(f"It was judged as code that {spec.convention.says}")
        report.requirements, report._missed = exam.results, missed.name
        return report

    def _without_doubtful_inputs(self, exam: Examination) -> Examination:
        """If the form was guessed, look for a failure on a plain input."""

        def is_plain(question: CheckQuestion) -> bool:
            return not traits_of(exam.spec.topic, question.case) & DOUBTFUL

        if exam.spec.form.standing in ("course", "shown") or is_plain(exam.shown()[1].question):
            return exam
        spec = replace(exam.spec, allows=is_plain)
        other = Examination(self.runner, spec, list(filter(is_plain, exam.questions)))
        return other if other.has_a_wrong_answer else exam

    def _filled_earlier(self, exam: Examination, failure: Failure) -> list[str]:
        def passes() -> bool:
            return not self.runner.failure(
                exam.spec, failure.question, LINES_FOR_A_PROBE, is_fresh=False
            )

        with suppress(OutOfTimeError):
            return [] if failure.attempt.stopped else self.runner.saved.filled_earlier(passes)
        return []

    def _unsure(self, exam: Examination, failure: Failure | None) -> Report:
        report = could_not_call(self.runner.checked, self.topic, self.fit, failure)
        report.requirements = results(exam.requirements)
        return report

    def _notes(self, exam: Examination) -> Iterator[str]:
        """Yield the notes for a function that has passed, such as that it fails on loops."""
        spec = exam.spec
        if name := self.runner.budget.from_networkx:
            yield f"It calls networkx's {name}."
        role, kind = spec.topic.main_input
        some = [
            q.case
            for q in exam.questions[len(exam.questions) // 20 :: len(exam.questions) // 12 + 1]
        ]
        for what, cases in kind.unusual_cases(role, some[:8]).items() if self.fit else ():
            with suppress(OutOfTimeError):
                failures = (
                    self.runner.failure(spec, q, LINES_FOR_A_PROBE) for q in spec.questions(cases)
                )
                if failure := next(filter(None, failures), None):
                    yield f"It was not asked to handle {what}, and does not. {failure.complaint}"
