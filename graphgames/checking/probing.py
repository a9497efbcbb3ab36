"""Working out, on a few inputs, how to call a function and read its answer.

The form is then held fixed, so that a wrong program cannot pass by being read in a new way on each
input.
"""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from graphgames.checking import leaked_state
from graphgames.checking.answers import is_nothing
from graphgames.checking.budget import Budget
from graphgames.checking.forms import guessing
from graphgames.checking.forms.form import Form
from graphgames.checking.forms.offered import fillers_for
from graphgames.checking.forms.places import MISSING, Surroundings
from graphgames.checking.readings import (
    AS_IT_IS,
    RESULT,
    RETURNED,
    Reading,
    has_short_names,
    sources_in,
)
from graphgames.checking.trial import Failure, Run, Trial
from graphgames.inputs.kinds import Case
from graphgames.story.topic import Topic

PLACES = (0.03, 0.15, 0.35, 0.55, 0.7)  # in the list of cases, which go from small to large
MOST_FORMS, MOST_OVERRUNS = 350, 2
LINES_FOR_A_PROBE, SECONDS_FOR_A_PROBE, MOST_LINES = 150_000, 1.0, 3_000_000
_MAIN_PARTS = ("path", "items", "distance", "order")  # of a result


@dataclass
class Fit:
    """How one form and one reading did."""

    trial: Trial
    probes: int = 0
    right: int = 0
    telling: int = 0  # of the right ones, those that doing nothing would not have got right
    failures: list[Failure] = field(default_factory=list)

    @property
    def is_perfect(self) -> bool:
        return self.right == self.probes > 0

    @property
    def is_the_courses(self) -> bool:
        """Whether it plainly keeps the course's contract, so that no other form may excuse it."""
        is_plain = self.telling >= 2 or any(each.has_changed for each in self.failures)
        return self.trial.form.is_released and self.answered == self.probes and is_plain

    @property
    def answered(self) -> int:
        """How often it ran to its end, and gave something that could be read."""
        return self.right + sum(_has_an_answer(failure) for failure in self.failures)


def _has_an_answer(failure: Failure) -> bool:
    return not (failure.is_unreadable or failure.attempt.error or failure.attempt.stopped)


class Prober:
    def __init__(
        self,
        around: Surroundings,
        topic: Topic,
        cases: list[Case],
        budget: Budget,
        slots: list[leaked_state.Slot],
        deadline: float,
    ) -> None:
        self.slots, self.deadline = slots, deadline
        self.around, self.topic, self.cases, self.budget = around, topic, cases, budget
        self.fits: list[Fit] = []
        self._probes: dict[Any, list[tuple[Case, Any]]] = {}
        self._overruns = 0

    def best(self) -> Fit | None:
        """The first that is right on every probe, or else the one that came nearest."""
        first_lines = self.budget.lines
        for form in islice(self._forms(), MOST_FORMS):
            if self._is_built_by_itself() and _sets_an_attribute(form):
                continue
            if self._has_run_on_lists(form):
                continue
            if fit := self._fit(Trial(self.topic, form, self.budget)):
                self.fits.append(fit)
                if fit.is_perfect or fit.is_the_courses:
                    return fit
            is_long = self.budget.lines - first_lines > MOST_LINES
            if self._overruns >= MOST_OVERRUNS or is_long or time.monotonic() > self.deadline:
                break
        return max(self.fits, key=lambda fit: (fit.right / fit.probes, fit.answered), default=None)

    def _is_built_by_itself(self) -> bool:
        """If its own methods can build its object, it is judged on what they build."""
        return any(
            fit.telling and any(p.sort == "self" and f.role for p, f in fit.trial.form.fillers)
            for fit in self.fits
        )

    def _has_run_on_lists(self, form: Form) -> bool:
        """In place of that form's sets. With those it could do better only by their order."""
        words = form.words()
        on_lists = words.replace(" of sets", " of lists")
        return on_lists != words and any(
            fit.telling and fit.answered == fit.probes and fit.trial.form.words() == on_lists
            for fit in self.fits
        )

    def cases_for(self, trial: Trial) -> list[Case]:
        """A function that needs a goal gets only the cases that have one, if any do."""
        places = (place for place, filler in trial.form.fillers if filler.role == "goal")
        if any(place.value is MISSING or place.sort != "parameter" for place in places):
            return [case for case in self.cases if "goal" in case] or self.cases
        return self.cases

    def _forms(self) -> Iterator[Form]:
        first = self.cases[0].keys()
        fillers = self.topic.judge.fillers or fillers_for(
            self.topic, [*self.around.samples(), *self.around.constants()]
        )
        if not self.topic.judge.fillers:
            yield from guessing.released_forms(self.around, self.topic, list(fillers), set(first))
        needs = {name for name in first if name != "start" or "goal" in first}
        sample = self.cases[len(self.cases) // 3]
        yield from guessing.other_forms(self.around, self.topic, list(fillers), needs, sample)

    def _probes_for(self, trial: Trial) -> list[tuple[Case, Any]]:
        """Each with its answer. They are of several sizes, and have a solution where some do."""
        form = trial.form
        fits = frozenset(filler.fits for _, filler in form.fillers)
        key = form.first_number, frozenset(form.roles), fits, form.is_released
        if key not in self._probes:
            cases = list(filter(trial.can_take, self.cases_for(trial)))
            chosen: dict[int, tuple[Case, Any]] = {}
            for place in PLACES if cases else ():
                at = int(place * len(cases))
                fair = (
                    i for i in range(at, len(cases)) if i not in chosen and self._is_fair(cases[i])
                )
                nearby = list(islice(fair, 12)) or [at]
                for i in nearby:
                    [case] = trial.applicable([cases[i]])
                    if _is_telling(case, expected := trial.expected(case)):
                        break
                chosen[i] = case, expected
            self._probes[key] = list(chosen.values())
        return self._probes[key]

    def _is_fair(self, case: Case) -> bool:
        """Whether every convention has an answer to it, so that none excuses a failure."""
        return all(each.judged_as(case) is not None for each in self.topic.judge.conventions)

    def _fit(self, trial: Trial) -> Fit | None:
        probes, runs = self._probes_for(trial), list[Run]()
        for case, _ in probes:
            leaked_state.restore(self.slots)  # what it keeps between calls is for later
            runs.append(run := trial.run(case, LINES_FOR_A_PROBE, SECONDS_FOR_A_PROBE))
            self._overruns += run.attempt.has_overrun
            enough = 5 if trial.form.is_released else 2
            is_broken = all(each.attempt.error or each.attempt.stopped for each in runs)
            if run.attempt.stopped or (len(runs) == enough and is_broken):
                break
        if not runs:
            return None
        is_slow = runs[-1].attempt.stopped and not runs[-1].attempt.has_overrun and len(runs) > 2
        runs = runs[:-1] if is_slow else runs  # the whole check gives it more lines
        size = len(runs) if is_slow else len(probes)
        fits = [self._read(trial, reading, runs, probes, size) for reading in self._readings(runs)]
        if fits[0].is_the_courses and all(type(run.attempt.result) is tuple for run in runs):
            return fits[0]  # a part of it may be right when the whole is not
        returned = [
            f for f in fits if f.trial.reading.source.rank == RETURNED and 2 * f.answered > size
        ]
        if returned and any(run.attempt.result is not None for run in runs):
            fits = returned
        return max(fits, key=lambda fit: (fit.right, fit.answered))

    def _readings(self, runs: list[Run]) -> Iterator[Reading]:
        ended = [run.attempt for run in runs if not (run.attempt.error or run.attempt.stopped)]
        if not ended:
            yield Reading(RESULT, AS_IT_IS)
            return
        for source in sources_in(ended):
            if self.topic.judge.goes_by_reads or not source.needs_reads:
                for translation in (AS_IT_IS, *self.topic.judge.translations):
                    yield Reading(source, translation)

    def _read(
        self,
        trial: Trial,
        reading: Reading,
        runs: list[Run],
        probes: list[tuple[Case, Any]],
        size: int,
    ) -> Fit:
        """An answer that is right by a usual convention counts as right here."""
        fit = Fit(Trial(self.topic, trial.form, self.budget, reading), size)
        if reading.source.needs_reads and reading.translation is AS_IT_IS:
            runs = [fit.trial.run(case, LINES_FOR_A_PROBE) for case, _ in probes[: len(runs)]]
        for run, (case, expected) in zip(runs, probes, strict=False):
            if reading.source.needs_short_names and not has_short_names(case):
                if fit.probes > 2:
                    fit.probes -= 1
                continue
            failure = trial.judged(run, reading, None, expected)
            is_worth_more = failure and not failure.is_unreadable
            conventions = self.topic.judge.conventions if is_worth_more else ()
            if failure and all(trial.judged(run, reading, each) for each in conventions):
                fit.failures.append(failure)
            else:
                fit.right += 1
                fit.telling += _is_telling(case, expected)
        return fit


def _sets_an_attribute(form: Form) -> bool:
    return any(place.sort == "attribute" and each.role == "graph" for place, each in form.fillers)


def _is_telling(case: Case, expected: Any) -> bool:
    """Whether a function could not get it right by doing nothing."""
    if isinstance(expected, Exception) or case.get("start", 0) == case.get("goal", 1):
        return False
    parts = (getattr(expected, n) for n in _MAIN_PARTS if hasattr(expected, n))
    main = next((part for part in parts if not callable(part)), expected)
    if isinstance(main, list) and "maze" in case:
        return len(main) > 3
    is_of_nodes = isinstance(main, list | dict) and "graph" in case and main
    if is_of_nodes and not isinstance(next(iter(main)), tuple | set):
        return len(main) > 2
    return isinstance(main, bool) or not is_nothing(main)
