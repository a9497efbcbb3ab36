"""A reader's version of the knapsack, in the course's sack."""

from collections.abc import Sequence
from typing import Any

from graphgames.drawing.scene import Panel
from graphgames.inputs import numbers
from graphgames.own_code.partial import OwnPartial, Partial
from graphgames.recording.calls import Call
from graphgames.story.step_log import Part
from graphgames.support.text import brief
from graphgames.topics.knapsack.sack import SackView


class OwnKnapsack(OwnPartial):
    names = ("sack",)
    in_result = "items"

    def __init__(self, items: Any, capacity: float) -> None:
        super().__init__()
        self.given, self.items = items, numbers.items(items, repeat=False)
        self.sack = SackView(self.log, numbers.amount(capacity, "The capacity"))

    def partial(self, value: Sequence[Any], call: Call) -> Partial | None:
        load = tuple(tuple(item) if isinstance(item, list | tuple) else None for item in value)
        return load if value is not self.given and all(i in self.items for i in load) else None

    def label(self, partial: Partial) -> str:
        return f"+{brief(partial[-1][0])}"

    def marks(self, partial: Partial) -> list[tuple[Part, str]]:
        return [(part, "sack") for part in self.sack.objects(partial)]

    def problem(self) -> Panel:
        return self.sack.panel()
