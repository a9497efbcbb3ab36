"""The engine's search for Connect Four, on bitboards.

It never makes a move that lets the opponent win at once, and it tries first the moves that make
most threats. A win that needs more discs scores less, so the window itself limits the depth.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from math import inf

from graphgames.games.bitboards import (
    BOARD,
    BOTTOM,
    CELLS,
    COLUMNS,
    IN_LINE,
    KNOWN_THREATS,
    estimate,
    from_columns,
    has_four,
    threats,
)
from graphgames.games.referee import Referee
from graphgames.games.search_clock import Clock, OutOfTimeError, Round

TABLE_SIZE = 400_000
ENDGAME = 26  # discs
PROVING_SHARE = 0.4  # of the time; if no proof comes, the rest goes on estimates
_ODD_ROWS = BOTTOM * 0b010101  # counting from 1 at the bottom
_ORDER = (4, 3, 5, 2, 6, 1, 7)
_MIDDLE_FIRST = [(7 - rank, COLUMNS[column - 1]) for rank, column in enumerate(_ORDER)]

Search = Callable[[int, int, int, int, int, float, float], float]
Bounds = dict[object, tuple[float, float]]


@lru_cache(maxsize=20_000)
def _choices(free: int) -> list[tuple[int, int, int, int]]:
    """For each of these cells: how near the middle it is, the cell, and its lines."""
    cells = ((rank, free & column) for rank, column in _MIDDLE_FIRST)
    return [(rank, cell, *IN_LINE[cell]) for rank, cell in cells if cell]


class ConnectFourSearch:
    def __init__(self, game: Referee, clock: Clock) -> None:
        self.clock, self.positions = clock, 0
        self.mine, self.discs = from_columns(game.start)
        self.count = self.discs.bit_count()
        free = (self.discs + BOTTOM) & BOARD
        cells = [(column, cell) for column in _ORDER if (cell := free & COLUMNS[column - 1])]
        theirs, self.their_threats = self.discs ^ self.mine, threats(self.discs ^ self.mine)
        my_threats = threats(self.mine)
        self.winning = [column for column, cell in cells if cell & my_threats]
        self.safe, self.fatal = [], []
        for column, cell in cells:
            discs = self.discs | cell
            if self.their_threats & (discs + BOTTOM) & BOARD:
                self.fatal.append(column)
            else:
                self.safe.append((column, theirs, discs, threats(self.mine | cell)))
        self.safe.sort(key=lambda move: -(move[3] & (BOARD ^ move[2])).bit_count())
        # With no way out, at least block one threat: the opponent may miss the other.
        self.fatal.sort(key=lambda column: not COLUMNS[column - 1] & free & self.their_threats)

    def rounds(self) -> Iterator[Round]:
        win, loss = (CELLS + 1 - self.count) // 2, -((CELLS - self.count) // 2)
        fatal: Bounds = dict.fromkeys(self.fatal, (loss, loss))
        if self.winning:
            wins: Bounds = dict.fromkeys(self.winning, (win, win))
            yield Round(1, len(self.safe) + len(fatal), self.winning[0], win, True, wins)
        elif not self.safe:
            yield Round(2, len(fatal), self.fatal[0], loss, True, fatal)
        else:
            self.clock.allow(PROVING_SHARE)
            with suppress(OutOfTimeError):
                yield self._prove(min(loss + 1, 0), win - 1, dict(fatal))
                return
            self.clock.allow(inf)
            yield from self._deepen(fatal)

    def _prove(self, low: int, high: int, bounds: Bounds) -> Round:
        """Ask about ever later wins and losses, until the score's bounds meet."""
        search, move = self._searcher(CELLS), self.safe[0][0]
        bounds.update({safe[0]: (low, high) for safe in self.safe})
        while low < high:
            aim = high if high > -low else low + 1
            if self.count > ENDGAME:  # so near the end, it is quicker to ask first who wins
                aim = min(high, max(low + 1, 1))
            for column, theirs, discs, made in self.safe:
                least, most = bounds[column]
                if most < aim:
                    continue
                worth = -search(
                    theirs, discs, self.count + 1, self.their_threats, made, -aim, 1 - aim
                )
                if worth >= aim:
                    bounds[column], low, move = (worth, most), int(worth), column
                    break
                bounds[column] = least, worth
            else:
                high = int(max(most for _, most in bounds.values()))
        bounds[move] = low, low
        return Round(0, self.positions, move, low, True, bounds)

    def _deepen(self, fatal: Bounds) -> Iterator[Round]:
        moves = list(self.safe)
        for horizon in range(self.count + 1, CELLS + 1):
            search, best, chosen, bounds = self._searcher(horizon), -inf, moves[0], dict(fatal)
            before = self.positions
            for move in moves:
                column, theirs, discs, made = move
                worth = -search(
                    theirs, discs, self.count + 1, self.their_threats, made, -inf, -best
                )
                bounds[column] = (worth if worth > best else -inf, worth)
                if worth > best:
                    best, chosen = worth, move
            is_exact = abs(best) >= 1 or horizon >= CELLS - 2
            seen = self.positions - before + len(fatal)
            yield Round(horizon - self.count, seen, chosen[0], best or 0, is_exact, bounds)
            moves.sort(key=lambda move: move is not chosen)
            self.clock.allow(1)

    def _searcher(self, horizon: int) -> Search:
        """Alpha-beta for a mover who cannot win at once. It estimates at `horizon` discs.

        With an even number of cells left, the opponent can answer each move in the same column,
        or one open cell of an even row with another. That leaves the mover only the odd rows and
        those open cells. If they hold no four, the mover cannot win.

        A position fixes its own depth, so the tables need not say how deep their bounds go.
        """
        lower: dict[int, float] = {}
        upper: dict[int, float] = {}

        def search(
            mine: int,
            discs: int,
            count: int,
            my_threats: int,
            theirs: int,
            alpha: float,
            beta: float,
        ) -> float:
            self.positions += 1
            if not self.positions & 255:
                self.clock.check(self.positions)
                if len(lower) + len(upper) > TABLE_SIZE:
                    lower.clear()
                    upper.clear()
            free = (discs + BOTTOM) & BOARD
            if forced := free & theirs:
                free = 0 if forced & forced - 1 else forced
            free &= ~((theirs & BOARD) >> 1)
            if not free:
                return -((CELLS - count) // 2)
            if count >= CELLS - 2:
                return 0
            if count >= horizon:
                return estimate(mine, discs, my_threats, theirs)
            key = mine + discs
            most = upper.get(key, (CELLS - 1 - count) // 2)
            if most <= alpha:
                return most
            least = lower.get(key, -((CELLS - 2 - count) // 2))
            if least >= beta:
                return least
            if alpha >= -1 and horizon == CELLS and not count & 1:
                mine_at_most = mine | (discs + BOTTOM | _ODD_ROWS & ~discs) & BOARD
                if not has_four(mine_at_most):
                    if alpha >= 0:
                        return 0
                    if has_four(BOARD ^ mine_at_most):
                        return -1
            empty, moves = BOARD ^ discs, []
            for rank, cell, straight, slanting in _choices(free):
                own = mine | cell
                made = my_threats | KNOWN_THREATS[own & straight] | KNOWN_THREATS[own & slanting]
                moves.append(((made & empty).bit_count() * 8 + rank, cell, made))
            moves.sort(reverse=True)
            best, floor, other = -inf, alpha, discs ^ mine
            for _, cell, made in moves:
                worth = -search(other, discs | cell, count + 1, theirs, made, -beta, -floor)
                if worth >= beta:
                    lower[key] = worth
                    return worth
                if worth > best:
                    best = worth
                    if best > floor:
                        lower[key] = floor = best
            upper[key] = best
            return best

        return search
