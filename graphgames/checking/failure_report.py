"""The report on one failing input: the call, the two answers drawn, and a movie."""

from collections.abc import Mapping
from contextlib import nullcontext, suppress
from typing import Any

import networkx as nx

from graphgames.checking import leaked_state
from graphgames.checking.budget import quietly
from graphgames.checking.canvas import answer_scene
from graphgames.checking.mistakes import mistake_of
from graphgames.checking.report import Report
from graphgames.checking.trial import Failure, Trial
from graphgames.inputs.kinds import Kind
from graphgames.player.animate import animate
from graphgames.player.movie import Movie
from graphgames.recording.recorder import MAX_STEPS
from graphgames.support.text import brief, shorten

STEPS_IN_A_REPORT = 1_000
_LITERAL = (list, dict, set, tuple, str, int, float, type(None))


def report(trial: Trial, failure: Failure, verdict: str, message: str) -> Report:
    topic, case, attempt, form = trial.topic, failure.case, failure.attempt, trial.form

    def replay(brief_run: bool = False) -> Movie:
        steps = STEPS_IN_A_REPORT if brief_run else MAX_STEPS
        slots = leaked_state.slots_of(form.around.inner)
        try:
            with quietly() if brief_run else nullcontext(), form.ready(trial.fresh(case)) as ready:
                args, kwargs = ready.call.args, ready.call.kwargs
                return animate(
                    ready.function, *args, like=topic.function, max_steps=steps, **kwargs
                )
        finally:
            leaked_state.restore(slots)

    has_answer = attempt.error is None and not attempt.stopped
    right = "Expected" if topic.judge.is_unique else "One right answer"
    wanted = failure.expected
    with suppress(TypeError, ValueError, LookupError, AttributeError, RecursionError):
        wanted = topic.judge.comparable(failure.expected, failure.answer)
    call, args = _call(trial, failure)
    facts = [("The smallest failing call" if verdict == "failed" else "Where they differ", call)]
    facts.append((right, _text(wanted)))
    drawn = wanted if topic.judge.draws_the_comparable and has_answer else failure.expected
    caption = _text(wanted) if has_answer else f"{right}: {_text(wanted)}"  # alone, it has no title
    scenes = [answer_scene(topic, case, right, drawn, caption)]
    if has_answer:
        facts.append(("Yours", _text(failure.answer)))
        scenes.append(answer_scene(topic, case, "Yours", failure.answer, _text(failure.answer)))
    scenes = scenes if all(scene.panels for scene in scenes) else []
    made = Report(verdict, message, facts, scenes, replay)
    made._mistake = mistake_of(failure)
    made._has_movie = not attempt.has_overrun  # showing it would take as long again
    made.args, made.expected, made.got = args, failure.expected, attempt.error or failure.answer
    return made


def _call(trial: Trial, failure: Failure) -> tuple[str, tuple[Any, ...]]:
    """As it could be typed in a cell, and its arguments."""
    form, parts, outside = trial.form, [], []
    with form.ready(trial.fresh(failure.case)) as ready:
        for (place, filler), value in zip(form.fillers, ready.given.values(), strict=True):
            kind = trial.kinds.get(filler.role, Kind())
            if not filler.may_be_changed:
                text = kind.code(value)
            elif isinstance(value, _LITERAL):
                text = repr(value)
            elif filler.role in failure.case:
                text = f"<{filler.words}: {kind.code(failure.case[filler.role])}>"
            else:
                text = f"<{filler.words}>"
            if place.sort == "parameter":
                parts.append(f"{place.name}={text}")
            elif filler.role:
                outside.append(f", with {place.title} = {text}")
        call = f"{form.around.inner.__name__}({', '.join(parts)}){''.join(outside)}"
        return call, ready.call.args


def _text(value: Any) -> str:
    if isinstance(value, Exception):
        return "an error, or None"
    if isinstance(value, nx.Graph):
        value = nx.to_dict_of_lists(value)
    if callable(value):
        return "a function of two names"
    return shorten(brief(dict(value) if isinstance(value, Mapping) else value, 4), 200)
