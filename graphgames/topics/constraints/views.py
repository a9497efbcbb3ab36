"""A map and a sudoku, each showing what its variables may still be."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import isqrt
from typing import Any, Protocol

from graphgames.algorithms import Node
from graphgames.algorithms.constraints import Grid
from graphgames.animation.drawing.geometry import Box
from graphgames.animation.drawing.scene import Key, Meaning, Outline, Panel, Shape, Text
from graphgames.animation.drawing.theme import PAINTS
from graphgames.animation.story.step_log import Part, StepLog
from graphgames.animation.story.views.graph import GraphView
from graphgames.inputs.adjacency import Adjacency
from graphgames.support.text import name, shorten

MAX_WRITTEN = 5  # colours in a node


class Board(Protocol):
    """A picture of the variables, each showing the values that it may still take."""

    noun: str

    def part(self, v: Node) -> Part: ...

    def link(self, v: Node, w: Node) -> list[Part]: ...

    def name(self, v: Node) -> str: ...

    def label(self, v: Node, value: Any) -> str:
        """Name a choice, for its node in the search tree."""

    def show(self, v: Node, values: Sequence[Any], is_chosen: bool) -> None: ...

    def panel(self) -> Panel: ...

    def legend(self) -> list[Meaning]: ...


class MapView:
    noun = "colour"

    def __init__(self, log: StepLog, graph: Adjacency, colours: Sequence[Any]) -> None:
        self.graph = GraphView(log, graph).mark_all_plain()
        initials = [c[:1].upper() if isinstance(c, str) else name(c) for c in colours]
        are_distinct = len(set(initials)) == len(initials) and all(initials)
        self.short = dict(
            zip(colours, initials if are_distinct else map(name, colours), strict=True)
        )
        named = {c: p for c in colours for p in PAINTS if str(c).lower() in (p, p[0])}
        spare = [paint for paint in PAINTS if paint not in named.values()]
        self.paints = dict(zip((c for c in colours if c not in named), spare, strict=False)) | named

    def part(self, v: Node) -> Part:
        return self.graph.node(v)

    def link(self, v: Node, w: Node) -> list[Part]:
        return [self.graph.edge(v, w)]

    def name(self, v: Node) -> str:
        return name(v)

    def label(self, v: Node, value: Any) -> str:
        return f"{shorten(name(v), 6)}={self.short[value]}"

    def show(self, v: Node, values: Sequence[Any], is_chosen: bool) -> None:
        node, words = self.graph.node(v), [self.short[value] for value in values]
        text = ("" if all(len(word) == 1 for word in words) else ",").join(words)
        node.value.write(text or "–" if len(values) <= MAX_WRITTEN else f"{len(values)} left")
        paint = self.paints.get(values[0]) if is_chosen else None
        unpainted = "finished" if is_chosen else ""
        node.mark(f"paint-{paint}" if paint else unpainted)
        node.flag.mark("" if values else "on")

    def panel(self) -> Panel:
        return self.graph.graph_panel()

    def legend(self) -> list[Meaning]:
        return [Meaning("value", "*", "the colours it may take"), Meaning("flag", "*", "none left")]


class SudokuView:
    """A sudoku's grid.

    The key ("digit", r, c) has a cell's digit, and ("candidate", r, c, d) says whether d is left.
    """

    noun = "digit"

    def __init__(self, log: StepLog, puzzle: Grid) -> None:
        self.log, self.puzzle, self.side = log, puzzle, isqrt(len(puzzle))
        self.has_candidates = False

    def part(self, v: Any) -> Part:
        return Part(self.log, "cell", *v)

    def link(self, v: Node, w: Node) -> list[Part]:
        return []

    def name(self, v: Any) -> str:
        return f"r{v[0] + 1}c{v[1] + 1}"

    def label(self, v: Node, value: Any) -> str:
        return f"{self.name(v)}={value}"

    def show(self, v: Any, values: Sequence[Any], is_chosen: bool) -> None:
        self.has_candidates |= not is_chosen
        self.log.set(("digit", *v), str(values[0]) if is_chosen else "")
        unfilled = "" if values else "empty"
        self.part(v).mark("seen" if is_chosen else unfilled)
        for digit in range(1, len(self.puzzle) + 1):
            self.log.set(
                ("candidate", *v, digit), "on" if digit in values and not is_chosen else ""
            )

    def panel(self) -> Panel:
        size, side = len(self.puzzle), self.side
        width = {2: 56, 3: 45}[side] if self.has_candidates else 36
        places = list(product(range(size), range(size)))
        boxes: dict[Any, Box] = {
            (r, c): Box(c * width, r * width, (c + 1) * width, (r + 1) * width) for r, c in places
        }
        back: list[Shape] = [Outline("cell", boxes[at].outline(), ("cell", *at)) for at in places]
        front = [shape for at, box in boxes.items() for shape in self._contents(at, box)]
        for r, c in product(range(0, size, side), repeat=2):
            frame = Box.joining([boxes[r, c], boxes[r + side - 1, c + side - 1]])
            front.append(Outline("frame", frame.outline()))
        for i in range(size):
            middle = (i + 0.5) * width
            front += [
                Text("axis", complex(middle, -11), f"c{i + 1}"),
                Text("axis", complex(-14, middle), f"r{i + 1}"),
            ]

        def spotlight(key: Key) -> Iterator[Shape]:
            if key[0] == "cell":
                yield Outline("ray", boxes[key[1], key[2]].grown(-2).outline(3))

        panel = Panel(
            "Sudoku", Box(-28, -24, size * width + 4, size * width + 4), back, front, spotlight
        )
        rows = (" ".join(str(digit or "blank") for digit in row) for row in self.puzzle)
        panel.about = f"The puzzle, row by row: {'; '.join(rows)}."
        panel.parts = {("digit", *at): self.name(at) for at in places}
        panel.nodes, panel.type_size = boxes, 21 if side == 2 else 15
        return panel

    def _contents(self, at: tuple[int, int], box: Box) -> Iterator[Shape]:
        middle, side = box.middle, self.side
        if given := self.puzzle[at[0]][at[1]]:
            yield Text("given", middle, str(given))
            return
        yield Text("digit", middle, says=("digit", *at))
        for i in range(side * side if self.has_candidates else 0):
            offset = complex(i % side, i // side) - (side - 1) / 2 * (1 + 1j)
            place = middle + offset * (box.width - 4) / side
            yield Text("candidate", place, str(i + 1), ("candidate", *at, i + 1), grows=True)

    def legend(self) -> list[Meaning]:
        return [Meaning("cell", "seen", "filled in"), Meaning("cell", "empty", "no digit left")]
