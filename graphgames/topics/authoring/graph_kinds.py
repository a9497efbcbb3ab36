"""Graphs that are like an example: in form, in names, and in what may be relied on."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count, islice
from random import Random
from string import ascii_lowercase, ascii_uppercase
from typing import Any

import networkx as nx

from graphgames.algorithms import Node
from graphgames.inputs import graphs, small_graphs
from graphgames.inputs.adjacency import Adjacency, adjacency
from graphgames.inputs.kinds import Argument, Case, Graphs, Kind, NodeOf, WeightedGraphs
from graphgames.inputs.random_inputs import StableRandom, grid_graph
from graphgames.inputs.weights import is_number, is_pair, weight_of
from graphgames.support.errors import InputError
from graphgames.support.text import brief, name, natural

EXAM_NODES = 9


@dataclass(frozen=True, eq=False)
class LikeGraphs(Graphs):
    """A case is connected, or has no cycle, if the example is so. `named` are kept in an exam."""

    example: Any = None
    named: tuple[Node, ...] = ()
    has_ties: bool = False  # whether two weights may be equal

    @property
    def is_in_every_exam(self) -> bool:
        return True

    @cached_property
    def model(self) -> "nx.Graph[Any]":
        return graphs.graph(self.example)

    def coerce(self, value: Any, argument: Argument) -> Adjacency:
        is_ready = isinstance(value, nx.Graph | Mapping)
        graph = adjacency(
            value if is_ready else graphs.graph(value, directed=self.directed or None)
        )
        graph.directed |= bool(self.directed) and isinstance(value, Mapping)
        for (v, w), weight in graph.weights().items():
            if isinstance(self, WeightedGraphs) and not is_number(weight):
                raise InputError(
                    f"The weight of the edge {name(v)}-{name(w)} is {brief(weight)}, but "
                    f"{argument.function} needs a number. Give it a plain one, such as 15 or 1.5."
                )
        return graph

    def handed_over(self, graph: Adjacency) -> Any:
        """A copy, in the example's form."""
        rows: Any = graph
        if not isinstance(self.example, nx.Graph):
            return {v: self._row({w: weight_of(rows[v][w]) for w in rows[v]}) for v in rows}
        source = graph if graph.original is None else graph.original
        made = graphs.graph(source, directed=graph.directed)
        if isinstance(self, WeightedGraphs):
            for *_, data in made.edges(data=True):
                data.setdefault("weight", 1)
        return made

    @cached_property
    def _row(self) -> Callable[[dict[Node, Any]], Any]:
        row = max(self.example.values(), key=len)
        if isinstance(row, Mapping):
            has_fields = any(isinstance(x, Mapping) for x in row.values())
            return (lambda r: {w: {"weight": r[w]} for w in r}) if has_fields else dict
        sort, first = type(row), next(iter(row), None)
        if not (isinstance(self, WeightedGraphs) and first and is_pair(first)):
            return sort
        v = next(v for v in self.example if self.example[v] is row)
        is_turned = weight_of(self.model[v].get(first[0], {"weight": None})) != first[1]
        return lambda r: sort(type(first)((r[w], w) if is_turned else (w, r[w])) for w in r)

    def is_like(self, rows: Any) -> bool:
        graph: nx.DiGraph[Any] = nx.DiGraph({v: list(row) for v, row in rows.items()})
        is_connected = nx.is_weakly_connected(graph) or not self._is_connected
        return is_connected and (not self._is_acyclic or nx.is_directed_acyclic_graph(graph))

    @cached_property
    def _is_connected(self) -> bool:
        return nx.is_connected(self.model.to_undirected())

    @cached_property
    def _is_acyclic(self) -> bool:
        return bool(self.directed) and nx.is_directed_acyclic_graph(self.model)

    def small_cases(self, name: str, inputs: Mapping[str, Kind]) -> Iterator[Case]:
        rng = Random(0)
        ends = [n for n, kind in inputs.items() if isinstance(kind, NodeOf)]
        is_numbered = all(type(v) is int for v in self.model)
        for lists, chosen in small_graphs.listed(bool(self.directed), len(ends), always=True):
            numbers = count(min(self.model) if is_numbered else 0)
            new = {v: next(numbers) if is_numbered else v for v in lists}
            rows: Any = {new[v]: [new[w] for w in row] for v, row in lists.items()}
            nodes = {end: new[v] for end, v in zip(ends, chosen, strict=True)}
            yield {name: self._weighed(rows, rng), **nodes}

    def _weighed(self, rows: dict[Node, list[Node]], rng: Random) -> Any:
        return rows

    def unusual_cases(self, name: str, cases: list[Case]) -> dict[str, list[Case]]:
        return {}

    def random(self, rng: StableRandom, case: Case) -> "nx.Graph[Any]":
        """With the example's names, so that a task may mention them."""
        drawn: Any = grid_graph(rng, 13, bool(self.directed), self._is_acyclic)
        names = self._names()
        new = dict(zip(sorted(drawn), names, strict=True))
        across = 1.9 if isinstance(self, WeightedGraphs) else 1
        across += max(len(name(v)) - 2 for v in [*names, "xx"]) / 9
        graph: nx.Graph[Any] = type(drawn)(pinned=True)
        for old, (x, y) in drawn.nodes(data="pos"):
            graph.add_node(new[old], pos=(x * across, y * 1.45))
        edges = [(new[v], new[w]) for v, w in drawn.edges]
        for edge, weight in zip(edges, rng.pick(range(1, 20), len(edges)), strict=True):
            data = {"weight": weight} if isinstance(self, WeightedGraphs) else {}
            graph.add_edge(*edge, **data)
        return graph

    def _names(self) -> list[Node]:
        first = min(self.model, key=natural)
        more: Any = ascii_lowercase if str(first).islower() else ascii_uppercase
        more = range(first, first + 2 * EXAM_NODES) if type(first) is int else more
        names = dict.fromkeys(chain(self.named, sorted(self.model, key=natural), more))
        return sorted(islice(names, EXAM_NODES), key=natural)


@dataclass(frozen=True, eq=False)
class LikeWeightedGraphs(LikeGraphs, WeightedGraphs):
    """A weight may be negative, but the cases have such a one only if the example does."""

    @cached_property
    def _has_a_negative_edge(self) -> bool:
        return any(x < 0 for *_, x in self.model.edges(data="weight", default=1))

    @cached_property
    def _forbids_negative_cycles(self) -> bool:
        return self._has_a_negative_edge and not nx.negative_edge_cycle(self.model.copy())

    def is_like(self, rows: Any) -> bool:
        if self._forbids_negative_cycles and nx.negative_edge_cycle(
            graphs.graph(rows, directed=True)
        ):
            return False
        return super().is_like(rows)

    def random(self, rng: StableRandom, case: Case) -> "nx.Graph[Any]":
        """A toll that is moved from a node's ways in to its ways out changes no cycle's weight."""
        graph: Any = super().random(rng, case)
        if self._has_a_negative_edge and self.directed:
            [v] = rng.pick([v for v in graph if graph.pred[v]], 1)
            toll = min(edge["weight"] for edge in graph.pred[v].values()) + rng.number(1, 4)
            for edges, change in (graph.pred[v], -toll), (graph.succ[v], toll):
                for edge in edges.values():
                    edge["weight"] += change
        return graph  # type: ignore[no-any-return]

    def _weighed(self, rows: dict[Node, list[Node]], rng: Random) -> Any:
        ends = sum(map(len, rows.values()))
        least = -2 if self._has_a_negative_edge else 1
        may_tie = self.has_ties and rng.random() < 0.5
        spread = range(least, least + (6 if may_tie else ends + 8))
        weights = iter(rng.choices(spread, k=ends) if may_tie else rng.sample(spread, ends))
        return small_graphs.weighed(rows, bool(self.directed), lambda: next(weights))
