"""The numbers in a sheet, with decimal points or commas, and perhaps grouped in thousands."""

import math
import os
import re
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from graphgames.inputs.delimited_text import (
    AMBIGUOUS_NUMBER,
    CURRENCY,
    OTHER_MARK,
    TITLE_ROWS,
    Sheet,
    bare_number,
    decimal_mark,
    is_numeric,
    parse_formatted_number,
    read_sheet,
)
from graphgames.inputs.files import read_text
from graphgames.support.errors import InputError
from graphgames.support.text import shorten

SUMS = {"total", "totals", "sum", "average", "mean"}  # labels of a row that sums up the others
_FORBIDDEN = {"-", "–", "—", "x"}
_NOT_NAMES = {"-", "–", "—", "nan", "n/a", "null", "?"}


def is_figure(cell: str) -> bool:
    """Return whether a cell stands where a number should.

    A spreadsheet's error or a time counts, so that it is reported and not taken for a name.
    """
    return (
        is_numeric(cell.strip(CURRENCY))
        or cell.casefold() in _NOT_NAMES
        or bool(re.match(r"#|[0-9]+:[0-9]", cell))
    )


class NumberCells:
    """A reader of the numbers in a sheet, whose errors name the cell.

    The sheet's other numbers settle whether 1,234 has a decimal comma, or else `decimal` must. With
    `forbids`, a dash or an x stands for an infinite cost.
    """

    def __init__(self, sheet: Sheet, decimal: str | None, forbids: bool = False) -> None:
        if decimal not in (None, ".", ","):
            raise InputError(f'decimal is {decimal!r}. Choose "." or ",".')
        self.sheet, self.forbids = sheet, forbids
        self.decimal = decimal or decimal_mark(chain.from_iterable(sheet.rows), sheet.delimiter)

    def at(self, row: int, column: int, fix: str = "") -> float:
        cells = self.sheet.rows[row]
        return self.parse(cells[column] if column < len(cells) else "", row, column, fix)

    def parse(self, cell: str, row: int, column: int, fix: str = "") -> float:
        text = bare_number(cell)
        if self.forbids and text.casefold() in _FORBIDDEN:
            return math.inf
        if (number := parse_formatted_number(text, self.decimal)) is not None:
            return number
        if self.decimal is None and AMBIGUOUS_NUMBER.fullmatch(text):
            mark = text[-4]
            answers = {
                f"{float(text.replace(',', '.')):g}": {"decimal": mark},
                text.replace(mark, ""): {"decimal": OTHER_MARK[mark]},
            }
            doubt = f'"{text}" could be a decimal or be in thousands.'
            raise self.sheet.question(row, doubt, answers)
        found = f'"{shorten(cell, 30)}"' if cell else "an empty cell"
        fix = fix or (
            'Write a cost, or "inf" for a forbidden job.' if self.forbids else "Put one there."
        )
        raise self.sheet.error(
            row, f"expected a number in column {column + 1} but found {found}. {fix}"
        )


def numbers_sheet(path: str | os.PathLike[str], delimiter: str | None, fix: str) -> Sheet:
    text = read_text(path)
    sheet = read_sheet(text, Path(path).name, delimiter)
    if not sheet.rows:
        raise InputError(f"{sheet.origin} holds no numbers. {fix}")
    return sheet


def drop_titles(sheet: Sheet, keeps_header: bool = False) -> None:
    """Drop the lines of words above the numbers, except perhaps a last that could be a header."""
    rows = sheet.rows
    wordy = (len(row) == 1 or not any(map(is_figure, row[:2])) for row in rows[:TITLE_ROWS])
    top = next((i for i, is_wordy in enumerate(wordy) if not is_wordy or is_figure(rows[i][0])), 0)
    is_heading = keeps_header and top and len(rows[top - 1]) >= max(2, len(rows[top]) - 1)
    sheet.drop(top - bool(is_heading))


def is_total(row: Sequence[float], rows: Sequence[Sequence[float]]) -> bool:
    """Return whether `row` is the sum of `rows`, column by column."""
    sums = map(sum, zip(*rows, strict=True))
    return all(math.isclose(a, b) for a, b in zip(row, sums, strict=True))
