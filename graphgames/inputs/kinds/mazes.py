"""Mazes."""

import random
import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any

from graphgames.inputs.kinds.graphs import Graphs
from graphgames.inputs.kinds.kind import RANDOM_CASES, Argument, Case, Kind
from graphgames.inputs.maze_text import maze, read_maze, with_cells
from graphgames.inputs.mazes import Maze, known_maze, random_maze
from graphgames.inputs.random_inputs import StableRandom


@dataclass(frozen=True)
class Mazes(Kind):
    reader = read_maze

    def recognises(self, value: object) -> bool:
        return isinstance(value, Maze)

    def coerce(self, value: Any, argument: Argument) -> Maze:
        return known_maze(value)

    def depth(self, coerced: Any) -> int:
        return len(coerced.graph)

    def read(self, name: str, path: str, **options: Any) -> Case:
        return {name: read_maze(path, **with_cells(options))}

    def code(self, value: Any) -> str:
        return str(value._code(repr(str(value))))

    def copy(self, value: Any) -> Maze:
        return Maze(value._plan, value._walls)

    def fingerprint(self, value: Any) -> Any:
        return value.start, value.goal, Graphs().fingerprint(value.graph)

    def small_cases(self, name: str, inputs: Mapping[str, Kind]) -> Iterator[Case]:
        yield {name: maze(".")}
        for rows, columns in ((1, 2), (2, 1), (1, 3), (2, 2), (2, 3), (3, 2), (3, 3)):
            yield from ({name: maze(text)} for text in _grids(rows, columns))
        yield from ({name: random_maze(3 + i // 10, 4, seed=i)} for i in range(RANDOM_CASES // 2))
        rng = random.Random(0)
        for i in range(2 * RANDOM_CASES):  # from corner to corner, and every other one square
            rows = 3 + i // 55
            floor = "".join(rng.choices(".#", (7, 3), k=rows * (rows + i % 2) - 2))
            yield {name: maze("\n".join(textwrap.wrap(f"S{floor}G", rows + i % 2)))}

    def smaller(self, value: Any, case: Case) -> Iterator[Maze]:
        """Yield the maze without each wall in turn."""
        return (value._toggled(wall) for wall in sorted(value._walls))

    def random(self, rng: StableRandom, case: Case) -> Maze:
        return random_maze(4, 6, seed=rng.number(0, 10**9))


def _grids(rows: int, columns: int) -> Iterator[str]:
    """Yield every way to place the walls, for a few places of the start and the goal."""
    cells = rows * columns
    ends = dict.fromkeys([(0, cells - 1), (cells - 1, 0), (cells // 2, 0), (1, cells - 1)])
    for start, goal in ends:
        if start == goal:
            continue
        for floor in product(".#", repeat=cells - 2):
            signs = list(floor)
            for place, sign in sorted([(start, "S"), (goal, "G")]):
                signs.insert(place, sign)
            yield "\n".join("".join(signs[r * columns : (r + 1) * columns]) for r in range(rows))
