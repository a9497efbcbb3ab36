"""Graphs, and their nodes."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, cast

import networkx as nx

from graphgames.algorithms import Node
from graphgames.inputs import adjacency, graphs, small_graphs
from graphgames.inputs.adjacency import Adjacency, Implicit
from graphgames.inputs.kinds.kind import REQUIRED, Argument, Case, Kind
from graphgames.inputs.maze_text import as_cell
from graphgames.inputs.mazes import Maze
from graphgames.inputs.random_inputs import StableRandom, grid_graph
from graphgames.inputs.weights import is_pair, pair_reader, weight_of
from graphgames.support.errors import InputError
from graphgames.support.text import is_hashable

DEEPEST_IMPLICIT_SEARCH = 20_000


def is_graph(value: object) -> bool:
    """A networkx graph, or a dict of collections whose members are of the same kind as its keys."""
    if isinstance(value, nx.Graph):
        return True
    if not isinstance(value, Mapping) or None in value:
        return False
    if not all(isinstance(row, list | tuple | set | frozenset | Mapping) for row in value.values()):
        return False
    members = [w for row in value.values() for w in row]
    if as_pair := pair_reader(value):
        members = [as_pair(w)[0] if is_pair(w) else w for w in members]
    if not all(w is not None and is_hashable(w) for w in members):
        return False
    kinds = {type(v) for v in value}
    return bool(value) and all(type(w) in kinds for w in members)


@dataclass(frozen=True)
class Graphs(Kind):
    """With `directed=None`, either sort will do, and so will a function that gives neighbours."""

    directed: bool | None = None

    reader: ClassVar[Callable[..., Any]] = graphs.read_graph

    def recognises(self, value: object) -> bool:
        return is_graph(value)

    def coerce(self, value: Any, argument: Argument) -> Adjacency:
        if self.directed is None:
            return adjacency.searchable(value)
        checked = adjacency.directed if self.directed else adjacency.undirected
        return checked(value, argument.function)

    def depth(self, coerced: Any) -> int:
        return DEEPEST_IMPLICIT_SEARCH if isinstance(coerced, Implicit) else len(coerced)

    def note(self, value: Any) -> str:
        return str(value.graph.get("read", "")) if isinstance(value, nx.Graph) else ""

    def code(self, value: Any) -> str:
        if not isinstance(value, nx.Graph):
            return repr(value)
        way = ", directed=True" if value.is_directed() else ""
        rows: Any = adjacency.adjacency(value)
        if not rows.weights():
            return f"gg.graph({nx.to_dict_of_lists(value)}{way})"
        weights = {v: {w: weight_of(data) for w, data in rows[v].items()} for v in rows}
        return f"gg.graph({weights}{way})"

    def copy(self, value: Any) -> dict[Node, Any]:
        return {v: row.copy() for v, row in value.items()}

    def as_networkx(self, value: Any) -> "nx.Graph[Any]":
        return graphs.graph(value, directed=self.directed or None)

    def fingerprint(self, value: Any) -> Any:
        if isinstance(value, nx.Graph):
            return [(v, list(row)) for v, row in value.adjacency()]
        return repr(value)

    def small_cases(self, name: str, inputs: Mapping[str, Kind]) -> Iterator[Case]:
        """A node that is required is always chosen, and a start now and then."""
        nodes = {n: kind for n, kind in inputs.items() if isinstance(kind, NodeOf)}
        ends = [n for n, kind in nodes.items() if kind.default is REQUIRED or kind.is_start]
        is_required = any(kind.default is REQUIRED for kind in nodes.values())
        for graph, chosen in small_graphs.listed(bool(self.directed), len(ends), is_required):
            yield {name: graph, **dict(zip(ends, chosen, strict=False))}

    def unusual_cases(self, name: str, cases: list[Case]) -> dict[str, list[Case]]:
        def with_loops(graph: Any) -> Any:
            return {
                v: row | {v: 1} if isinstance(row, dict) else [*row, v] for v, row in graph.items()
            }

        return {"an edge from a node to itself": [c | {name: with_loops(c[name])} for c in cases]}

    def as_a_case(self, given: Any, coerced: Any, others: Case) -> Any:
        if isinstance(coerced, Implicit):
            raise InputError(
                "a graph that is given as a function cannot be a case. List its edges."
            )
        return {v: list(row) for v, row in coerced.items()}

    def smaller(self, value: Any, case: Case) -> Iterator[dict[Node, Any]]:
        """Less one node that no other argument names, or less one edge."""
        is_undirected = not adjacency.adjacency(value).directed
        for gone in value:
            if gone not in case.values() and len(value) > 1:
                yield {v: _without(value[v], gone) for v in value if v != gone}
        for a, b in ((v, w) for v in value for w in value[v]):
            cut = {a: b, b: a} if is_undirected else {a: b}
            yield {v: _without(value[v], cut.get(v)) for v in value}

    def random(self, rng: StableRandom, case: Case) -> "nx.Graph[Any]":
        return grid_graph(rng, edges=10, directed=bool(self.directed))


def renamed_graph(case: Case, inputs: Mapping[str, Kind], new: Mapping[Any, Any]) -> Case:
    """The case with other names for the nodes of its graph."""

    def renamed(value: Any) -> Any:
        if isinstance(value, dict):
            return {new[v]: x for v, x in value.items() if v in new}
        return [new[v] for v in value]

    def changed(kind: Kind | None, value: Any) -> Any:
        if isinstance(kind, Graphs):
            return {new[v]: renamed(row) for v, row in value.items()}
        if isinstance(kind, NodeOf):
            return new[value]
        return renamed(value) if isinstance(value, dict) else value

    return {name: changed(inputs.get(name), value) for name, value in case.items()}


def _without(row: Any, gone: Node) -> Any:
    if isinstance(row, dict):
        return {w: weight for w, weight in row.items() if w != gone}
    return [w for w in row if w != gone]


@dataclass(frozen=True)
class NodeOf(Kind):
    """A node of the argument named `graph`. With none given, a start is the first node."""

    graph: str = "graph"
    is_start: bool = False
    example: Node = None  # an instructor's, which every exam uses since the task may name it

    @property
    def is_in_every_exam(self) -> bool:
        return self.default is REQUIRED or self.example is not None

    def coerce(self, value: Any, argument: Argument) -> Node:
        graph = argument.others[self.graph]
        if value is None and graph.ends and (self.is_start or self.default is REQUIRED):
            value = graph.ends[0 if self.is_start else 1]
        if value is None and self.default is not REQUIRED:
            return adjacency.start_node(graph, None) if self.is_start else None
        return adjacency.known_node(graph, value, argument.name)

    def implied(self, case: Case) -> Node:
        if not self.is_start:
            return None
        return adjacency.start_node(adjacency.searchable(case[self.graph]), None)

    def parse(self, word: str, case: Case) -> Node:
        if isinstance(case[self.graph], Maze):
            return cast(Node, as_cell(word))
        nodes: list[Node] = list(case[self.graph])
        return next((v for v in nodes if str(v) == word), word)

    def flag(self) -> dict[str, Any]:
        return {"metavar": "NODE"}

    def random(self, rng: StableRandom, case: Case) -> Node:
        nodes: list[Node] = list(case[self.graph])
        if self.example in nodes:
            return self.example
        return nodes[0] if self.is_start else rng.pick(nodes[1:], 1)[0]
