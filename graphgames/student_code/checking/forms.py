"""The ways to call a student's function.

A place is somewhere to put a value: a parameter, `self`, a global or a closure. A filler is one way
to fill one place, such as a graph as a matrix. A form is a filler for each place.
"""

import ast
import builtins
import copy
import dis
import inspect
import re
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from queue import Queue
from types import ModuleType
from typing import Any, Literal, NamedTuple

from graphgames.animation.recording.reads import CHANGING
from graphgames.animation.recording.source import codes_in, names_in, outer_values, with_helpers
from graphgames.inputs.kinds import Case
from graphgames.student_code.checking.budget import parsed
from graphgames.student_code.watching.tree import sides_of
from graphgames.support.student_objects import fields_of
from graphgames.support.text import WholeName, listed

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


MISSING: Any = object()
CONTAINERS = (list, dict, set, deque, Queue)


@dataclass(frozen=True)
class InputPlace:
    """Somewhere to put a value for a call.

    A "parameter", a "global" or a "closure" is a variable. "self" is a method's object, and an
    "attribute" is one of that object's. An example may also build the object of its `owner`, from
    an "argument" of its class, an "attribute", and a list of "calls" of a method such as add_edge.
    """

    name: str
    sort: str
    owner: str = ""
    value: Any = field(default=MISSING, compare=False)  # what it holds now, or its default
    is_changed: bool = field(default=False, compare=False)  # by the student's code

    @property
    def title(self) -> str:
        titles = {
            "attribute": f"{self.owner or 'self'}.{self.name}",
            "global": f"the global {self.name}",
            "calls": f"the calls of {self.name}",
        }
        return titles.get(self.sort, self.name)


class CheckedFunction:
    """A student's function, with the helpers, classes and variables that it can reach."""

    def __init__(self, function: Callable[..., Any], inner: Any) -> None:
        """Take the function as it was given, and `inner`, which is under any decorator."""
        self.function, self.inner = function, inner
        self.instance = getattr(function, "__self__", None)
        self.signature = inspect.signature(function)
        # By name, so that an example's Graph is the student's own.
        self.classes = {n: v for n, v in inner.__globals__.items() if isinstance(v, type)}
        if self.instance is not None and not isinstance(self.instance, type):
            self.classes[type(self.instance).__name__] = type(self.instance)
        self.helpers = with_helpers(inner, [self.instance, *self.own_classes()])
        self.changed = {name for helper in self.helpers for name in _changed_by(helper)}

    @property
    def owner(self) -> type | None:
        """Return the class of a method, whether or not that was given with an object."""
        if self.instance is not None:
            return self.instance if isinstance(self.instance, type) else type(self.instance)
        return self.classes.get(self.inner.__qualname__.rpartition(".")[0])

    def method_of(self, instance: Any) -> Any:
        """Return the function as a method of another object, unless it takes no `self`."""
        plain: Any = getattr(self.function, "__func__", self.function)
        if isinstance(self.instance, type):  # it is a class method
            return self.function
        takes_self = self.instance is not None or "self" in self.signature.parameters
        return plain.__get__(instance) if takes_self else self.function

    def own_classes(self) -> list[type]:
        space = self.inner.__globals__
        module = space.get("__name__", "builtins")
        return [
            v
            for v in space.values()
            if isinstance(v, type) and v.__module__ == module and v.__name__ not in vars(builtins)
        ]

    def parameters(self) -> Iterator[InputPlace]:
        for name, parameter in self.signature.parameters.items():
            if parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
                default = MISSING if parameter.default is parameter.empty else parameter.default
                yield InputPlace(name, "parameter", value=default)

    def attributes(self) -> Iterator[InputPlace]:
        if self.instance is None or sides_of(self.instance):
            return
        mentioned = dict.fromkeys(n for helper in self.helpers for n in names_in(helper.__code__))
        fields = {**vars(type(self.instance)), **fields_of(self.instance)}
        for name in mentioned:
            if name in fields and not name.startswith("__"):
                yield InputPlace(name, "attribute", "", fields[name], name in self.changed)

    def outer_variables(self) -> Iterator[InputPlace]:
        found: dict[str, InputPlace] = {}
        for helper in self.helpers:
            values = outer_values(helper)
            for name in _globals_of(helper):
                if name in values or not hasattr(builtins, name):
                    found[name] = self._variable(name, "global", values)
        for name in self.inner.__code__.co_freevars:
            found[name] = self._variable(name, "closure", outer_values(self.inner))
        return (place for place in found.values() if not isinstance(place.value, ModuleType | type))

    def _variable(self, name: str, sort: str, values: dict[str, Any]) -> InputPlace:
        return InputPlace(name, sort, "", values.get(name, MISSING), name in self.changed)

    def samples(self) -> list[Any]:
        """List values that hint at what the code expects: its data, classes and constants."""
        values = [self.instance, *fields_of(self.instance).values()]
        values += [place.value for place in self.outer_variables()]
        codes = (code for helper in self.helpers for code in codes_in(helper.__code__))
        values += [value for code in codes for value in code.co_consts]
        return [*self.own_classes(), *(value for value in values if not callable(value))]


def _globals_of(function: Any) -> Iterator[str]:
    for code in codes_in(function.__code__):
        yield from (op.argval for op in dis.get_instructions(code) if op.opname.endswith("_GLOBAL"))


def _changed_by(function: Any) -> set[str]:
    """Name the variables and attributes that a function sets or changes, except in __init__."""
    names: set[str] = set()
    if function.__name__ == "__init__":
        return names
    for node in ast.walk(parsed(function)[1]):
        if isinstance(node, ast.Global | ast.Nonlocal):
            names.update(node.names)
        elif isinstance(node, ast.Attribute) and node.attr in CHANGING:
            names.add(_base(node.value))
        elif isinstance(node, ast.Subscript | ast.Attribute) and not isinstance(node.ctx, ast.Load):
            names.add(_base(node))
    return names


def _base(node: ast.expr) -> str:
    while isinstance(node, ast.Subscript):
        node = node.value
    return getattr(node, "id", "") or getattr(node, "attr", "")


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
    kind = classes.get(value.kind.__name__, value.kind)
    made = kind(*(built(x, classes) for x in value.args))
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
            recipe = Recipe(kind, [x for place, x in own.items() if place.sort == "argument"])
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
                    stack.enter_context(holding(checked.inner, place.name, value))
            call = self.bound(given)
            yield PreparedCall(function, call.args, call.kwargs, given, instance)

    def words(self) -> str:
        """Describe it, as in "adj as a list of lists and s as the start"."""
        parts = [WholeName(f"{place.title} as {filler.words}") for place, filler in self.fillers]
        text = listed(parts, len(parts)) or "nothing"
        return f"{text}, {NAMINGS[self.first_number]}" if NAMINGS[self.first_number] else text


@contextmanager
def holding(function: Any, name: str, value: Any) -> Iterator[None]:
    """Temporarily set one of a function's globals, or a variable of its closure."""
    if name in function.__code__.co_freevars:
        cell = function.__closure__[function.__code__.co_freevars.index(name)]
        usual, cell.cell_contents = cell.cell_contents, value
        try:
            yield
        finally:
            cell.cell_contents = usual
        return
    space = function.__globals__
    usual, space[name] = space.get(name, MISSING), value
    try:
        yield
    finally:
        space[name] = usual
        if usual is MISSING:
            del space[name]


def roles_in(fillers: Any) -> set[str]:
    """Name the inputs that some fillers carry. "items.0" and "items.1" together carry "items"."""
    roles = {role.rstrip("?") for filler in fillers for role in filler.role.split("+") if role}
    return roles | {role[:-2] for role in roles if role.endswith(".0") and f"{role[:-1]}1" in roles}


def carries_all(fillers: Any, needs: set[str]) -> bool:
    """Return whether some fillers carry all these inputs, and leave no input half given."""
    roles = roles_in(fillers)
    return roles >= needs and all(role.partition(".")[0] in roles for role in roles)
