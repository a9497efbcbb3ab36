"""Queens on a board, none attacking another."""

from functools import partial

from graphgames.algorithms import queens as boards
from graphgames.animation.story.topic import Exam, StudentVersion, declare
from graphgames.inputs.kinds import Number
from graphgames.support.text import count
from graphgames.topics.queens import judge
from graphgames.topics.queens.own_story import StudentQueens
from graphgames.topics.queens.problem import a_partly_filled_board, pose
from graphgames.topics.queens.story import Queens

LARGEST_BOARD = 500


@declare(
    boards.queens,
    inputs={"n": Number(1, LARGEST_BOARD, small=8)},
    story=Queens,
    judge=judge.QUEENS,
    exam=Exam(partial(a_partly_filled_board, wants_all=False), partial(pose, wants_all=False)),
    student=StudentVersion(picture=StudentQueens),
    example="4",
    progress=lambda _: "no solution yet",
)
def queens(n: int) -> tuple[int, ...] | None:
    """Return the first way to place n queens, as a column from 0 for each row, or None.

    >>> queens(4)
    (1, 3, 0, 2)
    """
    return boards.queens(n)


@declare(
    boards.all_queens,
    inputs={"n": Number(1, LARGEST_BOARD, small=6)},
    story=Queens,
    judge=judge.ALL_QUEENS,
    exam=Exam(partial(a_partly_filled_board, wants_all=True), partial(pose, wants_all=True)),
    student=StudentVersion(picture=StudentQueens),
    example="4",
    progress=lambda v: count(len(v["solutions"]), "solution"),
)
def all_queens(n: int) -> list[tuple[int, ...]]:
    """Return every way to place n queens, in lexicographic order."""
    return boards.all_queens(n)
