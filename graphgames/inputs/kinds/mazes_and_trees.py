"""The kinds of input that are a maze or a binary tree."""

import random
import textwrap
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from string import ascii_uppercase
from typing import Any

from graphgames.algorithms import traversals
from graphgames.inputs import trees
from graphgames.inputs.files import read_text
from graphgames.inputs.kinds.graphs import Graphs
from graphgames.inputs.kinds.kind import RANDOM_CASES, Argument, Case, Kind
from graphgames.inputs.maze_text import ENDS, as_cell, maze, read_maze
from graphgames.inputs.mazes import Maze, known_maze, random_maze
from graphgames.inputs.random_inputs import StableRandom
from graphgames.inputs.trees import Tree
from graphgames.support.errors import InputError
from graphgames.support.text import name as written


@dataclass(frozen=True)
class Mazes(Kind):
    reader = staticmethod(read_maze)

    def recognises(self, value: object) -> bool:
        return isinstance(value, Maze)

    def coerce(self, value: Any, argument: Argument) -> Maze:
        return known_maze(value)

    def depth(self, coerced: Any) -> int:
        return len(coerced.graph)

    def read(self, name: str, path: str, **options: Any) -> Case:
        ends = {role: as_cell(options[role]) for role in ENDS if role in options}
        return super().read(name, path, **options | ends)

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


@dataclass(frozen=True)
class Trees(Kind):
    has_unique_names: bool = False

    reader = staticmethod(lambda path: trees.tree(read_text(path)))

    def recognises(self, value: object) -> bool:
        return isinstance(value, traversals.Tree)

    def coerce(self, value: Any, argument: Argument) -> traversals.Tree:
        tree = trees.known_tree(value)
        if self.has_unique_names:
            [(repeated, times)] = Counter(node.name for node in trees.nodes(tree)).most_common(1)
            if times > 1:
                raise InputError(
                    f"{times} nodes are named {written(repeated)}, so a question about it would "
                    "be unclear. Give each node a name of its own."
                )
        return tree

    def depth(self, coerced: Any) -> int:
        return len(trees.nodes(coerced))

    def code(self, value: Any) -> str:
        return f"gg.tree({trees.write(value)!r})"

    def fingerprint(self, value: Any) -> str:
        return trees.write(value)

    def small_cases(self, name: str, inputs: Mapping[str, Kind]) -> Iterator[Case]:
        """Yield every small tree, with shuffled names so that no order is alphabetical by luck."""
        rng = random.Random(0)
        shapes = [(size, shape) for size in range(1, 7) for shape in _every_shape(size)]
        shapes += [(7 + i // 6, _one_shape(7 + i // 6, rng)) for i in range(RANDOM_CASES)]
        for size, shape in shapes:
            yield {name: _named(shape, iter(rng.sample(ascii_uppercase[:size], size)))}

    def smaller(self, value: Any, case: Case) -> Iterator[Tree]:
        return filter(None, _pruned(value))

    def random(self, rng: StableRandom, case: Case) -> Any:
        names = iter(rng.shuffled(ascii_uppercase[:9]))

        def grown(size: int) -> Tree | None:
            left = rng.number(0, max(size - 1, 0))
            return Tree(next(names), grown(left), grown(size - 1 - left)) if size else None

        return grown(9)


def _every_shape(size: int) -> list[Any]:
    """List the shapes of the trees of this size. A shape is None, or a pair of shapes."""
    splits = (product(_every_shape(left), _every_shape(size - 1 - left)) for left in range(size))
    return [shape for split in splits for shape in split] if size else [None]


def _one_shape(size: int, rng: random.Random) -> Any:
    if not size:
        return None
    left = rng.randrange(size)
    return _one_shape(left, rng), _one_shape(size - 1 - left, rng)


def _named(shape: Any, names: Iterator[str]) -> Any:
    return shape and Tree(next(names), _named(shape[0], names), _named(shape[1], names))


def _pruned(tree: Any) -> Iterator[Any]:
    if tree:
        yield from (tree.left, tree.right)
        yield from (Tree(tree.name, left, tree.right) for left in _pruned(tree.left))
        yield from (Tree(tree.name, tree.left, right) for right in _pruned(tree.right))
