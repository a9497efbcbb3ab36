"""Where a reader's function can be given something: parameters, `self`, globals and closures."""

import ast
import builtins
import dis
import inspect
import textwrap
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from queue import Queue
from types import ModuleType
from typing import Any, NamedTuple

from graphgames.own_code.linked import sides_of
from graphgames.recording.reach import codes_in, names_in, outside, with_helpers
from graphgames.recording.reads import CHANGING
from graphgames.support.own_objects import fields_of

MISSING: Any = object()
CONTAINERS = (list, dict, set, deque, Queue)


class Place(NamedTuple):
    """`sort` is "parameter", "self" (the object itself), "attribute", "global" or "closure"."""

    name: str
    sort: str
    value: Any = MISSING  # what it holds now; for a parameter, its default
    is_changed: bool = False  # by the reader's code

    @property
    def title(self) -> str:
        titles = {"attribute": f"self.{self.name}", "global": f"the global {self.name}"}
        return titles.get(self.sort, self.name)


class Surroundings:
    def __init__(self, function: Callable[..., Any], inner: Any) -> None:
        """`inner` is the function under any decorator."""
        self.function, self.inner = function, inner
        self.instance = getattr(function, "__self__", None)
        self.signature = inspect.signature(function)
        self.helpers = with_helpers(inner, [self.instance, *self.own_classes()])
        self.changed = {name for helper in self.helpers for name in _changed_by(helper)}

    def own_classes(self) -> list[type]:
        space = self.inner.__globals__
        module = space.get("__name__", "builtins")
        return [
            v
            for v in space.values()
            if isinstance(v, type) and v.__module__ == module and v.__name__ not in vars(builtins)
        ]

    def parameters(self) -> Iterator[Place]:
        for name, parameter in self.signature.parameters.items():
            if parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
                has_default = parameter.default is not parameter.empty
                yield Place(name, "parameter", parameter.default if has_default else MISSING)

    def attributes(self) -> Iterator[Place]:
        if self.instance is None or sides_of(self.instance):
            return
        mentioned = dict.fromkeys(n for helper in self.helpers for n in names_in(helper.__code__))
        fields = {**vars(type(self.instance)), **fields_of(self.instance)}
        for name in mentioned:
            if name in fields and not name.startswith("__"):
                yield Place(name, "attribute", fields[name], name in self.changed)

    def outer_variables(self) -> Iterator[Place]:
        found: dict[str, Place] = {}
        for helper in self.helpers:
            values = outside(helper)
            for name in _globals_of(helper):
                if name in values or not hasattr(builtins, name):
                    found[name] = self._variable(name, "global", values)
        for name in self.inner.__code__.co_freevars:
            found[name] = self._variable(name, "closure", outside(self.inner))
        return (place for place in found.values() if not isinstance(place.value, ModuleType | type))

    def _variable(self, name: str, sort: str, values: dict[str, Any]) -> Place:
        return Place(name, sort, values.get(name, MISSING), name in self.changed)

    def samples(self) -> list[Any]:
        """Objects of the reader's own classes, by which to make more."""
        values = [self.instance, *fields_of(self.instance).values()]
        values += [place.value for place in self.outer_variables()]
        return [value for value in values if not callable(value)]

    def constants(self) -> list[Any]:
        codes = (code for helper in self.helpers for code in codes_in(helper.__code__))
        return [value for code in codes for value in code.co_consts if type(value) in (int, str)]

    def cell(self, name: str) -> Any:
        return self.inner.__closure__[self.inner.__code__.co_freevars.index(name)]


def _globals_of(function: Any) -> Iterator[str]:
    for code in codes_in(function.__code__):
        yield from (op.argval for op in dis.get_instructions(code) if op.opname.endswith("_GLOBAL"))


def _changed_by(function: Any) -> set[str]:
    """The variables and attributes that its source sets, or changes in place. Not in __init__."""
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
