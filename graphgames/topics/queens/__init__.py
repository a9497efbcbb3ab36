"""Queens on a board, none attacking another."""

from functools import partial

from graphgames.algorithms import queens as boards
from graphgames.animation.story.topic import declare
from graphgames.inputs.kinds import Number
from graphgames.support.text import count
from graphgames.topics.queens import judge
from graphgames.topics.queens.board import boards_scene
from graphgames.topics.queens.own_story import OwnQueens
from graphgames.topics.queens.problem import a_partly_filled_board, pose
from graphgames.topics.queens.story import Queens

LARGEST_BOARD = 500

queens = declare(
    boards.queens,
    example="4",
    about="""The first way to place n queens, as a column from 0 for each row, or None.

    >>> queens(4)
    (1, 3, 0, 2)
    """,
    inputs={"n": Number(1, LARGEST_BOARD, small=8)},
    progress=lambda _: "no solution yet",
    story=Queens,
    own_story=OwnQueens,
    judge=judge.QUEENS,
    problem=partial(a_partly_filled_board, wants_all=False),
    pose=partial(pose, wants_all=False),
    still=boards_scene,
)

all_queens = declare(
    boards.all_queens,
    example="4",
    about="Every way to place n queens, in lexicographic order.",
    inputs={"n": Number(1, LARGEST_BOARD, small=6)},
    progress=lambda v: count(len(v["solutions"]), "solution"),
    story=Queens,
    own_story=OwnQueens,
    hint="queen",
    judge=judge.ALL_QUEENS,
    problem=partial(a_partly_filled_board, wants_all=True),
    pose=partial(pose, wants_all=True),
    still=boards_scene,
)
