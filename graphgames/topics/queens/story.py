"""The queens, told step by step."""

from functools import cache
from typing import Any

from graphgames.algorithms.queens import Columns
from graphgames.animation.drawing.scene import Meaning, Panel
from graphgames.animation.story.moments import at
from graphgames.animation.story.questions import yes_or_no
from graphgames.animation.story.step_log import Part
from graphgames.animation.story.tree_search import TreeSearch
from graphgames.support.text import count
from graphgames.topics.queens.board import BoardView, boards_scene


class Queens(TreeSearch):
    draw_result = staticmethod(boards_scene)
    smaller = "a smaller n"
    spoilers = ("attacked",)

    def __init__(self, n: int) -> None:
        super().__init__()
        self.n, self.board = n, BoardView(self.log, n)
        self.nodes: list[int] = []  # of the calls on the stack
        self.solutions = self.tries = 0
        self._refusal = cache(self._word_a_refusal)  # the same few come thousands of times

    def opening(self) -> None:
        self._count()
        self.say(
            f"Place {count(self.n, 'queen')}, one in each row, so that none attacks another. "
            "Rows and columns count from 0."
        )

    @at("a new node: full?")
    def new_node(self, columns: Columns, taken: bool) -> None:
        parent = self.nodes[-1] if self.nodes else None
        node = self.tree.add(parent, "start" if parent is None else str(columns[-1]))
        self.nodes.append(node)
        self.tree.go(node)
        self.board.place(columns)
        if parent is None:  # a worksheet starts with some queens placed
            self._count()
            reason = f"The root of the tree is {columns or 'the empty board'}."
            self.say(reason, light=[self.tree.node(node)])
            return
        row, column = len(columns) - 1, columns[-1]
        reason = f"Row {row}, column {column} is safe, so a queen goes there."
        light = [self.tree.node(node), self.board.square(row, column)]
        if taken:
            self.solutions += 1
            self._count()
            self.tree.solution(node)
            verdict = f"solution {self.solutions} is {columns}."
            self.say(f"{reason} Every row has one:", verdict, light, moment="solution")
        else:
            self._count()
            self.say(f"{reason} The board is {row + 1}-promising.", light=light)

    @at("try a square")
    def try_square(self, columns: Columns, column: int, taken: bool) -> None:
        self.tries += 1
        row = len(columns)
        if columns and column != columns[-1] and self.may_ask(taken):
            note = "Check every queen, along her column and both diagonals."
            if taken:
                note = "Only the queens in the rows above can attack it."
            prompt = f"Is row {row}, column {column} safe?"
            self.ask(yes_or_no(prompt, taken, [self.board.square(row, column)], note))
        if taken:
            return
        for other, theirs in enumerate(columns):
            if theirs == column or abs(theirs - column) == row - other:
                self.say(*self._refusal(row, column, other, theirs))
                return

    def _word_a_refusal(
        self, row: int, column: int, other: int, theirs: int
    ) -> tuple[str, str, list[Part]]:
        line = "column" if theirs == column else "diagonal"
        reason = (
            f"Row {row}, column {column} is refused: "
            f"it shares a {line} with the queen in row {other}."
        )
        return reason, "", [self.board.attack((other, theirs), (row, column))]

    @at("extend returns")
    def back_up(self, columns: Columns, returned: Columns | None) -> None:
        if returned:  # the first solution, on its way out
            return
        node = self.nodes.pop()
        if not self.nodes:
            return
        row, under = len(columns), len(self.tree) - node - 1
        if row == self.n:
            why = "There may be more solutions."
        elif under:
            below = count(under, "node")
            why = f"Row {row} has no square left to try, after {below} below this one."
        else:
            why = f"Row {row} has no safe square, so this is a dead end."
            self.tree.rest(node, "dead")
        self.tree.go(self.nodes[-1])
        self.board.place(columns[:-1])
        self.say(
            f"{why} Backtrack: take back the queen in row {row - 1}.",
            light=[self.tree.node(node), self.board.square(row - 1, columns[-1])],
            moment="backtrack",
        )

    def ending(self, result: Any) -> None:
        first = result[0] if isinstance(result, list) and result else result
        self.board.place(first or ())
        if isinstance(result, tuple):
            verdict = f"the first solution is {result}."
        else:
            self.tree.close()
            verdict = "there is 1 solution." if result else "there is no solution."
            if len(result or ()) > 1:
                verdict = f"there are {len(result):,} solutions. The board shows the first."
        tried = f"{count(len(self.tree), 'node')} and {count(self.tries, 'square')} tried"
        self.say(f"After {tried},", verdict)

    def _count(self) -> None:
        nodes, solutions = count(len(self.tree), "node"), count(self.solutions, "solution")
        self.readout("so far:", f"{nodes}, {solutions}")

    def panels(self) -> list[Panel]:
        return [self.board.panel(), *self.tree.panels("Search tree")]

    def legend(self) -> list[Meaning]:
        attacked = [Meaning("attacked", "", "attacked from above")] if self.n > 1 else []
        return [*attacked, *super().legend(), Meaning("star", "solution", "solution")]
