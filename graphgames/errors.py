"""The errors that users meet."""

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
