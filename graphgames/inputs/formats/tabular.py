"""Graphs in rows and columns: edge lists and adjacency lists, and telling them from matrices."""

import re

from graphgames.inputs.edges import Edges, declared
from graphgames.inputs.formats import headers, matrix
from graphgames.inputs.sheet import SNIFFED_LINES, Sheet, is_numeric, read_sheet
from graphgames.wording import count, shorten

_LINK = re.compile(r".[-–—−→←].")
_ARROW = re.compile(r"[-–—−]+>|<[-–—−]+|[→←↔⟶⇒]")
_LISTED = re.compile(r'("[^"]*"|[^:"]+):(?!//)(.*)')
_SAYS = re.compile(r"\W*(un)?directed\b", re.IGNORECASE)


def is_typed(text: str) -> bool:
    """Whether dashes join names (A-B B-C), as against being part of them (Baden-Baden Bonn)."""
    rows = read_sheet(
        "\n".join(text[:100_000].split("\n")[:SNIFFED_LINES]).replace('"', "'"), ""
    ).rows
    if not rows or all(_LISTED.match(" ".join(row)) for row in rows):
        return False
    if any(
        _ARROW.search(cell) or cell in ("-", "--", "–", "—") for row in rows for cell in row[:2]
    ):
        return not any(is_numeric(cell) for row in rows for cell in row[3:])
    is_plain = (
        len(r) > 1 and not r[0].endswith(":") and not all(map(_LINK.search, r[:2])) for r in rows
    )
    has_link = any(_LINK.search(row[0]) or row[0].endswith(":") for row in rows[:1])
    return has_link and not any(is_plain)


def parse(
    text: str, origin: str, header: bool | None, format: str | None, delimiter: str | None
) -> Edges:
    text = re.sub(r"(?m) \{('.*)?\}$", "", text) if "}" in text else text  # networkx's edge data
    sheet, edges = read_sheet(text, origin, delimiter), Edges()
    for said in filter(None, map(_SAYS.match, sheet.comments)):
        edges.directed = not said[1]
    starts = (" ".join(row) for row in sheet.rows)
    if (
        format in (None, "adjacency")
        and sheet.rows
        and all(map(_LISTED.match, starts))
        and _has_colons(sheet)
    ):
        return _colon_lists(text, origin, edges)
    counts = format != "adjacency" and _count_lines(sheet)
    if format in (None, "matrix") and matrix.read(sheet, edges, header, is_asked=bool(format)):
        return edges
    if counts:
        return _sedgewick(sheet, edges)
    ends = headers.drop(sheet, edges, header, is_list=format == "adjacency")
    if format == "adjacency" or (
        format is None and ends is None and _is_adjacency(sheet, delimiter)
    ):
        return _lists(sheet, edges)
    return _edge_list(sheet, edges, ends or (0, 1))


def _has_colons(sheet: Sheet) -> bool:
    """As in "A: B C", and not as in "12:30,13:00"."""
    return (
        not all(":" in cell.rstrip(":") for row in sheet.rows for cell in row[:2])
        or len(sheet.rows[0]) == 1
    )


def _colon_lists(text: str, origin: str, edges: Edges) -> Edges:
    sheet = read_sheet(text, origin, "\0")
    parts = [
        _LISTED.match(row[0]) for row in read_sheet(text.replace('"', "\1"), origin, "\0").rows
    ]
    tails = [part[2].replace("\1", '"') if part else "" for part in parts]
    sign = next((s for s in ";,\t" if any(s in tail.strip() for tail in tails)), " ")
    for i, (part, tail) in enumerate(zip(parts, tails, strict=False)):
        if not part or _ARROW.search(tail) or ":" in re.sub(r'"[^"]*"', "", tail):
            raise sheet.fault(i, 'give each node\'s list a line of its own, as in "A: B C".')
        rest = read_sheet(tail.strip().strip("[]{}"), origin, sign).rows
        sheet.rows[i] = [part[1].strip().strip("\1"), *(rest[0] if rest else ())]
    return _lists(sheet, edges)


def _lists(sheet: Sheet, edges: Edges) -> Edges:
    edges.kind = "adjacency lists"
    for i, (v, *others) in enumerate(sheet.rows):
        if not v:
            raise sheet.fault(i, "its first cell is empty. Start each line with a node.")
        edges.names.add(v)
        edges.pairs += [(v, w) for w in others if w]
    return edges


def _count_lines(sheet: Sheet) -> bool:
    return len(sheet.rows) > 1 and all(
        len(row) == 1 and row[0].isdecimal() for row in sheet.rows[:2]
    )


def _sedgewick(sheet: Sheet, edges: Edges) -> Edges:
    """Nodes 0 to V-1, after checking the edges against both count lines."""
    (size,), (promised,) = sheet.rows[:2]
    edges.names, first = declared(size, 0, sheet.origin, sheet.lines[0]), sheet.lines[0]
    if promised.lstrip("0") != str(len(sheet.rows) - 2).lstrip("0"):
        has = len(sheet.rows) - 2
        problem = f"this line promises {shorten(promised, 20)} edges but the file has {has:,}."
        raise sheet.fault(1, f"{problem} Correct the count, or delete both count lines.")
    sheet.drop(2)
    for i, pair in enumerate(_edge_list(sheet, edges, (0, 1)).pairs):
        for name in (name for name in pair if name not in edges.names):
            raise sheet.fault(
                i,
                f"line {first} promises {count(int(size), 'node')}, numbered from 0, and "
                f'"{shorten(name, 40)}" is not one of them. '
                "Correct the name, or delete both count lines.",
            )
    edges.kind = "an edge list under Sedgewick's two counts"
    return edges


def _is_adjacency(sheet: Sheet, delimiter: str | None) -> bool:
    """Whether the cells after the second are more neighbours, and not data about an edge."""
    rows = sheet.rows
    wide = next((i for i, row in enumerate(rows) if len(row) > 2), None)
    if wide is None:
        return sheet.delimiter == "/"
    heads, is_ragged = {row[0] for row in rows}, len(set(map(len, rows))) > 1
    extras = {cell for row in rows for cell in row[2:] if cell}
    are_numbers = all(map(is_numeric, extras))
    if are_numbers and not all(map(is_numeric, heads)):
        return False
    if len(heads) < len(rows):  # so no line is all of a node's list
        if not is_ragged or are_numbers or sheet.delimiter in "\t;,":
            return False
    elif (
        sheet.delimiter == "/"
        or (is_ragged and delimiter not in (None, " "))
        or (extras <= heads and all(_lists_back(rows)))
    ):
        return True
    elif not is_ragged and not extras <= heads and (are_numbers or len(extras) < len(rows)):
        if are_numbers or extras.isdisjoint(heads):
            return False
    elif is_ragged and not are_numbers and len(extras & heads) > 1:
        return True
    quote = " If a name has spaces, put it in double quotes." * (sheet.delimiter == " ")
    raise sheet.fault(
        wide,
        f'"{sheet.text(wide)}" could be a node and its neighbours, or an edge with more columns. '
        f'Pass format="adjacency" or format="edges".{quote}',
    )


def _lists_back(rows: list[list[str]]) -> list[bool]:
    lists = {v: set(others) for v, *others in rows}
    return [v in lists.get(w, ()) for v in lists for w in lists[v]]


def _edge_list(sheet: Sheet, edges: Edges, ends: tuple[int, int]) -> Edges:
    (a, b), rows = ends, sheet.rows
    edges.kind, last = "an edge list", max(ends)
    for i, row in enumerate(rows):
        if len(row) <= last or not (row[a] and row[b]):
            found = shorten(next((row[c] for c in ends if c < len(row) and row[c]), row[-1]), 40)
            raise sheet.fault(
                i,
                f'expected two nodes but found one ("{found}"). Write an edge as '
                f'"{found}{sheet.delimiter}B", or if a node may stand alone, '
                'pass format="adjacency".',
            )
    edges.pairs = [(row[a], row[b]) for row in rows]
    if (spare := max(map(len, rows), default=2) - 2) > 0:
        edges.notes.append(f"{count(spare, 'other column was', 'other columns were')} skipped.")
    return edges
