"""Telling each argument's kind from an example, and making further cases."""

import inspect
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import networkx as nx

from graphgames.algorithms import Node
from graphgames.inputs.adjacency import adjacency
from graphgames.inputs.alike import size_of
from graphgames.inputs.kinds import Alike, Case, Graphs, Kind, NodeOf, kind_of
from graphgames.inputs.random_inputs import StableRandom
from graphgames.student_code.checking.forms.graphs import GOAL, START
from graphgames.support.errors import InputError
from graphgames.topics.authoring.graph_kinds import LikeGraphs, LikeWeightedGraphs

MOST_CASES = 300


def bound(function: Callable[..., Any], example: tuple[Any, ...]) -> Case:
    signature = inspect.signature(function)
    call = f"{function.__name__}({', '.join(signature.parameters)})"
    if any(p.kind in (p.VAR_POSITIONAL, p.VAR_KEYWORD) for p in signature.parameters.values()):
        raise InputError(f"{call} has a parameter with a star. Give each input a name of its own.")
    try:
        given = dict(signature.bind(*example).arguments)
    except TypeError as error:
        raise InputError(
            f"The example does not fit {call}: {error}. List its arguments after the function."
        ) from None
    if not given:
        raise InputError(f"{call} is given no input. List an example's arguments after it.")
    return given


def kinds_of(function: Callable[..., Any], example: Case, has_ties: bool) -> dict[str, Kind]:
    """A parameter that the example leaves out is passed on as it is, if it is ever given."""
    graph = next((n for n, value in example.items() if Graphs().recognises(value)), "")
    nodes = [n for n in example if graph and _is_a_node(n, example[n], example[graph])]
    kinds: dict[str, Kind] = {}
    before: Case = {}
    for name, parameter in inspect.signature(function).parameters.items():
        value, default = example.get(name), parameter.default
        if name not in example:
            is_keyword = parameter.kind is parameter.KEYWORD_ONLY
            kinds[name] = Kind(default=default, is_keyword=is_keyword)
        elif name == graph:
            kinds[name] = _graph_kind(value, tuple(example[n] for n in nodes), has_ties)
        elif name in nodes:
            kinds[name] = NodeOf(graph, name == nodes[0], value, default=default)
        elif (kind := kind_of(value)) and not isinstance(kind, Graphs):
            kinds[name] = kind
        else:
            kinds[name] = Alike(value, dict(before), default=default)
        before[name] = nx.to_dict_of_lists(value) if isinstance(value, nx.Graph) else value
    return kinds


def _is_a_node(name: str, value: Any, graph: Any) -> bool:
    """A number may as well be a count, so there its name has to say."""
    is_named = bool(re.fullmatch(f"{START}|{GOAL}", name))
    return adjacency(graph).has(value) and (is_named or not isinstance(value, int | float))


def _graph_kind(example: Any, named: tuple[Node, ...], has_ties: bool) -> LikeGraphs:
    graph = adjacency(example)
    if not graph:
        raise InputError("The example's graph is empty. Give one that is like those to be set.")
    sort = LikeWeightedGraphs if graph.weights() else LikeGraphs
    return sort(graph.directed, example, named, has_ties)


def cases_like(example: Case, kinds: Mapping[str, Kind]) -> Iterator[Case]:
    """From small to large. Some will not suit the function, which is for the caller to find out."""
    rng = StableRandom("cases")
    wanted = {name: kinds[name] for name in example}
    listed = next((n for n, kind in wanted.items() if not isinstance(kind, Alike | NodeOf)), "")
    firsts = list(wanted[listed].small_cases(listed, wanted)) if listed else [{}] * MOST_CASES
    for number, first in enumerate(firsts):
        case = dict(first)
        for name, kind in wanted.items():
            if isinstance(kind, Alike):
                most = size_of(kind.example) + max(3, size_of(kind.example) // 3)
                size = 1 + number * most // len(firsts)
                case[name] = kind.sized(rng, case, size if not case else rng.number(1, size + 1))
            elif name not in case:
                case[name] = example[name]
        yield {name: case[name] for name in example}
