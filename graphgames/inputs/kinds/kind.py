"""What every kind of input can do, and the simple kinds, such as numbers and switches."""

import argparse
import copy
import inspect
from collections.abc import Callable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field
from math import inf
from numbers import Real
from typing import Any, ClassVar, NamedTuple

from graphgames.inputs import numbers
from graphgames.inputs.random_inputs import StableRandom, alike, size_of
from graphgames.support.errors import InputError, check_switch, whole
from graphgames.support.text import listed

Case = dict[str, Any]  # the arguments of one call, by name
REQUIRED: Any = inspect.Parameter.empty
RANDOM_CASES = 80


class Argument(NamedTuple):
    """Says which parameter of which function a value was given for.

    In `others`, the main input and the arguments before this one have been coerced already.
    """

    name: str
    function: str
    others: Mapping[str, Any]


@dataclass(frozen=True)
class Kind:
    """A sort of input, such as a graph. It checks an argument, and makes test cases and exams.

    This base class takes any value as it is.
    """

    _: KW_ONLY
    default: Any = REQUIRED
    is_keyword: bool = False  # it can be given only by name
    other_name: str = ""  # that a student's function may give it

    reader: ClassVar[Any] = None  # the function that reads it from a file, as a staticmethod

    @property
    def goes_by_place(self) -> bool:
        """Return whether a student's parameter of any name may be matched to this by position."""
        return not self.is_keyword

    @property
    def default_in_a_call(self) -> Any:
        """Return the public function's default. It may have one though every case has a value."""
        return self.default

    @property
    def is_in_every_exam(self) -> bool:
        """Return whether a random problem gives this argument, or leaves it to its default."""
        return self.default is REQUIRED

    def recognises(self, value: object) -> bool:
        """Return whether the value's type alone shows that it is of this kind."""
        return False

    def coerce(self, value: Any, argument: Argument) -> Any:
        """Return the value as the plain function takes it, or raise an InputError."""
        return value

    def implied(self, case: Case) -> Any:
        """Return what to pass to a student's function that needs this, when the case has none."""
        return None if self.default is REQUIRED else self.default

    def depth(self, coerced: Any) -> int:
        """Return how many nested calls a search of the value may need."""
        return 0

    def file_options(self) -> list[str]:
        """List the options that `read` takes. Each is a flag of the command."""
        assert self.reader
        return list(inspect.signature(self.reader).parameters)

    def read(self, name: str, path: str, **options: Any) -> Case:
        """Read the argument from a file, with any others that the file holds."""
        assert self.reader
        return {name: self.reader(path, **options)}

    def parse(self, word: Any, case: Case) -> Any:
        """Make the argument from the word after its flag on the command line."""
        return word

    def flag(self) -> dict[str, Any] | None:
        """Return argparse's settings for its flag, or None if it cannot have one."""
        return None

    def note(self, value: Any) -> str:
        """Return a remark on how the value was read from its file."""
        return ""

    def code(self, value: Any) -> str:
        """Write an expression that makes the value again."""
        return repr(value)

    def copy(self, value: Any) -> Any:
        """Return a copy that a student's function may change."""
        return copy.deepcopy(value) if isinstance(value, list) else value

    def fingerprint(self, value: Any) -> Any:
        """Return something that differs once the value has been changed, or None if it may be."""
        return repr(value) if isinstance(value, dict | list) else value

    def small_cases(self, name: str, inputs: Mapping[str, "Kind"]) -> Iterator[Case]:
        """Yield test cases from the smallest up, with any other arguments that go with this one."""
        return iter(())

    def unusual_cases(self, name: str, cases: list[Case]) -> dict[str, list[Case]]:
        """Vary some cases in ways that a function need not handle, and name each way."""
        return {}

    def as_a_case(self, given: Any, coerced: Any, others: Case) -> Any:
        """Put a user's value in the form that the test cases have."""
        return given

    def smaller(self, value: Any, case: Case) -> Iterator[Any]:
        """Yield the values that are one step simpler, and still fit the rest of the case."""
        return iter(())

    def random(self, rng: StableRandom, case: Case) -> Any:
        """Draw a value that can be worked by hand, given the arguments before it."""
        return self.implied(case)


@dataclass(frozen=True)
class Derived(Kind):
    """A parameter that follows from the others, as a graph's number of nodes does."""

    value: Callable[[Case], Any]

    def implied(self, case: Case) -> Any:
        return self.value(case)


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
class OneOf(Kind):
    options: tuple[str, ...]
    about: str = ""

    def coerce(self, value: Any, argument: Argument) -> Any:
        if value not in self.options and not (value is None and self.default is None):
            quoted = [f'"{option}"' for option in self.options]
            raise InputError(f"{argument.name} is {value!r}. Choose {listed(quoted, last='or')}.")
        return value

    def flag(self) -> dict[str, Any]:
        return {"choices": self.options, "help": self.about}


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
