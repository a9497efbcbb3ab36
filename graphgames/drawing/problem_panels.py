"""The problems' own pictures: the board, the sack and the matrix."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import Any

from graphgames.drawing import glyphs
from graphgames.drawing.geometry import Box, text_width
from graphgames.drawing.scene import Outline, Panel, Shape, Text
from graphgames.support.text import brief

SQUARE = 28
SACK = Box(0, 0, 58, 300)


def _centre(row: int, column: int, corner: complex = 0) -> complex:
    return corner + complex(column + 0.5, row + 0.5) * SQUARE


def _square(row: int, column: int, inset: float = 0, corner: complex = 0) -> str:
    at, side = _centre(row, column, corner) - (SQUARE / 2 - inset) * (1 + 1j), SQUARE - 2 * inset
    return f"M{at.real:g} {at.imag:g}h{side:g}v{side:g}h{-side:g}z"


def _empty_board(n: int, corner: complex = 0) -> list[Shape]:
    dark = "".join(_square(r, c, 0, corner) for r, c in product(range(n), repeat=2) if (r + c) % 2)
    frame = Box.around([corner, corner + n * SQUARE * (1 + 1j)])
    return [Outline("tile", dark), Outline("frame", frame.outline())]


def attacks(a: Sequence[int], b: Sequence[int]) -> bool:
    """Whether queens on two different squares share a row, column or diagonal."""
    rows, columns = abs(a[0] - b[0]), abs(a[1] - b[1])
    return bool(rows or columns) and (not rows or not columns or rows == columns)


def board(n: int, by_hand: bool = False) -> Panel:
    """("queen", row, column) puts a queen, and marks what she attacks in the rows below.

    Lighting ("blame", row, column, row, column) draws a line from a queen to a crossed square. A
    board `by_hand` marks every attacked square, and has ("square", row, column) to click.
    """
    squares = list(product(range(n), repeat=2))
    back, front = _empty_board(n), []
    for i in range(n):
        back += [
            Text("number", _centre(i, -1) + 4, str(i)),
            Text("number", _centre(-1, i) + 3j, str(i)),
        ]
    for queen in squares:
        hit = (s for s in squares if attacks(queen, s) and (by_hand or s[0] > queen[0]))
        back.append(
            Outline("attacked", "".join(_square(r, c, 7) for r, c in hit), ("queen", *queen), True)
        )
        front.append(
            Outline("queen", glyphs.crown(_centre(*queen), SQUARE), ("queen", *queen), True)
        )
    front += [Outline("target", _square(*s), ("square", *s)) for s in squares if by_hand]

    def spotlight(key: Any) -> Iterator[Shape]:
        if key[0] == "square":
            yield Outline("ray", _square(key[1], key[2], 1))
        elif key[0] == "blame":
            queen, square = _centre(key[1], key[2]), _centre(key[3], key[4])
            yield Outline("ray", _square(key[1], key[2], 1) + glyphs.line(queen, square))
            yield Outline("blame", glyphs.cross(square, 7) * (not by_hand))

    panel = Panel("Board", Box(-22, -24, n * SQUARE + 4, n * SQUARE + 4), back, [*front], spotlight)
    panel.about = f"{n} rows and {n} columns."
    panel.parts = {("queen", r, c): f"row {r} column {c}" for r, c in squares}
    return panel


def gallery(solutions: Sequence[Sequence[int]]) -> Panel:
    """Small boards in rows."""
    pitch = (max(map(len, solutions)) + 0.8) * SQUARE
    across = len(solutions) if len(solutions) < 5 else round((2.1 * len(solutions)) ** 0.5)
    shapes: list[Shape] = []
    for i, columns in enumerate(solutions):
        corner = complex(i % across, i // across) * pitch
        crowns = (glyphs.crown(_centre(r, c, corner), SQUARE * 1.25) for r, c in enumerate(columns))
        shapes += [*_empty_board(len(columns), corner), Outline("queen", "".join(crowns))]
    box = Box(-8, -8, across * pitch - 14, -(-len(solutions) // across) * pitch - 14)
    return Panel(
        "Boards" if len(solutions) > 1 else "Board",
        box,
        shapes,
        [],
        lambda key: (),
        about=f"Queens in the columns {brief(solutions)}.",
    )


def sacks(capacity: float, loads: Iterable[Any], has_best: bool = True) -> Panel:
    """The sack beside the best so far. A load's key is ("load", which, weight under it, item)."""
    lefts = {"sack": 0, "best": SACK.width + 14} if has_best else {"sack": 0}
    back: list[Shape] = []
    front: list[Shape] = []
    loads = list(loads)
    full = max([capacity, *(under + weight for _, _, under, (weight, _) in loads)]) or 1
    rim = (
        SACK.height * (1 - float(capacity / full)) * bool(capacity or loads) - 6
    )  # a load may stick out
    for left, title in zip(
        lefts.values(),
        ("now", "best") if has_best else (f"holds {brief(capacity)} oz",),
        strict=True,
    ):
        front.append(Outline("frame", f"M{left} {rim:g}V{SACK.height}h{SACK.width}V{rim:g}"))
        front.append(Text("axis", complex(left + SACK.width / 2, SACK.height + 14), title))
        front.append(
            Text("axis", complex(left + SACK.width / 2, -16), f"{brief(capacity)} oz" * has_best)
        )
    for key in loads:
        _, which, under, (weight, value) = key
        top, bottom = (SACK.height * (1 - float(w / full)) for w in (under + weight, under))
        box = Box(lefts[which] + 3, top, lefts[which] + SACK.width - 3, bottom - 1)
        back.append(Outline("load", box.outline(), key, True))
        lines = [f"{brief(weight)} oz", f"${brief(value)}"][: int(box.height // 15)]
        for i, text in enumerate(lines):
            at = sum(box.corners) / 2 + (i - (len(lines) - 1) / 2) * 15j
            if text_width(text, 13.5) < box.width:
                front.append(Text("aside", at, text, key, True))
    box = Box(-12, -30, max(lefts.values()) + SACK.width + 12, SACK.height + 26)
    parts = {key: f"{brief(key[3][0])} oz worth ${brief(key[3][1])}" for key in loads}
    about = f"It holds {brief(capacity)} oz."
    return Panel("Sack", box, back, front, lambda key: (), about=about, parts=parts)


def matrix(costs: Sequence[Sequence[float]], workers: Sequence[str]) -> Panel:
    """("cell", worker, job) holds the state of a cost."""
    width = max(38, max(text_width(brief(cost), 15) for row in costs for cost in row) + 12)
    cells = {
        ("cell", w, j): Box(j * width + 2, w * 38 + 2, (j + 1) * width - 2, w * 38 + 36)
        for w, j in product(range(len(costs)), range(len(costs[0])))
    }
    back: list[Shape] = [Outline("cell", box.outline(4), key) for key, box in cells.items()]
    front: list[Shape] = [
        Text("small", sum(b.corners) / 2, brief(costs[k[1]][k[2]]), k) for k, b in cells.items()
    ]
    front += [Text("axis", complex(-11, w * 38 + 19), name) for w, name in enumerate(workers)]
    front += [Text("axis", complex((j + 0.5) * width, -10), str(j)) for j in range(len(costs[0]))]

    def spotlight(key: Any) -> Iterator[Shape]:
        if key in cells:
            yield Outline("ray", Box.around(cells[key].corners, 3).outline(6))

    box = Box(-24, -24, len(costs[0]) * width + 6, len(costs) * 38 + 6)
    about = " ".join(f"Worker {w}: {brief(row)}." for w, row in zip(workers, costs, strict=True))
    parts: dict[Any, str] = {key: f"{workers[key[1]]} in job {key[2]}" for key in cells}
    return Panel("Costs", box, back, front, spotlight, about=about, parts=parts)
