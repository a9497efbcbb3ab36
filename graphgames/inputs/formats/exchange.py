"""GEXF and Matrix Market, which networkx and SciPy read."""

import io
import re

import networkx as nx

from graphgames.inputs.delimited_text import read_sheet
from graphgames.inputs.edges import MOST_DECLARED_NODES, Edges, declared
from graphgames.inputs.formats import counted, tabular
from graphgames.inputs.formats.nested import check_xml
from graphgames.support.errors import InputError
from graphgames.support.text import shorten

_XMLNS = "http://www.gexf.net/1.2draft"
_GEXF_1_2 = f'<gexf xmlns="{_XMLNS}" xmlns:viz="{_XMLNS}/viz" version="1.2">'
_PLAIN_COORDINATES = re.compile(r".*coordinate\s+(?!complex)\w+\s+(general|symmetric)", re.I)


def gexf(text: str, origin: str) -> Edges:
    """Every version is passed off as 1.2, since networkx knows few, and they differ little."""
    text = re.sub(r"<gexf\b[^>]*>", _GEXF_1_2, check_xml(text, origin), count=1)
    try:
        graph = nx.read_gexf(io.BytesIO(text.encode()))
    except (nx.NetworkXError, SyntaxError, ValueError, TypeError, LookupError) as error:
        raise InputError(
            f"{origin} cannot be read as GEXF: {shorten(str(error), 120).rstrip('.')}. "
            "Mend that, or export it as GraphML."
        ) from None
    edges = Edges(set(graph), kind="GEXF", directed=graph.is_directed())
    for v, data in graph.nodes(data=True):
        edges.labels[v] = data.get("label") or ""
        edges.place(v, map(data.get("viz", {}).get("position", {}).get, "xy"))
    for v, w, data in graph.edges(data=True):
        edges.add(v, w, **{str(key): value for key, value in data.items()})
    return edges


def matrix_market(text: str, origin: str) -> Edges:
    """The usual sort is only an edge list under its size, which needs no SciPy."""
    edges = Edges(kind="Matrix Market")
    if _PLAIN_COORDINATES.match(text.lstrip()):
        sheet = read_sheet(text, origin)
        counted.read_size(sheet, edges)
        tabular.edge_list(sheet, edges, (0, 1))
        edges.kind = "Matrix Market"
        edges.directed = "general" in text.lstrip().split("\n")[0].lower()
        return edges
    try:
        import scipy.io
        import scipy.sparse

        rows, columns, size, *_, symmetry = scipy.io.mminfo(io.StringIO(text))
        if rows != columns or size > max(len(text), MOST_DECLARED_NODES):
            raise ValueError(f"it is {rows:,} by {columns:,}, with {size:,} entries")
        edges.names = declared(str(rows), 1, origin, 1)
        cells = scipy.sparse.coo_array(scipy.io.mmread(io.StringIO(text)))
    except (ImportError, ValueError, OverflowError) as error:
        raise InputError(
            f"{origin} cannot be read as a square Matrix Market file: "
            f"{shorten(str(error), 120).rstrip('.')}. Mend that, or save an edge list."
        ) from None
    for v, w, weight in zip(*(x.tolist() for x in (cells.row, cells.col, cells.data)), strict=True):
        edges.add(str(v + 1), str(w + 1), weight=weight)
    edges.directed, edges.is_mirrored = symmetry != "symmetric", True
    return edges
