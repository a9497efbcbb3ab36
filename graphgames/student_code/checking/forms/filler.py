"""One way to fill one place in a call, such as a graph as a matrix, or `visited` as a set."""

import re
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

from graphgames.inputs.kinds import Case

SIZE = (
    r"n|v|size|num_?\w*|n_?(nodes|vertices|vertexes|courses)|\w*(count|number)|no_?of\w*|vertices"
)
NODE_COUNT = "the number of nodes"  # the words of the filler that gives that
FIRST_NUMBER = "first number"  # of the nodes, in a case that is being read

Make = Callable[[Any], Any]
Read = Callable[[Any, Case], Any]


def always(_case: Case) -> bool:
    return True


@dataclass(frozen=True, eq=False)
class Filler:
    """One way to fill one place in a call: a graph as a matrix, say, or `visited` as a set.

    `make` turns a case into the value, and `read` turns an example's value back into a case.
    `role` names the input that it carries, and is "" for a helper such as `visited`. "items.0" is
    a part of an input, "maze+goal" is two, and "n?" may be carried by another filler too.
    """

    role: str
    words: str  # as in "a dict of lists"
    make: Callable[[Case], Any]
    names: str = ""  # a pattern for the names that suggest it
    cost: float = 0  # how unusual it is; the cheapest forms are guessed first
    _: KW_ONLY
    # Given an example's value and the case so far, what to add to the case. It may raise anything.
    read: Callable[[Any, Case], Case] | None = None
    fits: Callable[[Case], bool] = always  # whether a case can be put in this form
    # The "course" fillers are tried first, and a "usual" one in any place. A "named" one needs a
    # name that suggests it, and a "shown" one needs an example.
    standing: Literal["course", "usual", "named", "shown"] = "usual"
    is_exact: bool = True  # whether `make` gives back the very value that was read
    is_numbered: bool = False  # whether it needs nodes that are numbers
    hides_lone_nodes: bool = False  # whether a node with no edges does not appear in it

    def is_suggested_by(self, name: str) -> bool:
        return bool(self.names and re.fullmatch(self.names, name.strip("_").lower()))


class Constant(Filler):
    """A filler whose value does not depend on the case, such as an empty set."""


@dataclass(frozen=True)
class FillersOf:
    """A maker of fillers for one input, from functions that take and return just that input."""

    role: str

    def form(self, words: str, make: Make, names: str, cost: float = 0, **more: Any) -> Filler:
        """Make a filler that carries the input."""
        return self.carrying(self.role, words, make, names, cost, **more)

    def helper(self, words: str, make: Make, names: str, cost: float, **more: Any) -> Filler:
        """Make a filler that only goes with the input, as its size does."""
        return self.carrying("", words, make, names, cost, **more)

    def carrying(
        self,
        role: str,
        words: str,
        make: Make,
        names: str,
        cost: float = 0,
        read: Read | None = None,
        **more: Any,
    ) -> Filler:
        if read:
            more["read"] = lambda value, case: {self.role: read(value, case)}
        return Filler(role, words, lambda case: make(case[self.role]), names, cost, **more)


def constant(
    words: str, make: Callable[[], Any], names: str = "", cost: float = 0, **more: Any
) -> Filler:
    return Constant("", words, lambda _: make(), names, cost, **more)


def of_type(*types: type) -> Read:
    """Make a reader that takes a value of one of these types as it is."""

    def read(value: Any, _case: Case) -> Any:
        if not isinstance(value, types) or isinstance(value, bool):
            raise TypeError
        return value

    return read
