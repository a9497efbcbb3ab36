"""A reader's search that goes down a tree, a level at a call."""

from typing import Any

from graphgames.animation.drawing.scene import Meaning
from graphgames.animation.drawing.tree_panel import Bud
from graphgames.animation.recording.calls import Call
from graphgames.animation.recording.source import Statement
from graphgames.animation.recording.variables import Change
from graphgames.animation.story.search_tree import SearchTreeView
from graphgames.student_code.watching.picture import Claim, Picture
from graphgames.student_code.watching.story import has_result
from graphgames.support.text import brief, shorten


class OwnDescent(Picture):
    """The picture of a search that goes one level down a tree with each call.

    A call gets a node if its arguments show that it has gone one level further down.
    """

    highlights_are_steps = wants_changes = False

    def __init__(self) -> None:
        super().__init__()
        self.tree = SearchTreeView(self.log)
        self.at: dict[Call, tuple[int, Any]] = {}  # each call's node, and what that stands for
        self.owners: dict[int, Call] = {}

    def descend(self, call: Call, parent: int | None, above: Any) -> tuple[Bud, Any] | None:
        raise NotImplementedError

    def called(self, call: Call) -> None:
        parent, above = self.at.get(call.caller, (None, None))  # type: ignore[arg-type]
        may_descend = parent is not None or not self.tree.buds
        if may_descend and (found := self.descend(call, parent, above)):
            bud, meaning = found
            node = self.tree.add(parent, bud.label, choice=bud.choice, squares=bud.squares)
            self.at[call], self.owners[node], self.moment = (node, meaning), call, "new node"
        elif parent is not None:
            self.at[call] = parent, above

    def noticed(self, call: Call, changes: list[Change], statement: Statement | None) -> None:
        if call in self.at:
            self.tree.go(self.at[call][0])
            self.light.append(self.tree.node(self.at[call][0]))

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

    def legend(self) -> list[Meaning]:
        return [
            Meaning("bud", "path", "on the stack"),
            Meaning("bud", "done", "returned"),
            Meaning("fold", "folded", "folded"),
        ]
