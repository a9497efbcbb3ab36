"""Sets of Connect Four cells as the bits of one number.

Column c has bits 7c to 7c + 5, from the bottom up. Its seventh bit stays empty, so that no line
runs on into the next column.
"""

from functools import cache, reduce
from operator import or_

WIDTH, HEIGHT = 7, 6
CELLS = WIDTH * HEIGHT
COLUMNS = [0b111111 << 7 * c for c in range(WIDTH)]
BOTTOM = sum(1 << 7 * c for c in range(WIDTH))
BOARD = sum(COLUMNS)
_WAYS = (1, 7, 6, 8)  # up, across, and the two diagonals
_FOURS = (sum(1 << bit + i * way for i in range(4)) for way in _WAYS for bit in range(48))
LINES = [four for four in _FOURS if four & BOARD == four]
_MIDDLE = COLUMNS[3]
_NEAR_MIDDLE = (COLUMNS[2] | COLUMNS[3] | COLUMNS[4]) & BOTTOM * 0b011111


@cache
def _column(discs: str) -> tuple[int, int]:
    return sum(1 << i for i, disc in enumerate(discs) if disc == "X"), (1 << len(discs)) - 1


def from_columns(columns: tuple[str, ...]) -> tuple[int, int]:
    """The mover's discs, and all the discs."""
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
    """The cells, empty or not, that would make four."""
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
    def __missing__(self, own: int) -> int:
        self[own] = threats(own)
        return self[own]


def _in_line_with(cell: int, *ways: int) -> int:
    near = {cell << way for way in ways} | {cell >> way for way in ways}
    return reduce(or_, (line for line in LINES if line & cell and line & sum(near)), 0)


# A new disc adds threats only along its own lines. Those are few enough to remember, in two halves.
KNOWN_THREATS = _Threats()
IN_LINE = {
    cell: (_in_line_with(cell, 1, 7), _in_line_with(cell, 6, 8))
    for cell in (1 << bit for bit in range(7 * WIDTH))
    if cell & BOARD
}


def estimate(mine: int, discs: int, my_threats: int, their_threats: int) -> float:
    """Between -1 and 1: threats count most, and then discs near the middle."""
    empty, theirs = BOARD ^ discs, discs ^ mine
    lead = (
        8 * ((my_threats & empty).bit_count() - (their_threats & empty).bit_count())
        + 2 * ((mine & _MIDDLE).bit_count() - (theirs & _MIDDLE).bit_count())
        + 2 * ((mine & _NEAR_MIDDLE).bit_count() - (theirs & _NEAR_MIDDLE).bit_count())
    )
    return max(-99, min(99, lead)) / 100
