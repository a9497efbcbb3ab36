"""Graphs from pairs, triples and matrices, in Python, numpy, pandas or SciPy."""

from collections.abc import Iterable, Sequence
from math import inf
from typing import Any

import networkx as nx

from graphgames.algorithms import Node
from graphgames.inputs.adjacency import valid_node
from graphgames.inputs.weight_columns import DOUBT, weights_among
from graphgames.inputs.weights import NO_DATA, EdgeData, edge_data, is_number, lightest
from graphgames.support.errors import InputError
from graphgames.support.text import brief, count

Edge = tuple[Node, Node, EdgeData]


def from_rows(source: Any, directed: bool | None) -> "nx.Graph[Any] | None":
    """None if it has no rows."""
    if hasattr(source, "tocoo"):
        return _from_sparse(source, directed)
    if hasattr(source, "itertuples"):
        return _from_frame(source, directed)
    rows = _plain(source.to_numpy() if hasattr(source, "to_numpy") else source)
    if not isinstance(rows, Iterable):
        return None
    rows = sorted(rows, key=brief) if isinstance(rows, set | frozenset) else rows
    rows = [_plain(row) for row in rows]
    if _is_matrix(rows):
        return _from_matrix(range(len(rows)), rows, directed)
    return with_edges((), (_edge(*numbered) for numbered in enumerate(rows, 1)), bool(directed))


def with_edges(nodes: Iterable[Node], edges: Iterable[Edge], directed: bool) -> "nx.Graph[Any]":
    """Of parallel edges, the lightest."""
    made: nx.Graph[Any] = nx.DiGraph() if directed else nx.Graph()
    made.add_nodes_from(nodes)
    for v, w, data in edges:
        if made.has_edge(v, w):
            data = dict(lightest([made[v][w], data]))
            made[v][w].clear()
        made.add_edges_from([(v, w, dict(data))])
    return made


def _edge(number: int, row: object) -> Edge:
    if not isinstance(row, tuple | list) or len(row) not in (2, 3):
        raise InputError(
            f"Edge {number} is {brief(row)}, which is not a pair, nor a pair and a weight. "
            'Write an edge as ("A", "B") or ("A", "B", 4). A matrix must be square.'
        )
    v, w, *weight = map(_plain, row)
    return valid_node(v), valid_node(w), edge_data(weight[0]) if weight else NO_DATA


def _is_matrix(rows: Sequence[Any]) -> bool:
    """Two by two is two edges. Three by three may be three, unless it has a matrix's diagonal."""
    size = len(rows)
    if size < 3 or not all(isinstance(row, list | tuple) and len(row) == size for row in rows):
        return False
    if not all(cell is None or isinstance(cell, int | float) for row in rows for cell in row):
        return False
    if size > 3 or any(cell is None or not cell < inf for row in rows for cell in row[:2]):
        return True
    are_bits = all(cell in (0, 1) for row in rows for cell in row)
    return are_bits or not any(_is_edge(row[i]) for i, row in enumerate(rows))


def _is_edge(cell: Any) -> bool:
    return cell not in (None, 0, inf, "", "-") and cell == cell


def _from_matrix(nodes: Sequence[Node], rows: Any, directed: bool | None) -> "nx.Graph[Any]":
    cells = (
        (v, w, _plain(cell))
        for v, row in zip(nodes, rows, strict=True)
        for w, cell in zip(nodes, row, strict=True)
    )
    return _from_entries(nodes, {(v, w): x for v, w, x in cells if _is_edge(x)}, directed)


def _from_entries(
    nodes: Sequence[Node], entries: dict[tuple[Any, Any], Any], directed: bool | None
) -> "nx.Graph[Any]":
    if directed is None:
        directed = any(entries.get((w, v)) != x for (v, w), x in entries.items())
    has_weights = any(x != 1 for x in entries.values())
    edges = ((v, w, edge_data(x if has_weights else None)) for (v, w), x in entries.items())
    return with_edges(nodes, edges, directed)


def _from_sparse(matrix: Any, directed: bool | None) -> "nx.Graph[Any]":
    """As in SciPy's own searches, a stored 0 is an edge."""
    if len(matrix.shape) != 2 or matrix.shape[0] != matrix.shape[1]:
        raise InputError(
            f"This sparse matrix is {' by '.join(map(str, matrix.shape))}, which is not square. "
            "Give each node a row and a column."
        )
    cells = matrix.tocsr().sorted_indices().tocoo()
    ends = zip(cells.row.tolist(), cells.col.tolist(), strict=True)
    entries = dict(zip(ends, cells.data.tolist(), strict=True))
    return _from_entries(range(matrix.shape[0]), entries, directed)


def _from_frame(frame: Any, directed: bool | None) -> "nx.Graph[Any]":
    names, heads = frame.index.tolist(), frame.columns.tolist()
    is_labelled = len(heads) == len(names) == len({*names}) and {*names} == {*heads}
    if is_labelled and names != list(range(len(names))):
        return _from_matrix(names, frame[names].itertuples(index=False), directed)
    rows = list(frame.itertuples(index=False, name=None))  # which keeps the type of each column
    from graphgames.inputs.formats.headers import named_ends  # the readers are slow to load

    ends = named_ends([str(head) for head in heads])
    if not ends and _is_matrix(rows):
        return _from_matrix(heads, rows, directed)
    if len(heads) < 2:
        raise InputError(
            f"This table has {count(len(heads), 'column')}, but an edge has two ends. "
            "Give it a row for each edge, and a column for each end."
        )
    a, b = ends or (0, 1)
    others = [c for c in range(len(heads)) if c not in (a, b)]
    found = weights_among({str(heads[c]): [_plain(row[c]) for row in rows] for c in others}, None)
    weights = found.weights or [None] * len(rows)
    triples = ((row[a], row[b], weight) for row, weight in zip(rows, weights, strict=True))
    made = with_edges((), (_edge(*each) for each in enumerate(triples, 1)), bool(directed))
    if found.doubt:
        several = 'Its table has several columns of numbers: name one "weight".'
        made.graph[DOUBT] = several if found.rivals else found.doubt
    return made


def is_keyed_by_edges(source: Any) -> bool:
    """As in {("A", "B"): 4}."""
    return bool(source) and all(
        isinstance(key, tuple) and len(key) == 2 and is_number(value)
        for key, value in source.items()
    )


def _plain(value: Any) -> Any:
    """Python's own values in place of numpy's, and None in place of pandas' NA."""
    if type(value).__name__ == "NAType":
        return None
    return value.tolist() if hasattr(value, "tolist") else value
