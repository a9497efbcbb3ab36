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
from graphgames.animation.story.steps import Part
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
        now = {variable: self._copy(variable, value) for variable, value in variables.items()}
        self._last |= now
        return now

    def _copy(self, variable: str, value: Any) -> Any:
        value = value.queue if isinstance(value, Queue) else value
        if is_array(value) and value.ndim == 1:
            value = value.tolist()
        if not isinstance(value, list | deque | set | dict):
            return value
        if len(value) > LARGEST_FOLLOWED:
            return None
        sort = dict if isinstance(value, dict) else set if isinstance(value, set) else list
        copy, last = sort(value), self._last.get(variable)
        return last if type(last) is sort and _is_same(last, copy) else copy


def _is_same(a: Any, b: Any) -> bool:
    """Compare two copies by identity, which runs none of the student's code."""
    if len(a) != len(b) or not all(map(is_, a, b)):
        return False
    return not isinstance(a, dict) or all(map(is_, a.values(), b.values()))


def history(snapshots: list[VariableSnapshot], variable: str) -> list[Any]:
    """List the values that a variable took, in order."""
    values: list[Any] = []
    for snapshot in snapshots:
        if variable in snapshot.variables and not (
            values and values[-1] is snapshot.variables[variable]
        ):
            values.append(snapshot.variables[variable])
    return values


def names_in(snapshots: list[VariableSnapshot]) -> list[str]:
    return list(
        dict.fromkeys(variable for snapshot in snapshots for variable in snapshot.variables)
    )


MAX_ROWS, MAX_CELLS = 4, 60
_ENDS = re.compile(r"lo|low|hi|high|left|right|start|end|first|last|mid\w*|l|r")


class RowsPicture(Picture):
    """The picture of lists and strings as rows of cells, with the variables that index them."""

    def __init__(self, snapshots: list[VariableSnapshot], code: str) -> None:
        super().__init__()
        self.sizes = {
            variable: _size(variable, snapshots, code) for variable in names_in(snapshots)
        }
        self.sizes = dict([item for item in self.sizes.items() if item[1]][:MAX_ROWS])
        self.pointers = {
            variable: _pointers(variable, code, names_in(snapshots)) for variable in self.sizes
        }
        self._before: dict[str, list[str]] = {}
        for snapshot in snapshots:
            for variable in self.sizes:
                self._draw(variable, snapshot, is_last=snapshot is snapshots[-1])
            self.add_step(snapshot.time)

    def makes_readout_needless(self, variable: str) -> bool:
        return variable in self.sizes or any(variable in each for each in self.pointers.values())

    def _draw(self, variable: str, snapshot: VariableSnapshot, is_last: bool) -> None:
        texts = [_text(item) for item in snapshot.variables.get(variable, ())]
        before = self._before.get(variable) or texts
        self._before[variable] = texts
        places = {n: snapshot.variables.get(n) for n in self.pointers[variable] if not is_last}
        for i in range(self.sizes[variable]):
            cell, text = Part(self.log, "cell", variable, i), texts[i] if i < len(texts) else None
            has_changed = before[i : i + 1] != [text] and not is_last
            cell.mark("" if text is None else "chosen" if has_changed else "held")
            self.log.set(("entry", variable, i), text or "")
            here = [n for n, at in places.items() if type(at) is int and at == i]
            for pointer in self.pointers[variable]:
                self.log.set(("pointer", variable, i, pointer), "on" if pointer in here else "")
            if any(re.search(rf"\b{n}\b", " ".join(snapshot.names)) for n in here):
                self.light.append(cell)

    def panels(self) -> list[Panel]:
        def longest(variable: str) -> list[str]:
            return [
                self.log.longest.get(("entry", variable, i), "")
                for i in range(self.sizes[variable])
            ]

        rows = [Row(n, longest(n), self.pointers[n]) for n in self.sizes]
        return [rows_panel("List" if len(rows) == 1 else "Lists", rows)]

    def legend(self) -> list[Meaning]:
        return [Meaning("cell", "chosen", "just changed")]


def _size(variable: str, snapshots: list[VariableSnapshot], code: str) -> int:
    """Return a variable's greatest length, or 0 unless it is always a short list or indexed row."""
    values = history(snapshots, variable)
    is_indexed = re.search(rf"\b{re.escape(variable)}\[", code)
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
        variable
        for variable in variables
        if variable in indices or (variable in words and _ENDS.fullmatch(variable))
    ]


def _text(item: Any) -> str:
    if isinstance(item, bool):
        return "T" if item else "F"
    return shorten(amount(item), 12) if item is not None else ""
