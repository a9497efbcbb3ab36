"""The kinds of input that backtracking takes: letters, items, costs, colours and sudokus."""

import random
import re
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass
from itertools import combinations_with_replacement, product
from typing import Any

from graphgames.inputs import numbers, sudokus
from graphgames.inputs.adjacency import known_node
from graphgames.inputs.kinds.kind import RANDOM_CASES, Argument, Case, Kind
from graphgames.inputs.number_files import read_costs, read_knapsack
from graphgames.inputs.random_inputs import StableRandom
from graphgames.inputs.weighted import exactly
from graphgames.support.errors import InputError, whole
from graphgames.support.text import brief, is_hashable, natural

MOST_LETTERS = 22


@dataclass(frozen=True)
class Letters(Kind):
    def coerce(self, value: Any, argument: Argument) -> str:
        if not isinstance(value, str):
            raise InputError(
                f'{argument.name} is {brief(value)}. Give them as one string, such as "abc".'
            )
        if len(value) > MOST_LETTERS:
            raise InputError(
                f"{len(value):,} letters have 2^{len(value)} subsets, too many to list. "
                f"Give at most {MOST_LETTERS}."
            )
        return value

    def small_cases(self, name: str, inputs: Mapping[str, Kind]) -> Iterator[Case]:
        return ({name: text} for text in ("", "a", "ab", "ba", "abc", "cab", "abcd", "search"))

    def smaller(self, value: Any, case: Case) -> Iterator[str]:
        return (value[:i] + value[i + 1 :] for i in range(len(value)))

    def random(self, rng: StableRandom, case: Case) -> str:
        return "".join(rng.pick("abcdefghkmnprstw", 4))


@dataclass(frozen=True)
class Items(Kind):
    """A list of (weight, value) items.

    Two other arguments go with it: `capacity`, and `repeat` if an item may be taken more than once.
    """

    reader = staticmethod(read_knapsack)

    def coerce(self, value: Any, argument: Argument) -> list[numbers.Item]:
        return numbers.items(value, argument.others.get("repeat", False))

    def read(self, name: str, path: str, **options: Any) -> Case:
        return dict(zip((name, "capacity"), read_knapsack(path, **options), strict=True))

    def small_cases(self, name: str, inputs: Mapping[str, Kind]) -> Iterator[Case]:
        for items, capacity in _loads():
            yield {name: items, "capacity": capacity}
            if "repeat" in inputs:
                yield {name: items, "capacity": capacity, "repeat": False}

    def unusual_cases(self, name: str, cases: list[Case]) -> dict[str, list[Case]]:
        return {"an empty list of items": [{name: [], "capacity": 3}]}

    def smaller(self, value: Any, case: Case) -> Iterator[list[numbers.Item]]:
        return (value[:i] + value[i + 1 :] for i in range(len(value)) if len(value) > 1)

    def random(self, rng: StableRandom, case: Case) -> list[numbers.Item]:
        return [(w, rng.number(w, 3 * w)) for w in sorted(rng.pick(range(2, 8), 3))]


def _loads() -> Iterator[tuple[list[tuple[int, int]], int]]:
    rng, types = random.Random(0), list(product((1, 2, 3), (1, 3, 4)))
    for size, capacity in product(range(1, 3), range(6)):
        for items in combinations_with_replacement(types, size):
            yield list(items if capacity % 2 else reversed(items)), capacity
    for i in range(3 * RANDOM_CASES):
        larger = [(rng.randint(2, 9), rng.randint(1, 20)) for _ in range(3 + i // 80)]
        yield larger, rng.randint(4, 14)


@dataclass(frozen=True)
class Costs(Kind):
    reader = staticmethod(read_costs)

    def coerce(self, value: Any, argument: Argument) -> numbers.Matrix:
        return [[exactly(cost) for cost in row] for row in numbers.costs(value)]

    def code(self, value: Any) -> str:
        return repr(value).replace("inf", 'float("inf")')

    def small_cases(self, name: str, inputs: Mapping[str, Kind]) -> Iterator[Case]:
        rng = random.Random(0)
        yield {name: [[1]]}
        yield from ({name: [[a, b], [c, d]]} for a, b, c, d in product((1, 2, 4), repeat=4))
        for size, number in ((3, 200), (4, RANDOM_CASES), (5, 20)):
            for _ in range(number):
                yield {name: [[rng.randint(0, 9) for _ in range(size)] for _ in range(size)]}
        yield {name: [[6_000, 9_000], [5_000, 7_000]]}  # beyond a number that stands for infinity

    def smaller(self, value: Any, case: Case) -> Iterator[numbers.Matrix]:
        """Yield the matrix without each worker and job in turn."""
        for worker, job in product(range(len(value)), range(len(value[0]))):
            if rows := value[:worker] + value[worker + 1 :]:
                yield [row[:job] + row[job + 1 :] for row in rows]

    def random(self, rng: StableRandom, case: Case) -> numbers.Matrix:
        return [[rng.number(1, 19) for _ in range(4)] for _ in range(4)]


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
    reader = staticmethod(sudokus.read_sudoku)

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
