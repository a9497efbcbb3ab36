"""What is waiting in a search, in the order in which it will leave."""

import heapq
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import islice, zip_longest
from typing import Any, NamedTuple

from graphgames.animation.drawing.frontier_panel import MOST_SLOTS, Entry, frontier_panel, slots_for
from graphgames.animation.drawing.scene import Key, Panel
from graphgames.animation.story.step_log import Part, StepLog
from graphgames.support.text import name


class _Snapshot(NamedTuple):
    first: list[Entry]
    size: int


class FrontierView:
    """What waits in a search, in the order in which it will leave.

    Show it the container again whenever that has changed.
    """

    def __init__(
        self,
        log: StepLog,
        title: str,
        label: Callable[[Any], str] = name,
        note: Callable[[Any], str] = lambda _: "",
        is_stale: Callable[[Any], bool] = lambda _: False,
    ) -> None:
        """Each item is written as its `label`, over a `note` such as its priority."""
        self.log, self.title, self.label, self.note = log, title, label, note
        self.is_stale = is_stale
        self._snapshots = {0: _Snapshot([], 0)}  # by step

    def show_queue(self, queue: Collection[Any]) -> None:
        self._show(queue, len(queue))

    def show_stack(self, stack: Sequence[Any]) -> None:
        self._show(reversed(stack), len(stack))

    def show_heap(self, heap: Sequence[Any]) -> None:
        self._show(in_heap_order(heap), len(heap))

    def place(self, index: int) -> Part:
        """Return a slot, to light. The item in slot 0 leaves next."""
        return Part(self.log, "slot", index)

    def _show(self, in_order: Iterable[Any], size: int) -> None:
        items = islice(in_order, MOST_SLOTS)
        first = [Entry(self.label(x), self.note(x), self.is_stale(x)) for x in items]
        self._snapshots[len(self.log.steps)] = _Snapshot(first, size)
        if any(entry.is_stale for entry in first):
            self.log.shown.add(("bud", "stale"))  # for the legend

    def panel(self) -> Panel:
        """Draw the slots. Only now is their number known, so only now do the steps get changes."""
        entries = {entry for snapshot in self._snapshots.values() for entry in snapshot.first}
        slots = slots_for(entries)
        before: dict[Key, str] = {}
        for index, snapshot in self._snapshots.items():
            if index < len(self.log.steps):
                now = _slot_states(snapshot, slots)
                changes = {key: text for key, text in now.items() if before.get(key, "") != text}
                self.log.steps[index].changes.update(changes)
                before = now
        return frontier_panel(self.title, entries)


def in_heap_order(heap: Sequence[Any]) -> Iterator[Any]:
    """Yield a heap's items from the least up, looking no further down than is needed."""
    nearest = [(item, 0) for item in heap[:1]]
    while nearest:
        item, at = heapq.heappop(nearest)
        yield item
        for child in range(2 * at + 1, min(2 * at + 3, len(heap))):
            heapq.heappush(nearest, (heap[child], child))


def _slot_states(snapshot: _Snapshot, slots: int) -> dict[Key, str]:
    rest = f"+{snapshot.size - slots:,}" if snapshot.size > slots else ""
    states: dict[Key, str] = {("slots left out",): rest, ("waiting",): f"{snapshot.size:,}"}
    for i, entry in zip_longest(range(slots), snapshot.first[:slots]):
        label, note, state = "", "", ""
        if entry:
            label, note, state = entry.label, entry.note, "stale" if entry.is_stale else "live"
        states |= {("slot", i): state, ("slot label", i): label, ("slot note", i): note}
    return states
