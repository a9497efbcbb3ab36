"""What every picture of a student's code can do, and the badges and labels that several use."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

from graphgames.algorithms import Node
from graphgames.animation.drawing import glyphs
from graphgames.animation.drawing.scene import Key, LegendEntry, Outline, Panel, Question
from graphgames.animation.recording.recorder import Call
from graphgames.animation.recording.source import Statement
from graphgames.animation.recording.variables import Change
from graphgames.animation.story.steps import Part, QuestionPace, StepLog
from graphgames.animation.story.topic import Topic
from graphgames.animation.story.views import NodePart
from graphgames.student_code.watching.graph_forms import HeldGraph
from graphgames.support.student_objects import BUILT_IN, CONTAINERS, fields_of

MAX_HIGHLIGHTS = 1_200  # steps that only light something; a run with more leaves them all out
CALLS_LEGEND = [  # of a tree that has a node for each call
    LegendEntry("bud", "path", "on the stack"),
    LegendEntry("bud", "done", "returned"),
    LegendEntry("fold", "folded", "folded"),
]


class Claim(IntEnum):
    """How strong the evidence for a picture is. The picture with the highest claim is shown."""

    NONE = 0
    GIVEN = 1  # it is an argument of that shape, though nothing was seen to use it so
    READ = 2  # a grid's cells were read
    MODEL = 3  # it is what `like=` looks for, or a topic's own graph
    WRITTEN = 4  # a grid's cells were changed
    SEARCHED = 5  # the code went from one node to another
    ASKED_FOR = 6  # `on=` names it


@dataclass(frozen=True)
class Hints:
    """What the caller of `animate`, or the instructor who made a topic, has said about the code."""

    like: Topic | None = None  # the algorithm that it is a version of
    on: Mapping[str, str] = field(default_factory=dict)  # "graph" or "grid", by variable
    graph: HeldGraph | None = None  # a topic's graph, as its kind has read it
    show: Mapping[str, str | None] = field(default_factory=dict)  # a topic's variables, by role


class RunPicture:
    """One way to draw a run of a student's code. Several follow the same run at once.

    Its log has a step for each line that matters to it. `times` gives each of those steps' number
    in the story, which has a step for every line.
    """

    wants_changes = True  # whether it needs the changes to containers, even in a long run
    highlights_are_steps = True  # whether a line that only lights something gets a step
    replaces_line_captions = False  # whether its news is the whole caption
    stands_alone = False  # whether its own scene has its questions, and needs no variables
    is_stuck = False  # whether its steps have long shown nothing new

    def __init__(self) -> None:
        self.log = StepLog()
        self.times: list[int] = []
        self.first: dict[Key, str] = {}  # what shows from the start, however late it was found
        self.light: list[Part] = []  # this and the next three are for the coming step
        self.news: list[str] = []  # sentences for the caption
        self.verdict = ""
        self.moment: bool | str = False
        self.highlights = 0
        self.questions: dict[int, Question] = {}  # by time, if it stands alone
        self.may_ask = QuestionPace().allows

    def claim(self) -> tuple[Claim, int]:
        """Return the evidence for this picture, and a count that settles a tie."""
        return Claim.NONE, 0

    def ignores_reads(self) -> bool:
        """Return whether, in a long run, it can skip the lines that change nothing."""
        return not self.highlights_are_steps

    def setting(self) -> str:
        """Describe the input for the first caption, as in " on 5 nodes and 6 edges"."""
        return ""

    def called(self, call: Call) -> None:
        """Follow the start of a call. `noticed` is called next."""

    def noticed(self, call: Call, changes: list[Change], statement: Statement | None) -> None:
        """Follow a statement that has run, or the start of a call if the statement is None."""

    def tested(self, call: Call, statement: Statement, taken: bool) -> None:
        """Follow the test of an `if` or a loop. This comes after `noticed`."""

    def returned(self, call: Call, value: Any) -> None:
        pass

    def commented(self, call: Call, mentioned: list[Any]) -> None:
        """Prepare the step of a `# say:` or `# ask:` comment, whose braces hold these values."""

    def ending(self, result: Any) -> None:
        """Prepare the last step. Any `news` and `verdict` replace the usual last caption."""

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

    def legend(self) -> list[LegendEntry]:
        return []

    def has_a_step(self, is_told_in_full: bool) -> bool:
        """Return whether this line is worth a step. If not, drop what was gathered for it."""
        if self.log.has_changes:
            return True
        if self.light and self.highlights_are_steps:
            self.highlights += 1
        may_highlight = is_told_in_full or (
            self.highlights_are_steps and self.highlights <= MAX_HIGHLIGHTS
        )
        if self.light and may_highlight:
            return True
        self.light, self.news, self.verdict, self.moment = [], [], "", False
        return False

    def add_step(self, time: int) -> None:
        self.log.add_step(
            " ".join(self.news[:2]), self.verdict, dict.fromkeys(self.light), self.moment
        )
        self.times.append(time)
        self.light, self.news, self.verdict, self.moment = [], [], "", False


def nearest(call: Call | None, among: Container[object]) -> Call | None:
    """Go down the stack from this call, and return the first call that is in `among`."""
    while call and call not in among:
        call = call.caller
    return call


def name_of(value: object, variables: Mapping[str, Any]) -> str:
    """Return the name of the variable or attribute that holds a value, or "" if none does."""
    for name, held in variables.items():
        if held is value:
            return name
    for name, held in variables.items():
        for attribute, inner in fields_of(held).items() if type(held) not in BUILT_IN else ():
            if inner is value:
                return f"{name}.{attribute}"
    return ""


MAX_BADGES = 3


class Badges:
    """Badges on the nodes that are in each set, stack or queue.

    A container goes by the first name that it had. A dict of True and False counts as a set.
    """

    def __init__(self, log: StepLog, node_in: Callable[[Any], Node]) -> None:
        self.log, self.node_in = log, node_in
        self.names: dict[int, str] = {}
        self.showing: dict[str, tuple[Any, Counter[Node]]] = {}  # each name's container and members
        self.refused: set[str] = set()  # they have held something other than nodes
        self.used: dict[str, None] = {}
        self.shrunk: set[str] = set()  # they have lost a node
        self.tables: set[str] = set()  # rows that never come or go, such as an input's edges

    def update(self, variables: Mapping[str, Any], changes: Iterable[Change]) -> None:
        changed = {id(change.container): change for change in changes}
        for identity, change in changed.items():
            self.names.setdefault(identity, change.name)
        for value in {id(value): value for value in variables.values()}.values():
            rebound = (name for name, (shown, _) in self.showing.items() if shown is value)
            for name in dict.fromkeys([self.names.get(id(value)), *rebound]):
                if name is not None and name not in self.refused:
                    self._update(name, value, changed.get(id(value)))

    def rebind(self, name: str, value: Any) -> None:
        """Move a variable's badges to the container that it has just been given."""
        if name in self.showing and name not in self.refused:
            self._update(name, value if type(value) in CONTAINERS else (), None)

    def _update(self, name: str, value: Any, change: Change | None) -> None:
        container, members = self.showing.get(name, (None, Counter()))
        if container is not value or (change and (change.is_new or isinstance(value, dict))):
            self._replace(name, value, members)
        elif change:
            if len(change.added) != len(change.removed):
                self.tables.discard(name)
            self._shift(name, members, change.added, change.removed)

    def _replace(self, name: str, value: Any, old: Counter[Node]) -> None:
        items = value
        if isinstance(value, dict):
            if not all(isinstance(flag, bool) for flag in value.values()):
                return self.refused.add(name)
            items = [key for key, flag in value.items() if flag]
        is_new = name not in self.showing
        if is_new and len(items) > 1 and all(type(x) in (list, tuple) for x in items):
            self.tables.add(name)
        elif self.showing.get(name, [value])[0] is not value:
            self.tables.discard(name)
        self.showing[name] = value, (members := Counter[Node]())
        self._shift(name, members, items, ())
        for v in old.keys() - members.keys():
            self.log.set(("badge", name, v), "")
            self.shrunk.add(name)
        return None

    def _shift(
        self, name: str, members: Counter[Node], added: Iterable[Any], removed: Iterable[Any]
    ) -> None:
        if removed:
            self.shrunk.add(name)
        for items, change in ((added, 1), (removed, -1)):
            for v in map(self.node_in, items):
                if v is None:
                    return self.refused.add(name)
                members[v] += change
                self.log.set(("badge", name, v), "on" if members[v] > 0 else "")
                self.used[name] = None
        return None

    @property
    def drawn(self) -> list[str]:
        return [name for name in self.used if name not in self.refused | self.tables][:MAX_BADGES]

    def gathering(self, nodes: set[Node]) -> str | None:
        """Return the first container with badges that only ever grew, and has all these nodes."""
        growing = (name for name in self.drawn if name not in self.shrunk)
        return next((name for name in growing if nodes <= self.showing[name][1].keys()), None)

    def add_to(self, panel: Panel) -> Panel:
        for kind, name in enumerate(self.drawn):
            panel.front += [
                Outline(f"badge-{kind}", glyphs.badge(kind, box), ("badge", name, v), True)
                for v, box in panel.nodes.items()
            ]
        return panel

    def legend(self) -> list[LegendEntry]:
        return [
            LegendEntry(f"badge-{kind}", "", f"in {name}") for kind, name in enumerate(self.drawn)
        ]


class NodeLabels:
    """Labels from the first two dicts that give nodes a value, one on each side of a node."""

    def __init__(self, only: list[str] | None = None) -> None:
        """If `only` is given, no other variable becomes a label."""
        self.names, self.is_closed = only or [], only is not None

    def beside(self, node: NodePart, name: str) -> Part | None:
        """Return the label that a variable has beside a node, or None if it has no side."""
        if name not in self.names and not self.is_closed:
            self.names.append(name)
        return dict(zip(self.names, (node.left, node.right), strict=False)).get(name)

    def legend(self) -> list[LegendEntry]:
        sides = zip(("left", "right"), self.names, strict=False)
        return [LegendEntry(side, "*", name) for side, name in sides]
