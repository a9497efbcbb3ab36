"""The panels for a big search tree: folded along its current path, and squeezed into a strip.

Only the nodes on the path to the current one are open. Each node's children stand in a row under
it, so a node has one place, whatever the step. The player's script puts the open rows together
from pieces that are drawn here, and `FoldedTree.at` does the same for a file.
"""

from collections.abc import Mapping, Sequence
from itertools import accumulate

from graphgames.animation.drawing.geometry import Box, xy
from graphgames.animation.drawing.scene import Key, Outline, Panel, Shape, Text
from graphgames.animation.drawing.tree_nodes import NodeArt, Piece, TreeNode, box_at, drawn, halo
from graphgames.animation.drawing.tree_panel import (
    FOCUS,
    GAP,
    LEAST_PRINTED_SCALE,
    MARGIN,
    Band,
    Marks,
    band_margin,
    elbow,
    levels_of,
    path_to,
    stripes,
    tree_data,
)

OVERVIEW = Box(0, 0, 820, 46)
LEAST_WIDTH = 320
PRINTED_WIDTH, PRINTED_HEIGHT = 900, 560  # a file shows this much, and counts the nodes left out
COUNT_WIDTH = 64
ABOUT = "Only the nodes on the current path show their children. The caption tells each change."


class FoldedTree:
    """A big tree, of which a step shows only the children of the nodes on its path."""

    tops: list[float]  # of each level, and then of the one that would come next
    width: float  # of the widest row

    def __init__(
        self,
        title: str,
        nodes: Sequence[TreeNode],
        marks: Marks,
        bands: Sequence[Band],
        room: complex,
    ) -> None:
        self.title, self.nodes, self.marks, self.bands = title, nodes, marks, bands
        self.levels = levels_of(nodes)
        self.children: list[list[int]] = [[] for _ in nodes]
        for i, node in enumerate(nodes):
            if node.parent is not None:
                self.children[node.parent].append(i)
        self._measure(NodeArt(nodes))
        is_plain = not any(node.shape or node.is_note_outside for node in nodes)
        if self.tops[-1] > room.imag and is_plain:
            beside = NodeArt(nodes, "beside")
            more = beside.gutter * max(map(len, self.children))
            lower = self.tops[-1] - len(self.depths) * (self.art.gap - beside.gap)
            is_narrow = beside.gutter < 20 or self.width + more < room.real
            if is_narrow and lower < 1.5 * room.imag:  # or else it is panned anyway
                self._measure(beside)
        if (spare := room.imag - self.tops[-1]) > 0:
            extra = min(14, int(spare) // len(self.depths))
            self.art.gap += extra
            self.tops = [top + level * extra for level, top in enumerate(self.tops)]

    def _measure(self, art: NodeArt) -> None:
        self.art, self.sizes = art, [art.size(node) for node in self.nodes]
        self.depths = [0.0] * (max(self.levels) + 1)
        for level, size in zip(self.levels, self.sizes, strict=True):
            self.depths[level] = max(self.depths[level], size.depth)
        self.tops = [*accumulate((depth + art.gap for depth in self.depths), initial=0.0)]
        self.spans = [2 * size.reach + GAP for size in self.sizes]
        rows = (sum([self.spans[i] for i in row]) for row in self.children if row)
        self.width = max(LEAST_WIDTH, self.spans[0], *rows)

    def _row(self, row: Sequence[int], under: float, width: float) -> list[float]:
        """Return where some siblings stand: under their parent, as far as the width allows."""
        length = sum([self.spans[i] for i in row])
        slack = max(0, width - length) / 2
        left, places = min(max(under, -slack), slack) - length / 2, []
        for i in row:
            places.append(left + self.spans[i] / 2)
            left += self.spans[i]
        return places

    def _frame(self, width: float, height: float) -> Box:
        left = -width / 2 - self.art.gutter / 2 - MARGIN / 2 - band_margin(self.bands)
        below = 0 if self.art.gutter else MARGIN
        return Box(left, -MARGIN / 2, width / 2 + MARGIN / 2, height - self.art.gap + below + 6)

    def _stripes(self, levels: range, frame: Box) -> list[Shape]:
        rows = [
            (top := self.tops[n] - self.tops[levels[0]], top + self.depths[n], ("level", n))
            for n in (levels if self.bands else ())
        ]
        turn = levels[0] % (len(self.bands) or 1)
        bands = [*self.bands[turn:], *self.bands[:turn]]
        return [*stripes(bands, rows, frame, band_margin(bands))]

    def _marks(self, i: int) -> frozenset[str]:
        marks = frozenset(self.marks.get(i, ())) - {"path", "chosen", "fruitful"}
        return marks | {"fold"} if self.children[i] else marks

    def panel(self) -> Panel:
        """Return the panel, whose shapes the player's script or `redraw` will fill in."""
        across = [0.0] * len(self.nodes)
        for parent, row in enumerate(self.children):
            for i, x in zip(row, self._row(row, across[parent], self.width), strict=True):
                across[i] = x
        boxes = [
            box_at(complex(x, self.tops[level]), size)
            for x, level, size in zip(across, self.levels, self.sizes, strict=True)
        ]
        frame = self._frame(self.width, self.tops[-1])
        data = tree_data(self.nodes, self.art, boxes, frame)
        numbers: dict[Piece, int] = {}
        for i, (node, size, told) in enumerate(
            zip(self.nodes, self.sizes, data.nodes, strict=True)
        ):
            pieces = [
                (halo, 0, box_at(0, size)),
                *self.art.pieces(node, size, 0, 0, self._marks(i)),
            ]
            used = [numbers.setdefault(piece, len(numbers)) for piece in pieces]
            told.extend((round(self.spans[i], 1), size.height, used))
        data.pieces = lambda: [drawn(piece) for piece in numbers]
        data.drop = self.art.drop
        data.bands = [
            [self.bands[n % len(self.bands)], top - 3, depth + 6]
            for n, (top, depth) in enumerate(zip(self.tops, self.depths, strict=False))
            if self.bands
        ]
        data.margin = band_margin(self.bands) + self.art.gutter / 2
        printed = self._frame(min(self.width, PRINTED_WIDTH), min(self.tops[-1], PRINTED_HEIGHT))
        panel = Panel(self.title, printed, [], [], about=ABOUT, tree=data)
        panel.hint = "" if self.bands else "The tree grows here."
        panel.redraw = lambda state, _: self.at(state, printed)
        panel.least_scale, panel.type_size = LEAST_PRINTED_SCALE, self.art.type_size(self.nodes)
        return panel

    def at(self, state: Mapping[Key, str], frame: Box) -> Panel:
        """Draw the tree as it is in one state. What does not fit in the frame is only counted."""
        path = path_to(self.nodes, int(state.get(FOCUS) or 0))
        rows = [row for row in ([0], *(self.children[i] for i in path)) if row]
        rows = [row for row in rows if state.get(("bud", row[0]))]
        first = 0
        while self.tops[len(rows)] - self.tops[first] > PRINTED_HEIGHT and first < len(rows) - 1:
            first += 1
        width = min(self.width, PRINTED_WIDTH)
        boxes: dict[int, Box] = {}
        back: list[Shape] = []
        front: list[Shape] = []
        if first:
            first += first < len(rows) - 1
            front.append(Text("axis", 4j, f"{first:,} levels above are left out"))
        lift = self.tops[first] - (24 if first else 0)
        for level, row in enumerate(rows[first:], first):
            shown = self._fitting(row, path[level] if level < len(path) else None, state)
            above = boxes.get(path[level - 1]) if level else None
            room = width - (2 * COUNT_WIDTH if len(shown) < len(row) else 0)
            places = self._row(shown, above.middle.real if above else 0, room)
            for i, x in zip(shown, places, strict=True):
                top = complex(x, self.tops[level] - lift)
                boxes[i] = box_at(top, self.sizes[i])
                is_shut = i not in path and any(state.get(("bud", c)) for c in self.children[i][:1])
                for piece in self.art.pieces(self.nodes[i], self.sizes[i], top, i, self._marks(i)):
                    shapes = (s for s in drawn(piece) if s.kind != "fold" or is_shut)
                    front += [s._replace(grows=False) if s.kind == "fold" else s for s in shapes]
                if above:
                    edge = Outline("stem", elbow(above, boxes[i], self.art.drop), ("bud", i), True)
                    back.insert(len(back) if i in path else 0, edge)
            start = row.index(shown[0])
            for side, others in (-1, row[:start]), (1, row[start + len(shown) :]):
                if made := sum(bool(state.get(("bud", i))) for i in others):
                    at = complex(side * (width - COUNT_WIDTH) / 2, boxes[shown[0]].middle.imag)
                    front.append(Text("axis", at, f"{made:,} more"))
        if rows and self.bands and not first:
            bands = self._stripes(range(len(rows)), frame)
            back[:0] = [shape._replace(grows=False) for shape in bands]
        return Panel(
            self.title,
            frame,
            back,
            front,
            lambda key: halo(key[1], boxes[key[1]]) if key[0] == "bud" and key[1] in boxes else (),
        )

    def _fitting(self, row: list[int], chosen: int | None, state: Mapping[Key, str]) -> list[int]:
        """Return the part of a row that fits in print, round the chosen node or else the newest."""
        if sum(self.spans[i] for i in row) <= PRINTED_WIDTH:
            return row
        if chosen is None:
            chosen = max(i for i in row if state.get(("bud", i)))
        most = max(1, int((PRINTED_WIDTH - 2 * COUNT_WIDTH) // max(self.spans[i] for i in row)))
        start = row.index(chosen) // most * most  # by pages, so that nodes seldom move
        return row[max(0, min(start, len(row) - most)) :][:most]


def overview(nodes: Sequence[TreeNode], marks: Marks) -> Panel:
    """Draw every edge of a tree, squeezed into a strip, with a dot for each solution."""
    leaves, levels = [0] * len(nodes), levels_of(nodes)
    for i in reversed(range(len(nodes))):  # a child always comes after its parent
        leaves[i] = leaves[i] or 1
        if (parent := nodes[i].parent) is not None:
            leaves[parent] += leaves[i]
    across, down = OVERVIEW.width / leaves[0], OVERVIEW.height / (max(levels) or 1)
    free = [0] * len(nodes)  # the first leaf under each node that no child has yet
    points = []
    for i, node in enumerate(nodes):
        if node.parent is not None:
            free[i] = free[node.parent]
            free[node.parent] += leaves[i]
        points.append(xy(complex((free[i] + leaves[i] / 2) * across, levels[i] * down)))
    edges: list[Shape] = [
        Outline("twig", f"M{points[node.parent]}L{points[i]}", ("bud", i), True)
        for i, node in enumerate(nodes)
        if node.parent is not None
    ]
    solutions: list[Shape] = [
        Outline("fruit", f"M{p}L{p}", ("star", i), True)
        for i, p in enumerate(points)
        if "star" in marks.get(i, ())
    ]
    title = f"All {len(nodes):,} nodes"
    box, about = OVERVIEW.grown(4), "The whole tree, with a dot for each solution."
    return Panel(title, box, edges, solutions, place="overview", about=about)
