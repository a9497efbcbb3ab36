"""A table. ("cell", row, column) holds a cell's state, and ("entry", row, column) its text."""

from collections.abc import Mapping, Sequence

from graphgames.animation.drawing.geometry import Box, text_width
from graphgames.animation.drawing.scene import Key, Outline, Panel, Shape, Text, rings

GRID_CELL, GRID_TYPE_SIZE = 38, 20


def grid_panel(
    title: str,
    rows: Sequence[str],
    columns: Sequence[str],
    texts: Mapping[tuple[int, int], str],
    are_fixed: bool,
    tag: Key = (),
) -> Panel:
    """Draw a table. If its texts are not fixed, each is the longest that its cell will hold.

    ("cell", row, column) holds a cell's state, and ("entry", row, column) its text. A `tag` goes
    before the row in each key, so that a scene can have several tables.
    """
    width = max(
        GRID_CELL,
        *(text_width(text, GRID_TYPE_SIZE) + 10 for text in ["", *texts.values(), *columns]),
    )
    margin = max([11, *(text_width(name, GRID_TYPE_SIZE) / 2 + 4 for name in rows)])
    cells: dict[Key, Box] = {}
    front: list[Shape] = []
    for (r, c), text in texts.items():
        key = "cell", *tag, r, c
        cells[key] = Box(
            c * width + 2, r * GRID_CELL + 2, (c + 1) * width - 2, (r + 1) * GRID_CELL - 2
        )
        middle = cells[key].middle
        if are_fixed:
            front.append(Text("small", middle, text, key))
        else:
            front.append(Text("small", middle, key=key, says=("entry", *tag, r, c)))
    back: list[Shape] = [Outline("cell", box.outline(4), key) for key, box in cells.items()]
    for r, name in enumerate(rows):
        front.append(Text("axis", complex(-margin, (r + 0.5) * GRID_CELL), name))
    for c, name in enumerate(columns):
        front.append(Text("axis", complex((c + 0.5) * width, -10), name))

    box = Box(-2 * margin - 2, -24, len(columns) * width + 6, len(rows) * GRID_CELL + 6)
    panel = Panel(title, box, back, front, rings(cells, 6), type_size=GRID_TYPE_SIZE)
    panel.nodes = {key[-2:]: cell.grown(-3) for key, cell in cells.items() if tag}
    return panel
