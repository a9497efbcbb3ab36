"""Putting containers back as they were, in place."""

import sys
from collections import deque
from collections.abc import Iterable
from operator import is_
from typing import Any

from graphgames.support.own_objects import is_harmless

MOST_ITEMS_SAVED = 200_000
DEEPEST_SAVED = 4


class Snapshot:
    """The contents of some containers, saved so that they can be put back in place.

    It covers the containers nested in the given values, and those in a networkx graph.
    """

    def __init__(self, values: Iterable[Any]) -> None:
        self._saved: dict[int, tuple[Any, list[Any]]] = {}
        networkx = sys.modules.get("networkx")  # the algorithms must not come to import it
        level, room = list(values), MOST_ITEMS_SAVED
        for _ in range(DEEPEST_SAVED):
            below = []
            for value in level:
                if networkx and isinstance(value, networkx.Graph):
                    level += [vars(value).get(name) for name in ("_adj", "_pred", "_node")]
                elif isinstance(value, list | dict | set | deque) and id(value) not in self._saved:
                    if not is_harmless(value):
                        continue
                    if (room := room - len(value)) < 0:
                        return
                    self._saved[id(value)] = value, (items := _flat_items(value))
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
                elif isinstance(container, set):
                    container.update(items)
                else:
                    container.extend(items)


def _flat_items(container: Any) -> list[Any]:
    if isinstance(container, dict):
        return [part for pair in dict.items(container) for part in pair]
    return list(container)


def _is_same(container: Any, items: list[Any]) -> bool:
    """Compare a container with its saved items by identity, which runs no student's code."""
    size = len(container) * (2 if isinstance(container, dict) else 1)
    return size == len(items) and all(map(is_, _flat_items(container), items))
