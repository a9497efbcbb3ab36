"""Putting containers back as they were, in place."""

from collections import deque
from collections.abc import Iterable
from operator import is_
from typing import Any

import networkx as nx

from graphgames.support.own_objects import is_harmless

MOST_ITEMS = 200_000
DEEPEST = 4


class Snapshot:
    """Of the containers in some values, those inside them, and those in a networkx graph."""

    def __init__(self, values: Iterable[Any]) -> None:
        self._saved: dict[int, tuple[Any, list[Any]]] = {}
        level, room = list(values), MOST_ITEMS
        for _ in range(DEEPEST):
            below = []
            for value in level:
                if isinstance(value, nx.Graph):
                    level += [vars(value).get(name) for name in ("_adj", "_pred", "_node")]
                elif isinstance(value, list | dict | set | deque) and id(value) not in self._saved:
                    if not is_harmless(value):
                        continue
                    if (room := room - len(value)) < 0:
                        return
                    self._saved[id(value)] = value, (items := _items(value))
                    below += items
            level = below

    def has_changed(self) -> bool:
        return not all(_is_same(*saved) for saved in self._saved.values())

    def restore(self) -> None:
        for container, items in self._saved.values():
            if not _is_same(container, items):
                container.clear()
                if isinstance(container, dict):
                    for key, value in zip(items[::2], items[1::2], strict=True):
                        container[key] = value
                else:
                    (container.update if isinstance(container, set) else container.extend)(items)


def _items(container: Any) -> list[Any]:
    if isinstance(container, dict):
        return [part for pair in dict.items(container) for part in pair]
    return list(container)


def _is_same(container: Any, items: list[Any]) -> bool:
    """By identity, which runs none of a reader's code."""
    size = len(container) * (2 if isinstance(container, dict) else 1)
    return size == len(items) and all(map(is_, _items(container), items))
