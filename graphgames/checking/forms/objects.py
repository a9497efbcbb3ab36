"""A graph as an object of the reader's own class, built through its own methods."""

import inspect
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from graphgames.checking.forms.filler import Filler, Input
from graphgames.checking.forms.graphs import GRAPH, edges_of, is_undirected
from graphgames.inputs.kinds import Case

_ADDS_AN_EDGE = re.compile(
    r"(add|insert|create|make|set)_?(un)?(directed|weighted)?_?(edge|arc|connection|link)|connect|add",
    re.I,
)
_ADDS_A_NODE = re.compile(r"(add|insert|create)_?(vertex|node)", re.I)


def _required(function: Callable[..., Any]) -> list[str]:
    with suppress(ValueError, TypeError):
        parameters = inspect.signature(function).parameters.values()
        return [
            p.name for p in parameters if p.default is p.empty and p.kind is p.POSITIONAL_OR_KEYWORD
        ]
    return []


def _method(kind: type, pattern: re.Pattern[str]) -> str | None:
    names = (
        n for base in kind.__mro__[:-1] for n, v in vars(base).items() if inspect.isfunction(v)
    )
    return next(filter(pattern.fullmatch, names), None)


def _built(kind: type, first: Callable[[Any], Any], once: bool, graph: Any) -> Any:
    made = kind(*(first(graph) for _ in _required(kind)))
    adds_node = _method(kind, _ADDS_A_NODE)
    if adds_node and len(_required(getattr(made, adds_node))) == 1:
        for v in graph:
            getattr(made, adds_node)(v)
    add = getattr(made, str(_method(kind, _ADDS_AN_EDGE)))
    takes = len(inspect.signature(add).parameters)
    for edge in edges_of(graph, once):
        add(*[*edge, 1][: max(min(takes, len(edge)), len(_required(add)))])
    return made


def _has_no_lone_node(role: str, case: Case) -> bool:
    graph = case[role]
    return len({end for edge in edges_of(graph) for end in edge[:2]}) == len(graph)


def _adds_both_ways(kind: type, first: Callable[[Any], Any]) -> bool:
    """Whether it is the same after an edge from 0 to 1 as after one from 1 to 0."""
    graphs: list[Any] = [{0: [1], 1: []}, {0: [], 1: [0]}]
    with suppress(Exception):
        there, back = (_built(kind, first, False, graph) for graph in graphs)
        return bool(vars(there) == vars(back))
    return False


def built_fillers(kind: type, role: str, is_directed: bool | None) -> Iterator[Filler]:
    """Nothing if the class has no way to add an edge."""
    if not (adder := _method(kind, _ADDS_AN_EDGE)):
        return
    knows_its_nodes = bool(_required(kind) or _method(kind, _ADDS_A_NODE))
    firsts: list[Callable[[Any], Any]] = [len, list] if _required(kind) else [len]
    is_for_undirected = not is_directed and _adds_both_ways(kind, len)
    for once in (True,) if is_for_undirected else (False, True):

        def fits(case: Case, once: bool = once) -> bool:
            is_whole = knows_its_nodes or _has_no_lone_node(role, case)
            return is_whole and (not once or (not is_directed and is_undirected(case[role])))

        for number, first in enumerate(firsts):
            words = f"a {kind.__name__} made with {adder}{'' if once else ' for each direction'}"
            cost = 0.1 + 0.5 * number + 0.1 * (once == (is_directed is not False))
            make = partial(_built, kind, first, once)
            yield Input(role).form(words, make, f"self|{GRAPH}", cost, fits=fits)


def constructed_fillers(kind: type, fillers: list[Filler]) -> Iterator[Filler]:
    """An object that is made from one input, as in Graph(edges) or Queens(n)."""
    needs = _required(kind)
    if not needs:
        yield Filler("", f"a new {kind.__name__}", lambda _: kind(), "self", 0.1)
    for filler in fillers if len(needs) == 1 else ():
        if filler.role and filler.is_suggested_by(needs[0]):
            make = partial(lambda filler, case: kind(filler.make(case)), filler)
            words = f"a {kind.__name__} made from {filler.words}"
            more: Any = {"fits": filler.fits, "is_numbered": filler.is_numbered}
            yield Filler(filler.role, words, make, "self", filler.cost + 0.3, **more)
