"""Colouring a map and filling in a sudoku, with one solver."""

from typing import Any

from graphgames.algorithms import constraints
from graphgames.algorithms.constraints import Colouring, Filled
from graphgames.animation.story.topic import Exam, declare
from graphgames.inputs.adjacency import Adjacency
from graphgames.inputs.kinds import Choice, Colours, Graphs, Sudokus, Switch
from graphgames.support.errors import InputError
from graphgames.support.progress import reported
from graphgames.support.text import count, name
from graphgames.topics.constraints import judge, problem
from graphgames.topics.constraints.story import LOOK_AHEADS, Colour, Sudoku


def _searching(look_ahead: str, fewest_first: bool) -> dict[str, Any]:
    return {
        "look_ahead": Choice(
            tuple(LOOK_AHEADS), "how to look ahead", default=look_ahead, is_keyword=True
        ),
        "fewest_first": Switch(
            "whether the variable with the fewest values goes next",
            default=fewest_first,
            is_keyword=True,
        ),
    }


def _watched() -> Any:
    return reported(constraints.backtrack, lambda variables: count(variables["nodes"], "node"))


@declare(
    constraints.colour,
    inputs={"graph": Graphs(directed=False), "colours": Colours(), **_searching("none", False)},
    story=Colour,
    judge=judge.COLOUR,
    exam=Exam(problem.a_map_that_backs_up, problem.pose_map),
    example='gg.graph("A-B A-C B-C C-D"), ["red", "green", "blue"], "none", False',
    progress=None,
)
def colour(graph: Adjacency, colours: Any, look_ahead: str, fewest_first: bool) -> Colouring:
    """Give each node a colour, so that neighbours differ.

    `colours` is a count, a list, or a dict with a colour or a list for some nodes.
    `look_ahead` is "none", "forward" or "arcs".

    >>> colour({"A": ["B"], "B": ["A"]}, ["red", "blue"]).colours
    {'A': 'red', 'B': 'blue'}
    """
    for v in graph:
        if v in graph[v]:
            raise InputError(
                f"{name(v)} has an edge to itself, so no colour will do. Remove that edge."
            )
    with _watched():
        return constraints.colour(graph, colours, look_ahead, fewest_first)


@declare(
    constraints.sudoku,
    inputs={"puzzle": Sudokus(), **_searching("arcs", True)},
    story=Sudoku,
    judge=judge.SUDOKU,
    exam=Exam(problem.a_small_sudoku, problem.pose_sudoku),
    example='[[1, 0, 0, 0], [0, 0, 2, 0], [0, 3, 0, 0], [0, 0, 0, 4]], "arcs", True',
    progress=None,
)
def sudoku(puzzle: constraints.Grid, look_ahead: str, fewest_first: bool) -> Filled:
    """Find the first solution of a sudoku, which is text, rows or the Path of a file.

    >>> sudoku("1... ..2. .3.. ...4").grid[0]
    [1, 2, 4, 3]
    """
    with _watched():
        return constraints.sudoku(puzzle, look_ahead, fewest_first)
