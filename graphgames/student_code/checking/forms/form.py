"""One whole way to call a student's function."""

import copy
import inspect
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

from graphgames.inputs.kinds import Case
from graphgames.student_code.checking.forms.filler import Filler
from graphgames.student_code.checking.forms.objects import Recipe, built
from graphgames.student_code.checking.forms.places import MISSING, Place, Surroundings

SELF = Place("self", "self")
NAMINGS = {None: "", 0: "numbered from 0", 1: "numbered from 1"}


class Ready(NamedTuple):
    """A call that is about to be made. `given` has each value that was made for it."""

    function: Callable[..., Any]
    args: tuple[Any, ...]
    kwargs: dict[str, Any]
    given: dict[Place, Any]
    instance: Any


@dataclass(frozen=True, eq=False)
class Form:
    """A filler for each place.

    It is the course's own form, or one that examples have "shown". Otherwise it is a guess, in
    which each filler is suggested by its place's name ("named") or some are not ("guessed").
    """

    fillers: tuple[tuple[Place, Filler], ...]
    signature: inspect.Signature
    standing: Literal["course", "shown", "named", "guessed"]
    first_number: int | None = None  # of the nodes, or None if they have letters
    classes: Mapping[Place, type] = field(default_factory=dict)  # of the objects in examples
    readers: tuple[tuple[Place, Filler], ...] = ()  # those that read an example, in order

    @cached_property
    def roles(self) -> set[str]:
        return roles_in(filler for _, filler in self.fillers)

    def slots(self, case: Case) -> dict[Place, Any]:
        """Make the value for each place."""
        return {place: filler.make(case) for place, filler in self.fillers}

    def values(self, case: Case) -> dict[Place, Any]:
        """Make the value for each variable, with the parts of an object gathered in a recipe."""
        slots = self.slots(case)
        values = {place: value for place, value in slots.items() if not place.owner}
        for owner, kind in self.classes.items():
            own = {place: value for place, value in slots.items() if place.owner == owner.name}
            recipe = Recipe(
                kind, [value for place, value in own.items() if place.sort == "argument"]
            )
            for place, value in own.items():
                if place.sort == "calls":
                    each = (args if isinstance(args, tuple) else [args] for args in value)
                    recipe.calls.extend((place.name, args) for args in each)
                elif place.sort == "attribute":
                    recipe.attributes[place.name] = value
            values[owner] = recipe
        return values

    def bound(self, values: Mapping[Place, Any]) -> inspect.BoundArguments:
        given = {place.name: value for place, value in values.items() if place.sort == "parameter"}
        return inspect.BoundArguments(self.signature, given)

    @contextmanager
    def ready(self, around: Surroundings, values: Mapping[Place, Any]) -> Iterator[Ready]:
        """Prepare a call, which may run the student's code. Globals are put back afterwards."""
        given = {place: built(x, around.classes) for place, x in values.items()}
        function, instance = around.function, around.instance
        if SELF in given or any(place.sort == "attribute" for place in given):
            instance = given[SELF] if SELF in given else copy.copy(around.instance)
            function = around.method_of(instance)
        with ExitStack() as stack:
            for place, value in given.items():
                if place.sort == "attribute":
                    setattr(instance, place.name, value)
                elif place.sort in ("global", "closure"):
                    stack.enter_context(_holding(around, place, value))
            call = self.bound(given)
            yield Ready(function, call.args, call.kwargs, given, instance)

    def words(self) -> str:
        """Describe it, as in "adj as a list of lists and s as the start"."""
        parts = [f"{place.title} as {filler.words}" for place, filler in self.fillers]
        text = " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]])) or "nothing"
        return f"{text}, {NAMINGS[self.first_number]}" if NAMINGS[self.first_number] else text


@contextmanager
def _holding(around: Surroundings, place: Place, value: Any) -> Iterator[None]:
    if place.sort == "closure":
        cell = around.cell(place.name)
        usual, cell.cell_contents = cell.cell_contents, value
        try:
            yield
        finally:
            cell.cell_contents = usual
        return
    space = around.inner.__globals__
    usual, space[place.name] = space.get(place.name, MISSING), value
    try:
        yield
    finally:
        space[place.name] = usual
        if usual is MISSING:
            del space[place.name]


def roles_in(fillers: Any) -> set[str]:
    """Name the inputs that some fillers carry. Both parts of one, as in items.0, make the whole."""
    roles = {role.rstrip("?") for filler in fillers for role in filler.role.split("+") if role}
    return roles | {role[:-2] for role in roles if role.endswith(".0") and f"{role[:-1]}1" in roles}
