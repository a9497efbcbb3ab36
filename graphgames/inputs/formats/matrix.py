"""Adjacency matrices, with labels on either side, both or neither."""

import math
import re
from itertools import combinations, islice
from typing import NamedTuple

from graphgames.inputs.delimited_text import TITLE_ROWS, Sheet, is_numeric, parse_number, ungrouped
from graphgames.inputs.edges import Edges
from graphgames.inputs.formats import headers
from graphgames.support.options import option
from graphgames.support.text import count, shorten

_NO_EDGE = {"", "0", "-", "–", "—", ".", "false", "no"}
_EDGE = {"1", "x", "true", "yes", "✓"}
_HUGE = re.compile(r"9{3,}|2147483647|9223372036854775807|10{6,}|1e\+?0?[6-9]")  # for infinity
_BLANKS = {"", "-", "–", "—", "."}
_EDGE_LIST = {"an edge list": {"format": "edges"}}
_MOST_LABEL_COLUMNS = 10  # that are tried as the one that names the rows
MOST_ROWS = 2_000
Cells = dict[tuple[str, str], str]


class Grid(NamedTuple):
    """The node of each row from `top` down, and of each column that holds entries."""

    top: int
    rows: list[str]
    columns: dict[int, str]
    width: int


def read(sheet: Sheet, edges: Edges, header: bool | None, is_asked: bool) -> bool:
    """If the sheet is a matrix, add its edges. With `is_asked` it has to be one."""
    size = len(sheet.rows)
    if size > 2 and all(
        len(r) == 1 and len(r[0]) == size and not r[0].strip("01") for r in sheet.rows
    ):
        _check_size(sheet, size)
        sheet.rows = [list(row[0]) for row in sheet.rows]
    first, last = sheet.rows[0], sheet.rows[-1]
    is_sized = set(first) == {str(size - 1)} and len(first) < 3 <= len(last)
    if is_sized and (grid := _unlabelled(sheet, 1, None, is_asked)):
        _add(sheet, edges, grid)
        return True
    for top, row in enumerate(sheet.rows[:TITLE_ROWS]):
        if grid := _labelled(sheet, top, header) or _unlabelled(sheet, top, header, is_asked):
            if top:
                edges.notes.append(f'The title "{sheet.text(0)}" was skipped.')
            _add(sheet, edges, grid)
            return True
        if any(map(is_numeric, row if sheet.delimiter != " " else row[:2])):
            break
        if sheet.delimiter != " " and len(row) > 2 and all(row) and headers.named_ends(row):
            break  # the header of an edge list, and no title
        below = [cell for row in sheet.rows[top + 1 : top + 4] for cell in row[1:]]
        is_over_numbers = below and all(map(is_numeric, below))
        if not row[0] and len(row) > 3 and is_over_numbers and not headers.named_ends(row):
            problem = "in a matrix, the rows and the columns must have the same names."
            raise sheet.question(top, problem, _EDGE_LIST)
    rows = sheet.rows
    is_bits = len(rows) > 2 < len(rows[0]) and all(c in ("0", "1") for row in rows for c in row)
    if rows and (is_asked or is_bits):
        shape = (
            f"this has {count(len(rows), 'row')}, and this line has {count(len(rows[0]), 'cell')}"
        )
        problem = f"a matrix must be square, but {shape}. Give each node a row and a column."
        raise sheet.fault(0, problem) if is_asked else sheet.question(0, problem, _EDGE_LIST)
    return False


def has_dashes(sheet: Sheet) -> bool:
    """Whether its dashes stand for no edge, and do not join two names."""
    rows, dashes = sheet.rows, _BLANKS - {"", "."}
    if len(rows) < 2 or not any(dashes.intersection(row) for row in rows):
        return False
    are_links = sheet.delimiter == " " and all(
        row[1:2] and row[1] in dashes for row in rows if row[1:]
    )
    return not are_links and all(_is_entry(cell) for row in rows[1:] for cell in row[1:])


def _check_size(sheet: Sheet, rows: int) -> None:
    """Refuse a matrix whose cells would fill the memory, even if the file leaves them blank."""
    if rows > MOST_ROWS:
        problem = f"this seems to be a matrix, and is over the limit of {MOST_ROWS:,} rows."
        answers = {"a list of each node's neighbours": {"format": "adjacency"}}
        raise sheet.question(0, f"{problem} Save it as an edge list.", answers)


def _is_entry(cell: str) -> bool:
    return cell.casefold() in _NO_EDGE or cell.casefold() in _EDGE or is_numeric(cell)


def _is_edge(cell: str) -> bool:
    if cell.casefold() in _NO_EDGE:
        return False
    return cell == "1" or parse_number(ungrouped(cell)) not in (0, math.inf)


def _labelled(sheet: Sheet, top: int, header: bool | None) -> Grid | None:
    """One of the columns repeats the names that are in the top row."""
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
            if grid := _labelled_by(c, heads, body, top + 1):
                return _squared(sheet, grid)
    is_words = len(set(first)) == len(body) == len(first) and (
        header or not any(map(_is_entry, first))
    )
    is_square = all(len(row) == len(first) and all(map(_is_entry, row)) for row in body)
    if is_words and is_square and (header or _looks_like_one(body)):
        return Grid(top + 1, first, dict(enumerate(first)), len(first))
    return None


def _labelled_by(c: int, heads: list[str], body: list[list[str]], top: int) -> Grid | None:
    """If most of column c is in the top row, with entries under them. The rows' spelling stands."""
    names = [row[c] if c < len(row) else "" for row in body]
    spelling = {name.casefold(): name for name in names} | {name: name for name in names}
    heads = [spelling.get(head) or spelling.get(head.casefold(), head) for head in heads]
    columns = {i: head for i, head in enumerate(heads) if head and i != c}
    shared = set(names) & set(columns.values())
    if 2 * len(shared) <= len(names) or heads[c] in names or (heads[c] and len(shared) == 1):
        return None
    entries = [row[i] for row in body for i in columns if i < len(row) and columns[i] in shared]
    is_matrix = 2 * sum(map(_is_entry, entries)) >= len(entries)
    return Grid(top, names, columns, len(heads)) if is_matrix else None


def _squared(sheet: Sheet, grid: Grid) -> Grid:
    """Without any column of remarks, once each row is known to have its column."""
    _check_size(sheet, len(grid.rows))
    fix = "Give the rows and the columns the same names, once each."
    heads, rows = list(grid.columns.values()), set(grid.rows)
    for i, name in enumerate(grid.rows):
        if heads.count(name) != 1 or name in grid.rows[:i]:
            raise sheet.fault(
                grid.top + i, f'the row "{shorten(name, 30)}" has no column of its own. {fix}'
            )
    for c, name in grid.columns.items():
        cells = (row[c] for row in sheet.rows[grid.top :] if c < len(row))
        if name not in rows and any(map(is_numeric, cells)):
            raise sheet.fault(
                grid.top - 1, f'the column "{shorten(name, 30)}" has no row of its own. {fix}'
            )
    return grid._replace(columns={c: name for c, name in grid.columns.items() if name in rows})


def _unlabelled(sheet: Sheet, top: int, header: bool | None, is_asked: bool) -> Grid | None:
    """With no names above the columns, though there may be some beside the rows."""
    size, width = len(sheet.rows) - top, max(map(len, sheet.rows[top:]))
    if header or width not in (size, size + 1):
        return None
    _check_size(sheet, size)
    left, body = width - size, sheet.rows[top:]
    names = [row[0] for row in body] if left else [str(i) for i in range(size)]
    cells = [row[left:] for row in body]
    if size > 2 and any("" in row for row in cells):  # a row has lost the blanks at its end
        cells = [row + [""] * (size - len(row)) for row in cells]
    is_square = all(len(row) == size and all(map(_is_entry, row)) for row in cells)
    if len(set(names)) < size or not is_square:
        return None
    grid = Grid(top, names, dict(enumerate(names, left)), width)
    if is_asked:
        return grid
    if size < 2 or (left and any(map(is_numeric, names))) or not any(map(is_numeric, cells[0])):
        return None
    if size > 2 and _looks_like_one(cells):
        return grid
    entries = [cell for row in cells for cell in row]
    if width == 2 and (not {*entries} <= {"0", "1"} or entries == [*"0110"]):  # that is both
        return None
    if width == 3 and sum(not _is_edge(cell) for cell in entries) < size:
        return None
    raise sheet.question(
        top,
        "this could be a matrix or an edge list.",
        {"a matrix": {"format": "matrix"}, **_EDGE_LIST},
    )


def _looks_like_one(cells: list[list[str]]) -> bool:
    """Of only 0 and 1; or with no loops, and symmetric or too wide for an edge list."""
    has_no_loops = not any(_is_edge(row[i]) for i, row in enumerate(cells))
    is_symmetric = [*map(list, zip(*cells, strict=True))] == cells
    is_bits = all(cell in ("0", "1") for row in cells for cell in row)
    return is_bits or (has_no_loops and (is_symmetric or len(cells) > 3))


def _add(sheet: Sheet, edges: Edges, grid: Grid) -> None:
    cells: Cells = {}
    apart = {
        row[c]
        for v, row in zip(grid.rows, sheet.rows[grid.top :], strict=True)
        for c, w in grid.columns.items()
        if v != w and c < len(row)
    }
    gaps = {cell for cell in apart if cell[:1] == "-" or not _is_edge(cell)}
    none = "-1" if gaps == {"-1"} else ""
    if none:
        edges.notes.append("-1 was taken for no edge, since nothing else could mean that.")
    if apart.isdisjoint(_BLANKS) and (huge := max(filter(_HUGE.fullmatch, apart), default="")):
        edges.warn(f"{huge} was taken for an edge. If it means none, write 0 or inf.")
    for i, v in enumerate(grid.rows, grid.top):
        row = sheet.rows[i]
        if len(row) > grid.width:
            raise sheet.fault(i, "it has more cells than the top row. Remove the extra ones.")
        for c, w in grid.columns.items():
            cell = row[c] if c < len(row) else ""
            if not _is_entry(cell):
                raise sheet.fault(i, f'"{shorten(cell, 30)}" is not a number. Write 0 for no edge.')
            cells[v, w] = cell
    entries = {pair: cell for pair, cell in cells.items() if cell != none and _is_edge(cell)}
    is_weighted = any(cell.casefold() not in _EDGE for cell in entries.values())
    for (v, w), cell in entries.items():
        weight = "1" if cell.casefold() in _EDGE else cell
        edges.add(v, w, weight=weight if is_weighted else None)
    edges.names, edges.heads = set(grid.rows), dict.fromkeys(grid.rows)
    edges.kind, edges.delimiter = "an adjacency matrix", sheet.delimiter
    if is_weighted and not edges.directed and _is_one_triangle(cells, grid.rows, edges):
        edges.kind, edges.directed = "one triangle of a table", False
    else:
        edges.directed = bool(edges.directed) or any(
            _amount(entries.get((w, v))) != _amount(cell) for (v, w), cell in entries.items()
        )
    edges.is_mirrored = not edges.directed
    if is_weighted:
        _doubt_zeros(cells, edges)
    if grid.width > len(grid.columns) + 1:
        edges.notes.append("A column of remarks was skipped.")


def _amount(cell: str | None) -> object:
    """What to compare two entries by."""
    return cell and (parse_number(cell) or (1 if cell.casefold() in _EDGE else cell))


def _is_one_triangle(cells: Cells, names: list[str], edges: Edges) -> bool:
    """Blanks on one side of the diagonal. With any on the other, it could be a directed graph."""
    pairs = list(combinations(names, 2))
    for own in (pairs, [(w, v) for v, w in pairs]):
        across = {cells[w, v] for v, w in own}
        filled = [cells[pair] for pair in own]
        if len(names) > 2 and len(across) == 1 and across <= _BLANKS:
            if across.isdisjoint(filled):
                return True
            edges.warn(
                "Only one triangle is filled in, and it has gaps, so its edges were taken to go "
                f"one way. If they go both ways, pass {option('directed', False)}."
            )
    return False


def _doubt_zeros(cells: Cells, edges: Edges) -> None:
    """Where something else means no edge, a 0 may be meant as a weight."""
    apart = {pair: cell for pair, cell in cells.items() if pair[0] != pair[1]}
    if not any(c and not _is_edge(c) and parse_number(c) != 0 for c in set(apart.values())):
        return
    if zero := next((pair for pair, cell in apart.items() if parse_number(cell) == 0), None):
        v, w = shorten(zero[0], 30), shorten(zero[1], 30)
        edges.warn(
            f"The 0 from {v} to {w} was taken for no edge. To keep an edge that weighs "
            f'nothing, list the edges instead, as in "{v},{w},0".'
        )
