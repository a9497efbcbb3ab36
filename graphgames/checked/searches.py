"""Backtracking, and branch and bound."""

from collections.abc import Callable
from fractions import Fraction

from graphgames.algorithms import assignment, mazes
from graphgames.algorithms import knapsack as packing
from graphgames.algorithms import queens as boards
from graphgames.algorithms import subsets as choosing
from graphgames.checked import runs
from graphgames.inputs import numbers
from graphgames.inputs.mazes import known_maze
from graphgames.support.errors import InputError, whole
from graphgames.support.progress import reported
from graphgames.support.recursion import room_for
from graphgames.support.text import brief, count

LARGEST_BOARD = 500
MOST_IN_A_SACK = 200_000
MOST_LETTERS = 22
ORDERS = ("depth", "breadth", "best")


@runs(mazes.solve_maze)
def solve_maze(maze: object) -> list[mazes.Cell] | None:
    """The cells of the first path that backtracking finds, or None if there is no way out."""
    known = known_maze(maze)
    with room_for(len(known.graph)):
        return mazes.solve_maze(known)


@runs(choosing.subsets)
def subsets(letters: str) -> list[str]:
    """Every subset of the letters, each in the order given.

    >>> subsets("ab")
    ['', 'b', 'a', 'ab']
    """
    letters = known_letters(letters)
    with reported(choosing.subsets, lambda v: count(len(v["found"]), "subset")):
        return choosing.subsets(letters)


def known_letters(letters: object) -> str:
    if not isinstance(letters, str):
        raise InputError(f'letters is {brief(letters)}. Give them as one string, such as "abc".')
    if len(letters) > MOST_LETTERS:
        raise InputError(
            f"{len(letters):,} letters have 2^{len(letters)} subsets, too many to list. "
            f"Give at most {MOST_LETTERS}."
        )
    return letters


@runs(boards.queens)
def queens(n: int) -> boards.Columns | None:
    """The first way to place n queens, as a column from 0 for each row, or None.

    >>> queens(4)
    (1, 3, 0, 2)
    """
    n = whole(n, "n", 1, LARGEST_BOARD)
    with room_for(n), reported(boards.queens, lambda _: "no solution yet"):
        return boards.queens(n)


@runs(boards.all_queens)
def all_queens(n: int) -> list[boards.Columns]:
    """Every way to place n queens, in lexicographic order."""
    n = whole(n, "n", 1, LARGEST_BOARD)
    with room_for(n), reported(boards.all_queens, lambda v: count(len(v["solutions"]), "solution")):
        return boards.all_queens(n)


@runs(packing.knapsack)
def knapsack(items: object, capacity: float, *, repeat: bool = True) -> packing.Packing:
    """The most valuable load of (weight, value) items. With `repeat`, each may be taken often.

    >>> knapsack([(2, 3), (3, 4), (5, 10)], 10)
    Packing(value=20, items=[(5, 10), (5, 10)], nodes=20)
    """
    return _pack(packing.knapsack, items, capacity, repeat)


@runs(packing.knapsack_with_bounds)
def knapsack_with_bounds(items: object, capacity: float, *, repeat: bool = True) -> packing.Packing:
    """As `knapsack`, but it prunes the loads that cannot beat the best so far."""
    return _pack(packing.knapsack_with_bounds, items, capacity, repeat)


def _pack(
    plain: Callable[..., packing.Packing], items: object, capacity: float, repeat: bool
) -> packing.Packing:
    given = numbers.items(items, repeat)
    room = numbers.exact(numbers.amount(capacity, "The capacity"))
    exact = [(numbers.exact(weight), numbers.exact(value)) for weight, value in given]
    depth = room // min(weight for weight, _ in exact) if repeat and exact else len(exact)
    if depth > MOST_IN_A_SACK:
        raise InputError(
            f"The sack could hold {brief(depth)} objects, and the search goes one call deeper for "
            f"each. Keep that under {MOST_IN_A_SACK:,}, with a smaller capacity or heavier items."
        )
    with (
        room_for(depth),
        reported(plain, lambda v: f"{v['nodes']:,} nodes, best {brief(v['most'])}"),
    ):
        best = plain(exact, room, repeat)
    as_given = dict(zip(exact, given, strict=True))
    load = [as_given[item] for item in best.items]
    is_decimal = any(isinstance(value, float) for _, value in load)
    total = Fraction(best.value)
    value = float(total) if is_decimal else sum(value for _, value in load)
    return packing.Packing(value, load, best.nodes)


@runs(assignment.assign)
def assign(costs: object, *, order: str = "best") -> assignment.Assignment:
    """The cheapest way to give each worker (row) a different job (column).

    `order` says which live node is taken next: "depth", "breadth" or "best" first.

    >>> assign([[1, 2], [1, 5]]).jobs
    (1, 0)
    """
    matrix = numbers.costs(costs)
    if order not in ORDERS:
        raise InputError(f'order is {order!r}. Choose "depth", "breadth" or "best".')
    with reported(assignment.assign, lambda v: f"{v['nodes']:,} nodes, best {brief(v['least'])}"):
        return assignment.assign(matrix, order)
