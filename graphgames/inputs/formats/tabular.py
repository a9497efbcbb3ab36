"""Graphs in rows and columns: edge lists, and telling them from adjacency lists and matrices."""

import re

from graphgames.inputs.delimited_text import SNIFFED_LINES, Sheet, is_numeric, read_sheet
from graphgames.inputs.edges import NOT_NAMES, Edges, check_size
from graphgames.inputs.formats import counted, headers, lists, matrix, triangle, weighted_lists
from graphgames.support.errors import InputError
from graphgames.support.text import shorten

MOST_COLUMNS = 100  # that are looked at for the weights
_LINK = re.compile(r".[-–—−→←].")
_SAYS = re.compile(r"\W*(un)?directed\b", re.IGNORECASE)
_PAIR = re.compile(r"^[ \t]*[(\[{]([^][(){}\n,]*+,[^][(){}\n]*+)[)\]}],?[ \t]*$", re.MULTILINE)
_MARKUP = re.compile(
    rf"^([-–—−]+|.*(?:{lists.ARROW.pattern}).*|[(\[{{][^)\]}}]*|[^(\[{{]*[)\]}}])$"
)
_EDGE_DATA = re.compile(r"(?<=[^:\s])[ \t,;]\{(?:\}$|'.*)", re.MULTILINE)
_ITEM = re.compile(r"'([^']*)': (?:np\.\w+\(|')?([^,{})']*)")
_MISSING = {"NA", "NaN", "nan", "N/A", "#N/A", "null", "NULL", "None"}


def split_edge_data(text: str) -> tuple[str, dict[int, dict[str, str]]]:
    """networkx writes a dict after each edge. Gives the text without them, and those by line."""
    if "}" not in text:
        return text, {}
    lines, said = text.split("\n"), {}
    for number, line in enumerate(lines, 1):
        if line.endswith("}") and (found := _EDGE_DATA.search(line)):
            lines[number - 1], said[number] = line[: found.start()], dict(_ITEM.findall(found[0]))
    return "\n".join(lines), said


def opening(text: str) -> str:
    """As much as it takes to tell a format by."""
    return "\n".join(text[:100_000].split("\n")[:SNIFFED_LINES])


def _is_a_dashed_matrix(text: str) -> bool:
    return matrix.has_dashes(read_sheet(re.sub('["“”]', "", opening(text)), ""))


def is_typed(text: str) -> bool:
    """Whether dashes join names (A-B B-C), as against being part of them (Baden-Baden Bonn)."""
    lines = lists.whole_lines(opening(text), "")
    rows = read_sheet(re.sub('["“”]', "'", opening(text)), "").rows
    if (
        not rows
        or _is_a_dashed_matrix(text)
        or weighted_lists.in_pairs(lines)
        or lists.has_colons(lines)
        or lists.has_spaced_links(lines)
    ):
        return False
    if any(lists.ARROW.search(cell) or cell in ("-", "--", "–", "—") for cell in rows[0][:2]):
        return True

    def is_pair(row: list[str]) -> bool:
        if len(row) < 2 or row[0].endswith(":"):
            return False
        is_edge_first = _LINK.search(row[0]) and (_LINK.search(row[1]) or is_numeric(row[1]))
        return not is_edge_first

    starts_so = bool(_LINK.search(rows[0][0])) or rows[0][0].endswith(":")
    return starts_so and not any(map(is_pair, rows))


def parse(
    text: str,
    origin: str,
    directed: bool | None,
    header: bool | None,
    format: str | None,
    delimiter: str | None,
) -> Edges:
    edges = Edges()
    if re.match(r"\s*(\w+\s*=\s*)?(\[\s*[(\[]|\{\s*('|\d+:|$))", opening(text), re.MULTILINE):
        raise InputError(
            f"{origin} looks like Python. Pass a dict or pairs to gg.graph in a cell, "
            "or save a matrix without its brackets."
        )
    sample = lists.whole_lines(opening(text), origin)
    for said in filter(None, map(_SAYS.match, sample.comments)):
        edges.directed = not said[1]
    if (
        format in (None, "adjacency")
        and weighted_lists.in_pairs(sample)
        and (rows := weighted_lists.in_pairs(sheet := lists.whole_lines(text, origin)))
    ):
        weighted_lists.add(rows, edges)
    elif (
        not delimiter
        and format != "matrix"
        and lists.has_spaced_links(sample)
        and not _is_a_dashed_matrix(text)
    ):
        sheet = lists.whole_lines(text, origin)
        lists.by_links(sheet, edges, directed)
    elif (
        format in (None, "adjacency")
        and sample.rows
        and lists.has_colons(sample)
        and lists.has_colons(sheet := lists.whole_lines(text, origin))
    ):
        lists.by_colons(sheet, edges)
    else:
        if any(bracket in text for bracket in ")]}"):  # as in (A, B)
            text = _PAIR.sub(r"\1", text)
        sheet = read_sheet(text, origin, delimiter)
        _table(sheet, edges, header, format, delimiter)
    _check_names(edges, origin, has_quotes='"' in text)
    if sheet.doubtful_comment:
        number, comment = sheet.doubtful_comment
        edges.warn(
            f'"{shorten(comment, 40)}", on line {number}, was taken for a comment. '
            "If it is part of a name, put the name in double quotes."
        )
    edges.merge_spellings()
    return edges


def _table(
    sheet: Sheet, edges: Edges, header: bool | None, format: str | None, delimiter: str | None
) -> None:
    if not sheet.rows:
        raise InputError(
            f"{sheet.origin} has only comments, which start with # or %. If it is a maze, "
            "use gg.read_maze."
        )
    if format in (None, "adjacency") and (rows := weighted_lists.in_turn(sheet)):
        weighted_lists.add(rows, edges)
        return
    if format in (None, "matrix"):
        triangle.square_up(sheet)
        if matrix.read(sheet, edges, header, is_asked=bool(format)):
            return
    if format == "adjacency":
        headers.drop(sheet, edges, header, is_list=True)
        lists.by_rows(sheet, edges)
        return
    if counts := counted.read(sheet, edges, header):
        edge_list(sheet, edges, (0, 1))
        edges.kind += f" under {counts}"
        return
    _drop_table_of_nodes(sheet, edges)
    ends = headers.drop(sheet, edges, header, is_list=False)
    if not ends and _has_weights_between(sheet):
        ends = 0, 2
    if not format and not ends and _is_a_table_of_nodes(sheet.rows):
        raise sheet.question(
            0,
            f'"{sheet.text(0)}" could be a node and its coordinates, which make no edge.',
            {"an edge and its weight": {"format": "edges"}},
        )
    if not format and not ends and _is_adjacency(sheet, delimiter):
        lists.by_rows(sheet, edges)
    else:
        edge_list(sheet, edges, ends or (0, 1))


def _has_weights_between(sheet: Sheet) -> bool:
    """As in "A 4 B", where the last column's names come in the first too."""
    rows = sheet.rows[:SNIFFED_LINES]
    if not all([*map(is_numeric, row)] == [False, True, False] for row in rows):
        return False
    return not {row[0] for row in rows}.isdisjoint(row[2] for row in rows)


def _drop_table_of_nodes(sheet: Sheet, edges: Edges) -> None:
    """Rows of a name and numbers, over rows that join those names."""
    rows = sheet.rows
    size = next((i for i, row in enumerate(rows) if not _is_a_name_and_numbers(row)), 0)
    names = {row[0] for row in rows[:size]}
    if len(names) == size > 1 and all(names.issuperset(row[:2]) for row in rows[size:]):
        edges.names |= names
        edges.notes.append(f"Of the table of {size:,} nodes at its top, only the names were read.")
        sheet.drop(size)


def _is_a_table_of_nodes(rows: list[list[str]]) -> bool:
    """Return whether each row is a name of its own and a point, as in "A 1 2" or "1 0.5 2.5"."""
    rows = rows[: 10 * SNIFFED_LINES]
    if not all(len(row) > 2 and all(map(is_numeric, row[1:])) for row in rows):
        return False
    names = {row[0] for row in rows}
    has_fractions = any(re.search(r"\.0*[1-9]", row[1]) for row in rows)
    are_unlike = not any(map(is_numeric, names)) or (
        has_fractions and all(map(str.isdecimal, names))
    )
    return are_unlike and len(names) == len(rows) > 1


def _is_a_name_and_numbers(row: list[str]) -> bool:
    return len(row) > 1 and not is_numeric(row[0]) and all(map(is_numeric, row[1:]))


def _is_number_or_time(cell: str) -> bool:
    return is_numeric(cell) or bool(lists.TIME.fullmatch(cell))


def _is_adjacency(sheet: Sheet, delimiter: str | None) -> bool:
    """Whether the cells after the second are more neighbours, and not data about an edge."""
    rows = sheet.rows
    wide = next((i for i, row in enumerate(rows) if len(row) > 2), None)
    if wide is None:
        return sheet.delimiter == "/"
    heads, is_ragged = {row[0] for row in rows}, len(set(map(len, rows))) > 1
    extras = {cell for row in rows for cell in row[2:] if cell}
    are_numbers, is_a_row_each = all(map(_is_number_or_time, extras)), len(heads) == len(rows)
    if are_numbers and not all(map(_is_number_or_time, heads)):
        return False
    if not is_a_row_each and (not is_ragged or are_numbers or sheet.delimiter in "\t;,"):
        return False
    if is_a_row_each:
        is_marked = sheet.delimiter == "/" or (is_ragged and delimiter not in (None, " "))
        if is_marked or lists.lists_back(rows):
            return True
        if is_ragged and len(extras & heads) > 1 and (not are_numbers or max(map(len, rows)) > 4):
            return True
        is_data = (
            not extras <= heads if are_numbers else len(extras) < len(rows) and not extras & heads
        )
        if is_data and not is_ragged:
            return False
    if tied := next((cell for cell in extras if re.fullmatch(r".+[,:=][0-9.]+", cell)), None):
        raise sheet.fault(
            wide,
            f'"{shorten(tied, 30)}" looks like a neighbour and a weight, but not every line is a '
            'node and such pairs. Write each as "A B,4 C,2".',
        )
    quote = " If a name has spaces, put it in double quotes." if sheet.delimiter == " " else ""
    raise sheet.question(
        wide,
        f'"{sheet.text(wide)}" could be a node and its neighbours, '
        f"or an edge with more columns.{quote}",
        {"a node and its neighbours": {"format": "adjacency"}, "an edge": {"format": "edges"}},
    )


def edge_list(sheet: Sheet, edges: Edges, ends: tuple[int, int]) -> None:
    (a, b), rows = ends, sheet.rows
    edges.kind, last = "an edge list", max(ends)
    for i, row in enumerate(rows):
        if len(row) <= last or not (row[a] and row[b]):
            found = shorten(next((row[c] for c in ends if c < len(row) and row[c]), row[-1]), 40)
            raise sheet.question(
                i,
                f'expected two nodes but found one ("{found}"). Add the other, or start the line '
                "with # to skip it.",
                {"a node with no neighbours": {"format": "adjacency"}},
            )
    width = min(max(map(len, rows), default=0), MOST_COLUMNS)
    check_size(len(rows), width - 2)
    edges.pairs = [(row[a], row[b]) for row in rows]
    edges.lines = sheet.lines
    edges.delimiter, heading = sheet.delimiter, sheet.heading or []
    for c in range(width):
        if c not in ends:
            name = heading[c] if c < len(heading) else f"column {c + 1}"
            edges.columns.setdefault(name, [row[c] if c < len(row) else "" for row in rows])


def _check_names(edges: Edges, origin: str, has_quotes: bool) -> None:
    """A name that is really a scrap of some other layout shows that the rows were split wrongly."""
    names = [name for name in edges.all_names() if not name.isalnum() or name in _MISSING]
    if not has_quotes and (scraps := sorted(filter(_MARKUP.match, names))):
        raise InputError(
            f'{origin} would have a node named "{shorten(scraps[0], 30)}", so its layout is not '
            'understood. Write an edge on each line, as "A,B". If that is a name, '
            "put it in double quotes."
        )
    if missing := _MISSING.intersection(names):
        edges.warn(f'"{min(missing)}" was taken for a node. If it means none, delete those rows.')
    edges.doubt_small_words((NOT_NAMES - _MISSING) & edges.all_names())
