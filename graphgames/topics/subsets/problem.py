"""The exam problem on subsets."""

from graphgames.inputs.kinds import Letters
from graphgames.inputs.random_inputs import Dice
from graphgames.worksheets.problem import Algorithm, Problem, Run, commas


def four_letters(subsets: Algorithm, dice: Dice) -> Problem:
    return pose(Run(subsets, Letters().random(dice, {})))


def pose(run: Run) -> Problem:
    letters = run.case["letters"]
    return Problem(
        "Subsets",
        f"Draw the subset tree of “{letters}”. Write the empty subset as {{}}.",
        "Decide the letters from left to right. Exclude each first, and then include it.",
        None,
        run.scene,
        {"The subsets, as they are found": commas(s or "{}" for s in run.result)},
        room=65,
        moments=["subset"],
        facts=f"The letters are “{letters}”. Write the empty subset as {{}}.",
    )
