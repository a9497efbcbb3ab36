"""The panel for a whole tree, laid out in whichever way is easiest to read.

A tree that no layout can make readable is shown small, with text only on its current path.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate, cycle
from typing import Any, NamedTuple

from graphgames.animation.drawing import glyphs
from graphgames.animation.drawing.geometry import Box, text_width, xy
from graphgames.animation.drawing.scene import Key, Outline, Panel, Shape, Text, TreeData
from graphgames.animation.drawing.spacing import lay_out_forest
from graphgames.animation.drawing.tree_nodes import Board as Board
from graphgames.animation.drawing.tree_nodes import (
    ChoicePlace,
    NodeArt,
    box_at,
    drawn,
    halo,
)
from graphgames.animation.drawing.tree_nodes import TreeNode as TreeNode

FOCUS = ("focus",)  # holds the number of the current node
GAP, MARGIN = 5, 12
# The width and height that a tree has on a small projector: by itself, and with another picture.
OWN_ROOM, SHARED_ROOM = 815 + 345j, 630 + 335j
PAGE_FIT = 0.75  # a tree that fits a projector this well can be read whole in a notebook
TAG_ROOM = 24  # over each node of a small tree, for the text on its current path
# A deeper tree has no room for that, so it is panned instead. A wide one has height to spare.
MOST_SMALL_LEVELS, MOST_IF_WIDE = 8, 14
FEW_NODES, LONGEST_SHORT_LABEL = 40, 16
LEAST_IN_PAIRS = 24  # leaves
MOST_IN_DETAIL, SKETCH_WIDTH = 400, 1_600
LEAST_PRINTED_SCALE, SMALLEST_PRINTED_TEXT = 0.75, 0.5  # both are scales

Marks = Mapping[Hashable, Collection[str]]  # by tag: the symbols that a node comes to show


class Band(NamedTuple):
    """A stripe behind a level of a game tree, which says whose turn it is."""

    side: str
    text: str


def levels_of(nodes: Sequence[TreeNode]) -> list[int]:
    levels: list[int] = []
    for node in nodes:
        levels.append(0 if node.parent is None else levels[node.parent] + 1)
    return levels


def path_to(nodes: Sequence[TreeNode], node: int) -> list[int]:
    """Return the nodes from the root down to this one."""
    path = [node]
    while (parent := nodes[path[-1]].parent) is not None:
        path.append(parent)
    return path[::-1]


def elbow(above: Box, below: Box, drop: float) -> str:
    """Return an edge that goes down, across, and then `drop` further down."""
    start, end = complex(above.middle.real, above.bottom), complex(below.middle.real, below.top)
    return f"M{xy(start)}V{end.imag - drop:.1f}H{end.real:.1f}V{end.imag:.1f}"


def stripes(
    bands: Sequence[Band], rows: Sequence[tuple[float, float, Key]], frame: Box, margin: float
) -> Iterator[Shape]:
    """Yield a band for each row, given its top, its bottom and the key with which it appears."""
    for (top, bottom, key), (side, text) in zip(rows, cycle(bands)):
        stripe = Box(frame.left + 2, top - 3, frame.right - 2, bottom + 3)
        middle = complex(stripe.left + 4 + margin / 2, (top + bottom) / 2)
        yield Outline(f"band-{side}", stripe.outline(6), key, True)
        yield Text(side, middle, text, key, True)


def band_margin(bands: Sequence[Band]) -> float:
    return max((text_width(band.text, 15) + 2 for band in bands), default=0)


@dataclass
class _Layout:
    """Where a tree's nodes go. `in_pairs` hangs the deepest leaves in twos, to save width."""

    nodes: Sequence[TreeNode]
    art: NodeArt
    bands: Sequence[Band]
    room: complex
    in_pairs: bool = False

    def __post_init__(self) -> None:
        nodes, art = self.nodes, self.art
        self.sizes = sizes = [art.size(node) for node in nodes]
        self.levels = levels_of(nodes)
        self.rows, self.is_sideways = [*self.levels], art.place == "before"
        parents: dict[Any, Any] = {i: node.parent for i, node in enumerate(nodes)}
        halves: dict[Any, float] = {
            i: (size.height if self.is_sideways else 2 * size.reach) / 2 + GAP / 2
            for i, size in enumerate(sizes)
        }
        deepest = max(self.levels)
        paired = [i for i, level in enumerate(self.levels) if self.in_pairs and level == deepest]
        widest = max((sizes[i].reach for i in paired), default=0)
        ranks: Counter[int | None] = Counter()
        sides = {}
        for i in paired:  # one stand-in holds the place of all a node's leaves
            parent = parents.pop(i)
            parents["leaves", parent], halves["leaves", parent] = parent, 2 * widest + GAP + 1
            self.rows[i] += ranks[parent] // 2
            sides[i] = (widest + 3) * (1 if ranks[parent] % 2 else -1) + art.gutter / 2
            ranks[parent] += 1
        places = lay_out_forest(parents, halves.__getitem__, 1, in_one_row=True)
        self.across = [
            places["leaves", node.parent].real + sides[i] if i in sides else places[i].real
            for i, node in enumerate(nodes)
        ]
        self.depths = [0.0] * (max(self.rows) + 1)
        for row, size in zip(self.rows, sizes, strict=True):
            depth = 2 * size.half if self.is_sideways else size.depth
            self.depths[row] = max(self.depths[row], depth)
        self.margin = band_margin(self.bands)
        self.space_out(art.gap)
        self.type_size = art.type_size(nodes)
        self.room *= self.type_size / 15
        self.fit = min(self.room.real / self.frame.width, self.room.imag / self.frame.height)

    def space_out(self, gap: float, top_margin: float = 0) -> None:
        """Put this gap between the levels, and work out each node's box."""
        art, deepest = self.art, max(self.levels)
        gaps = [gap if row < deepest else art.gap for row in range(len(self.depths))]
        self.tops = [*accumulate(map(sum, zip(self.depths, gaps, strict=True)), initial=0.0)]
        self.boxes, taken = [], []
        for size, row, across in zip(self.sizes, self.rows, self.across, strict=True):
            top = complex(across, self.tops[row])
            if self.is_sideways:
                top = complex(self.tops[row] + size.half, across - size.height / 2)
            self.boxes.append(box_at(top, size))
            middle = top - art.gutter / 2
            taken += [middle - size.reach, middle + complex(size.reach, size.depth)]
        frame = Box.around(taken, MARGIN / 2)
        more = 0 if art.place == "beside" else MARGIN * art.mark_size - 4
        self.frame = Box(
            frame.left - self.margin,
            frame.top - top_margin,
            frame.right + (more + 2 if self.is_sideways else 0),
            frame.bottom + (0 if self.is_sideways else more),
        )

    def fill_the_room(self, may_shrink: bool) -> None:
        """Spread the levels into any spare height. A small tree gets room for its path's text."""
        spare = self.room.imag / min(self.fit, 1) - self.frame.height
        gap = self.art.gap + max(0, spare) / max(1, *self.levels)
        if self.is_sideways:
            return
        if may_shrink and self.fit < PAGE_FIT:
            self.margin /= self.fit
            self.art.mark_size = min(3, PAGE_FIT / self.fit)
            self.space_out(min(gap, 2.5 * TAG_ROOM / self.fit), TAG_ROOM / self.fit)
        else:
            self.space_out(min(gap, self.art.gap + 14), 10 * (may_shrink and self.fit < 1))

    def edges(
        self, boxes: Sequence[Box], scale: float = 1, is_straight: bool = False
    ) -> Iterator[tuple[int, str]]:
        """Yield the path of the edge above each node, given the nodes' boxes at some scale."""
        fan = max(Counter(node.parent for node in self.nodes).values())
        is_square = self.art.choice_width or self.in_pairs or self.art.gutter or fan > 4
        drop = self.art.drop * scale
        for i, node in enumerate(self.nodes):
            if node.parent is None:
                continue
            above, below = boxes[node.parent], boxes[i]
            if self.is_sideways:
                start, end = complex(above.right, above.middle.imag), below.middle.imag
                yield i, f"M{xy(start)}H{below.left - drop:.1f}V{end:.1f}H{below.left:.1f}"
            elif is_square and not is_straight:
                clear = (
                    below.top
                    - (self.tops[self.rows[i] - 1] + self.depths[self.rows[i] - 1]) * scale
                )
                yield i, elbow(above, below, max(drop, min(clear / 2, clear - 14 * scale)))
            else:
                start = complex(above.middle.real, above.bottom)
                yield i, glyphs.line(start, complex(below.middle.real, below.top))

    def stripes(self, tags: Sequence[Hashable]) -> Iterator[Shape]:
        rows = []
        for level in range(deepest := max(self.levels)) if self.bands else ():
            rows.append((self.tops[level], self.tops[level] + self.depths[level]))
        if self.bands:
            rows.append((self.tops[deepest], self.tops[-2] + self.depths[-1]))
        keyed = [(*row, ("bud", tags[self.levels.index(i)])) for i, row in enumerate(rows)]
        return stripes(self.bands, keyed, self.frame, self.margin)


def _best_layout(
    nodes: Sequence[TreeNode], marks: Marks, bands: Sequence[Band], room: complex
) -> _Layout:
    """Return the plainest layout that can be read whole, or else the one that comes nearest."""
    levels, has_symbols = levels_of(nodes), any(node.shape for node in nodes)
    ways: list[tuple[float, ChoicePlace, bool]] = [(1, "above", False)]
    if not has_symbols and len(nodes) <= MOST_IN_DETAIL:
        has_choices = any(node.choice for node in nodes)
        has_notes_outside = any(node.is_note_outside for node in nodes)
        ways += [(0.93, "beside", False)] if has_choices else []
        ways += [] if bands else [(0.88, "before", False)]
        if levels.count(max(levels)) >= LEAST_IN_PAIRS and not has_notes_outside:
            ways += [(0.8, "above", True), (0.78, "beside", True)]
    longest = max((len(node.label) for node in nodes if not (node.board or node.shape)), default=0)
    has_marks = any(m in each for each in marks.values() for m in ("dead", "pruned", "star"))
    found: list[tuple[float, _Layout]] = []
    for liking, place, in_pairs in ways:
        for rank, letters in enumerate([18, *(n for n in (11, 7, 4) if n < longest)]):
            layout = _Layout(
                nodes, NodeArt(nodes, place, letters, has_marks), bands, room, in_pairs
            )
            if layout.fit >= 1 and not found:
                return layout
            is_readable = min(layout.fit, 1) + (layout.fit >= 1) + (layout.fit >= PAGE_FIT)
            found.append((is_readable * liking * 0.97**rank, layout))
    return max(found, key=lambda pair: pair[0])[1]


def _is_big_for_its_labels(nodes: Sequence[TreeNode]) -> bool:
    """Return whether a tree has few nodes but long labels, which shrinking would hide."""
    labels = (node.label for node in nodes if not node.board)
    return len(nodes) <= FEW_NODES and any(len(label) > LONGEST_SHORT_LABEL for label in labels)


def whole_tree(
    title: str,
    nodes: Sequence[TreeNode],
    marks: Marks,
    bands: Sequence[Band] = (),
    room: complex = OWN_ROOM,
    may_shrink: bool = False,
) -> Panel:
    """Draw every node of a tree. The levels take the `bands` in turn.

    If it is too big for the `room`, the player pans over it, unless it `may_shrink`.
    """
    layout = _best_layout(nodes, marks, bands, room)
    is_huge = len(nodes) > MOST_IN_DETAIL
    is_wide = layout.frame.width / layout.frame.height > room.real / room.imag
    is_deep = len(layout.depths) > (MOST_IF_WIDE if is_wide else MOST_SMALL_LEVELS)
    may_shrink = is_huge or (may_shrink and not is_deep and not _is_big_for_its_labels(nodes))
    layout.fill_the_room(may_shrink)
    tags = [i if node.tag is None else node.tag for i, node in enumerate(nodes)]
    if is_huge:
        scale = min(1, SKETCH_WIDTH / layout.frame.width)
        sketch = partial(_sketch, title, layout, marks, scale)
        return replace(sketch({}), redraw=lambda state, _: sketch(state), least_scale=1)
    by_tag: dict[Hashable, list[Box]] = defaultdict(list)
    front: list[Shape] = []
    for node, size, box, tag in zip(nodes, layout.sizes, layout.boxes, tags, strict=True):
        by_tag[tag].append(box)
        top = complex(box.middle.real, box.top)
        for piece in layout.art.pieces(node, size, top, tag, marks.get(tag, ())):
            front += drawn(piece)
    back: list[Shape] = [*layout.stripes(tags), *_stems(layout.edges(layout.boxes), tags, marks)]

    def spotlight(key: Key) -> Iterator[Shape]:
        for box in by_tag.get(key[1], []) if key[0] == "bud" else ():
            yield from halo(key[1], box)

    def redraw(state: Mapping[Key, str], scale: float) -> Panel | None:
        is_too_small = scale < SMALLEST_PRINTED_TEXT
        return _sketch(title, layout, marks, scale, state) if is_too_small else None

    names = [
        node.label + ("" if node.parent is None else f" under {nodes[node.parent].label}")
        for node in nodes
    ]
    panel = Panel(
        title, layout.frame, back, front, spotlight, "" if bands else "The tree grows here."
    )
    panel.about = (
        f"Level by level: {', '.join(names)}." if bands else "Nodes appear as they are made."
    )
    panel.parts = {("bud", tag): name for tag, name in zip(tags, names, strict=True)}
    panel.least_scale, panel.type_size = LEAST_PRINTED_SCALE, layout.type_size
    if may_shrink:
        panel.tree, panel.redraw = tree_data(nodes, layout.art, layout.boxes, layout.frame), redraw
    return panel


def _stems(
    edges: Iterator[tuple[int, str]], tags: Sequence[Hashable], marks: Marks
) -> list[Outline]:
    """Draw edges. They partly coincide, so those that a step picks out are drawn again on top."""
    stems = [Outline("stem", path, ("bud", tags[i]), True) for i, path in edges]
    again = [
        stem._replace(kind=f"stem-{state}")
        for state in ("fruitful", "path", "chosen")
        for stem in stems
        if stem.key and state in marks.get(stem.key[1], ())
    ]
    return [*stems, *again]


def tree_data(
    nodes: Sequence[TreeNode], art: NodeArt, boxes: Sequence[Box], frame: Box
) -> TreeData:
    """Return what the player needs to know of each node, to write its text when it is small."""
    rows = [
        [
            -1 if node.parent is None else node.parent,
            round((box.left + box.right) / 2, 1),
            round(box.top, 1),
            node.label,
            node.choice,
            int(node.board is not None),
        ]
        for node, box in zip(nodes, boxes, strict=True)
    ]
    return TreeData(frame, FOCUS, rows, art.has_lettered_boards)


def _sketch(
    title: str, layout: _Layout, marks: Marks, scale: float, state: Mapping[Key, str]
) -> Panel:
    """Draw a tree small for a file, with lines of their usual weight and text only on its path."""
    nodes, tags = layout.nodes, range(len(layout.nodes))
    boxes = []
    for box in layout.boxes:
        top = complex(box.middle.real, box.top) * scale
        half, height = max(1.5, box.width * scale / 2), max(4, box.height * scale)
        boxes.append(Box(top.real - half, top.imag, top.real + half, top.imag + height))
    frame = Box(*(side * scale for side in layout.frame)).grown(MARGIN)
    art, is_dense = NodeArt(nodes[:1], "before" if layout.is_sideways else "above"), scale < 0.15
    front: list[Shape] = []
    for i, box in enumerate(boxes):
        front.append(Outline("bud", box.outline(min(box.width, box.height) / 4), ("bud", i), True))
        shown = {*marks.get(i, ())} - ({"dead", "pruned"} if is_dense else set())
        front += art.marks(i, box, shown)
    stems = _stems(layout.edges(boxes, scale, is_straight=is_dense), tags, marks)
    taken: list[Box] = []
    for i in reversed(path_to(nodes, int(state[FOCUS])) if state.get(FOCUS) else []):
        about = f"{'' if nodes[i].board else nodes[i].label} {state.get(('note', i), '')}".strip()
        words = ": ".join(filter(None, [nodes[i].choice, about]))
        half = text_width(words, 13) / 2
        x = min(max(boxes[i].middle.real, frame.left + half), frame.right - half)
        room = Box(x - half, boxes[i].top - 19, x + half, boxes[i].top - 3)
        if not any(room.overlaps(other) for other in taken):
            taken.append(room)
            front.append(Text("tag", room.middle, words))
    return Panel(
        title,
        frame,
        [s._replace(kind="twig") if is_dense and s.kind == "stem" else s for s in stems],
        front,
        lambda key: halo(key[1], boxes[key[1]]) if key[0] == "bud" else (),  # type: ignore[call-overload]
    )
