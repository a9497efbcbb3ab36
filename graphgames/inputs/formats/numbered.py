"""DIMACS, Pajek and Matrix Market, which number their nodes from 1.

networkx has no DIMACS reader, and it takes a Pajek file with an empty *arcs section as directed.
SciPy reads Matrix Market, but it is too big an install for one small format.
"""

import re
from collections.abc import Callable, Iterator
from typing import Any

from graphgames.inputs.delimited_text import Sheet, is_numeric, parse_number, plain_text, read_sheet
from graphgames.inputs.edges import Edges, Written, bad_line, numbered_nodes
from graphgames.support.errors import InputError, option
from graphgames.support.text import count, shorten

_BANNER = re.compile(
    r".*?(coordinate|array)\s+([\w-]+)\s+(general|symmetric|skew-symmetric|hermitian)", re.I
)
# How each symmetry gives the entry (j, i) from the entry (i, j).
_MIRRORS: dict[str, Callable[[Any], Any]] = {
    "symmetric": lambda value: value,
    "skew-symmetric": lambda value: -value,
    "hermitian": lambda value: value.conjugate(),
}


def _lines(text: str, comment: str) -> Iterator[tuple[int, list[str]]]:
    """Yield the number and the words of each line that is not empty or a comment."""
    for number, line in enumerate(plain_text(text).split("\n"), 1):
        words = re.findall(r'"[^"]*"|\S+', line) if '"' in line else line.split()
        if words and not re.match(comment, words[0]):
            yield number, words


def _nodes(words: list[str], least: int, edges: Edges, origin: str, line: int) -> list[str]:
    """Return the nodes that the words number, checking that they were declared."""
    names = [word.lstrip("0") for word in words]
    if len(names) < least:
        raise bad_line(origin, line, "expected the numbers of two nodes. Add the missing one.")
    for word, name in zip(words, names, strict=True):
        if name not in edges.names:
            problem = (
                f'"{shorten(word, 30)}" is not one of the {len(edges.names):,} nodes declared above'
            )
            raise bad_line(origin, line, f"{problem}, numbered from 1. Correct it, or the count.")
    return names


def _weight(words: list[str]) -> dict[str, str]:
    """Return the weight that follows an edge, if any. Pajek may go straight on to its style."""
    return {"weight": words[0]} if words and (is_numeric(words[0]) or words[0][0].isdigit()) else {}


def dimacs(text: str, origin: str) -> Edges:
    edges, promise = Edges(kind="DIMACS", is_numbered=True), None
    found: dict[str, list[Written]] = {"a": [], "e": []}
    for number, (letter, *words) in _lines(text, r"[cCnNvVxXdD]$|[#%]|[cC]\W"):
        letter = letter.lower()
        if letter == "p" and len(words) >= 3 and promise is None:
            edges.names, promise = numbered_nodes(words[1], 1, origin, number), (number, words[2])
        elif letter in found and promise:
            v, w = _nodes(words[:2], 2, edges, origin, number)
            found[letter].append((v, w, _weight(words[2:])))
        else:
            problem = 'DIMACS has one line "p edge 3 2", and then edges as "e 1 2" or "a 1 2".'
            raise bad_line(origin, number, f"{problem} Start a comment with c.")
    if promise is None:
        raise InputError(
            f'{origin} has no line "p edge V E". If it is not DIMACS, pass {option("format")}.'
        )
    size = len(found["a"]) + len(found["e"])
    if parse_number(promise[1]) not in (size, 2 * size, size / 2):  # some count each edge both ways
        problem = f"this line promises {shorten(promise[1], 20)} edges but the file has {size:,}."
        raise bad_line(origin, promise[0], f"{problem} Correct the count, if nothing is missing.")
    edges.add_mixed(found["a"], found["e"])
    return edges


def pajek(text: str, origin: str) -> Edges:
    edges, section, row = Edges(kind="Pajek", is_numbered=True), "", 0
    found: dict[str, list[Written]] = {"*arcs": [], "*edges": []}
    for number, words in _lines(text, r"[%#]|/\*"):
        if words[0].startswith("*"):
            if words[0].lower() in ("*partition", "*vector", "*permutation") or (
                edges.names and words[0].lower() in ("*network", "*vertices")
            ):
                edges.notes.append(
                    f"What follows the first network, from line {number}, was skipped."
                )
                break
            section, row = words[0].lower(), 0
            if section == "*vertices":
                edges.names = numbered_nodes("".join(words[1:2]), 1, origin, number)
        elif section == "*vertices":
            (name,) = _nodes(words[:1], 1, edges, origin, number)
            edges.labels[name] = "".join(words[1:2]).strip('"')
            edges.place(name, words[2:4], is_y_down=True)
        elif section in found:
            v, w = _nodes(words[:2], 2, edges, origin, number)
            found[section].append((v, w, _weight(words[2:])))
        elif section in ("*arcslist", "*edgeslist"):
            v, *others = _nodes(words, 1, edges, origin, number)
            found[section.removesuffix("list")] += ((v, w, {}) for w in others)
        elif section == "*matrix" and len(words) == len(edges.names) > row:
            row += 1
            cells = ((c, x) for c, x in enumerate(words, 1) if parse_number(x) != 0)
            found["*arcs"] += [
                (str(row), str(c), _weight([x] if x != "1" else [])) for c, x in cells
            ]
        else:
            problem = 'Pajek has "*Vertices n", and then "*Edges", "*Arcs" or a square "*Matrix".'
            raise bad_line(origin, number, f"{problem} Start a comment with %.")
    if not section:
        raise InputError(
            f'{origin} has no line "*Vertices n". If it is not Pajek, pass {option("format")}.'
        )
    edges.add_mixed(found["*arcs"], found["*edges"])
    return edges


def matrix_market(text: str, origin: str) -> Edges:
    """Read a square matrix, in which each entry is an edge from its row to its column."""
    if not (banner := _BANNER.match(text.lstrip())):
        example = "%%MatrixMarket matrix coordinate real general"
        problem = (
            f'this is not a Matrix Market header. Start the file with one such as "{example}".'
        )
        raise bad_line(origin, 1, problem)
    layout, field, symmetry = (word.lower() for word in banner.groups())
    sheet, is_array = read_sheet(text, origin), layout == "array"
    edges = Edges(kind="Matrix Market", directed=symmetry != "symmetric", is_numbered=True)
    edges.names = _declared_rows(sheet, "7 7" if is_array else "7 7 12")
    if is_array:
        pairs = _array_places(sheet, len(edges.names), symmetry)
    else:
        pairs = _coordinates(sheet, edges.names)
    values = [_value(sheet, row, 0 if is_array else 2, field) for row in range(1, len(sheet.rows))]
    entries = [*zip(pairs, values, strict=True)]
    if symmetry != "general" and (is_array or edges.directed):
        mirror, edges.is_mirrored = _MIRRORS[symmetry], True
        entries += [((w, v), mirror(value)) for (v, w), value in entries if v != w]
    if is_array:
        entries = [entry for entry in entries if entry[1] != 0]
        entries.sort(key=lambda entry: [*map(int, entry[0])])
    edges.add_pairs(pair for pair, _ in entries)
    if field != "pattern" or symmetry == "skew-symmetric":
        edges.columns["weight"] = [value for _, value in entries]
    return edges


def _declared_rows(sheet: Sheet, example: str) -> set[str]:
    """Return a node for each row that the line of sizes promises."""
    if not sheet.rows or len(sheet.rows[0]) != len(example.split()):
        raise InputError(f'{sheet.origin} has no size. Add a line such as "{example}" to its top.')
    rows, columns = sheet.rows[0][:2]
    names = numbered_nodes(rows, 1, sheet.origin, sheet.lines[0])
    if parse_number(columns) != len(names):
        shape = f"{shorten(rows, 20)} by {shorten(columns, 20)}"
        raise sheet.error(0, f"the matrix is {shape}. Give each node a row and a column.")
    return names


def _array_places(sheet: Sheet, size: int, symmetry: str) -> list[tuple[str, str]]:
    """List the places of an array's values, which go down each column. A symmetry omits half."""
    skipped = int(symmetry == "skew-symmetric")  # its diagonal is all 0
    is_whole = symmetry == "general"
    _check_count(sheet, size**2 if is_whole else size * (size + 1) // 2 - skipped * size)
    nodes = [str(i + 1) for i in range(size)]
    return [(v, w) for j, w in enumerate(nodes) for v in nodes[0 if is_whole else j + skipped :]]


def _coordinates(sheet: Sheet, names: set[str]) -> list[tuple[str, str]]:
    _check_count(sheet, parse_number(sheet.rows[0][2]))
    for i, row in enumerate(sheet.rows[1:], 1):
        if len(row) < 2 or not names.issuperset(row[:2]):
            problem = f"expected a row and a column, from 1 to {len(names)}. Correct them."
            raise sheet.error(i, problem)
    return [(row[0], row[1]) for row in sheet.rows[1:]]


def _check_count(sheet: Sheet, promised: float | None) -> None:
    if promised != (found := len(sheet.rows) - 1):
        problem = f"this size does not fit the {count(found, 'entry', 'entries')} below it."
        raise sheet.error(0, f"{problem} Correct it, and give each entry a line of its own.")


def _value(sheet: Sheet, row: int, column: int, field: str) -> Any:
    if field == "pattern":
        return 1
    cells = sheet.rows[row][column:]
    try:
        if field == "complex":
            return complex(float(cells[0]), float(cells[1]))
        return int(cells[0]) if cells[0].lstrip("+-").isdecimal() else float(cells[0])
    except (ValueError, IndexError):
        problem = f'"{sheet.text(row)}" has no {field} value, as the header promises. Correct it.'
        raise sheet.error(row, problem) from None
