"""A reader's version of the assignment, on the course's matrix."""

from collections.abc import Sequence
from typing import Any

from graphgames.animation.drawing.scene import Panel
from graphgames.animation.story.step_log import Part
from graphgames.inputs import numbers
from graphgames.student_code.watching.partial import OwnPartial, Partial, indexes
from graphgames.topics.assignment.matrix import MatrixView, pair


class StudentAssign(OwnPartial):
    """A picture of a student's version, on the course's matrix."""

    names = ("jobs", "child")

    def __init__(self, costs: Any) -> None:
        super().__init__()
        self.matrix = MatrixView(self.log, numbers.costs(costs))

    def partial(self, value: Sequence[Any]) -> Partial | None:
        return indexes(value, len(self.matrix.rows), len(self.matrix.columns))

    def label(self, partial: Partial) -> str:
        return pair(len(partial) - 1, partial[-1])

    def marks(self, partial: Partial) -> list[tuple[Part, str]]:
        return [
            (self.matrix.cell(worker, job), "chosen" if partial[worker] == job else "out")
            for worker, job in self.matrix.places()
            if worker < len(partial)
        ]

    def problem(self) -> Panel:
        return self.matrix.costs_panel()
