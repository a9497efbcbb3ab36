"""Retelling the steps of a big search tree in terms of the few slots of its folded panel.

Only the nodes on the current path are open. Every other node with children is folded, so a step
touches a few shapes however big the tree is.
"""

from collections.abc import Sequence
from typing import Any

from graphgames.drawing.scene import Key, Step
from graphgames.drawing.tree_panel import Bud, Slot

FOCUS = ("focus",)  # holds the number of the current node
_FOLDED = {"done": "folded", "fruitful": "folded-fruitful", "repeat": "folded"}


def slots_of(buds: Sequence[Bud]) -> list[Slot]:
    slots: list[Slot] = []
    children = [0] * len(buds)
    for bud in buds:
        if bud.parent is None:
            slots.append(Slot(0, 0))
        else:
            slots.append(Slot(slots[bud.parent].level + 1, children[bud.parent]))
            children[bud.parent] += 1
    return slots


class Folder:
    """Adds the slots' changes to each step, which must be given in order."""

    def __init__(
        self, buds: Sequence[Bud], slots: Sequence[Slot], first_steps: Sequence[int]
    ) -> None:
        self.buds, self.slots, self.first_steps = buds, slots, first_steps
        self.children: list[list[int]] = [[] for _ in buds]
        for i, bud in enumerate(buds):
            if bud.parent is not None:
                self.children[bud.parent].append(i)
        self.state: dict[Key, str] = {}
        self.path: list[int] = []  # the open nodes, from the root down

    def retell(self, step: Step) -> Step:
        self.state.update(step.changes)
        touched: list[Any] = [key[1] for key in step.changes if key[0] in ("bud", "note", "star")]
        if not touched and FOCUS not in step.changes and not step.lit:
            return step
        wanted: dict[Key, str] = {}
        if FOCUS in step.changes:
            closed, opened = self._move_to(int(step.changes[FOCUS]))
            for i in (child for node in closed for child in self.children[node]):
                wanted.update(dict.fromkeys(self._contents(i), ""))
            touched += [*closed, *opened, *(c for node in opened for c in self.children[node])]
        for i in touched:
            if self._is_shown(i):
                wanted.update(self._contents(i))
        changes = {key: value for key, value in wanted.items() if self.state.get(key, "") != value}
        self.state.update(changes)
        kept = {k: v for k, v in step.changes.items() if k[0] != "note" and k != FOCUS}
        lit = [("bud", self.slots[key[1]]) if key[0] == "bud" else key for key in step.lit]  # type: ignore[call-overload]
        return step._replace(changes=kept | changes, lit=tuple(lit))

    def _move_to(self, node: int) -> tuple[list[int], list[int]]:
        """The nodes that leave the path, and those that join it."""
        opened = []
        at: int | None = node
        while at is not None and not self._is_open(at):
            opened.append(at)
            at = self.buds[at].parent
        kept = 0 if at is None else self.slots[at].level + 1
        closed = self.path[kept:]
        self.path[kept:] = reversed(opened)
        return closed, opened

    def _is_open(self, i: int) -> bool:
        level = self.slots[i].level
        return level < len(self.path) and self.path[level] == i

    def _is_shown(self, i: int) -> bool:
        parent = self.buds[i].parent
        return parent is None or self._is_open(parent)

    def _contents(self, i: int) -> dict[Key, str]:
        slot, bud, state = self.slots[i], self.buds[i], self.state.get(("bud", i), "")
        is_folded = bool(self.children[i]) and not self._is_open(i)
        contents: dict[Key, str] = {
            ("bud", slot): _FOLDED.get(state, state) if is_folded else state,
            ("label", slot): state and bud.label,
            ("note", slot): self.state.get(("note", i), ""),
            ("star", slot): self.state.get(("star", i), ""),
            ("step", slot): state and str(self.first_steps[i]),
        }
        if bud.parent is not None:
            contents["stem", self.slots[bud.parent], slot] = state and (
                "path" if state == "path" else "done"
            )
        return contents
