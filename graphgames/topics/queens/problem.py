"""The exam problem on the queens."""

from dataclasses import replace
from functools import partial
from typing import Any

from graphgames.algorithms.queens import Columns, is_safe
from graphgames.inputs.random_inputs import Dice
from graphgames.player.animate import follow
from graphgames.story.step_log import StepLog
from graphgames.topics.queens.board import BoardView
from graphgames.topics.queens.story import Queens
from graphgames.worksheets.problem import Algorithm, Problem, Run, commas


def a_partly_filled_board(_: Algorithm, dice: Dice, wants_all: bool) -> Problem | None:
    """There is a solution, and the search backs out of a dead end before it is done."""
    n = dice.number(8, 9)
    placed = tuple(dice.pick(range(n), n - 5))
    if not all(is_safe(placed[:row], column) for row, column in enumerate(placed)):
        return None
    if not (found := _carry_on(n, placed, wants_all)):
        return None
    story = Queens(n)
    follow(story, _carry_on, partial(_carry_on, n, placed, wants_all))
    if "dead" not in story.tree.resting or not 9 <= len(story.tree) <= 20 or story.tree.is_folded:
        return None
    return _problem(n, placed, story, found, wants_all)


def pose(run: Run, wants_all: bool) -> Problem:
    return _problem(run.case["n"], (), run.story, run.result, wants_all)


def _problem(n: int, placed: Columns, story: Queens, found: Any, wants_all: bool) -> Problem:
    board = BoardView(log := StepLog(), n)
    board.place(placed)
    log.add_step(f"Queens stand in the columns {placed}." if placed else "An empty board.")
    bare = board.panel()
    bare.back = [shape for shape in bare.back if shape.kind != "attacked"]
    solutions = {"The solution": str(found or "none")}
    if wants_all:
        solutions = {"The solutions": commas(found)}
    start = f"Place queens on this board of {n} rows"
    if placed:
        start = (
            f"On a board of {n} rows, the first queens stand in the columns {placed}, and stay "
            "there. Carry on"
        )
    return Problem(
        "Queens",
        f"{start} by backtracking, to find {'every' if wants_all else 'the first'} solution. "
        "Draw the tree of promising boards, with this one at its root.",
        "Fill the rows from the top, and try the columns from 0 up.",
        log.scene("board", [bare]),
        replace(story.scene, panels=[bare, *story.scene.panels[1:]]),
        {**solutions, "How many nodes the tree has, with its root": str(len(story.tree))},
        room=70,
    )


def _carry_on(n: int, placed: Columns, wants_all: bool) -> Any:
    """The course's search from a partly filled board. Students' code stays free of that option."""
    solutions: list[Columns] = []

    def extend(columns: Columns) -> Columns | None:
        if len(columns) == n:  # a new node: full?
            solutions.append(columns)
            return None if wants_all else columns
        for column in range(n):
            if is_safe(columns, column):  # try a square
                solution = extend((*columns, column))
                if solution:
                    return solution
        return None

    first = extend(placed)
    return solutions if wants_all else first
