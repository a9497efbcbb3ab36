"""A scene: panels drawn once, and steps that change them.

The state of a scene maps keys to short strings. A shape takes its look, or its text, from a key,
so one change shows in every panel. A key that no step has set holds "".
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from graphgames.animation.drawing.geometry import Box, Curve
from graphgames.animation.recording.calls import Place
from graphgames.animation.recording.source import Source

Key = tuple[Hashable, ...]


class Outline(NamedTuple):
    """An SVG path. One that `grows` is hidden while its key holds ""."""

    kind: str
    path: str
    key: Key | None = None
    grows: bool = False
    tip: str = ""


class Text(NamedTuple):
    """A line of text, centred on `at` from top to bottom. With `says`, that key gives the words."""

    kind: str
    at: complex
    text: str = ""
    key: Key | None = None
    grows: bool = False
    says: Key | None = None
    stress: str = ""  # words that follow in bold


Shape = Outline | Text


def rings(boxes: Mapping[Key, Box], rounding: float) -> Callable[[Key], Iterable[Shape]]:
    """A spotlight that draws a ring round the box of each key."""

    def spotlight(key: Key) -> Iterable[Shape]:
        if key in boxes:
            yield Outline("ray", boxes[key].grown(3).outline(rounding))

    return spotlight


@dataclass
class Panel:
    """One picture. Whatever a step lights is drawn between the back and the front."""

    title: str
    box: Box
    back: list[Shape]
    front: list[Shape]
    spotlight: Callable[[Key], Iterable[Shape]] = lambda key: ()
    hint: str = ""  # stands in for a picture that starts empty
    type_size: float = 15  # it has room for type this large, which lets the rest be drawn smaller
    place: str = "row"  # or a strip right across: "above" or "below" the row, or the "overview"
    nodes: dict[Hashable, Box] = field(default_factory=dict)  # where they are, in a graph's panel
    curves: Mapping[Any, Curve] = field(default_factory=dict)  # and its edges
    cuts: Sequence[float] = ()  # where a strip that is too long for the screen may end
    shows: str = ""  # "graph" or "maze", if it is the picture of one, which an editor may draw on
    is_editable: bool = False  # clicks and drags on it go to Python
    about: str = ""  # for a screen reader, which is also told the state of each of `parts`
    parts: Mapping[Key, str] = field(default_factory=dict)  # their names


@dataclass
class Question:
    """Asked about a step before it is seen. The answer is picked, clicked or typed."""

    prompt: str
    answer: str
    choices: tuple[str, ...] = ()
    is_number: bool = False
    is_letters: bool = False  # a set of them, in any order
    clicks: dict[Key, str] = field(default_factory=dict)  # the answer that each shape stands for
    lit: tuple[Key, ...] = ()
    notes: dict[str, str] = field(default_factory=dict)  # the confusion behind each wrong answer
    otherwise: str = ""  # the note for any other answer, after its name, if any could be meant
    why: str = ""  # if the step's caption does not say
    shown: int = -1  # the step that is on view meanwhile


@dataclass(slots=True)
class Step:
    """One moment. Its `verdict` ends the caption, in bold. A zoomed panel follows `lit[0]`."""

    reason: str
    verdict: str
    changes: dict[Key, str]
    lit: tuple[Key, ...] = ()
    moment: bool | str = False  # whether it is a key one, or a string that names its kind
    place: Place | None = None

    @property
    def caption(self) -> str:
        return f"{self.reason} {self.verdict}".strip()


class Meaning(NamedTuple):
    """An entry of the legend."""

    kind: str
    state: str
    text: str


@dataclass
class Scene:
    title: str
    panels: list[Panel]
    steps: list[Step]
    legend: list[Meaning] = field(default_factory=list)
    readouts: dict[Key, str] = field(default_factory=dict)  # lines of text under the panels
    sources: list[Source] = field(default_factory=list)
    # A click on a shape opens a step, given by its number or by a key that holds the number.
    links: dict[Key, int | Key] = field(default_factory=dict)
    hovers: dict[Key, list[Key]] = field(default_factory=dict)  # what pointing at a shape lights
    actions: list[Key] = field(default_factory=list)  # the shapes whose clicks go to Python
    keys: dict[Key, tuple[str, str]] = field(default_factory=dict)  # an action's name and hotkey
    other: "tuple[str, Scene] | None" = None  # a switch's label, and the same run told another way
    closer: "Scene | None" = None  # the same run line by line, if these steps are fewer
    times: Sequence[int] = ()  # of each step, by which to find it in another telling
    questions: dict[int, Question] = field(default_factory=dict)  # by the step that answers each
    spoilers: tuple[str, ...] = ()  # kinds of shape that would give answers away
    predict: bool = False  # whether it opens with the questions on
    has_code: bool = True  # if not, a step's place gives only its stack
    invitation: str = ""  # ends the caption, but only where there is Python to take the actions
    events: list[int] = field(default_factory=list)  # the steps by which `compare` keeps pace
    cover: int = -1  # the step that stands for the scene where it cannot play
    arguments: dict[str, str] = field(default_factory=dict)  # by which `compare` tells runs apart

    def others(self) -> dict[str, "Scene"]:
        """By the label of the switch to each."""
        closer = {"Lines": self.closer} if self.closer else {}
        return closer | dict([self.other] if self.other else [])

    def state(self, index: int) -> dict[Key, str]:
        """What every key holds after the given step."""
        return {k: v for step in self.steps[: index + 1] for k, v in step.changes.items()}

    def final_state(self) -> dict[Key, str]:
        return self.state(len(self.steps))

    def without_code(self) -> "Scene":
        other = self.other and (self.other[0], self.other[1].without_code())
        return replace(
            self, steps=[replace(s, place=None) for s in self.steps], other=other, closer=None
        )

    def still(self, index: int) -> "Scene":
        """The same picture with just that step."""
        step = replace(self.steps[index], changes=self.state(index), place=None)
        panels = [replace(panel, hint="") for panel in self.panels] if index else self.panels
        return Scene(self.title, panels, [step], self.legend, self.readouts, hovers=self.hovers)

    def excerpt(self, indices: range) -> "Scene":
        """Just these steps, which must rise. Clicks and questions belong to the whole run."""
        steps, done = [], 0
        for index in (min(index, len(self.steps) - 1) for index in indices):
            changes = {k: v for s in self.steps[done : index + 1] for k, v in s.changes.items()}
            steps.append(replace(self.steps[index], changes=changes))
            done = index + 1
        panels = [replace(panel, hint="" if indices[0] else panel.hint) for panel in self.panels]
        other = None
        if self.other and self.other[1].times == self.times:
            other = self.other[0], self.other[1].excerpt(indices)
        whole_run: dict[str, Any] = {"links": {}, "questions": {}, "predict": False, "cover": -1}
        whole_run |= {"events": [], "closer": None, "times": ()}
        return replace(self, panels=panels, steps=steps, other=other, **whole_run)


def joint_legend(scenes: list[Scene]) -> list[Meaning]:
    """One entry for each look, even if the scenes word it differently."""
    texts: dict[tuple[str, str], dict[str, None]] = {}
    for scene in scenes:
        for kind, state, text in scene.legend:
            texts.setdefault((kind, state), {})[text] = None
    return [Meaning(kind, state, " / ".join(words)) for (kind, state), words in texts.items()]
