"""The report on one failing input: the call, the two answers drawn, and a movie."""

from collections.abc import Mapping
from contextlib import nullcontext
from functools import partial
from typing import Any

import networkx as nx

from graphgames.animation.drawing.scene import Scene
from graphgames.animation.player.movie import Movie
from graphgames.animation.recording.recorder import MAX_STEPS
from graphgames.animation.story.judge import NOTHING
from graphgames.student_code.animate import animate
from graphgames.student_code.checking.budget import quietly
from graphgames.student_code.checking.canvas import answer_scene
from graphgames.student_code.checking.forms.form import built
from graphgames.student_code.checking.forms.places import CheckedFunction
from graphgames.student_code.checking.leaked_state import SavedState
from graphgames.student_code.checking.readings import sentinel_words
from graphgames.student_code.checking.report import Report
from graphgames.student_code.checking.source_code import call_as_code
from graphgames.student_code.checking.specification import Specification
from graphgames.student_code.checking.trial import Failure
from graphgames.support.text import brief, shorten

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
    if checked.instance is None:
        names = (
            name for name, value in space.items() if value is checked.function and name[0] != "_"
        )
        return title if space.get(title) is checked.function else next(names, title), ""
    names = (name for name, value in space.items() if value is checked.instance and name[0] != "_")
    return title, next(names, f"{type(checked.instance).__name__}()")


def _answer_facts(spec: Specification, failure: Failure) -> list[tuple[str, str]]:
    """Write a right answer in the function's own form, and then its answer if it gave one."""
    question = failure.question
    right = spec.reading.written(question.judged, question.expected)
    facts = [
        ("Expected" if spec.topic.judge.answer.is_unique else "One right answer", _text(right))
    ]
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
