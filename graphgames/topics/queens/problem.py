"""The exam problem on the queens."""

from dataclasses import replace
from functools import partial
from typing import Any

from graphgames.algorithms.queens import Columns, is_safe
from graphgames.animation.story.step_log import StepLog
from graphgames.inputs.random_inputs import StableRandom
from graphgames.topics.problems import Algorithm, Problem, Recording, Run, commas
from graphgames.topics.queens.board import BoardView
from graphgames.topics.queens.story import Queens


def a_partly_filled_board(_: Algorithm, rng: StableRandom, wants_all: bool) -> Problem | None:
    """Set a board that has a solution, and a dead end on the way to it."""
    n = rng.number(8, 9)
    placed = tuple(rng.pick(range(n), n - 5))
    if not all(is_safe(placed[:row], column) for row, column in enumerate(placed)):
        return None
    if not _carry_on(n, placed, wants_all):
        return None
    start = partial(_carry_on, n, placed, wants_all)
    run = Recording(Queens(n).follow(_carry_on, start), _carry_on, start)
    if "dead" not in run.story.tree.resting or not 9 <= len(run.story.tree) <= 20:
        return None
    return _board_problem(n, placed, run, wants_all)


def pose(run: Run, wants_all: bool) -> Problem:
    return _board_problem(run.case["n"], (), run, wants_all)


def _board_problem(n: int, placed: Columns, run: Recording, wants_all: bool) -> Problem:
    found, nodes = run.result, str(len(run.story.tree))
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
        "Fill the rows from the top, and try the columns from 0 up. Write a solution as the column "
        "of every row's queen, in brackets, and list solutions as they are found.",
        log.scene("board", [bare]),
        run,
        {**solutions, "How many nodes the tree has, with its root": nodes},
        room=70,
        solved=replace(run.scene, panels=[bare, *run.scene.panels[1:]]),
    )


def _carry_on(n: int, placed: Columns, wants_all: bool) -> Any:
    """Search from a partly filled board. The code that students read has no such option."""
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
