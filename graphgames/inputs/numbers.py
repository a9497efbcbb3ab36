"""Checking items, capacities, costs and sizes."""

import math
import sys
from collections.abc import Iterable, Mapping, Set
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Real
from string import ascii_lowercase
from typing import Any

import networkx as nx

from graphgames.support.errors import InputError, check_switch, option
from graphgames.support.text import brief, count, listed

LARGEST = sys.float_info.max
Item = tuple[float, float]  # its weight and its value
Matrix = list[list[float]]


def real(value: Any, place: str) -> Any:
    """Convert a number of any type to a plain int, float or Fraction."""
    if isinstance(value, bool) or not isinstance(value, Real | Decimal) or value != value:
        shown = f'the text "{brief(value)}"' if isinstance(value, str) else brief(value)
        raise InputError(f"{place} is {shown}, which is not a number. Put a number there.")
    if isinstance(value, int | Fraction) and not -LARGEST <= value <= LARGEST:
        raise InputError(f"{place} is {brief(value)}, which is too large. Keep it under 1e308.")
    if isinstance(value, Integral):
        return int(value)
    return value if isinstance(value, Fraction) else float(value)


def amount(value: Any, place: str) -> Any:
    """Convert a number as `real` does, and check that it is finite and not negative."""
    number = real(value, place)
    if not 0 <= number < math.inf:
        kind = "negative" if number < 0 else "infinite"
        raise InputError(
            f"{place} is {brief(number)}, but cannot be {kind}. Give a finite number, 0 or more."
        )
    return number


def exact(number: float) -> Any:
    """Return the decimal that was written, so that 0.1 and 0.2 fit in 0.3. Small ints stay ints."""
    return number if isinstance(number, int) and number < 2**24 else Fraction(str(number))


def items(given: object, repeat: object) -> list[Item]:
    """Check a knapsack's items, and return them as (weight, value) pairs."""
    check_switch(repeat, "repeat")
    checked = []
    for number, item in enumerate(_rows(given, "items", "[(2, 3), (5, 10)]"), 1):
        if len(item) != 2:
            raise InputError(f"Item {number} is {brief(item)}. Write an item as (weight, value).")
        weight = amount(item[0], f"The weight of item {number}")
        value = amount(item[1], f"The value of item {number}")
        if repeat and weight == 0 < value:
            raise InputError(
                f"Item {number} weighs nothing and is worth {brief(value)}, so taking it again and "
                f"again has no best. Give it a weight, or pass {option('repeat', False)}."
            )
        if weight or not repeat:  # otherwise it is nothing at all, and could be added for ever
            checked.append((weight, value))
    return checked


def costs(given: object) -> Matrix:
    """Check that a cost matrix allows some assignment, and return it as lists."""
    rows = _rows(given, "costs", "[[1, 2], [3, 4]]")
    if not rows:
        raise InputError("The cost matrix has no rows. Give it one for each worker.")
    for worker, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise InputError(
                f"costs[{worker}] has {count(len(row), 'cost')} but costs[0] has {len(rows[0])}. "
                'Give every worker a cost for every job, with float("inf") for a forbidden one.'
            )
        rows[worker] = [real(cost, f"costs[{worker}][{job}]") for job, cost in enumerate(row)]
        if -math.inf in row:
            raise InputError(f"costs[{worker}] holds minus infinity. Give a finite cost instead.")
    if not rows[0]:
        raise InputError("The cost matrix has no columns. Give it one for each job.")
    _check_feasible(rows)
    return rows


def _rows(given: object, what: str, example: str) -> list[list[Any]]:
    def is_sequence(value: object) -> bool:
        return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping | Set)

    rows: list[Any] = list(given) if isinstance(given, Iterable) and is_sequence(given) else [given]
    if not all(map(is_sequence, rows)):
        raise InputError(f"{what} must be a list of rows such as {example}, not {brief(given)}.")
    return [list(row) for row in rows]


def _check_feasible(rows: Matrix) -> None:
    """Look for a matching, since the search could take n! steps to find that there is none."""
    if not any(math.inf in row for row in rows):
        return
    workers = range(len(rows))
    allowed: nx.Graph[Any] = nx.empty_graph(workers)
    allowed.add_edges_from(
        (w, (j,)) for w in workers for j, c in enumerate(rows[w]) if c < math.inf
    )
    matching = nx.bipartite.maximum_matching(allowed, workers)
    if len(rows) > len(rows[0]):
        if left := [job for job in range(len(rows[0])) if (job,) not in matching]:
            raise InputError(
                f"No assignment exists: job {left[0]} is left with no worker who may do it. "
                "Make another of that column's costs finite."
            )
        return
    stuck = [w for w in workers if w not in matching][:1]
    for worker in stuck:  # and those who hold the jobs that the stuck ones could do
        stuck += [matching[job] for job in allowed[worker] if matching[job] not in stuck]
    named = listed([_worker(row) for row in sorted(stuck)])
    if len(stuck) == 1:
        raise InputError(
            f"No assignment exists: every job is forbidden to worker {named}. "
            "Make one of that row's costs finite."
        )
    if stuck:
        raise InputError(
            f"No assignment exists: the {len(stuck)} workers {named} may do only "
            f"{count(len(stuck) - 1, 'job')}. Make another of their costs finite."
        )


def _worker(row: int) -> str:
    """Name a worker by the letter that pictures use, and by its row of the matrix."""
    return f"{ascii_lowercase[row]} (costs[{row}])" if row < 26 else f"costs[{row}]"
