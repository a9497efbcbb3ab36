"""What a look-ahead takes and gives."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

Rating = Callable[[Any], float] | None


@dataclass(frozen=True)
class Choice:
    """A move, its worth to the player who makes it, and how many leaves were rated to find it."""

    move: Any
    rating: float
    leaves: int
    _doubt: str = field(default="", repr=False, compare=False)
