"""The small kinds: numbers, switches and choices."""

import argparse
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import inf
from numbers import Real
from typing import Any

from graphgames.inputs import numbers
from graphgames.inputs.kinds.kind import Argument, Case, Kind
from graphgames.inputs.random_inputs import StableRandom
from graphgames.support.errors import InputError, check_switch, whole
from graphgames.support.text import listed


@dataclass(frozen=True)
class Number(Kind):
    """A whole number. `small` is the largest that is tried, or drawn at random."""

    least: int
    most: int
    small: int = 8
    is_deep: bool = True  # whether a search may make that many nested calls

    def coerce(self, value: Any, argument: Argument) -> Any:
        return whole(value, argument.name, self.least, self.most)

    def depth(self, coerced: Any) -> int:
        return int(coerced) if self.is_deep else 0

    def flag(self) -> dict[str, Any]:
        return {"type": int, "metavar": "N"}

    def small_cases(self, name: str, inputs: Mapping[str, Kind]) -> Iterator[Case]:
        return ({name: n} for n in range(self.least, self.small + 1))

    def smaller(self, value: Any, case: Case) -> Iterator[Any]:
        if value > self.least and self.is_deep:
            yield value - 1

    def random(self, rng: StableRandom, case: Case) -> int:
        return rng.number(self.least, self.small)


@dataclass(frozen=True)
class Limit(Kind):
    """A whole number from 0 up, or None for no limit."""

    about: str = ""

    def coerce(self, value: Any, argument: Argument) -> float:
        return inf if value is None or value == inf else whole(value, argument.name, 0)

    def implied(self, case: Case) -> float:
        return inf

    def flag(self) -> dict[str, Any]:
        return {"type": int, "metavar": "N", "help": self.about}


@dataclass(frozen=True)
class Amount(Kind):
    """A finite number from 0 up, such as a capacity."""

    def coerce(self, value: Any, argument: Argument) -> Any:
        return numbers.amount(value, f"The {argument.name}")

    def smaller(self, value: Any, case: Case) -> Iterator[Any]:
        if value >= 1:
            yield value - 1

    def random(self, rng: StableRandom, case: Case) -> int:
        return rng.number(8, 15)


@dataclass(frozen=True)
class Seconds(Kind):
    """A time limit, or None."""

    def coerce(self, value: Any, argument: Argument) -> Any:
        if value is None or (isinstance(value, Real) and float(value) > 0):
            return value
        raise InputError(
            f"{argument.name} is {value!r}. Give a number above 0, or None for no limit."
        )


@dataclass(frozen=True)
class Switch(Kind):
    about: str = ""

    def coerce(self, value: Any, argument: Argument) -> Any:
        return check_switch(value, argument.name)

    def flag(self) -> dict[str, Any]:
        return {"action": argparse.BooleanOptionalAction, "help": self.about}


@dataclass(frozen=True)
class Choice(Kind):
    options: tuple[str, ...]
    about: str = ""

    def coerce(self, value: Any, argument: Argument) -> Any:
        if value not in self.options and not (value is None and self.default is None):
            quoted = [f'"{option}"' for option in self.options]
            raise InputError(f"{argument.name} is {value!r}. Choose {listed(quoted, last='or')}.")
        return value

    def flag(self) -> dict[str, Any]:
        return {"choices": self.options, "help": self.about}
