"""show: a picture of a thing that is not a run."""

import inspect
from collections.abc import Mapping
from typing import Any

import networkx as nx

from graphgames.algorithms.traversals import Tree
from graphgames.checked import PLAIN
from graphgames.games.referee import is_game
from graphgames.games.solution import Solution
from graphgames.inputs.mazes import Maze
from graphgames.player.code import Listing
from graphgames.player.movie import Picture, Still
from graphgames.support.errors import InputError
from graphgames.support.text import glimpse
from graphgames.topics import game_stills, stills


def show(thing: object) -> Picture | Listing:
    """A picture of a graph, tree, maze, game, solved game or queens, or a function's code."""
    if isinstance(thing, Picture | Listing):
        return thing
    if isinstance(thing, Solution):
        return Still([game_stills.solution_scene(thing)])
    if isinstance(thing, nx.Graph | Mapping):
        return Still([stills.graph_scene(thing)])
    if isinstance(thing, Tree):
        return Still([stills.tree_scene(thing)])
    if isinstance(thing, Maze):
        return Still([stills.maze_scene(thing)])
    if is_game(thing):
        return Still([game_stills.game_scene(thing)])
    boards: Any = thing if isinstance(thing, list) else [thing]
    if boards and all(map(stills.is_placement, boards)):
        return Still([stills.boards_scene(boards)])
    if thing is None or (isinstance(thing, list) and not thing):
        raise InputError(
            f"There is nothing to show in {thing}. If a search gave it, it found no solution."
        )
    if callable(thing):
        return Listing(PLAIN.get(thing, thing) if inspect.isfunction(thing) else thing)
    fix = (
        "gg.show(gg.graph(text))" if isinstance(thing, str) else "gg.show(graph) or gg.show(gg.dfs)"
    )
    raise InputError(
        f"show draws a graph, tree, maze, game, solution or function, but got {glimpse(thing)}. "
        f"Write {fix}."
    )
