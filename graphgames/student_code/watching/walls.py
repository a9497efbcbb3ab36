"""The walls, the start and the goal of a maze that is written with two numbers, such as 0 and 1.

Either number may mean a wall, so that is worked out from the cells that the search enters.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from graphgames.algorithms.mazes import Cell
from graphgames.animation.recording.variables import Change

_ENDS = {
    "S": re.compile(r"(start|source|src|begin|origin|entr|init)\w*|s[rcxyij]?", re.I),
    "G": re.compile(r"(goal|end|target|dest|dst|finish|exit)\w*|[gte][rcxyij]?", re.I),
}


class Walk:
    """The cells that a search has put in each of its containers, and the ends that it was given."""

    def __init__(self, cell_in: Callable[[Any], Cell | None]) -> None:
        self.cell_in = cell_in
        self.entered: dict[str, dict[Cell, None]] = defaultdict(dict)
        self.ends: dict[str, Cell] = {}  # by their letters

    def note_changes(self, changes: Iterable[Change]) -> None:
        for change in changes:
            is_a_dict = isinstance(change.container, dict)
            for item in change.added if len(change.added) < 3 or not change.is_new else ():
                if cell := self.cell_in(item[0] if is_a_dict else item):
                    self.entered[change.name][cell] = None

    def note_variables(self, variables: Mapping[str, Any]) -> None:
        """Look for an end that is named as one: as a cell, or as a row and then a column."""
        for letter, pattern in _ENDS.items():
            named = [value for name, value in variables.items() if pattern.fullmatch(name)]
            pairs = (v for v in (*named, tuple(named)) if type(v) in (tuple, list) and len(v) == 2)
            if cell := next(filter(None, map(self.cell_in, pairs)), None):
                self.ends.setdefault(letter, cell)

    def wall(self, rows: Sequence[Sequence[Any]], read: Iterable[Cell]) -> Any:
        """Return the number that the search read but kept out of, or None if there is none."""
        numbers = {value for row in rows for value in row}
        if len(numbers) != 2 or not all(isinstance(number, int) for number in numbers):
            return None
        held = ({rows[r][c] for r, c in cells} for cells in self.entered.values() if len(cells) > 2)
        floors = {each.pop() for each in held if len(each) == 1}
        others = {rows[r][c] for r, c in read} - floors
        return others.pop() if len(floors) == len(others) == 1 else None
