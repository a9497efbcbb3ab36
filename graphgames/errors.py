"""The errors that users meet."""

from numbers import Integral
from typing import Any

from graphgames.wording import chain


class InputError(ValueError):
    """Bad input. The message names the place, the cause and the fix."""

    __module__ = "graphgames"


class CycleError(InputError):
    """A directed graph has no topological order. Each node of `cycle` has an edge to the next."""

    __module__ = "graphgames"

    def __init__(self, cycle: list[Any]) -> None:
        super().__init__(cycle)
        self.cycle = cycle

    def __str__(self) -> str:
        return (
            f"The graph has the cycle {chain([*self.cycle, self.cycle[0]])}, so no order can make "
            "every edge point forward. Remove one of those edges."
        )


class RatingWarning(UserWarning):
    """A search's answer rests on ratings that the reader may not have meant."""


def whole(value: object, label: str, low: int, high: int | None = None) -> int:
    if isinstance(value, Integral) and not isinstance(value, bool):
        number = int(value)
        if low <= number and (high is None or number <= high):
            return number
    span = f"{low} or more" if high is None else f"from {low} to {high:,}"
    raise InputError(f"{label} must be a whole number, {span}, but is {value!r}.")
