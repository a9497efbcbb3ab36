"""The steps of a scene as they are made, the parts that they change, and their questions."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from operator import attrgetter
from typing import Any

from graphgames.algorithms import Node
from graphgames.animation.drawing.scene import (
    Key,
    LegendEntry,
    Panel,
    Question,
    Scene,
    Step,
    as_drawn,
)
from graphgames.animation.drawing.theme import LOOKS
from graphgames.animation.recording.recorder import StackEntry
from graphgames.support.errors import InputError
from graphgames.support.text import brief, listed, name


class Part:
    """Something in a picture that can be marked, written on or lit. Views hand these out."""

    __slots__ = ("key", "log")

    def __init__(self, log: "StepLog", *key: Any) -> None:
        self.log, self.key = log, key

    @property
    def state(self) -> str:
        """Return how it is marked, or what is written on it."""
        return self.log.state.get(self.key, "")

    def mark(self, state: str = "on") -> None:
        self.log.set(self.key, state)

    def write(self, value: object) -> None:
        self.log.set(self.key, str(value))

    def clear(self) -> None:
        self.log.set(self.key, "")


_KEY = attrgetter("key")


def keys(parts: Iterable[Part]) -> tuple[Key, ...]:
    return tuple(map(_KEY, parts))


class StepLog:
    """The steps of a scene as they are made. Whatever is set appears with the next step."""

    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.state: dict[Key, str] = {}
        self.longest: dict[Key, str] = {}  # so that a panel can leave room for each label
        self.shown: set[tuple[Any, str]] = set()  # so that the legend lists only these
        self.links: dict[Key, int | Key] = {}  # this and the next two are as in a Scene
        self.hovers: dict[Key, list[Key]] = {}
        self.questions: dict[int, Question] = {}
        self._changes: dict[Key, str] = {}

    def set(self, key: Key, value: str) -> None:
        if self.state.get(key, "") != value:
            self.state[key] = self._changes[key] = value
            self.shown.add((key[0], value))
            if len(value) > len(self.longest.get(key, "")):
                self.longest[key] = value

    @property
    def has_changes(self) -> bool:
        """Return whether anything has been set since the last step."""
        return bool(self._changes)

    def set_from_the_start(self, key: Key, value: str) -> None:
        """Give a key its first value, which the caller must add to the first step."""
        if key not in self.state:
            self.set(key, value)
            self._changes.pop(key, None)

    def replace(self, old: Iterable[Part], new: Iterable[tuple[Part, str]]) -> None:
        """Mark these parts, and clear those that were marked before and are not among them."""
        marks = dict.fromkeys(keys(old), "") | {part.key: state for part, state in new}
        for key, state in marks.items():
            self.set(key, state)

    def add_step(
        self,
        reason: str,
        verdict: str = "",
        light: Iterable[Part] = (),
        moment: bool | str = False,
        place: StackEntry | None = None,
    ) -> None:
        self.steps.append(Step(reason, verdict, self._changes, keys(light), moment, place))
        self._changes = {}

    def labels(self) -> dict[Key, str]:
        """Return the longest text of each label beside a node."""
        return {key: text for key, text in self.longest.items() if key[0] in ("left", "right")}

    def forget_untold(self) -> None:
        """Drop what was meant for a step that will not come."""
        self._changes = {}
        self.questions.pop(len(self.steps), None)

    def used(self, legend: Iterable[LegendEntry]) -> list[LegendEntry]:
        """Keep the legend's entries that some step shows.

        An entry whose state is "*" stands for any state, and one whose state is "" is always kept.
        """
        shown = self.shown | {(kind, "*") for kind, _ in self.shown}
        return [m for m in legend if not m.state or (m.kind, m.state) in shown]

    def scene(self, title: str, panels: list[Panel], legend: Iterable[LegendEntry] = ()) -> Scene:
        for kind, state in self.shown:
            if kind in ("node", "edge", "cell") and state and f"{kind} {state}" not in LOOKS:
                marks = [name.split()[1] for name in LOOKS if name.startswith(f"{kind} ")]
                raise InputError(
                    f'No {kind} can be "{state}". Mark it as {listed(marks, 20, "or")}.'
                )
        scene = Scene(title, panels, self.steps, as_drawn(self.used(legend), panels))
        scene.links, scene.hovers, scene.questions = self.links, self.hovers, self.questions
        return scene


ALWAYS_ASKED = 8


class QuestionPace:
    """A limit on questions, so that a long run does not ask too many.

    It allows the first few chances of each kind, and then only the 16th, the 32nd and so on.
    """

    def __init__(self) -> None:
        self._chances: Counter[object] = Counter()

    def allows(self, kind: object) -> bool:
        self._chances[kind] = chance = self._chances[kind] + 1
        return chance <= ALWAYS_ASKED or chance & (chance - 1) == 0


def yes_no_question(
    prompt: str, answer: bool, light: Iterable[Part] = (), note: str = "", why: str = ""
) -> Question:
    """Make a question with two buttons. The `note` is said after the wrong answer."""
    right, wrong = ("yes", "no") if answer else ("no", "yes")
    return Question(prompt, right, ("yes", "no"), lit=keys(light), notes={wrong: note}, why=why)


def choice_question(
    prompt: str, answer: str, notes: dict[str, str], light: Iterable[Part] = ()
) -> Question:
    """Make a question with a button for each key of `notes`.

    A note is said after a wrong answer. It names that answer, and the confusion behind it.
    """
    return Question(prompt, answer, tuple(notes), lit=keys(light), notes=notes)


def number_question(
    prompt: str, answer: Any, light: Iterable[Part] = (), notes: Iterable[tuple[Any, str]] = ()
) -> Question:
    """Make a question whose answer is typed. Of two notes for one number, the first is used."""
    named = {brief(number): note for number, note in reversed([*notes])}
    return Question(prompt, brief(answer), is_number=True, lit=keys(light), notes=named)


def node_question(
    prompt: str,
    answer: Node,
    notes: Mapping[Node, str],
    part: Callable[[Node], Part],
    light: Iterable[Part] = (),
    otherwise: str = "",
    name: Callable[[Node], str] = name,
) -> Question:
    """Make a question that is answered by clicking the answer, or a node that has a note.

    `part` finds a node in its view, and `name` writes it.
    """
    clicks = {part(v).key: name(v) for v in [*notes, answer]}
    named = {name(v): note for v, note in notes.items()}
    return Question(
        prompt, name(answer), clicks=clicks, lit=keys(light), notes=named, otherwise=otherwise
    )
