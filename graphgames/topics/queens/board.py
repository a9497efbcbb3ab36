"""The board in a story, and solutions in `show`."""

from itertools import zip_longest
from typing import Any

from graphgames.algorithms.queens import Columns
from graphgames.animation.drawing.scene import Panel, Scene, Step
from graphgames.animation.story.step_log import Part, StepLog
from graphgames.support.errors import InputError
from graphgames.support.text import count
from graphgames.topics.queens import panels

LARGEST_DRAWN = 16
MAX_SQUARES = 40_000


class BoardView:
    def __init__(self, log: StepLog, n: int) -> None:
        if n > LARGEST_DRAWN:
            raise InputError(
                f"A picture holds a board of at most {LARGEST_DRAWN} rows, but n is {n}. "
                "Try n = 8, or call the function directly."
            )
        self.log, self.n = log, n
        self.placed: Columns = ()

    def queen(self, row: int, column: int) -> Part:
        return Part(self.log, "queen", row, column)

    def square(self, row: int, column: int) -> Part:
        return Part(self.log, "square", row, column)

    def attack(self, queen: tuple[int, int], square: tuple[int, int]) -> Part:
        """Return the line from a queen to a square, to light."""
        return Part(self.log, "blame", *queen, *square)

    def place(self, columns: Columns) -> None:
        """Show these queens, and no others."""
        for row, (old, new) in enumerate(zip_longest(self.placed, columns)):
            if old != new and old is not None:
                self.queen(row, old).clear()
            if old != new and new is not None:
                self.queen(row, new).mark()
        self.placed = columns

    def panel(self, by_hand: bool = False) -> Panel:
        return panels.board(self.n, by_hand)


def boards_scene(result: object) -> Scene | None:
    """Draw a placement or a list of them, or return None for any other value."""
    boards: list[Any] = result if isinstance(result, list) else [result]
    if not boards or not all(map(_is_placement, boards)):
        return None
    squares = sum(len(columns) ** 2 for columns in boards)
    if squares > MAX_SQUARES:
        raise InputError(
            f"That is {count(len(boards), 'board')} with {squares:,} squares, but a picture holds "
            f"{MAX_SQUARES:,}. Show fewer, as in gg.show(solutions[:20])."
        )
    caption = f"{len(boards):,} boards." if boards[1:] else f"Queens in the columns {boards[0]}."
    return Scene("boards", [panels.gallery(boards)], [Step(caption, "", {})])


def _is_placement(result: object) -> bool:
    """Return whether this gives a column of the board for each of its rows."""
    return (
        isinstance(result, tuple) and bool(result) and all(c in range(len(result)) for c in result)
    )
