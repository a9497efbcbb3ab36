"""Where a student's function can be given something: parameters, `self`, globals and closures."""

import ast
import builtins
import dis
import inspect
import textwrap
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from queue import Queue
from types import ModuleType
from typing import Any

from graphgames.animation.recording.reach import codes_in, names_in, outside, with_helpers
from graphgames.animation.recording.reads import CHANGING
from graphgames.student_code.watching.linked import sides_of
from graphgames.support.own_objects import fields_of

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
                has_default = parameter.default is not parameter.empty
                yield InputPlace(
                    name, "parameter", value=parameter.default if has_default else MISSING
                )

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
            values = outside(helper)
            for name in _globals_of(helper):
                if name in values or not hasattr(builtins, name):
                    found[name] = self._variable(name, "global", values)
        for name in self.inner.__code__.co_freevars:
            found[name] = self._variable(name, "closure", outside(self.inner))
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

    def cell(self, name: str) -> Any:
        return self.inner.__closure__[self.inner.__code__.co_freevars.index(name)]


def _globals_of(function: Any) -> Iterator[str]:
    for code in codes_in(function.__code__):
        yield from (op.argval for op in dis.get_instructions(code) if op.opname.endswith("_GLOBAL"))


def _changed_by(function: Any) -> set[str]:
    """Name the variables and attributes that a function sets or changes, except in __init__."""
    names: set[str] = set()
    if function.__name__ == "__init__":
        return names
    with suppress(OSError, SyntaxError, TypeError):
        tree = ast.parse(textwrap.dedent(inspect.getsource(function)))
        for node in ast.walk(tree):
            if isinstance(node, ast.Global | ast.Nonlocal):
                names.update(node.names)
            elif isinstance(node, ast.Attribute) and node.attr in CHANGING:
                names.add(_base(node.value))
            elif isinstance(node, ast.Subscript | ast.Attribute) and not isinstance(
                node.ctx, ast.Load
            ):
                names.add(_base(node))
    return names


def _base(node: ast.expr) -> str:
    while isinstance(node, ast.Subscript):
        node = node.value
    return getattr(node, "id", "") or getattr(node, "attr", "")
