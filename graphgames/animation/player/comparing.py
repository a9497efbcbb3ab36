"""Playing movies side by side."""

from dataclasses import replace

from graphgames.animation.drawing.scene import Scene
from graphgames.animation.player.movie import Movie
from graphgames.animation.player.pacing import in_step
from graphgames.support.errors import InputError
from graphgames.support.text import glimpse


def compare(*movies: Movie) -> Movie:
    """Play the movies side by side under one set of controls, reaching their nodes in step."""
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
    """Tell runs of one function apart by the arguments that differ, or else by a number."""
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
