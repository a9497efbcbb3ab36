"""Scenes: panels that are drawn once, and steps that change them.

The state of a scene maps keys to short strings. For example, a step may set ("node", "A") to
"finished". A shape takes its look, or its text, from a key, so one change shows in every panel. A
key that no step has set holds "". A step also *lights* some keys, which highlights their shapes
for that step only.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from graphgames.animation.drawing.geometry import Box, Curve
from graphgames.animation.recording.recorder import StackEntry
from graphgames.animation.recording.source import Source

Key = tuple[Hashable, ...]
PRESS_LINES = " For every line, press Lines."  # a first caption may say so, if there is a `closer`


class Outline(NamedTuple):
    """An SVG path. Its look depends on its `kind`, and on the state that its `key` holds.

    A shape that `grows` is hidden while its key holds "". `tip` is its tooltip.
    """

    kind: str
    path: str
    key: Key | None = None
    grows: bool = False
    tip: str = ""


class Text(NamedTuple):
    """A line of text, centred vertically on `at`. If `says` is a key, that key holds the words."""

    kind: str
    at: complex
    text: str = ""
    key: Key | None = None
    grows: bool = False
    says: Key | None = None
    stress: str = ""  # words that follow in bold
    pitch: float = 0  # if given, the first letter is centred on `at`, and each is this far on


Shape = Outline | Text


def rings(
    boxes: Mapping[Key, Box], rounding: float, kind: str = "ray", margin: float = 3
) -> Callable[[Key], Iterable[Shape]]:
    """Return a spotlight that draws a ring round the box of a lit key."""

    def spotlight(key: Key) -> Iterable[Shape]:
        if key in boxes:
            yield Outline(kind, boxes[key].grown(margin).outline(rounding))

    return spotlight


class TypedCell(NamedTuple):
    """A cell of a picture that can be clicked and typed in."""

    name: str  # for a screen reader
    text: str
    box: Box
    max_length: int


@dataclass
class TreeData:
    """What the player's script knows of a search tree. The fields with defaults are for a fold."""

    box: Box
    focus: Key  # holds the number of the current node
    nodes: list[list[Any]]  # as trees.js reads them
    has_lettered_boards: bool  # which, unlike boards of symbols, cannot be read when small
    pieces: Callable[[], Iterable[Iterable[Shape]]] = list  # which it puts nodes together from
    drop: float = 0  # from an edge's last turn to its node
    bands: Sequence[Any] = ()  # each level's band, top and height
    margin: float = 0  # on the left


@dataclass
class Panel:
    """One picture. `spotlight` gives the highlights for a lit key, which go between the layers."""

    title: str
    box: Box
    back: list[Shape]
    front: list[Shape]
    spotlight: Callable[[Key], Iterable[Shape]] = lambda key: ()
    hint: str = ""  # text to show while the picture is still empty
    type_size: float = 15  # the largest type that it has room for, when it is drawn small
    place: str = "row"  # or a strip right across: "above" or "below" the row, or the "overview"
    nodes: dict[Hashable, Box] = field(default_factory=dict)  # each node's box, in a graph
    curves: Mapping[Any, Curve] = field(default_factory=dict)  # each edge's curve
    cuts: Sequence[float] = ()  # where a strip that is too long for the screen may end
    shows: str = ""  # "graph", "maze", "costs" or "sudoku", for an editor that works on the picture
    is_editable: bool = False  # clicks and drags on it go to Python
    cells: Sequence[Sequence[TypedCell]] = ()  # row by row; what is typed in them goes to Python
    about: str = ""  # for a screen reader, which is also told the state of each of `parts`
    parts: Mapping[Key, str] = field(default_factory=dict)  # the name of each key
    hidden: Sequence[Key] = ()  # edges that wait for the pointer, and so must show in print
    tree: TreeData | None = None
    # A file shows what this gives for a state and a scale, if it gives anything.
    redraw: "Callable[[Mapping[Key, str], float], Panel | None] | None" = None
    least_scale: float = 0  # a still grows so that it need not be smaller than this
    whole: "Callable[[], Panel] | None" = None  # the whole of a tree, to be saved by itself


@dataclass
class Question:
    """A question about a step that is yet to be shown. Its answer is picked, clicked or typed."""

    prompt: str
    answer: str
    choices: tuple[str, ...] = ()
    is_number: bool = False
    is_letters: bool = False  # the answer is a set of letters, in any order
    clicks: dict[Key, str] = field(default_factory=dict)  # the answer that each shape stands for
    lit: tuple[Key, ...] = ()
    notes: dict[str, str] = field(default_factory=dict)  # the confusion behind each wrong answer
    otherwise: str = ""  # the note for any other answer, which follows that answer's name
    why: str = ""  # the explanation, if the step's caption does not give it
    shown: int = -1  # the step that is on view meanwhile


@dataclass(slots=True)
class Step:
    """One moment of a run. Its caption is the `reason`, followed by the `verdict` in bold."""

    reason: str
    verdict: str
    changes: dict[Key, str]
    lit: tuple[Key, ...] = ()  # a zoomed panel follows the first of these
    moment: bool | str = False  # whether it is a key moment, or a string that names its kind
    place: StackEntry | None = None  # the top of the call stack

    @property
    def caption(self) -> str:
        return f"{self.reason} {self.verdict}".strip()


class LegendEntry(NamedTuple):
    """An entry of the legend: what a kind of shape means in one state."""

    kind: str
    state: str
    text: str
    is_stacked: bool = False  # a "left" label is drawn over its node, and a "right" one under it


@dataclass
class Scene:
    """A run or a still, as everything that the player needs to show it."""

    title: str
    panels: list[Panel]
    steps: list[Step]
    legend: list[LegendEntry] = field(default_factory=list)
    readouts: dict[Key, str] = field(default_factory=dict)  # lines of text under the panels
    sources: list[Source] = field(default_factory=list)
    # A click on a shape opens a step, given by its number or by a key that holds the number.
    links: dict[Key, int | Key] = field(default_factory=dict)
    hovers: dict[Key, list[Key]] = field(default_factory=dict)  # what pointing at a shape lights
    actions: list[Key] = field(default_factory=list)  # the shapes whose clicks go to Python
    keys: dict[Key, tuple[str, str]] = field(default_factory=dict)  # an action's name and hotkey
    other: "tuple[str, Scene] | None" = None  # a switch's label, and the same run told another way
    closer: "Scene | None" = None  # the same run line by line, if this version has fewer steps
    times: Sequence[int] = ()  # when each step happened, to find it in another version
    questions: dict[int, Question] = field(default_factory=dict)  # by the step that answers each
    spoilers: tuple[str, ...] = ()  # kinds of shape that would give answers away
    predict: bool = False  # whether it opens with the questions on
    has_code: bool = True  # if not, a step's place gives only its stack
    invitation: str = ""  # ends the caption, but only where there is Python to take the actions
    events: list[int] = field(default_factory=list)  # the steps by which `compare` keeps pace
    cover: int = -1  # the step that stands for the scene where it cannot play
    arguments: dict[str, str] = field(default_factory=dict)  # `compare` names runs by these

    def others(self) -> dict[str, "Scene"]:
        """Return the other versions of this run, by the label of the button that shows each."""
        closer = {"Lines": self.closer} if self.closer else {}
        return closer | dict([self.other] if self.other else [])

    def step(self, index: int) -> Step:
        """Return a step. A run stays on its last one while a longer run beside it goes on."""
        return self.steps[min(index, len(self.steps) - 1)]

    def state(self, index: int) -> dict[Key, str]:
        """Return what every key holds after the given step."""
        return _net_changes(self.steps[: index + 1])

    def final_state(self) -> dict[Key, str]:
        return self.state(len(self.steps))

    def without_code(self) -> "Scene":
        other = self.other and (self.other[0], self.other[1].without_code())
        steps = [replace(step, place=None) for step in self.steps]
        return replace(self, steps=steps, other=other).without_lines()

    def without_lines(self) -> "Scene":
        """Drop the version that goes line by line, and the words that point to its button."""
        steps = [
            replace(s, reason=s.reason.replace(PRESS_LINES, "")) if PRESS_LINES in s.reason else s
            for s in self.steps
        ]
        return replace(self, steps=steps, closer=None)

    def still(self, index: int) -> "Scene":
        """Return the same picture with just one step."""
        step = replace(self.step(index), changes=self.state(index), place=None)
        panels = [replace(panel, hint="") for panel in self.panels] if index else self.panels
        return Scene(self.title, panels, [step], self.legend, self.readouts, hovers=self.hovers)

    def excerpt(self, indices: range) -> "Scene":
        """Return a scene of just these steps, which must be in increasing order.

        Links and questions are dropped, since they refer to steps of the whole run.
        """
        steps, done = [], 0
        for index in indices:
            changes = _net_changes(self.steps[done : index + 1])
            steps.append(replace(self.step(index), changes=changes))
            done = index + 1
        panels = [replace(panel, hint="" if indices[0] else panel.hint) for panel in self.panels]
        other = None
        if self.other and self.other[1].times == self.times:
            other = self.other[0], self.other[1].excerpt(indices)
        part = replace(self, panels=panels, steps=steps, other=other).without_lines()
        return replace(part, links={}, questions={}, predict=False, cover=-1, events=[], times=())


def _net_changes(steps: Iterable[Step]) -> dict[Key, str]:
    changes: dict[Key, str] = {}
    for step in steps:
        changes |= step.changes
    return changes


def joint_legend(scenes: list[Scene]) -> list[LegendEntry]:
    """Merge some scenes' legends, with one entry for each look even if they word it differently."""
    texts: dict[LegendEntry, dict[str, None]] = {}
    for scene in scenes:
        for entry in scene.legend:
            texts.setdefault(entry._replace(text=""), {})[entry.text] = None
    return [entry._replace(text=" / ".join(words)) for entry, words in texts.items()]


def as_drawn(legend: Iterable[LegendEntry], panels: Sequence[Panel]) -> list[LegendEntry]:
    """Make the legend's labels lie over and under a node, if that is where the panels put them."""
    kinds = {shape.kind for panel in panels for shape in panel.front}
    return [
        entry._replace(is_stacked=f"{entry.kind}-stacked" in kinds and entry.kind not in kinds)
        for entry in legend
    ]
