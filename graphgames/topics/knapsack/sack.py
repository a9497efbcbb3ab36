"""A sack, drawn to scale with its load, and perhaps beside the best so far."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any

from graphgames.algorithms.knapsack import Item
from graphgames.animation.drawing.geometry import Box, text_width
from graphgames.animation.drawing.scene import Key, Outline, Panel, Shape, Text
from graphgames.animation.story.step_log import Part, StepLog
from graphgames.support.text import brief

SACK = Box(0, 0, 58, 220)


class SackView:
    """A sack drawn to scale with its load, and perhaps beside the best load so far.

    The two are "sack" and "best". A key is ("load", which, the weight under the item, the item).
    """

    def __init__(self, log: StepLog, capacity: float, has_best: bool = False) -> None:
        self.log, self.capacity, self.has_best = log, capacity, has_best
        self.lefts = {"sack": 0, "best": SACK.width + 14} if has_best else {"sack": 0}
        self.held: dict[str, list[Part]] = {"sack": [], "best": []}

    def objects(self, load: Sequence[Item], which: str = "sack") -> list[Part]:
        weights_under = accumulate((weight for weight, _ in load), initial=0)
        stacked = zip(load, weights_under, strict=False)
        return [Part(self.log, "load", which, under, item) for item, under in stacked]

    def fill(self, load: Sequence[Item], which: str = "sack") -> None:
        objects = self.objects(load, which)
        self.log.replace(self.held[which], [(part, which) for part in objects])
        self.held[which] = objects

    def panel(self) -> Panel:
        loads: list[Any] = [key for key in self.log.longest if key[0] == "load"]
        capacity = self.capacity
        full = max([capacity, *(under + weight for _, _, under, (weight, _) in loads)]) or 1
        rim = SACK.height * (1 - float(capacity / full)) if capacity or loads else 0
        front = list(self._frames(rim - 6))  # a student's load may stick out
        back: list[Shape] = []
        for key in loads:
            _, which, under, (weight, _) = key
            top, bottom = (SACK.height * (1 - float(w / full)) for w in (under + weight, under))
            box = Box(self.lefts[which] + 3, top, self.lefts[which] + SACK.width - 3, bottom - 1)
            back.append(Outline("load", box.outline(), key, True))
            front += _item_labels(key, key[3], box)
        box = Box(-12, -30, max(self.lefts.values()) + SACK.width + 12, SACK.height + 26)
        parts = {key: f"{brief(key[3][0])} oz worth ${brief(key[3][1])}" for key in loads}
        about = f"It holds {brief(capacity)} oz."
        return Panel("Sack", box, back, front, about=about, parts=parts)

    def _frames(self, rim: float) -> Iterator[Shape]:
        holds = f"{brief(self.capacity)} oz"
        titles = ("now", "best") if self.has_best else (f"holds {holds}",)
        for left, title in zip(self.lefts.values(), titles, strict=True):
            middle = left + SACK.width / 2
            yield Outline("frame", f"M{left} {rim:g}V{SACK.height}h{SACK.width}V{rim:g}")
            yield Text("axis", complex(middle, SACK.height + 14), title)
            yield Text("axis", complex(middle, -16), holds if self.has_best else "")


def _item_labels(key: Key, item: Item, box: Box) -> Iterator[Shape]:
    """Yield an item's weight and its value, as far as they fit in its box."""
    lines = [f"{brief(item[0])} oz", f"${brief(item[1])}"][: int(box.height // 15)]
    for i, text in enumerate(lines):
        if text_width(text, 14) < box.width:
            at = box.middle + (i - (len(lines) - 1) / 2) * 15j
            yield Text("aside", at, text, key, True)
