"""A reader's version of the knapsack, in the course's sack."""

from collections.abc import Sequence
from typing import Any

from graphgames.animation.drawing.scene import Panel
from graphgames.animation.story.step_log import Part
from graphgames.inputs import numbers
from graphgames.student_code.watching.partial import OwnPartial, Partial
from graphgames.support.own_objects import is_plain
from graphgames.support.text import brief
from graphgames.topics.knapsack.sack import SackView


class StudentKnapsack(OwnPartial):
    """A picture of a student's version, in the course's sack."""

    names = ("sack",)

    def __init__(self, items: Any, capacity: float) -> None:
        super().__init__()
        self.given, self.items = items, numbers.items(items, repeat=False)
        self.sack = SackView(self.log, numbers.amount(capacity, "The capacity"))

    def partial(self, value: Sequence[Any]) -> Partial | None:
        load = tuple(tuple(item) if isinstance(item, list | tuple) else None for item in value)
        is_a_load = is_plain(load) and all(item in self.items for item in load)
        return load if is_a_load and value is not self.given else None

    def label(self, partial: Partial) -> str:
        return f"+{brief(partial[-1][0])}"

    def marks(self, partial: Partial) -> list[tuple[Part, str]]:
        return [(part, "sack") for part in self.sack.objects(partial)]

    def problem(self) -> Panel:
        return self.sack.panel()
