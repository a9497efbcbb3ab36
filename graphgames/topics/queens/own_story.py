"""A reader's version of the queens, on the course's board."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

from graphgames.drawing.scene import Meaning, Panel
from graphgames.own_code.partial import OwnPartial, Partial, indexes
from graphgames.recording.calls import Call
from graphgames.story.step_log import Part
from graphgames.support.errors import whole
from graphgames.topics.queens.board import BoardView
from graphgames.topics.queens.panels import attacks


class OwnQueens(OwnPartial):
    names = ("columns",)

    def __init__(self, function: str, n: int) -> None:
        super().__init__(function)
        self.board = BoardView(self.log, whole(n, "n", 1))

    def partial(self, value: Sequence[Any], call: Call) -> Partial | None:
        n, row = self.board.n, call.variables.get("row")
        if isinstance(value, list) and len(value) == n and type(row) is int:
            has_chosen = call.statement is not None
            value = value[: row + 1 if has_chosen else row]  # the rest is left from earlier
        return indexes(value, n, n)

    def label(self, partial: Partial) -> str:
        return str(partial[-1])

    def marks(self, partial: Partial) -> list[tuple[Part, str]]:
        pairs = combinations(enumerate(partial), 2)
        clashing = {queen for pair in pairs if attacks(*pair) for queen in pair}
        queens = enumerate(partial)
        return [(self.board.queen(*q), "clash" if q in clashing else "on") for q in queens]

    def problem(self) -> Panel:
        return self.board.panel()

    def legend(self) -> list[Meaning]:
        attacked = Meaning("attacked", "", "attacked from above")
        return [attacked, Meaning("queen", "clash", "a clash"), *super().legend()]
