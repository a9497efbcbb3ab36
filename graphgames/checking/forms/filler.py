"""One way to fill one parameter of a reader's function."""

import re
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any

from graphgames.inputs.kinds import Case

SIZE = (
    r"n|v|size|num_?\w*|n_?(nodes|vertices|vertexes|courses)|\w*(count|number)|no_?of\w*|vertices"
)


Make = Callable[[Any], Any]


def always(_case: Case) -> bool:
    return True


@dataclass(frozen=True, eq=False)
class Filler:
    """`role` is the input that it carries, or "" for a helper.

    "items.0" is a part of one, "maze+goal" is two, and "n?" may be carried by another filler too.
    """

    role: str
    words: str  # as in "a dict of lists"
    make: Callable[[Case], Any]
    names: str = ""  # a pattern for the names that suggest it
    cost: float = 0  # how unusual it is
    _: KW_ONLY
    fits: Callable[[Case], bool] = always  # whether a case can be put in this form
    is_numbered: bool = False  # whether it needs nodes that are numbers
    is_by_name: bool = False  # whether only a name that suggests it will do
    may_be_changed: bool = True

    def is_suggested_by(self, name: str) -> bool:
        return bool(self.names and re.fullmatch(self.names, name.strip("_").lower()))


@dataclass(frozen=True)
class Input:
    """It makes fillers whose `make` is given just this input, and not the whole case."""

    role: str

    def form(self, words: str, make: Make, names: str, cost: float = 0, **more: Any) -> Filler:
        """One that carries the input."""
        return self.carrying(self.role, words, make, names, cost, **more)

    def helper(self, words: str, make: Make, names: str, cost: float, **more: Any) -> Filler:
        """One that only goes with it, as its size does."""
        return self.carrying("", words, make, names, cost, **more)

    def carrying(
        self, role: str, words: str, make: Make, names: str, cost: float = 0, **more: Any
    ) -> Filler:
        return Filler(role, words, lambda case: make(case[self.role]), names, cost, **more)


def constant(
    words: str, make: Callable[[], Any], names: str = "", cost: float = 0, **more: Any
) -> Filler:
    return Filler("", words, lambda _: make(), names, cost, **more)
