"""Every subset of some letters."""

from graphgames.algorithms import subsets as choosing
from graphgames.animation.story.topic import declare
from graphgames.inputs.kinds import Letters
from graphgames.support.text import count
from graphgames.topics.subsets.judge import SUBSETS
from graphgames.topics.subsets.own_story import OwnSubsets
from graphgames.topics.subsets.problem import four_letters, pose
from graphgames.topics.subsets.story import Subsets

subsets = declare(
    choosing.subsets,
    example='"abc"',
    about="""Every subset of the letters, each in the order given.

    >>> subsets("ab")
    ['', 'b', 'a', 'ab']
    """,
    inputs={"letters": Letters()},
    progress=lambda v: count(len(v["found"]), "subset"),
    story=Subsets,
    own_story=OwnSubsets,
    judge=SUBSETS,
    problem=four_letters,
    pose=pose,
)
