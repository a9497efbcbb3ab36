"""Choosing the picture for a function that is not the course's."""

import inspect
from typing import Any, cast

from graphgames.drawing.maze_panel import plan_of
from graphgames.inputs.kinds import Case, Graphs, Mazes, Trees, kind_of
from graphgames.inputs.watched import WatchedGraph
from graphgames.own_code.code import OwnCode
from graphgames.own_code.maze import OwnMaze
from graphgames.own_code.search import OwnSearch
from graphgames.own_code.tree import OwnTree
from graphgames.story.topic import Topic


def story_for(title: str, values: list[Any], model: Topic | None, by_role: Case) -> OwnCode:
    """The one that its model has for the purpose, or else by the kind of an argument."""
    if model and model.own_story:
        _, *roles = inspect.signature(model.own_story).parameters
        if roles[0] in by_role:
            return cast(OwnCode, model.own_story(title, *map(by_role.get, roles)))
    for value in values:
        match kind_of(value):
            case Trees():
                return OwnTree(title, value)
            case Graphs() | Mazes():
                kinds = model.inputs.values() if model else ()
                is_directed = any(isinstance(kind, Graphs) and kind.directed for kind in kinds)
                watched = WatchedGraph(value, is_directed)
                if plan_of(watched.adjacency):
                    return OwnMaze(title, watched)
                return OwnSearch(title, watched, model.mark if model else None)
    return OwnCode(title)
