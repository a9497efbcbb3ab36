"""An input that is known only by an example."""

import copy
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from graphgames.inputs.alike import alike, size_of
from graphgames.inputs.kinds.kind import Case, Kind
from graphgames.inputs.random_inputs import StableRandom

_COLLECTIONS = (list, tuple, str, set, dict)


@dataclass(frozen=True, eq=False)
class Alike(Kind):
    """An input that is known only by an example.

    `before` has the example's earlier arguments, on which this one may depend.
    """

    example: Any
    before: Mapping[str, Any] = field(default_factory=dict)

    @property
    def is_in_every_exam(self) -> bool:
        return True

    def copy(self, value: Any) -> Any:
        return value if callable(value) else copy.deepcopy(value)

    def fingerprint(self, value: Any) -> None:
        """Let a function change it, since nothing says that it must not."""

    def smaller(self, value: Any, case: Case) -> Iterator[Any]:
        """Yield it without each item in turn, unless it is a grid or a number may count them."""
        is_flat = isinstance(value, list | str) and not any(isinstance(x, list) for x in value)
        if is_flat and len(value) > 1 and not any(type(x) is int for x in case.values()):
            yield from (value[:i] + value[i + 1 :] for i in range(len(value)))

    def unusual_cases(self, name: str, cases: list[Case]) -> dict[str, list[Case]]:
        example = self.example
        is_a_row = isinstance(example, list) and all(type(x) in (int, float, str) for x in example)
        if not is_a_row or len(set(example)) < len(example):
            return {}
        doubled = [c | {name: [c[name][0], *c[name][:-1]]} for c in cases if len(c[name]) > 1]
        return {"a value that comes twice": doubled}

    def random(self, rng: StableRandom, case: Case) -> Any:
        size = size_of(self.example)
        if type(self.example) is int:
            size = rng.number(size - size // 3, size + max(2, size // 3))
        return _without_repeats(self.sized(rng, case, size), self.example, rng)

    def sized(self, rng: StableRandom, case: Case, size: int) -> Any:
        """Draw a value of about this size.

        If the example is the length, last index or a member of an earlier argument, so is this.
        """
        example = self.example
        for name, earlier in self.before.items():
            if not (isinstance(earlier, _COLLECTIONS) and name in case and case[name]):
                continue
            now = case[name]
            if type(example) is int and example in (0, len(earlier) - 1, len(earlier)):
                return example and example - len(earlier) + len(now)
            if isinstance(example, dict) and list(example) == list(earlier):
                values = alike([*example.values()], rng, 2 * len(now))
                return {key: values[i % len(values)] for i, key in enumerate(now)}
            if isinstance(example, list) and isinstance(earlier, list):
                size = len(now) if len(example) == len(earlier) else size
            if type(example) in (int, str) and any(example == x for x in earlier):
                [member] = rng.pick(sorted(now, key=repr), 1)
                return member + (rng.number(0, 3) == 0) if type(member) is int else member
        return alike(example, rng, size)


def _without_repeats(value: Any, example: Any, rng: StableRandom) -> Any:
    """Make a list's numbers all differ if the example's do, since a question may rely on that."""
    if not (isinstance(example, list) and all(type(x) is int for x in example)):
        return value
    if len(set(value)) == len(value) or len(set(example)) < len(example):
        return value
    least = min(example)
    return rng.pick(range(least, max(*example, least + len(value)) + 1), len(value))
