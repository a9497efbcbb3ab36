"""Named rows of cells.

("cell", name, i) holds a cell's state, ("entry", name, i) its text, and
("pointer", name, i, variable) whether that variable points at it.
"""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from graphgames.animation.drawing.geometry import Box, text_width
from graphgames.animation.drawing.scene import Key, Outline, Panel, Shape, Text, rings

CELL_HEIGHT, ROW_TYPE_SIZE, MAX_ROW_WIDTH = 38, 18, 620
INDEX_HEIGHT, POINTER_HEIGHT = 22, 20


class Row(NamedTuple):
    """A named list, with the longest text of each entry and the variables that index it."""

    name: str
    entries: Sequence[str]
    pointers: Sequence[str]


def rows_panel(title: str, rows: Sequence[Row]) -> Panel:
    """Draw named rows of cells. A long row wraps onto further lines.

    ("cell", name, i) holds a cell's state, ("entry", name, i) its text, and
    ("pointer", name, i, variable) whether that variable points at it.
    """
    cells: dict[Key, Box] = {}
    front: list[Shape] = []
    top = 0.0
    for row in rows:
        width = max(
            CELL_HEIGHT, *(text_width(t, ROW_TYPE_SIZE) + 12 for t in [*row.entries, *row.pointers])
        )
        lines = ceil(len(row.entries) / max(1, MAX_ROW_WIDTH // width))
        across = ceil(len(row.entries) / lines)
        depth = INDEX_HEIGHT + CELL_HEIGHT + POINTER_HEIGHT * len(row.pointers) + 6
        front.append(Text("left", complex(-8, top + INDEX_HEIGHT + CELL_HEIGHT / 2), row.name))
        for i in range(len(row.entries)):
            key, x, y = (
                ("cell", row.name, i),
                i % across * width,
                top + i // across * depth + INDEX_HEIGHT,
            )
            cells[key], middle = (
                Box(x + 2, y + 2, x + width - 2, y + CELL_HEIGHT - 2),
                x + width / 2,
            )
            front += [
                Text("axis", complex(middle, y - 10), str(i), key, grows=True),
                Text(
                    "small", complex(middle, y + CELL_HEIGHT / 2), "", key, says=("entry", *key[1:])
                ),
            ]
            for line, pointer in enumerate(row.pointers):
                at = complex(middle, y + CELL_HEIGHT + 13 + line * POINTER_HEIGHT)
                front.append(Text("pointer", at, pointer, ("pointer", *key[1:], pointer), True))
        top += lines * depth
    back: list[Shape] = [Outline("cell", box.outline(4), key, True) for key, box in cells.items()]

    left = -max(text_width(row.name, ROW_TYPE_SIZE) for row in rows) - 16
    box = Box(left, -2, max(cell.right for cell in cells.values()) + 8, top)
    panel = Panel(title, box, back, front, rings(cells, 6), type_size=ROW_TYPE_SIZE)
    panel.parts = {("entry", *key[1:]): f"{key[1]}[{key[2]}]" for key in cells}
    return panel
