"""A reader's version of the queens, on the course's board."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any, cast

from graphgames.animation.drawing.scene import Meaning, Panel
from graphgames.animation.recording.calls import Call
from graphgames.animation.recording.variables import visible
from graphgames.animation.story.step_log import Part
from graphgames.student_code.watching.partial import OwnPartial, Partial, indexes
from graphgames.topics.queens.board import LARGEST_DRAWN, BoardView
from graphgames.topics.queens.panels import attacks

_SIZES = ("n", "N", "size", "self.n", "self.N", "self.size", "board_size", "BOARD_SIZE")


class StudentQueens(OwnPartial):
    """A picture of a student's version, on the course's board.

    If the code is not given n, this looks for a variable of that name, or takes a list's length.
    """

    names = ("columns",)

    def __init__(self, n: Any) -> None:
        super().__init__()
        self.given = len(n) if isinstance(n, list) else n
        self.board: Any = None

    def called(self, call: Call) -> None:
        if self.board is None:
            known = {**call.frame.f_globals, **visible(call)}
            own = [known.get(name) for name in _SIZES if name in call.variables]
            sizes = [*own, self.given, *map(known.get, _SIZES)]
            if drawable := [n for n in sizes if type(n) is int and 0 < n <= LARGEST_DRAWN]:
                self.board = BoardView(self.log, drawable[0])

    def partial(self, value: Sequence[Any]) -> Partial | None:
        return indexes(value, self.board.n, self.board.n) if self.board else None

    def label(self, partial: Partial) -> str:
        return str(partial[-1])

    def marks(self, partial: Partial) -> list[tuple[Part, str]]:
        pairs = combinations(enumerate(partial), 2)
        clashing = {queen for pair in pairs if attacks(*pair) for queen in pair}
        queens = enumerate(partial)
        return [(self.board.queen(*q), "clash" if q in clashing else "on") for q in queens]

    def problem(self) -> Panel:
        return cast(Panel, self.board.panel())

    def legend(self) -> list[Meaning]:
        attacked = Meaning("attacked", "", "attacked from above")
        return [attacked, Meaning("queen", "clash", "a clash"), *super().legend()]
