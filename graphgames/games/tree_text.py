"""Reading a game tree with names, such as "A(B(3,12,8),C(1/3:2,2/3:E=4))"."""

import re
from fractions import Fraction
from typing import Any, NamedTuple

from graphgames.support.errors import InputError
from graphgames.support.text import shorten

DEEPEST = 100
_NUMBER = r"[-+]?(?:\d{1,30}/[1-9]\d{0,30}|(?:\d{1,30}\.?\d*|\.\d+)(?:e[-+]?\d{1,3})?|inf|∞)"
_CHANCE = re.compile(r"\s*(\d{1,30}/[1-9]\d{0,30}|\d{0,30}\.?\d{1,30}%?)\s*:")
_OPENING = re.compile(r"\s*([^\s,;:=()[\]]*)\s*([(\[])")
_LEAF = re.compile(rf"\s*(?:([^\s,;:=()[\]]+)\s*[:=]\s*)?({_NUMBER})(?=[\s,;)\]]|$)")
_BETWEEN = re.compile(r"[\s,;]*")
_HOW = 'Write it as in "A(B(3,12,8),C(2,4,6))", or as nested lists.'


class Written(NamedTuple):
    """A node. `content` is its children or its score, and `typed` is that score's own text."""

    content: Any
    name: str = ""
    chance: Fraction | None = None  # of the move that leads to it
    typed: str = ""

    @property
    def is_bare(self) -> bool:
        return not self.name and self.chance is None


def parse(text: str) -> Written:
    text = text.strip().replace("−", "-").replace("–", "-")

    def fault(at: int, cause: str) -> InputError:
        place = f'at "{shorten(text[at:].strip(), 16)}"' if text[at:].strip() else "at its end"
        return InputError(f'Cannot read the tree "{shorten(text, 50)}": {place}, {cause}. {_HOW}')

    def node(at: int, depth: int) -> tuple[Written, int]:
        chance = None
        if found := _CHANCE.match(text, at):
            chance = Fraction(found[1].rstrip("%")) / (100 if found[1].endswith("%") else 1)
            at = found.end()
        if found := _LEAF.match(text, at):
            return Written(_number(found[2]), found[1] or "", chance, found[2]), found.end()
        if not (found := _OPENING.match(text, at)):
            raise fault(at, "there should be a score, or a name and a bracket")
        if depth == DEEPEST:
            raise fault(at, f"it goes over {DEEPEST} moves deep")
        children, at, closing = [], found.end(), ")" if found[2] == "(" else "]"
        while not text.startswith(closing, at):
            if text[at : at + 1] in ")]":
                raise fault(at, f'a "{closing}" is missing')
            child, at = node(at, depth + 1)
            children.append(child)
            at = _BETWEEN.match(text, at).end()  # type: ignore[union-attr]
        if not children:
            raise fault(found.start(), "a node has no moves")
        is_tuple = closing == ")" and not found[1]
        return Written(tuple(children) if is_tuple else children, found[1], chance), at + 1

    root, end = node(0, 0)
    if end < len(text):
        raise fault(end, "the tree has ended already")
    return root


def _number(text: str) -> Any:
    if "/" in text:
        return Fraction(text)
    return int(text) if text.lstrip("+-").isdigit() else float(text.replace("∞", "inf"))
