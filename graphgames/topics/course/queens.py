"""A board on which to place queens by hand."""

from itertools import combinations, product
from typing import Any

from graphgames.animation.drawing.scene import Key, Meaning
from graphgames.animation.player.movie import Still
from graphgames.animation.story.step_log import StepLog
from graphgames.animation.widgets.base import Live
from graphgames.animation.widgets.keeping import Keeper
from graphgames.support.errors import whole
from graphgames.support.text import count
from graphgames.topics.queens.board import BoardView
from graphgames.topics.queens.panels import attacks


def queens_board(n: int = 8) -> Live:
    """Click a square to put a queen there, or to take her off."""
    return _QueensBoard(whole(n, "n", 1, 12))


class _QueensBoard(Live):
    takes_late_clicks = True

    def __init__(self, n: int) -> None:
        self._n, self._panel = n, BoardView(StepLog(), n).panel(by_hand=True)
        self._squares = list(product(range(n), repeat=2))
        self._queens: set[Any] = set()
        super().__init__([self._button("Clear the board", lambda: self._draw(set()))])
        self._keeper = Keeper(
            self._screen, f"queens_board {n}", [], lambda kept: self._draw({*map(tuple, kept)})
        )
        self._footer.children = [self._keeper.button, self._keeper.menu]
        self._draw(set())

    def _recalled(self, record: str) -> None:
        self._keeper.recall(record)

    def _clicked(self, key: Key) -> None:
        self._draw(self._queens ^ {key[1:]})

    def _draw(self, queens: set[Any]) -> None:
        self._queens = queens
        self._keeper.note(sorted(queens) or None)
        clashes = [(a, b) for a, b in combinations(sorted(queens), 2) if attacks(a, b)]
        angry = {queen for pair in clashes for queen in pair}
        safe = [
            s for s in self._squares if s not in queens and not any(attacks(q, s) for q in queens)
        ]
        reason = f"{len(queens)} of {count(self._n, 'queen')} placed."
        if len(queens) > self._n:
            reason = f"{len(queens)} queens is more than {self._n}."
        invitation = "Click a queen to take her off."
        if clashes:
            who = "Two queens" if len(clashes) == 1 else f"{len(clashes)} pairs"
            verdict = f"{who} attack each other."
        elif len(queens) == self._n:
            verdict, invitation = "None attacks another: that is a solution!", ""
        elif safe:
            reason = f"{reason} {count(len(safe), 'square is', 'squares are')} safe."
            verdict, invitation = "", "Click a square."
        else:
            verdict = "No square is safe, so you must backtrack."
        board = BoardView(log := StepLog(), self._n)
        for queen in sorted(queens):
            board.queen(*queen).mark("clash" if queen in angry else "on")
        log.add_step(reason, verdict, [board.attack(a, b) for a, b in clashes[:40]])
        scene = log.scene("queens_board", [self._panel], [Meaning("attacked", "", "attacked")])
        scene.keys = {
            board.square(r, c).key: (f"row {r}, column {c}", "") for r, c in self._squares
        }
        scene.actions = list(scene.keys)
        scene.invitation = invitation
        self._show(Still([scene]))
