"""Making a networkx graph from whatever the user has."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import networkx as nx

from graphgames.inputs import notation
from graphgames.inputs.adjacency import Adjacency, adjacency, valid_node
from graphgames.inputs.files import read_text
from graphgames.inputs.formats import parse_graph
from graphgames.inputs.formats.headers import named_ends
from graphgames.support.errors import InputError
from graphgames.support.text import brief, count

_FILE_ENDINGS = (
    ".txt",
    ".csv",
    ".tsv",
    ".edges",
    ".edgelist",
    ".gml",
    ".graphml",
    ".gv",
    ".dot",
    ".json",
)


def graph(source: object, *, directed: bool | None = None) -> "nx.Graph[Any]":
    """A networkx graph from text, a dict of neighbour lists, pairs, or a networkx graph.

    The pairs may be a numpy array or a DataFrame, with two columns.

    >>> list(graph("A-B B-C").edges)
    [('A', 'B'), ('B', 'C')]
    """
    _check_switch("directed", directed)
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
    if isinstance(source := _rows(source), Iterable):
        made = _empty(bool(directed))
        pairs = sorted(source, key=brief) if isinstance(source, set | frozenset) else source
        made.add_edges_from(_pair(number, pair) for number, pair in enumerate(pairs, 1))
        return made
    raise InputError(
        f'Cannot make a graph from {brief(source)}. Give text such as "A-B B-C", '
        "a dict of neighbour lists, a list of pairs or a networkx graph."
    )


def read_graph(
    path: str | os.PathLike[str],
    *,
    directed: bool | None = None,
    header: bool | None = None,
    format: str | None = None,
    delimiter: str | None = None,
) -> "nx.Graph[Any]":
    """A networkx graph from a file, undirected unless it or you say otherwise.

    The format is told from the text. Where that is in doubt, an error names the option to pass.
    """
    _check_switch("directed", directed)
    _check_switch("header", header)
    return parse_graph(read_text(path), Path(path).name, directed, header, format, delimiter)


def _check_switch(name: str, value: object) -> None:
    if value is not None and not isinstance(value, bool):
        raise InputError(f"{name} must be True, False or None, not {value!r}.")


def _is_file_name(source: object) -> bool:
    return isinstance(source, str) and source.endswith(_FILE_ENDINGS) and len(source.split()) == 1


def _empty(directed: bool) -> "nx.Graph[Any]":
    return nx.DiGraph() if directed else nx.Graph()


def _rows(source: Any) -> object:
    """An array or a DataFrame as a list of pairs, and anything else as it is."""
    if hasattr(source, "itertuples"):  # which keeps the type of each column
        rows = list(source.itertuples(index=False, name=None))
    else:
        rows = _plain(source.to_numpy() if hasattr(source, "to_numpy") else source)
    if not (isinstance(rows, list) and rows and isinstance(rows[0], list | tuple)):
        return rows
    width = len(rows[0])
    if width == len(rows) > 2 and all(_is_matrix_row(row, width) for row in rows):
        raise InputError(
            f"This is a square table of {width} by {width} numbers, like an adjacency matrix, but "
            "an edge must be a pair. "
            "For a matrix, pass networkx.from_numpy_array(numpy.array(matrix))."
        )
    if width != 2 and rows is not source:
        raise InputError(
            f"This table has {count(width, 'column')}, but an edge must be a pair. "
            "Give it a row for each edge, and just the two columns that hold the ends."
        )
    is_backwards = named_ends([str(name) for name in getattr(source, "columns", ())]) == (1, 0)
    return [row[::-1] for row in rows] if is_backwards else rows


def _is_matrix_row(row: object, width: int) -> bool:
    return (
        isinstance(row, list | tuple)
        and len(row) == width
        and all(isinstance(entry, int | float) for entry in row)
    )


def _plain(value: Any) -> Any:
    """Python's own values in place of numpy's, and None in place of pandas' NA."""
    if type(value).__name__ == "NAType":
        return None
    return value.tolist() if hasattr(value, "tolist") else value


def _pair(number: int, pair: object) -> tuple[Any, Any]:
    pair = _plain(pair)
    if not isinstance(pair, tuple | list) or len(pair) != 2:
        raise InputError(
            f'Edge {number} is {brief(pair)}, which is not a pair. Write an edge as ("A", "B").'
        )
    return valid_node(_plain(pair[0])), valid_node(_plain(pair[1]))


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
