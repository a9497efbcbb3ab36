"""Adjacency matrices, with labels above the columns, beside the rows, in both places or in none."""

import math
import re
from dataclasses import replace
from itertools import combinations, islice
from typing import NamedTuple

from graphgames.inputs.delimited_text import (
    TITLE_ROWS,
    Sheet,
    counts_up,
    is_numeric,
    parse_number,
    ungrouped,
)
from graphgames.inputs.edges import Edges
from graphgames.inputs.formats.headers import named_ends
from graphgames.support.errors import option
from graphgames.support.text import count, shorten

MOST_ROWS = 2_000
_DASHES = {"-", "–", "—"}
_BLANKS = {"", ".", *_DASHES}
_NO_EDGE = {"0", "false", "no", *_BLANKS}
_EDGE = {"1", "x", "true", "yes", "✓"}
_HUGE = re.compile(r"9{3,}|2147483647|9223372036854775807|10{6,}|1e\+?0?[6-9]")  # for infinity
_EDGE_LIST = {"an edge list": {"format": "edges"}}
_MOST_LABEL_COLUMNS = 10  # that are tried as the one that names the rows
Cells = dict[tuple[str, str], str]


class AdjacencyMatrix(NamedTuple):
    """Where a matrix lies in a sheet."""

    sheet: Sheet
    titles: int  # the rows of title above it
    top: int  # its first row of entries
    rows: list[str]  # the node of each row, from `top` down
    columns: dict[int, str]  # the node of each column that holds entries
    width: int
    has_both_labels: bool = False
    is_typical: bool = False  # of a matrix, in a way that an edge list seldom is

    def read(self, edges: Edges) -> None:
        if self.titles:
            edges.notes.append(f'The title "{self.sheet.text(0)}" was skipped.')
        _add_edges(self._cells(), self.rows, edges)
        edges.delimiter = self.sheet.delimiter

    def _cells(self) -> Cells:
        cells, sheet = {}, self.sheet
        for i, v in enumerate(self.rows, self.top):
            row = sheet.rows[i]
            if len(row) > self.width:
                raise sheet.error(i, "it has more cells than the top row. Remove the extra ones.")
            for c, w in self.columns.items():
                cell = cells[v, w] = row[c] if c < len(row) else ""
                if not _is_entry(cell):
                    problem = f'"{shorten(cell, 30)}" is not a number. Write 0 for no edge.'
                    raise sheet.error(i, problem)
        return cells


def find(sheet: Sheet, header: bool | None, is_asked: bool) -> AdjacencyMatrix | None:
    """Find a matrix in the sheet. With `is_asked`, it is an error if there is none.

    A sheet that is plainly meant as a matrix, but has a fault, is an error too.
    """
    sheet = _from_bit_strings(sheet) or _from_triangle(sheet) or sheet
    rows = sheet.rows
    is_under_size = set(rows[0]) == {str(len(rows) - 1)} and len(rows[0]) < 3 <= len(rows[-1])
    if is_under_size and (found := _without_header(sheet, 1, None, is_asked)):
        return found._replace(titles=0)
    for top, row in enumerate(rows[:TITLE_ROWS]):
        found = _with_header(sheet, top, header) or _without_header(sheet, top, header, is_asked)
        if found:
            return found
        if any(map(is_numeric, row if sheet.delimiter != " " else row[:2])):
            break  # this row is no title, so no matrix can start below it
        if sheet.delimiter != " " and named_ends(row):
            break  # nor is the header of an edge list
        below = [cell for row in rows[top + 1 : top + 4] for cell in row[1:]]
        if not row[0] and len(row) > 3 and below and all(map(is_numeric, below)):
            problem = "in a matrix, the rows and the columns must have the same names."
            raise sheet.question(top, problem, _EDGE_LIST)
    if is_asked or (len(rows) > 2 and len(rows[0]) > 2 and _are_bits(rows)):
        problem = (
            f"a matrix must be square, but this has {count(len(rows), 'row')}, and this line has "
            f"{count(len(rows[0]), 'cell')}. Give each node a row and a column."
        )
        raise sheet.error(0, problem) if is_asked else sheet.question(0, problem, _EDGE_LIST)
    return None


def has_dashes(sheet: Sheet) -> bool:
    """Return whether the sheet has dashes that stand for no edge, and do not join two names."""
    rows = sheet.rows
    if len(rows) < 2 or all(map(_DASHES.isdisjoint, rows)):
        return False
    are_links = sheet.delimiter == " " and all(row[1] in _DASHES for row in rows if row[1:])
    return not are_links and all(_is_entry(cell) for row in rows[1:] for cell in row[1:])


def _from_bit_strings(sheet: Sheet) -> Sheet | None:
    """Split rows such as "0110" into cells, if that makes a square."""
    size = len(sheet.rows)
    if size < 3 or any(row[1:] or len(row[0]) != size or row[0].strip("01") for row in sheet.rows):
        return None
    _check_size(sheet, size)
    return replace(sheet, rows=[list(row[0]) for row in sheet.rows])


def _from_triangle(sheet: Sheet) -> Sheet | None:
    """Fill out rows that grow or shrink by one cell each, to make a square with labels."""
    rows, zeros = sheet.rows, {"", "0", "0.0", "x", "X", "inf", *_DASHES}

    def is_name(cell: str) -> bool:
        return cell not in zeros and not is_numeric(cell)

    if len(rows) < 3 or abs(len(rows[-1]) - len(rows[-2])) != 1:
        return None
    has_header = len(rows[0]) > 1 and is_name(rows[0][-1]) and not any(map(is_numeric, rows[0]))
    body = rows[has_header:]
    names = [row[0] for row in body]
    has_names = all(map(is_name, names))
    if not has_names:
        if counts_up(names):
            return None  # they are lists of neighbours
        names = rows[0] if has_header else [str(i) for i in range(len(body))]
    cells = [row[has_names:] for row in body]
    is_lower = len(cells[0]) < len(cells[-1])
    sizes = [len(row) for row in (cells if is_lower else cells[::-1])]
    if sizes[0] > 1 or sizes != list(range(sizes[0], sizes[0] + len(body))):
        return None
    if len(set(names)) != len(body) or any(not c or is_name(c) for row in cells for c in row):
        return None
    if sizes[0] == 1 and not all(row[-1 if is_lower else 0] in zeros for row in cells):
        return None  # with this many cells, it should have a diagonal
    square = [row if is_lower else [""] * (len(names) - len(row)) + row for row in cells]
    labelled = [["", *names], *([v, *row] for v, row in zip(names, square, strict=True))]
    return replace(sheet, rows=labelled, lines=[sheet.lines[0], *sheet.lines[has_header:]])


def _with_header(sheet: Sheet, top: int, header: bool | None) -> AdjacencyMatrix | None:
    """Find a matrix whose columns are named in row `top`. Some column may repeat those names."""
    first = sheet.rows[top]
    if header is False or not 0 < len(sheet.rows) - top - 1 <= len(first) + 2:
        return None
    body = sheet.rows[top + 1 :]
    has_no_corner = all(len(row) == len(first) + 1 for row in body)
    for heads in (["", *first], [*first, ""]) if has_no_corner else (first,):
        known = {head.casefold() for head in heads if head}
        likely = (
            c
            for c, corner in enumerate(heads)
            if not is_numeric(corner)
            and 2 * sum(row[c].casefold() in known for row in body if c < len(row)) > len(body)
        )
        for c in islice(likely, _MOST_LABEL_COLUMNS):
            if found := _with_both_labels(sheet, top, heads, c):
                return found
    are_names = len(set(first)) == len(body) == len(first) and (
        header or not any(map(_is_entry, first))
    )
    is_square = all(len(row) == len(first) and all(map(_is_entry, row)) for row in body)
    if are_names and is_square and (header or _is_typical(body)):
        columns = dict(enumerate(first))
        return AdjacencyMatrix(sheet, top, top + 1, first, columns, len(first), is_typical=True)
    return None


def _with_both_labels(sheet: Sheet, top: int, heads: list[str], c: int) -> AdjacencyMatrix | None:
    """Find a matrix whose rows are named in column c. Where spellings differ, the rows' stand."""
    body = sheet.rows[top + 1 :]
    names = [row[c] if c < len(row) else "" for row in body]
    spelling = {name.casefold(): name for name in names} | {name: name for name in names}
    heads = [spelling.get(head) or spelling.get(head.casefold(), head) for head in heads]
    columns = {i: head for i, head in enumerate(heads) if head and i != c}
    shared = set(names) & set(columns.values())
    if 2 * len(shared) <= len(names) or heads[c] in names or (heads[c] and len(shared) == 1):
        return None
    if c > 0 and all(map(_is_entry, names)):
        return None  # a symmetric matrix repeats its first row of entries in its first column
    entries = [row[i] for row in body for i in columns if i < len(row)]
    if 2 * sum(map(_is_entry, entries)) < len(entries) or (heads[c] and not entries):
        return None

    _check_size(sheet, len(names))
    fix, named = "Give the rows and the columns the same names, once each.", [*columns.values()]
    for i, name in enumerate(names):
        if named.count(name) != 1 or name in names[:i]:
            problem = f'the row "{shorten(name, 30)}" has no column of its own. {fix}'
            raise sheet.error(top + 1 + i, problem)
    if spare := [name for name in named if name not in shared]:
        problem = f'the column "{shorten(spare[0], 30)}" has no row of its own.'
        raise sheet.error(top, f"{problem} Give it one, or delete it if it is not a node.")
    return AdjacencyMatrix(sheet, top, top + 1, names, columns, len(heads), has_both_labels=True)


def _without_header(
    sheet: Sheet, top: int, header: bool | None, is_asked: bool
) -> AdjacencyMatrix | None:
    """Find a matrix with no names above its columns, though there may be some beside its rows."""
    body = sheet.rows[top:]
    size, width = len(body), max(map(len, body))
    if header or width not in (size, size + 1):
        return None
    _check_size(sheet, size)
    left = width - size
    names = [row[0] for row in body] if left else [str(i) for i in range(size)]
    cells = [row[left:] for row in body]
    if size > 2 and any("" in row for row in cells):  # a row has lost the blanks at its end
        cells = [row + [""] * (size - len(row)) for row in cells]
    is_square = all(len(row) == size and all(map(_is_entry, row)) for row in cells)
    if len(set(names)) < size or not is_square:
        return None
    found = AdjacencyMatrix(sheet, top, top, names, dict(enumerate(names, left)), width)
    if is_asked:
        return found
    if size < 2 or not any(map(is_numeric, cells[0])):
        return None
    if left and any(map(is_numeric, names)):  # such labels could be the start of an edge
        return found if size > 2 and counts_up(names) and _is_typical(cells) else None
    if size > 2 and _is_typical(cells):
        return found._replace(is_typical=True)
    # Two or three edges make a square by chance, so there has to be some sign of a matrix.
    if width == 2 and (not _are_bits(cells) or cells == [["0", "1"], ["1", "0"]]):
        return None  # the second is the same graph either way
    if width == 3 and sum(not _is_edge(cell) for row in cells for cell in row) < size:
        return None
    return found


def _is_typical(cells: list[list[str]]) -> bool:
    """Return whether a square has only 0 and 1, or has no loops and is symmetric or wide."""
    has_no_loops = not any(_is_edge(row[i]) for i, row in enumerate(cells))
    is_symmetric = [*map(list, zip(*cells, strict=True))] == cells
    return _are_bits(cells) or (has_no_loops and (is_symmetric or len(cells) > 3))


def _are_bits(rows: list[list[str]]) -> bool:
    return all(map({"0", "1"}.issuperset, rows))


def _is_entry(cell: str) -> bool:
    return cell.casefold() in _NO_EDGE or cell.casefold() in _EDGE or is_numeric(cell)


def _is_edge(cell: str) -> bool:
    if cell.casefold() in _NO_EDGE:
        return False
    return cell == "1" or parse_number(ungrouped(cell)) not in (0, math.inf)


def _check_size(sheet: Sheet, rows: int) -> None:
    """Refuse a matrix whose cells would fill the memory, even if the file leaves them blank."""
    if rows > MOST_ROWS:
        problem = f"this seems to be a matrix, and is over the limit of {MOST_ROWS:,} rows."
        answers = {"a list of each node's neighbours": {"format": "adjacency"}}
        raise sheet.question(0, f"{problem} Save it as an edge list.", answers)


def _add_edges(cells: Cells, names: list[str], edges: Edges) -> None:
    off_diagonal = {cell for (v, w), cell in cells.items() if v != w}
    gaps = {cell for cell in off_diagonal if cell[:1] == "-" or not _is_edge(cell)}
    no_edge = "-1" if gaps == {"-1"} else ""
    if no_edge:
        edges.notes.append("-1 was taken for no edge, since nothing else could mean that.")
    huge = max(filter(_HUGE.fullmatch, off_diagonal), default="")
    if huge and off_diagonal.isdisjoint(_BLANKS):
        edges.warn(f"{huge} was taken for an edge. If it means none, write 0 or inf.")
    entries = {pair: cell for pair, cell in cells.items() if cell != no_edge and _is_edge(cell)}
    is_weighted = any(cell.casefold() not in _EDGE for cell in entries.values())
    for (v, w), cell in entries.items():
        weight = "1" if cell.casefold() in _EDGE else cell
        edges.add(v, w, weight=weight if is_weighted else None)
    edges.kind, edges.names, edges.heads = "an adjacency matrix", set(names), dict.fromkeys(names)
    if is_weighted and not edges.directed and _is_one_triangle(cells, names, edges):
        edges.kind, edges.directed = "one triangle of a table", False
    else:
        edges.directed = bool(edges.directed) or any(
            _value(entries.get((w, v))) != _value(cell) for (v, w), cell in entries.items()
        )
    edges.is_mirrored = not edges.directed
    if is_weighted and any(
        cell and parse_number(cell) != 0 and not _is_edge(cell) for cell in gaps
    ):
        _warn_of_zeros(cells, edges)


def _value(cell: str | None) -> object:
    """Return what to compare two entries by, so that 4 equals 4.0 and x equals 1."""
    return cell and (parse_number(cell) or (1 if cell.casefold() in _EDGE else cell))


def _is_one_triangle(cells: Cells, names: list[str], edges: Edges) -> bool:
    """Return whether one side of the diagonal is blank and the other is full.

    If the other side has gaps too, it could be a directed graph, so this warns.
    """
    pairs = list(combinations(names, 2))
    for side in (pairs, [(w, v) for v, w in pairs]):
        across = {cells[w, v] for v, w in side}
        if len(names) > 2 and len(across) == 1 and across <= _BLANKS:
            if across.isdisjoint(cells[pair] for pair in side):
                return True
            edges.warn(
                "Only one triangle is filled in, and it has gaps, so its edges were taken to go "
                f"one way. If they go both ways, pass {option('directed', False)}."
            )
    return False


def _warn_of_zeros(cells: Cells, edges: Edges) -> None:
    """Warn that a 0 may be meant as a weight, in a matrix where something else means no edge."""
    for (v, w), cell in cells.items():
        if v != w and parse_number(cell) == 0:
            v, w = shorten(v, 30), shorten(w, 30)
            edges.warn(
                f"The 0 from {v} to {w} was taken for no edge. To keep an edge that weighs "
                f'nothing, list the edges instead, as in "{v},{w},0".'
            )
            return
