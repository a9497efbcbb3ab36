"""animate and compare."""

import functools
import inspect
import warnings
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

from graphgames.checked import PLAIN
from graphgames.checked.roles import call_for, known_algorithm, roles_of
from graphgames.drawing.scene import Scene
from graphgames.player.movie import Movie
from graphgames.recording.recorder import MAX_STEPS, Recorder
from graphgames.support.errors import InputError, RatingWarning, whole
from graphgames.support.gc_pause import paused
from graphgames.support.text import brief, glimpse
from graphgames.topics import STORIES
from graphgames.topics.own import story_for
from graphgames.topics.story import Story


def animate(
    function: Callable[..., Any],
    /,
    *args: Any,
    max_steps: int = MAX_STEPS,
    predict: bool = False,
    like: Callable[..., Any] | None = None,
    **kwargs: Any,
) -> Movie:
    """Run `function(*args, **kwargs)`, and give a movie of the run.

    The function may be an algorithm of the course or your own. If yours is a version of one of the
    course's, `like` gives it that one's picture. With `predict`, the player stops to ask what comes
    next. A run that goes on past `max_steps` is stopped, and keeps the steps so far.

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
    by_role: dict[str, Any] = {}
    like = None if like is None else known_algorithm(like)
    if like and inner not in STORIES:
        args, kwargs, by_role = _arguments_like(function, like, args, kwargs)
    check_arguments(function, args, kwargs)
    story: Story
    if inner in STORIES:
        story = STORIES[inner](*args, **kwargs)
    else:
        name = like.__name__ if like else ""
        story, watched = story_for(inner.__name__, [*args, *kwargs.values()], name, by_role)
        if watched:
            args = tuple(map(watched.swap, args))
            kwargs = {keyword: watched.swap(value) for keyword, value in kwargs.items()}
    movie = record(story, inner, lambda: function(*args, **kwargs), max_steps)
    if predict:  # its still must not be the last step, which has the answers
        movie._scenes[0].predict, movie._scenes[0].cover = True, 0
    return movie


def _arguments_like(
    function: Callable[..., Any],
    like: Callable[..., Any],
    args: tuple[Any, ...],
    kwargs: dict[str, Any],
) -> tuple[tuple[Any, ...], dict[str, Any], dict[str, Any]]:
    """The arguments may be the function's own, or else those that the course's algorithm takes."""
    try:
        call = inspect.signature(function).bind(*args, **kwargs)
    except TypeError:
        check_arguments(like, args, kwargs)
        given = inspect.signature(like).bind(*args, **kwargs).arguments
        call = call_for(function, like, {k: v for k, v in given.items() if v is not None})
    roles = roles_of(function, like)
    by_role = {roles[name]: value for name, value in call.arguments.items() if name in roles}
    return call.args, call.kwargs, by_role


def record(
    story: Story, function: Callable[..., Any], start: Callable[[], Any], max_steps: int = MAX_STEPS
) -> Movie:
    """Have the story tell the call of `function` that `start` makes."""
    recorder = Recorder(PLAIN.get(function, function), max_steps)
    # Unknown code may well make garbage. A topic's captions say what a warning would.
    with paused() if function in STORIES else nullcontext(), warnings.catch_warnings():
        if function in STORIES:
            warnings.simplefilter("ignore", RatingWarning)
        scene, outcome = story.tell(function.__name__, recorder, start)
    return Movie([scene], [outcome])


def recording(algorithm: Callable[..., Any], *args: Any) -> Scene:
    """The scene that `animate` would play."""
    return animate(algorithm, *args)._scenes[0]


def compare(*movies: Movie) -> Movie:
    """The movies side by side, under one set of controls. A shorter one waits at its end."""
    for number, movie in enumerate(movies, 1):
        if not isinstance(movie, Movie):
            raise InputError(
                f"Argument {number} of compare is {glimpse(movie)}, not a movie. "
                "Make each with gg.animate(function, graph)."
            )
    if len(movies) < 2:
        raise InputError("compare needs two movies or more, as in gg.compare(first, second).")
    return Movie(
        [scene for movie in movies for scene in movie._scenes],
        [outcome for movie in movies for outcome in movie._outcomes],
    )


def written_function(function: Any, caller: str = "animate") -> Callable[..., Any]:
    """The function written in Python that lies under any decorator, partial or bound method."""
    inner = inspect.unwrap(function.func if isinstance(function, functools.partial) else function)
    inner = getattr(inner, "__func__", inner)
    if inspect.isfunction(inner):
        return inner
    if callable(function):
        raise InputError(
            f"{brief(function)} is not a function written in Python. "
            f"Give {caller} one made with def."
        )
    raise InputError(
        f"{caller} takes a function first, but got {glimpse(function)}. "
        f"Name it without calling it: gg.{caller}(my_search, ...), "
        f"not gg.{caller}(my_search(graph))."
    )


def check_arguments(
    function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]
) -> None:
    signature = inspect.signature(function)
    try:
        signature.bind(*args, **kwargs)
    except TypeError as error:
        raise InputError(
            f"The arguments do not fit {brief(function)}({', '.join(signature.parameters)}): "
            f"{error}. "
            "List its arguments after the function."
        ) from None
