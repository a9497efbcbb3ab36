"""The knapsack, by filling in a table."""

from typing import Any

from graphgames.algorithms import knapsack_table as plain
from graphgames.algorithms.knapsack_table import Item, Tabled
from graphgames.animation.drawing.scene import LegendEntry, Panel
from graphgames.animation.story.steps import number_question, yes_no_question
from graphgames.animation.story.story import Story, at
from graphgames.animation.story.topic import Exam, declare
from graphgames.animation.story.views import GridView
from graphgames.inputs.kinds import Amount, Items
from graphgames.inputs.numbers import exact
from graphgames.inputs.random_inputs import StableRandom
from graphgames.support.errors import InputError, TooBigToDrawError
from graphgames.support.text import amount, brief
from graphgames.topics.knapsack import REPEAT, greedy_value
from graphgames.topics.knapsack.judge import WITH_A_TABLE
from graphgames.topics.knapsack.story import best_load, dollars, ounces
from graphgames.topics.problems import Algorithm, Problem, Run

MAX_CELLS_DRAWN = 1_500
Rows = list[list[float]]


def row_names(items: list[Item]) -> list[str]:
    return ["nothing", *(f"{ounces(weight)}, {dollars(worth)}" for weight, worth in items)]


class KnapsackTable(Story):
    """The story of filling in the table, and then reading the load back from it."""

    def __init__(self, items: list[Item], capacity: float, repeat: bool) -> None:
        super().__init__()
        self.items, self.capacity, self.repeat = items, int(capacity), repeat
        if (cells := (len(items) + 1) * (self.capacity + 1)) > MAX_CELLS_DRAWN:
            cause = (
                f"This table has {cells:,} cells, but a picture holds at most {MAX_CELLS_DRAWN:,}."
            )
            raise TooBigToDrawError(cause, "a smaller capacity")
        self.grid = GridView(self.log, row_names(items), [*map(str, range(self.capacity + 1))])
        self.rows_begun = 0

    def opening(self) -> None:
        for room in range(self.capacity + 1):
            self.grid.cell(0, room).write(0)
        often = "as often as you like" if self.repeat else "at most once"
        self.say(
            "A cell is the best value that fits in its column's room, using the objects down to "
            f"its row, each {often}. With no objects, that is $0."
        )

    def _begin_rows(self, last: int, table: Rows) -> None:
        """Copy down the cells where each new row's object does not fit.

        An object that fits nowhere has a row that no line of the code fills, so several may begin.
        """
        for i in range(self.rows_begun + 1, last + 1):
            weight = self.items[i - 1][0]
            cells = [self.grid.cell(i, room) for room in range(min(int(weight), self.capacity + 1))]
            for room, cell in enumerate(cells):
                cell.write(table[i][room])
            if cells:
                reason = f"Where the room is under {ounces(weight)}, this object does not fit,"
                self.say(reason, "so those cells are copied from above.", cells, "row")
        self.rows_begun = last

    @at("out or in?")
    def fill(self, table: Rows, room: int, weight: int, worth: float) -> None:
        i = len(table) - 1
        self._begin_rows(i, table)
        other = i if self.repeat else i - 1
        out, rest, best = table[i - 1][room], table[other][room - weight], table[i][room]
        cell, is_in = self.grid.cell(i, room), best > out
        if rest and self.may_ask(is_in):
            notes = [(min(out, rest + worth), "That is the worse of the two choices.")]
            self.ask(number_question("What goes in this cell?", best, [cell], notes))
        cell.write(best)
        sources = [self.grid.cell(i - 1, room), self.grid.cell(other, room - weight)]
        self.say(
            f"In {ounces(room)} of room, leaving the {ounces(weight)} object out gives "
            f"{dollars(out)}. Putting it in gives {dollars(worth)} + {dollars(rest)}, from the "
            f"{ounces(room - weight)} left.",
            f"{'Put it in' if is_in else 'Leave it out'}: {dollars(best)}.",
            [cell, *sources],
        )

    @at("was it left out?")
    def read_back(self, table: Rows, i: int, room: int, taken: bool) -> None:
        self._begin_rows(len(self.items), table)
        cell, above = self.grid.cell(i, room), self.grid.cell(i - 1, room)
        weight = self.items[i - 1][0]
        if self.may_ask("back"):
            prompt = f"Does this cell's load need a {ounces(weight)} object?"
            self.ask(yes_no_question(prompt, not taken, [cell], "Compare it with the cell above."))
        cell.mark("seen" if taken else "best")
        here, there = dollars(table[i][room]), dollars(table[i - 1][room])
        if taken:
            self.say(f"Reading back, {here} is the same as above, so go up.", light=[cell, above])
        else:
            verdict = f"a {ounces(weight)} object is in, which leaves {ounces(room - weight)}."
            self.say(
                f"Reading back, {here} beats the {there} above, so", verdict, [cell, above], "load"
            )

    def ending(self, result: Tabled) -> None:
        last = self.grid.cell(len(self.items), self.capacity)
        self.say("The last cell has the answer.", best_load(result.items, result.value), [last])

    def panels(self) -> list[Panel]:
        return [self.grid.panel("Best value, by objects and room", column_noun="room")]

    def legend(self) -> list[LegendEntry]:
        return [
            LegendEntry("cell", "best", "its object is in"),
            LegendEntry("cell", "seen", "left out"),
        ]


MAX_CELLS = 10_000_000


def _choose(algorithm: Algorithm, rng: StableRandom) -> Problem | None:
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
    rows = {f"Row {i}: {names[i]}": [*map(amount, found.table[i])] for i in range(1, len(names))}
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
    exam=Exam(_choose, _pose),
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
