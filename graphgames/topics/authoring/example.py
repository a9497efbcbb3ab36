"""The kind of each argument in an instructor's example, and further cases like it."""

import copy
import inspect
import re
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import chain, count, islice
from random import Random
from string import ascii_lowercase, ascii_uppercase
from typing import Any, TypeGuard

import networkx as nx

from graphgames.algorithms import Node
from graphgames.animation.recording.source import written_function
from graphgames.inputs import graphs, small_graphs, weighted
from graphgames.inputs.adjacency import Adjacency, adjacency
from graphgames.inputs.graph_forms import (
    PAIRS,
    TURNED_PAIRS,
    EdgeList,
    GraphForm,
    Matrix,
    NeighbourDict,
    NeighbourLists,
    Networkx,
    PlainGraph,
    as_networkx,
    forms_of,
    likely_forms,
    plain_graph,
    plain_value,
    valid_node,
)
from graphgames.inputs.kinds import Alike, Argument, Case, Derived, Graphs, Kind, NodeOf, kind_of
from graphgames.inputs.kinds.graphs import Weights
from graphgames.inputs.random_inputs import StableRandom, grid_graph, shaped_like, size_of
from graphgames.inputs.weights import is_number
from graphgames.student_code.checking.forms import SIZE
from graphgames.student_code.checking.graph_fillers import (
    EDGES,
    GOAL,
    GRAPH,
    NODES,
    PREREQUISITES,
    START,
)
from graphgames.support.errors import InputError
from graphgames.support.text import brief, is_hashable, listed, name, natural

EXAM_NODES = 9
MOST_LONE_NODES = 1_000_000


def _is_int(value: object) -> TypeGuard[int]:
    return type(value) is int


@dataclass(frozen=True, eq=False)
class ExampleGraphs(Graphs):
    """Graphs in the example's form, and with its names. Any weight is accepted in a call."""

    example: Any = None
    nodes: tuple[str, ...] = ()  # the parameters that are a node of the graph
    # The parameters that follow from the graph: each a "node count", "edge count" or "node list".
    parts: Mapping[str, str] = field(default_factory=dict)
    others: Case = field(default_factory=dict)  # the example's arguments
    has_ties: bool = False  # whether two weights may be equal
    is_connected: bool = False  # whether every case is
    is_acyclic: bool = False

    @property
    def is_in_every_exam(self) -> bool:
        return True

    @cached_property
    def model(self) -> Adjacency:
        return self.coerce(self.example, Argument("", "", self.others))

    def fitted(self) -> "ExampleGraphs":
        """Return this kind with the direction, the weights and the shape that its example has."""
        weights: Weights = "non-negative" if self.model.weights() else "ignored"
        if any(is_number(x) and x < 0 for x in self.model.weights().values()):
            has_cycle = nx.negative_edge_cycle(as_networkx(self.model, True))
            weights = "negative cycles" if has_cycle else "negative edges"
        # Two nodes that lead to each other are as likely a cycle as an edge that is listed twice.
        is_one_way = isinstance(self.form, EdgeList) and not self.form.is_two_way
        directed = self.model.directed or (is_one_way and len(self.model) == 2)
        return replace(
            self,
            directed=directed,
            weights=weights,
            is_connected=nx.is_connected(as_networkx(self.model, directed=False)),
            is_acyclic=directed and nx.is_directed_acyclic_graph(as_networkx(self.model, True)),
        )

    @cached_property
    def first_number(self) -> int | None:
        """Return the number of the first node, if the function relies on the nodes' numbers."""
        assert self.form
        rows: Any = self.form.read(self.example)
        if not (self.form.needs_numbers or "node count" in self.parts.values()):
            return None
        if self.form.shape in ("dict", "networkx") or not all(map(_is_int, rows)):
            return None
        is_0_unused = not rows.get(0) and not any(0 in row for row in rows.values())
        return int(is_0_unused and max(rows) == self._given("node count", self.others))

    def _given(self, part: str, arguments: Mapping[str, Any]) -> Any:
        return next((arguments.get(n) for n in self.parts if self.parts[n] == part), None)

    def coerce(self, value: Any, argument: Argument) -> Adjacency:
        assert self.form
        is_in_form = self._is_in_its_form(value)
        graph = (
            adjacency(value, form=self.form) if is_in_form else weighted.read(value, self.directed)
        )
        graph.directed |= bool(self.directed) and graph.original is None
        if is_in_form:
            graph.given = value
            self._add_lone_nodes(graph, argument.others)
        for (v, w), weight in graph.weights().items():
            if self.has_weights and not is_number(weight):
                raise InputError(
                    f"The weight of the edge {name(v)}-{name(w)} is {brief(weight)}, but "
                    f"{argument.function} needs a number. Give it a plain one, such as 15 or 1.5."
                )
        if not (is_in_form or self._is_numbered_rightly(graph)):
            raise InputError(
                f"{argument.function} takes nodes that are numbered from {self.first_number}, but "
                f"this graph has {listed(graph)}. Number its nodes as the example's are."
            )
        return graph

    def _is_in_its_form(self, value: Any) -> bool:
        """Return whether this is a list like the example, which the function gets just as it is."""
        if isinstance(self.form, NeighbourDict | Networkx):
            return False
        if isinstance(value, list | tuple | set) and not any(map(plain_value, value)):
            return True
        alike = [form for form in forms_of(value) if type(form) is type(self.form)]
        if self.form in (NeighbourLists(PAIRS), NeighbourLists(TURNED_PAIRS)):  # which look alike
            return NeighbourLists(PAIRS) in alike or NeighbourLists(TURNED_PAIRS) in alike
        if isinstance(self.form, Matrix) and alike:
            # It must mark a missing edge as the example does. Text is compared, since NaN != NaN.
            marks = Matrix.like(value).no_edge, self.form.no_edge
            return str(marks[0]) == str(marks[1])
        return self.form in alike if isinstance(self.form, NeighbourLists) else bool(alike)

    def _add_lone_nodes(self, graph: Adjacency, arguments: Mapping[str, Any]) -> None:
        """Add the nodes that only the other arguments mention, and take away an unused row 0."""
        first, size = self.first_number, self._given("node count", arguments)
        nodes = [*(self._given("node list", arguments) or ())]
        if first is not None and type(size) is int:
            nodes += range(first, first + size) if size <= MOST_LONE_NODES else ()
        if isinstance(self.form, EdgeList):
            nodes += [*graph, *(v for v in map(arguments.get, self.nodes) if v is not None)]
            rows = {valid_node(v): graph.get(v, {}) for v in nodes}
            graph.clear()
            graph.update(rows)
        elif first == 1 and not graph.get(0):
            graph.pop(0, None)

    def _is_numbered_rightly(self, graph: Collection[Node]) -> bool:
        first = self.first_number
        return first is None or set(graph) == set(range(first, first + len(graph)))

    def fingerprint(self, value: Any) -> Any:
        """Let a function change a list, since it is usual to sort the edges in place."""
        return None if isinstance(value, list) else super().fingerprint(value)

    def handed_over(self, graph: Adjacency) -> Any:
        """Return a copy of the graph in the example's form, for the instructor's function."""
        if graph.given is not None:
            return copy.deepcopy(graph.given)
        if not isinstance(self.form, Networkx):
            return self.written(plain_graph(graph, self.has_weights))
        source = graph if graph.original is None else graph.original
        made = graphs.graph(source, directed=graph.directed)
        for *_, data in made.edges(data=True) if self.has_weights else ():
            data.setdefault("weight", 1)
        return made

    def written(self, graph: PlainGraph) -> Any:
        value = super().written(graph)
        if hasattr(self.example, "tolist"):
            return sys.modules["numpy"].array(value)
        return shaped_like(value, [self.example])

    def is_like(self, rows: Any, case: Case) -> bool:
        """Return whether a test case's graph has what the example suggests may be relied on."""
        numbers = (n for n, x in self.others.items() if _is_int(x) and x in self.model)
        if not all(case[n] in rows for n in numbers if n in case and n not in self.parts):
            return False  # a number that is a node in the example may be meant as one
        graph: Any = as_networkx(adjacency(rows), directed=True)
        if self.is_connected and not nx.is_weakly_connected(graph):
            return False
        if self.is_acyclic and not nx.is_directed_acyclic_graph(graph):
            return False
        if self.weights == "negative edges" and nx.negative_edge_cycle(graph):
            return False
        cannot_hold_0 = isinstance(self.form, Matrix) and self.form.no_edge == 0
        if cannot_hold_0 and any(weight == 0 for *_, weight in graph.edges(data="weight")):
            return False
        return self._is_numbered_rightly(rows)

    def small_cases(self, name: str, inputs: Mapping[str, Kind]) -> Iterator[Case]:
        shapes = small_graphs.listed(bool(self.directed), len(self.nodes), always=True)
        return self._cases(name, shapes)

    def hard_cases(self, name: str, inputs: Mapping[str, Kind]) -> Iterator[Case]:
        return self._cases(name, small_graphs.chains(bool(self.directed), len(self.nodes)))

    def _cases(self, name: str, shapes: Iterable[tuple[Any, list[str]]]) -> Iterator[Case]:
        rng = Random(0)
        is_numbered = all(map(_is_int, self.model))
        for lists, chosen in shapes:
            numbers = count(min(filter(_is_int, self.model), default=0))
            new = {v: next(numbers) if is_numbered else v for v in lists}
            rows: Any = {new[v]: [new[w] for w in row] for v, row in lists.items()}
            nodes = {end: new[v] for end, v in zip(self.nodes, chosen, strict=True)}
            yield {name: self._weighed(rows, rng) if self.has_weights else rows, **nodes}

    def _weighed(self, rows: dict[Node, list[Node]], rng: Random) -> Any:
        ends = sum(map(len, rows.values()))
        may_tie = self.has_ties and rng.random() < 0.5
        least = -2 if self.has_negative_weights and not self.directed else 1
        spread = range(least, least + (6 if may_tie else ends + 8))
        weights = iter(rng.choices(spread, k=ends) if may_tie else rng.sample(spread, ends))
        graph = small_graphs.weighed(rows, bool(self.directed), lambda: next(weights))
        for _ in range(10 if self.has_negative_weights and self.directed else 0):
            changed = self.with_negative_weights(graph, rng)
            if may_tie or len({x for row in changed.values() for x in row.values()}) == ends:
                return changed
        return graph

    def unusual_cases(self, name: str, cases: list[Case]) -> dict[str, list[Case]]:
        return {}

    def random(self, rng: StableRandom, case: Case) -> "nx.Graph[Any]":
        """Draw a graph with the example's names, so that a task may mention them."""
        names = self._names()
        start = self.others[self.nodes[0]] if self.nodes else None
        root = ascii_uppercase[names.index(start) if start in names else 0] if self.nodes else None
        drawn: Any = grid_graph(rng, 13, bool(self.directed), self.is_acyclic, root)
        if not self.is_connected:
            drawn.remove_edges_from(rng.pick(sorted(drawn.edges), rng.number(3, 7)))
        new = dict(zip(sorted(drawn), names, strict=True))
        across = 1.9 if self.has_weights else 1
        across += max(len(name(v)) - 2 for v in [*names, "xx"]) / 9
        graph: nx.Graph[Any] = type(drawn)(pinned=True)
        for old, (x, y) in drawn.nodes(data="pos"):
            graph.add_node(new[old], pos=(x * across, y * 1.45))
        edges = [(new[v], new[w]) for v, w in drawn.edges]
        for edge, weight in zip(edges, rng.pick(range(1, 20), len(edges)), strict=True):
            graph.add_edge(*edge, **({"weight": weight} if self.has_weights else {}))
        return self.with_a_negative_edge(graph, rng)

    def _names(self) -> list[Node]:
        first = min(self.model, key=natural)
        more: Any = ascii_lowercase if str(first).islower() else ascii_uppercase
        more = range(first, first + 2 * EXAM_NODES) if type(first) is int else more
        named = [self.others[n] for n in self.nodes] if self.first_number is None else []
        names = dict.fromkeys(chain(named, sorted(self.model, key=natural), more))
        return sorted(islice(names, EXAM_NODES), key=natural)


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
    graph, graphs = next(((name, kind) for name, kind in found if kind), ("", ExampleGraphs()))
    kinds: dict[str, Kind] = {}
    before: Case = {}
    for label, parameter in inspect.signature(function).parameters.items():
        value, default = example.get(label), parameter.default
        if label not in example:
            is_keyword = parameter.kind is parameter.KEYWORD_ONLY
            kinds[label] = Kind(default=default, is_keyword=is_keyword)
        elif label == graph:
            kinds[label] = graphs
        elif label in graphs.nodes:
            kinds[label] = NodeOf(graph, label == graphs.nodes[0], value, default=default)
        elif label in graphs.parts:
            kinds[label] = Derived(
                partial(_part, graphs.parts[label], graph, graphs), default=default
            )
        elif (kind := kind_of(value)) and not isinstance(kind, Graphs):
            kinds[label] = kind
        else:
            kinds[label] = Alike(value, dict(before), default=default)
        before[label] = plain_graph(graphs.model, False) if label == graph else value
    return kinds


def _part(part: str, name: str, kind: ExampleGraphs, case: Case) -> Any:
    """Work out an argument that follows from the graph, such as its number of nodes."""
    graph = adjacency(case[name])
    graph.directed |= bool(kind.directed)
    return {"node count": len(graph), "edge count": len(graph.edges()), "node list": [*graph]}[part]


def _graph_kind(
    function: Callable[..., Any], name: str, example: Case, has_ties: bool
) -> ExampleGraphs | None:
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
        if form.needs_numbers and not (nodes or re.fullmatch(GRAPH, name.lower())):
            continue
        is_unsure = form.shape == "edges" and all(
            f.shape != "edges" for f in likely_forms(value, name)
        )
        if is_unsure and "node count" not in parts.values():  # "times" may be intervals
            continue
        is_full = all(len(row) >= len(graph) - 1 for row in graph.values())
        if form.shape == "matrix" and is_full:  # such as a table of distances
            continue
        return ExampleGraphs(None, "ignored", form, value, nodes, parts, example, has_ties).fitted()
    return None


def _forms_to_try(function: Callable[..., Any], name: str, value: Any) -> list[GraphForm]:
    """List the forms that an argument may be in, with the likeliest for this function first."""
    forms = likely_forms(value, "edges" if re.fullmatch(EDGES, name) else name)
    forms = [Matrix.like(value) if form.shape == "matrix" else form for form in forms]
    if re.fullmatch(PREREQUISITES, name):
        forms = [EdgeList(is_backwards=True) if form == EdgeList() else form for form in forms]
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
        for label, kind in wanted.items():
            if isinstance(kind, Alike):
                most = size_of(kind.example) + max(3, size_of(kind.example) // 3)
                size = 1 + number * most // len(firsts)
                case[label] = kind.sized(rng, case, size if not case else rng.number(1, size + 1))
            elif label not in case:
                case[label] = example[label]
        yield {label: case[label] for label in wanted}
