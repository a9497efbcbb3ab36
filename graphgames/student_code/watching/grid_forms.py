"""Recognising grids, boards and tables."""

import re
from collections.abc import Sequence
from math import isqrt
from typing import Any

from graphgames.support.own_objects import is_array, is_harmless, is_plain

MAX_CELLS = 2_500
_SCALARS = (int, float, str, bool, type(None))
_MARKS = {"X", "O", "x", "o"}
_NAMES_OF_BOARDS = re.compile(r"board|puzzle|grid|state|tiles", re.I)
Rows = Sequence[Sequence[Any]]


def _is_cell(value: Any) -> bool:
    return isinstance(value, _SCALARS) or hasattr(type(value), "_member_map_")  # as an Enum has


def _is_row(value: Any) -> bool:
    return isinstance(value, list | tuple | str) and is_harmless(value)


def _of_rows(value: Any) -> Rows | None:
    if not (isinstance(value, list | tuple) and 1 < len(value) <= MAX_CELLS):
        return None
    if not all(_is_row(row) and len(row) == len(value[0]) for row in value):
        return None
    is_small = 1 < len(value[0]) <= MAX_CELLS // len(value)
    return value if is_small and all(_is_cell(cell) for row in value for cell in row) else None


def _of_an_array(value: Any) -> Rows | None:
    is_one = is_array(value) and value.ndim == 2
    return value.tolist() if is_one and min(value.shape) > 1 and value.size <= MAX_CELLS else None


def _of_a_flat_board(value: Any, name: str) -> Rows | None:
    """Return the rows of a flat list that has nine cells of X and O, or is named as a board."""
    if not isinstance(value, list | tuple | str | dict) or len(value) not in (9, 16, 81):
        return None
    cells = list(value.values() if isinstance(value, dict) else value)
    if not all(map(_is_cell, cells)):
        return None
    has_marks = len(cells) == 9 and not _MARKS.isdisjoint(cells) and not isinstance(value, str)
    return squared(cells) if has_marks or _NAMES_OF_BOARDS.search(name) else None


def squared(cells: list[Any]) -> Rows:
    side = isqrt(len(cells))
    return [cells[row * side : (row + 1) * side] for row in range(side)]


def grid_in(value: Any, name: str) -> Rows | None:
    """Return the rows of a grid or a board as they are now, or None if the value is neither."""
    if not is_harmless(value):
        return None
    return _of_rows(value) or _of_an_array(value) or _of_a_flat_board(value, name)


def table_in(value: Any) -> Rows | None:
    """Return the rows of a dict of dicts that has a cell for every pair of its keys, or None."""
    if not (isinstance(value, dict) and is_harmless(value) and 1 < len(value) ** 2 <= MAX_CELLS):
        return None
    for key, row in value.items():
        is_a_row = isinstance(row, dict) and is_harmless(row) and len(row) == len(value)
        if not (is_a_row and is_plain(key) and all(map(is_plain, row))):
            return None
    if any(row.keys() != value.keys() for row in value.values()):
        return None
    rows = rows_by_key(value, list(value))
    return rows if all(_is_cell(cell) for row in rows for cell in row) else None


def rows_by_key(table: dict[Any, Any], keys: list[Any]) -> Rows:
    return [[*map(table.get(key, {}).get, keys)] for key in keys]
