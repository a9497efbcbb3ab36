"""A copy of a graph that notes whose neighbours are read."""

import copy
from collections.abc import Mapping
from typing import Any

import networkx as nx

from graphgames.algorithms import Node
from graphgames.inputs import graphs
from graphgames.inputs.adjacency import adjacency
from graphgames.inputs.mazes import Maze
from graphgames.inputs.weights import is_pair, pair_reader
from graphgames.support.text import is_hashable


class _Noting(dict[Node, Any]):
    def __init__(self, entries: Mapping[Node, Any], reads: list[Node]) -> None:
        super().__init__(entries)
        self.reads = reads
        self.default = getattr(entries, "default_factory", None)

    def __getitem__(self, v: Node) -> Any:
        self.reads.append(v)
        return super().__getitem__(v)

    def __missing__(self, v: Node) -> Any:
        if self.default is None:
            raise KeyError(v)
        return self.setdefault(v, self.default())

    def get(self, v: Node, default: Any = None) -> Any:
        self.reads.append(v)
        return super().get(v, default)


class WatchedGraph:
    """`copy` behaves as the graph does, so code that changes it leaves the user's own alone."""

    def __init__(self, graph: Any, is_directed: bool = False) -> None:
        """A dict that lists every edge at both ends is undirected, unless it `is_directed`."""
        self.original = graph
        maze = graph if isinstance(graph, Maze) else None
        graph = maze.graph if maze else graph
        self.adjacency = adjacency(graph)
        self.adjacency.directed |= is_directed and not isinstance(graph, nx.Graph)
        self.has_weights = bool(self.adjacency.weights() or _has_weights(graph))
        self._reads: list[Node] = []
        self.copy: Any
        if isinstance(graph, nx.Graph):
            # graph[v], graph.adj[v], graph.neighbors(v) and graph.edges(v) all read this dict.
            self.copy = graphs.graph(graph)
            self.copy._adj = self._rows = _Noting(self.copy._adj, self._reads)
        else:
            self.copy = self._rows = _Noting(graph, self._reads)
            self.copy.update({v: copy.copy(neighbours) for v, neighbours in graph.items()})
        if maze:
            self.copy, watched = copy.copy(maze), self.copy
            self.copy.graph = watched

    def neighbours(self, v: Node) -> list[Node]:
        """As they are now, for the reader's code may change them. This is not noted as a read."""
        row = dict.get(self._rows, v, ())
        return [w[0] if is_pair(w) and not self.adjacency.has(w) else w for w in row]

    def swap(self, value: Any) -> Any:
        return self.copy if value is self.original else value

    def take_reads(self) -> list[Node]:
        """The nodes whose neighbours were read since the last time."""
        nodes = [v for v in dict.fromkeys(filter(is_hashable, self._reads)) if v in self.adjacency]
        self._reads.clear()
        return nodes


def _has_weights(graph: Any) -> bool:
    """Whether any edge carries a value, which a search may take for its length."""
    rows = graph.adj.values() if isinstance(graph, nx.Graph) else graph.values()
    values = (value for row in rows if isinstance(row, Mapping) for value in row.values())
    return any(
        value is not None and not (isinstance(value, Mapping) and not value) for value in values
    )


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
