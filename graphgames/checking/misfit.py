"""Telling a wrong function from one that was only called wrongly, and reporting the second."""

import re

from graphgames.checking.forms.places import MISSING
from graphgames.checking.probing import Fit, Prober
from graphgames.checking.report import Report
from graphgames.checking.trial import Failure
from graphgames.inputs.kinds.kind import REQUIRED

# These do not come of being given a list where a dict was wanted.
_OWN_FAULTS = (NameError, ZeroDivisionError, NotImplementedError, RecursionError, SystemExit)


def likeliest(probers: list[Prober]) -> tuple[Prober, Fit | None]:
    """The form in which to judge it. With none, nothing shows that a failure would be its own."""
    pairs = [(prober, fit) for prober in probers for fit in prober.fits]
    if not pairs:
        return probers[0], None
    ranked = sorted(pairs, key=lambda pair: (-pair[1].right / pair[1].probes, -pair[1].answered))
    prober, fit = ranked[0]
    if fit.is_perfect:
        return prober, fit
    enough = 2 if fit.trial.form.is_by_names or fit.trial.form.is_released else 4
    if fit.telling >= enough and not _has_a_blank_goal(fit):
        released = (f for _, f in pairs if f.trial.form.is_released and f.right == fit.right)
        return prober, next(released, fit)
    for prober, fit in ranked:
        form = fit.trial.form
        is_borne_out = fit.telling > 0 or form.roles == {"tree"}  # links cannot be misread
        is_as_it_asks = form.is_released or (
            form.is_by_names and is_borne_out and not fit.trial.reading.source.is_left
        )
        if is_as_it_asks and fit.answered == fit.probes and not _has_a_blank_goal(fit):
            return prober, fit
    prober, fit = pairs[0]
    is_plain = fit.trial.form.is_released and not _has_a_blank_goal(fit)
    if fit.failures and all(_is_its_own(each, is_plain) for each in fit.failures):
        is_stopped = any(failure.attempt.stopped for failure in fit.failures)
        if not is_stopped or not any(other.answered > 1 for _, other in pairs):
            return prober, fit
    return probers[0], None


def _has_a_blank_goal(fit: Fit) -> bool:
    """Whether it needs a goal where the course's problem has none, and so solves some other."""
    places = (place for place, filler in fit.trial.form.fillers if filler.role == "goal")
    needs_one = any(place.value is MISSING for place in places)
    blank = (f for f in fit.failures if "goal" not in f.case and "maze" not in f.case)
    return needs_one and any(not isinstance(f.answer, tuple | dict) or not f.answer for f in blank)


def _is_its_own(failure: Failure, is_plain: bool) -> bool:
    attempt = failure.attempt
    if attempt.stopped or isinstance(attempt.error, _OWN_FAULTS):
        return True
    if attempt.error is None:
        says_nothing = attempt.result is None or isinstance(attempt.result, bool)
        return is_plain and (not failure.is_unreadable or (says_nothing and not attempt.printed))
    is_of_none = re.search(r"'NoneType' object", str(attempt.error.args[:1])[:200])
    is_raised = re.search(r"“(raise|assert)\b", failure.complaint)
    return is_plain and bool(is_of_none or is_raised)


def report(probers: list[Prober]) -> Report:
    around, topic = probers[0].around, probers[0].topic
    name, fits = around.inner.__name__, [fit for prober in probers for fit in prober.fits]
    inputs = [n for n, kind in topic.inputs.items() if kind.default is REQUIRED or n == "start"]
    theirs = ", ".join(f"{p.name}=…" for p in around.parameters() if p.value is MISSING)
    adapter = f"def adapted({', '.join(inputs)}):\n    return {name}({theirs})"
    message = (
        f"No way was found to give {name} the problem that {topic.name} solves, and to read its "
        "answer. That says nothing against your code. Fill in this adapter, and check that instead."
    )
    facts = [("Adapter", adapter)]
    if fit := max(fits, key=lambda fit: (fit.answered, fit.right), default=None):
        facts.append(("The nearest try", f"{fit.trial.form.words()}. {fit.failures[0].complaint}"))
    report = Report("could not call", message, facts)
    report.form = "No way to call it was found."
    return report
