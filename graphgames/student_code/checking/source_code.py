"""Writing a call out as code that runs when it is pasted into a cell."""

import inspect
from collections import defaultdict, deque
from collections.abc import Mapping
from types import SimpleNamespace
from typing import Any

import networkx as nx

from graphgames.games.referee import Referee
from graphgames.inputs.estimates import Table
from graphgames.inputs.kinds import Graphs, Mazes, Trees
from graphgames.inputs.mazes import Maze
from graphgames.inputs.trees import Tree
from graphgames.student_code.checking.forms.form import SELF, Recipe
from graphgames.student_code.checking.forms.games import GameNode
from graphgames.student_code.checking.forms.places import InputPlace
from graphgames.student_code.checking.forms.trees import AnyNode
from graphgames.student_code.checking.readings import RESULT
from graphgames.student_code.checking.specification import CheckQuestion, Specification
from graphgames.support.text import natural

_PUBLIC = ("GameTree", "Nim", "FibonacciNim", "TicTacToe")


class _Writer:
    """A writer of values as expressions, which gathers any lines that must come before them."""

    def __init__(self) -> None:
        self.lines: list[str] = []

    def value(self, value: Any, variable: str = "made") -> str:
        """Return an expression. An object that takes several lines is put in `variable`."""
        match value:
            case Recipe():
                return self._recipe(value, variable)
            case float() if abs(value) == float("inf"):
                return f'float("{value}")'
            case nx.Graph():
                return Graphs().code(value)
            case Maze():
                return Mazes().code(value)
            case Tree():
                return Trees().code(value)
            case AnyNode():
                return self._made(AnyNode, vars(value)["_tree"])
            case GameNode():
                return self._made(GameNode, value._game, value._path)
            case Table():
                return self._made(Table, dict(value))
            case deque():
                return self._made(deque, list(value))
            case defaultdict():
                return self._made(defaultdict, value.default_factory, dict(value))
            case SimpleNamespace():
                return self._imported(SimpleNamespace) + repr(value).removeprefix("namespace")
        return self._container(value) or self._other(value)

    def _container(self, value: Any) -> str:
        if isinstance(value, Mapping):
            pairs = (f"{self.value(key)}: {self.value(item)}" for key, item in value.items())
            return f"{{{', '.join(pairs)}}}"
        if isinstance(value, list):
            return f"[{', '.join(map(self.value, list.__iter__(value)))}]"
        if isinstance(value, tuple):
            return f"({', '.join(map(self.value, value))}{',' * (len(value) == 1)})"
        if isinstance(value, set) and value:
            return f"{{{', '.join(map(self.value, sorted(value, key=natural)))}}}"
        return ""

    def _other(self, value: Any) -> str:
        owner, kind = getattr(value, "__self__", None), type(value)
        if isinstance(owner, Referee):  # its rating, which is 0 if the game has none
            return f"{self.value(owner.game)}.rating" if owner.has_rating else "lambda state: 0"
        if inspect.isroutine(value) or isinstance(value, type):
            return str(value.__name__)
        if not kind.__module__.startswith("graphgames."):
            return repr(value)
        if kind.__name__ in _PUBLIC:
            return f"gg.{value!r}"
        return self._imported(kind) + "(" + repr(value).partition("(")[2]

    def _imported(self, kind: type) -> str:
        line = f"from {kind.__module__} import {kind.__name__}"
        self.lines += [line] * (line not in self.lines)
        return kind.__name__

    def _made(self, kind: type, *args: Any) -> str:
        return f"{self._imported(kind)}({', '.join(map(self.value, args))})"

    def _recipe(self, recipe: Recipe, variable: str, is_assigned: bool = False) -> str:
        made = f"{recipe.kind.__name__}({', '.join(map(self.value, recipe.args))})"
        if not (recipe.calls or recipe.attributes or is_assigned):
            return made
        self.lines.append(f"{variable} = {made}")
        for method, args in recipe.calls:
            self.lines.append(f"{variable}.{method}({', '.join(map(self.value, args))})")
        for name, part in recipe.attributes.items():
            self.assign(f"{variable}.{name}", part)
        return variable

    def assign(self, variable: str, value: Any) -> None:
        if isinstance(value, Recipe):
            self._recipe(value, variable, is_assigned=True)
        else:
            expression = self.value(value)
            self.lines.append(f"{variable} = {expression}")


def call_as_code(
    spec: Specification, question: CheckQuestion, name: str, receiver: str = ""
) -> str:
    """Write the call for a question. `receiver` is the variable that holds a method's object."""
    writer, form = _Writer(), spec.form
    values = form.values(spec.completed(question.case))
    if SELF in values:
        kind = getattr(values[SELF], "kind", type(None))
        receiver = writer.value(values[SELF], f"my_{kind.__name__.lower()}")
    for place, value in values.items():
        if place.sort in ("global", "closure", "attribute"):
            writer.assign(
                f"{receiver}.{place.name}" if place.sort == "attribute" else place.name, value
            )
    words, can_go_by_place = [], True
    for parameter in form.signature.parameters.values():
        place = InputPlace(parameter.name, "parameter")
        if place not in values:
            can_go_by_place = False
            continue
        text = writer.value(values[place], parameter.name.replace("self", "made"))
        if parameter.name == spec.reading.source.place:  # so that it can be looked at afterwards
            writer.lines.append(f"{parameter.name} = {text}")
            text = parameter.name
        is_by_place = form.standing == "shown" and parameter.kind is not parameter.KEYWORD_ONLY
        if parameter.kind is parameter.VAR_POSITIONAL:
            words.append(f"*{text}")
        elif parameter.name == "self":
            receiver = text
        elif (is_by_place and can_go_by_place) or parameter.kind is parameter.POSITIONAL_ONLY:
            words.append(text)
        else:
            words.append(f"{parameter.name}={text}")
    function = f"{receiver}.{name.rpartition('.')[2]}" if receiver else name
    return "\n".join([*writer.lines, f"{function}({', '.join(words)})"])


def example_for(
    spec: Specification, question: CheckQuestion, name: str, receiver: str = "", printed: str = ""
) -> str:
    """Write a question and a right answer to it as an example for a docstring.

    `printed` is what a function printed for it, if that is where its answer is.
    """
    call, source = call_as_code(spec, question, name, receiver).split("\n"), spec.reading.source
    answer = spec.reading.written(question.judged, question.expected)
    shown = _Writer().value(answer).replace('float("inf")', "inf")
    if isinstance(answer, Exception):
        shown = f"Traceback (most recent call last):\n{type(answer).__name__}"
    elif source.place:
        call.append(source.place.removeprefix("the global "))
    elif source is not RESULT:
        shown = printed.rstrip() or f"(Write what it prints here. The answer is {shown}.)"
    elif answer is None:
        call[-1], shown = f"print({call[-1]})", "None"
    return "\n".join([*(f">>> {line}" for line in call), shown])
