"""topic: making an instructor's function an algorithm of the course."""

from collections.abc import Callable, Mapping
from dis import get_instructions
from typing import Any

from graphgames.animation.recording.source import written_function
from graphgames.animation.story.topic import Exam, Topic, declare, known_topic, story_of, topic_of
from graphgames.inputs.kinds import Alike
from graphgames.student_code.checking.answers import is_same
from graphgames.student_code.checking.budget import describe
from graphgames.student_code.watching.variable_roles import checked_show
from graphgames.support.errors import InputError
from graphgames.support.output import held_output
from graphgames.support.text import glimpse, listed
from graphgames.topics.authoring import example as examples
from graphgames.topics.authoring.judging import Judging, settle_direction
from graphgames.topics.authoring.reference import Reference


def topic(
    function: Callable[..., Any],
    /,
    *example: Any,
    task: str = "",
    judge: Callable[..., Any] | None = None,
    show: Mapping[str, str | None] | None = None,
) -> Callable[..., Any]:
    """Make your own function a topic, for use wherever an algorithm of the course can be.

    The example's arguments tell what it takes, and its `# say:` and `# ask:` comments tell its run.
    `task` is what an exam asks. If several answers are right, `judge(got, *args)` says whether one
    is. `show` names the variables to draw, as in show={"waiting": "queue", "current": "v"}.

    >>> def double(n):
    ...     return 2 * n
    >>> topic(double, 3)(21)
    42
    """
    if known := topic_of(function):
        if not isinstance(known.story, Reference):
            raise InputError(f"{known.name} is a topic already. Give a function of your own.")
        function = known.story.function
    inner = written_function(function, "topic")
    if not isinstance(task, str):
        raise InputError(f"task is {glimpse(task)}. Give a sentence, in quotes.")
    if not (judge is None or callable(judge)):
        raise InputError(f"judge is {glimpse(judge)}. Give a function, as in judge(got, graph).")
    given = examples.example_case(function, example)
    kinds = examples.kinds_of(function, given, has_ties=judge is not None)
    reference = Reference(function, inner, kinds, checked_show(show))
    attempt = reference.attempt(given)
    if attempt.has_ended and attempt.result is None:
        kinds = reference.kinds = examples.kinds_of(
            function, given, bool(judge), works_in_place=True
        )
    settle_direction(reference, given)
    judging = Judging(reference, given, judge)
    declared = declare(
        inner,
        inputs=kinds,
        story=reference,
        judge=judging.record(),
        exam=Exam(task=task),
        progress=None,
    )(reference.run)
    declared.__module__, declared.__doc__ = inner.__module__, inner.__doc__
    with held_output():
        _try_the_example(known_topic(declared), judging)
    return declared


def _try_the_example(made: Topic, judging: Judging) -> None:
    """Run the example now, so that a mistake shows at once and not in a lecture."""
    reference, example = judging.reference, judging.example
    story = story_of(made.function, **example)
    if story.outcome.error or story.outcome.stopped:
        what = describe(story.outcome.error) if story.outcome.error else story.outcome.stopped
        raise InputError(f"{made.name} does not finish on the example. {what}")
    variables = getattr(story, "variable_names", {})
    for role, variable in reference.show.items():
        if variable and variable not in variables:
            raise InputError(
                f'show says that "{variable}" is the {role}, but {made.name} has no such '
                f"variable. Choose from {listed(variables, 12)}."
            )
    if story.outcome.result is None:
        for name in (name for name in example if isinstance(made.inputs[name], Alike)):
            reference.left_in = name
            if not is_same(reference.answer(example), example[name]):
                break
            reference.left_in = ""
    if judging.judge:
        _try_the_judge(made.name, judging)


def _try_the_judge(name: str, judging: Judging) -> None:
    answer = judging.reference.answer(judging.example)
    fix = f"It is called as judge({', '.join(['got', *judging.example])}), and should give True."
    try:
        verdict = judging.verdict(answer, judging.example)
    except Exception as error:
        raise InputError(
            f"The judge fails on {name}'s own answer to the example. {describe(error)} {fix}"
        ) from None
    if not (verdict is None or verdict):
        raise InputError(f"The judge rejects {name}'s own answer, {glimpse(answer)}. {fix}")
    judging.only_asserts = verdict is None
    if judging.only_asserts and not _has_an_assertion(judging.judge):
        raise InputError(f"The judge gives None for {name}'s own answer. {fix}")


def _has_an_assertion(judge: Any) -> bool:
    """Return whether a judge can raise. If not, it may just have forgotten its `return`."""
    return hasattr(judge, "__code__") and any(
        step.opname == "RAISE_VARARGS" for step in get_instructions(judge)
    )
