"""The exam problem on subsets."""

from graphgames.inputs.kinds import Letters
from graphgames.inputs.random_inputs import Dice
from graphgames.player.animate import told
from graphgames.worksheets.problem import Algorithm, Problem, commas


def four_letters(subsets: Algorithm, dice: Dice) -> Problem:
    letters = Letters().random(dice, {})
    return Problem(
        "Subsets",
        f"Draw the subset tree of “{letters}”. Write the empty subset as {{}}.",
        "Decide the letters from left to right. Exclude each first, and then include it.",
        None,
        told(subsets, letters).scene,
        {"The subsets, as they are found": commas(s or "{}" for s in subsets(letters))},
        room=65,
        moments=["subset"],
    )
