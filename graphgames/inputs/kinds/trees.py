"""Binary trees."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from string import ascii_uppercase
from typing import Any

from graphgames.algorithms import traversals
from graphgames.inputs import trees
from graphgames.inputs.files import read_text
from graphgames.inputs.kinds.kind import RANDOM_CASES, Argument, Case, Kind
from graphgames.inputs.random_inputs import StableRandom
from graphgames.inputs.trees import Tree
from graphgames.support.errors import InputError
from graphgames.support.text import name as written


def _read_tree(path: str) -> Tree:
    return trees.tree(read_text(path))


@dataclass(frozen=True)
class Trees(Kind):
    has_unique_names: bool = False

    reader = _read_tree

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
