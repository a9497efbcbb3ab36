"""Running a topic's algorithm while its story follows, and comparing movies."""

import functools
import inspect
import warnings
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from types import ModuleType
from typing import Any

from graphgames.animation.drawing.scene import Scene
from graphgames.animation.player.movie import Movie
from graphgames.animation.player.pacing import in_step
from graphgames.animation.recording.recorder import MAX_STEPS, Recorder
from graphgames.animation.story.story import Story
from graphgames.animation.story.topic import Topic, known_topic
from graphgames.inputs.kinds import Case
from graphgames.support.errors import InputError, RatingWarning
from graphgames.support.gc_pause import paused
from graphgames.support.text import brief, glimpse

Function = Callable[..., Any]


def told(algorithm: Function, *args: Any, **kwargs: Any) -> Any:
    """The algorithm's story, once it has followed this call."""
    topic = known_topic(algorithm)
    case = topic.coerce(*args, **kwargs)
    if topic.tell:
        return topic.tell(case, MAX_STEPS, False)
    return _followed(topic, case, partial(topic.call, case), MAX_STEPS)


def _followed(topic: Topic, case: Case, start: Callable[[], Any], max_steps: int) -> Story:
    _, plain, sort, _ = topic.variant_for(case)
    story = sort(**topic.taken_by(sort, case))
    return follow(story, plain, start, topic.helpers, max_steps, topic.name)


def follow(
    story: Story,
    plain: Function,
    start: Callable[[], Any],
    helpers: Sequence[ModuleType] = (),
    max_steps: int = MAX_STEPS,
    title: str = "",
) -> Story:
    """Have a topic's story tell the call of `plain` that `start` makes."""
    with paused(), warnings.catch_warnings():
        warnings.simplefilter("ignore", RatingWarning)  # the captions say what it would
        story.tell(title or plain.__name__, Recorder(plain, max_steps, helpers), start)
    return story


def follow_topic(
    function: Function,
    args: tuple[Any, ...],
    kwargs: dict[str, Any],
    topic: Topic,
    max_steps: int,
    predict: bool,
) -> Story:
    check_arguments(function, args, kwargs)
    case = topic.coerce(*args, **kwargs)
    if topic.tell:
        return topic.tell(case, max_steps, predict)
    start = partial(topic.call, case)
    if function is not topic.function:  # a decorator may change the call
        start = partial(function, *args, **kwargs)
    return _followed(topic, case, start, max_steps)


def compare(*movies: Movie) -> Movie:
    """The movies side by side, under one set of controls. They reach their nth nodes together."""
    for number, movie in enumerate(movies, 1):
        if not isinstance(movie, Movie):
            raise InputError(
                f"Argument {number} of compare is {glimpse(movie)}, not a movie. "
                "Make each with gg.animate(function, graph)."
            )
    if len(movies) < 2:
        raise InputError("compare needs two movies or more, as in gg.compare(first, second).")
    return Movie(
        in_step(_headed([scene for movie in movies for scene in movie._scenes])),
        [outcome for movie in movies for outcome in movie._outcomes],
    )


def _headed(scenes: list[Scene]) -> list[Scene]:
    """Give runs of one function the arguments in which they differ, or failing that a number."""
    titles = []
    for scene in scenes:
        alike = [other.arguments for other in scenes if other.title == scene.title]
        own = [
            f"{name}={text}"
            for name, text in scene.arguments.items()
            if any(other.get(name) != text for other in alike)
        ]
        titles.append(", ".join([scene.title, *own]))
    return [
        replace(scene, title=title if titles.count(title) == 1 else f"{title}, run {number}")
        for number, (scene, title) in enumerate(zip(scenes, titles, strict=True), 1)
    ]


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
            f"{error}. List its arguments after the function."
        ) from None
