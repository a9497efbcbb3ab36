"""What a look ahead gives, and what is known of a state's rating while it goes on."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from graphgames.algorithms.game_graphs import Move, State
from graphgames.algorithms.minimax import Window
from graphgames.animation.recording.calls import Place
from graphgames.support.text import signed

Rating = Callable[[Any], float] | None
_TURNED = {"": "", "≥": "≤", "≤": "≥"}
_WORDS = {"": "", "≥": "at least ", "≤": "at most "}


class Known(NamedTuple):
    """A rating, or with "≥" or "≤" only a bound on it."""

    value: float
    bound: str = ""

    def __neg__(self) -> "Known":
        return Known(-self.value, _TURNED[self.bound])

    def __str__(self) -> str:
        return _WORDS[self.bound] + signed(self.value)


@dataclass
class Reached:
    """A call on the stack."""

    node: int
    state: State
    move: Move  # the one that led here


@dataclass
class Visit(Reached):
    """`worths` is what each move tried so far is worth to its mover."""

    level: int
    window: Window
    is_leaf: bool
    worths: dict[Move, tuple[int, Known]] = field(default_factory=dict)
    skipped: int = 0
    place: Place | None = None  # its line of the stack, in max and min

    def rating(self, value: float) -> Known:
        knowns = [known for _, known in self.worths.values()]
        is_whole = not self.skipped and all(known.bound != "≥" for known in knowns)
        if self.is_leaf or (is_whole and Known(value) in knowns):
            return Known(value)
        return Known(value, "≥" if value >= self.window[1] else "≤")


@dataclass(frozen=True)
class Choice:
    """A move, its worth to the player who makes it, and how many leaves were rated to find it."""

    move: Any
    rating: float
    leaves: int
    _doubt: str = field(default="", repr=False, compare=False)
