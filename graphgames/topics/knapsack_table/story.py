"""The knapsack's table, filled and then read backwards."""

from graphgames.algorithms.knapsack_table import Item, Tabled
from graphgames.animation.drawing.scene import Meaning, Panel
from graphgames.animation.story.moments import at
from graphgames.animation.story.questions import a_number, yes_or_no
from graphgames.animation.story.story import Story
from graphgames.animation.story.views.grid import GridView
from graphgames.support.errors import TooBigToDrawError
from graphgames.topics.knapsack.story import best_load, dollars, ounces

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
            notes = [(min(out, rest + worth), "That is the worse of the two ways.")]
            self.ask(a_number("What goes in this cell?", best, [cell], notes))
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
            self.ask(yes_or_no(prompt, not taken, [cell], "Compare it with the cell above."))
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

    def legend(self) -> list[Meaning]:
        return [Meaning("cell", "best", "its object is in"), Meaning("cell", "seen", "left out")]
