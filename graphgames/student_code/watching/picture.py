"""One way to draw a run of code that we have never seen. Several are tried at once."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

from graphgames.animation.drawing.scene import Key, Meaning, Panel
from graphgames.animation.recording.calls import Call
from graphgames.animation.recording.source import Statement
from graphgames.animation.recording.variables import Change
from graphgames.animation.story.step_log import Part, StepLog
from graphgames.animation.story.topic import Topic
from graphgames.student_code.watching.graph_forms import Held
from graphgames.support.own_objects import BUILT_IN, fields_of

MOST_GLANCES = 1_200  # steps that only light something; with more, a run is told without them


class Claim(IntEnum):
    """How well the run bears a picture out. The highest is shown."""

    NONE = 0
    GIVEN = 1  # it is an argument of that shape, though nothing was seen to use it so
    READ = 2
    MODEL = 3  # what `like=` looks for was there to follow
    WRITTEN = 4
    SEARCHED = 5
    ASKED_FOR = 6


@dataclass(frozen=True)
class Hints:
    """What the caller of `animate`, or the instructor who made a topic, has said about the code."""

    like: Topic | None = None  # the algorithm that it is a version of
    on: Mapping[str, str] = field(default_factory=dict)  # "graph" or "grid", by variable
    graph: Held | None = None  # a topic's graph, as its kind has read it
    show: Mapping[str, str | None] = field(default_factory=dict)  # a topic's variables, by role


class Picture:
    """Its log has a step for each line that matters to it, and `times` says which those were."""

    wants_changes = True
    glances_are_steps = True
    speaks_for_itself = False  # whether its news stands in for the words about the line
    is_stuck = False  # whether its steps have long shown nothing new

    def __init__(self) -> None:
        self.log = StepLog()
        self.times: list[int] = []
        self.first: dict[Key, str] = {}  # what shows from the start, however late it was found
        self.light: list[Part] = []  # this and the next three are for the coming step
        self.news: list[str] = []
        self.verdict = ""
        self.moment: bool | str = False
        self.glances = 0

    def claim(self) -> tuple[Claim, int]:
        """With a count, which settles a tie."""
        return Claim.NONE, 0

    def ignores_reads(self) -> bool:
        """Whether, in a long run, a line that changes nothing can mean nothing to it."""
        return not self.glances_are_steps

    def setting(self) -> str:
        """As in " on 5 nodes and 6 edges"."""
        return ""

    def called(self, call: Call) -> None:
        """A call has begun. `noticed` comes next."""

    def noticed(self, call: Call, changes: list[Change], statement: Statement | None) -> None:
        """A statement has run, or with None, a call has begun."""

    def tested(self, call: Call, statement: Statement, taken: bool) -> None:
        """After `noticed`, for an `if` or a loop."""

    def returned(self, call: Call, value: Any) -> None:
        pass

    def commented(self, call: Call, mentioned: list[Any]) -> None:
        """Prepare the step of a `# say:` or `# ask:` comment, whose braces hold these values."""

    def ending(self, result: Any) -> None:
        """It may set `news`, in place of the usual last words, and `verdict`."""

    def finish(self) -> None:
        """Do whatever has to wait until the last step has been added."""

    def draws(self, variable: str) -> bool:
        """Return whether the variable is the graph or grid that is drawn."""
        return False

    def makes_readout_needless(self, variable: str) -> bool:
        """Return whether a run that is told by its comments can do without the variable's text."""
        return False

    def panels(self) -> list[Panel]:
        return []

    def legend(self) -> list[Meaning]:
        return []

    def has_a_step(self, is_told_in_full: bool) -> bool:
        """Whether this line is worth one. If not, what was gathered for it is dropped."""
        if self.log.has_changes:
            return True
        if self.light and self.glances_are_steps:
            self.glances += 1
        may_glance = is_told_in_full or (self.glances_are_steps and self.glances <= MOST_GLANCES)
        if self.light and may_glance:
            return True
        self.light, self.news, self.verdict, self.moment = [], [], "", False
        return False

    def add_step(self, time: int) -> None:
        self.log.add_step(
            " ".join(self.news[:2]), self.verdict, dict.fromkeys(self.light), self.moment
        )
        self.times.append(time)
        self.light, self.news, self.verdict, self.moment = [], [], "", False


def name_of(value: object, variables: Mapping[str, Any]) -> str:
    """The variable that holds it, or has it as an attribute."""
    for name, held in variables.items():
        if held is value:
            return name
    for name, held in variables.items():
        for attribute, inner in fields_of(held).items() if type(held) not in BUILT_IN else ():
            if inner is value:
                return f"{name}.{attribute}"
    return ""
