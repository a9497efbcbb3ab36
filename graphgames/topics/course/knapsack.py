"""The knapsack notebook's chart and exercise."""

import operator
from itertools import accumulate
from typing import Any

from graphgames.animation.drawing.chart import Chart
from graphgames.animation.player.movie import Figure
from graphgames.inputs import numbers
from graphgames.student_code.checking.answers import is_number, require
from graphgames.support.errors import InputError, whole
from graphgames.support.text import brief
from graphgames.topics.course.costs import sizes_up_to
from graphgames.topics.course.exercises import Draw, an_exercise, several
from graphgames.topics.knapsack import knapsack, knapsack_with_bounds
from graphgames.topics.knapsack.problem import greedy_value

MAX_LOADS = 60_000


def knapsack_cost(items: object, *, largest: int = 40) -> Figure:
    """Chart the nodes made with and without bounds, as the capacity grows."""
    sizes = sizes_up_to(largest)
    weights = [weight for weight, _ in numbers.items(items, repeat=True)]
    # The loads are the whole-number points of a simplex, which are at least as many as its volume.
    volumes = accumulate(
        (largest / w / (i + 1) for i, w in enumerate(sorted(weights))), operator.mul
    )
    if (loads := max(volumes, default=1)) > MAX_LOADS:
        raise InputError(
            f"A capacity of {largest} allows over {brief(int(loads))} loads, too many to count "
            "promptly. Try a smaller capacity, or fewer or heavier items."
        )
    series = {
        label: [search(items, capacity).nodes for capacity in sizes]
        for label, search in (("backtracking", knapsack), ("with bounds", knapsack_with_bounds))
    }
    return Figure(Chart("Filling the sack", "capacity, W", "nodes made", sizes, series, log=True))


@an_exercise
def _greed_loses(answer: Any, draw: Draw) -> str:
    given, capacity = several(answer, "the items and the capacity, as in [(2, 3), (3, 4)], 6", 2)
    require(is_number(capacity), "Give the capacity too, after the list: ([(2, 3), (3, 4)], 6).")
    items, room = numbers.items(given, repeat=True), whole(capacity, "The capacity", 0, 50)
    best, greedy = knapsack_with_bounds(items, room).value, greedy_value(items, room)
    both = f"Greed gets ${brief(greedy)}, and the best load is worth ${brief(best)}."
    require(greedy < best - 1e-9, f"{both} Make the greedy choice waste some room.")
    return both
