"""Items, each a (weight, value)."""

import random
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations_with_replacement, product
from typing import Any

from graphgames.inputs import numbers
from graphgames.inputs.item_files import read_knapsack
from graphgames.inputs.kinds.kind import RANDOM_CASES, Argument, Case, Kind
from graphgames.inputs.random_inputs import StableRandom


@dataclass(frozen=True)
class Items(Kind):
    """A list of (weight, value) items.

    Two other arguments go with it: the capacity, and whether an item may be taken more than once.
    """

    within: str = "capacity"
    repeat: str = "repeat"

    reader = read_knapsack

    def coerce(self, value: Any, argument: Argument) -> list[numbers.Item]:
        return numbers.items(value, argument.others.get(self.repeat, False))

    def read(self, name: str, path: str, **options: Any) -> Case:
        return dict(zip((name, self.within), read_knapsack(path, **options), strict=True))

    def small_cases(self, name: str, inputs: Mapping[str, Kind]) -> Iterator[Case]:
        for items, capacity in _loads():
            yield {name: items, self.within: capacity}
            if self.repeat in inputs:
                yield {name: items, self.within: capacity, self.repeat: False}

    def unusual_cases(self, name: str, cases: list[Case]) -> dict[str, list[Case]]:
        return {"an empty list of items": [{name: [], self.within: 3}]}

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
