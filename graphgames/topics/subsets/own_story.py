"""A reader's version, in which the subset so far is the argument that was empty at the root."""

import re
from typing import Any

from graphgames.animation.drawing.scene import Panel
from graphgames.animation.drawing.tree_panel import Bud
from graphgames.animation.recording.calls import Call
from graphgames.student_code.watching.descent import OwnDescent
from graphgames.support.text import shorten


class StudentSubsets(OwnDescent):
    """A picture of a student's version, whose subset is the argument that starts empty."""

    def __init__(self, letters: Any) -> None:
        super().__init__()
        self.parameter = ""

    def descend(self, call: Call, parent: int | None, above: Any) -> tuple[Bud, Any] | None:
        if parent is None:
            given = zip(call.code.co_varnames, call.arguments, strict=False)
            empty = [n for n, value in given if isinstance(value, str | list | tuple) and not value]
            self.parameter = next((n for n in empty if not _collects(call, n, empty)), "")
        value = call.variables.get(self.parameter)
        if self.parameter not in call.code.co_varnames or not isinstance(value, str | list | tuple):
            return None
        subset, choice = "".join(map(str, value)), ""
        if parent is not None and subset.startswith(above):
            choice = "−" if subset == above else f"+{subset.removeprefix(above)}"
        return Bud(parent, shorten(subset, 12) or "{}", choice=shorten(choice, 6)), subset

    def panels(self) -> list[Panel]:
        return self.tree.panels(f"Values of {self.parameter}", True) if len(self.tree) > 1 else []


def _collects(call: Call, name: str, empty: list[str]) -> bool:
    """Return whether this is the list of results, to which another empty argument is added."""
    others = "|".join(other for other in empty if other != name) or r"\[|list\("
    adding = re.compile(rf"\b{name}(\.append\(|\s*\+=).*\b({others})")
    return any(map(adding.search, call.source.lines.values()))
