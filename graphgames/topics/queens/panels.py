"""A board with queens on it, and a gallery of solutions."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from graphgames.animation.drawing import glyphs
from graphgames.animation.drawing.geometry import Box
from graphgames.animation.drawing.scene import Outline, Panel, Shape, Text
from graphgames.support.text import brief

SQUARE = 28


def _centre(row: int, column: int, corner: complex = 0) -> complex:
    return corner + complex(column + 0.5, row + 0.5) * SQUARE


def _square(row: int, column: int, inset: float = 0, corner: complex = 0) -> str:
    return glyphs.square(_centre(row, column, corner), SQUARE - 2 * inset)


def _empty_board(n: int, corner: complex = 0) -> list[Shape]:
    dark = "".join(_square(r, c, 0, corner) for r, c in product(range(n), repeat=2) if (r + c) % 2)
    frame = Box.around([corner, corner + n * SQUARE * (1 + 1j)])
    return [Outline("tile", dark), Outline("frame", frame.outline())]


def attacks(a: Sequence[int], b: Sequence[int]) -> bool:
    """Return whether queens on two different squares share a row, column or diagonal."""
    rows, columns = abs(a[0] - b[0]), abs(a[1] - b[1])
    return bool(rows or columns) and (not rows or not columns or rows == columns)


def board(n: int, by_hand: bool = False) -> Panel:
    """Draw a board, on which the key ("queen", row, column) puts a queen and her attacks.

    Lighting ("blame", row, column, row, column) draws a line from a queen to a crossed square. A
    board `by_hand` marks attacks on the rows above too, and has ("square", row, column) to click.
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
        key, attacked = ("queen", *queen), "".join(_square(r, c, 7) for r, c in hit)
        back.append(Outline("attacked", attacked, key, True))
        front.append(Outline("queen", glyphs.crown(_centre(*queen), SQUARE), key, True))
    front += [Outline("target", _square(*s), ("square", *s)) for s in squares if by_hand]

    def spotlight(key: Any) -> Iterator[Shape]:
        if key[0] == "square":
            yield Outline("ray", _square(key[1], key[2], 1))
        elif key[0] == "blame":
            queen, square = _centre(key[1], key[2]), _centre(key[3], key[4])
            yield Outline("ray", _square(key[1], key[2], 1) + glyphs.line(queen, square))
            yield Outline("blame", "" if by_hand else glyphs.cross(square, 7))

    panel = Panel("Board", Box(-22, -24, n * SQUARE + 4, n * SQUARE + 4), back, [*front], spotlight)
    panel.type_size = 20
    panel.about = f"{n} rows and {n} columns."
    panel.parts = {("queen", r, c): f"row {r} column {c}" for r, c in squares}
    return panel


def gallery(solutions: Sequence[Sequence[int]]) -> Panel:
    """Draw small boards in rows."""
    pitch = (max(map(len, solutions)) + 0.8) * SQUARE
    across = len(solutions) if len(solutions) < 5 else round((2.1 * len(solutions)) ** 0.5)
    shapes: list[Shape] = []
    for i, columns in enumerate(solutions):
        corner = complex(i % across, i // across) * pitch
        crowns = (glyphs.crown(_centre(r, c, corner), SQUARE * 1.25) for r, c in enumerate(columns))
        shapes += [*_empty_board(len(columns), corner), Outline("queen", "".join(crowns))]
    box = Box(-8, -8, across * pitch - 14, -(-len(solutions) // across) * pitch - 14)
    title = "Boards" if len(solutions) > 1 else "Board"
    return Panel(title, box, shapes, [], about=f"Queens in the columns {brief(solutions)}.")
