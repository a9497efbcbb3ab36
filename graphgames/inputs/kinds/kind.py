"""What every kind of input can do."""

import copy
import inspect
from collections.abc import Callable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar, NamedTuple

from graphgames.inputs.random_inputs import StableRandom

Case = dict[str, Any]  # the arguments of one call, by name
REQUIRED: Any = inspect.Parameter.empty
RANDOM_CASES = 80


class Argument(NamedTuple):
    """Where a value was given. Those of `others` that come before it have been coerced."""

    name: str
    function: str
    others: Mapping[str, Any]


@dataclass(frozen=True)
class Kind:
    """A parameter of an algorithm. By itself it takes any value as it is."""

    _: KW_ONLY
    default: Any = REQUIRED
    is_keyword: bool = False  # it can be given only by name
    other_name: str = ""  # that a reader's function may give it

    reader: ClassVar[Callable[..., Any] | None] = None

    @property
    def goes_by_place(self) -> bool:
        """Whether a reader's function may give it any name, and be matched by position."""
        return not self.is_keyword

    @property
    def is_in_every_exam(self) -> bool:
        """Return whether a random problem gives this argument, or leaves it to its default."""
        return self.default is REQUIRED

    def recognises(self, value: object) -> bool:
        """Whether the value's type alone shows that it is of this kind."""
        return False

    def coerce(self, value: Any, argument: Argument) -> Any:
        """The value as the plain function takes it. Raises InputError if it will not do."""
        return value

    def implied(self, case: Case) -> Any:
        """What to pass to a reader's function that needs it, when the case has none."""
        return None if self.default is REQUIRED else self.default

    def depth(self, coerced: Any) -> int:
        """How many nested calls a search of it may need."""
        return 0

    def file_reader(self) -> Callable[..., Any] | None:
        """Return the function that reads it from a file, if any. Its keywords become flags."""
        return type(self).reader

    def read(self, name: str, path: str, **options: Any) -> Case:
        """From a file, with any other argument that the file holds."""
        reader = self.file_reader()
        assert reader
        return {name: reader(path, **options)}

    def parse(self, word: Any, case: Case) -> Any:
        """From what followed its flag on the command line."""
        return word

    def flag(self) -> dict[str, Any] | None:
        """The settings of its flag, for argparse, if it can have one."""
        return None

    def note(self, value: Any) -> str:
        """What to say of how it was read."""
        return ""

    def code(self, value: Any) -> str:
        """An expression that makes it again."""
        return repr(value)

    def copy(self, value: Any) -> Any:
        """One that a reader's function may change."""
        return copy.deepcopy(value) if isinstance(value, list) else value

    def fingerprint(self, value: Any) -> Any:
        """It differs once the value has been changed."""
        return repr(value) if isinstance(value, dict | list) else value

    def small_cases(self, name: str, inputs: Mapping[str, "Kind"]) -> Iterator[Case]:
        """From the smallest up, and then seeded random ones, with any arguments that go with it."""
        return iter(())

    def unusual_cases(self, name: str, cases: list[Case]) -> dict[str, list[Case]]:
        """Some of these cases with what a function is not asked to handle, by what that is."""
        return {}

    def as_a_case(self, given: Any, coerced: Any, others: Case) -> Any:
        """A user's value, in the form that the small cases have."""
        return given

    def smaller(self, value: Any, case: Case) -> Iterator[Any]:
        """The values that are one step simpler, and still fit the rest of the case."""
        return iter(())

    def random(self, rng: StableRandom, case: Case) -> Any:
        """One of a size to work by hand, given the arguments before it."""
        return self.implied(case)


@dataclass(frozen=True)
class Derived(Kind):
    """A parameter that follows from the others, as a graph's number of nodes does."""

    value: Callable[[Case], Any]

    def implied(self, case: Case) -> Any:
        return self.value(case)
