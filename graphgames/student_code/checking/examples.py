"""Reading the examples in a docstring, and writing a call as an example or as code to paste.

The examples are run with a recorder in the function's place, and a stand-in for each object that
has methods. So it does not matter that a starter's code is still to be written.
"""

import ast
import copy
import doctest
import inspect
import re
from collections import defaultdict, deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from math import inf
from types import SimpleNamespace
from typing import Any

import networkx as nx

import graphgames
from graphgames.animation.recording.source import names_in, with_helpers
from graphgames.games.referee import Referee
from graphgames.inputs.kinds import Graphs, Mazes, Trees
from graphgames.inputs.kinds.heuristics import HeuristicTable
from graphgames.inputs.mazes import Maze
from graphgames.inputs.trees import Tree
from graphgames.student_code.checking.answers import ShownCalls
from graphgames.student_code.checking.board_fillers import AnyNode, GameNode, fields_of_a_node
from graphgames.student_code.checking.budget import Attempt, Budget, describe, parsed
from graphgames.student_code.checking.forms import SELF, InputPlace, Recipe, built
from graphgames.student_code.checking.readings import RESULT
from graphgames.student_code.checking.search_problems import ProblemOnAGraph
from graphgames.student_code.checking.specification import CheckQuestion, Specification
from graphgames.support.errors import InputError
from graphgames.support.limits import Guard
from graphgames.support.text import natural, shorten

_TRANSPARENT = ("print", "list", "tuple", "sorted", "set", "dict")  # ignored round a call


@dataclass(eq=False)
class Example:
    """One call in a docstring, and what the docstring says that it gives."""

    text: str
    slots: dict[InputPlace, Any]
    classes: dict[InputPlace, type]
    originals: dict[str, Any]  # the arguments themselves, in which it may leave its answer
    shown: str | None = None  # the text of the answer
    attempt: Attempt = field(default_factory=Attempt)
    then: tuple[Any, ...] | None = None  # if it returns a function, what that is called with

    def __call__(self, *args: Any) -> "Example":
        self.then = args
        return self


class _StandIn:
    """A stand-in for an object in an example, which notes what is done to it as a Recipe."""

    def __init__(self, recorder: "_Recorder", recipe: Recipe) -> None:
        vars(self).update(_recorder=recorder, _recipe=recipe)

    def __getattr__(self, name: str) -> Any:
        recipe, recorder = self._recipe, self._recorder
        if name in recipe.attributes:
            return recipe.attributes[name]
        if name == recorder.function.__name__ and recipe.kind is recorder.owner:
            return partial(recorder.record, self)
        signature = inspect.signature(getattr(recipe.kind, name))
        return lambda *a, **k: recipe.calls.append((name, signature.bind(self, *a, **k).args[1:]))

    def __setattr__(self, name: str, value: Any) -> None:
        self._recipe.attributes[name] = value


def _frozen(value: Any) -> Any:
    """Copy an argument as it is now. A stand-in becomes a recipe, or a real node of a tree."""
    if not isinstance(value, _StandIn):
        return copy.deepcopy(value)
    made = value._recipe
    attributes = {name: _frozen(part) for name, part in made.attributes.items()}
    recipe = Recipe(made.kind, [*map(_frozen, made.args)], copy.deepcopy(made.calls), attributes)
    return built(recipe, {}) if fields_of_a_node(made.kind) else recipe


class _Recorder:
    """A runner of a docstring's examples, which records each call in place of making it."""

    def __init__(self, function: Any, owner: type | None, signature: inspect.Signature) -> None:
        self.function, self.owner, self.signature = function, owner, signature
        self.examples: list[Example] = []
        self.text = ""  # of the line that is being run
        self.module = function.__globals__
        self.space = {"gg": graphgames, "inf": inf} | self.module
        stand_in = partial(self.record, None)
        self._stand_ins: dict[str, Any] = {} if owner else {function.__name__: stand_in}
        for kind in (*self.module.values(), owner):
            if isinstance(kind, type) and kind.__module__ == function.__module__:
                public = (member for name, member in vars(kind).items() if name[0] != "_")
                has_methods = any(map(inspect.isroutine, public))
                if has_methods and not hasattr(kind, "moves"):  # a game is used as it is
                    self._stand_ins[kind.__name__] = self._maker(kind)

    def _maker(self, kind: type) -> Callable[..., Any]:
        def make(*args: Any, **kwargs: Any) -> _StandIn:
            return _StandIn(self, Recipe(kind, inspect.signature(kind).bind(*args, **kwargs).args))

        if kind is self.owner:  # for a static method
            setattr(make, self.function.__name__, partial(self.record, None))
        return make

    def record(self, instance: _StandIn | None, /, *args: Any, **kwargs: Any) -> Example:
        originals = dict(self.signature.bind(*args, **kwargs).arguments)
        given = {SELF: instance} if instance else {}
        given |= {InputPlace(name, "parameter"): value for name, value in originals.items()}
        example = Example(self.text, {}, {}, originals)
        for place, value in given.items():
            if isinstance(value := _frozen(value), Recipe):
                example.classes[place] = value.kind
                example.slots |= _places_of_an_object(place.name, value)
            else:
                example.slots[place] = value
        for name, usual in self.module.items():
            now = self.space[name]
            is_used = name in self.function.__code__.co_names or now is not usual
            is_data = isinstance(usual, list | dict | int) and isinstance(now, type(usual))
            is_passed = any(now is value for value in originals.values())
            if is_used and is_data and not is_passed and name[0] != "_":
                example.slots[InputPlace(name, "global")] = copy.deepcopy(now)
        self.examples.append(example)
        return example

    def run(self, step: doctest.Example) -> None:
        self.space |= self._stand_ins  # again, in case an example has imported the real thing
        self.text = " ".join(step.source.split())
        tree = ast.parse(step.source)
        if len(tree.body) != 1 or not isinstance(tree.body[0], ast.Expr):
            exec(compile(tree, "<example>", "exec"), self.space)
            self._note_what_is_left(tree, step.want)
            return
        expression, shown = tree.body[0].value, step.want
        match expression:
            case ast.Compare(left, [ast.Eq() | ast.Is()], [right]) if shown.strip() == "True":
                expression, shown = left, repr(self._value(right))
        while isinstance(expression, ast.Call) and len(expression.args) == 1:
            if getattr(expression.func, "id", "") not in _TRANSPARENT:
                break
            expression = expression.args[0]
        if not isinstance(value := self._value(expression), Example):
            self._note_what_is_left(expression, shown)
        elif step.exc_msg:
            kind = re.split(r"[:\s]", step.exc_msg)[0].rpartition(".")[2]
            value.shown, value.attempt = shown, Attempt(error=type(kind, (Exception,), {})())
        else:
            value.shown = shown

    def _note_what_is_left(self, code: ast.AST, shown: str) -> None:
        """If this code shows an argument of the last call, take that as its answer."""
        used = [self.space.get(node.id) for node in ast.walk(code) if isinstance(node, ast.Name)]
        for last in self.examples[-1:] if shown else ():
            for name, argument in last.originals.items():
                if isinstance(argument, list | dict | set) and any(x is argument for x in used):
                    left: Any = shown.splitlines()
                    with suppress(ValueError, SyntaxError):
                        left = _literal(shown)
                    last.shown = last.shown or ""
                    last.attempt = last.attempt._replace(left={name: left})

    def _value(self, expression: ast.expr) -> Any:
        return eval(compile(ast.Expression(expression), "<example>", "eval"), self.space)


def _places_of_an_object(owner: str, recipe: Recipe) -> dict[InputPlace, Any]:
    """Split an object into places. The calls of a method such as add_edge make a list."""
    names = [*inspect.signature(recipe.kind).parameters]
    slots = {InputPlace(n, "argument", owner): x for n, x in zip(names, recipe.args, strict=False)}
    for method, args in recipe.calls:
        calls = slots.setdefault(InputPlace(method, "calls", owner), [])
        calls.append(args[0] if len(args) == 1 else tuple(args))
    return slots | {InputPlace(n, "attribute", owner): x for n, x in recipe.attributes.items()}


def _literal(text: str) -> Any:
    return ast.literal_eval(re.sub(r"(?<!['\"])\binf\b", "1e999", text.strip() or "None"))


def signature_of(function: Any, owner: type | None) -> inspect.Signature:
    """Return a function's signature, without a method's `self`."""
    signature = inspect.signature(function)
    parameters = list(signature.parameters.values())
    is_bound = owner and parameters and parameters[0].name in ("self", "cls")
    return signature.replace(parameters=parameters[1:]) if is_bound else signature


def examples_of(function: Any, owner: type | None) -> list[Example]:
    """Return the calls in a docstring that show their answers. `owner` is a method's class."""
    text = inspect.getdoc(function) or ""
    try:
        pieces = doctest.DocTestParser().parse(text)
    except ValueError as error:
        raise InputError(f"Its examples are not laid out as doctest needs: {error}") from None
    recorder = _Recorder(function, owner, signature_of(function, owner))
    for step in pieces:
        if isinstance(step, doctest.Example) and not step.options.get(doctest.SKIP):
            attempt = Budget(Guard()).attempt(partial(recorder.run, step))
            if not attempt.has_ended:
                why = describe(attempt.error) if attempt.error else attempt.stopped
                raise InputError(
                    f"The example “{shorten(recorder.text, 80)}” does not run. {why} Write each "
                    "example as a plain call, with its answer on the next line."
                )
    prose = " ".join(piece for piece in pieces if isinstance(piece, str)).lower()
    prints = "print" in prose and not re.search(r"(?<!not )\breturn(?!s? (nothing|none))", prose)
    prints = prints or _only_prints(function)
    examples = [example for example in recorder.examples if example.shown is not None]
    for example in examples:
        if not example.attempt.error:
            example.attempt = example.attempt._replace(**_shown_outcome(example, prints))
    return examples


def _only_prints(function: Any) -> bool:
    """Return whether a function that has been written prints, and returns no value."""
    (text, tree), gives = parsed(function), (ast.Return, ast.Yield, ast.YieldFrom)
    if not text or any(isinstance(node, gives) and node.value for node in ast.walk(tree)):
        return False
    return any("print" in names_in(helper.__code__) for helper in with_helpers(function))


def _shown_outcome(example: Example, prints: bool) -> Mapping[str, Any]:
    shown = example.shown or ""
    if prints:
        return {"printed": shown}
    if example.then is not None and not shown:
        raise InputError(
            f"The example “{shorten(example.text, 80)}” has no answer. Write the call on one "
            "line, and its answer on the next."
        )
    try:
        value = _literal(shown)
        return {"result": value if example.then is None else ShownCalls({example.then: value})}
    except (ValueError, SyntaxError, TypeError):
        raise InputError(
            f"The answer to “{shorten(example.text, 80)}” is “{shorten(shown.strip(), 60)}”, which "
            "is not a plain Python value. Write it as a list, a dict, a number or the like, and "
            "leave a blank line after it. If the function prints it, say “print” in the docstring, "
            "and not “return”."
        ) from None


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
            case HeuristicTable():
                return self._made(HeuristicTable, dict(value))
            case ProblemOnAGraph():
                return self._made(ProblemOnAGraph, *value.arguments)
            case deque():
                return self._made(deque, list(value))
            case defaultdict():
                return self._made(defaultdict, value.default_factory, dict(value))
            case SimpleNamespace():
                return self._named(SimpleNamespace) + repr(value).removeprefix("namespace")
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
        return self._named(kind) + "(" + repr(value).partition("(")[2]

    def _named(self, kind: type) -> str:
        """Return `gg.Name` for a public class. For any other, add an import and return its name."""
        if kind.__module__.startswith("graphgames.") and kind.__name__ in dir(graphgames):
            return f"gg.{kind.__name__}"
        line = f"from {kind.__module__} import {kind.__name__}"
        self.lines += [line] * (line not in self.lines)
        return kind.__name__

    def _made(self, kind: type, *args: Any) -> str:
        return f"{self._named(kind)}({', '.join(map(self.value, args))})"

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
            owner = f"{receiver}." if place.sort == "attribute" else ""
            writer.assign(owner + place.name, value)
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


def answer_as_code(answer: Any) -> str:
    """Write an answer as it would stand in an example."""
    return _Writer().value(answer).replace('float("inf")', "inf")


def example_for(
    spec: Specification, question: CheckQuestion, name: str, receiver: str = "", printed: str = ""
) -> str:
    """Write a question and a right answer to it as an example for a docstring.

    `printed` is what a function printed for it, if that is where its answer is.
    """
    call, source = call_as_code(spec, question, name, receiver).split("\n"), spec.reading.source
    answer = spec.reading.written(question.judged, question.expected)
    shown = answer_as_code(answer)
    if isinstance(answer, Exception):
        shown = f"Traceback (most recent call last):\n{type(answer).__name__}"
    elif source.place:
        call.append(source.place.removeprefix("the global "))
    elif source is not RESULT:
        shown = printed.rstrip() or f"(Write what it prints here. The answer is {shown}.)"
    elif answer is None:
        call[-1], shown = f"print({call[-1]})", "None"
    return "\n".join([*(f">>> {line}" for line in call), shown])
