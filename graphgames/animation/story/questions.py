"""Choosing which steps to ask about, and the usual forms of question.

A note is said of a wrong answer. It names that answer, and the confusion behind it.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from graphgames.algorithms import Node
from graphgames.animation.drawing.scene import Question
from graphgames.animation.story.step_log import Part, keys
from graphgames.support.text import brief, name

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


def yes_or_no(
    prompt: str, answer: bool, light: Iterable[Part] = (), note: str = "", why: str = ""
) -> Question:
    """Make a question with two buttons. The `note` is said after the wrong answer."""
    right, wrong = ("yes", "no") if answer else ("no", "yes")
    return Question(prompt, right, ("yes", "no"), lit=keys(light), notes={wrong: note}, why=why)


def a_choice(
    prompt: str, answer: str, notes: dict[str, str], light: Iterable[Part] = ()
) -> Question:
    """Make a question with a button for each key of `notes`.

    A note is said after a wrong answer. It names that answer, and the confusion behind it.
    """
    return Question(prompt, answer, tuple(notes), lit=keys(light), notes=notes)


def a_number(
    prompt: str, answer: Any, light: Iterable[Part] = (), notes: Iterable[tuple[Any, str]] = ()
) -> Question:
    """Make a question whose answer is typed. Of two notes for one number, the first is used."""
    named = {brief(number): note for number, note in reversed([*notes])}
    return Question(prompt, brief(answer), is_number=True, lit=keys(light), notes=named)


def a_node(
    prompt: str,
    answer: Node,
    notes: Mapping[Node, str],
    part: Callable[[Node], Part],
    light: Iterable[Part] = (),
    otherwise: str = "",
) -> Question:
    """Make a question that is answered by clicking the answer, or a node that has a note.

    `part` finds a node in its view.
    """
    clicks = {part(v).key: name(v) for v in [*notes, answer]}
    named = {name(v): note for v, note in notes.items()}
    return Question(
        prompt, name(answer), clicks=clicks, lit=keys(light), notes=named, otherwise=otherwise
    )
