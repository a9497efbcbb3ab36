"""One whole way to call a reader's function."""

import copy
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property
from inspect import BoundArguments
from typing import Any, NamedTuple

from graphgames.checking.forms.filler import Filler
from graphgames.checking.forms.offered import NAMINGS
from graphgames.checking.forms.places import MISSING, Place, Surroundings
from graphgames.inputs.kinds import Case


class Ready(NamedTuple):
    function: Callable[..., Any]
    call: BoundArguments
    given: dict[Place, Any]
    instance: Any


@dataclass(frozen=True, eq=False)
class Form:
    around: Surroundings
    fillers: tuple[tuple[Place, Filler], ...]
    first_number: int | None = None  # of the nodes, or None if they have letters
    is_released: bool = False  # whether it is just as the course's own contract has it
    is_by_names: bool = False  # whether each filler is suggested by its place's name

    @cached_property
    def roles(self) -> set[str]:
        return roles_in(filler for _, filler in self.fillers)

    @contextmanager
    def ready(self, case: Case) -> Iterator[Ready]:
        """Making its values may run the reader's code. Globals are put back afterwards."""
        around = self.around
        given = {place._replace(value=None): filler.make(case) for place, filler in self.fillers}
        function, instance = around.function, around.instance
        if any(place.sort in ("self", "attribute") for place in given):
            instance = next((v for p, v in given.items() if p.sort == "self"), None)
            instance = copy.copy(around.instance) if instance is None else instance
            function = function.__func__.__get__(instance)  # type: ignore[attr-defined]
        call = around.signature.bind_partial()
        with ExitStack() as stack:
            for place, value in given.items():
                if place.sort == "parameter":
                    call.arguments[place.name] = value
                elif place.sort == "attribute":
                    setattr(instance, place.name, value)
                elif place.sort != "self":
                    stack.enter_context(self._holding(place, value))
            yield Ready(function, call, given, instance)

    @contextmanager
    def _holding(self, place: Place, value: Any) -> Iterator[None]:
        if place.sort == "closure":
            cell = self.around.cell(place.name)
            usual, cell.cell_contents = cell.cell_contents, value
            try:
                yield
            finally:
                cell.cell_contents = usual
            return
        space = self.around.inner.__globals__
        usual, space[place.name] = space.get(place.name, MISSING), value
        try:
            yield
        finally:
            space[place.name] = usual
            if usual is MISSING:
                del space[place.name]

    def words(self) -> str:
        """As in "adj as a list of lists, and s as the start"."""
        parts = [f"{place.title} as {filler.words}" for place, filler in self.fillers]
        text = " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]])) or "nothing"
        return f"{text}, {NAMINGS[self.first_number]}" if NAMINGS[self.first_number] else text


def roles_in(fillers: Any) -> set[str]:
    """Both parts of an input, such as its weights and its values, make the whole."""
    roles = {role.rstrip("?") for filler in fillers for role in filler.role.split("+") if role}
    return roles | {role[:-2] for role in roles if role.endswith(".0") and f"{role[:-1]}1" in roles}
