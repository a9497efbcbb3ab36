"""Knapsack files: the benchmark layout, and tables with a header."""

import os
import re

from graphgames.algorithms.knapsack import Item
from graphgames.errors import InputError
from graphgames.inputs import numbers
from graphgames.inputs.figures import Figures, drop_titles, is_figure, is_total, numbers_sheet
from graphgames.inputs.sheet import TITLE_ROWS, Sheet
from graphgames.wording import count

_BENCHMARK = (
    'A knapsack file has "n capacity" on its first line and then n lines of "value weight", '
    'or else a header with "weight" and "value".'
)
_WEIGHT = re.compile(r"weights?\b|wt\b|w$|size\b|mass\b")
_VALUE = re.compile(r"values?\b|val\b|v$|profits?\b|price\b|worth\b|benefit\b")
_CAPACITY = re.compile(r"\W*(max\w* weight|capacity|limit)\b[^0-9]*([0-9][0-9.,]*)?", re.IGNORECASE)
_SUMS = {"total", "totals", "sum", "average", "mean"}


def read_knapsack(
    path: str | os.PathLike[str],
    *,
    capacity: float | None = None,
    delimiter: str | None = None,
    decimal: str | None = None,
) -> tuple[list[Item], float]:
    """(items, capacity), where an item is (weight, value). `capacity` overrides the file's."""
    sheet = numbers_sheet(path, delimiter, _BENCHMARK)
    figures = Figures(sheet, decimal)
    for top, row in enumerate(sheet.rows[:TITLE_ROWS]):
        words = [re.sub(r"^item[ _]|_", " ", cell.casefold()).strip() for cell in row]
        columns = [[c for c, word in enumerate(words) if p.match(word)] for p in (_WEIGHT, _VALUE)]
        if all(columns):
            if max(map(len, columns)) > 1:
                raise sheet.fault(top, "it has two weight or two value columns. Rename one.")
            items, found = _under_a_header(sheet, figures, top, columns[0][0], columns[1][0])
            break
    else:
        items, found = _benchmark(sheet, figures)
    if capacity is None and found is None:
        raise InputError(
            f"{sheet.origin} gives no capacity. Pass capacity=10, "
            f'or add a line "capacity{sheet.delimiter}10".'
        )
    return items, numbers.amount(found if capacity is None else capacity, "The capacity")


def _under_a_header(
    sheet: Sheet, figures: Figures, top: int, weight: int, value: int
) -> tuple[list[Item], float | None]:
    """The capacity may be a column, a row or a comment."""
    items: list[Item] = []
    found = []
    column = next((c for c, cell in enumerate(sheet.rows[top]) if _CAPACITY.match(cell)), None)
    for comment in filter(None, map(_CAPACITY.match, sheet.comments)):
        found += [figures.parse(comment[2], 0, 0)] if comment[2] else []
    for i, row in enumerate(sheet.rows):
        said = _CAPACITY.match(" ".join(sorted(row, key=is_figure)).strip())
        if said and said[2] and i != top:
            found.append(figures.parse(said[2].rstrip(".,"), i, 0))
        elif i > top and row != sheet.rows[top] and _SUMS.isdisjoint(map(str.casefold, row)):
            if len(row) > len(sheet.rows[top]):
                raise sheet.fault(
                    i,
                    "it has more cells than the header. Put a cell with a comma in double quotes.",
                )
            item = figures.at(i, weight), figures.at(i, value)
            if not row[0] and len(items) > 1 and is_total(item, items):
                raise sheet.fault(
                    i, "it has no name, and is the sum of those above. Name it, or delete it."
                )
            items.append(item)
            if column is not None and column < len(row) and row[column]:
                found.append(figures.at(i, column))
    if len(set(found)) > 1:
        raise InputError(f"{sheet.origin} gives more than one capacity. Keep just one.")
    return items, found[0] if found else None


def _benchmark(sheet: Sheet, figures: Figures) -> tuple[list[Item], float]:
    drop_titles(sheet)
    size, *rest = (figures.at(0, c, _BENCHMARK) for c in range(len(sheet.rows[0])))
    if len(rest) != 1 or not isinstance(size, int):
        raise sheet.fault(0, f"expected the number of items and the capacity. {_BENCHMARK}")
    body = sheet.rows[1:]
    if body and len(body) == size + 1 and len(body[-1]) == size and {*body[-1]} <= {"0", "1"}:
        body.pop()  # some files end with their best choice, as a 0 or 1 for each item
    for i, row in enumerate(body, 1):
        if len(row) != 2:
            raise sheet.fault(i, f"expected 2 numbers but found {len(row)}. {_BENCHMARK}")
    if len(body) != size:
        problem = f"this line promises {count(size, 'item')} but the file has {len(body):,}."
        raise sheet.fault(0, f"{problem} {_BENCHMARK}")
    said = " ".join(sheet.comments).casefold()
    w = int(not re.search(r"weights?\W+(value|profit)", said))  # a comment may put the weight first
    return [(figures.at(i, w), figures.at(i, 1 - w)) for i in range(1, size + 1)], rest[0]
