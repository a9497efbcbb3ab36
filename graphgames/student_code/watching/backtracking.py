"""The bases of the pictures that `like=` gives a student's backtracking or game search.

The captions are the line-by-line ones, so they are true whatever the student has changed.
"""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from graphgames.animation.drawing.scene import LegendEntry, Panel
from graphgames.animation.drawing.tree_panel import TreeNode
from graphgames.animation.recording.recorder import Call
from graphgames.animation.recording.source import Statement
from graphgames.animation.recording.variables import Change, visible_variables
from graphgames.animation.story.search_tree import SearchTreeView
from graphgames.animation.story.state_names import StateNames
from graphgames.animation.story.steps import Part
from graphgames.student_code.watching.picture import CALLS_LEGEND, Claim, RunPicture, nearest
from graphgames.student_code.watching.recursion import window_text
from graphgames.student_code.watching.story import has_result
from graphgames.support.student_objects import fields_of, is_plain
from graphgames.support.text import brief, shorten

Partial = tuple[Any, ...]
_ITEM_STORED = re.compile(r"([\w.]+)\[(\w+)\](?:,[^=]*)? = (.*)")


class PartialSolutionPicture(RunPicture):
    """The picture of a backtracking search, which follows its partial solution.

    That is a variable in `names`, or else the first list or tuple to hold just one choice.
    """

    names: tuple[str, ...] = ()

    highlights_are_steps = False

    def __init__(self) -> None:
        super().__init__()
        self.showing: Partial | None = None
        self.tree = SearchTreeView(self.log)
        self.nodes: dict[Partial, int] = {}
        self._names = StateNames(self._every_choice)
        self.followed: list[str] = []
        self.at: dict[Call | None, Sequence[Any]] = {}  # None has what outlasts the first call
        self.filled: dict[int, tuple[Any, int]] = {}  # each list changed in place, and how far
        self.reused: set[int] = set()  # those that have been changed more than once
        self.is_refuted = False
        self._known: dict[int, tuple[Any, Partial]] = {}  # each value's choices, to save time
        self.marked: list[Part] = []  # those that show the partial solution now

    def partial(self, value: Sequence[Any]) -> Partial | None:
        """Return the choices that a value holds, or None if it is no partial solution."""
        raise NotImplementedError

    def label(self, partial: Partial) -> str:
        """Write the last of these choices."""
        raise NotImplementedError

    def _every_choice(self, partial: Partial) -> str:
        return " ".join(self.label(partial[: i + 1]) for i in range(len(partial))) or "start"

    def marks(self, partial: Partial) -> list[tuple[Part, str]]:
        """List the parts of the problem's picture that show it, each with its state."""
        raise NotImplementedError

    def problem(self) -> Panel:
        raise NotImplementedError

    def noticed(self, call: Call, changes: list[Change], statement: Statement | None) -> None:
        variables = visible_variables(call) if changes or statement is None else call.variables
        touched = [*(c.name for c in changes), *(statement.targets if statement else variables)]
        for change in changes:
            self._note_filling(change)
        assignment = statement.text if statement and statement.kind == "Assign" else ""
        if stored := _ITEM_STORED.match(assignment):
            name, index, is_constant = stored[1], stored[2], stored[3].isdigit()
            variables = visible_variables(call)
            items, place = variables.get(name), variables.get(index)
            if isinstance(items, list) and type(place) is int:  # it may store what was there
                self.filled[id(items)] = items, place if is_constant else place + 1
                touched = [other for other in [*touched, name] if other != name or not is_constant]
        for name in dict.fromkeys(touched):
            value = variables.get(name)
            if not isinstance(value, list | tuple) or self.partial(value) is None:
                continue
            is_first = not self.followed and len(self._choices(value)) == 1
            if name not in self.followed and (name in self.names or is_first):
                self.followed.append(name)
            if name in self.followed:
                self.at[call] = value
        held = self.at.get(nearest(call, self.at), ())
        if self.followed:
            if id(held) in self.filled or id(held) not in self._known:
                self._known[id(held)] = held, self._choices(held)
            self._show(self._known[id(held)][1])

    def returned(self, call: Call, value: Any) -> None:
        """Keep following a list that the search reuses, since it outlasts the call."""
        if id(held := self.at.pop(call, ())) in self.reused:
            self.at.setdefault(call.caller, held)

    def _note_filling(self, change: Change) -> None:
        """Note how far a list is filled. Entries past the latest choice are left over."""
        if not isinstance(items := change.container, list):
            return
        if not change.is_new:
            if id(items) in self.filled:
                self.reused.add(id(items))
            is_replaced = len(change.added) == len(change.removed)
            end = change.index + len(change.added) if is_replaced else len(items)
            self.filled[id(items)] = items, end
        elif len(items) > 1 and all(type(item) is int and not item for item in items):
            self.filled[id(items)] = items, 0  # as in [0] * n

    def _choices(self, value: Sequence[Any]) -> Partial:
        """Return the choices made so far. The last may have been counted past the end."""
        made = value[: self.filled[id(value)][1]] if id(value) in self.filled else value
        if (found := self.partial(made)) is None and (found := self.partial(made[:-1])) is None:
            self.is_refuted = True
        return found or ()

    def _show(self, partial: Partial) -> None:
        if partial == self.showing:
            self.light.append(self.tree.node(self.nodes[partial]))
            return
        self.showing = partial
        for length in range(len(partial) + 1) if partial not in self.nodes else ():
            if (start := partial[:length]) not in self.nodes:
                parent = self.nodes[start[:-1]] if start else None
                choice = self.label(start) if start else ""
                self.nodes[start] = self.tree.add(parent, self._names.text(start), choice=choice)
                self.moment = "new node"
        self.tree.go(self.nodes[partial])
        self.light.append(self.tree.node(self.nodes[partial]))
        self._draw(partial)

    def _draw(self, partial: Partial) -> None:
        marks = self.marks(partial)
        self.log.replace(self.marked, marks)
        self.marked = [part for part, _ in marks]

    def ending(self, result: Any) -> None:
        """Star the solutions that it returned. If there are none, show what its list holds."""
        parts = [result, *(result if isinstance(result, list | tuple) else ())]
        parts += () if isinstance(result, tuple) else fields_of(result).values()
        sequences = (tuple(part) for part in parts if isinstance(part, list | tuple) and part)
        found = [partial for partial in sequences if is_plain(partial) and partial in self.nodes]
        for partial in found:
            self.tree.solution(self.nodes[partial])
        left = self.partial(self.at.get(None, ())) or ()
        if self.nodes:
            self.tree.close()
            self._draw(found[0] if found else left)
        if left and not found:
            self.verdict = f"The picture shows what is left in {' and '.join(self.followed)}."
        is_one = sum(isinstance(part, list | tuple) for part in parts[1:]) <= 1
        if found and (is_one or (isinstance(result, list | tuple) and tuple(result) == found[0])):
            self.verdict = "The picture shows it."

    def claim(self) -> tuple[Claim, int]:
        return Claim.MODEL if len(self.nodes) > 1 and not self.is_refuted else Claim.NONE, 0

    def panels(self) -> list[Panel]:
        title = f"Values of {' and '.join(self.followed)}"
        return [self.problem(), *self.tree.panels(title)] if self.nodes else []

    def legend(self) -> list[LegendEntry]:
        return [
            LegendEntry("bud", "path", "its value now"),
            LegendEntry("bud", "done", "an earlier value"),
            LegendEntry("fold", "folded", "folded"),
            LegendEntry("star", "solution", "in the result"),
        ]


def indexes(value: Sequence[Any], longest: int, width: int) -> Partial | None:
    """Return the whole numbers before any None or -1, which stand for choices not yet made."""
    chosen = tuple(takewhile(lambda i: i is not None and not (type(i) is int and i == -1), value))
    is_valid = len(value) <= longest and all(type(i) is int and 0 <= i < width for i in chosen)
    return chosen if is_valid else None


class DescentPicture(RunPicture):
    """The picture of a search that goes one level down a tree with each call.

    A call gets a node if its arguments show that it has gone one level further down.
    """

    highlights_are_steps = wants_changes = False

    def __init__(self) -> None:
        super().__init__()
        self.tree = SearchTreeView(self.log)
        self.at: dict[Call, tuple[int, Any]] = {}  # each call's node, and what that stands for
        self.owners: dict[int, Call] = {}

    def descend(self, call: Call, parent: int | None, above: Any) -> tuple[TreeNode, Any] | None:
        raise NotImplementedError

    def called(self, call: Call) -> None:
        parent, above = self.at.get(call.caller, (None, None))  # type: ignore[arg-type]
        may_descend = parent is not None or not self.tree.tree_nodes
        if may_descend and (found := self.descend(call, parent, above)):
            tree_node, meaning = found
            label, choice, board = tree_node.label, tree_node.choice, tree_node.board
            node = self.tree.add(parent, label, choice=choice, board=board)
            self.at[call], self.owners[node], self.moment = (node, meaning), call, "new node"
        elif parent is not None:
            self.at[call] = parent, above

    def noticed(self, call: Call, changes: list[Change], statement: Statement | None) -> None:
        if call in self.at:
            self.tree.go(self.at[call][0])
            self.light.append(self.tree.node(self.at[call][0]))
            if self.owners[self.at[call][0]] is call and (window := window_text(call.variables)):
                self.tree.window(self.at[call][0], window)

    def returned(self, call: Call, value: Any) -> None:
        self.noticed(call, [], None)
        if call in self.at and self.owners[self.at[call][0]] is call and has_result(call, value):
            self.tree.note(self.at[call][0], self.note(value))

    def note(self, value: Any) -> str:
        return shorten(brief(value), 10)

    def ending(self, result: Any) -> None:
        self.tree.close()

    def claim(self) -> tuple[Claim, int]:
        return Claim.MODEL if len(self.tree) > 1 else Claim.NONE, 0

    def legend(self) -> list[LegendEntry]:
        return CALLS_LEGEND
