"""A way through a maze, by backtracking."""

from typing import Any

from graphgames.algorithms import mazes
from graphgames.animation.story.topic import Exam, declare
from graphgames.inputs.kinds import Mazes
from graphgames.topics.mazes.judge import SOLVE_MAZE
from graphgames.topics.mazes.problem import pose, two_or_three_dead_ends
from graphgames.topics.mazes.story import SolveMaze


@declare(
    mazes.solve_maze,
    inputs={"maze": Mazes()},
    story=SolveMaze,
    judge=SOLVE_MAZE,
    exam=Exam(two_or_three_dead_ends, pose),
    example="gg.random_maze(3, 4, seed=1)",
)
def solve_maze(maze: Any) -> Any:
    """Return the cells of the first path that backtracking finds, or None if there is no path."""
    return mazes.solve_maze(maze)
