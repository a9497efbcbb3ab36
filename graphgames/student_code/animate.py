"""`animate`, which records a student's function or an algorithm of the course."""

import functools
import inspect
from collections.abc import Callable, Mapping
from types import FunctionType, NoneType
from typing import Any

from graphgames.animation.player.movie import Movie
from graphgames.animation.recording.recorder import MAX_STEPS
from graphgames.animation.recording.source import check_arguments, written_function
from graphgames.animation.story.story import Story
from graphgames.animation.story.terms import speaking
from graphgames.animation.story.topic import Topic, known_topic, topic_of
from graphgames.student_code.watching.parameters import call_for
from graphgames.support.errors import InputError, TooBigToDrawError, whole
from graphgames.support.text import brief, glimpse

Function = Callable[..., Any]


def animate(
    function: Function,
    /,
    *args: Any,
    max_steps: int = MAX_STEPS,
    predict: bool = False,
    like: Function | None = None,
    on: Mapping[str, str] | None = None,
    terms: str | None = None,
    **kwargs: Any,
) -> Movie:
    """Run `function(*args, **kwargs)`, and give a movie of the run.

    The function may be an algorithm of the course or your own. If yours is a version of one of the
    course's, `like` gives it that one's picture. With `predict`, the player stops to ask what comes
    next. `on={"adj": "graph"}` says which variable to draw and how, if the guess is wrong.
    `terms="clrs"` tells an algorithm of the course in that book's words.
    A run that goes on past `max_steps` is stopped, and keeps the steps so far.

    >>> animate(lambda n: n + 1, 2).result
    3
    """
    inner = written_function(function)
    max_steps = whole(max_steps, "max_steps", 2)
    if not isinstance(predict, bool):
        raise InputError(f"predict must be True or False, not {glimpse(predict)}.")
    if isinstance(function, functools.partial):
        args, kwargs = (*function.args, *args), function.keywords | kwargs
        function = function.func
    if on is not None and "on" in inspect.signature(function).parameters:
        kwargs, on = kwargs | {"on": on}, None
    if terms is not None and "terms" in inspect.signature(function).parameters:
        kwargs, terms = kwargs | {"terms": terms}, None
    model = None if like is None else known_topic(like)
    topic = topic_of(inner)
    story: Story
    try:
        with speaking(terms):
            if topic:
                check_arguments(function, args, kwargs)
                is_decorated = function is not topic.function  # which may change the call
                start = functools.partial(function, *args, **kwargs) if is_decorated else None
                story = topic.record(topic.coerce(*args, **kwargs), max_steps, predict, start)
            else:
                from graphgames.student_code.student_run import StudentRun  # these are slow to load
                from graphgames.student_code.watching.finder import checked_on
                from graphgames.student_code.watching.picture import Hints

                run = StudentRun(function, inner, Hints(model, checked_on(on)), max_steps, predict)
                story = run.story(_bound_call(function, model, args, kwargs))
    except TooBigToDrawError as error:
        name = f"gg.{topic.name}" if topic else inner.__name__
        raise TooBigToDrawError(error.cause, error.part, name) from None
    if predict:  # its still must not be the last step, which has the answers
        story.scene.predict, story.scene.cover = True, 0
    story.scene.arguments = _plain_arguments(function, args, kwargs)
    return Movie([story.scene], [story.outcome], story.trace)


def _plain_arguments(
    function: Function, args: tuple[Any, ...], kwargs: dict[str, Any]
) -> dict[str, str]:
    """Write out the arguments that a word can name: numbers, strings, tuples and functions."""
    parameters = inspect.signature(function).parameters
    values = {name: p.default for name, p in parameters.items() if p.default is not p.empty}
    values |= dict(zip(parameters, args, strict=False)) | kwargs
    plain = (str, int, float, tuple, FunctionType, NoneType)
    return {name: brief(value, 1) for name, value in values.items() if isinstance(value, plain)}


def _bound_call(
    function: Function, model: Topic | None, args: tuple[Any, ...], kwargs: dict[str, Any]
) -> inspect.BoundArguments:
    """Bind the arguments, which may be the function's own or those of the algorithm in `like=`."""
    try:
        return inspect.signature(function).bind(*args, **kwargs)
    except TypeError:
        check_arguments(model.function if model else function, args, kwargs)
        assert model
        given = model.signature.bind(*args, **kwargs).arguments
        return call_for(function, model, {k: v for k, v in given.items() if v is not None})
