"""Telling a graph file's format from what is in it, and reading it."""

import re
from collections.abc import Callable, Sequence
from pathlib import PurePath
from typing import Any

import networkx as nx

from graphgames.inputs.edges import Edges
from graphgames.inputs.formats import dot, nested, numbered, tabular
from graphgames.inputs.weight_columns import DOUBT, weights_among
from graphgames.support.errors import InputError, UnclearError, option
from graphgames.support.limits import gc_paused
from graphgames.support.text import count, listed, shorten

_READERS: dict[str, Callable[[str, str], Edges]] = {
    "dimacs": numbered.dimacs,
    "pajek": numbered.pajek,
    "gml": nested.gml,
    "graphml": nested.graphml,
    "json": nested.json_graph,
    "dot": dot.dot,
    "gexf": nested.gexf,
    "mtx": numbered.matrix_market,
}
FORMATS = ("edges", "adjacency", "matrix", "typed", *_READERS)
_ENDINGS = {".col": "dimacs", ".clq": "dimacs", ".gr": "dimacs", ".net": "pajek", ".gv": "dot"}
_ENDINGS |= {f".{name}": name for name in ("gml", "graphml", "json", "dot", "gexf")}
_SIGNATURES = {
    "gexf": r"<gexf\b",
    "mtx": r"\A\s*%%MatrixMarket",
    "graphml": r"\A\s*<(\?xml|graphml|!--|!doctype)",
    "json": r'\A\s*(\[\s*)?\{\s*"',
    "pajek": r"^[ \t]*\*vertices\b",
    "dimacs": r"^[ \t]*p[ \t]+[a-z]+[ \t]+[0-9]+[ \t]+[0-9]+[ \t]*$",
    "dot": r'^[ \t]*(strict\s+)?(di)?graph\b[ \t]*+("[^"\n]*"|\w*)\s*\{',
    "gml": r"^[ \t]*graph\s*\[",
}
SNIFFED_CHARACTERS = 50_000


@gc_paused()
def parse_graph(
    text: str,
    origin: str,
    directed: bool | None = None,
    header: bool | None = None,
    format: str | None = None,
    delimiter: str | None = None,
    weight: str | None = None,
    sort: bool = True,
    by_default: bool = False,
    has_options: bool = True,
) -> "nx.Graph[Any]":
    """Read a graph from a file's text. Its attribute "read" says what was found, for `show`.

    If neither the text nor `directed` gives a direction, `by_default` does. Without `has_options`,
    the note gives no advice about passing `directed`.
    """
    if not text.strip():
        raise InputError(f'{origin} is empty. Write an edge on each line, such as "A B".')
    format = format.lower() if isinstance(format, str) else format
    if format is not None and format not in FORMATS:
        choices = listed([f'"{name}"' for name in FORMATS], 20, "or")
        raise InputError(f"format is {format!r}. Choose {choices}.")
    if not format and (origin.lower().endswith(".tgf") or _is_tgf(text)):
        raise UnclearError(
            f"{origin} looks like the Trivial Graph Format, which is not read. Export GraphML.",
            {"an edge list": {"format": "edges"}},
        )
    format = format or (None if delimiter else _detect_format(text, origin))
    if format in _READERS:
        edges = _READERS[format](text, origin)
    else:
        edges = tabular.parse(text, origin, directed, header, format, delimiter)
    weights, column, doubt, _ = weights_among(edges.columns, weight, edges.delimiter)
    _note_weights(edges, weights, column)
    graph = edges.graph(True if by_default and edges.directed is None else directed, weights, sort)
    if doubt:
        graph.graph[DOUBT] = doubt
        edges.notes.append(f"No weights were read. {doubt}")
    direction = "directed" if graph.is_directed() else "undirected"
    if directed is not None:
        direction += ", as you asked"
    elif edges.directed is None and not by_default:
        direction += ", since it does not say"
        if has_options:
            direction += f": pass {option('directed', True)} if its edges go one way"
    graph.graph["read"] = " ".join(
        [f"{origin} was read as {edges.kind}, {direction}.", *edges.notes]
    )
    return graph


def _note_weights(edges: Edges, weights: Sequence[Any], column: str) -> None:
    """Add notes on which column gave the weights, and on what was skipped or missing."""
    if column and column != "weight":
        edges.notes.append(f'The weights are from "{shorten(column, 30)}".')
    if others := [f'"{name}"' for name in edges.columns if name != column and edges.delimiter]:
        edges.notes.append(f"{listed(others, 4)} {'were' if others[1:] else 'was'} skipped.")
    if weights and (blank := edges.size - sum(x is not None for x in weights)):
        note = f"{count(blank, 'edge has', 'edges have')} no weight, which counts as 1."
        if "" in edges.columns[column]:  # in a table, an empty cell is more likely a slip
            edges.warn(f"{note} Fill in any that is missing.")
        else:
            edges.notes.append(note)


def _detect_format(text: str, origin: str) -> str | None:
    """Return the format that the text's signature or the file's ending shows, if any."""
    for format, signature in _SIGNATURES.items():
        if re.search(signature, text[:SNIFFED_CHARACTERS], re.IGNORECASE | re.MULTILINE):
            return format
    return _ENDINGS.get(PurePath(origin.removesuffix(".gz")).suffix.lower())


def _is_tgf(text: str) -> bool:
    """Return whether it has lines of "id label", a lone #, and then edges between those ids."""
    nodes, _, edges = text.partition("\n#\n")
    if not edges.strip() or nodes.lstrip().startswith("#"):
        return False
    rows = [line.split() for line in nodes.split("\n") if line.strip()]
    ids, labels = {row[0] for row in rows}, {row[1] for row in rows if row[1:]}
    ends = {end for line in edges.split("\n") for end in line.split()[:2]}
    return len(ids) == len(rows) and ends <= ids and not labels & ids
