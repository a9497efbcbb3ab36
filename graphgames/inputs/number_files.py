"""Files of numbers: cost matrices, and a knapsack's items and capacity.

Either may have titles, names and a header, and numbers with decimal commas or thousands marks.
"""

import math
import os
import re
from collections.abc import Sequence
from itertools import chain, takewhile
from pathlib import Path

from graphgames.inputs import numbers
from graphgames.inputs.delimited_text import (
    AMBIGUOUS_NUMBER,
    CURRENCY,
    OTHER_MARK,
    TITLE_ROWS,
    Sheet,
    bare_number,
    counts_up,
    decimal_mark,
    is_numeric,
    parse_formatted_number,
    parse_number,
    read_sheet,
)
from graphgames.inputs.files import read_text
from graphgames.inputs.numbers import Item, Matrix
from graphgames.support.errors import InputError, UnclearError, option
from graphgames.support.text import count, shorten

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


_COST_SUMS = {*SUMS, "min"}
_HEADER_OR_COSTS = {"a header": {"header": True}, "a row of costs": {"header": False}}
_WHO = re.compile(r"(worker|agent|person|employee|name|id|no|row|index)s?\b(?!.*[0-9])", re.I)
_SERIAL_NUMBER = re.compile(r"(.*[ _])?(id|no|nr|number|#)\.?", re.IGNORECASE)
# What a header may have in its corner, above the workers' names and beside the jobs'.
_CORNER = re.compile(
    r"(worker|agent|person|employee|staff|driver|machine|team|name|id|no|row|index|job|task|cost)"
    r"s?[.:]?( ?(id|name|no\.?|number))?|.*\w ?[/\\] ?(job|task|worker)s?",
    re.IGNORECASE,
)
_NAME_AND_COST = re.compile(r"[\[({]++ ?-?[0-9.]+|[^:=]*+[:=] ?-?[0-9.]+")  # "[9" or "Ann: 9"
_COST_AND_MORE = re.compile(r"-?[0-9.]+ ?[^0-9\s]{1,4}")  # "7]" or "7 min"


def read_costs(
    path: str | os.PathLike[str],
    *,
    header: bool | None = None,
    delimiter: str | None = None,
    decimal: str | None = None,
) -> Matrix:
    """Read a row of costs for each worker, without any names. "inf" or a dash forbids a job."""
    sheet = numbers_sheet(path, delimiter, "Write a line of costs for each worker.")
    figures = NumberCells(sheet, decimal, forbids=True)
    if sheet.delimiter == " ":
        _join_numbered_names(sheet)
    drop_titles(sheet, keeps_header=True)
    _unwrap(sheet)
    if sheet.rows[0] == [str(len(sheet.rows) - 1)] and len(sheet.rows[1:] and sheet.rows[1]) > 1:
        sheet.drop(1)  # its size, as OR-Library gives it
    is_header_given = header is not None
    header = _has_header(sheet) if header is None else header
    if header and len(sheet.rows) == 1:
        raise sheet.error(
            0, 'it has no rows of costs. Write a line for each worker, such as "9,2".'
        )
    words = [cell.casefold() for cell in sheet.rows[0]]
    if header and len(words) == 3 and words[1] in ("job", "task"):
        raise sheet.error(
            0,
            "this has a row for each pair. Give it a row for each worker, "
            "and a column for each job.",
        )
    rows = range(bool(header), len(sheet.rows))
    widest = max((0, rows[0]), key=lambda i: len(sheet.rows[i]))
    width = len(sheet.rows[widest])
    columns = [c for c in range(width) if not _holds_names(sheet, c, rows)] or [0]
    costs = []
    for i in rows:
        if (short := width - len(sheet.rows[i])) < 0 or width - short <= columns[-1]:
            found = f"found {count(max(len(columns) - short, 0), 'cost')}"
            problem = f"{found}, but line {sheet.lines[widest]} has {len(columns)}."
            raise sheet.error(i, f'{problem} Write "inf" for a forbidden job.')
        if sheet.rows[i][0].casefold() in _COST_SUMS or words[-1] in _COST_SUMS:
            raise sheet.error(i, "it has a total, which is not a cost. Delete that row or column.")
        costs.append([figures.at(i, c) for c in columns])
        if min(costs[-1]) == math.inf:
            raise sheet.error(i, "it has no cost for any job. Give it one, or delete the line.")
    if not is_header_given and _may_number_the_workers(sheet, columns, rows):
        raise sheet.question(
            rows[0],
            f"column {columns[0] + 1} could be the numbers of the workers, or costs. "
            'If it numbers them, delete it, or write each name as one word, such as "W1".',
            {"a column of costs": {"header": header}},
        )
    is_unnamed = columns[0] > 0 and not sheet.rows[-1][0] and sheet.rows[rows[0]][0]
    if is_unnamed and len(costs) > 2 and is_total(costs[-1], costs[:-1]):
        raise sheet.error(rows[-1], "it has no name, and is the total of those above. Delete it.")
    return costs


def _unwrap(sheet: Sheet) -> None:
    """Rejoin rows that run over several lines, under a line with their size, as in OR-Library."""
    first = sheet.rows[0]
    if len(first) > 2 or not all(size.isdecimal() and 0 < len(size) < 6 for size in first):
        return
    rows, columns = int(first[0]), int(first[-1])
    numbered = zip(sheet.rows[1:], sheet.lines[1:], strict=True)
    cells = [(cell, line) for row, line in numbered for cell in row]
    is_plain = all(len(row) == len(first) for row in sheet.rows)  # then the first is costs too
    if len(cells) == rows * columns > 1 and not is_plain:
        starts = range(0, len(cells), columns)
        sheet.rows = [[cell for cell, _ in cells[at : at + columns]] for at in starts]
        sheet.lines = [cells[at][1] for at in starts]


def _is_cost(cell: str) -> bool:
    return is_figure(cell) or cell.casefold() == "x"


def _words(row: list[str]) -> list[str]:
    """Return the cells before a row's first cost."""
    return list(takewhile(lambda cell: not _is_cost(cell), row))


def _join_numbered_names(sheet: Sheet) -> None:
    """Make one cell of each "Worker 1", "Job 1" or "1.", which spaces do not set apart."""
    words = _words(sheet.rows[-1])
    size = len(words)
    named = [row for row in sheet.rows if _words(row) == words and len(row) > size + 1]
    numbers = [row[size] for row in named]
    is_marked = words or all(number.endswith(".") for number in numbers)
    is_a_series = len(named) > 1 or bool(_CORNER.fullmatch(" ".join(words)))
    if is_a_series and is_marked and counts_up([number.rstrip(".") for number in numbers]):
        for row in named:
            row[: size + 1] = [" ".join([*(words or ["worker"]), row[size]])]
    for row in sheet.rows[:TITLE_ROWS]:
        corner = len(row) % 2
        jobs, numbers = row[corner::2], row[corner + 1 :: 2]
        if len(jobs) > 1 and len(set(jobs)) == 1 and not _is_cost(jobs[0]) and counts_up(numbers):
            row[corner:] = [f"{jobs[0]} {number}" for number in numbers]


def _may_number_the_workers(sheet: Sheet, columns: list[int], rows: range) -> bool:
    """Return whether the first column of costs could be the workers' numbers instead."""
    cells = [sheet.rows[i][columns[0]] for i in rows]
    names = {tuple(sheet.rows[i][: columns[0]]) for i in rows}
    has_one_name = len(names) == 1 < len(rows) and any(min(names))
    if has_one_name and len(columns) == len(rows) + 1:
        return len(set(cells)) == len(cells) and all(map(str.isdecimal, cells))
    if len(columns) > len(rows) > 2 and counts_up(cells):
        return True
    heading_says_so = rows[0] and (
        _is_odd_one_out(sheet.rows[0]) or _CORNER.fullmatch(sheet.rows[0][0])
    )
    if heading_says_so and columns[0] == 0 and len(set(cells)) == len(cells):
        return all(map(str.isdecimal, cells))
    others = [sheet.rows[i][c] for i in rows for c in columns[1:]]
    return columns[0] == 0 and _may_be_labels(cells, others, len(columns) == len(rows) + 1, False)


def _is_odd_one_out(header: list[str]) -> bool:
    """Return whether the first heading stands before a series, as in "Truck,Job 1,Job 2"."""
    corner, *stems = (re.sub(r"([0-9]{1,9}|\b[A-Z])$", "", cell) for cell in header)
    return len(stems) > 1 and len(set(stems)) == 1 and corner != stems[0]


def _has_header(sheet: Sheet) -> bool:
    """Return whether the first row names the jobs. Ask if it could do that or hold costs."""
    first, body = sheet.rows[0], sheet.rows[1:]
    if not any(map(is_figure, first)):
        return True
    if body and not first[0] and all(row[0] for row in body):
        jobs, workers = first[1:], [row[0] for row in body]
        if (counts_up(jobs) and counts_up(workers)) or not all(map(_is_cost, jobs + workers)):
            return True
        raise sheet.question(
            0,
            f'"{sheet.text(0)}" could be the numbers of the jobs, with those of the workers '
            "down the side, or costs with the first one missing.",
            _HEADER_OR_COSTS,
        )
    is_dashed = first[0] in ("-", "–", "—") and len(body) > 1 < len(first) - 1
    if is_dashed and counts_up(first[1:]) and counts_up([row[0] for row in body]):
        raise _jobs_or_costs(sheet)
    has_names = not _is_cost(first[0])
    jobs, workers = first[has_names:], [row[0] for row in body]
    if not body or not all(map(is_figure, jobs)):
        return False
    is_square_without_it = len(body) == len(jobs)
    fits_a_header = counts_up(workers) or (is_square_without_it and len(jobs) > 2)
    if has_names and len(jobs) > 1 and counts_up(jobs) and fits_a_header:
        return True
    below = [cell for row in body for cell in row[has_names:]]
    signs_of_a_header = (
        _may_be_labels(jobs, below, is_square_without_it, has_names),
        bool(_CORNER.fullmatch(first[0])) and first[0] not in workers,
    )
    if any(signs_of_a_header) and not all(signs_of_a_header):
        raise _jobs_or_costs(sheet)
    return all(signs_of_a_header)


def _may_be_labels(cells: list[str], others: list[str], is_extra: bool, has_names: bool) -> bool:
    """Return whether a row or column of numbers looks more like 101, 102, 103 than like costs.

    It `is_extra` if the table is square without it. Less evidence is needed for a row in a table
    that `has_names`, since such a table usually has a header too.
    """
    if len(set(cells)) < max(2, len(cells)) or not all(
        c.isdecimal() and len(c) < 19 for c in cells
    ):
        return False
    labels = [int(cell) for cell in cells]
    costs = (cost for cost in map(parse_number, others) if cost is not None and cost < math.inf)
    least, costliest = min(labels), max(costs, default=math.inf)
    is_a_run = labels == list(range(least, least + len(labels)))
    if not is_extra:
        return (has_names or is_a_run) and least > max(3 * costliest, 99)
    if has_names:
        return is_a_run or least > costliest
    return (is_a_run and len(labels) > 2) or least > max(costliest, 99)


def _jobs_or_costs(sheet: Sheet) -> UnclearError:
    doubt = f'"{sheet.text(0)}" could be the numbers of the jobs, or their costs.'
    return sheet.question(0, doubt, _HEADER_OR_COSTS)


def _may_hide_costs(cells: list[str]) -> bool:
    """Return whether first cells may hold costs, as "Ann 9" and "9h" do, unlike "Worker 1"."""
    names, _, numbers = zip(*(cell.rpartition(" ") for cell in cells), strict=True)
    are_numbered = len(cells) > 1 and (len(set(names)) < len(names) or counts_up([*numbers]))
    are_names = are_numbered or any(map(_CORNER.fullmatch, names))
    is_run_on = not are_names and all(map(is_figure, numbers))
    units = {cell.lstrip("-0123456789. ") for cell in cells}
    has_a_unit = len(units) == 1 and all(map(_COST_AND_MORE.fullmatch, cells))
    return is_run_on or has_a_unit or all(map(_NAME_AND_COST.fullmatch, cells))


def _holds_names(sheet: Sheet, column: int, rows: range) -> bool:
    """Return whether a column holds words, or numbers that the header shows to name the workers."""
    cells = [sheet.rows[i][column] for i in rows if column < len(sheet.rows[i])]
    first, has_header = sheet.rows[0], rows[0] > 0
    is_words = any(cells) and not any(map(_is_cost, cells))
    if has_header and column < len(first) and _SERIAL_NUMBER.fullmatch(first[column]):
        return True
    if column:
        has_units = not has_header and all(map(_COST_AND_MORE.fullmatch, cells))
        return is_words and len(rows) > 1 and not has_units
    heading_says_so = has_header and bool(
        not first[0]
        or _WHO.match(first[0])
        or ((is_words or _is_odd_one_out(first)) and _CORNER.fullmatch(first[0]))
        or (not is_figure(first[0]) and len(first) > 2 and all(map(is_figure, first[1:])))
        or (len(first) < len(sheet.rows[1]) and all(map(is_figure, sheet.rows[1][1:])))
    )
    if is_words and not heading_says_so and _may_hide_costs(cells):
        raise sheet.error(
            rows[0],
            f'expected a name or a cost but found "{shorten(cells[0], 30)}", which could be both. '
            'Put each cost alone in its cell, or if it is all a name, write it as in "Van_9".',
        )
    return is_words or heading_says_so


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
