"""A row of slots, with what leaves next on the left.

("slot", i) holds a slot's state, and ("slot label", i) and ("slot note", i) its lines of text.
("waiting",) counts the entries, and ("slots left out",) those that have no slot.
"""

from collections.abc import Collection
from typing import NamedTuple

from graphgames.animation.drawing.geometry import Box, text_width
from graphgames.animation.drawing.scene import Key, Outline, Panel, Shape, Text, rings

MOST_SLOTS = 12
FRONTIER_WIDTH, SLOT_GAP, COUNT_WIDTH = 680, 5, 50


class Entry(NamedTuple):
    """One entry of a frontier."""

    label: str
    note: str = ""  # such as its priority
    is_stale: bool = False  # it will be thrown away when its turn comes


def slots_for(entries: Collection[Entry]) -> int:
    """Return how many slots fit in the row, when each must hold any of these entries."""
    return min(MOST_SLOTS, max(2, int(FRONTIER_WIDTH // (_slot_width(entries) + SLOT_GAP))))


def frontier_panel(title: str, entries: Collection[Entry]) -> Panel:
    """Draw a frontier as a row of slots, with the entry that leaves next on the left.

    ("slot", i) holds a slot's state, and ("slot label", i) and ("slot note", i) its lines of text.
    ("waiting",) counts the entries, and ("slots left out",) counts those that have no slot.
    """
    width, slots = _slot_width(entries), slots_for(entries)
    height = 38 if any(entry.note for entry in entries) else 26
    boxes: dict[Key, Box] = {}
    front: list[Shape] = [
        Text("left", complex(-COUNT_WIDTH, height / 2), f"{title}:"),
        Text("pre", complex(6 - COUNT_WIDTH, height / 2), says=("waiting",)),
    ]
    for i in range(slots):
        key, left = ("slot", i), i * (width + SLOT_GAP)
        boxes[key], middle = Box(left, 0, left + width, height), left + width / 2
        front.append(Text("small", complex(middle, 12.5), "", key, True, ("slot label", i)))
        front.append(Text("aside", complex(middle, 28), "", key, True, ("slot note", i)))
    end = slots * (width + SLOT_GAP)
    front.append(Text("note", complex(end, height / 2), says=("slots left out",)))
    back: list[Shape] = [Outline("bud", box.outline(7), key, True) for key, box in boxes.items()]

    frame = Box(-text_width(title, 16) - COUNT_WIDTH - 10, -4, end + 56, height + 4)
    panel = Panel(title, frame, back, front, rings(boxes, 9), place="below")
    panel.cuts = [box.right + SLOT_GAP / 2 for box in boxes.values()]
    panel.about = "In the order of leaving."
    panel.parts = {("slot label", i): f"number {i + 1}" for i in range(slots)}
    return panel


def _slot_width(entries: Collection[Entry]) -> float:
    return max([28, *(text_width(text, 15) + 10 for entry in entries for text in entry[:2])])
