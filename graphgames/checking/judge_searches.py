"""Judging the answers of backtracking searches, as `judge_graphs` does for graphs."""

from collections import Counter
from collections.abc import Mapping
from itertools import combinations
from math import isclose
from numbers import Integral
from typing import Any

from graphgames.checking.answers import each_once, is_nothing, is_number, items, part, require
from graphgames.checking.cases import Case
from graphgames.checking.judge_graphs import walk
from graphgames.drawing.problem_panels import attacks
from graphgames.support.text import brief, listed


def solve_maze(case: Case, expected: Any, got: Any) -> None:
    maze = case["maze"]
    path = walk(maze.graph, maze.start, maze.goal, expected is not None, got)
    twice = [cell for cell, times in Counter(path).items() if times > 1]
    require(not twice, f"Its path passes through {listed(twice, 1)} more than once.")


def subset_names(got: Any) -> list[str]:
    wanted = "a list of subsets, each a string"
    parts = (p if isinstance(p, str) else map(str, items(p, wanted)) for p in items(got, wanted))
    return ["".join(sorted(letters)) or "{}" for letters in parts]


def subsets(case: Case, expected: Any, got: Any) -> None:
    each_once(subset_names(got), subset_names(expected))


def choices(got: Any, wanted: str) -> tuple[Any, ...]:
    """A choice for each row: in order, or as pairs or a dict from row to choice."""
    found = items(got.items() if isinstance(got, Mapping) else got, wanted)
    if found and all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in found):
        found = [choice for _, choice in sorted(found)]
    else:
        found = items(got, wanted, in_order=True)
    require(all(isinstance(i, Integral) for i in found), f"It gives {brief(got)}. Give {wanted}.")
    return tuple(map(int, found))


def _placement(n: int, got: Any) -> tuple[int, ...]:
    columns = choices(got, "a column for each row")
    require(len(columns) == n, f"{brief(columns)} places {len(columns)} queens, not {n}.")
    require(
        set(columns) <= set(range(n)), f"{brief(columns)} is off the board. Columns count from 0."
    )
    for a, b in combinations(enumerate(columns), 2):
        line = "column" if a[1] == b[1] else "diagonal"
        require(
            not attacks(a, b), f"In {columns}, the queens in rows {a[0]} and {b[0]} share a {line}."
        )
    return columns


def queens(case: Case, expected: Any, got: Any) -> None:
    if is_nothing(got):
        require(expected is None, "It finds no solution, but there is one.")
    else:
        _placement(case["n"], got)


def all_queens(case: Case, expected: Any, got: Any) -> None:
    found = items(got, "a list of solutions")
    is_emptied = found and all(isinstance(columns, list) and not columns for columns in found)
    require(
        not is_emptied, "Its solutions are empty. Store a copy of the list, which goes on changing."
    )
    each_once([_placement(case["n"], columns) for columns in found], expected)


def number_and_list(got: Any, number: tuple[str, ...], sequence: str) -> tuple[Any, Any]:
    """A total, a solution, or both: by name, as a pair either way round, or alone."""
    if is_number(got):
        return got, None
    if part(got, *number) is not None:
        return part(got, *number), part(got, sequence)
    if isinstance(got, tuple | list) and len(got) == 2 and is_number(got[0]) != is_number(got[1]):
        return (got[0], got[1]) if is_number(got[0]) else (got[1], got[0])
    return None, items(got, f"the best {number[0]}, the {sequence}, or both") and got


def load_of(case: Case, load: Any) -> list[Any]:
    """A dict says how many there are of each item."""
    load = Counter(load).elements() if isinstance(load, Mapping) else load
    found = [
        tuple(item) if isinstance(item, list) else item for item in items(load, "a list of items")
    ]
    for item in found:
        require(item in case["items"], f"{brief(item)} is not one of the (weight, value) items.")
    return found


def knapsack(case: Case, expected: Any, got: Any) -> None:
    value, load = number_and_list(got, ("value",), "items")
    if load is not None:
        load = load_of(case, load)
        weight, worth = (sum(item[i] for item in load) for i in (0, 1))
        require(
            weight <= case["capacity"], f"Its load weighs {weight}, which is over the capacity."
        )
        over = Counter(load) - Counter(case["items"])
        require(case.get("repeat", True) or not over, f"It takes {listed(over)} too often.")
        require(value is None or isclose(value, worth), f"Its load is worth {worth}, not {value}.")
        value = worth
    again = " Each item may be taken any number of times." * case.get("repeat", True)
    best = f"It gives {brief(value)}, but the best load is worth {expected.value}."
    require(isclose(value, expected.value), best + again * (value < expected.value))


def assign(case: Case, expected: Any, got: Any) -> None:
    costs, (cost, jobs) = case["costs"], number_and_list(got, ("cost",), "jobs")
    if jobs is not None:
        jobs = choices(jobs, "a job for each worker")
        is_fair = sorted(jobs) == list(range(len(costs)))
        require(
            is_fair, f"{brief(jobs)} does not give each worker a different job, counted from 0."
        )
        total = sum(row[job] for row, job in zip(costs, jobs, strict=True))
        require(cost is None or isclose(cost, total), f"Its jobs cost {total}, not {cost}.")
        cost = total
    require(
        isclose(cost, expected.cost),
        f"It gives {brief(cost)}, but the least cost is {expected.cost}.",
    )
