"""Every subset of some letters."""

from graphgames.algorithms import subsets as choosing
from graphgames.animation.story.topic import Exam, StudentVersion, declare
from graphgames.inputs.kinds import Letters
from graphgames.support.text import count
from graphgames.topics.subsets.judge import SUBSETS
from graphgames.topics.subsets.own_story import StudentSubsets
from graphgames.topics.subsets.problem import four_letters, pose
from graphgames.topics.subsets.story import Subsets


@declare(
    choosing.subsets,
    inputs={"letters": Letters()},
    story=Subsets,
    judge=SUBSETS,
    exam=Exam(four_letters, pose),
    student=StudentVersion(picture=StudentSubsets),
    example='"abc"',
    progress=lambda v: count(len(v["found"]), "subset"),
)
def subsets(letters: str) -> list[str]:
    """Return every subset of the letters, each in the order given.

    >>> subsets("ab")
    ['', 'b', 'a', 'ab']
    """
    return choosing.subsets(letters)
