"""A board on which to place queens by hand."""

from itertools import combinations, product
from typing import Any

from graphgames.drawing.problem_panels import attacks, board
from graphgames.drawing.scene import Key, Meaning, Scene, Step
from graphgames.errors import whole
from graphgames.player.live import Live
from graphgames.player.movie import Still
from graphgames.wording import count


def queens_board(n: int = 8) -> Live:
    """Click a square to put a queen there, or to take her off."""
    return _Board(whole(n, "n", 1, 12))


class _Board(Live):
    def __init__(self, n: int) -> None:
        self._n, self._panel = n, board(n, by_hand=True)
        self._squares = list(product(range(n), repeat=2))
        self._queens: set[Any] = set()
        super().__init__([self._button("Clear the board", lambda: self._draw(set()))])
        self._draw(set())

    def _clicked(self, key: Key) -> None:
        self._draw(self._queens ^ {key[1:]})

    def _draw(self, queens: set[Any]) -> None:
        self._queens = queens
        clashes = [(a, b) for a, b in combinations(sorted(queens), 2) if attacks(a, b)]
        angry = {queen for pair in clashes for queen in pair}
        safe = [
            s for s in self._squares if s not in queens and not any(attacks(q, s) for q in queens)
        ]
        too_many = f"{len(queens)} queens is more than {self._n}."
        reason = (
            f"{len(queens)} of {count(self._n, 'queen')} placed."
            if len(queens) <= self._n
            else too_many
        )
        if clashes:
            who = "Two queens" if len(clashes) == 1 else f"{len(clashes)} pairs"
            verdict = f"{who} attack each other. Click a queen to take her off."
        elif len(queens) == self._n:
            verdict = "None attacks another: that is a solution!"
        elif safe:
            reason, verdict = f"{reason} Click a square: {count(len(safe), 'is', 'are')} safe.", ""
        else:
            verdict = "No square is safe, so you must backtrack: click a queen to take her off."
        changes = {("queen", *q): "clash" if q in angry else "on" for q in sorted(queens)}
        step = Step(reason, verdict, changes, tuple(("blame", *a, *b) for a, b in clashes[:40]))
        actions: list[Key] = [("square", *square) for square in self._squares]
        legend = [Meaning("attacked", "", "attacked")]
        scene = Scene("queens_board", [self._panel], [step], legend, actions=actions)
        scene.keys = {key: (f"row {key[1]}, column {key[2]}", "") for key in actions}
        self._show(Still([scene]))
