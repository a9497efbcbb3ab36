"""Graphs from pandas' data frames and SciPy's sparse matrices, neither of which is imported."""

from typing import Any

import networkx as nx

from graphgames.inputs.graph_forms import (
    EdgeList,
    EdgeRows,
    Matrix,
    as_networkx,
    forms_of,
    from_entries,
    is_symmetric,
    plain_value,
)
from graphgames.support.errors import InputError
from graphgames.support.text import count


def is_table(value: object) -> bool:
    return hasattr(type(value), "tocoo") or hasattr(type(value), "itertuples")


def from_table(table: Any, directed: bool | None) -> "nx.Graph[Any]":
    return (
        _from_sparse(table, directed) if hasattr(table, "tocoo") else _from_frame(table, directed)
    )


def _from_rows(rows: EdgeRows, directed: bool | None) -> "nx.Graph[Any]":
    return as_networkx(rows, not is_symmetric(rows) if directed is None else directed)


def _from_matrix(names: list[Any], cells: Any, directed: bool | None) -> "nx.Graph[Any]":
    rows: Any = Matrix().read([list(map(plain_value, row)) for row in cells])
    return _from_rows({names[v]: {names[w]: rows[v][w] for w in rows[v]} for v in rows}, directed)


def _from_sparse(matrix: Any, directed: bool | None) -> "nx.Graph[Any]":
    """Read a sparse matrix. As in SciPy's own searches, a stored 0 is an edge."""
    if len(matrix.shape) != 2 or matrix.shape[0] != matrix.shape[1]:
        raise InputError(
            f"This sparse matrix is {' by '.join(map(str, matrix.shape))}, which is not square. "
            "Give each node a row and a column."
        )
    cells = matrix.tocsr().sorted_indices().tocoo()
    ends = zip(cells.row.tolist(), cells.col.tolist(), strict=True)
    entries = dict(zip(ends, cells.data.tolist(), strict=True))
    return _from_rows(from_entries(range(matrix.shape[0]), entries), directed)


def _from_frame(frame: Any, directed: bool | None) -> "nx.Graph[Any]":
    names, heads = frame.index.tolist(), frame.columns.tolist()
    is_labelled = len(heads) == len(names) == len({*names}) and {*names} == {*heads}
    if is_labelled and names != list(range(len(names))):
        return _from_matrix(names, frame[names].itertuples(index=False), directed)
    rows = list(frame.itertuples(index=False, name=None))  # which keeps the type of each column
    # The file readers are slow to load.
    from graphgames.inputs.formats.headers import named_ends
    from graphgames.inputs.weight_columns import DOUBT, weights_among

    ends = named_ends([str(head) for head in heads])
    if not ends and forms_of(rows)[:1] == [Matrix()]:
        return _from_matrix(heads, rows, directed)
    if len(heads) < 2:
        raise InputError(
            f"This table has {count(len(heads), 'column')}, but an edge has two ends. "
            "Give it a row for each edge, and a column for each end."
        )
    a, b = ends or (0, 1)
    others = [c for c in range(len(heads)) if c not in (a, b)]
    found = weights_among(
        {str(heads[c]): [plain_value(row[c]) for row in rows] for c in others}, None
    )
    weights = found.weights or [None] * len(rows)
    triples = ((row[a], row[b], weight) for row, weight in zip(rows, weights, strict=True))
    made = as_networkx(EdgeList(not directed).read(triples), bool(directed))
    if found.doubt:
        several = 'Its table has several columns of numbers: name one "weight".'
        made.graph[DOUBT] = several if found.rivals else found.doubt
    return made
