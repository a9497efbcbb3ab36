"""The kind of each argument in an instructor's example, and further cases like it."""

import inspect
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

import networkx as nx

from graphgames.animation.recording.source import written_function
from graphgames.inputs.adjacency import Adjacency, adjacency
from graphgames.inputs.alike import size_of
from graphgames.inputs.graph_forms import EdgeList, GraphForm, Matrix, likely_forms, plain_graph
from graphgames.inputs.kinds import Alike, Case, Derived, Graphs, Kind, NodeOf, kind_of
from graphgames.inputs.random_inputs import StableRandom
from graphgames.student_code.checking.forms import SIZE
from graphgames.student_code.checking.graph_fillers import EDGES, GOAL, GRAPH, NODES, START
from graphgames.support.errors import InputError
from graphgames.support.text import is_hashable
from graphgames.topics.authoring.graph_kinds import LikeGraphs

MOST_CASES = 300


def example_case(function: Callable[..., Any], example: tuple[Any, ...]) -> Case:
    """Return the example's arguments by name, or raise an InputError if they do not fit."""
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


def kinds_of(
    function: Callable[..., Any], example: Case, has_ties: bool, works_in_place: bool = False
) -> dict[str, Kind]:
    """Return each parameter's kind. One that the example leaves out is passed on as it is.

    If the function `works_in_place`, a list is its answer too, and so is not taken for a graph.
    """
    names = [n for n in example if not works_in_place or Graphs().recognises(example[n])]
    found = ((name, _graph_kind(function, name, example, has_ties)) for name in names)
    graph, graphs = next(((name, kind) for name, kind in found if kind), ("", LikeGraphs()))
    kinds: dict[str, Kind] = {}
    before: Case = {}
    for name, parameter in inspect.signature(function).parameters.items():
        value, default = example.get(name), parameter.default
        if name not in example:
            is_keyword = parameter.kind is parameter.KEYWORD_ONLY
            kinds[name] = Kind(default=default, is_keyword=is_keyword)
        elif name == graph:
            kinds[name] = graphs
        elif name in graphs.nodes:
            kinds[name] = NodeOf(graph, name == graphs.nodes[0], value, default=default)
        elif name in graphs.parts:
            kinds[name] = Derived(
                partial(_part, graphs.parts[name], graph, graphs), default=default
            )
        elif (kind := kind_of(value)) and not isinstance(kind, Graphs):
            kinds[name] = kind
        else:
            kinds[name] = Alike(value, dict(before), default=default)
        before[name] = plain_graph(graphs.model, False) if name == graph else value
    return kinds


def _part(part: str, name: str, kind: LikeGraphs, case: Case) -> Any:
    """Work out an argument that follows from the graph, such as its number of nodes."""
    graph = adjacency(case[name])
    graph.directed |= bool(kind.directed)
    return {"node count": len(graph), "edge count": len(graph.edges()), "node list": [*graph]}[part]


def _graph_kind(
    function: Callable[..., Any], name: str, example: Case, has_ties: bool
) -> LikeGraphs | None:
    """Return an argument's kind if it is a graph.

    Rows of numbers could be a table, so they need a sign: the parameter's name, or a start node.
    """
    value = example[name]
    if isinstance(value, nx.Graph) and not value:
        raise InputError("The example's graph is empty. Give one that is like those to be set.")
    for form in _forms_to_try(function, name, value):
        graph = adjacency(value, form=form)
        parts = {n: part for n, x in example.items() if (part := _part_in(n, x, graph, form))}
        nodes = tuple(n for n, x in example.items() if n not in parts and _is_a_node(n, x, graph))
        if form.needs_numbers and not (nodes or re.fullmatch(GRAPH, name)):
            continue
        is_full = all(len(row) >= len(graph) - 1 for row in graph.values())
        if form.shape == "matrix" and is_full:  # such as a table of distances
            continue
        return LikeGraphs(None, "ignored", form, value, nodes, parts, example, has_ties).fitted()
    return None


def _forms_to_try(function: Callable[..., Any], name: str, value: Any) -> list[GraphForm]:
    """List the forms that an argument may be in, with the likeliest for this function first."""
    forms = [Matrix.like(value) if f.shape == "matrix" else f for f in likely_forms(value, name)]
    source = ""
    with suppress(OSError):  # the first run will say that the source is missing
        source = inspect.getsource(written_function(function))
    if re.search(rf"for \(?(w|weight|cost|c|d|dist)\w*, *\w+, *\w+\)? in .*\b{name}\b", source):
        forms.sort(key=lambda form: not (isinstance(form, EdgeList) and form.has_weight_first))
    elif f"{name}[" in source and not re.fullmatch(EDGES, name):  # it looks nodes up
        forms.sort(key=lambda form: form.shape == "edges")
    return forms


def _part_in(name: str, value: Any, graph: Adjacency, form: GraphForm) -> str:
    """Say whether an argument is the graph's "node count", "edge count" or "node list"."""
    if type(value) is int and re.fullmatch(r"m|e|(n|num)_?edges", name.lower()):
        return "edge count" if value == len(graph.edges()) else ""
    if type(value) is int and re.fullmatch(SIZE, name.lower()):
        if form.shape == "edges":  # which leave out a node that has none
            fits = value >= len(graph) and all(type(v) is int and 0 <= v <= value for v in graph)
        else:
            fits = form.needs_numbers and value == len(graph) - 1  # since row 0 is unused
        return "node count" if fits or value == len(graph) else ""
    is_flat = isinstance(value, list | tuple | set) and all(map(is_hashable, value))
    has_every_node = is_flat and set(value) >= set(graph)
    return "node list" if has_every_node and re.fullmatch(NODES, name.lower()) else ""


def _is_a_node(name: str, value: Any, graph: Adjacency) -> bool:
    """Return whether an argument is a node. A number could be a count, so its name has to say."""
    is_named = bool(re.fullmatch(f"{START}|{GOAL}", name))
    return graph.has(value) and (is_named or not isinstance(value, int | float))


def cases_like(example: Case, kinds: Mapping[str, Kind], are_hard: bool = False) -> Iterator[Case]:
    """Yield cases from small to large. The caller must drop those that do not suit the function."""
    rng = StableRandom("cases")
    wanted = {name: kinds[name] for name in example if not isinstance(kinds[name], Derived)}
    main = next((n for n, kind in wanted.items() if not isinstance(kind, Alike | NodeOf)), "")
    firsts: list[Case] = [{}] * MOST_CASES
    if are_hard and isinstance(graphs := wanted[main], Graphs):
        firsts = list(graphs.hard_cases(main, wanted))
    elif main:
        firsts = list(wanted[main].small_cases(main, wanted))
    for number, first in enumerate(firsts):
        case = dict(first)
        for name, kind in wanted.items():
            if isinstance(kind, Alike):
                most = size_of(kind.example) + max(3, size_of(kind.example) // 3)
                size = 1 + number * most // len(firsts)
                case[name] = kind.sized(rng, case, size if not case else rng.number(1, size + 1))
            elif name not in case:
                case[name] = example[name]
        yield {name: case[name] for name in wanted}
