"""Coming to a verdict from an examination, and writing the report.

If the function's form was guessed, a failure may be our fault. The code is blamed only when there
is enough evidence for the guess, and otherwise the verdict is "could not call".
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

import networkx as nx

from graphgames.animation.drawing.scene import Scene
from graphgames.animation.player.movie import Movie
from graphgames.animation.recording.recorder import MAX_STEPS
from graphgames.animation.story.judge import NOTHING, Requirement
from graphgames.animation.story.topic import Topic
from graphgames.inputs.kinds import Case, Graphs
from graphgames.inputs.kinds.kind import REQUIRED
from graphgames.student_code.animate import animate
from graphgames.student_code.checking.answers import answer_scene, spread
from graphgames.student_code.checking.budget import StoppedByClockError, quietly
from graphgames.student_code.checking.examining import (
    Examination,
    Failure,
    Runner,
    SavedState,
    complaint_of_keeping,
)
from graphgames.student_code.checking.examples import call_as_code, example_for
from graphgames.student_code.checking.fillers import renamed, traits_of
from graphgames.student_code.checking.forms import (
    MISSING,
    CheckedFunction,
    Filler,
    InputPlace,
    built,
)
from graphgames.student_code.checking.graph_answers import UNREACHABLE
from graphgames.student_code.checking.guessing import LINES_FOR_A_PROBE, Fit, is_nontrivial
from graphgames.student_code.checking.readings import RESULT, is_a_usual_sentinel, sentinel_words
from graphgames.student_code.checking.report import Report
from graphgames.student_code.checking.requirements import CALLED_AGAIN, EVERY_PART, results
from graphgames.student_code.checking.search_problems import PROBLEM
from graphgames.student_code.checking.specification import CheckQuestion, Specification
from graphgames.support.text import brief, count, shorten

STEPS_IN_A_REPORT, STEPS_OF_AN_ENDLESS_RUN = 1_000, 60


def report_on_a_failure(
    checked: CheckedFunction, spec: Specification, failure: Failure, verdict: str, message: str
) -> Report:
    """Make the report that has the failing call, both answers drawn, and a movie."""
    question, attempt, form = failure.question, failure.attempt, spec.form

    def replay(brief_run: bool = False) -> Movie:
        steps = STEPS_OF_AN_ENDLESS_RUN if attempt.stopped else STEPS_IN_A_REPORT
        like = None if spec.topic.judge.cases.inputs else spec.topic.function
        saved, values = SavedState(checked), form.values(spec.completed(question.case))
        try:
            with quietly() if brief_run else nullcontext(), form.ready(checked, values) as ready:
                options: Any = {"like": like, "max_steps": steps if brief_run else MAX_STEPS}
                return animate(ready.function, *ready.args, **options, **ready.kwargs)
        finally:
            saved.restore()

    label = "The smallest failing call" if verdict == "failed" else "Where they differ"
    facts = [(label, call_as_code(spec, question, *name_and_receiver(checked)))]
    facts += _answer_facts(spec, failure)
    made = Report(verdict, message, facts, _scenes(spec, failure, facts[1:]), replay)
    made._has_movie = attempt.was_called and not attempt.has_overrun  # which would take long again
    values = form.values(spec.completed(question.case))
    if attempt.was_called:
        values = {place: built(value, checked.classes) for place, value in values.items()}
    made.args = form.bound(values).args
    made.expected, made.got = question.expected, attempt.error or failure.answer
    return made


def name_and_receiver(checked: CheckedFunction) -> tuple[str, str]:
    """Return the function's name in the student's code, and that of a method's object."""
    space, title = checked.inner.__globals__, checked.inner.__qualname__.rpartition("<locals>.")[2]
    sought = checked.function if checked.instance is None else checked.instance
    names = (name for name, value in space.items() if value is sought and name[0] != "_")
    if checked.instance is None:
        return title if space.get(title) is checked.function else next(names, title), ""
    return title, next(names, f"{type(checked.instance).__name__}()")


def _answer_facts(spec: Specification, failure: Failure) -> list[tuple[str, str]]:
    """Write a right answer in the function's own form, and then its answer if it gave one."""
    question = failure.question
    right = spec.reading.written(question.judged, question.expected)
    label = "Expected" if spec.topic.judge.answer.is_unique else "One right answer"
    facts = [(label, _text(right))]
    return [*facts, ("Yours", _text(failure.answer))] if failure.attempt.has_ended else facts


def _scenes(spec: Specification, failure: Failure, facts: list[tuple[str, str]]) -> list[Scene]:
    """Draw a right answer, and beside it the student's if that looks any different."""
    case, expected = failure.question.judged, failure.question.expected
    draw = partial(answer_scene, spec.topic, failure.question.case)
    title, caption = facts[0]

    def looks(parts: Mapping[str, Any]) -> object:
        scene = draw("", parts, "")
        return scene.state(0), scene.steps[0].lit, [(p.back, p.front) for p in scene.panels]

    right, bare = spec.reading.drawable(spec.reading.written(case, expected), case), looks({})
    if looks(right) == bare:  # a length, say, is better shown as the path that has it
        main = spec.topic.judge.answer.forms[0]
        right = {} if (whole := main.right(case, expected)) is NOTHING else {main.name: whole}
    theirs = spec.reading.drawable(failure.answer, case) if facts[1:] else {}
    if not theirs or looks(theirs) in (bare, looks(right)):
        scenes = [draw(title, right, f"{title}: {caption}")]  # alone, it shows no title
    else:
        scenes = [draw(title, right, caption), draw("Yours", theirs, facts[1][1])]
    return scenes if all(scene.panels for scene in scenes) else []


def _text(value: Any) -> str:
    if isinstance(value, Exception):
        return sentinel_words(value)
    if isinstance(value, nx.Graph):
        value = nx.to_dict_of_lists(value)
    if isinstance(value, str):
        return repr(shorten(value, 200))
    if callable(value):
        return "a function of two names"
    return shorten(brief(dict(value) if isinstance(value, Mapping) else value, 4), 200)


# These errors cannot be caused by a wrong guess, such as a list where a dict was wanted.
_OWN_FAULTS = (NameError, ZeroDivisionError, NotImplementedError, RecursionError, SystemExit)
# To confirm a form, the function must give this many different right answers among those tried.
EVIDENCE, TRIED_FOR_EVIDENCE = {"course": 3, "named": 4, "guessed": 8}, 80
FEW_ANSWERS = 9
_SIZES = ("n", "v")  # names that can only mean the size of the input
# Code whose form was guessed may never have been meant for inputs with these traits.
DOUBTFUL = {"one-way edges", "an edge of weight 0", "an empty input", "a grid that is not square"}


def likeliest(fits: list[Fit]) -> Fit | None:
    """Choose the form in which to examine the function. A tie goes to the earlier fit.

    Wrong code is examined in the course's form if it runs in that form, or in no other.
    """

    def likelihood(fit: Fit) -> tuple[Any, ...]:
        is_plain = fit.is_perfect or fit.has_the_course_form
        return is_plain, not is_plain and fit.has_the_named_form, fit.rank

    best = max(fits, key=likelihood, default=None)
    if best is None or best.has_the_course_form:
        return best
    looks_like_a_bug = any(
        f.standing == "shown" and f.name == "path" for f in best.spec.reading.forms
    )
    if best.is_perfect and not looks_like_a_bug:
        return best
    for fit in fits:
        if fit.spec.form.standing == "course" and _fails_by_itself(fit):
            answers = (each.answer for each in fit.failures if each.has_an_answer)
            if fit.evidence or not best.evidence or not all(map(is_a_usual_sentinel, answers)):
                return fit
    return best


def _fails_by_itself(fit: Fit) -> bool:
    """Return whether each failure is a readable wrong answer, or would occur in any form."""

    def is_its_own(failure: Failure) -> bool:
        attempt = failure.attempt
        if attempt.stopped or isinstance(attempt.error, _OWN_FAULTS):
            return True
        if attempt.error is None:
            says_nothing = attempt.result is None or isinstance(attempt.result, bool)
            return not failure.is_unreadable or (says_nothing and not attempt.printed)
        is_of_none = "'NoneType' object" in str(attempt.error.args[:1])[:200]
        return is_of_none or bool(re.search(r"“(.*: *)?(raise|assert)\b", failure.complaint))

    return all(map(is_its_own, fit.failures))


def may_hide_a_bug(spec: Specification) -> bool:
    """Return whether our guess at the function's form could make a bug look like a right answer.

    One example is a count that is always one too high. Another is a backwards order, if we have
    already reversed the edges because of the parameter's name.
    """
    is_turned = any(
        filler.role == "graph" and filler.standing == "named" for _, filler in spec.form.fillers
    )
    is_turned_back = is_turned and spec.convention and spec.convention.solves
    is_odd = any(form.standing == "shown" for form in spec.reading.forms)
    return spec.form.standing != "shown" and bool(is_odd or is_turned_back)


def is_to_blame(fit: Fit, exam: Examination, missed: Requirement, failure: Failure) -> bool:
    """Return whether a failure is surely the function's own, and does not come of our guess."""
    spec, form, reading = exam.spec, exam.spec.form, exam.spec.reading
    if form.standing == "shown":  # an example can be misread too, as a list of strings for a grid
        return fit.fails_an_example or fit.always_answers or bool(fit.evidence)
    if spec.lacks_a_goal or any(f.standing == "shown" for f in reading.forms):
        return False
    if reading.source.is_selective or (missed is UNREACHABLE and "start" not in form.roles):
        return False  # we may have missed a line, or it may be meant to cover the whole graph
    if missed is EVERY_PART and not _is_each_part_understood(exam, failure):
        return False
    if form.standing == "course":
        is_whole = reading.source is RESULT and not reading.narrower
        is_plain = is_whole and (_fails_by_itself(fit) or len(fit.evidence) > 1)
        return is_plain or _has_enough_evidence(exam)
    if missed.method or missed is CALLED_AGAIN:  # all its answers were right
        return True
    case = failure.question.case
    if any(_is_invented(place, filler, case) for place, filler in form.fillers):
        return False
    has_other_moves = "maze" in case and spec.convention and spec.convention.solves
    if has_other_moves or traits_of(spec.topic, case) & DOUBTFUL:
        return False
    is_lost = failure.attempt.stopped or isinstance(failure.attempt.error, RecursionError)
    return bool(failure.has_an_answer or is_lost) and _has_enough_evidence(exam)


def _is_invented(place: InputPlace, filler: Filler, case: Case) -> bool:
    """Return whether we had to make up a value that the function may not have expected.

    An empty set for `visited` is safe, and so is the size for `n`. An index or a limit is not.
    """
    if filler.role or place.sort == "self":
        return False
    is_a_size = filler.words.startswith(("the number of", "its")) and place.name.lower() in _SIZES
    is_a_number = type(filler.make(case)) is int and not is_a_size
    return is_a_number or not filler.is_suggested_by(place.name)


def _has_enough_evidence(exam: Examination) -> bool:
    """Return whether the function gives enough right answers to show that we call it rightly.

    Where there are few possible answers, such as yes and no, it must get most of each right.
    """
    if exam.requirements[0] not in exam.failures:
        return True
    spec, right, wrong = exam.spec, Counter[str](), Counter[str]()
    nontrivial = list(islice(filter(is_nontrivial, exam.questions), 5 * TRIED_FOR_EVIDENCE))
    for question in spread(nontrivial, TRIED_FOR_EVIDENCE):
        failure = exam.runner.failure(spec, question, LINES_FOR_A_PROBE)
        answer = brief(spec.reading.forms[0].right(question.judged, question.expected), 4)
        (wrong if failure and failure.about is not EVERY_PART else right)[answer] += 1
        if len(right) >= EVIDENCE[spec.form.standing] and len(right | wrong) > FEW_ANSWERS:
            return True
        if failure and failure.attempt.stopped and wrong.total() > 5:
            return False
    is_most_of_each = all(right[answer] > wrong[answer] for answer in right | wrong)
    return len(right) > 1 and (is_most_of_each or right.total() > 4 * wrong.total())


def _is_each_part_understood(exam: Examination, failure: Failure) -> bool:
    """Return whether the part that is wrong is surely meant as a part of the answer.

    A list of nodes is what it seems to be. But a number that is nearly always wrong, beside a part
    that is right, may be a count of the function's steps.
    """
    return not failure.is_unreadable and (not failure.is_of_a_number or exam.share_wrong() < 0.7)


def could_not_call(
    checked: CheckedFunction, topic: Topic, fit: Fit | None, failure: Failure | None
) -> Report:
    """Report that we are not sure of the function's form, and ask for an example."""
    name, receiver = name_and_receiver(checked)
    if fit and failure and any(filler is PROBLEM for _, filler in fit.spec.form.fillers):
        message = (
            f"{name} was given a problem whose states are letters, with only the usual methods. "
            "It seems to need another sort, which says nothing against your code."
        )
        call = ("The nearest try", call_as_code(fit.spec, failure.question, name, receiver))
        note = f"If the nearest try is a fair call, it shows a bug. {failure.complaint}"
        made = Report("could not call", message, [call], notes=[note])
        made.form = "No way to call it was found."
        return made
    inputs = [n for n, kind in topic.inputs.items() if kind.default is REQUIRED or n == "start"]
    theirs = ", ".join(f"{p.name}=…" for p in checked.parameters() if p.value is MISSING)
    adapter = f"def adapted({', '.join(inputs)}):\n    return {name}({theirs})"
    message = (
        f"It is not clear how to give {checked.inner.__name__} the problem that {topic.name} "
        "solves, or how to read its answer. That says nothing against your code. Put one example "
        "in its docstring: a call after “>>> ”, with the right answer on the next line. Then "
        "check it again."
    )
    facts, notes = [], []
    is_likely = fit and (
        all(f.is_suggested_by(p.name) or not f.role for p, f in fit.spec.form.fillers)
        or len(fit.evidence) > 3
    )
    if fit and is_likely and fit.example:
        question, printed = fit.example
        example = example_for(fit.spec, question, name, receiver, printed)
        facts.append(("This example will do, if it is right", example))
    if fit and is_likely and failure:
        facts.append(("The nearest try", call_as_code(fit.spec, failure.question, name, receiver)))
        notes.append(f"If the nearest try is a fair call, it shows a bug. {failure.complaint}")
    facts.append(("Or else fill in this adapter, and check that", adapter))
    made = Report("could not call", message, facts, notes=notes)
    made.form = "No way to call it was found."
    return made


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
        elif exam.failures:
            report = self._failed(exam)
        elif exam.unfinished or exam.tried < FEWEST_INPUTS:
            right = f"{self.title} is right on the {count(exam.tried, 'input')} tried"
            why = exam.unfinished or "It can take no others."
            report = Report("inconclusive", f"{right}, which is too few to tell. {why}")
        else:
            report = self._passed(exam, plain)
        report.requirements = report.requirements or results(exam.requirements)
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
            return could_not_call(checked, self.topic, self.fit, None)
        says = spec.convention.says if plain and spec.convention else ""
        says = says or (spec.reading.narrower if self.fit else "")
        tried = f"on all {exam.tried:,} inputs tried"
        message = f"{self.title} is right {tried}."
        if says:
            message = f"{self.title} is right, {tried}, as code that {says}"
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
        spec, checked, (missed, failure) = exam.spec, self.runner.checked, exam.shown()
        if isinstance(failure.attempt.error, NotImplementedError):
            why = f"{self.title} raises NotImplementedError. Write it first."
            return Report("not started", why)
        if exam.has_a_wrong_answer and (kept := self._filled_earlier(exam, failure)):
            exam.failures[missed] = failure = failure._replace(complaint=complaint_of_keeping(kept))
            if self._is_guessed(spec):
                return could_not_call(checked, self.topic, self.fit, failure)
        elif self.fit and not is_to_blame(self.fit, exam, missed, failure):
            return could_not_call(checked, self.topic, self.fit, failure)
        if missed.narrower and len(exam.failures) == 1:
            message = f"{self.title} is right, as code that {missed.narrower}"
            report = Report("passed" if self.lenient else "narrower", message)
            if self.lenient:
                report.requirements = results([r for r in exam.requirements if r is not missed], {})
                return report
        elif missed.method:
            report = Report("failed", failure.complaint)
        else:
            report = report_on_a_failure(checked, spec, failure, "failed", failure.complaint)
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

        with suppress(StoppedByClockError):
            return [] if failure.attempt.stopped else self.runner.saved.filled_earlier(passes)
        return []

    def _notes(self, exam: Examination) -> Iterator[str]:
        """Yield the notes for a function that has passed, such as that it fails on loops."""
        spec = exam.spec
        if name := self.runner.budget.from_networkx:
            yield f"It calls networkx's {name}."
        if not self.fit:  # a starter has said just what is asked for
            return
        if self._is_guessed(spec) and not spec.convention:
            yield from filter(None, (each.if_not for each in spec.topic.judge.conventions))
        role, kind = spec.topic.main_input
        size = len(exam.questions)
        some = [question.case for question in exam.questions[size // 20 :: size // 12 + 1]]
        unusual = kind.unusual_cases(role, some[:8])
        if isinstance(kind, Graphs) and spec.form.first_number is None:  # since 0 is false
            unusual["nodes that are numbered from 0"] = [renamed(c, spec.topic, 0) for c in some]
        for what, cases in unusual.items():
            with suppress(StoppedByClockError):
                questions = spec.questions(cases)
                if any(self.runner.failure(spec, q, LINES_FOR_A_PROBE) for q in questions):
                    yield f"To go further than was asked, you could make it handle {what}."
