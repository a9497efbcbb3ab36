"""Connect Four."""

from typing import Any

from graphgames.games import bitboards
from graphgames.games.bitboards import CELLS, HEIGHT, WIDTH
from graphgames.games.connect_four_search import ConnectFourSearch
from graphgames.support.errors import InputError
from graphgames.support.text import brief, listed, shorten

Columns = tuple[str, ...]


class ConnectFour:
    """A state is seven strings of X and O, each a column from the bottom up. A move is 1 to 7.

    `played` lists the columns played so far, as in "4453". A win scores 22 less the winner's discs.
    """

    def __init__(self, played: str = "") -> None:
        if not isinstance(played, str):
            raise InputError(f'played is {brief(played)}. Write the columns as text, like "4453".')
        self._played = "".join(played.replace(",", " ").split())
        self.start: Columns = ("",) * WIDTH
        for number, digit in enumerate(self._played, 1):
            try:
                self.start = self.after(self.start, int(digit) if digit in "1234567" else digit)
            except InputError as error:
                place = f'Move {number} of "{shorten(played, 50)}"'
                raise InputError(f"{place}: {error}") from None

    def moves(self, state: Columns) -> list[int]:
        if self.score(state) is not None:
            return []
        return [c for c in range(1, WIDTH + 1) if len(state[c - 1]) < HEIGHT]

    def after(self, state: Columns, move: Any) -> Columns:
        if move not in range(1, WIDTH + 1):
            raise InputError(f"{move!r} is not a column. The columns are 1 to {WIDTH}.")
        if self.score(state) is not None:
            raise InputError(f"Column {move} cannot be played, since the game is over.")
        c = int(move) - 1
        if len(state[c]) == HEIGHT:
            raise InputError(
                f"Column {move} is full. There is room in {listed(self.moves(state))}."
            )
        return (*state[:c], state[c] + "XO"[self._turn(state)], *state[c + 1 :])

    def score(self, state: Columns) -> int | None:
        mine, discs = bitboards.from_columns(state)
        if bitboards.has_four(theirs := discs ^ mine):
            return theirs.bit_count() - 22
        return 0 if discs.bit_count() == CELLS else None

    def rating(self, state: Columns) -> float:
        """Between -1 and 1: who has more cells that would make four, and more of the middle."""
        mine, discs = bitboards.from_columns(state)
        threats = bitboards.threats(mine), bitboards.threats(discs ^ mine)
        return bitboards.estimate(mine, discs, *threats)

    def lines(self, state: Columns) -> list[tuple[int, int]]:
        """For each line of four, how many of its cells the mover has, and the opponent."""
        mine, discs = bitboards.from_columns(state)
        theirs = discs ^ mine
        return [((mine & x).bit_count(), (theirs & x).bit_count()) for x in bitboards.LINES]

    def _turn(self, state: Columns) -> int:
        return sum(map(len, state)) % 2

    def _distance(self, state: Columns, score: float) -> int:
        """The moves until a win or a loss with this score."""
        winner = self._turn(state) ^ (score < 0)
        return 2 * (22 - abs(int(score))) - 1 + winner - sum(map(len, state))

    def _checked(self, state: Any) -> Columns:
        is_shaped = isinstance(state, tuple) and len(state) == WIDTH
        if is_shaped and all(isinstance(c, str) and len(c) <= HEIGHT for c in state):
            discs = "".join(state)
            takes_turns = not discs.strip("XO") and 2 * discs.count("X") - len(discs) in (0, 1)
            if takes_turns and not bitboards.has_four(bitboards.from_columns(state)[0]):
                return tuple(state)
        raise InputError(
            f"{brief(state)} is not a state of Connect Four. "
            'Make one from the columns played, as in gg.ConnectFour("4453").start.'
        )

    _search = ConnectFourSearch

    def __repr__(self) -> str:
        return f'ConnectFour("{self._played}")' if self._played else "ConnectFour()"


def winning_lines(state: Columns) -> list[tuple[tuple[int, int], tuple[int, int]]]:
    """The two ends of each line of four, as (column, height), both from 0."""
    mine, discs = bitboards.from_columns(state)
    fours = [line for line in bitboards.LINES if line & (discs ^ mine) == line]
    return [(divmod((x & -x).bit_length() - 1, 7), divmod(x.bit_length() - 1, 7)) for x in fours]
