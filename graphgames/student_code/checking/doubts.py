"""Telling a wrong function from one that we may have called wrongly, and reporting the second."""

import re
from collections import Counter
from itertools import islice

from graphgames.animation.story.judge import Requirement
from graphgames.animation.story.topic import Topic
from graphgames.inputs.kinds import Case
from graphgames.inputs.kinds.kind import REQUIRED
from graphgames.student_code.checking.examining import Examination
from graphgames.student_code.checking.failure_report import name_and_receiver
from graphgames.student_code.checking.forms.filler import Filler
from graphgames.student_code.checking.forms.offered import traits_of
from graphgames.student_code.checking.forms.places import MISSING, CheckedFunction, InputPlace
from graphgames.student_code.checking.graph_answers import UNREACHABLE
from graphgames.student_code.checking.probing import LINES_FOR_A_PROBE, Fit, is_nontrivial
from graphgames.student_code.checking.readings import RESULT, is_a_usual_sentinel
from graphgames.student_code.checking.report import Report
from graphgames.student_code.checking.requirements import CALLED_AGAIN, EVERY_PART
from graphgames.student_code.checking.source_code import call_as_code, example_for
from graphgames.student_code.checking.specification import Specification
from graphgames.student_code.checking.trial import Failure
from graphgames.support.text import brief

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
    best = max(
        fits, key=lambda fit: (fit.is_perfect or fit.has_the_course_form, fit.rank), default=None
    )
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
        return is_of_none or bool(re.search(r"“(raise|assert)\b", failure.complaint))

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
    if traits_of(spec.topic, case) & DOUBTFUL or (
        "maze" in case and spec.convention and spec.convention.solves
    ):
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
    for question in nontrivial[:: len(nontrivial) // TRIED_FOR_EVIDENCE + 1]:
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
