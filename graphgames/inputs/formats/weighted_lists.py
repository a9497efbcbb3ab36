"""Adjacency lists in which each neighbour has a weight: "1 80,982 163,8164" or "A: (B, 4)"."""

import re

from graphgames.inputs.delimited_text import Sheet, is_numeric
from graphgames.inputs.edges import Edges

_NUMBER = r"-?[0-9]+(?:\.[0-9]+)?"
_NAME = r"[^\s,;:=()\[\]{}]++"
_HEAD = re.compile(rf"({_NAME})(?:\s*+(?::|-+>|→)\s*+|\s++|,\s*+|$)[\[{{]?")
_PAIR = re.compile(
    rf"""[\s,;]*+(?:\(\s*+['"]?([^,()'"]++)['"]?\s*+,\s*+({_NUMBER})\s*+\)
                 |({_NAME})(?:[,:=]|(\())({_NUMBER})(?(4)\))(?=[\s;\]}}]|,\s|$))""",
    re.VERBOSE,
)
Row = tuple[str, list[tuple[str, str]]]


def in_pairs(lines: Sheet) -> list[Row] | None:
    """If every line is a node, and then neighbours that are each tied to a number."""
    found = [_row_of_pairs(line) for (line,) in lines.rows]
    rows = [row for row in found if row]
    heads = {v for v, _ in rows}
    if not any(w in heads for _, pairs in rows for w, _ in pairs):
        return None
    if None in found and sum(len(pairs) > 1 for _, pairs in rows) > max(2, len(found) / 2):
        odd = found.index(None)
        raise lines.fault(
            odd,
            f'"{lines.text(odd)}" is not a node and pairs of a neighbour and a weight, as the '
            "other lines are. Correct it, or start it with # to skip it.",
        )
    return None if None in found else rows


def _row_of_pairs(line: str) -> Row | None:
    if not (head := _HEAD.match(line)):
        return None
    at, pairs = head.end(), []
    while pair := _PAIR.match(line, at):
        at = pair.end()
        pairs.append((pair[1].strip(), pair[2]) if pair[1] else (pair[3], pair[5]))
    is_a_row_of_cells = "," in head[0] and "(" not in line
    return None if line[at:].strip(" \t,;]}") or is_a_row_of_cells else (head[1], pairs)


def in_turn(sheet: Sheet) -> list[Row] | None:
    """If neighbours and numbers take turns, as in "A B 4 C 2"."""
    rows = sheet.rows
    if any(len(row) % 2 == 0 for row in rows) or all(len(row) < 5 for row in rows):
        return None
    names = {row[0] for row in rows} | {row[1] for row in rows if row[1:]}
    later = {w for row in rows for w in row[3::2]}
    heads, is_even = {row[0] for row in rows}, len(set(map(len, rows))) == 1
    if len(heads) < len(rows):
        return None
    if any(map(is_numeric, names | later)):  # it shows only if the weights are no nodes' names
        strays = {x for row in rows for x in row[2::2]} - heads
        if is_even or len(strays) < 2 or not names | later <= heads:
            return None
    has_weights = all(is_numeric(x) for row in rows for x in row[2::2])
    if (is_even and names.isdisjoint(later)) or not has_weights:
        return None
    return [(row[0], list(zip(row[1::2], row[2::2], strict=True))) for row in rows]


def add(rows: list[Row], edges: Edges) -> None:
    edges.kind = "adjacency lists"
    for v, pairs in rows:
        edges.names.add(v)
        edges.heads[v] = None
        for w, weight in pairs:
            edges.add(v, w, weight=weight)
    listed = set(edges.pairs)
    edges.is_mirrored = all((w, v) in listed for v, w in listed)
