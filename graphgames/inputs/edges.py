"""The edges that a text names, before they become a graph."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

import networkx as nx

from graphgames.errors import InputError
from graphgames.wording import natural

_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,99}")  # not 007, which would merge with 7


@dataclass
class Edges:
    """Names and pairs as written, and whether the text says that they have a direction."""

    names: set[str] = field(default_factory=set)
    pairs: list[tuple[str, str]] = field(default_factory=list)
    directed: bool = False

    def add(self, v: str, w: str) -> None:
        self.names.update((v, w))
        self.pairs.append((v, w))

    def graph(self, directed: bool | None) -> "nx.Graph[Any]":
        """The graph, with its nodes and each node's neighbours in natural order."""
        directed = self.directed if directed is None else directed
        convert = converter(self.names)
        nodes = sorted(map(convert, self.names), key=natural)
        rank = {str(v): i for i, v in enumerate(nodes)}
        ranks = ((rank[v], rank[w]) for v, w in self.pairs)
        unique = set(ranks) if directed else {(min(pair), max(pair)) for pair in ranks}
        graph: nx.Graph[Any] = nx.DiGraph() if directed else nx.Graph()
        graph.add_nodes_from(nodes)
        graph.add_edges_from((nodes[i], nodes[j]) for i, j in sorted(unique))
        return graph


def converter(names: Iterable[str]) -> Callable[[str], Any]:
    """int if every name is a whole number, and otherwise str."""
    return int if all(map(_WHOLE_NUMBER.fullmatch, names)) else str


def bad_line(origin: str, number: int, problem: str) -> InputError:
    """An error that starts with its place: a line of a file, or of typed text."""
    return InputError(
        f"{origin}, line {number}: {problem}" if origin else f"Line {number}: {problem}"
    )
