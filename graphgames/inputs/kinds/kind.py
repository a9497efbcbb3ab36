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

    reader: ClassVar[Callable[..., Any] | None] = None

    @property
    def goes_by_place(self) -> bool:
        """Return whether a student's parameter of any name may be matched to this by position."""
        return not self.is_keyword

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

    def file_reader(self) -> Callable[..., Any] | None:
        """Return the function that reads it from a file, if any. Its keywords become flags."""
        return type(self).reader

    def read(self, name: str, path: str, **options: Any) -> Case:
        """Read the argument from a file, with any others that the file holds."""
        reader = self.file_reader()
        assert reader
        return {name: reader(path, **options)}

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
