"""The numbers in a sheet, with decimal points or commas, and perhaps grouped in thousands."""

import math
import os
import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from graphgames.inputs.delimited_text import TITLE_ROWS, Sheet, is_numeric, parse_number, read_sheet
from graphgames.inputs.files import read_text
from graphgames.support.errors import InputError
from graphgames.support.text import shorten

_FORBIDDEN = {"-", "–", "—", "x"}
_NOT_NAMES = {"-", "–", "—", "nan", "n/a", "null", "?"}
_OTHER_MARK = {".": ",", ",": "."}
_CURRENCY = "$€£¥ "
_IN_DOUBT = re.compile(r"[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}")


def is_figure(cell: str) -> bool:
    """A spreadsheet's error or a time counts, so that it is reported and not taken for a name."""
    return (
        is_numeric(cell.strip(_CURRENCY))
        or cell.casefold() in _NOT_NAMES
        or bool(re.match(r"#|[0-9]+:[0-9]", cell))
    )


class Figures:
    """The other numbers settle whether 1,234 has a decimal comma, or else the caller must."""

    def __init__(self, sheet: Sheet, decimal: str | None, forbids: bool = False) -> None:
        if decimal not in (None, ".", ","):
            raise InputError(f'decimal is {decimal!r}. Choose "." or ",".')
        self.sheet, self.forbids = sheet, forbids
        cells = [c.strip(_CURRENCY) for row in sheet.rows for c in row if "," in c or "." in c]
        cells = [*filter(is_numeric, cells)]
        marks = {_decimal_mark(cell) for cell in cells if not _IN_DOUBT.fullmatch(cell)}
        if not marks and not any("," in cell for cell in cells) and sheet.delimiter != ";":
            marks = {"."}
        self.decimal = decimal or (marks.pop() if len(marks) == 1 else None)

    def at(self, row: int, column: int, fix: str = "") -> float:
        cells = self.sheet.rows[row]
        return self.parse(cells[column] if column < len(cells) else "", row, column, fix)

    def parse(self, cell: str, row: int, column: int, fix: str = "") -> float:
        text = unicodedata.normalize("NFKC", cell).strip(_CURRENCY)
        if self.forbids and text.casefold() in _FORBIDDEN:
            return math.inf
        if self.decimal is None and _IN_DOUBT.fullmatch(text):
            raise self.sheet.question(
                row,
                f'"{text}" could be a decimal or be in thousands.',
                {
                    f"{float(text.replace(',', '.')):g}": {"decimal": text[-4]},
                    re.sub("[.,]", "", text): {"decimal": _OTHER_MARK[text[-4]]},
                },
            )
        mark = self.decimal or _decimal_mark(text)
        group = _OTHER_MARK[mark]
        if re.fullmatch(rf"[-+−]?[0-9]{{1,3}}([{group} ][0-9]{{3}})+([{mark}][0-9]*)?", text):
            text = re.sub(f"[{group} ]", "", text)
        number = None if group in text else parse_number(text.replace(",", "."))
        if number is not None:
            return int(number) if abs(number) < 2**53 and number == int(number) else number
        found = f'"{shorten(cell, 30)}"' if cell else "an empty cell"
        fix = fix or (
            'Write a cost, or "inf" for a forbidden job.' if self.forbids else "Put one there."
        )
        raise self.sheet.error(
            row, f"expected a number in column {column + 1} but found {found}. {fix}"
        )


def _decimal_mark(text: str) -> str:
    """For a number that is in no doubt: its last mark, unless that comes twice."""
    last = "," if text.rfind(",") > text.rfind(".") else "."
    return last if text.count(last) < 2 else _OTHER_MARK[last]


def numbers_sheet(path: str | os.PathLike[str], delimiter: str | None, fix: str) -> Sheet:
    text = read_text(path)
    sheet = read_sheet(text, Path(path).name, delimiter)
    if not sheet.rows:
        raise InputError(f"{sheet.origin} holds no numbers. {fix}")
    return sheet


def drop_titles(sheet: Sheet, keeps_header: bool = False) -> None:
    """Lines of words above the numbers. The last stays if it is as wide as a header."""
    rows = sheet.rows
    wordy = (len(row) == 1 or not any(map(is_figure, row[:2])) for row in rows[:TITLE_ROWS])
    top = next((i for i, is_wordy in enumerate(wordy) if not is_wordy or is_figure(rows[i][0])), 0)
    is_heading = keeps_header and top and len(rows[top - 1]) >= max(2, len(rows[top]) - 1)
    sheet.drop(top - bool(is_heading))


def is_total(row: Sequence[float], rows: Sequence[Sequence[float]]) -> bool:
    sums = map(sum, zip(*rows, strict=True))
    return all(math.isclose(a, b) for a, b in zip(row, sums, strict=True))
