"""Objects of the student's own classes, which are built as a program would build them."""

import inspect
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import product
from typing import Any

from graphgames.inputs.kinds import Case
from graphgames.student_code.checking.forms.filler import Constant, Filler, FillersOf
from graphgames.student_code.checking.forms.form import Recipe, built
from graphgames.student_code.checking.forms.graphs import (
    GRAPH,
    edge_list,
    has_a_lone_node,
    is_undirected,
)

_ADDS_AN_EDGE = re.compile(
    r"(add|insert|create|make|set)_?(un)?(directed|weighted)?_?(edge|arc|connection|link)|connect|add",
    re.I,
)
_ADDS_A_NODE = re.compile(r"(add|insert|create)_?(vertex|node)", re.I)


def required(function: Callable[..., Any]) -> list[str]:
    """Name the parameters that have no default, apart from `self`."""
    with suppress(ValueError, TypeError):
        parameters = inspect.signature(function).parameters.values()
        needed = (
            p for p in parameters if p.default is p.empty and p.kind is p.POSITIONAL_OR_KEYWORD
        )
        return [p.name for p in needed if p.name != "self"]
    return []


def _method(kind: type, pattern: re.Pattern[str]) -> str | None:
    names = (
        n for base in kind.__mro__[:-1] for n, v in vars(base).items() if inspect.isfunction(v)
    )
    return next(filter(pattern.fullmatch, names), None)


def _graph_maker(kind: type, first: Callable[[Any], Any], once: bool) -> Callable[[Any], Recipe]:
    """Return what makes the recipe for a graph. `first` gives the argument of the class."""
    adds_node, adds_edge = _method(kind, _ADDS_A_NODE), str(_method(kind, _ADDS_AN_EDGE))
    if adds_node and len(required(getattr(kind, adds_node))) != 1:
        adds_node = None
    add, needs = getattr(kind, adds_edge), required(kind)
    least, most = len(required(add)), len(inspect.signature(add).parameters) - 1

    def make(graph: Any) -> Recipe:
        recipe = Recipe(kind, [first(graph) for _ in needs])
        recipe.calls.extend((adds_node, [v]) for v in graph if adds_node)
        for edge in edge_list(graph, once):
            recipe.calls.append((adds_edge, [*edge, 1][: max(min(most, len(edge)), least)]))
        return recipe

    return make


def _adds_both_ways(kind: type) -> bool:
    """Return whether an object is the same after an edge from 0 to 1 as after one from 1 to 0."""
    graphs: list[Any] = [{0: [1], 1: []}, {0: [], 1: [0]}]
    with suppress(Exception):
        there, back = (built(_graph_maker(kind, len, False)(graph), {}) for graph in graphs)
        return bool(vars(there) == vars(back))
    return False


def built_fillers(kind: type, role: str, is_directed: bool | None) -> Iterator[Filler]:
    """Yield the ways to build a graph of this class, if it has a method that adds an edge."""
    if not (adder := _method(kind, _ADDS_AN_EDGE)):
        return
    knows_its_nodes = bool(required(kind) or _method(kind, _ADDS_A_NODE))
    firsts: list[Callable[[Any], Any]] = [len, list] if required(kind) else [len]
    for once in (True,) if not is_directed and _adds_both_ways(kind) else (False, True):

        def fits(case: Case, once: bool = once) -> bool:
            is_whole = knows_its_nodes or not has_a_lone_node(case[role])
            return is_whole and (not once or (not is_directed and is_undirected(case[role])))

        for number, first in enumerate(firsts):
            words = f"a {kind.__name__} made with {adder}{'' if once else ' for each direction'}"
            cost = 0.1 + 0.5 * number + 0.1 * (once == (is_directed is not False))
            make = _graph_maker(kind, first, once)
            yield FillersOf(role).form(words, make, f"self|{GRAPH}", cost, fits=fits)


def constructed_fillers(kind: type, fillers: list[Filler]) -> Iterator[Filler]:
    """Yield the ways to make an object from inputs alone, as in Queens(n) or Graph(edges, n)."""
    needs = required(kind)
    if not needs:
        yield Filler("", f"a new {kind.__name__}", lambda _: Recipe(kind), "self", 0.1)
    likely = (
        [f for f in fillers if f.is_suggested_by(n) and not isinstance(f, Constant)] for n in needs
    )
    for parts in product(*likely) if 0 < len(needs) < 4 else ():
        roles = [filler.role for filler in parts if filler.role]
        if roles and len(set(roles)) == len(roles):
            yield Filler(
                "+".join(roles),
                f"a {kind.__name__} made from {' and '.join(filler.words for filler in parts)}",
                partial(lambda parts, case: Recipe(kind, [f.make(case) for f in parts]), parts),
                f"self|{GRAPH}",
                0.3 + sum(filler.cost for filler in parts),
                fits=partial(lambda parts, case: all(f.fits(case) for f in parts), parts),
                is_numbered=any(filler.is_numbered for filler in parts),
            )
