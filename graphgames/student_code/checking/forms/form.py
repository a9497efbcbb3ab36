"""One whole way to call a student's function."""

import copy
import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

from graphgames.inputs.kinds import Case
from graphgames.student_code.checking.forms.filler import Filler
from graphgames.student_code.checking.forms.places import MISSING, CheckedFunction, InputPlace

SELF = InputPlace("self", "self")
NAMINGS = {None: "", 0: "numbered from 0", 1: "numbered from 1"}


@dataclass(frozen=True)
class Recipe:
    """The steps that make an object: call its class, call some methods, and set some attributes.

    A report can write them out as code.
    """

    kind: type
    args: Sequence[Any] = ()
    calls: list[tuple[str, Sequence[Any]]] = field(default_factory=list)
    attributes: dict[str, Any] = field(default_factory=dict)


def built(value: Any, classes: Mapping[str, Any]) -> Any:
    """Return the object that a Recipe makes, with the class of that name in `classes` if any.

    Any other value is returned as it is.
    """
    if not isinstance(value, Recipe):
        return value
    kind = classes.get(value.kind.__name__)
    made = (kind if isinstance(kind, type) else value.kind)(
        *(built(x, classes) for x in value.args)
    )
    for method, args in value.calls:
        getattr(made, method)(*args)
    for name, part in value.attributes.items():
        setattr(made, name, built(part, classes))
    return made


class PreparedCall(NamedTuple):
    """A call that is about to be made. `given` has each value that was made for it."""

    function: Callable[..., Any]
    args: tuple[Any, ...]
    kwargs: dict[str, Any]
    given: dict[InputPlace, Any]
    instance: Any


@dataclass(frozen=True, eq=False)
class Form:
    """One whole way to call a student's function, with a filler for each place.

    Its standing is "course" if it is the course's own form, and "shown" if it comes from examples.
    Otherwise it is a guess: "named" if each place's name suggests its filler, or else "guessed".
    """

    fillers: tuple[tuple[InputPlace, Filler], ...]
    signature: inspect.Signature
    standing: Literal["course", "shown", "named", "guessed"]
    first_number: int | None = None  # of the nodes, or None if they have letters
    classes: Mapping[InputPlace, type] = field(default_factory=dict)  # of the objects in examples
    readers: tuple[tuple[InputPlace, Filler], ...] = ()  # those that read an example, in order

    @cached_property
    def roles(self) -> set[str]:
        return roles_in(filler for _, filler in self.fillers)

    def slots(self, case: Case) -> dict[InputPlace, Any]:
        """Make the value for each place."""
        return {place: filler.make(case) for place, filler in self.fillers}

    def values(self, case: Case) -> dict[InputPlace, Any]:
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

    def bound(self, values: Mapping[InputPlace, Any]) -> inspect.BoundArguments:
        given = {place.name: value for place, value in values.items() if place.sort == "parameter"}
        return inspect.BoundArguments(self.signature, given)

    @contextmanager
    def ready(
        self, checked: CheckedFunction, values: Mapping[InputPlace, Any]
    ) -> Iterator[PreparedCall]:
        """Prepare a call, which may run the student's code. Globals are put back afterwards."""
        given = {place: built(x, checked.classes) for place, x in values.items()}
        function, instance = checked.function, checked.instance
        if SELF in given or any(place.sort == "attribute" for place in given):
            instance = given[SELF] if SELF in given else copy.copy(checked.instance)
            function = checked.method_of(instance)
        with ExitStack() as stack:
            for place, value in given.items():
                if place.sort == "attribute":
                    setattr(instance, place.name, value)
                elif place.sort in ("global", "closure"):
                    stack.enter_context(_holding(checked, place, value))
            call = self.bound(given)
            yield PreparedCall(function, call.args, call.kwargs, given, instance)

    def words(self) -> str:
        """Describe it, as in "adj as a list of lists and s as the start"."""
        parts = [f"{place.title} as {filler.words}" for place, filler in self.fillers]
        text = " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]])) or "nothing"
        return f"{text}, {NAMINGS[self.first_number]}" if NAMINGS[self.first_number] else text


@contextmanager
def _holding(checked: CheckedFunction, place: InputPlace, value: Any) -> Iterator[None]:
    if place.sort == "closure":
        cell = checked.cell(place.name)
        usual, cell.cell_contents = cell.cell_contents, value
        try:
            yield
        finally:
            cell.cell_contents = usual
        return
    space = checked.inner.__globals__
    usual, space[place.name] = space.get(place.name, MISSING), value
    try:
        yield
    finally:
        space[place.name] = usual
        if usual is MISSING:
            del space[place.name]


def roles_in(fillers: Any) -> set[str]:
    """Name the inputs that some fillers carry. "items.0" and "items.1" together carry "items"."""
    roles = {role.rstrip("?") for filler in fillers for role in filler.role.split("+") if role}
    return roles | {role[:-2] for role in roles if role.endswith(".0") and f"{role[:-1]}1" in roles}
