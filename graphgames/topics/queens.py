"""The queens, told step by step."""

from itertools import zip_longest
from typing import Any

from graphgames.algorithms.queens import Columns
from graphgames.checked.searches import all_queens, queens
from graphgames.drawing import problem_panels
from graphgames.drawing.scene import Key, Meaning, Panel
from graphgames.support.errors import InputError, whole
from graphgames.support.text import count
from graphgames.topics.questions import yes_or_no
from graphgames.topics.search_tree import TreeSearch
from graphgames.topics.story import at, tells

LARGEST_DRAWN = 16


@tells(queens, all_queens)
class Queens(TreeSearch):
    smaller = "a smaller n"
    spoilers = ("attacked",)

    def __init__(self, n: int) -> None:
        super().__init__()
        self.n = whole(n, "n", 1)
        if self.n > LARGEST_DRAWN:
            raise InputError(
                f"A picture holds a board of at most {LARGEST_DRAWN} rows, but n is {n}. "
                "Try n = 8, or call the function directly."
            )
        self.nodes: list[int] = []  # of the calls on the stack
        self.placed: Columns = ()
        self.solutions = self.tries = 0

    def opening(self) -> None:
        self._count()
        queens = count(self.n, "queen")
        self.say(
            f"Place {queens}, one in each row, so that none attacks another. "
            "Rows and columns count from 0."
        )

    @at("a new node: full?")
    def new_node(self, columns: Columns, taken: bool) -> None:
        parent = self.nodes[-1] if self.nodes else None
        node = self.tree.add(parent, "start" if parent is None else str(columns[-1]))
        self.nodes.append(node)
        self.tree.go(node)
        self._place(columns)
        if parent is None:  # a worksheet starts with some queens placed
            self._count()
            board = columns or "the empty board"
            return self.say(f"The root of the tree is {board}.", lit=[("bud", node)])
        row, column = len(columns) - 1, columns[-1]
        reason = f"Row {row}, column {column} is safe, so a queen goes there."
        lit: list[Key] = [("bud", node), ("square", row, column)]
        self.solutions += taken
        self._count()
        if not taken:
            return self.say(f"{reason} The board is {row + 1}-promising.", lit=lit)
        self.tree.solution(node)
        return self.say(
            f"{reason} Every row has one:",
            f"solution {self.solutions} is {columns}.",
            lit,
            "solution",
        )

    @at("try a square")
    def try_square(self, columns: Columns, column: int, taken: bool) -> None:
        self.tries += 1
        if columns and column not in columns[-1:] and self.may_ask(taken):
            prompt = f"Is row {len(columns)}, column {column} safe?"
            note = (
                "Only the queens in the rows above can attack it."
                if taken
                else "Check every queen, along her column and both diagonals."
            )
            self.ask(yes_or_no(prompt, taken, [("square", len(columns), column)], note))
        if taken:
            return
        row = len(columns)
        for other, theirs in enumerate(columns):
            if theirs == column or abs(theirs - column) == row - other:
                line = "column" if theirs == column else "diagonal"
                reason = (
                    f"Row {row}, column {column} is refused: "
                    f"it shares a {line} with the queen in row {other}."
                )
                return self.say(reason, lit=[("blame", other, theirs, row, column)])

    @at("extend returns")
    def back_up(self, columns: Columns, returned: Columns | None) -> None:
        if returned:  # the first solution, on its way out
            return
        node = self.nodes.pop()
        if not self.nodes:
            return
        row, under = len(columns), len(self.tree.buds) - node - 1
        if row == self.n:
            why = "There may be more solutions"
        elif under:
            why = (
                f"Row {row} has no square left to try, after {count(under, 'node')} below this one"
            )
        else:
            why = f"Row {row} has no safe square, so this is a dead end"
            self.tree.rest(node, "dead")
        self.tree.go(self.nodes[-1])
        self._place(columns[:-1])
        lit: list[Key] = [("bud", node), ("square", row - 1, columns[-1])]
        self.say(
            f"{why}. Backtrack: take back the queen in row {row - 1}.", lit=lit, key="backtrack"
        )

    def ending(self, result: Any) -> None:
        first = result[0] if isinstance(result, list) and result else result
        self._place(first or ())
        if isinstance(result, tuple):
            verdict = f"the first solution is {result}."
        elif result:
            self.tree.close()
            verdict = (
                f"there {'is' if len(result) == 1 else 'are'} {count(len(result), 'solution')}."
            )
            verdict += " The board shows the first." * (len(result) > 1)
        else:
            self.tree.close()
            verdict = "there is no solution."
        self.say(
            f"After {count(len(self.tree.buds), 'node')} and {count(self.tries, 'square')} tried,",
            verdict,
        )

    def _place(self, columns: Columns) -> None:
        for row, (old, new) in enumerate(zip_longest(self.placed, columns)):
            if old != new:
                self.board.set(("queen", row, old), "")
                self.board.set(("queen", row, new), "" if new is None else "on")
        self.placed = columns

    def _count(self) -> None:
        self.readout(
            "so far:", f"{count(len(self.tree.buds), 'node')}, {count(self.solutions, 'solution')}"
        )

    def panels(self) -> list[Panel]:
        return [problem_panels.board(self.n), *self.tree.panels("Search tree")]

    def legend(self) -> list[Meaning]:
        attacked = [Meaning("attacked", "", "attacked from above")] * (self.n > 1)
        return [*attacked, *super().legend(), Meaning("star", "solution", "solution")]
