"""The knapsack problem, by solving each subproblem just once."""

from dataclasses import dataclass

Item = tuple[int, float]  # its weight and its value


@dataclass(frozen=True)
class Tabled:
    """table[i][room] is the best value of a load from the first i items that fits in that room."""

    value: float
    items: list[Item]
    table: list[list[float]]


def knapsack_table(items: list[Item], capacity: int, repeat: bool) -> Tabled:
    """Each cell is the better of leaving its item out and putting it in."""
    table: list[list[float]] = [[0] * (capacity + 1)]
    for weight, worth in items:
        above, row = table[-1], table[-1].copy()
        table.append(row)
        rest = row if repeat else above
        for room in range(weight, capacity + 1):
            row[room] = max(above[room], rest[room - weight] + worth)  # out or in?
    load = []
    i, room = len(items), capacity
    while i > 0:
        if table[i][room] == table[i - 1][room]:  # was it left out?
            i -= 1
        else:
            load.append(items[i - 1])
            i, room = i if repeat else i - 1, room - items[i - 1][0]
    return Tabled(table[-1][capacity], load[::-1], table)
