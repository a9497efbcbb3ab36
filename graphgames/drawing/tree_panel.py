"""Panels for a search tree: whole, folded along its current path, and as an overview.

A node is a bud. ("bud", i) holds its state, ("note", i) a second line of text, and ("star", i)
marks a solution.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from graphgames.drawing import glyphs
from graphgames.drawing.geometry import Box, text_width, xy
from graphgames.drawing.scene import Key, Outline, Panel, Shape, Text
from graphgames.drawing.tree_layout import lay_out_forest

OVERVIEW = Box(0, 0, 820, 46)
GAP = 7


class Bud(NamedTuple):
    parent: int | None
    label: str
    note: str = ""  # the longest that it will have
    tag: Hashable = None  # buds with one tag share their state, and light up together


class Slot(NamedTuple):
    """A place in the folded tree. The children of each node on the path fill one row of them."""

    level: int
    rank: int


@dataclass
class _Style:
    """Sizes that all the buds of one tree share."""

    has_notes: bool
    seen: Mapping[Key, set[str]]  # every state that each key takes, so no unused sign is drawn

    @property
    def height(self) -> float:
        return 36 if self.has_notes else 24

    def shapes(self, tag: Hashable, box: Box, label: str | None) -> Iterator[Shape]:
        """With no label given, the key ("label", tag) holds it."""
        key, middle = ("bud", tag), sum(box.corners) / 2
        states = self.seen.get(key, set())
        yield Outline("bud", box.outline(7), key, True)
        if states & {"folded", "folded-fruitful"}:
            yield Outline("fold", glyphs.fold(box), key, True)
        if "dead" in states:
            yield Outline("stop", glyphs.stop(box), key, True)
        if "pruned" in states:
            yield Outline("cut", glyphs.cut(box), key, True)
        says = ("label", tag) if label is None else None
        yield Text("small", middle - 7.5j * self.has_notes, label or "", key, True, says)
        if self.has_notes:
            yield Text("aside", middle + 8j, "", key, True, ("note", tag))
        yield Outline(
            "star", glyphs.star(complex(box.right - 1, box.top - 4), 7.5), ("star", tag), True
        )

    def box(self, at: complex, half_width: float) -> Box:
        half = complex(half_width, self.height / 2)
        return Box.around([at - half, at + half])


def _half_width(bud: Bud) -> float:
    return max(text_width(bud.label, 15) / 2 + 3, text_width(bud.note, 13.5) / 2 + 4, 13)


def _stem(above: Box, below: Box, key: Key, is_square: bool = False) -> Outline:
    start = complex((above.left + above.right) / 2, above.bottom)
    end = complex((below.left + below.right) / 2, below.top)
    corners = f"M{xy(start)}V{(start + end).imag / 2:.1f}H{end.real:.1f}V{end.imag:.1f}"
    return Outline("stem", corners if is_square else glyphs.line(start, end), key, True)


def _panel(
    title: str, boxes: Mapping[Hashable, list[Box]], back: list[Shape], front: list[Shape]
) -> Panel:
    def spotlight(key: Key) -> Iterator[Shape]:
        for box in boxes.get(key[1], []) if key[0] in ("bud", "node") else ():
            yield Outline("halo", Box.around(box.corners, 3).outline(9), ("bud", key[1]), True)

    corners = (corner for group in boxes.values() for box in group for corner in box.corners)
    return Panel(title, Box.around(corners, 14), back, front, spotlight, "The tree grows here.")


def whole(title: str, buds: Sequence[Bud], seen: Mapping[Key, set[str]]) -> Panel:
    style = _Style(any(bud.note for bud in buds), seen)
    parents = {i: bud.parent for i, bud in enumerate(buds)}
    positions = lay_out_forest(parents, lambda i: _half_width(buds[i]) + GAP / 2, style.height + 26)
    boxes = [style.box(positions[i], _half_width(bud)) for i, bud in enumerate(buds)]
    by_tag: dict[Hashable, list[Box]] = defaultdict(list)
    back: list[Shape] = []
    front: list[Shape] = []
    for i, (bud, box) in enumerate(zip(buds, boxes, strict=True)):
        tag = i if bud.tag is None else bud.tag
        by_tag[tag].append(box)
        front += style.shapes(tag, box, bud.label)
        if bud.parent is not None:
            back.append(_stem(boxes[bud.parent], box, ("bud", tag)))
    return _panel(title, by_tag, back, front)


def folded(
    title: str, buds: Sequence[Bud], slots: Sequence[Slot], seen: Mapping[Key, set[str]]
) -> Panel:
    """`slots` gives each bud's place. ("stem", above, below) holds the state of an edge."""
    style = _Style(any(bud.note for bud in buds), seen)
    halves: dict[int, float] = defaultdict(float)
    lengths: dict[int, int] = defaultdict(int)
    for bud, slot in zip(buds, slots, strict=True):
        halves[slot.level] = max(halves[slot.level], _half_width(bud))
        lengths[slot.level] = max(lengths[slot.level], slot.rank + 1)
    level_height = style.height + min(max(340 / len(halves) - style.height, 15), 34)
    boxes = {}
    for slot in dict.fromkeys(slots):
        across = (slot.rank - (lengths[slot.level] - 1) / 2) * (2 * halves[slot.level] + GAP + 4)
        boxes[slot] = style.box(complex(across, slot.level * level_height), halves[slot.level])
    pairs = {
        (slots[b.parent], slot): None
        for b, slot in zip(buds, slots, strict=True)
        if b.parent is not None
    }
    back: list[Shape] = [_stem(boxes[a], boxes[b], ("stem", a, b), True) for a, b in pairs]
    front = [shape for slot, box in boxes.items() for shape in style.shapes(slot, box, None)]
    panel = _panel(title, {slot: [box] for slot, box in boxes.items()}, back, front)
    return replace(panel, least_scale=0.68)


def overview(buds: Sequence[Bud], slots: Sequence[Slot]) -> Panel:
    """Every edge of the tree, squeezed into a strip, with a dot for each solution."""
    leaves = [0] * len(buds)
    for i in reversed(range(len(buds))):  # a child always comes after its parent
        leaves[i] = leaves[i] or 1
        if (parent := buds[i].parent) is not None:
            leaves[parent] += leaves[i]
    across, down = OVERVIEW.width / leaves[0], OVERVIEW.height / (max(slots).level or 1)
    free = [0] * len(buds)  # the first leaf under each bud that no child has yet
    points = []
    for i, bud in enumerate(buds):
        if bud.parent is not None:
            free[i] = free[bud.parent]
            free[bud.parent] += leaves[i]
        points.append(complex((free[i] + leaves[i] / 2) * across, slots[i].level * down))
    twigs: list[Shape] = [
        Outline("twig", glyphs.line(points[bud.parent], points[i]), ("bud", i), True)
        for i, bud in enumerate(buds)
        if bud.parent is not None
    ]
    fruit: list[Shape] = [
        Outline("fruit", glyphs.line(p, p), ("star", i), True) for i, p in enumerate(points)
    ]
    title = f"All {len(buds):,} nodes"
    return Panel(
        title, Box.around(OVERVIEW.corners, 4), twigs, fruit, lambda key: (), place="overview"
    )
