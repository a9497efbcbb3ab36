"""Edge-list files: two names a line, perhaps under a header or Sedgewick's two count lines."""

import csv
import re
from typing import NamedTuple

from graphgames.inputs.edges import Edges, bad_line
from graphgames.wording import count, shorten

MOST_DECLARED_NODES = 5_000_000

# C# is a name, and a spreadsheet's #N/A or #DIV/0! must not hide its row.
_COMMENT = re.compile(r'("[^"]*")|(?<!\S)#(?!N/A|[A-Z/0]+[!?]).*')
_SAYS_DIRECTED = re.compile(r"\s*#\s*directed\b", re.IGNORECASE)
_HEADERS = {("from", "to"), ("source", "target"), ("src", "dst"), ("node1", "node2")}
_LINK = re.compile(r".[-–—−→←].")
_LIST = re.compile(r"\S+:(\s|$)")


class Row(NamedTuple):
    number: int
    names: list[str]
    separator: str


def rows(text: str, keep_gaps: bool = False) -> list[Row]:
    """The lines that hold anything, each split at the separator that the first one uses."""
    found: list[Row] = []
    chosen = ""
    for number, line in enumerate(text.splitlines(), 1):
        if "#" in line:
            line = _COMMENT.sub(lambda match: match[1] or "", line)
        line = line.strip()
        unquoted = re.sub(r'"[^"]*"', "", line) if '"' in line else line
        chosen = chosen or next((s for s in "\t;, " if s in unquoted), "")
        separator = chosen or " "
        gap = r"\s" if separator == " " else separator
        cells = re.findall(rf'(?:"[^"]*"|[^{gap}])+', line)
        if keep_gaps and separator != " ":  # an empty cell would shift the ones after it
            cells = next(
                csv.reader([line.rstrip(separator)], delimiter=separator, skipinitialspace=True)
            )
        names = [name for cell in cells if (name := cell.strip().strip('"')) or keep_gaps]
        if any(names):
            found.append(Row(number, names, separator))
    return found


def is_typed_notation(table: list[Row]) -> bool:
    """Whether dashes join names (A-B B-C), as against being part of them (Baden-Baden Bonn)."""

    def is_plain_pair(names: list[str]) -> bool:
        return len(names) == 2 and not _LIST.match(names[0]) and not all(map(_LINK.search, names))

    return not any(is_plain_pair(row.names) for row in table) and any(
        _LINK.search(" ".join(row.names)) or _LIST.match(row.names[0]) for row in table[:1]
    )


def parse(text: str, table: list[Row], origin: str) -> Edges:
    """The edges in the rows of a file."""
    preamble = text.splitlines()[: table[0].number - 1 if table else None]
    edges = Edges(directed=any(map(_SAYS_DIRECTED.match, preamble)))
    counts = table[:2] if len(table) > 1 and all(map(_is_count, table[:2])) else []
    header = tuple(map(str.lower, table[0].names)) if table else ()
    is_backwards = header[::-1] in _HEADERS
    body = table[len(counts) + (header in _HEADERS or is_backwards) :]
    for row in body:
        if len(row.names) != 2:
            raise bad_line(origin, row.number, _not_an_edge(row))
        edges.add(*row.names[:: -1 if is_backwards else 1])
    if counts:
        edges.names = _declared_nodes(counts, body, origin)
    return edges


def _is_count(row: Row) -> bool:
    return len(row.names) == 1 and re.fullmatch(r"[0-9]{1,18}", row.names[0]) is not None


def _not_an_edge(row: Row) -> str:
    found = shorten(row.separator.join(row.names).replace("\t", " "), 60)
    if len(row.names) == 1:
        return (
            f'expected two nodes but found one ("{found}"). '
            f'Write an edge as "{found}{row.separator}B".'
        )
    return (
        f'expected two nodes but found {len(row.names)} ("{found}"). An edge list has two names '
        "a line: remove other columns, and put a name with spaces in double quotes."
    )


def _declared_nodes(counts: list[Row], body: list[Row], origin: str) -> set[str]:
    """Nodes 0 to V-1, after checking the edges against both count lines."""
    nodes, edges = (int(row.names[0]) for row in counts)
    if nodes > MOST_DECLARED_NODES:
        problem = f"{nodes:,} nodes is over the limit of {MOST_DECLARED_NODES:,}. Check this count."
        raise bad_line(origin, counts[0].number, problem)
    if edges != len(body):
        problem = (
            f"this line promises {count(edges, 'edge')} but the file has {len(body):,}. "
            "Correct the count, or delete both count lines."
        )
        raise bad_line(origin, counts[1].number, problem)
    names = set(map(str, range(nodes)))
    for row in body:
        for name in row.names:
            if name not in names:
                problem = (
                    f"line {counts[0].number} promises {count(nodes, 'node')}, numbered from 0, "
                    f'and "{shorten(name, 40)}" is not one of them. '
                    "Correct the name, or delete both count lines."
                )
                raise bad_line(origin, row.number, problem)
    return names
