"""Making a networkx graph from whatever the user has."""

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import networkx as nx

from graphgames.inputs import notation
from graphgames.inputs.adjacency import adjacency, from_table, is_table
from graphgames.inputs.files import read_text
from graphgames.inputs.graph_forms import as_networkx, plain_rows
from graphgames.inputs.weights import in_order, lightest, weight_of
from graphgames.support.errors import InputError
from graphgames.support.text import brief

_FILE_NAME = re.compile(
    r"\s*+\S*\.(txt|csv|tsv|edges|edgelist|gml|graphml|gv|dot|json|gexf|mtx|xlsx|gz)"
)


def graph(source: object, *, directed: bool | None = None, sort: bool = True) -> "nx.Graph[Any]":
    """Make a networkx graph from text, neighbour lists, edges, a matrix or a networkx graph.

    Text has its nodes and neighbours put in natural order, unless `sort` is False.

    >>> list(graph("A-B B-C:4").edges(data="weight"))
    [('A', 'B', None), ('B', 'C', 4)]
    """
    _check_switch("directed", directed)
    _check_switch("sort", sort)
    if isinstance(source, os.PathLike) or (
        isinstance(source, str) and _FILE_NAME.fullmatch(source)
    ):
        raise InputError(f'"{source}" looks like a file name. Read it with gg.read_graph(path).')
    if isinstance(source, str):
        edges = notation.parse(source, directed)
        return edges.graph(directed, edges.columns.get("weight", ()), sort is not False)
    if isinstance(source, nx.Graph):
        return in_order(_converted(source, directed), adjacency(source))
    if is_table(source):
        return from_table(source, directed)
    if hasattr(source, "to_numpy"):  # a pandas Series of edges
        source = source.to_numpy()
    if not isinstance(source, Iterable):
        raise InputError(
            f'Cannot make a graph from {brief(source)}. Give text such as "A-B B-C", '
            "a dict of neighbour lists, a list of pairs or a networkx graph."
        )
    is_collected = isinstance(source, Mapping | set | frozenset)
    rows = adjacency(source if is_collected else plain_rows(source), directed)
    return as_networkx(rows, rows.directed if directed is None else directed)


def _converted(source: "nx.Graph[Any]", directed: bool | None) -> "nx.Graph[Any]":
    if directed is None or directed == source.is_directed():
        return source.copy()
    if directed:
        return source.to_directed()
    made = source.to_undirected()
    rows: Any = adjacency(source)
    for v, w, data in made.edges(data=True):
        if v in rows[w] and w in rows[v] and "weight" in data:
            data["weight"] = weight_of(lightest([rows[v][w], rows[w][v]]))
    return made


def read_graph(
    path: str | os.PathLike[str],
    *,
    directed: bool | None = None,
    header: bool | None = None,
    format: str | None = None,
    delimiter: str | None = None,
    weight: str | None = None,
    sort: bool = True,
) -> "nx.Graph[Any]":
    """Read a networkx graph from a file. It is undirected unless the file or you say otherwise.

    The format is told from the text. Where that is in doubt, an error names the option to pass.
    `weight` names the column or attribute that holds the weights, if there are several.
    """
    from graphgames.inputs.formats import parse_graph  # the readers are slow to load

    for name, switch in (("directed", directed), ("header", header), ("sort", sort)):
        _check_switch(name, switch)
    text, origin = read_text(path), Path(path).name
    return parse_graph(text, origin, directed, header, format, delimiter, weight, sort is not False)


def _check_switch(name: str, value: object) -> None:
    if value is not None and not isinstance(value, bool):
        raise InputError(f"{name} must be True, False or None, not {value!r}.")
