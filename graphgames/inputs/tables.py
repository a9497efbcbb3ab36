"""Files of numbers: knapsack benchmarks and cost matrices."""

import os
import re
from pathlib import Path

from graphgames.algorithms.assignment import Costs
from graphgames.algorithms.knapsack import Item
from graphgames.errors import InputError
from graphgames.inputs.edge_list import rows
from graphgames.inputs.edges import bad_line
from graphgames.inputs.files import read_text
from graphgames.wording import count, shorten

_DECIMAL = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)(e[-+]?[0-9]{1,2})?|\+?inf(inity)?")
_KNAPSACK = 'A knapsack file has "n capacity" on its first line, then n lines of "value weight".'


def parse_number(text: str) -> float | None:
    """An int or a float, which may be infinite, or None if the text is neither."""
    text = text.strip().lower().replace("−", "-").replace("∞", "inf")
    if len(text) > 100 or not _DECIMAL.fullmatch(text):
        return None
    return int(text) if text.lstrip("+-").isdigit() else float(text)


def read_knapsack(path: str | os.PathLike[str]) -> tuple[list[Item], float]:
    """(items, capacity) from a benchmark file. Items come as (weight, value), unlike its lines."""
    (first, header), *body = _numbers(path, _KNAPSACK)
    origin = Path(path).name
    if len(header) != 2 or not isinstance(header[0], int):
        raise bad_line(origin, first, f"expected the number of items and the capacity. {_KNAPSACK}")
    size, capacity = header
    if body and len(body) == size + 1 and len(body[-1][1]) == size and {*body[-1][1]} <= {0, 1}:
        body.pop()  # some files end with their best choice, as a 0 or 1 for each item
    for line, row in body:
        if len(row) != 2:
            raise bad_line(origin, line, f"expected 2 numbers but found {len(row)}. {_KNAPSACK}")
    if len(body) != size:
        problem = f"this line promises {count(int(size), 'item')} but the file has {len(body):,}."
        raise bad_line(origin, first, f"{problem} {_KNAPSACK}")
    return [(weight, value) for _, (value, weight) in body], capacity


def read_costs(path: str | os.PathLike[str]) -> Costs:
    """A cost matrix from a file with a row of numbers for each worker. "inf" forbids a job."""
    table = _numbers(path, "Write a line of costs for each worker, with no names.")
    first, width = table[0][0], len(table[0][1])
    for line, row in table:
        if len(row) != width:
            problem = f"found {count(len(row), 'cost')}, but line {first} has {width}."
            raise bad_line(Path(path).name, line, f'{problem} Write "inf" for a forbidden job.')
    return [row for _, row in table]


def _numbers(path: str | os.PathLike[str], fix: str) -> list[tuple[int, list[float]]]:
    """Each line that holds anything, with its number."""
    table = []
    for row in rows(read_text(path), keep_gaps=True):
        numbers = []
        for column, cell in enumerate(row.names, 1):
            if (number := parse_number(cell)) is None:
                found = f'"{shorten(cell, 30)}"' if cell else "an empty cell"
                problem = f"expected a number in column {column} but found {found}. {fix}"
                raise bad_line(Path(path).name, row.number, problem)
            numbers.append(number)
        table.append((row.number, numbers))
    if not table:
        raise InputError(f"{Path(path).name} holds no numbers. {fix}")
    return table
