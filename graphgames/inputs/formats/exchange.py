"""GEXF, which networkx reads, and Matrix Market.

SciPy reads Matrix Market too, but it is too big an install for one small format.
"""

import io
import re
from collections.abc import Callable
from typing import Any

import networkx as nx

from graphgames.inputs.delimited_text import Sheet, parse_number, read_sheet
from graphgames.inputs.edges import Edges, bad_line, declared
from graphgames.inputs.formats import counted, tabular
from graphgames.inputs.formats.nested import check_xml
from graphgames.support.errors import InputError
from graphgames.support.text import count, shorten

_XMLNS = "http://www.gexf.net/1.2draft"
_GEXF_1_2 = f'<gexf xmlns="{_XMLNS}" xmlns:viz="{_XMLNS}/viz" version="1.2">'
_BANNER = re.compile(
    r".*?(coordinate|array)\s+([\w-]+)\s+(general|symmetric|skew-symmetric|hermitian)", re.I
)
_REAL_FIELDS = ("real", "double", "integer", "pattern")
# How each symmetry gives the entry (j, i) from the entry (i, j).
_MIRRORS: dict[str, Callable[[Any], Any]] = {
    "symmetric": lambda value: value,
    "skew-symmetric": lambda value: -value,
    "hermitian": lambda value: value.conjugate(),
}
Entry = tuple[int, int, Any]  # a row, a column and a value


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
    """Read a square matrix, in which each entry is an edge from its row to its column."""
    banner = _BANNER.match(text.lstrip())
    if not banner:
        example = "%%MatrixMarket matrix coordinate real general"
        problem = (
            f'this is not a Matrix Market header. Start the file with one such as "{example}".'
        )
        raise bad_line(origin, 1, problem)
    layout, field, symmetry = (word.lower() for word in banner.groups())
    edges = Edges()
    if layout == "coordinate" and field in _REAL_FIELDS and symmetry in ("general", "symmetric"):
        sheet = read_sheet(text, origin)
        counted.read_size(sheet, edges)  # the usual sort is only an edge list under its size
        tabular.edge_list(sheet, edges, (0, 1))
    else:
        sheet = read_sheet(text, origin, " ")
        size = _read_size(sheet, edges, layout)
        read = _array_entries if layout == "array" else _coordinate_entries
        entries = read(sheet, size, field, symmetry)
        if mirror := _MIRRORS.get(symmetry):
            entries += [(j, i, mirror(value)) for i, j, value in entries if i != j]
        if layout == "array":
            entries = sorted(entry for entry in entries if entry[2] != 0)
        for i, j, value in entries:
            edges.add(str(i), str(j), weight=value)
        edges.is_mirrored = True
    edges.kind, edges.directed = "Matrix Market", symmetry != "symmetric"
    return edges


def _read_size(sheet: Sheet, edges: Edges, layout: str) -> int:
    """Declare a node for each row of the matrix, and return how many there are."""
    example = "7 7" if layout == "array" else "7 7 12"
    if not sheet.rows or len(sheet.rows[0]) != len(example.split()):
        raise InputError(f'{sheet.origin} has no size. Add a line such as "{example}" to its top.')
    rows, columns = sheet.rows[0][:2]
    edges.names = declared(rows, 1, sheet.origin, sheet.lines[0])
    if parse_number(columns) != len(edges.names):
        shape = f"{shorten(rows, 20)} by {shorten(columns, 20)}"
        raise sheet.fault(0, f"the matrix is {shape}. Give each node a row and a column.")
    return len(edges.names)


def _array_entries(sheet: Sheet, size: int, field: str, symmetry: str) -> list[Entry]:
    """Read values that go down each column in turn. With any symmetry, half are left out."""
    skipped = int(symmetry == "skew-symmetric")  # its diagonal is all 0
    promised = size**2 if symmetry == "general" else size * (size + 1) // 2 - skipped * size
    _check_count(sheet, promised)
    nodes = range(1, size + 1)
    places = (
        (i, j)
        for j in nodes
        for i in (nodes if symmetry == "general" else nodes[j - 1 + skipped :])
    )
    return [(i, j, _value(sheet, row, 0, field)) for row, (i, j) in enumerate(places, 1)]


def _coordinate_entries(sheet: Sheet, size: int, field: str, _symmetry: str) -> list[Entry]:
    """Read lines of a row, a column and a value."""
    _check_count(sheet, parse_number(sheet.rows[0][2]))
    entries: list[Entry] = []
    for row in range(1, len(sheet.rows)):
        ends = [int(cell) for cell in sheet.rows[row][:2] if cell.isdecimal() and len(cell) < 20]
        if len(ends) < 2 or not 1 <= min(ends) <= max(ends) <= size:
            raise sheet.fault(row, f"expected a row and a column, from 1 to {size}. Correct them.")
        i, j = ends
        entries.append((i, j, 1.0 if field == "pattern" else _value(sheet, row, 2, field)))
    return entries


def _check_count(sheet: Sheet, promised: float | None) -> None:
    if promised != (found := len(sheet.rows) - 1):
        problem = f"this size does not fit the {count(found, 'entry', 'entries')} below it."
        raise sheet.fault(0, f"{problem} Correct it, and give each entry a line of its own.")


def _value(sheet: Sheet, row: int, column: int, field: str) -> Any:
    cells = sheet.rows[row][column:]
    try:
        if field == "complex":
            return complex(float(cells[0]), float(cells[1]))
        is_whole = field.endswith("integer") and cells[0].lstrip("+-").isdecimal()
        return int(cells[0]) if is_whole else float(cells[0])
    except (ValueError, IndexError):
        problem = f'"{sheet.text(row)}" has no {field} value, as the header promises. Correct it.'
        raise sheet.fault(row, problem) from None
