"""Tic-tac-toe."""

from functools import cache
from typing import Any

from graphgames.support.errors import InputError
from graphgames.support.text import listed

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


class TicTacToe:
    """Tic-tac-toe. A state is nine characters, row by row, such as "X...O....".

    A move is a square, from 0 to 8.
    """

    start = "........."

    def moves(self, state: str) -> list[int]:
        return [] if winning_line(state) else [i for i in range(9) if state[i] == "."]

    def after(self, state: str, move: int) -> str:
        if move not in range(9) or state[int(move)] != "." or winning_line(state):
            moves = self.moves(state)
            fix = f"The free squares are {listed(moves, 9)}." if moves else "The game is over."
            raise InputError(f'{move!r} is not a move from "{state}". {fix}')
        return state[: int(move)] + "XO"[self._turn(state)] + state[int(move) + 1 :]

    def score(self, state: str) -> int | None:
        if winning_line(state):
            return -1
        return None if "." in state else 0

    def rating(self, state: str) -> float:
        """Give a tenth for each line that only the mover has begun, less the opponent's tenths."""
        return sum(bool(mine) - bool(theirs) for mine, theirs in self.lines(state)) / 10

    def lines(self, state: str) -> list[tuple[int, int]]:
        """Count the mover's squares and the opponent's in each line of three."""
        mine, theirs = "OX" if self._turn(state) else "XO"
        marks = (state[a] + state[b] + state[c] for a, b, c in LINES)
        return [(line.count(mine), line.count(theirs)) for line in marks]

    def _turn(self, state: str) -> int:
        return 1 - state.count(".") % 2

    def _checked(self, state: Any) -> str:
        if not isinstance(state, str) or len(state) != 9 or set(state) - set("XO."):
            raise InputError(
                f"{state!r} is not a state of tic-tac-toe. Write its nine squares row by row, "
                'with capitals and full stops, as in "X...O....".'
            )
        mover = "XO"[self._turn(state)]
        if state.count("X") - state.count("O") not in (0, 1):
            raise InputError(
                f'Play never reaches "{state}". X starts, so give X as many marks as O or one more.'
            )
        if any(state[a] == state[b] == state[c] == mover for a, b, c in LINES):
            raise InputError(
                f'Play never reaches "{state}", since it went on after {mover} had won. '
                "Take back the last move."
            )
        return state

    _best_score = 1

    def __repr__(self) -> str:
        return "TicTacToe()"


@cache
def winning_line(state: str) -> tuple[int, ...]:
    return next(((a, b, c) for a, b, c in LINES if state[a] == state[b] == state[c] != "."), ())
