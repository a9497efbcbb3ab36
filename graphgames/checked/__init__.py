"""The public algorithms: each checks its input, allows deep recursion, and calls the plain one."""

from collections.abc import Callable
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])

PLAIN: dict[Callable[..., Any], Callable[..., Any]] = {}


def runs(plain: Callable[..., Any]) -> Callable[[Function], Function]:
    """Note which plain function a public one calls. That is the one to show and to record."""

    def note(public: Function) -> Function:
        PLAIN[public] = plain
        return public

    return note
