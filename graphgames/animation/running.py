"""Running a topic's algorithm while its story follows, and comparing movies."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from graphgames.animation.drawing.scene import Scene
from graphgames.animation.player.movie import Movie
from graphgames.animation.player.pacing import in_step
from graphgames.support.errors import InputError
from graphgames.support.text import brief, glimpse

Function = Callable[..., Any]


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
