"""Finding and dropping the title and the header of a list of edges."""

import re
from collections import Counter
from itertools import islice

from graphgames.inputs.delimited_text import SNIFFED_LINES, TITLE_ROWS, Sheet, is_numeric
from graphgames.inputs.edges import Edges, bad_line
from graphgames.support.errors import UnclearError

_ENDS = "from-to source-target src-dst src-dest source-destination origin-destination start-end"
_ENDS += " parent-child tail-head 1-2 a-b u-v"
_HEADING = re.compile(r"node|vertex|name|id\b|[^a-z0-9]")
_COORDINATES = re.compile(r"(x y|lat\w* (lon\w*|lng)|(lon\w*|lng) lat\w*)\b", re.IGNORECASE)
_LETTERED = re.compile(r"u v|v w|x y|i j|s t|s d|f t|p q|n m|m n")
_NUMBERED = re.compile(r"([nvx]|[^\W\d]{2,})[01] \1[12]")


def named_ends(row: list[str]) -> tuple[int, int] | None:
    """The columns whose headings name the two ends of an edge."""
    words = [_HEADING.sub("", re.sub("(?<=[a-z])id$", "", cell.casefold())) for cell in row]
    for ends in (pair.split("-") for pair in _ENDS.split()):
        places = [words.index(end) for end in ends if end in words]
        if len(places) == 2 and all(len(row[i]) > 1 and not is_numeric(row[i]) for i in places):
            return places[0], places[1]
    return None


def drop(sheet: Sheet, edges: Edges, header: bool | None, is_list: bool) -> tuple[int, int] | None:
    """Drop any title and header. If there was a header, gives the columns of the two ends."""
    rows = sheet.rows
    if header is False or not rows:
        return None
    is_indexed = not rows[0][0] and len(rows[0]) > 2 and len(rows) > 1  # as pandas writes it
    width = Counter(map(len, rows[-SNIFFED_LINES:])).most_common(1)[0][0]
    top = next((i for i, row in enumerate(rows[:TITLE_ROWS]) if named_ends(row)), None)
    if top is not None and not any(_recurs(rows[i][0], sheet, i) for i in range(top) if rows[i][0]):
        ends = named_ends(rows[top])
        if header or not _recurs(rows[top][ends[0]] if ends else "", sheet, top):
            return _drop_header(sheet, edges, top, is_list)
    top = 0
    last = 0 if is_list else min(TITLE_ROWS, len(rows) - 2)
    while top < last and _is_title(rows[top], width, sheet):
        top += 1
    first, below = rows[top], rows[top + 1 : top + SNIFFED_LINES]
    columns = ([row[c] for row in below if len(row) > c] for c in range(len(first)))
    is_over_numbers = (
        not is_numeric(cell) and cells and all(map(is_numeric, cells))
        for cell, cells in zip(first, columns, strict=True)
    )
    is_alone = len(first) > 1 and not any(_recurs(name, sheet, top) for name in first[:2])
    may_be_heading = len(below) > 1 and is_alone and not is_list
    if header or is_indexed or (may_be_heading and any(is_over_numbers)):
        return _drop_header(sheet, edges, top, is_list)
    if not is_list and _may_be_header(sheet, top, is_alone):
        raise sheet.question(
            top,
            f'"{sheet.text(top)}" could be a header or an edge.',
            {"a header": {"header": True}, "an edge": {"header": False}},
        )
    if top:
        edges.notes.append(f'The title "{sheet.text(0)}" was skipped.')
        sheet.drop(top)
    return None


def _is_title(row: list[str], width: int, sheet: Sheet) -> bool:
    is_phrase = len(row) == 1 < width and " " in row[0] and sheet.delimiter in "\t;,"
    return is_phrase and not _recurs(row[0], sheet, sheet.rows.index(row))


def _recurs(name: str, sheet: Sheet, above: int) -> bool:
    return any(
        name in row and row != sheet.rows[above] for row in islice(sheet.rows, above + 1, None)
    )


def _may_be_header(sheet: Sheet, top: int, is_alone: bool) -> bool:
    """Two names that never come again: unlike those below, or words over names that do recur."""
    first = sheet.rows[top]
    names_below = [name for row in sheet.rows[top + 1 : top + SNIFFED_LINES] for name in row[:2]]
    is_from_pandas = first[:2] in (["0", "1"], ["1", "2"]) and not any(map(is_numeric, names_below))
    are_words = not any(len(name) < 3 or is_numeric(name) for name in first[:2])
    if is_alone and len(names_below) > 1 and _are_unlike(first[0], first[1], set(names_below)):
        return True
    if not is_alone or not (are_words or is_from_pandas):
        return False
    cells = [cell for row in sheet.rows[top + 1 : top + SNIFFED_LINES] for cell in row[2:]]
    return len(set(names_below)) < len(names_below) or not set(names_below).isdisjoint(cells)


def _are_unlike(a: str, b: str, names: set[str]) -> bool:
    """As "u,v" or "n1,n2" is over A and B, though not over w and x, or over n3 and n4."""
    if is_numeric(a) or is_numeric(b):
        return False
    both, folded = f"{a} {b}".casefold(), {name.casefold() for name in names}
    if {_shape(a), _shape(b)}.isdisjoint(map(_shape, names)) or {"id", "to"} & {*both.split()}:
        return True
    if numbered := _NUMBERED.fullmatch(both):
        return not any(name.rstrip("0123456789") == numbered[1] for name in folded)
    if _LETTERED.fullmatch(both):
        return not any(len(name) == 1 and abs(ord(name) - ord(both[0])) < 4 for name in folded)
    return False


def _shape(name: str) -> tuple[bool, ...]:
    return len(name) == 1, name[:1].isupper(), name[:1].isdigit(), name[-1:].isdigit()


def _drop_header(sheet: Sheet, edges: Edges, top: int, is_list: bool) -> tuple[int, int]:
    heading, line = sheet.rows[top], sheet.lines[top]
    title = f', under the title "{sheet.text(0)}",' if top else ""
    edges.notes.append(f'The header "{sheet.text(top)}"{title} was skipped.')
    if top + 1 == len(sheet.rows):
        raise sheet.question(
            top, "there are no edges under this header. Add some.", {"an edge": {"header": False}}
        )
    words = {word.casefold() for word in heading}
    if not named_ends(heading) and (lone := words & {"from", "to", "source", "target"}):
        raise sheet.fault(
            top, f'the column "{min(lone)}" has no partner. Head two columns "from" and "to".'
        )
    if not named_ends(heading) and _COORDINATES.match(" ".join(heading[1:3])):
        raise sheet.fault(
            top,
            "this header names coordinates, so the rows seem to be nodes and not edges. Give a "
            'file of edges, with two columns headed "from" and "to".',
        )
    sheet.drop(top + 1)
    kept = [i for i, row in enumerate(sheet.rows) if row != heading]  # as when files are joined
    if len(kept) < len(sheet.rows):
        sheet.rows, sheet.lines = [sheet.rows[i] for i in kept], [sheet.lines[i] for i in kept]
        edges.notes.append("So were its repeats.")
    for c, word in enumerate(heading):
        if word.casefold() == "type":  # as Gephi writes
            kinds = {row[c].casefold() if c < len(row) else "" for row in sheet.rows}
            if kinds in ({"directed"}, {"undirected"}):
                edges.directed = "directed" in kinds
    if all(len(row) == len(heading) + 1 for row in sheet.rows) and _has_row_names(sheet.rows):
        heading = ["", *heading]
    sheet.heading = heading
    if ends := named_ends(heading):
        return ends
    first = int(len(heading) > 2 and heading[0].casefold() in ("", "id", "#", "index", "no", "no."))
    if not is_list and len(heading) > first + 2 and not _are_the_ends(sheet, first):
        problem = (
            'it is not clear which two columns hold the ends of an edge. Head them "from" and "to".'
        )
        raise UnclearError(
            str(bad_line(sheet.origin, line, problem)),
            {"a node and its neighbours on each row": {"format": "adjacency", "header": True}},
        )
    return first, first + 1


def _has_row_names(rows: list[list[str]]) -> bool:
    """R puts no heading over those. The other case is a last column of weights with none."""
    first = [row[0] for row in rows]
    if len(set(first)) < len(rows):
        return False
    if all(name.isdecimal() for name in first):
        return sorted(first, key=lambda name: (len(name), name)) == first
    return not all(is_numeric(row[-1]) and not is_numeric(row[-2]) for row in rows)


def _are_the_ends(sheet: Sheet, first: int) -> bool:
    """Whether this column and the next are of one kind, and no later one has names from them."""
    rows = sheet.rows[: 10 * SNIFFED_LINES]
    a, b, *others = (
        {row[c] for row in rows if c < len(row)}
        for c in range(first, max(first + 2, *map(len, rows)))
    )
    words = {name for name in a | b if name and not is_numeric(name)}
    is_alike = all(map(is_numeric, a)) == all(map(is_numeric, b))
    return is_alike and all(words.isdisjoint(other) for other in others)
