"""The exam problem on subsets."""

from graphgames.inputs.kinds import Letters
from graphgames.inputs.random_inputs import StableRandom
from graphgames.topics.problems import Algorithm, Problem, Run, commas


def four_letters(subsets: Algorithm, rng: StableRandom) -> Problem:
    return pose(Run(subsets, Letters().random(rng, {})))


def pose(run: Run) -> Problem:
    letters = run.case["letters"]
    how = "Write a subset as its letters in that order, and the empty one as {}."
    return Problem(
        "Subsets",
        f"Draw the subset tree of “{letters}”. {how}",
        "Decide the letters from left to right. Exclude each first, and then include it.",
        None,
        run,
        {"The subsets, as they are found": commas(s or "{}" for s in run.result)},
        room=65,
        moments=["subset"],
        facts=f"The letters are “{letters}”. {how}",
    )
