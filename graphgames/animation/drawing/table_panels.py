"""The panels that are made of cells: a table, named lists, and a search's frontier."""

from collections.abc import Collection, Mapping, Sequence
from itertools import product
from math import ceil
from typing import NamedTuple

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
    panel.nodes = {key[-2:]: cell.grown(-3) for key, cell in cells.items()}
    return panel


def state_panel(boards: Sequence[Sequence[Sequence[str]]]) -> Panel:
    """Draw a grid that can hold any of these boards. ("tile", row, column) holds a cell's text."""
    lines = {tuple(row) for board in boards for row in board}
    rows, columns = max(map(len, boards)), max(map(len, lines))
    height = max(20, min(GRID_CELL, 130 // max(rows, columns)))
    width = max([height, *(text_width(text, 18) + 4 for text in set().union(*lines))])
    frame = Box(0, 0, columns * width, rows * height)
    back: list[Shape] = [Outline("tile", frame.grown(2).outline(4))]
    front: list[Shape] = []
    for r, c in product(range(rows), range(columns)):
        key, box = ("tile", r, c), Box(c * width, r * height, (c + 1) * width, (r + 1) * height)
        back.append(Outline("small-grid", box.grown(-1).outline(3)))
        back.append(Outline("small-tile", box.grown(-1).outline(3), key, True))
        front.append(Text("tile-name", box.middle, says=key))
    return Panel("State", frame.grown(6), back, front, type_size=18, about="The current node.")


CELL_HEIGHT, ROW_TYPE_SIZE, MAX_ROW_WIDTH = 38, 18, 620
INDEX_HEIGHT, POINTER_HEIGHT = 22, 20


class ArrayRow(NamedTuple):
    """A named list, with the longest text of each entry and the variables that index it."""

    name: str
    entries: Sequence[str]
    pointers: Sequence[str]


def rows_panel(title: str, rows: Sequence[ArrayRow]) -> Panel:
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
            x, y = i % across * width, top + i // across * depth + INDEX_HEIGHT
            key, middle = ("cell", row.name, i), x + width / 2
            cells[key] = Box(x + 2, y + 2, x + width - 2, y + CELL_HEIGHT - 2)
            front.append(Text("axis", complex(middle, y - 10), str(i), key, grows=True))
            at = complex(middle, y + CELL_HEIGHT / 2)
            front.append(Text("small", at, "", key, says=("entry", *key[1:])))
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


MAX_SLOTS = 12
FRONTIER_WIDTH, SLOT_GAP, COUNT_WIDTH = 680, 5, 50


class FrontierEntry(NamedTuple):
    """One entry of a frontier."""

    label: str
    note: str = ""  # such as its priority
    is_stale: bool = False  # it will be thrown away when its turn comes


def slots_for(entries: Collection[FrontierEntry]) -> int:
    """Return how many slots fit in the row, when each must hold any of these entries."""
    return min(MAX_SLOTS, max(2, int(FRONTIER_WIDTH // (_slot_width(entries) + SLOT_GAP))))


def frontier_panel(title: str, entries: Collection[FrontierEntry]) -> Panel:
    """Draw a frontier as a row of slots, with the entry that leaves next on the left.

    ("slot", i) holds a slot's state, and ("slot label", i) and ("slot note", i) its lines of text.
    ("waiting",) counts the entries, and ("slots left out",) counts those that have no slot.
    """
    width, slots = _slot_width(entries), slots_for(entries)
    height = 38 if any(entry.note for entry in entries) else 26
    boxes: dict[Key, Box] = {}
    front: list[Shape] = [
        Text("left", complex(-COUNT_WIDTH, height / 2), title),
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


def _slot_width(entries: Collection[FrontierEntry]) -> float:
    return max([28, *(text_width(text, 15) + 10 for entry in entries for text in entry[:2])])
