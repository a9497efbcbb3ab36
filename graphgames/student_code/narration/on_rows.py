"""A run's lists and strings as rows of cells, with the variables that point into them."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from graphgames.animation.drawing.rows_panel import Row, rows_panel
from graphgames.animation.drawing.scene import Meaning, Panel
from graphgames.animation.story.step_log import Part
from graphgames.student_code.narration.sights import Sight, history, names_in
from graphgames.student_code.watching.picture import Picture
from graphgames.support.text import amount, brief, shorten

MOST_ROWS, MOST_CELLS = 4, 60
_ENDS = re.compile(r"lo|low|hi|high|left|right|start|end|first|last|mid\w*|l|r")


class OnRows(Picture):
    def __init__(self, sights: list[Sight], code: str) -> None:
        super().__init__()
        self.sizes = {name: _size(name, sights, code) for name in names_in(sights)}
        self.sizes = dict([item for item in self.sizes.items() if item[1]][:MOST_ROWS])
        self.pointers = {name: _pointers(name, code, names_in(sights)) for name in self.sizes}
        self._before: dict[str, list[str]] = {}
        for sight in sights:
            for name in self.sizes:
                self._draw(name, sight, is_last=sight is sights[-1])
            self.add_step(sight.time)

    def makes_readout_needless(self, variable: str) -> bool:
        return variable in self.sizes or any(variable in each for each in self.pointers.values())

    def _draw(self, name: str, sight: Sight, is_last: bool) -> None:
        texts = [_text(item) for item in sight.variables.get(name, ())]
        before = self._before.get(name) or texts
        self._before[name] = texts
        places = {n: sight.variables.get(n) for n in self.pointers[name] if not is_last}
        for i in range(self.sizes[name]):
            cell, text = Part(self.log, "cell", name, i), texts[i] if i < len(texts) else None
            has_changed = before[i : i + 1] != [text] and not is_last
            cell.mark("" if text is None else "chosen" if has_changed else "held")
            self.log.set(("entry", name, i), text or "")
            here = [n for n, at in places.items() if type(at) is int and at == i]
            for pointer in self.pointers[name]:
                self.log.set(("pointer", name, i, pointer), "on" if pointer in here else "")
            if any(re.search(rf"\b{n}\b", " ".join(sight.names)) for n in here):
                self.light.append(cell)

    def panels(self) -> list[Panel]:
        def longest(name: str) -> list[str]:
            return [self.log.longest.get(("entry", name, i), "") for i in range(self.sizes[name])]

        rows = [Row(n, longest(n), self.pointers[n]) for n in self.sizes]
        return [rows_panel("List" if len(rows) == 1 else "Lists", rows)]

    def legend(self) -> list[Meaning]:
        return [Meaning("cell", "chosen", "just changed")]


def _size(name: str, sights: list[Sight], code: str) -> int:
    """0 unless it is always a short row, which changes or is looked into."""
    values = history(sights, name)
    is_indexed = re.search(rf"\b{re.escape(name)}\[", code)
    sorts = (list, tuple, str) if is_indexed else (list,)
    if not all(isinstance(value, sorts) and _is_flat(value) for value in values):
        return 0
    size = max(map(len, values))
    return size if size <= MOST_CELLS else 0


def _is_flat(items: Iterable[Any]) -> bool:
    return all(len(brief(item)) < 16 and not isinstance(item, dict | set) for item in items)


def _pointers(row: str, code: str, variables: Sequence[str]) -> list[str]:
    """Those that index it, and the ends of a range from which one of those is worked out."""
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
