"""Working out, on a few inputs, how to call a function and read its answer.

The form is then held fixed, so that a wrong program cannot pass by being read in a new way on each
input.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

from graphgames.animation.story.judge import NOTHING, AnswerForm
from graphgames.animation.story.topic import Topic
from graphgames.student_code.checking.answers import WrongError, a_bool
from graphgames.student_code.checking.fixing import cases_of, roles_of_cases
from graphgames.student_code.checking.forms.form import Form
from graphgames.student_code.checking.forms.guessing import course_forms, other_forms
from graphgames.student_code.checking.forms.offered import fillers_for
from graphgames.student_code.checking.readings import (
    RESULT,
    AnswerSource,
    Reading,
    combined,
    layouts,
    sources_in,
)
from graphgames.student_code.checking.requirements import CALLED_AGAIN, EVERY_PART
from graphgames.student_code.checking.specification import CheckQuestion, Specification
from graphgames.student_code.checking.trial import Failure, Runner, StudentRun

PROBED_AT = (0.03, 0.15, 0.35, 0.55, 0.7)  # how far along the list of cases
MOST_FORMS, MOST_OVERRUNS = 350, 2
LINES_FOR_A_PROBE, MOST_LINES = 100_000, 3_000_000


@dataclass
class Fit:
    """A function's results on a few probing inputs, in one form and with one reading."""

    spec: Specification
    probes: int = 0
    failures: list[Failure] = field(default_factory=list)
    evidence: set[str] = field(default_factory=set)  # its different right answers that took work
    fails_an_example: bool = False  # of its own docstring
    unanswered: int = 0  # probes that were not run, since the first ones failed
    example: tuple[CheckQuestion, str] | None = None  # one that it got right, and what it printed

    @property
    def half_right(self) -> int:
        """Count the answers that had one part right and another wrong."""
        return sum(each.about is EVERY_PART and each.has_an_answer for each in self.failures)

    @property
    def right(self) -> float:
        """Return the share of the probes that it got right."""
        return (self.probes - self.unanswered - len(self.failures)) / max(1, self.probes)

    @property
    def is_perfect(self) -> bool:
        return self.right == 1

    @property
    def always_answers(self) -> bool:
        """Return whether it always ran to its end, and gave something that could be read."""
        return not self.unanswered and all(each.has_an_answer for each in self.failures)

    @property
    def has_the_course_form(self) -> bool:
        """Return whether it plainly has the course's form, so that no other is tried."""
        return (
            self.spec.form.standing == "course" and self.always_answers and len(self.evidence) > 1
        )

    @property
    def rank(self) -> tuple[Any, ...]:
        """Return a key by which the better of two fits is the greater."""
        answered = sum(each.has_an_answer for each in self.failures) - len(self.failures)
        is_whole = bool(self.evidence) and not self.spec.reading.narrower
        is_usual = all(form.standing != "shown" for form in self.spec.reading.forms)
        return is_whole, self.right, self.half_right, is_usual, answered - self.unanswered


class Prober:
    """A search for the forms in which a function solves one version of a topic."""

    def __init__(self, runner: Runner, topic: Topic) -> None:
        self.runner, self.topic = runner, topic
        self.fits: list[Fit] = []
        self._probes: dict[Any, list[CheckQuestion]] = {}
        self._overruns = 0

    def guess(self) -> None:
        """Try the likeliest forms, until one is right on every probe."""
        budget = self.runner.budget
        last_line = budget.lines + MOST_LINES
        for form in islice(self._forms(), MOST_FORMS):
            if self._is_needless(form):
                continue
            whole = Reading(
                RESULT, ((None, self.topic.judge.answer.forms[0]),), self.topic.judge.answer.sought
            )
            self.fit(Specification(self.topic, form, whole), may_read_otherwise=True)
            is_long = budget.lines > last_line or self._overruns >= MOST_OVERRUNS
            if self.is_settled or is_long or self.runner.is_late:
                return

    @property
    def is_settled(self) -> bool:
        """Return whether the last form is plainly right. Always returning True is no proof."""
        return any(
            (fit.is_perfect and fit.evidence != {"True"}) or fit.has_the_course_form
            for fit in self.fits[-1:]
        )

    def _forms(self) -> Iterator[Form]:
        checked, cases = self.runner.checked, cases_of(self.topic)
        fillers, (needs, _) = fillers_for(self.topic, checked.samples()), roles_of_cases(self.topic)
        if not self.topic.judge.cases.inputs:
            yield from course_forms(
                checked, self.topic, fillers, needs | cases[0].keys() & {"start"}
            )
        yield from other_forms(checked, self.topic, fillers, needs, cases[len(cases) // 3])

    def _is_needless(self, form: Form) -> bool:
        """Return whether this form could beat an earlier one only by hiding a bug.

        That is so if it overwrites a graph that the object's own methods have built. It is also so
        if it gives sets where lists have worked, since that changes only the order.
        """
        working = [fit for fit in self.fits if fit.evidence]
        if any(place.sort == "attribute" and f.role == "graph" for place, f in form.fillers):
            return any(p.sort == "self" and f.role for x in working for p, f in x.spec.form.fillers)
        on_lists = form.words().replace(" of sets", " of lists")
        return on_lists != form.words() and any(
            fit.always_answers and fit.spec.form.words() == on_lists for fit in working
        )

    def fit(self, spec: Specification, may_read_otherwise: bool = False) -> None:
        """Run the function on the probes in one form, and add the result to `fits`."""
        probes, runs = self._probes_for(spec), list[StudentRun]()
        for question in probes:
            runs.append(run := self.runner.run(spec, question.case, LINES_FOR_A_PROBE))
            self._overruns += run.attempt.has_overrun
            is_broken = not any(each.attempt.has_ended for each in runs)
            enough = len(probes) if spec.form.standing == "course" else 2
            if run.attempt.stopped or (len(runs) == enough and is_broken):
                break
        if len(runs) > 2 and runs[-1].attempt.stopped and not runs[-1].attempt.has_overrun:
            runs, probes = runs[:-1], probes[: len(runs) - 1]  # the whole check allows more lines
        if not runs:
            return
        fits = list(self._fits(spec, probes, runs)) if may_read_otherwise else []
        fit = self._best(fits) if fits else self._scored(spec, probes, runs)
        if fit.is_perfect or not spec.lacks_a_goal:  # or else it solves some other problem
            self.fits.append(fit)

    def _best(self, fits: list[Fit]) -> Fit:
        """Choose a reading. To settle a tie, try the smallest input and a few corner cases."""
        rank = max(fit.rank for fit in fits)
        first, *others = best = [fit for fit in fits if fit.rank == rank]
        if not (others and first.is_perfect):
            return first
        small = list(islice(first.spec.questions(cases_of(self.topic)), 60))
        corners = [small[0], *islice((question for question in small if question.corners), 3)]
        runs = [self.runner.run(first.spec, q.case, LINES_FOR_A_PROBE) for q in corners]
        return max(best, key=lambda fit: self._scored(fit.spec, corners, runs).right)

    def _fits(
        self, spec: Specification, probes: list[CheckQuestion], runs: list[StudentRun]
    ) -> Iterator[Fit]:
        """Yield a fit for each likely way to read the answers of these runs."""
        ended = [run.attempt for run in runs if run.attempt.has_ended]
        for source in sources_in(ended, self.topic.judge) if ended else ():
            plain, own_runs = replace(spec.reading, source=source), runs
            if source.needs_reads:
                watched = replace(spec, reading=plain)
                own_runs = [self.runner.run(watched, q.case, LINES_FOR_A_PROBE) for q in probes]
            answers = list(_answers(source, probes, own_runs))
            likely = [f for f in _forms_for(spec) if source is RESULT or f.read is not a_bool]
            for forms in layouts(likely, answers, probes[0].expected):
                for reading in combined(plain, forms, self.topic.judge.answer.forms):
                    yield self._scored(replace(spec, reading=reading), probes, own_runs)

    def _scored(
        self, spec: Specification, probes: list[CheckQuestion], runs: list[StudentRun]
    ) -> Fit:
        """Judge the runs as the course would, or by the convention that suits them best."""
        fits = []
        for convention in (None, *self.topic.judge.conventions):
            fit, other = Fit(spec), replace(spec, convention=convention)
            fit.probes = fit.unanswered = len(probes) - len(runs)
            for probe, run in zip(probes, runs, strict=False):
                if question := other.question_as_given(probe.case) if convention else probe:
                    failure = self.runner.judged(other, question, run)
                    fit.probes += 1
                    if failure and failure.about is not CALLED_AGAIN:
                        fit.failures.append(failure)
                    elif is_nontrivial(question):
                        fit.evidence.add(_in_words(spec, question))
                        fit.example = fit.example or (question, run.attempt.printed)
            fits += [fit] if fit.probes > 1 or not convention else []
            if fit.is_perfect or not any(each.has_an_answer for each in fits[0].failures):
                break
        return max(fits, key=lambda fit: fit.rank)

    def _probes_for(self, spec: Specification) -> list[CheckQuestion]:
        """Choose questions of several sizes, which suit every convention and take some work."""
        form = spec.form
        fits = frozenset(filler.fits for _, filler in form.fillers)
        key = form.first_number, frozenset(form.roles), fits, form.standing == "course"
        if key not in self._probes or form.standing == "shown":
            cases = list(filter(spec.can_take, cases_of(self.topic)))
            limits = [each.takes for each in self.topic.judge.conventions if each.takes]
            cases = [case for case in cases if all(takes(case) for takes in limits)] or cases
            chosen: list[CheckQuestion] = []
            for place in PROBED_AT:
                later = spec.questions(cases[int(place * len(cases)) :])
                nearby = list(islice((q for q in later if not _is_among(q, chosen)), 12))
                chosen += [next(filter(is_nontrivial, nearby), nearby[0])] if nearby else []
            self._probes[key] = chosen
        return self._probes[key]


def _forms_for(spec: Specification) -> list[AnswerForm]:
    """List the forms that a guessed answer may have.

    With the course's own parameters, a path that runs backwards is a bug, and not another form.
    And a set of nodes is judged by the order of its reads, unless a starter asks for no more.
    """
    forms = spec.topic.judge.answer.forms
    fixed = {f.name for f in forms if f.standing == "course" and spec.form.standing == "course"}
    return [f for f in forms if f.standing != "shown" or not (f.name in fixed or f.untested)]


def _is_among(question: CheckQuestion, others: list[CheckQuestion]) -> bool:
    return any(question.case == other.case for other in others)


def _answers(
    source: AnswerSource, probes: list[CheckQuestion], runs: list[StudentRun]
) -> Iterator[Any]:
    reading = Reading(source, ())
    for probe, run in zip(probes, runs, strict=False):
        try:
            yield reading.answer(run.attempt, probe.case), probe.case
        except WrongError:
            continue


def _in_words(spec: Specification, question: CheckQuestion) -> str:
    right = spec.reading.forms[0].right(question.judged, question.expected)
    return str(right) if isinstance(right, bool) else str(id(question.case))


def is_nontrivial(question: CheckQuestion) -> bool:
    """Return whether a function has to do real work to get this question right."""
    case = question.judged
    right = question.topic.judge.answer.forms[0].right(case, question.expected)
    if right is NOTHING or not isinstance(right, Collection):
        return isinstance(right, bool) or (right is not NOTHING and right != 0) or "game" in case
    members = [x for x in right if not (isinstance(right, dict) and right[x] is NOTHING)]
    if "maze" in case:
        return len(members) > 3
    is_a_search = "graph" in case and not isinstance(right, set)
    return len(members) > (
        2 if is_a_search and members and isinstance(members[0], str | int) else 0
    )
