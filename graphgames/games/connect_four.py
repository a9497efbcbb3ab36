"""Connect Four: its bitboards, the engine's search for it, and the game itself.

A bitboard holds a set of cells as the bits of one number. Column c has bits 7c to 7c + 5, from
the bottom up. Its seventh bit stays empty, so that no line runs on into the next column.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, lru_cache, reduce
from math import inf
from operator import or_
from typing import Any

from graphgames.games.engine import Clock, Round, SearchTimeoutError
from graphgames.games.referee import Referee
from graphgames.support.errors import InputError
from graphgames.support.text import brief, listed, shorten

WIDTH, HEIGHT = 7, 6
CELLS = WIDTH * HEIGHT
COLUMNS = [0b111111 << 7 * c for c in range(WIDTH)]
BOTTOM = sum(1 << 7 * c for c in range(WIDTH))
BOARD = sum(COLUMNS)
_DIRECTIONS = (1, 7, 6, 8)  # up, across, and the two diagonals
_FOURS = (sum(1 << bit + i * step for i in range(4)) for step in _DIRECTIONS for bit in range(48))
LINES = [four for four in _FOURS if four & BOARD == four]
_MIDDLE = COLUMNS[3]
_NEAR_MIDDLE = (COLUMNS[2] | COLUMNS[3] | COLUMNS[4]) & BOTTOM * 0b011111

Bits = tuple[int, int]  # the mover's discs, and all the discs
_FEET = [0, *(1 << 7 * c for c in range(WIDTH))]  # by column, from 1
_TOPS = BOTTOM << HEIGHT - 1
TABLE_SIZE = 400_000
ENDGAME = 26  # discs
PROVING_SHARE = 0.4  # of the time; if no proof comes, the rest goes on estimates
_ODD_ROWS = BOTTOM * 0b010101  # counting from 1 at the bottom
_ORDER = (4, 3, 5, 2, 6, 1, 7)
_MIDDLE_FIRST = [(7 - rank, COLUMNS[column - 1]) for rank, column in enumerate(_ORDER)]
Search = Callable[[int, int, int, int, int, float, float], float]
Bounds = dict[object, tuple[float, float]]
Columns = tuple[str, ...]


@cache
def _column(discs: str) -> tuple[int, int]:
    return sum(1 << i for i, disc in enumerate(discs) if disc == "X"), (1 << len(discs)) - 1


def from_columns(columns: tuple[str, ...]) -> tuple[int, int]:
    """Return the bits of the mover's discs, and of all the discs."""
    crosses = discs = 0
    for column in reversed(columns):
        x, both = _column(column)
        crosses, discs = crosses << 7 | x, discs << 7 | both
    return discs ^ crosses if discs.bit_count() % 2 else crosses, discs


def has_four(own: int) -> bool:
    across, rising, falling, up = own & own >> 7, own & own >> 8, own & own >> 6, own & own >> 1
    return bool(
        across & across >> 14 or rising & rising >> 16 or falling & falling >> 12 or up & up >> 2
    )


def threats(own: int) -> int:
    """Return the cells, empty or not, that would make four."""
    a, b, c, d, e, f = own << 7, own >> 7, own << 6, own >> 6, own << 8, own >> 8
    return (
        own << 1 & own << 2 & own << 3
        | a & own << 14 & (own << 21 | b)
        | b & own >> 14 & (own >> 21 | a)
        | c & own << 12 & (own << 18 | d)
        | d & own >> 12 & (own >> 18 | c)
        | e & own << 16 & (own << 24 | f)
        | f & own >> 16 & (own >> 24 | e)
    )


class _Threats(dict[int, int]):
    """A cache of `threats`, by the discs that were given to it."""

    def __missing__(self, own: int) -> int:
        self[own] = threats(own)
        return self[own]


def _in_line_with(cell: int, *steps: int) -> int:
    """Return the cells of every line of four through `cell`, in the given directions."""
    near = {cell << step for step in steps} | {cell >> step for step in steps}
    return reduce(or_, (line for line in LINES if line & cell and line & sum(near)), 0)


# A new disc adds threats only along its own lines. Those are few enough to remember, in two halves.
KNOWN_THREATS = _Threats()
IN_LINE = {
    cell: (_in_line_with(cell, 1, 7), _in_line_with(cell, 6, 8))
    for cell in (1 << bit for bit in range(7 * WIDTH))
    if cell & BOARD
}


def estimate(mine: int, discs: int, my_threats: int, their_threats: int) -> float:
    """Rate a position between -1 and 1. Threats count most, and then discs near the middle."""
    empty, theirs = BOARD ^ discs, discs ^ mine
    lead = (
        8 * ((my_threats & empty).bit_count() - (their_threats & empty).bit_count())
        + 2 * ((mine & _MIDDLE).bit_count() - (theirs & _MIDDLE).bit_count())
        + 2 * ((mine & _NEAR_MIDDLE).bit_count() - (theirs & _NEAR_MIDDLE).bit_count())
    )
    return max(-99, min(99, lead)) / 100


class _OnBits:
    """Connect Four on bitboards. Its moves keep their order, so a seed gives the same playouts."""

    def __init__(self, state: tuple[str, ...]) -> None:
        self.start = from_columns(state)

    def moves(self, state: Bits) -> list[int]:
        return _open_columns(state[1] & _TOPS)

    def after(self, state: Bits, move: int) -> Bits:
        mine, discs = state
        return mine ^ discs, discs | discs + _FEET[move]

    def score(self, state: Bits) -> int | None:
        if has_four(state[0] ^ state[1]):
            return -1
        return 0 if state[1] == BOARD else None


@cache
def _open_columns(tops: int) -> list[int]:
    return [c for c, column in enumerate(COLUMNS, 1) if not tops & column]


@lru_cache(maxsize=20_000)
def _choices(free: int) -> list[tuple[int, int, int, int]]:
    """List the free cells, each with how near the middle it is and with its lines."""
    cells = ((rank, free & column) for rank, column in _MIDDLE_FIRST)
    return [(rank, cell, *IN_LINE[cell]) for rank, cell in cells if cell]


class ConnectFourSearch:
    """The engine's search for Connect Four, on bitboards.

    It never makes a move that lets the opponent win at once, and it tries first the moves that make
    most threats. A win that needs more discs scores less, so the window itself limits the depth.
    """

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
            with suppress(SearchTimeoutError):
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
        """Search one disc further in each round, with estimates at the horizon."""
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
        """Make an alpha-beta search for a mover who cannot win at once, with a horizon in discs.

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


class ConnectFour:
    """Connect Four. A state is seven strings of X and O, each a column from the bottom up.

    A move is 1 to 7. `played` lists the columns played so far, as in "4453". A win scores 22 less
    the winner's discs.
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
        mine, discs = from_columns(state)
        if has_four(theirs := discs ^ mine):
            return theirs.bit_count() - 22
        return 0 if discs.bit_count() == CELLS else None

    def rating(self, state: Columns) -> float:
        """Rate a state from -1 to 1, by who has more threats of four, and more of the middle."""
        mine, discs = from_columns(state)
        return estimate(mine, discs, threats(mine), threats(discs ^ mine))

    def lines(self, state: Columns) -> list[tuple[int, int]]:
        """Count the mover's cells and the opponent's in each line of four."""
        mine, discs = from_columns(state)
        theirs = discs ^ mine
        return [((mine & x).bit_count(), (theirs & x).bit_count()) for x in LINES]

    def _turn(self, state: Columns) -> int:
        return sum(map(len, state)) % 2

    def _distance(self, state: Columns, score: float) -> int:
        """Return the number of moves until a win or a loss with this score."""
        winner = self._turn(state) ^ (score < 0)
        return 2 * (22 - abs(int(score))) - 1 + winner - sum(map(len, state))

    def _checked(self, state: Any) -> Columns:
        is_shaped = isinstance(state, tuple) and len(state) == WIDTH
        if is_shaped and all(isinstance(c, str) and len(c) <= HEIGHT for c in state):
            discs = "".join(state)
            takes_turns = not discs.strip("XO") and 2 * discs.count("X") - len(discs) in (0, 1)
            if takes_turns and not has_four(from_columns(state)[0]):
                return tuple(state)
        raise InputError(
            f"{brief(state)} is not a state of Connect Four. "
            'Make one from the columns played, as in gg.ConnectFour("4453").start.'
        )

    _search = ConnectFourSearch
    _for_playouts = _OnBits

    def __repr__(self) -> str:
        return f'ConnectFour("{self._played}")' if self._played else "ConnectFour()"


def winning_lines(state: Columns) -> list[tuple[tuple[int, int], tuple[int, int]]]:
    """Return the two ends of each line of four, as (column, height), both from 0."""
    mine, discs = from_columns(state)
    fours = [line for line in LINES if line & (discs ^ mine) == line]
    return [(divmod((x & -x).bit_length() - 1, 7), divmod(x.bit_length() - 1, 7)) for x in fours]
