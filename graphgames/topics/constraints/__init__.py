"""Colouring a map and filling in a sudoku, with one solver."""

from typing import Any

from graphgames.algorithms import constraints
from graphgames.algorithms.constraints import Colouring, Filled
from graphgames.animation.drawing.scene import Scene
from graphgames.animation.story.step_log import StepLog
from graphgames.animation.story.topic import declare
from graphgames.inputs.adjacency import Adjacency
from graphgames.inputs.kinds import Choice, Colours, Graphs, Sudokus, Switch
from graphgames.support.errors import InputError
from graphgames.support.progress import reported
from graphgames.support.text import count, name
from graphgames.topics.constraints import judge, problem
from graphgames.topics.constraints.story import WAYS, Colour, Sudoku
from graphgames.topics.constraints.views import SudokuView


def _searching(look_ahead: str, fewest_first: bool) -> dict[str, Any]:
    return {
        "look_ahead": Choice(tuple(WAYS), "how to look ahead", default=look_ahead, is_keyword=True),
        "fewest_first": Switch(
            "whether the variable with the fewest values goes next",
            default=fewest_first,
            is_keyword=True,
        ),
    }


def _watched() -> Any:
    return reported(constraints.backtrack, lambda variables: count(variables["nodes"], "node"))


def _colour(graph: Adjacency, colours: Any, look_ahead: str, fewest_first: bool) -> Colouring:
    for v in graph:
        if v in graph[v]:
            raise InputError(
                f"{name(v)} has an edge to itself, so no colour will do. Remove that edge."
            )
    with _watched():
        return constraints.colour(graph, colours, look_ahead, fewest_first)


def _sudoku(puzzle: constraints.Grid, look_ahead: str, fewest_first: bool) -> Filled:
    with _watched():
        return constraints.sudoku(puzzle, look_ahead, fewest_first)


def _still(result: object) -> Scene | None:
    if not (isinstance(result, Filled) and result.grid):
        return None
    view = SudokuView(log := StepLog(), result.grid)
    log.add_step(f"A solution, found in {count(result.nodes, 'node')}.")
    return log.scene("sudoku", [view.panel()])


colour = declare(
    constraints.colour,
    example='gg.graph("A-B A-C B-C C-D"), ["red", "green", "blue"], "none", False',
    about="""A colour for each node, so that neighbours differ.

    `colours` is a count, a list, or a dict with a colour or a list for some nodes.
    `look_ahead` is "none", "forward" or "arcs".

    >>> colour({"A": ["B"], "B": ["A"]}, ["red", "blue"]).colours
    {'A': 'red', 'B': 'blue'}
    """,
    inputs={"graph": Graphs(directed=False), "colours": Colours(), **_searching("none", False)},
    run=_colour,
    progress=None,
    story=Colour,
    judge=judge.COLOUR,
    problem=problem.a_map_that_backs_up,
    pose=problem.pose_map,
)

sudoku = declare(
    constraints.sudoku,
    example='[[1, 0, 0, 0], [0, 0, 2, 0], [0, 3, 0, 0], [0, 0, 0, 4]], "arcs", True',
    about="""The first solution of a sudoku, which is text, rows or the Path of a file.

    >>> sudoku("1... ..2. .3.. ...4").grid[0]
    [1, 2, 4, 3]
    """,
    inputs={"puzzle": Sudokus(), **_searching("arcs", True)},
    run=_sudoku,
    progress=None,
    story=Sudoku,
    judge=judge.SUDOKU,
    problem=problem.a_small_sudoku,
    pose=problem.pose_sudoku,
    still=_still,
)
