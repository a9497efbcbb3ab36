"""The boards that games are played on: piles, tic-tac-toe, Connect Four, and cards for the rest.

Each board has things to click. For each such key, ("worth", key) and ("detail", key) hold two
lines of text about the move that the click makes.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from graphgames.animation.drawing import glyphs
from graphgames.animation.drawing.geometry import Body, Box, text_width
from graphgames.animation.drawing.scene import Key, Outline, Panel, Shape, Text, rings
from graphgames.support.text import listed

PITCH, IN_A_ROW = 40, 21


def _value_texts(key: Key, at: complex) -> list[Shape]:
    worth = ("worth", key)
    return [
        Text("worth", at, key=("outlook", key), says=worth),
        Text("axis", at + 17j, says=("detail", key)),
    ]


def piles(sizes: Sequence[int], are_matches: bool, has_values: bool, place: str) -> Panel:
    """Draw piles of matches or coins.

    ("piece", pile, i) holds a piece's state, and ("under", kind, pile, i) the text beneath it.
    Lighting ("take", pile, first, last) draws a ring round those pieces.
    """
    height = (72 if are_matches else 58) + (30 if has_values else 0)
    targets: dict[Key, Box] = {}
    front: list[Shape] = []
    corners, y = [], 0
    for pile, size in enumerate(sizes):
        if len(sizes) > 1:
            front.append(Text("axis", complex(-44, y + 8), f"pile {pile}"))
        corners += [complex(-68 if len(sizes) > 1 else 0, y - 10), complex(0, y + height - 10)]
        for i in range(size):
            key, at = ("piece", pile, i), complex(i % IN_A_ROW * PITCH, y + i // IN_A_ROW * height)
            targets[key] = Box.around([at - PITCH / 2 - 11j, at + PITCH / 2 + (height - 12) * 1j])
            if are_matches:
                front.append(Outline("stick", glyphs.line(at, at + 34j), key))
                front.append(Outline("tip", Body(at).outline(-12), key))
            else:
                front.append(Outline("coin", Body(at + 9j).outline(-3), key))
            under = at + (49j if are_matches else 35j)
            for kind in ("small", "red", "blue"):
                front.append(Text(kind, under, says=("under", kind, pile, i)))
            front += [
                *_value_texts(key, under + 16j),
                Outline("target", targets[key].outline(), key),
            ]
        y += height * max(1, -(-size // IN_A_ROW))

    def spotlight(key: Any) -> Iterator[Shape]:
        rows: dict[float, list[complex]] = {}
        for i in range(key[2], key[3] + 1) if key[0] == "take" else ():
            box = targets["piece", key[1], i]
            rows.setdefault(box.top, []).extend(box.corners)
        return (Outline("box", Box.around(row).outline(6)) for row in rows.values())

    box = Box.joining([Box.around(corners), *targets.values()], 4)
    title, about = "Matches" if are_matches else "Coins", f"At the start: {listed(sizes)}."
    parts = {key: f"{key[2]}" + (f" of pile {key[1]}" if len(sizes) > 1 else "") for key in targets}
    panel = Panel(title, box, [], front, spotlight, place=place, about=about, parts=parts)
    panel.type_size = 16
    return panel


def noughts_and_crosses(side: float) -> Panel:
    """Draw a tic-tac-toe board, with squares of this side.

    ("X", square) and ("O", square) show marks, and ("taken", square) hides a square's number.
    ("square", square) is what to click. Lighting ("line", first, last) draws the winning line.
    """
    at = [complex(i % 3 + 0.5, i // 3 + 0.5) * side for i in range(9)]
    boxes = [Box.around([p], side / 2) for p in at]
    front: list[Shape] = []
    for i, (p, box) in enumerate(zip(at, boxes, strict=True)):
        front += [
            Text("number", box.corners[0] + 13 + 15j, str(i), ("taken", i)),
            Outline("cross", glyphs.cross(p, side * 0.2), ("X", i), True),
            Outline("nought", glyphs.circle(p, side * 0.23), ("O", i), True),
            *_value_texts(("square", i), p - 6j),
            Outline("target", box.outline(), ("square", i)),
        ]

    def spotlight(key: Any) -> Iterator[Shape]:
        if key[0] == "square":
            yield Outline("box", boxes[key[1]].grown(-4).outline(6))
        elif key[0] == "line":
            yield Outline("victory", glyphs.line(at[key[1]], at[key[2]]))

    grid = Box(0, 0, 3 * side, 3 * side)
    back: list[Shape] = [Outline("frame", glyphs.hash_mark(grid))]
    panel = Panel("Board", grid.grown(8), back, front, spotlight, type_size=18)
    panel.about = "Three rows of three squares, numbered 0 to 8."
    panel.parts = {(mark, i): f"square {i}" for mark in "XO" for i in range(9)}
    return panel


def connect_four(side: float, has_values: bool = False) -> Panel:
    """Draw a Connect Four board, with cells of this side.

    ("X", column, height) and ("O", column, height) show discs. Both numbers count from 0.
    ("column", column) is what to click, and lighting ("disc", column, height) rings that place.
    Lighting ("line", one end, the other) picks out a line of four.
    """
    at = {(c, h): complex(c + 0.5, 5.5 - h) * side for c, h in product(range(7), range(6))}
    frame, top = Box(0, 0, 7 * side, 6 * side), -58 if has_values else -24
    holes = "".join(glyphs.circle(p, side * 0.4) for p in at.values())
    back: list[Shape] = [Outline("tile", frame.outline(8)), Outline("hole", holes)]
    front: list[Shape] = []
    for (c, h), p in at.items():
        disc = glyphs.circle(p, side * 0.4)
        front += [
            Outline("disc-red", disc + glyphs.cross(p, side * 0.12), ("X", c, h), True),
            Outline("disc-blue", disc + glyphs.circle(p, side * 0.15), ("O", c, h), True),
        ]
    for c in range(7):
        key, x = ("column", c), (c + 0.5) * side
        front += [Text("small", x - 12j, str(c + 1)), *_value_texts(key, x - 46j)]
        front.append(Outline("target", Box(c * side, top, (c + 1) * side, 6 * side).outline(), key))

    def spotlight(key: Any) -> Iterator[Shape]:
        if key[0] == "disc":
            yield Outline("halo", glyphs.circle(at[key[1:]], side * 0.45))
        elif key[0] == "line":
            for cell in zip(
                *(_line_of_four(a, b) for a, b in zip(*key[1:], strict=True)), strict=True
            ):
                yield Outline("victory", glyphs.circle(at[cell], side * 0.46))

    box = Box(-6, top - 2, frame.right + 6, frame.bottom + 6)
    panel = Panel("Board", box, back, front, spotlight, type_size=18)
    panel.about = "Seven columns, each six high."
    panel.parts = {(m, c, h): f"column {c + 1} height {h + 1}" for m in "XO" for c, h in at}
    return panel


def _line_of_four(first: int, last: int) -> list[int]:
    """Return four evenly spaced numbers from `first` to `last`."""
    return [first + (last - first) * i // 3 for i in range(4)]


def text_panel(rows: Sequence[Sequence[str]], title: str = "State") -> Panel:
    """Draw a state as rows of text, with the items lined up in columns."""
    width = max(
        (text_width(item, 17) + (3 if len(item) == 1 else 14) for row in rows for item in row),
        default=0,
    )
    shapes: list[Shape] = [
        Text("name", complex(c * width, r * 24), item)
        for r, row in enumerate(rows[:40])
        for c, item in enumerate(row)
    ]
    box = Box.around((shape.at for shape in shapes if isinstance(shape, Text)), width + 12)
    about = "; ".join(" ".join(row) for row in rows[:40]) or "Empty"
    return Panel(title, box, [], shapes, type_size=17, about=f"{about}.")


def cards(texts: Sequence[str], has_values: bool, place: str) -> Panel:
    """Draw a button for each move. ("card", i) is the key of each."""
    shapes: list[Shape] = []
    boxes, x, y, below = [], 0.0, 0.0, 34 if has_values else 0
    for i, text in enumerate(texts):
        width = max(48, text_width(text, 15) + 16)
        if x + width > 800:
            x, y = 0, y + 38 + below
        boxes.append(Box(x, y, x + width, y + 30))
        middle = boxes[-1].middle
        shapes += [
            Outline("button", boxes[-1].outline(6), ("card", i)),
            Text("small", middle, text),
            *_value_texts(("card", i), middle + 27j),
        ]
        x += width + 8

    spotlight = rings({("card", i): box for i, box in enumerate(boxes)}, 6, "halo", 0)
    box = Box.joining(boxes, 8)
    box = box._replace(bottom=box.bottom + below)
    return Panel("Moves", box, [], shapes, spotlight, place=place, about=f"{listed(texts, 40)}.")
