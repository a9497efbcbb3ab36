"""Snapshots of the variables at each comment, and the picture of their lists as rows of cells."""

import re
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from operator import is_
from queue import Queue
from typing import Any, NamedTuple

from graphgames.animation.drawing.rows_panel import Row, rows_panel
from graphgames.animation.drawing.scene import Meaning, Panel
from graphgames.animation.recording.variables import LARGEST_FOLLOWED
from graphgames.animation.story.step_log import Part
from graphgames.student_code.watching.picture import Picture
from graphgames.support.own_objects import is_array
from graphgames.support.text import amount, brief, shorten


class VariableSnapshot(NamedTuple):
    """What the variables held at one comment."""

    time: int
    variables: dict[str, Any]
    names: list[str]  # the expressions in the comment's braces


class Copier:
    """Copies of the variables. A container that has not changed shares its last copy."""

    def __init__(self) -> None:
        self._last: dict[str, Any] = {}

    def copies(self, variables: Mapping[str, Any]) -> dict[str, Any]:
        now = {name: self._copy(name, value) for name, value in variables.items()}
        self._last |= now
        return now

    def _copy(self, name: str, value: Any) -> Any:
        value = value.queue if isinstance(value, Queue) else value
        if is_array(value) and value.ndim == 1:
            value = value.tolist()
        if not isinstance(value, list | deque | set | dict):
            return value
        if len(value) > LARGEST_FOLLOWED:
            return None
        sort = dict if isinstance(value, dict) else set if isinstance(value, set) else list
        copy, last = sort(value), self._last.get(name)
        return last if type(last) is sort and _is_same(last, copy) else copy


def _is_same(a: Any, b: Any) -> bool:
    """Compare two copies by identity, which runs none of the student's code."""
    if len(a) != len(b) or not all(map(is_, a, b)):
        return False
    return not isinstance(a, dict) or all(map(is_, a.values(), b.values()))


def history(snapshots: list[VariableSnapshot], name: str) -> list[Any]:
    """List the values that a variable took, in order."""
    values: list[Any] = []
    for snapshot in snapshots:
        if name in snapshot.variables and not (values and values[-1] is snapshot.variables[name]):
            values.append(snapshot.variables[name])
    return values


def names_in(snapshots: list[VariableSnapshot]) -> list[str]:
    return list(dict.fromkeys(name for snapshot in snapshots for name in snapshot.variables))


MAX_ROWS, MAX_CELLS = 4, 60
_ENDS = re.compile(r"lo|low|hi|high|left|right|start|end|first|last|mid\w*|l|r")


class RowsPicture(Picture):
    """The picture of lists and strings as rows of cells, with the variables that index them."""

    def __init__(self, snapshots: list[VariableSnapshot], code: str) -> None:
        super().__init__()
        self.sizes = {name: _size(name, snapshots, code) for name in names_in(snapshots)}
        self.sizes = dict([item for item in self.sizes.items() if item[1]][:MAX_ROWS])
        self.pointers = {name: _pointers(name, code, names_in(snapshots)) for name in self.sizes}
        self._before: dict[str, list[str]] = {}
        for snapshot in snapshots:
            for name in self.sizes:
                self._draw(name, snapshot, is_last=snapshot is snapshots[-1])
            self.add_step(snapshot.time)

    def makes_readout_needless(self, variable: str) -> bool:
        return variable in self.sizes or any(variable in each for each in self.pointers.values())

    def _draw(self, name: str, snapshot: VariableSnapshot, is_last: bool) -> None:
        texts = [_text(item) for item in snapshot.variables.get(name, ())]
        before = self._before.get(name) or texts
        self._before[name] = texts
        places = {n: snapshot.variables.get(n) for n in self.pointers[name] if not is_last}
        for i in range(self.sizes[name]):
            cell, text = Part(self.log, "cell", name, i), texts[i] if i < len(texts) else None
            has_changed = before[i : i + 1] != [text] and not is_last
            cell.mark("" if text is None else "chosen" if has_changed else "held")
            self.log.set(("entry", name, i), text or "")
            here = [n for n, at in places.items() if type(at) is int and at == i]
            for pointer in self.pointers[name]:
                self.log.set(("pointer", name, i, pointer), "on" if pointer in here else "")
            if any(re.search(rf"\b{n}\b", " ".join(snapshot.names)) for n in here):
                self.light.append(cell)

    def panels(self) -> list[Panel]:
        def longest(name: str) -> list[str]:
            return [self.log.longest.get(("entry", name, i), "") for i in range(self.sizes[name])]

        rows = [Row(n, longest(n), self.pointers[n]) for n in self.sizes]
        return [rows_panel("List" if len(rows) == 1 else "Lists", rows)]

    def legend(self) -> list[Meaning]:
        return [Meaning("cell", "chosen", "just changed")]


def _size(name: str, snapshots: list[VariableSnapshot], code: str) -> int:
    """Return a variable's greatest length, or 0 unless it is always a short list or indexed row."""
    values = history(snapshots, name)
    is_indexed = re.search(rf"\b{re.escape(name)}\[", code)
    sorts = (list, tuple, str) if is_indexed else (list,)
    if not all(isinstance(value, sorts) and _is_flat(value) for value in values):
        return 0
    size = max(map(len, values))
    return size if size <= MAX_CELLS else 0


def _is_flat(items: Iterable[Any]) -> bool:
    return all(len(brief(item)) < 16 and not isinstance(item, dict | set) for item in items)


def _pointers(row: str, code: str, variables: Sequence[str]) -> list[str]:
    """List the variables that index a row, and the ends of a range that give such an index."""
    indices = re.findall(rf"\b{re.escape(row)}\[\s*(\w+)\s*(?:[-+]\s*\d+\s*)?\]", code)
    sums = (re.findall(rf"\b{index} = (.*)", code) for index in set(indices))
    words = {word for found in sums for word in re.findall(r"\w+", " ".join(found))}
    return [
        name for name in variables if name in indices or (name in words and _ENDS.fullmatch(name))
    ]


def _text(item: Any) -> str:
    if isinstance(item, bool):
        return "T" if item else "F"
    return shorten(amount(item), 12) if item is not None else ""
