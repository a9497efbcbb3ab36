"""What stands above a list of edges: a title, a header, count lines or a table of the nodes."""

import re
from collections import Counter
from itertools import islice
from typing import Literal, NamedTuple

from graphgames.inputs.delimited_text import SNIFFED_LINES, TITLE_ROWS, Sheet, is_numeric
from graphgames.inputs.edges import Edges, numbered_nodes
from graphgames.support.text import count, shorten

_ENDS = "from-to source-target src-dst src-dest source-destination origin-destination start-end"
_ENDS += " parent-child tail-head 1-2 a-b u-v"
_FILLER = re.compile(r"node|vertex|name|id\b|[^a-z0-9]")  # as in "Source Node" or "from_id"
_INDEX_HEADINGS = ("", "id", "#", "index", "no", "no.")
_COORDINATES = re.compile(r"(x y|lat\w* (lon\w*|lng)|(lon\w*|lng) lat\w*)\b", re.IGNORECASE)
_LETTERED = re.compile(r"u v|v w|x y|i j|s t|s d|f t|p q|n m|m n")
_NUMBERED = re.compile(r"([nvx]|[^\W\d]{2,})[01] \1[12]")
_WHOLE = re.compile("[0-9]+")


class Preamble(NamedTuple):
    """The rows above the first edge: `titles` rows of title, and then `size` rows of this kind."""

    kind: Literal["", "header", "counts", "nodes"] = ""
    size: int = 0
    titles: int = 0
    is_doubtful: bool = False  # its row could be an edge, so the user has to say


def find(sheet: Sheet, header: bool | None, is_list: bool) -> Preamble:
    """Find the preamble, and leave the sheet as it is.

    Adjacency lists (`is_list`) have rows of any shape, so only a plain header is noticed there.
    """
    if not is_list and (found := _counts(sheet.rows, header) or _table_of_nodes(sheet.rows)):
        return found
    return Preamble() if header is False else _header(sheet, header, is_list)


def skip(sheet: Sheet, preamble: Preamble, edges: Edges) -> None:
    """Drop the preamble from the sheet, and tell `edges` what it said."""
    top = preamble.titles
    if preamble.is_doubtful:
        doubt, reading = "a header or an edge", "a header"
        if preamble.kind == "counts":
            doubt, reading = "an edge, or the counts of the nodes and edges", "the counts"
        answers = {reading: {"header": True}, "an edge": {"header": False}}
        raise sheet.question(top, f'"{sheet.text(top)}" could be {doubt}.', answers)
    if preamble.kind == "header":
        _skip_header(sheet, top, edges)
    elif preamble.kind == "counts":
        _skip_counts(sheet, preamble.size, edges)
    elif preamble.kind == "nodes":
        edges.names.update(row[0] for row in sheet.rows[: preamble.size])
        edges.notes.append(
            f"Of the table of {preamble.size:,} nodes at its top, only the names were read."
        )
        sheet.drop(preamble.size)
    elif top:
        edges.notes.append(f'The title "{sheet.text(0)}" was skipped.')
        sheet.drop(top)


def named_ends(row: list[str]) -> tuple[int, int] | None:
    """Return the columns whose headings name the two ends of an edge, as "from" and "to" do."""
    words = [_FILLER.sub("", re.sub("(?<=[a-z])id$", "", cell.casefold())) for cell in row]
    for ends in (pair.split("-") for pair in _ENDS.split()):
        places = [words.index(end) for end in ends if end in words]
        if len(places) == 2 and all(len(row[i]) > 1 and not is_numeric(row[i]) for i in places):
            return places[0], places[1]
    return None


def end_columns(sheet: Sheet, preamble: Preamble, is_asked: bool) -> tuple[int, int]:
    """Return the columns that hold the ends of each edge, once the preamble has been skipped.

    If no header names them, they are the first two, after any index. That is doubtful if those
    two are of different kinds, as in "A 1 2", or if a later column has the same names.
    """
    heading, rows = sheet.heading, sheet.rows[: 10 * SNIFFED_LINES]
    if ends := named_ends(heading):
        return ends
    first = int(len(heading) > 2 and heading[0].casefold() in _INDEX_HEADINGS)
    width = max(map(len, rows), default=0)
    if width <= first + 2 or preamble.kind in ("counts", "nodes"):
        return first, first + 1
    columns: list[set[str]] = [set() for _ in range(width)]
    for row in rows:
        for column, cell in zip(columns, row, strict=False):
            column.add(cell)
    a, b, *others = (column - {""} for column in columns[first:])
    words = {name for name in a | b if not is_numeric(name)}
    has_node_rows = _kind_of(a) == "words" and sum(map(is_numeric, b)) > 1  # perhaps among edges
    are_unlike = has_node_rows or len({_kind_of(a), _kind_of(b)} - {"mixed"}) > 1
    names_recur = not all(map(words.isdisjoint, others))
    user_may_insist = not heading and not (are_unlike and names_recur)
    if not (are_unlike or names_recur) or (is_asked and user_may_insist):
        return first, first + 1
    problem = (
        f'it is not clear which two columns of "{sheet.text(0)}" hold the ends of an edge. '
        'Head them "from" and "to".'
    )
    if heading:
        lists = {"a node and its neighbours on each row": {"format": "adjacency", "header": True}}
        raise sheet.question(0, problem, lists)
    if user_may_insist:
        problem += " A node and its coordinates make no edge." if are_unlike else ""
        raise sheet.question(0, problem, {"an edge, with its ends first": {"format": "edges"}})
    raise sheet.error(0, problem)


def _kind_of(column: set[str]) -> str:
    numbers = [*filter(is_numeric, column)]
    if len(numbers) < len(column):
        return "mixed" if numbers else "words"
    return "decimals" if any(re.search(r"\.0*[1-9]", x) for x in numbers) else "whole numbers"


def _counts(rows: list[list[str]], header: bool | None) -> Preamble | None:
    """Find a line each for the numbers of nodes and edges, or one line that starts with both."""
    first = rows[0]
    if len(rows) < 2 or not all(map(_WHOLE.fullmatch, first)):
        return None
    if len(first) == len(rows[1]) == 1 and _WHOLE.fullmatch(rows[1][0]):
        return Preamble("counts", 2)
    has_both = len(first) in (2, 3) and first[1] == str(len(rows) - 1)  # a third is the start node
    if header is False or len(first[0]) > 9 or not (has_both or len(first) == 1 < len(rows[1])):
        return None
    size, names = int(first[0]), {name for row in rows[1:] for name in row[:2]}
    if not all(_WHOLE.fullmatch(name) and len(name) < 10 and int(name) <= size for name in names):
        return None
    if header or not has_both:
        return Preamble("counts", 1)
    is_weighted_edge = len(first) == 3 and first[1] in names
    if is_weighted_edge or len(rows) < 3 or not size // 2 < len(names) <= size:
        return None
    return Preamble("counts", 1, is_doubtful=True)


def _skip_counts(sheet: Sheet, lines: int, edges: Edges) -> None:
    """Declare the nodes that the counts promise, which keeps those that have no edge."""
    size, *promised = (cell for row in sheet.rows[:lines] for cell in row)
    line, found = sheet.lines[0], len(sheet.rows) - lines
    if lines == 2:
        base, counts = 0, "Sedgewick's two counts"
    else:
        base = int(not any("0" in row[:2] for row in sheet.rows[1:]))
        counts = f"a count of its nodes, numbered from {base}"
    edges.kind += f" under {counts}"
    edges.names, edges.is_numbered = numbered_nodes(size, base, sheet.origin, line), True
    if promised and promised[0].lstrip("0") != str(found).lstrip("0"):
        problem = f"this line promises {shorten(promised[0], 20)} edges but the file has {found:,}."
        raise sheet.error(lines - 1, f"{problem} Correct the count, or delete the counts.")
    sheet.drop(lines)
    for i, row in enumerate(sheet.rows):
        if strays := [name for name in row[:2] if name not in edges.names]:
            raise sheet.error(
                i,
                f"line {line} promises {count(int(size), 'node')}, numbered from {base}, and "
                f'"{shorten(strays[0], 40)}" is not one of them. '
                "Correct the name, or delete the counts.",
            )


def _table_of_nodes(rows: list[list[str]]) -> Preamble | None:
    """Find rows of a name and numbers, above rows that join those names."""

    def is_node(row: list[str]) -> bool:
        return len(row) > 1 and not is_numeric(row[0]) and all(map(is_numeric, row[1:]))

    size = next((i for i, row in enumerate(rows) if not is_node(row)), 0)
    names = {row[0] for row in rows[:size]}
    if len(names) == size > 1 and all(names.issuperset(row[:2]) for row in rows[size:]):
        return Preamble("nodes", size)
    return None


def _header(sheet: Sheet, header: bool | None, is_list: bool) -> Preamble:
    rows = sheet.rows
    for top, row in enumerate(rows[:TITLE_ROWS]):
        if ends := named_ends(row):
            are_titles = not any(_recurs(rows[i][0], rows, i) for i in range(top) if rows[i][0])
            if are_titles and (header or not _recurs(row[ends[0]], rows, top)):
                return Preamble("header", 1, top)
            break
    top = 0 if is_list or sheet.delimiter not in "\t;," else _count_titles(rows)
    is_indexed = not rows[0][0] and len(rows[0]) > 2 and len(rows) > 1  # as pandas writes it
    if header or is_indexed:
        return Preamble("header", 1, top)
    first, below = rows[top], rows[top + 1 : top + SNIFFED_LINES]
    if is_list or len(first) < 2 or any(_recurs(name, rows, top) for name in first[:2]):
        return Preamble(titles=top)
    if len(below) > 1 and _has_word_over_numbers(first, below):
        return Preamble("header", 1, top)
    if _may_be_header(first[0], first[1], below):
        return Preamble("header", 1, top, is_doubtful=True)
    return Preamble(titles=top)


def _count_titles(rows: list[list[str]]) -> int:
    """Count the rows at the top that hold just one phrase, above a table of several columns."""
    usual_width = Counter(map(len, rows[-SNIFFED_LINES:])).most_common(1)[0][0]
    most = max(0, min(TITLE_ROWS, len(rows) - 2)) if usual_width > 1 else 0
    for i, row in enumerate(rows[:most]):
        if len(row) > 1 or " " not in row[0] or _recurs(row[0], rows, i):
            return i
    return most


def _recurs(name: str, rows: list[list[str]], above: int) -> bool:
    """Return whether a later row has this name, as it would have a node's but not a heading."""
    return any(name in row and row != rows[above] for row in islice(rows, above + 1, None))


def _has_word_over_numbers(first: list[str], below: list[list[str]]) -> bool:
    columns = ([row[c] for row in below if len(row) > c] for c in range(len(first)))
    return any(
        not is_numeric(top) and cells and all(map(is_numeric, cells))
        for top, cells in zip(first, columns, strict=True)
    )


def _may_be_header(a: str, b: str, below: list[list[str]]) -> bool:
    """Return whether two names that never recur could be headings, given the rows below them."""
    names = [name for row in below for name in row[:2]]
    if len(names) > 1 and _are_unlike(a, b, set(names)):
        return True
    is_from_pandas = (a, b) in (("0", "1"), ("1", "2")) and not any(map(is_numeric, names))
    are_words = not any(len(name) < 3 or is_numeric(name) for name in (a, b))
    later_cells = {cell for row in below for cell in row[2:]}
    others_recur = len(set(names)) < len(names) or not later_cells.isdisjoint(names)
    return (are_words or is_from_pandas) and others_recur


def _are_unlike(a: str, b: str, names: set[str]) -> bool:
    """Return whether a and b are of another kind than the names, as u and v are over A and B.

    They are not so over w and x, and nor are n1 and n2 over n3 and n4.
    """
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


def _skip_header(sheet: Sheet, top: int, edges: Edges) -> None:
    heading = sheet.rows[top]
    title = f', under the title "{sheet.text(0)}",' if top else ""
    edges.notes.append(f'The header "{sheet.text(top)}"{title} was skipped.')
    kept = [i for i in range(top + 1, len(sheet.rows)) if sheet.rows[i] != heading]
    if not kept:
        raise sheet.question(
            top, "there are no edges under this header. Add some.", {"an edge": {"header": False}}
        )
    words = [word.casefold() for word in heading]
    if not named_ends(heading) and (lone := {"from", "to", "source", "target"} & {*words}):
        raise sheet.error(
            top, f'the column "{min(lone)}" has no partner. Head two columns "from" and "to".'
        )
    if not named_ends(heading) and _COORDINATES.match(" ".join(heading[1:3])):
        raise sheet.error(
            top,
            "this header names coordinates, so the rows seem to be nodes and not edges. Give a "
            'file of edges, with two columns headed "from" and "to".',
        )
    if top + 1 + len(kept) < len(sheet.rows):  # as when files are joined
        edges.notes.append("So were its repeats.")
    sheet.rows, sheet.lines = [sheet.rows[i] for i in kept], [sheet.lines[i] for i in kept]
    for c in (c for c, word in enumerate(words) if word == "type"):  # as Gephi writes
        kinds = {row[c].casefold() if c < len(row) else "" for row in sheet.rows}
        if kinds in ({"directed"}, {"undirected"}):
            edges.directed = "directed" in kinds
    lacks_one = all(len(row) == len(heading) + 1 for row in sheet.rows)
    sheet.heading = ["", *heading] if lacks_one and _has_row_names(sheet.rows) else heading


def _has_row_names(rows: list[list[str]]) -> bool:
    """Return whether the column with no heading is R's row names, and not a last one of weights."""
    first = [row[0] for row in rows]
    if len(set(first)) < len(rows):
        return False
    if all(name.isdecimal() for name in first):
        return sorted(first, key=lambda name: (len(name), name)) == first
    return not all(is_numeric(row[-1]) and not is_numeric(row[-2]) for row in rows)
