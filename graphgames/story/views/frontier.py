"""What is waiting in a search, in the order in which it will leave."""

import heapq
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import islice, zip_longest
from typing import Any, NamedTuple

from graphgames.drawing.frontier_panel import MOST_SLOTS, Entry, frontier_panel, slots_for
from graphgames.drawing.scene import Key, Panel
from graphgames.story.step_log import Part, StepLog
from graphgames.support.text import name


class _Sight(NamedTuple):
    first: list[Entry]
    size: int


class FrontierView:
    """Show it the container again whenever that has changed."""

    def __init__(
        self,
        log: StepLog,
        title: str,
        label: Callable[[Any], str] = name,
        note: Callable[[Any], str] = lambda _: "",
    ) -> None:
        """An item is written as its `label`, over a `note` such as its priority."""
        self.log, self.title, self.label, self.note = log, title, label, note
        self._sights = {0: _Sight([], 0)}  # by step

    def show_queue(self, queue: Collection[Any]) -> None:
        self._show(queue, len(queue))

    def show_stack(self, stack: Sequence[Any]) -> None:
        self._show(reversed(stack), len(stack))

    def show_heap(self, heap: Sequence[Any]) -> None:
        """A heap's k least items lie in its first k levels."""
        self._show(heapq.nsmallest(MOST_SLOTS, heap[: 2**MOST_SLOTS - 1]), len(heap))

    def place(self, index: int) -> Part:
        """To light. The one at 0 leaves next."""
        return Part(self.log, "slot", index)

    def _show(self, in_order: Iterable[Any], size: int) -> None:
        first = [Entry(self.label(item), self.note(item)) for item in islice(in_order, MOST_SLOTS)]
        self._sights[len(self.log.steps)] = _Sight(first, size)

    def panel(self) -> Panel:
        """How many entries fit is known only now, so only now do the steps get their changes."""
        entries = {entry for sight in self._sights.values() for entry in sight.first}
        slots = slots_for(entries)
        before: dict[Key, str] = {}
        for index, sight in self._sights.items():
            if index < len(self.log.steps):
                now = _states(sight, slots)
                changes = {key: text for key, text in now.items() if before.get(key, "") != text}
                self.log.steps[index].changes.update(changes)
                before = now
        return frontier_panel(self.title, entries)


def _states(sight: _Sight, slots: int) -> dict[Key, str]:
    rest = f"+{sight.size - slots:,}" if sight.size > slots else ""
    states: dict[Key, str] = {("slots left out",): rest, ("waiting",): f"{sight.size:,}"}
    for i, entry in zip_longest(range(slots), sight.first[:slots]):
        states["slot", i] = "live" if entry else ""
        states["slot label", i], states["slot note", i] = entry or ("", "")
    return states
