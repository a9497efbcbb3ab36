"""Connect Four: its bitboards, the engine's search for it, and the game itself.

A bitboard holds a set of cells as the bits of one number. Column c has bits 7c to 7c + 5, from
the bottom up. Its seventh bit stays empty, so that no line runs on into the next column.
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache, reduce
from math import inf
from operator import itemgetter, or_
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
_PADDED = "%-7s" * WIDTH  # a character for each bit
_CROSSES, _DISCS = bytes.maketrans(b"XO ", b"100"), bytes.maketrans(b"XO ", b"110")
TABLE_SIZE = 400_000
ENDGAME, DRAWN = 16, 2  # empty cells; with two left, a mover who has a safe move draws
PROVING_SHARE = 0.4  # of the time; if no proof comes, the rest goes on estimates
_ODD_ROWS = BOTTOM * 0b010101  # counting from 1 at the bottom
_ORDER = (4, 3, 5, 2, 6, 1, 7)
Bounds = dict[object, tuple[float, float]]
Columns = tuple[str, ...]


def from_columns(columns: Columns) -> Bits:
    """Return the bits of the mover's discs, and of all the discs."""
    cells = (_PADDED % columns).encode()[::-1]
    crosses, discs = int(cells.translate(_CROSSES), 2), int(cells.translate(_DISCS), 2)
    return discs ^ crosses if discs.bit_count() % 2 else crosses, discs


def has_four(own: int) -> bool:
    return bool(
        (across := own & own >> 7) & across >> 14
        or (rising := own & own >> 8) & rising >> 16
        or (falling := own & own >> 6) & falling >> 12
        or (up := own & own >> 1) & up >> 2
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


def _in_line_with(cell: int, *steps: int) -> int:
    """Return the cells of every line of four through `cell`, in the given directions."""
    near = {cell << step for step in steps} | {cell >> step for step in steps}
    return reduce(or_, (line for line in LINES if line & cell and line & sum(near)), 0)


def _rank(cell: int) -> int:
    """Rank a cell among moves that make equal threats: even rows first, and then the middle."""
    return (0 if cell & _ODD_ROWS else 8) + WIDTH - _ORDER.index(_column_of(cell))


def _column_of(cell: int) -> int:
    return cell.bit_length() // 7 + 1


# A new disc adds threats only along its own lines. Those are few enough to remember, in two halves.
known_threats = cache(threats)
CHOICES = {
    cell: (_rank(cell), cell, _in_line_with(cell, 1, 7), _in_line_with(cell, 6, 8))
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
    """List the free cells from the middle outwards, each with its rank and its lines."""
    return [CHOICES[cell] for column in _ORDER if (cell := free & COLUMNS[column - 1])]


class ConnectFourSearch:
    """The engine's search for Connect Four, on bitboards.

    It never makes a move that lets the opponent win at once, and it tries first the moves that make
    most threats. A win that needs more discs scores less, so the window itself limits the depth.
    """

    def __init__(self, game: Referee, clock: Clock) -> None:
        self.clock, self.positions = clock, 0
        self.horizon = DRAWN  # the search stops when this many cells are left
        self.lower: dict[int, float] = {}
        self.upper: dict[int, float] = {}
        mine, discs = from_columns(game.start)
        self.left, self.theirs, empty = CELLS - discs.bit_count(), discs ^ mine, BOARD ^ discs
        my_threats, self.their_threats = threats(mine) & empty, threats(self.theirs) & empty
        self.winning, self.fatal, self.blocking = [], [], []
        self.safe: list[tuple[int, int, int]] = []  # each column, and the discs and threats then
        for _, cell, straight, slanting in _choices((discs + BOTTOM) & BOARD):
            column, own, later = _column_of(cell), mine | cell, discs | cell
            if cell & my_threats:
                self.winning.append(column)
            if not self.their_threats & later + BOTTOM:
                made = my_threats | known_threats(own & straight) | known_threats(own & slanting)
                self.safe.append((column, later, made & empty))
            else:
                self.fatal.append(column)
                if cell & self.their_threats:
                    self.blocking.append(column)
        self.safe.sort(key=lambda move: -move[2].bit_count())

    def rounds(self) -> Iterable[Round]:
        win, loss = (self.left + 1) // 2, -(self.left // 2)
        fatal: Bounds = dict.fromkeys(self.fatal, (loss, loss))
        if self.winning:
            wins: Bounds = dict.fromkeys(self.winning, (win, win))
            return [Round(1, len(self.safe) + len(fatal), self.winning[0], win, True, wins)]
        if not self.safe:  # at least block one threat, since the opponent may miss the other
            return [Round(2, len(fatal), (self.blocking or self.fatal)[0], loss, True, fatal)]
        try:
            self.clock.allow(PROVING_SHARE)
            return [self._prove(min(loss + 1, 0), win - 1, dict(fatal))]
        except SearchTimeoutError:
            self.clock.allow(inf)
            return self._deepen(fatal)

    def _prove(self, low: int, high: int, bounds: Bounds) -> Round:
        """Ask about ever later wins and losses, until the score's bounds meet."""
        move = self.safe[0][0]
        for column, _, _ in self.safe:
            bounds[column] = low, high
        while low < high:
            aim = high if high > -low else low + 1
            if self.left < ENDGAME:  # so near the end, it is quicker to ask first who wins
                aim = high if high < 1 else max(low + 1, 1)
            for column, discs, made in self.safe:
                least, most = bounds[column]
                if most < aim:
                    continue
                worth = self._worth(discs, made, aim - 1, aim)
                if worth >= aim:
                    bounds[column], low, move = (worth, most), int(worth), column
                    break
                bounds[column] = least, worth
            else:
                high = int(max(map(itemgetter(1), bounds.values())))
        bounds[move] = low, low
        return Round(0, self.positions, move, low, True, bounds)

    def _deepen(self, fatal: Bounds) -> Iterator[Round]:
        """Search one disc further in each round, with estimates at the horizon."""
        moves = list(self.safe)
        for depth in range(1, self.left + 1):
            self.horizon, self.lower, self.upper = max(self.left - depth, DRAWN), {}, {}
            best, chosen, bounds, before = -inf, moves[0], dict(fatal), self.positions
            for move in moves:
                column, discs, made = move
                worth = self._worth(discs, made, best, inf)
                bounds[column] = (worth if worth > best else -inf, worth)
                if worth > best:
                    best, chosen = worth, move
            is_exact = abs(best) >= 1 or self.horizon == DRAWN
            seen = self.positions - before + len(fatal)
            yield Round(depth, seen, chosen[0], best or 0, is_exact, bounds)
            moves.sort(key=lambda move: move is not chosen)
            self.clock.allow(1)

    def _worth(self, discs: int, made: int, alpha: float, beta: float) -> float:
        """Return the worth of one of the safe first moves, or a bound outside the window."""
        left = self.left - 1
        return -self._search(self.theirs, discs, left, self.their_threats, made, -beta, -alpha)

    def _search(
        self,
        mine: int,
        discs: int,
        left: int,
        my_threats: int,
        theirs: int,
        alpha: float,
        beta: float,
    ) -> float:
        """Search by alpha-beta for a mover who cannot win at once, with `left` empty cells.

        If those are even in number, the opponent can answer each move in the same column, or one
        open cell of an even row with another. That leaves the mover only the odd rows and those
        open cells. If the cells that the mover may get hold no four, the mover cannot win.

        A position fixes its own depth, so the tables need not say how deep their bounds go.
        """
        self.positions += 1
        if not self.positions & 255:
            self.clock.check(self.positions)
            if len(self.lower) + len(self.upper) > TABLE_SIZE:
                self.lower, self.upper = {}, {}
        free = (discs + BOTTOM) & BOARD
        if theirs:
            if forced := free & theirs:
                free = 0 if forced & forced - 1 else forced
            if not (free := free & ~(theirs >> 1)):
                return -(left // 2)
        if left <= self.horizon:
            return 0 if left <= DRAWN else estimate(mine, discs, my_threats, theirs)
        if (most := (left - 1) // 2) <= alpha:
            return most
        if (least := 1 - left // 2) >= beta:
            return least
        other, empty = discs ^ mine, BOARD ^ discs
        if free in CHOICES:  # a single move needs neither a table nor an order
            own, (_, _, straight, slanting) = mine | free, CHOICES[free]
            made = my_threats | known_threats(own & straight) | known_threats(own & slanting)
            return -self._search(other, discs | free, left - 1, theirs, made & empty, -beta, -alpha)
        key = mine + discs
        if key in self.upper and self.upper[key] <= alpha:
            return self.upper[key]
        if key in self.lower and self.lower[key] >= beta:
            return self.lower[key]
        if alpha >= (0 if left & 1 else -1) and self.horizon == DRAWN:
            mine_at_most = mine | (empty if left & 1 else empty & (discs + BOTTOM | _ODD_ROWS))
            if not (my_threats & mine_at_most or has_four(mine_at_most)):
                if alpha >= 0:
                    return 0
                if has_four(BOARD ^ mine_at_most):
                    return -1
        moves = []
        for rank, cell, straight, slanting in _choices(free):
            own = mine | cell
            made = my_threats | known_threats(own & straight) | known_threats(own & slanting)
            made &= empty
            if made and (ready := made & discs + cell + BOTTOM) and ready & (ready - 1 | made >> 1):
                return most  # two threats are open at once, or one is right above another
            moves.append((made.bit_count() * 16 + rank, cell, made))
        moves.sort(reverse=True)
        best: float = -CELLS
        for _, cell, made in moves:
            worth = -self._search(other, discs | cell, left - 1, theirs, made, -beta, -alpha)
            if worth >= beta:
                self.lower[key] = worth
                return worth
            if worth > best:
                best = worth
                if best > alpha:
                    self.lower[key] = alpha = best
        self.upper[key] = best
        return best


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
