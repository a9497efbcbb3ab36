"""Graph files with no signature: edge lists, adjacency lists, matrices and typed text.

Some layouts have punctuation of their own, as "A: B C" and "A -> B" do, and the first lines are
enough to recognise it. Any other text is split into cells, once. Each of the three formats that
use cells then says how well they fit it. The best fit is read, and a tie becomes a question.
"""

import re
from collections.abc import Callable
from enum import IntEnum
from functools import partial
from operator import itemgetter
from typing import NamedTuple

from graphgames.inputs import notation
from graphgames.inputs.delimited_text import END_WORDS, SNIFFED_LINES, Sheet, is_numeric, read_sheet
from graphgames.inputs.edges import NOT_NAMES, Edges, check_size
from graphgames.inputs.formats import headers, lists, matrix
from graphgames.inputs.formats.headers import Preamble
from graphgames.support.errors import InputError, UnclearError
from graphgames.support.text import shorten

MOST_COLUMNS = 100  # that are looked at for the weights
_ROW_MEANS = {
    "matrix": "a row of a matrix",
    "adjacency": "a node and its neighbours",
    "edges": "an edge",
}
_PYTHON = re.compile(r"\s*(\w+\s*=\s*)?(\[\s*[(\[]|\{\s*('|\d+:|$))", re.MULTILINE)
_DIRECTION = re.compile(r"\W*(un)?directed\b", re.IGNORECASE)  # in a comment, as SNAP writes it
_INNER_DASH = re.compile(r".[-–—−→←].")
_EDGE_DATA = re.compile(r"(?<=[^:\s])[ \t,;]\{(?:\}$|'.*)", re.MULTILINE)
_DICT_ITEM = re.compile(r"'([^']*)': (?:np\.\w+\(|')?([^,{})']*)")
_BULLET = re.compile(r"^[ \t]*(?:\d+[.)]|[-*•])[ \t]+(?=\S)", re.MULTILINE)
_END_LINE = re.compile(r"\n[ \t]*-1[ \t,;]+-1(?:[ \t,;]+-1)?\s*\Z")
# Only dashes, or an arrow, a final colon, or a bracket with no partner.
_PUNCTUATION = re.compile(
    rf"^([-–—−]+|.*:|.*(?:{lists.ARROW.pattern}).*|[^][(){{}}]*+([(\[{{][^)\]}}]*+|[)\]}}]\.?))$"
)
_MISSING = {"NA", "NaN", "nan", "N/A", "#N/A", "null", "NULL", "None"}


class Confidence(IntEnum):
    """How well a sheet's cells fit a format."""

    NO = 0
    POSSIBLE = 1  # they have the right shape
    LIKELY = 2  # and they show a pattern that other formats seldom have
    CERTAIN = 3


class Candidate(NamedTuple):
    """One format's view of a sheet. `read` adds the edges, if that format is chosen."""

    confidence: Confidence
    read: Callable[[Edges], None]


def parse(
    text: str,
    origin: str,
    directed: bool | None,
    header: bool | None,
    format: str | None,
    delimiter: str | None,
) -> Edges:
    """Read the edges in `format`, or if that is None, in whichever layout the text has."""
    edges = Edges()
    text, edge_data = _split_edge_data(text)
    text = _without_bullets(_without_end_mark(text, edges), edges)
    opening = "\n".join(text[:100_000].split("\n")[:SNIFFED_LINES])
    if format != "typed" and _PYTHON.match(opening):
        raise InputError(
            f"{origin} looks like Python. Pass a dict or pairs to gg.graph in a cell, "
            "or save a matrix without its brackets."
        )
    first_lines = lists.whole_lines(opening, origin)
    layout = _layout(opening, first_lines, format, delimiter)
    if layout == "typed":
        typed = notation.parse(text, directed, origin)
        typed.kind, typed.notes = "typed edges", edges.notes + typed.notes
        return typed

    for comment in filter(None, map(_DIRECTION.match, first_lines.comments)):
        edges.directed = not comment[1]
    if layout == "cells":
        sheet = read_sheet(text, origin, delimiter)
        _best_candidate(sheet, header, format, delimiter).read(edges)
    else:
        sheet = lists.whole_lines(text, origin)
        if layout == "pairs":
            lists.read_pairs(sheet, edges)
        elif layout == "links":
            lists.read_links(sheet, edges, directed)
        else:
            lists.read_colons(sheet, edges)
    _check_names(edges, sheet, text)
    edges.merge_spellings()
    keys = dict.fromkeys(key for data in edge_data.values() for key in data)
    check_size(edges.size, len(keys))
    for key in keys:
        edges.columns[key] = [edge_data.get(line, {}).get(key) for line in edges.lines]
    return edges


def _split_edge_data(text: str) -> tuple[str, dict[int, dict[str, str]]]:
    """Take off the dict that networkx writes after each edge, and return the dicts by line."""
    if "}" not in text:
        return text, {}
    lines, data = text.split("\n"), {}
    for number, line in enumerate(lines, 1):
        if line.endswith("}") and (found := _EDGE_DATA.search(line)):
            lines[number - 1] = line[: found.start()]
            data[number] = dict(_DICT_ITEM.findall(found[0]))
    return "\n".join(lines), data


def _without_end_mark(text: str, edges: Edges) -> str:
    if (end := _END_LINE.search(text[-40:])) and "-1" not in text[: -len(end[0])]:
        edges.notes.append("The last line, of -1s, was taken for an end mark.")
    elif end := END_WORDS.search(text[-40:]):
        edges.notes.append(f'The last line, "{end[1]}", was skipped.')
    return text[: -len(end[0])] if end else text


def _without_bullets(text: str, edges: Edges) -> str:
    """Remove the bullets or the numbers of a list, if every line has one."""
    if not _BULLET.match(text.lstrip("\n")):
        return text
    lines = [line for line in text.split("\n") if line.strip()]
    marks = [match[0].strip() for match in map(_BULLET.match, lines) if match]
    is_numbered = [mark[:-1] for mark in marks] == [str(i + 1) for i in range(len(lines))]
    is_bulleted = marks == [marks[0]] * len(lines) and len(marks[0]) == 1
    if not (is_numbered or is_bulleted):
        return text
    edges.notes.append(f"The list's {'numbers' if is_numbered else 'bullets'} were skipped.")
    return _BULLET.sub("", text)


def _layout(opening: str, lines: Sheet, format: str | None, delimiter: str | None) -> str:
    """Name the punctuation that the first lines use, or return "cells" if they have none.

    The most specific is tried first, since "A: (B, 4)" has a colon as well as a pair.
    """
    if format == "typed":
        return "typed"
    if format == "matrix" or not lines.rows:
        return "cells"
    cells = read_sheet(re.sub(r'["“„][^"“”\n]*+["“”]?|”', "name", opening), "")
    may_have_links = not delimiter and not matrix.has_dashes(cells)
    if format != "edges" and lists.has_pairs(lines):
        return "pairs"
    if may_have_links and lists.has_spaced_links(lines):
        return "links"
    if format != "edges" and lists.has_colons(lines):
        return "colons"
    return "typed" if may_have_links and not format and _is_typed(cells.rows) else "cells"


def _is_typed(rows: list[list[str]]) -> bool:
    """Return whether dashes join names, as in "A-B B-C", unlike those in "Baden-Baden Bonn"."""
    if not rows:
        return False
    if any(lists.ARROW.search(cell) or cell in ("-", "--", "–", "—") for cell in rows[0][:2]):
        return True

    def is_two_names(row: list[str]) -> bool:
        if len(row) < 2 or row[0].endswith(":"):
            return False
        is_edge_or_weight = _INNER_DASH.search(row[1]) or is_numeric(row[1])
        return not (_INNER_DASH.search(row[0]) and is_edge_or_weight)

    starts_as_typed = bool(_INNER_DASH.search(rows[0][0])) or rows[0][0].endswith(":")
    return starts_as_typed and not any(map(is_two_names, rows))


def _best_candidate(
    sheet: Sheet, header: bool | None, format: str | None, delimiter: str | None
) -> Candidate:
    """Return the reading in `format`, or else the one that fits best. Ask if several do."""
    if not sheet.rows:
        raise InputError(
            f"{sheet.origin} has only comments, which start with # or %. If it is a maze, "
            "use gg.read_maze."
        )
    preamble = headers.find(sheet, header, is_list=format == "adjacency")
    formats = {
        "matrix": partial(_as_matrix, sheet, header, is_asked=bool(format)),
        "adjacency": partial(_as_lists, sheet, preamble, delimiter),
        "edges": partial(_as_edges, sheet, preamble, is_asked=bool(format)),
    }
    if format:
        return formats[format]()
    candidates = {name: judge() for name, judge in formats.items()}
    best = max(candidate.confidence for candidate in candidates.values())
    rivals = [name for name, candidate in candidates.items() if candidate.confidence == best]
    if len(rivals) > 1:
        raise _which_format(sheet, preamble, rivals)
    return candidates[rivals[0]]


def _which_format(sheet: Sheet, preamble: Preamble, formats: list[str]) -> UnclearError:
    """Ask about the first row that has more cells than an edge needs."""
    below = range(preamble.titles, len(sheet.rows))
    row = next((i for i in below if len(sheet.rows[i]) > 2), preamble.titles)
    answers = {_ROW_MEANS[format]: {"format": format} for format in formats}
    doubt = f'"{sheet.text(row)}" could be {", or ".join(answers)}.'
    if "matrix" not in formats:
        if any(re.fullmatch(r".+[,:=][0-9.]+", cell) for cell in sheet.rows[row][2:]):
            doubt += ' If its neighbours have weights, write every line as "A B,4 C,2".'
        elif sheet.delimiter == " ":
            doubt += " If a name has spaces, put it in double quotes."
    return sheet.question(row, doubt, answers)


def _as_matrix(sheet: Sheet, header: bool | None, is_asked: bool) -> Candidate:
    found = matrix.find(sheet, header, is_asked)
    if not found:
        return Candidate(Confidence.NO, lambda _edges: None)
    if found.has_both_labels:
        return Candidate(Confidence.CERTAIN, found.read)
    return Candidate(Confidence.LIKELY if found.is_typical else Confidence.POSSIBLE, found.read)


def _as_lists(sheet: Sheet, preamble: Preamble, delimiter: str | None) -> Candidate:
    if lists.has_alternating_weights(sheet.rows):
        return Candidate(Confidence.LIKELY, partial(lists.read_alternating, sheet))

    def read(edges: Edges) -> None:
        headers.skip(sheet, preamble, edges)
        lists.read_rows(sheet, edges)

    return Candidate(
        Confidence.NO if preamble.kind else _confidence_in_lists(sheet, preamble, delimiter), read
    )


def _confidence_in_lists(sheet: Sheet, preamble: Preamble, delimiter: str | None) -> Confidence:
    """Judge whether the cells after the second are more neighbours, and not data about an edge."""
    rows = sheet.rows[preamble.titles :] if preamble.titles else sheet.rows
    widths = set(map(len, rows))
    if max(widths) <= 2:
        return Confidence.LIKELY if sheet.delimiter == "/" else Confidence.NO
    heads, is_ragged = {row[0] for row in rows}, len(widths) > 1
    extras = {cell for row in rows for cell in row[2:] if cell}
    are_numbers = all(map(_is_number_or_time, extras))
    if are_numbers and not all(map(_is_number_or_time, heads)):
        return Confidence.NO  # they cannot be nodes, whose names are words
    if len(heads) < len(rows):  # a node has several rows, which lists seldom give it
        is_loosely_typed = is_ragged and not are_numbers and sheet.delimiter not in "\t;,"
        return Confidence.POSSIBLE if is_loosely_typed else Confidence.NO

    is_marked = sheet.delimiter == "/" or (is_ragged and delimiter not in (None, " "))
    has_nodes = is_ragged and len(extras & heads) > 1 and (not are_numbers or max(widths) > 4)
    if is_marked or has_nodes or lists.is_symmetric(rows):
        # A table of numbers can show these patterns by chance.
        is_table = are_numbers and (widths == {len(rows)} or not all(map(all, rows)))
        return Confidence.POSSIBLE if is_table else Confidence.LIKELY
    is_data = not extras <= heads if are_numbers else len(extras) < len(rows) and not extras & heads
    return Confidence.NO if is_data and not is_ragged else Confidence.POSSIBLE


def _is_number_or_time(cell: str) -> bool:
    return is_numeric(cell) or bool(lists.TIME.fullmatch(cell))


def _as_edges(sheet: Sheet, preamble: Preamble, is_asked: bool) -> Candidate:
    def read(edges: Edges) -> None:
        edges.kind = "an edge list"
        headers.skip(sheet, preamble, edges)
        _read_edge_list(sheet, edges, headers.end_columns(sheet, preamble, is_asked))

    names_ends = preamble.kind == "header" and headers.named_ends(sheet.rows[preamble.titles])
    return Candidate(Confidence.LIKELY if names_ends else Confidence.POSSIBLE, read)


def _read_edge_list(sheet: Sheet, edges: Edges, ends: tuple[int, int]) -> None:
    (a, b), last, rows = ends, max(ends), sheet.rows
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
    edges.add_pairs(map(itemgetter(a, b), rows))
    edges.lines, edges.delimiter = sheet.lines, sheet.delimiter
    for c in range(width):
        if c not in ends:
            name = sheet.heading[c] if c < len(sheet.heading) else f"column {c + 1}"
            edges.columns.setdefault(name, [row[c] if c < len(row) else "" for row in rows])


def _check_names(edges: Edges, sheet: Sheet, text: str) -> None:
    """Refuse a name such as "(A", which shows a layout that we do not read. Warn of odd names."""
    names = edges.all_names()
    if scraps := [name for name in names if not name.isalnum() and _PUNCTUATION.match(name)]:
        quoted = re.findall(r'["“„]((?:[^"“”]|"")*+)["“”]', text)
        as_meant = {" ".join(name.replace('""', '"').split()) for name in quoted}
        if bare := [name for name in scraps if " ".join(name.split()) not in as_meant]:
            raise InputError(
                f'{sheet.origin} would have a node named "{shorten(min(bare), 30)}", so its layout '
                'is not understood. Write an edge on each line, as "A,B". If that is a name, '
                "put it in double quotes."
            )
    if missing := _MISSING & names:
        edges.warn(f'"{min(missing)}" was taken for a node. If it means none, delete those rows.')
    edges.warn_of_small_words((NOT_NAMES - _MISSING) & names)
    if sheet.doubtful_comment:
        number, comment = sheet.doubtful_comment
        edges.warn(
            f'"{shorten(comment, 40)}", on line {number}, was taken for a comment. '
            "If it is part of a name, put the name in double quotes."
        )
