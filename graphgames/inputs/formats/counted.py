"""Edge lists under a count of their nodes, which keeps the nodes that have no edge."""

import re

from graphgames.inputs.delimited_text import Sheet
from graphgames.inputs.edges import Edges, declared
from graphgames.support.errors import InputError
from graphgames.support.text import count, shorten

_WHOLE = re.compile("[0-9]+")


def has_two_lines(sheet: Sheet) -> bool:
    """As Sedgewick's files do: one for the nodes and one for the edges."""
    return len(sheet.rows) > 1 and all(
        len(r) == 1 and _WHOLE.fullmatch(r[0]) for r in sheet.rows[:2]
    )


def read(sheet: Sheet, edges: Edges, header: bool | None) -> str:
    """Drop any counts, and add the nodes that they declare. Gives the counts' name, or ""."""
    first = sheet.rows[0]
    if has_two_lines(sheet):
        _declare(sheet, edges, sheet.rows[1][0], 2, base=0)
        return "Sedgewick's two counts"
    if header is False or not all(map(_WHOLE.fullmatch, first)) or len(sheet.rows) < 2:
        return ""
    is_pair = len(first) in (2, 3) and first[1] == str(len(sheet.rows) - 1)  # a third is the start
    if not (is_pair or len(first) == 1 < len(sheet.rows[1])):
        return ""
    names = {name for row in sheet.rows[1:] for name in row[:2]}
    if len(first[0]) > 9 or not all(
        _WHOLE.fullmatch(n) and len(n) < 10 and int(n) <= int(first[0]) for n in names
    ):
        return ""
    if is_pair and header is None:
        if first[2:] and first[1] in names:
            return ""
        if len(sheet.rows) < 3 or not int(first[0]) >= len(names) > int(first[0]) // 2:
            return ""
        raise sheet.question(
            0,
            f'"{sheet.text(0)}" could be an edge, or the counts of the nodes and edges.',
            {"the counts": {"header": True}, "an edge": {"header": False}},
        )
    base = int("0" not in names)
    _declare(sheet, edges, first[1] if is_pair else None, 1, base)
    return f"a count of its nodes, numbered from {base}"


def read_size(sheet: Sheet, edges: Edges) -> None:
    """Matrix Market's line of rows, columns and entries."""
    if not sheet.rows or not all(map(_WHOLE.fullmatch, sheet.rows[0])):
        raise InputError(f'{sheet.origin} has no size. Add a line such as "7 7 12" to its top.')
    _declare(sheet, edges, sheet.rows[0][-1], 1, base=1)


def _declare(sheet: Sheet, edges: Edges, promised: str | None, lines: int, base: int) -> None:
    size, line, has = sheet.rows[0][0], sheet.lines[0], len(sheet.rows) - lines
    edges.names, edges.is_counted = declared(size, base, sheet.origin, line), True
    if promised is not None and promised.lstrip("0") != str(has).lstrip("0"):
        problem = f"this line promises {shorten(promised, 20)} edges but the file has {has:,}."
        raise sheet.fault(lines - 1, f"{problem} Correct the count, or delete the counts.")
    sheet.drop(lines)
    for i, row in enumerate(sheet.rows):
        if strays := [name for name in row[:2] if name not in edges.names]:
            raise sheet.fault(
                i,
                f"line {line} promises {count(int(size), 'node')}, numbered from {base}, and "
                f'"{shorten(strays[0], 40)}" is not one of them. '
                "Correct the name, or delete the counts.",
            )
