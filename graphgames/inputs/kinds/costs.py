"""Cost matrices."""

import random
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any

from graphgames.inputs import numbers
from graphgames.inputs.cost_files import read_costs
from graphgames.inputs.decimals import exactly
from graphgames.inputs.kinds.kind import RANDOM_CASES, Argument, Case, Kind
from graphgames.inputs.random_inputs import StableRandom


@dataclass(frozen=True)
class Costs(Kind):
    reader = read_costs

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

    def unusual_cases(self, name: str, cases: list[Case]) -> dict[str, list[Case]]:
        return {"more jobs than workers": [{name: [[5, 7, 1], [2, 9, 8]]}, {name: [[4, 3]]}]}

    def smaller(self, value: Any, case: Case) -> Iterator[numbers.Matrix]:
        """Yield the matrix without each worker and job in turn."""
        for worker, job in product(range(len(value)), range(len(value[0]))):
            if rows := value[:worker] + value[worker + 1 :]:
                yield [row[:job] + row[job + 1 :] for row in rows]

    def random(self, rng: StableRandom, case: Case) -> numbers.Matrix:
        return [[rng.number(1, 19) for _ in range(4)] for _ in range(4)]
