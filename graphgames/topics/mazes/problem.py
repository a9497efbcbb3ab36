"""The exam problem on a maze."""

from itertools import pairwise

from graphgames.drawing.maze_panel import cell_lines
from graphgames.inputs.kinds import Mazes
from graphgames.inputs.random_inputs import Dice
from graphgames.player.animate import told
from graphgames.story.stills import maze_scene
from graphgames.topics.mazes.story import way
from graphgames.worksheets.problem import Algorithm, Problem, commas


def two_or_three_dead_ends(solve_maze: Algorithm, dice: Dice) -> Problem | None:
    maze = Mazes().random(dice, {})
    story = told(solve_maze, maze)
    if len(story.dead_ends) not in (2, 3):
        return None
    given = maze_scene(maze)
    given.panels[0].back.insert(0, cell_lines(maze._plan))
    moves = " ".join(way(a, b)[0] for a, b in pairwise(story.outcome.result))
    return Problem(
        "A maze",
        "Find a way from the start, S, to the goal, G, by backtracking. Draw the path that is "
        "found first, and cross out each dead end, where a cell that has just been entered has no "
        "unmarked neighbour. A cell is (row, column), and the start is (0, 0).",
        "Try north, west, east and south, in that order. Never enter a marked cell.",
        given,
        story.scene,
        {
            "The moves of the path, each as n, w, e or s": moves,
            "The dead ends, as they are met": commas(story.dead_ends),
        },
        room=0,
    )
