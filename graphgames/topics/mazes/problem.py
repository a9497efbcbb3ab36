"""The exam problem on a maze."""

from itertools import pairwise

from graphgames.animation.drawing.maze_panel import cell_lines
from graphgames.animation.story.stills import maze_scene
from graphgames.inputs.kinds import Mazes
from graphgames.inputs.random_inputs import StableRandom
from graphgames.support.errors import InputError
from graphgames.topics.mazes.story import direction
from graphgames.topics.problems import Algorithm, Problem, Run, commas


def two_or_three_dead_ends(solve_maze: Algorithm, rng: StableRandom) -> Problem | None:
    run = Run(solve_maze, Mazes().random(rng, {}))
    return pose(run) if len(run.story.dead_ends) in (2, 3) else None


def pose(run: Run) -> Problem:
    maze = run.given["maze"]
    if maze._plan.diagonal:
        raise InputError(
            "This problem's moves are north, west, east and south. Leave out diagonal=."
        )
    given = maze_scene(maze)
    given.panels[0].back.insert(0, cell_lines(maze._plan))
    moves = commas(direction(a, b)[0] for a, b in pairwise(run.result or ()))
    facts = f"A cell is (row, column), and the start is {maze.start}."
    return Problem(
        "A maze",
        "Find a way from the start, S, to the goal, G, by backtracking. Draw the path that is "
        "found first, and cross out each dead end, where a cell that has just been entered has no "
        f"unmarked neighbour. {facts}",
        "Try north, west, east and south, in that order. Never enter a marked cell.",
        given,
        run,
        {
            "The moves of the path, each as n, w, e or s": moves,
            "The dead ends, as they are met": commas(run.story.dead_ends),
        },
        room=0,
        facts=facts,
    )
