"""Choosing which steps to ask about, and the three usual forms of question."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from graphgames.algorithms import Node
from graphgames.drawing.scene import Key, Question
from graphgames.support.text import brief, name

ALWAYS_ASKED = 8


class Pace:
    """The first few chances of each kind are taken, and then ever fewer: a long run stays short."""

    def __init__(self) -> None:
        self._chances: Counter[object] = Counter()

    def allows(self, kind: object) -> bool:
        self._chances[kind] = chance = self._chances[kind] + 1
        return chance <= ALWAYS_ASKED or chance & (chance - 1) == 0


def yes_or_no(
    prompt: str, answer: bool, lit: Iterable[Key], note: str = "", why: str = ""
) -> Question:
    """`note` names the confusion behind the wrong answer."""
    right, wrong = ("yes", "no") if answer else ("no", "yes")
    return Question(prompt, right, ("yes", "no"), lit=tuple(lit), notes={wrong: note}, why=why)


def a_number(
    prompt: str, answer: Any, lit: Iterable[Key], notes: Iterable[tuple[Any, str]] = ()
) -> Question:
    """Of two notes for the same wrong number, the first stands."""
    named = {brief(number): note for number, note in reversed([*notes])}
    return Question(prompt, brief(answer), is_number=True, lit=tuple(lit), notes=named)


def a_node(
    prompt: str, answer: Node, notes: Mapping[Node, str], lit: Iterable[Key] = ()
) -> Question:
    """Each node that has a note can be clicked, as can the answer."""
    clicks: dict[Key, str] = {("node", v): name(v) for v in [*notes, answer]}
    named = {name(v): note for v, note in notes.items()}
    return Question(prompt, name(answer), clicks=clicks, lit=tuple(lit), notes=named)
