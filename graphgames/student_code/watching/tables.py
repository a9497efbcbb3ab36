"""With nodes 0 to n - 1, a list with an entry for each is as good as a dict."""

from collections.abc import Mapping
from typing import Any

from graphgames.animation.recording.variables import Change
from graphgames.inputs.adjacency import Adjacency

_SIMPLE = (int, float, bool, str, type(None))


class Tables:
    """A list is one if it starts with n entries alike, or if a node is looked up in it."""

    def __init__(self, graph: Adjacency, indexed: set[int], labels: str | None) -> None:
        is_numbered = len(graph) > 1 and all(type(v) is int and v >= 0 for v in graph)
        top = max(v for v in graph if isinstance(v, int)) if is_numbered else -9
        self.sizes, self.indexed, self.labels = (top + 1, top + 2), indexed, labels
        self._tables: dict[int, tuple[list[Any], dict[Any, Any]]] = {}
        self._known = 0

    def has_news(self) -> bool:
        return len(self.indexed) > self._known

    def as_dict(self, value: Any) -> Any:
        return self._tables[id(value)][1] if id(value) in self._tables else value

    def by_node(self, changes: list[Change], variables: Mapping[str, Any]) -> list[Change]:
        """The same changes, with those of a table as a dict's, and any table that is new."""
        self._known = len(self.indexed)
        fresh = {id(change.container) for change in changes if change.is_new}
        found = []
        for name, items in variables.items():
            if name == self.labels:
                self.indexed.add(id(items))
            if id(items) not in self._tables and self._is_one(items, id(items) in fresh):
                self._tables[id(items)] = items, (table := dict(enumerate(items)))
                found.append(Change(name, table, list(table.items()), is_new=True))
        new = [change.container for change in found]
        for change in changes:
            if (table := self.as_dict(change.container)) is change.container:
                found.append(change)
            elif not any(table is other for other in new):
                added = [
                    (v, x) for v, x in enumerate(change.container) if table.get(v, table) is not x
                ]
                table.update(added)
                found.append(Change(change.name, table, added))
        return found

    def _is_one(self, items: Any, is_new: bool) -> bool:
        if not (isinstance(items, list) and len(items) in self.sizes):
            return False
        if not all(isinstance(item, _SIMPLE) for item in items):
            return False
        return id(items) in self.indexed or (is_new and len(set(items)) <= 1 + (len(items) > 3))
