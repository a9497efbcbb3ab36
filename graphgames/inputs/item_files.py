"""Knapsack files: the benchmark layout, and tables with a header."""

import os
import re

from graphgames.inputs import numbers
from graphgames.inputs.delimited_text import TITLE_ROWS, Sheet, counts_up
from graphgames.inputs.number_cells import (
    SUMS,
    NumberCells,
    drop_titles,
    is_figure,
    is_total,
    numbers_sheet,
)
from graphgames.inputs.numbers import Item
from graphgames.support.errors import InputError
from graphgames.support.options import option
from graphgames.support.text import count, shorten

_BENCHMARK = (
    'A knapsack file has "n capacity" on its first line and then n lines of "value weight", '
    'or n, then n lines of "number value weight" and then the capacity, '
    'or else a header with "weight" and "value".'
)
_WEIGHT = re.compile(r"weights?\b|wt\b|w$|size\b|mass\b")
_VALUE = re.compile(r"values?\b|val\b|v$|profits?\b|price\b|worth\b|benefit\b")
_CAPACITY = re.compile(r"\W*(max\w* weight|capacity|limit)\b", re.IGNORECASE)
_AMOUNT = re.compile(r"(?<!\w)((?<=[\s:=])-)?\.?[0-9][0-9.,]*( [0-9]{3}\b)*([eE][-+]?[0-9]+)?")
_MORE_OF_IT = re.compile(r" ?(k|thousand|million)\b|[ /:^*x×]+[0-9]| ?[a-z]+ [0-9]")
_UNIT_NAMES = (
    "mg milligram, g gr gram gramme, kg kilo kilogram kilogramme, t ton tonne, oz ounce, lb pound, "
    "st stone, ml millilitre milliliter, l litre liter, gal gallon, m3, cm3, mm, cm, "
    "m metre meter, byte, kb, mb, gb, tb, sec second, min minute, h hr hour, day"
)
_UNITS = {name: unit.split()[0] for unit in _UNIT_NAMES.split(",") for name in unit.split()}


def read_knapsack(
    path: str | os.PathLike[str],
    *,
    capacity: float | None = None,
    delimiter: str | None = None,
    decimal: str | None = None,
) -> tuple[list[Item], float]:
    """Read (items, capacity), where an item is (weight, value). `capacity` overrides the file's."""
    sheet = numbers_sheet(path, delimiter, _BENCHMARK)
    figures = NumberCells(sheet, decimal)
    for top, row in enumerate(sheet.rows[:TITLE_ROWS]):
        words = [re.sub(r"^item[ _]|_", " ", cell.casefold()).strip() for cell in row]
        columns = [[c for c, word in enumerate(words) if p.match(word)] for p in (_WEIGHT, _VALUE)]
        if all(columns):
            if max(map(len, columns)) > 1:
                raise sheet.error(top, "it has two weight or two value columns. Rename one.")
            weight, value = columns[0][0], columns[1][0]
            items, found, said = _under_a_header(sheet, figures, top, weight, value)
            if capacity is None:
                _check_units(sheet, top, row[weight], said)
            break
    else:
        items, found = _benchmark(sheet, figures)
    if capacity is None and found is None:
        raise InputError(
            f"{sheet.origin} gives no capacity. Pass {option('capacity', 10)}, "
            f'or add a line "capacity{sheet.delimiter}10".'
        )
    return items, numbers.amount(found if capacity is None else capacity, "The capacity")


def _under_a_header(
    sheet: Sheet, figures: NumberCells, top: int, weight: int, value: int
) -> tuple[list[Item], float | None, list[str]]:
    """Return the items, the capacity, and the headings, rows or comments that give it."""
    items: list[Item] = []
    found = []
    column = next((c for c, cell in enumerate(sheet.rows[top]) if _CAPACITY.match(cell)), None)
    said = [] if column is None else [sheet.rows[top][column]]
    for comment in filter(_gives_capacity, sheet.comments):
        found.append(_capacity(comment, figures, 0))
        said.append(comment)
    for i, row in enumerate(sheet.rows):
        text = " ".join(sorted(row, key=is_figure)).strip()
        is_item = i > top and all(c < len(row) and is_figure(row[c]) for c in (weight, value))
        if i != top and not is_item and _gives_capacity(text):
            found.append(_capacity(text, figures, i))
            said.append(text)
        elif i > top and row != sheet.rows[top] and SUMS.isdisjoint(map(str.casefold, row)):
            if len(row) > len(sheet.rows[top]):
                raise sheet.error(
                    i,
                    "it has more cells than the header. Put a cell with a comma in double quotes.",
                )
            item = figures.at(i, weight), figures.at(i, value)
            if not row[0] and len(items) > 1 and is_total(item, items):
                raise sheet.error(
                    i, "it has no name, and is the sum of those above. Name it, or delete it."
                )
            items.append(item)
            if column is not None and column < len(row) and row[column]:
                found.append(figures.at(i, column))
    if len(set(found)) > 1:
        raise InputError(f"{sheet.origin} gives more than one capacity. Keep just one.")
    return items, found[0] if found else None, said


def _gives_capacity(text: str) -> bool:
    return bool(_CAPACITY.match(text) and _AMOUNT.search(text))


def _capacity(text: str, figures: NumberCells, row: int) -> float:
    amount = next(_AMOUNT.finditer(text))
    if _MORE_OF_IT.match(text.casefold(), amount.end()):
        raise InputError(
            f'{figures.sheet.origin}: "{shorten(text, 60)}" does not give the capacity as one '
            'plain number. Write it as "capacity: 1500".'
        )
    return figures.parse(amount[0].rstrip(".,"), row, 0)


def _units(text: str) -> set[str]:
    words = re.findall("[a-z']+3?", text.casefold().replace("³", "3"))
    return {_UNITS[name] for word in words if (name := word.removesuffix("s")) in _UNITS}


def _check_units(sheet: Sheet, top: int, heading: str, said: list[str]) -> None:
    """Refuse a capacity whose unit differs from that of the weights.

    The weights' unit may be in their heading, in a column of its own, or in a title.
    """
    header, titles = sheet.rows[top], [*sheet.comments, *map(" ".join, sheet.rows[:top])]
    places = header.copy() if sheet.delimiter == " " else [heading]  # spaces part "weight (g)"
    places += [title for title in titles if re.search(r"(?i)weights (are )?in\b", title)]
    for c, word in enumerate(header):
        if word.casefold() in ("unit", "units"):
            places += [row[c] for row in sheet.rows[top + 1 :] if c < len(row)]
    of_items = _units(" ".join(places))
    for of_sack in map(_units, said):
        if of_sack and (others := of_items - of_sack):
            raise sheet.error(
                top,
                f"the units differ: the weights are in {min(others)}, but the capacity is in "
                f"{min(of_sack)}. Give the capacity in {min(others)}, in the file or with "
                f"{option('capacity')}.",
            )


def _benchmark(sheet: Sheet, figures: NumberCells) -> tuple[list[Item], float]:
    """Read the count and the capacity, and then each item's value and weight."""
    drop_titles(sheet)
    rows = sheet.rows
    size_of_first = len(rows[1]) if rows[1:] else 0
    width = 3 if size_of_first == 3 and counts_up([r[0] for r in rows if len(r) == 3]) else 2
    if width == 3 and len(rows[0]) == len(rows[-1]) == 1:  # as Pisinger's generator writes it
        rows[0] += rows.pop()
    size, *rest = (figures.at(0, c, _BENCHMARK) for c in range(len(sheet.rows[0])))
    if len(rest) != 1 or not isinstance(size, int):
        raise sheet.error(0, f"expected the number of items and the capacity. {_BENCHMARK}")
    body = sheet.rows[1:]
    if body and len(body) == size + 1 and len(body[-1]) == size and {*body[-1]} <= {"0", "1"}:
        body.pop()  # some files end with their best choice, as a 0 or 1 for each item
    for i, row in enumerate(body, 1):
        if len(row) != width:
            raise sheet.error(i, f"expected {width} numbers but found {len(row)}. {_BENCHMARK}")
    if len(body) != size:
        problem = f"this line promises {count(size, 'item')} but the file has {len(body):,}."
        raise sheet.error(0, f"{problem} {_BENCHMARK}")
    said = " ".join(sheet.comments).casefold()
    w = int(not re.search(r"weights?\W+(value|profit)", said))  # a comment may put the weight first
    weight, value = width - 2 + w, width - 1 - w
    return [(figures.at(i, weight), figures.at(i, value)) for i in range(1, size + 1)], rest[0]
