"""The knapsack, by a table."""

from typing import Any

from graphgames.algorithms import knapsack_table as plain
from graphgames.animation.story.topic import Exam, declare
from graphgames.inputs.kinds import Amount, Items
from graphgames.inputs.numbers import exact
from graphgames.inputs.random_inputs import StableRandom
from graphgames.support.errors import InputError
from graphgames.support.text import amount, brief
from graphgames.topics.knapsack import REPEAT
from graphgames.topics.knapsack.judge import WITH_A_TABLE
from graphgames.topics.knapsack.problem import greedy_value
from graphgames.topics.knapsack_table.story import KnapsackTable, row_names
from graphgames.topics.problems import Algorithm, Problem, Run

MAX_CELLS = 10_000_000


def _greed_loses(algorithm: Algorithm, rng: StableRandom) -> Problem | None:
    items, capacity = Items().random(rng, {}), rng.number(8, 10)
    if greedy_value(items, capacity) == algorithm(items, capacity).value:
        return None
    return _pose(Run(algorithm, items, capacity))


def _pose(run: Run) -> Problem:
    found, names = run.result, row_names(run.case["items"])
    facts = (
        f"A sack holds {len(found.table[0]) - 1} oz, and there is "
        f"{'any number' if run.case['repeat'] else 'one'} of each object."
    )
    rows = {f"{i}. {names[i]}": [*map(amount, found.table[i])] for i in range(1, len(names))}
    weights = ", ".join(brief(weight) for weight, _ in found.items) or "none"
    return Problem(
        "The knapsack's table",
        f"{facts} Fill in the table, and read the best load back from it.",
        "A cell is the best value that fits in its column's room, from the objects down to its "
        "row. When reading back, leave an object out if the cell above is as good.",
        None,
        run,
        {"The weight of each object in that load, in the rows' order and without “oz”": weights},
        [*map(str, range(len(found.table[0])))],
        rows,
        room=10,
        facts=facts,
    )


@declare(
    plain.knapsack_table,
    inputs={"items": Items(), "capacity": Amount(), "repeat": REPEAT},
    story=KnapsackTable,
    judge=WITH_A_TABLE,
    exam=Exam(_greed_loses, _pose),
    example="[(2, 3), (3, 4), (5, 10)], 8, True",
    progress=lambda v: f"row {len(v['table']) - 1:,} of {len(v['items']):,}",
)
def knapsack_table(items: list[Any], capacity: float, repeat: bool) -> plain.Tabled:
    """Do as `knapsack` does, for whole weights, by filling in a table of every subproblem.

    >>> knapsack_table([(2, 3), (3, 4)], 4, repeat=False).table
    [[0, 0, 0, 0, 0], [0, 0, 3, 3, 3], [0, 0, 3, 4, 4]]
    """
    if uneven := [weight for weight, _ in items if weight % 1]:
        raise InputError(
            "A table has a column for each whole weight, but one object weighs "
            f"{brief(uneven[0])}. Use a smaller unit, or gg.knapsack_with_bounds."
        )
    if (cells := (len(items) + 1) * (int(capacity) + 1)) > MAX_CELLS:
        raise InputError(
            f"The table would have {brief(cells)} cells, since it has a column for each room up to "
            f"the capacity, and the limit is {MAX_CELLS:,}. Use a larger unit of weight, or "
            "gg.knapsack_with_bounds, whose work does not grow with the capacity's digits."
        )
    if all(isinstance(worth, int) for _, worth in items):
        return plain.knapsack_table([(int(w), v) for w, v in items], int(capacity), repeat)
    found = plain.knapsack_table([(int(w), exact(v)) for w, v in items], int(capacity), repeat)
    load = [(weight, float(worth)) for weight, worth in found.items]
    return plain.Tabled(float(found.value), load, [[*map(float, row)] for row in found.table])
