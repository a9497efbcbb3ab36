"""Retelling the steps of a big search tree in terms of the few slots of its folded panel.

Only the nodes on the current path are open. Every other node with children is folded, so a step
touches a few shapes however big the tree is.
"""

from collections.abc import Sequence
from typing import Any

from graphgames.animation.drawing.scene import Key, Step
from graphgames.animation.drawing.tree_panel import Bud, Slot

FOCUS = ("focus",)  # holds the number of the current node
_FOLDED = {"done": "folded", "fruitful": "folded-fruitful", "repeat": "folded"}
_PARTS = ("bud", "label", "note", "star", "step", "choice", "window")
_CHANGING_PARTS = ("bud", "note", "star", "step", "window")
_EMPTY = ("",) * len(_PARTS)


def slots_of(nodes: Sequence[Bud]) -> list[Slot]:
    """Return each node's slot: its level, and its rank among its siblings."""
    slots: list[Slot] = []
    children = [0] * len(nodes)
    for tree_node in nodes:
        if tree_node.parent is None:
            slots.append(Slot(0, 0))
        else:
            slots.append(Slot(slots[tree_node.parent].level + 1, children[tree_node.parent]))
            children[tree_node.parent] += 1
    return slots


class Folder:
    """A translator from changes to a big tree's nodes into changes to its folded panel's slots.

    Only the nodes on the current path are open. Every other node with children is folded, so a step
    touches only a few shapes, however big the tree is.
    """

    def __init__(self, nodes: Sequence[Bud], slots: Sequence[Slot]) -> None:
        self.nodes, self.slots = nodes, slots
        self.children: list[list[int]] = [[] for _ in nodes]
        for i, tree_node in enumerate(nodes):
            if tree_node.parent is not None:
                self.children[tree_node.parent].append(i)
        self.values = {part: [""] * len(nodes) for part in _CHANGING_PARTS}  # for each node
        self.path: list[int] = []  # the open nodes, from the root down
        self.showing: dict[Slot, tuple[str, ...]] = {}  # the value of each of _PARTS
        self.edges: dict[Slot, tuple[Key, str]] = {}  # the edge into each slot, and its state

    def retell(self, step: Step) -> None:
        """Add the slots' changes to a step. Steps must be given in order."""
        if (step.lit and step.lit[0][0] == "bud") or len(step.lit) > 1:  # most steps light no node
            step.lit = tuple([self.in_slot(key) for key in step.lit])
        changes: dict[Any, str] = step.changes
        if not changes:
            return
        touched = []
        for key, value in changes.items():
            if key[0] in self.values:
                self.values[key[0]][key[1]] = value
                touched.append(key[1])
        occupants: dict[Slot, int | None] = {}
        if FOCUS in changes:
            closed, opened = self._move_to(int(changes.pop(FOCUS)))
            for node in closed:
                occupants.update(dict.fromkeys([self.slots[i] for i in self.children[node]]))
            touched += closed + opened + [i for node in opened for i in self.children[node]]
        for i in touched:
            parent = self.nodes[i].parent
            if self.values["bud"][i] and (parent is None or self._is_open(parent)):
                occupants[self.slots[i]] = i
        for slot, occupant in occupants.items():
            self._fill(slot, occupant, changes)

    def in_slot(self, key: Any) -> Any:
        """Return the key of a node's slot, given the node's key. Other keys are unchanged."""
        return ("bud", self.slots[key[1]]) if key[0] == "bud" else key

    def _move_to(self, node: int) -> tuple[list[int], list[int]]:
        """Go to a node. Return the nodes that leave the current path, and those that join it."""
        opened = []
        at: int | None = node
        while at is not None and not self._is_open(at):
            opened.append(at)
            at = self.nodes[at].parent
        kept = 0 if at is None else self.slots[at].level + 1
        closed = self.path[kept:]
        self.path[kept:] = reversed(opened)
        return closed, opened

    def _is_open(self, i: int) -> bool:
        level = self.slots[i].level
        return level < len(self.path) and self.path[level] == i

    def _fill(self, slot: Slot, i: int | None, changes: dict[Key, str]) -> None:
        """Show node i in a slot, or empty it, and add only what differs to `changes`."""
        parts: tuple[str, ...] = _EMPTY
        edge = None
        if i is not None:
            tree_node, state = self.nodes[i], self.values["bud"][i]
            if tree_node.parent is not None:
                look = "open" if self._is_open(i) else "done"
                if state in ("path", "chosen"):
                    look = state
                edge = ("stem", self.slots[tree_node.parent], slot), look
            if self.children[i] and not self._is_open(i):
                state = _FOLDED.get(state, state)
            parts = (
                state,
                tree_node.label,
                self.values["note"][i],
                self.values["star"][i],
                self.values["step"][i],
                tree_node.choice,
                self.values["window"][i],
            )
        for part, before, now in zip(_PARTS, self.showing.get(slot, _EMPTY), parts, strict=True):
            if before != now:
                changes[part, slot] = now
        self.showing[slot] = parts
        old = self.edges.pop(slot, None)
        if old and old != edge:
            changes[old[0]] = ""
        if edge:
            self.edges[slot] = edge
            if old != edge:
                changes[edge[0]] = edge[1]
