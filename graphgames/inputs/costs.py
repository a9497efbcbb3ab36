"""Cost matrices, with or without the names of the workers and the jobs."""

import math
import os
import re

from graphgames.algorithms.assignment import Costs
from graphgames.inputs.figures import Figures, drop_titles, is_figure, is_total, numbers_sheet
from graphgames.inputs.sheet import Sheet
from graphgames.wording import count

_SUMS = {"total", "totals", "sum", "min", "average", "mean"}
_WHO = re.compile(r"(worker|agent|person|employee|name|id|no)s?\b(?!.*[0-9])", re.IGNORECASE)


def read_costs(
    path: str | os.PathLike[str],
    *,
    header: bool | None = None,
    delimiter: str | None = None,
    decimal: str | None = None,
) -> Costs:
    """A row of costs for each worker, without any names. "inf" or a dash forbids a job."""
    sheet = numbers_sheet(path, delimiter, "Write a line of costs for each worker.")
    figures = Figures(sheet, decimal, forbids=True)
    drop_titles(sheet, keeps_header=True)
    if sheet.rows[0] == [str(len(sheet.rows) - 1)] and len(sheet.rows[1:] and sheet.rows[1]) > 1:
        sheet.drop(1)  # its size, as OR-Library gives it
    header = _has_header(sheet) if header is None else header
    if header and len(sheet.rows) == 1:
        raise sheet.fault(
            0, 'it has no rows of costs. Write a line for each worker, such as "9,2".'
        )
    words = [cell.casefold() for cell in sheet.rows[0]]
    if header and len(words) == 3 and words[1] in ("job", "task"):
        raise sheet.fault(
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
            raise sheet.fault(i, f'{problem} Write "inf" for a forbidden job.')
        if sheet.rows[i][0].casefold() in _SUMS or words[-1] in _SUMS:
            raise sheet.fault(i, "it has a total, which is not a cost. Delete that row or column.")
        costs.append([figures.at(i, c) for c in columns])
        if min(costs[-1]) == math.inf:
            raise sheet.fault(i, "it has no cost for any job. Give it one, or delete the line.")
    is_unnamed = columns[0] > 0 and not sheet.rows[-1][0] and sheet.rows[rows[0]][0]
    if is_unnamed and len(costs) > 2 and is_total(costs[-1], costs[:-1]):
        raise sheet.fault(rows[-1], "it has no name, and is the total of those above. Delete it.")
    return costs


def _counts(cells: list[str]) -> bool:
    return any(cells == [str(i + first) for i in range(len(cells))] for first in (0, 1))


def _has_header(sheet: Sheet) -> bool:
    first, body = sheet.rows[0], sheet.rows[1:]
    if not any(map(is_figure, first)) or (body and not first[0] and all(row[0] for row in body)):
        return True
    has_numbered_jobs = len(first) > 2 and _counts(first[1:]) and not is_figure(first[0])
    if has_numbered_jobs and (len(body) == len(first) - 1 or _counts([row[0] for row in body])):
        return True
    if _counts(first) and len(body) == len(first) > 2:
        raise sheet.fault(
            0,
            f'"{sheet.text(0)}" could be the numbers of the jobs, or their costs. '
            "Pass header=True to skip it, or header=False to keep it.",
        )
    return False


def _holds_names(sheet: Sheet, column: int, rows: range) -> bool:
    """A column of words; or the first, if the header shows that its numbers only name workers."""
    cells = [sheet.rows[i][column] for i in rows if column < len(sheet.rows[i])]
    if any(cells) and not any(is_figure(cell) or cell.casefold() == "x" for cell in cells):
        return len(rows) > 1 or column == 0
    if column or not rows[0]:
        return False
    first = sheet.rows[0]
    is_numbered = not is_figure(first[0]) and len(first) > 2 and _counts(first[1:])
    is_short = len(first) < len(sheet.rows[1]) and all(map(is_figure, sheet.rows[1]))
    return not first[0] or is_numbered or is_short or bool(_WHO.match(first[0]))
