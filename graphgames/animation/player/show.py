"""show: a picture of a thing that is not a run."""

from collections.abc import Mapping

from graphgames.animation.player.code import Listing
from graphgames.animation.player.movie import Picture, Still
from graphgames.animation.story.game_stills import solution_scene
from graphgames.animation.story.stills import graph_scene, input_scene
from graphgames.animation.story.topic import course_topics, topic_of
from graphgames.games.solving import Solution
from graphgames.support.errors import InputError
from graphgames.support.text import glimpse


def show(thing: object) -> Picture | Listing:
    """Draw a graph, tree, maze, game, search problem or solution, or list a function's code."""
    if isinstance(thing, Picture | Listing):
        return thing
    if isinstance(thing, Solution):
        return Still([solution_scene(thing)])
    if isinstance(thing, Mapping):  # if it is no graph, this says why
        return Still([graph_scene(thing)])
    if scene := input_scene(thing):
        return Still([scene])
    if thing is None or (isinstance(thing, list) and not thing):
        raise InputError(
            f"There is nothing to show in {thing}. If a search gave it, it found no solution."
        )
    if callable(thing):
        declared = topic_of(thing)
        return Listing(declared.plain, declared.example) if declared else Listing(thing)
    for topic in course_topics().values():
        if isinstance(topic.story, type) and (scene := topic.story.draw_result(thing)):
            return Still([scene])
    fix = (
        "gg.show(gg.graph(text))" if isinstance(thing, str) else "gg.show(graph) or gg.show(gg.dfs)"
    )
    raise InputError(
        f"show draws a graph, tree, maze, game, search problem, solution or function, "
        f"but got {glimpse(thing)}. Write {fix}."
    )
