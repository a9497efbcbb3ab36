"""Making a networkx graph from whatever the user has."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import networkx as nx

from graphgames.errors import InputError
from graphgames.inputs import edge_list, notation
from graphgames.inputs.adjacency import Adjacency, adjacency, valid_node
from graphgames.inputs.files import read_text
from graphgames.wording import brief

_FILE_ENDINGS = (".txt", ".csv", ".tsv", ".edges", ".edgelist")
_OTHER_FORMATS = {
    ".gml": "GML",
    ".graphml": "GraphML",
    ".gv": "DOT",
    ".dot": "DOT",
    ".net": "Pajek",
    ".col": "DIMACS",
    ".json": "JSON",
}


def graph(source: object, *, directed: bool | None = None) -> "nx.Graph[Any]":
    """A networkx graph from text, a dict of neighbour lists, pairs, or a networkx graph.

    >>> list(graph("A-B B-C").edges)
    [('A', 'B'), ('B', 'C')]
    """
    _check_direction(directed)
    if isinstance(source, os.PathLike) or _is_file_name(source):
        raise InputError(f'"{source}" looks like a file name. Read it with gg.read_graph(path).')
    if isinstance(source, str):
        return notation.parse(source, directed).graph(directed)
    if isinstance(source, nx.Graph):
        if directed is None or directed == source.is_directed():
            return _in_order(source.copy(), adjacency(source))
        return _in_order(
            source.to_directed() if directed else source.to_undirected(), adjacency(source)
        )
    if isinstance(source, Mapping):
        neighbours = adjacency(source)
        made = _empty(neighbours.directed if directed is None else directed)
        made.add_nodes_from(neighbours)
        made.add_edges_from((v, w) for v in neighbours for w in neighbours[v])
        return _in_order(made, neighbours)
    if isinstance(source, Iterable):
        made = _empty(bool(directed))
        pairs = sorted(source, key=brief) if isinstance(source, set | frozenset) else source
        made.add_edges_from(_pair(number, pair) for number, pair in enumerate(pairs, 1))
        return made
    raise InputError(
        f'Cannot make a graph from {brief(source)}. Give text such as "A-B B-C", '
        "a dict of neighbour lists, a list of pairs or a networkx graph."
    )


def read_graph(path: str | os.PathLike[str], *, directed: bool | None = None) -> "nx.Graph[Any]":
    """A networkx graph from a file with an edge a line, undirected unless it or you say so."""
    _check_direction(directed)
    text = read_text(path)
    origin = Path(path).name
    if kind := _OTHER_FORMATS.get(Path(path).suffix.lower()):
        raise InputError(
            f"{origin} is a {kind} file, but read_graph reads edge lists only. Save it with two "
            "names a line, or read it with networkx and pass the result to gg.graph."
        )
    table = edge_list.rows(text)
    if edge_list.is_typed_notation(table):
        return notation.parse(text, directed, origin).graph(directed)
    return edge_list.parse(text, table, origin).graph(directed)


def _check_direction(directed: object) -> None:
    if directed is not None and not isinstance(directed, bool):
        raise InputError(f"directed must be True, False or None, not {directed!r}.")


def _is_file_name(source: object) -> bool:
    return isinstance(source, str) and source.endswith(_FILE_ENDINGS) and len(source.split()) == 1


def _empty(directed: bool) -> "nx.Graph[Any]":
    return nx.DiGraph() if directed else nx.Graph()


def _pair(number: int, pair: object) -> tuple[Any, Any]:
    if not isinstance(pair, tuple | list) or len(pair) != 2:
        raise InputError(
            f'Edge {number} is {brief(pair)}, which is not a pair. Write an edge as ("A", "B").'
        )
    return valid_node(pair[0]), valid_node(pair[1])


def _in_order(made: "nx.Graph[Any]", order: Adjacency) -> "nx.Graph[Any]":
    """Give each node its neighbours in the given order, which decides how a search goes.

    No order of adding undirected edges can do that for every node at once, and networkx's own
    copy loses it, so each node's dict is rearranged in place.
    """
    for v, neighbours in made.adjacency():
        entries: Any = neighbours
        for w in [*order[v], *(w for w in entries if w not in order[v])]:
            entries[w] = entries.pop(w)
    return made
