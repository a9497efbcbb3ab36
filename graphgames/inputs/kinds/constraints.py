"""Colours, and sudokus."""

import random
import re
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass
from itertools import product
from typing import Any

from graphgames.inputs import sudokus
from graphgames.inputs.adjacency import known_node
from graphgames.inputs.kinds.kind import Argument, Case, Kind
from graphgames.inputs.random_inputs import StableRandom
from graphgames.support.errors import InputError, whole
from graphgames.support.text import brief, is_hashable, natural

MOST_COLOURS = 1_000
USUAL_COLOURS = ["red", "green", "blue"]


@dataclass(frozen=True)
class Colours(Kind):
    """The colours to use: a count, a list, or a dict that gives some nodes lists of their own."""

    graph: str = "graph"

    def coerce(self, value: Any, argument: Argument) -> Any:
        if not isinstance(value, Mapping):
            return _listed(value)
        graph = argument.others[self.graph]
        for x in value.values():
            if isinstance(x, str) and re.fullmatch(r"[RGBYWK]{2,}|.*,.*", x):
                raise InputError(f'"{brief(x)}" looks like several colours. Give them as a list.')
        own = {}
        for v, x in value.items():
            node = known_node(graph, v, "coloured")
            own[node] = _listed(x if isinstance(x, list | tuple | Set) else [x])
        every = list(dict.fromkeys(colour for colours in own.values() for colour in colours))
        if len(every) < 2 and len(own) < len(graph):
            raise InputError(
                "The other nodes may take any colour that the dict mentions, but it mentions "
                'fewer than two. Give one of them the whole list, as in "B": ["red", "green"].'
            )
        return {v: own.get(v, every) for v in graph}

    def flag(self) -> dict[str, Any]:
        return {"metavar": "COLOURS", "help": "a count, or names with commas between"}

    def parse(self, word: str, case: Case) -> Any:
        return int(word) if word.isdecimal() else re.findall(r"[^\s,]+", word)

    def small_cases(self, name: str, inputs: Mapping[str, Kind]) -> Iterator[Case]:
        return ({name: list(range(size))} for size in (2, 3, 3))

    def random(self, rng: StableRandom, case: Case) -> list[str]:
        return list(USUAL_COLOURS)


def _listed(value: Any) -> list[Any]:
    if isinstance(value, str):
        raise InputError(f'colours is the text "{brief(value)}". Give a list, or a count.')
    if not isinstance(value, list | tuple | Set | range):
        return list(range(whole(value, "colours", 0, MOST_COLOURS)))
    if len(value) > MOST_COLOURS or not all(map(is_hashable, value)):
        raise InputError(
            f"colours is {brief(value)}. List up to {MOST_COLOURS:,} names or numbers."
        )
    return list(dict.fromkeys(sorted(value, key=natural) if isinstance(value, Set) else value))


@dataclass(frozen=True)
class Sudokus(Kind):
    reader = sudokus.read_sudoku

    def coerce(self, value: Any, argument: Argument) -> sudokus.Grid:
        return sudokus.sudoku(value)

    def as_a_case(self, given: Any, coerced: Any, others: Case) -> Any:
        return coerced

    def fingerprint(self, value: Any) -> None:
        """Let a function change it, since it is usual to fill a sudoku in place."""

    def small_cases(self, name: str, inputs: Mapping[str, Kind]) -> Iterator[Case]:
        """Yield puzzles of 9 by 9, which is all that most code takes."""
        return ({name: grid} for grid in self.puzzles(side=3))

    def puzzles(self, side: int) -> Iterator[sudokus.Grid]:
        """Yield puzzles with boxes of this side, and ever more blanks. Some have no solution."""
        rng = StableRandom("sudokus")
        for number in range(56):
            grid = _puzzle(rng, side, 1 + number * side**4 // 108)
            yield _spoilt(grid, random.Random(number)) if number % 7 == 6 else grid

    def random(self, rng: StableRandom, case: Case) -> sudokus.Grid:
        return _puzzle(rng, 2, 11)


def _puzzle(rng: StableRandom, side: int, blanks: int) -> sudokus.Grid:
    """Make a puzzle by shuffling the digits, the rows and the columns of one solved grid."""
    size = side * side
    digits = rng.shuffled(range(1, size + 1))
    rows, columns = (
        [band * side + i for band in rng.shuffled(range(side)) for i in rng.shuffled(range(side))]
        for _ in range(2)
    )
    grid = [[digits[(r * side + r // side + c) % size] for c in columns] for r in rows]
    for r, c in rng.pick(list(product(range(size), repeat=2)), blanks):
        grid[r][c] = 0
    return grid


def _spoilt(grid: sudokus.Grid, rng: random.Random) -> sudokus.Grid:
    """Add one more given, which clashes with no other but is likely to be wrong."""
    for r, c in rng.sample(list(product(range(len(grid)), repeat=2)), len(grid) ** 2):
        if not grid[r][c]:
            rows = (
                [*grid[:r], [*grid[r][:c], d, *grid[r][c + 1 :]], *grid[r + 1 :]]
                for d in range(1, len(grid) + 1)
            )
            fitting = [other for other in rows if not sudokus.clash(other)]
            if len(fitting) > 1:
                return rng.choice(fitting)
    return grid
