"""A way through a maze, by backtracking."""

from graphgames.algorithms import mazes
from graphgames.animation.story.topic import declare
from graphgames.inputs.kinds import Mazes
from graphgames.topics.mazes.judge import SOLVE_MAZE
from graphgames.topics.mazes.problem import pose, two_or_three_dead_ends
from graphgames.topics.mazes.story import SolveMaze

solve_maze = declare(
    mazes.solve_maze,
    example="gg.random_maze(3, 4, seed=1)",
    about="The cells of the first path that backtracking finds, or None if there is no way out.",
    inputs={"maze": Mazes()},
    story=SolveMaze,
    judge=SOLVE_MAZE,
    problem=two_or_three_dead_ends,
    pose=pose,
)
