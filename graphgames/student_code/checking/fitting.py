"""Finding every specification under which the reference gives some examples' answers."""

import inspect
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from graphgames.animation.story.topic import Topic
from graphgames.student_code.checking.answers import WrongError
from graphgames.student_code.checking.budget import Budget
from graphgames.student_code.checking.examples import Example
from graphgames.student_code.checking.fixing import with_alternatives
from graphgames.student_code.checking.forms.filler import Constant
from graphgames.student_code.checking.forms.form import Form
from graphgames.student_code.checking.forms.told import Slots, read_call, shown_forms
from graphgames.student_code.checking.readings import (
    RESULT,
    Key,
    Reading,
    combined,
    known_forms,
    layouts,
    sources_in,
)
from graphgames.student_code.checking.specification import CheckQuestion, Specification
from graphgames.support.runaway import Guard
from graphgames.support.text import brief, listed, shorten

LINES_FOR_AN_EXAMPLE = 1_000_000  # of an instructor's own reference


class Interpretation(NamedTuple):
    """One meaning of some examples: a specification, and each example as its question."""

    spec: Specification
    examples: list[CheckQuestion]


def interpretations(
    topic: Topic, examples: Sequence[Example], signature: inspect.Signature
) -> list[Interpretation]:
    """List the specifications under which the examples are right, the likeliest first.

    A parameter's name is evidence too. So a form is dropped if another agrees better with the
    names, or takes fewer of the arguments to be constants.
    """
    found = [
        Interpretation(replace(spec, reading=reading), questions)
        for spec, questions in _argument_readings(topic, examples, signature)
        for reading in _readings(spec, questions, examples)
    ]
    best = max((_agreement(each.spec.form) for each in found), default=None)
    found = [each for each in found if _agreement(each.spec.form) == best]
    whole = [each for each in found if not any(f.is_extra for f in each.spec.reading.forms)]
    return whole or found


def _agreement(form: Form) -> tuple[int, ...]:
    suggested = sum(filler.is_suggested_by(place.name) for place, filler in form.fillers)
    constants = sum(isinstance(filler, Constant) for _, filler in form.fillers)
    # A dict has a key for every node, unless an example leaves one out.
    is_sparse = any(filler.hides_lone_nodes and filler.is_exact for _, filler in form.fillers)
    return suggested, -constants, -is_sparse


def _argument_readings(
    topic: Topic, examples: Sequence[Example], signature: inspect.Signature
) -> Iterator[Interpretation]:
    """Yield each way to read the examples' arguments as the topic's inputs."""
    calls = slots_of(examples, signature)
    for version in with_alternatives(topic):
        judge = version.judge
        plain = Reading(RESULT, ((None, judge.answer.forms[0]),), judge.answer.sought)
        forms = shown_forms(version, calls, signature, examples[0].classes)
        for form in sorted(forms, key=lambda form: sum(f.cost for _, f in form.fillers)):
            for convention in (None, *(each for each in judge.conventions if not each.takes)):
                spec = Specification(version, form, plain, convention)
                questions = [question_in(spec, call) for call in calls]
                if all(questions):
                    yield Interpretation(spec, list(filter(None, questions)))


def slots_of(examples: Sequence[Example], signature: inspect.Signature) -> list[Slots]:
    """Return each example's values by place. A place that one leaves out gets its default."""
    defaults = {name: parameter.default for name, parameter in signature.parameters.items()}
    places = dict.fromkeys(place for example in examples for place in example.slots)
    left_out: Any = {
        place: [] if place.sort == "calls" else defaults.get(place.name) for place in places
    }
    return [left_out | example.slots for example in examples]


def question_in(spec: Specification, slots: Slots) -> CheckQuestion | None:
    """Read a call as a question. Return None if the reference has no answer to it."""
    case = read_call(spec.topic, spec.form, slots)

    def solved() -> CheckQuestion | None:
        question = case and spec.question_as_given(case)
        return question if question and question.expected is not ... else None

    question: CheckQuestion | None = Budget(Guard()).attempt(solved, LINES_FOR_AN_EXAMPLE).result
    return question


def _readings(
    spec: Specification, questions: list[CheckQuestion], examples: Sequence[Example]
) -> Iterator[Reading]:
    """Yield each reading by which every example is right, with the sentinels that they show."""
    judge, attempts = spec.topic.judge, [example.attempt for example in examples]
    exact = [form for form in judge.answer.forms if not form.is_loose]
    for source in sources_in(attempts, judge, are_examples=True):
        plain = replace(spec.reading, source=source)
        is_returned = not any(attempt.left or attempt.printed for attempt in attempts)
        if source.needs_reads or (source is RESULT) != is_returned:
            continue
        try:
            pairs = zip(attempts, questions, strict=True)
            answers = [a.error or plain.answer(a, question.case) for a, question in pairs]
        except WrongError:
            continue
        with_cases = [(x, q.judged) for x, q in zip(answers, questions, strict=True)]
        for forms in layouts(exact, with_cases, questions[0].expected):
            for reading in combined(plain, forms, judge.answer.forms):
                sentinels: dict[Key, list[Any]] = {}
                are_right = map(partial(is_right, reading, sentinels=sentinels), questions, answers)
                if all(are_right) and _agree(sentinels, reading):
                    yield replace(reading, sentinels=sentinels)


def is_right(
    reading: Reading,
    question: CheckQuestion,
    answer: Any,
    sentinels: dict[Key, list[Any]] | None = None,
) -> bool:
    try:
        reading.test(question.judged, question.expected, answer, sentinels)
    except WrongError:
        return False
    return True


def _agree(sentinels: dict[Key, list[Any]], reading: Reading) -> bool:
    """Return whether each part has one sentinel. Parents may have a second, for the root."""
    parents = {key for key, form in reading.parts if form.name == "parent"}
    return all(len(shown) <= 1 + (key in parents) for key, shown in sentinels.items())


def why_none_fits(topic: Topic, examples: list[Example], signature: inspect.Signature) -> str:
    """Explain which example disagrees with the others, or else what cannot be read."""
    own = "If it is a variation, make it a topic of your own with gg.topic."
    calls = slots_of(examples, signature)
    for odd, call in reversed(list(zip(examples, calls, strict=True))):
        others = [example for example in examples if example is not odd]
        for spec, _ in interpretations(topic, others, signature)[:1] if others else ():
            said = f"The example “{shorten(odd.text, 120)}” does not agree with the others."
            if not (question := question_in(spec, call)):
                return f"{said} It is not an input of {topic.name} with {spec.form.words()}. {own}"
            right = brief(spec.reading.written(question.judged, question.expected))
            shown = shorten(" ".join((odd.shown or "None").split()), 200)
            return (
                f"{said} Its answer is {shown or 'None'}, but by them a right answer is "
                f"{shorten(right, 200)}. They show that it takes {spec.form.words()}, and that "
                f"{spec.reading.words()}."
            )
    for spec, questions in _argument_readings(topic, examples, signature):
        right = brief(spec.reading.written(questions[0].judged, questions[0].expected))
        return (
            f"The answers in the examples are not those of {topic.name}. With {spec.form.words()}, "
            f"a right answer to the first is {shorten(right, 200)}. An answer may be any of these, "
            f"or a tuple of them: {known_forms(spec.topic.judge)}. {own}"
        )
    needs = [role for role, kind in topic.inputs.items() if not kind.is_keyword]
    return (
        f"The arguments in the examples cannot be read as the input of {topic.name}, "
        f"which takes {listed(needs)}. Any other argument must be a size, or start empty, and an "
        f"object must be given one edge in each call. {own}"
    )
