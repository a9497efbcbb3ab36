"""A reader's version of a backtracking search, in the picture of the course's.

The picture follows one variable, the partial solution. The captions are the line-by-line ones, so
they hold whatever the reader has changed.
"""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from graphgames.drawing.scene import Meaning, Panel
from graphgames.own_code.picture import Claim, Picture
from graphgames.recording.calls import Call
from graphgames.recording.source import Statement
from graphgames.recording.variables import Change, visible
from graphgames.story.step_log import Part
from graphgames.story.views.search_tree import SearchTreeView
from graphgames.support.text import is_hashable

Partial = tuple[Any, ...]


class OwnPartial(Picture):
    """It follows the course's `names`, or else the first list or tuple to hold just one choice."""

    names: tuple[str, ...] = ()
    in_result = ""  # the attribute of a result that holds its solution

    glances_are_steps = False

    def __init__(self) -> None:
        super().__init__()
        self.showing: Partial | None = None
        self.tree = SearchTreeView(self.log)
        self.nodes: dict[Partial, int] = {}
        self.followed: list[str] = []
        self.at: dict[Call, Partial] = {}
        self.marked: list[Part] = []  # those that show the partial solution now

    def partial(self, value: Sequence[Any], call: Call) -> Partial | None:
        """The choices that this value holds, if it can be a partial solution."""
        raise NotImplementedError

    def label(self, partial: Partial) -> str:
        raise NotImplementedError

    def marks(self, partial: Partial) -> list[tuple[Part, str]]:
        """The parts of the problem's picture that show it, each with its state."""
        raise NotImplementedError

    def problem(self) -> Panel:
        raise NotImplementedError

    def noticed(self, call: Call, changes: list[Change], statement: Statement | None) -> None:
        touched = [
            *(c.name for c in changes),
            *(statement.targets if statement else call.variables),
        ]
        variables = visible(call) if changes else call.variables
        for name in dict.fromkeys(touched):
            value = variables.get(name)
            found = self.partial(value, call) if isinstance(value, list | tuple) else None
            if found is None:
                continue
            if name not in self.followed and (
                name in self.names or (len(found) == 1 and not self.followed)
            ):
                self.followed.append(name)
            if name in self.followed:
                self.at[call] = found
        holder: Call | None = call
        while holder and holder not in self.at:
            holder = holder.caller
        if self.followed:
            self._show(self.at[holder] if holder else ())

    def returned(self, call: Call, value: Any) -> None:
        self.at.pop(call, None)

    def _show(self, partial: Partial) -> None:
        if partial == self.showing:
            self.light.append(self.tree.node(self.nodes[partial]))
            return
        self.showing = partial
        for length in range(len(partial) + 1) if partial not in self.nodes else ():
            if (start := partial[:length]) not in self.nodes:
                parent = self.nodes[start[:-1]] if start else None
                self.nodes[start] = self.tree.add(parent, self.label(start) if start else "start")
                self.moment = "new node"
        self.tree.go(self.nodes[partial])
        self.light.append(self.tree.node(self.nodes[partial]))
        self._draw(partial)

    def _draw(self, partial: Partial) -> None:
        marks = self.marks(partial)
        self.log.replace(self.marked, marks)
        self.marked = [part for part, _ in marks]

    def ending(self, result: Any) -> None:
        """Star what it returned, whether that is one solution, several, or inside a result."""
        parts = [result, *(result if isinstance(result, list | tuple) else ())]
        parts.append(getattr(result, self.in_result, None))
        sequences = (tuple(part) for part in parts if isinstance(part, list | tuple) and part)
        found = [partial for partial in sequences if is_hashable(partial) and partial in self.nodes]
        for partial in found:
            self.tree.solution(self.nodes[partial])
        if self.nodes:
            self.tree.close()
            self._draw(found[0] if found else ())
        is_one = sum(isinstance(part, list | tuple) for part in parts[1:]) <= 1
        if found and (is_one or result in (found[0], [*found[0]])):
            self.verdict = "The picture shows it."

    def claim(self) -> tuple[Claim, int]:
        return Claim.MODEL if len(self.nodes) > 1 else Claim.NONE, 0

    def panels(self) -> list[Panel]:
        title = f"Values of {' and '.join(self.followed)}"
        return [self.problem(), *self.tree.panels(title)] if self.nodes else []

    def legend(self) -> list[Meaning]:
        return [
            Meaning("bud", "path", "its value now"),
            Meaning("bud", "done", "an earlier value"),
            Meaning("fold", "folded", "folded"),
            Meaning("star", "solution", "in the result"),
        ]


def indexes(value: Sequence[Any], longest: int, width: int) -> Partial | None:
    """The whole numbers before any None or -1, which stand for choices not yet made."""
    chosen = tuple(takewhile(lambda i: i is not None and not (type(i) is int and i == -1), value))
    is_valid = len(value) <= longest and all(type(i) is int and 0 <= i < width for i in chosen)
    return chosen if is_valid else None
