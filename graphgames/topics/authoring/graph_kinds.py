"""Graphs that are like an example: in form, in names, and in what may be relied on."""

import copy
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, count, islice
from random import Random
from string import ascii_lowercase, ascii_uppercase
from typing import Any, TypeGuard

import networkx as nx

from graphgames.algorithms import Node
from graphgames.inputs import graphs, small_graphs, weighted
from graphgames.inputs.adjacency import Adjacency, adjacency
from graphgames.inputs.alike import shaped_like
from graphgames.inputs.graph_forms import (
    PAIRS,
    TURNED_PAIRS,
    EdgeList,
    Matrix,
    NeighbourDict,
    NeighbourLists,
    Networkx,
    PlainGraph,
    as_networkx,
    forms_of,
    plain_graph,
    plain_value,
    valid_node,
)
from graphgames.inputs.kinds import Argument, Case, Graphs, Kind
from graphgames.inputs.kinds.graphs import Weights
from graphgames.inputs.random_inputs import StableRandom, grid_graph
from graphgames.inputs.weights import is_number
from graphgames.support.errors import InputError
from graphgames.support.text import brief, listed, name, natural

EXAM_NODES = 9
MOST_LONE_NODES = 1_000_000


def _is_int(value: object) -> TypeGuard[int]:
    return type(value) is int


@dataclass(frozen=True, eq=False)
class LikeGraphs(Graphs):
    """Graphs in the example's form, and with its names. Any weight is accepted in a call.

    A test case is connected, or has no cycle, if the example is so.
    """

    example: Any = None
    nodes: tuple[str, ...] = ()  # the parameters that are a node of the graph
    # The parameters that follow from the graph: each a "node count", "edge count" or "node list".
    parts: Mapping[str, str] = field(default_factory=dict)
    others: Case = field(default_factory=dict)  # the example's arguments
    has_ties: bool = False  # whether two weights may be equal

    @property
    def is_in_every_exam(self) -> bool:
        return True

    @cached_property
    def model(self) -> Adjacency:
        return self.coerce(self.example, Argument("", "", self.others))

    def fitted(self) -> "LikeGraphs":
        """Return this kind with the direction and the weights that its example has."""
        weights: Weights = "non-negative" if self.model.weights() else "ignored"
        if any(is_number(x) and x < 0 for x in self.model.weights().values()):
            has_cycle = nx.negative_edge_cycle(as_networkx(self.model, True))
            weights = "negative cycles" if has_cycle else "negative edges"
        return replace(self, directed=self.model.directed, weights=weights)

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

    def is_like(self, rows: Any) -> bool:
        """Return whether a test case's graph has what the example suggests may be relied on."""
        graph: Any = as_networkx(adjacency(rows), directed=True)
        if self._is_connected and not nx.is_weakly_connected(graph):
            return False
        if self._is_acyclic and not nx.is_directed_acyclic_graph(graph):
            return False
        if self.weights == "negative edges" and nx.negative_edge_cycle(graph):
            return False
        cannot_hold_0 = isinstance(self.form, Matrix) and self.form.no_edge == 0
        if cannot_hold_0 and any(weight == 0 for *_, weight in graph.edges(data="weight")):
            return False
        return self._is_numbered_rightly(rows)

    @cached_property
    def _is_connected(self) -> bool:
        return nx.is_connected(as_networkx(self.model, directed=False))

    @cached_property
    def _is_acyclic(self) -> bool:
        return bool(self.directed) and nx.is_directed_acyclic_graph(as_networkx(self.model, True))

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
        drawn: Any = grid_graph(rng, 13, bool(self.directed), self._is_acyclic)
        names = self._names()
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
