"""Lines that say where one node leads.

rows         A B C
alternating  A B 4 C 2
pairs        A B,4 C,2  or  A: (B, 4) (C, 2)
colons       York: Leeds, Zoë Bay
links        Calc 1 -> Calc 2, Art
"""

import re

from graphgames.inputs.delimited_text import WHOLE_LINES, Sheet, is_numeric, read_sheet
from graphgames.inputs.edges import Edges
from graphgames.support.text import shorten

ARROW = re.compile(r"(?<![-–—−=])[-–—−=]++>|<[-–—−]+|[→←↔⟶⇒]")
TIME = re.compile(r"[0-9]+(:[0-5][0-9]){1,2}")
_SPACED_LINK = re.compile(r"(?<!\s)\s++([-–—−=]+>|[→⟶⇒]|[-–—−]+)\s+")
_COLON_LIST = re.compile(r'("[^"]*"|[^:"]+):(?!//)(.*)')
_NUMBER = r"-?[0-9]+(?:\.[0-9]+)?"
_NAME = r"[^\s,;:=()\[\]{}]++"
_HEAD = re.compile(rf"({_NAME})(?:\s*+(?::|-+>|→)\s*+|\s++|,\s*+|$)[\[{{]?")
_PAIR = re.compile(
    rf"""[\s,;]*+(?:\(\s*+['"]?([^,()'"]++)['"]?\s*+,\s*+({_NUMBER})\s*+\)
                 |({_NAME})(?:[,:=]|(\())({_NUMBER})(?(4)\))(?=[\s;\]}}]|,\s|$))""",
    re.VERBOSE,
)
# An amount may have a currency, a unit, a decimal comma or the form of a time: £4.50, 39 km, 1:30.
_AMOUNT = (
    r"[$€£¥]?-?\.?[0-9][0-9.,:/]{0,30}+(?: ?(?:[a-z]{1,8}|[$€£¥])(?: ?[0-9]{1,2} ?[a-z]{0,8})?)?"
)
_WEIGHT = re.compile(rf"(?<!\s)\s*+(\(\s*+{_AMOUNT}\s*+\)|\[{_AMOUNT}\]|[:=]\s*+{_AMOUNT})$")
_LOOSE_WEIGHT = re.compile(rf"(?<!\s)\s++{_AMOUNT}$")
_COMMA_IN_A_NUMBER = re.compile(r"([\s:=($€£¥][0-9]{1,9}),(?=[0-9]++(?!,))")
_CONJUNCTION = re.compile(r"(^| )(and|or|&) ", re.IGNORECASE)
_MERMAID = re.compile(r"(graph|flowchart) (TD|TB|BT|LR|RL);?")
Weights = dict[tuple[int, int], str]  # by row, and place in the row


def whole_lines(text: str, origin: str) -> Sheet:
    """Return a sheet in which each line is one cell, with its quotation marks kept."""
    sheet = read_sheet(re.sub('["“”]', "\1", text), origin, WHOLE_LINES)
    sheet.rows = [[row[0].replace("\1", '"')] for row in sheet.rows]
    return sheet


def read_rows(sheet: Sheet, edges: Edges, weights: Weights | None = None) -> None:
    """Add an edge from the first cell of each row to each of its others."""
    edges.kind, weights = "adjacency lists", weights or {}
    for i, (v, *others) in enumerate(sheet.rows):
        if not v:
            raise sheet.error(i, "its first cell is empty. Start each line with a node.")
        edges.names.add(v)
        edges.heads[v] = None
        for place, w in enumerate(others, 1):
            if w:
                edges.add(v, w, weight=weights.get((i, place)))


def is_symmetric(rows: list[list[str]]) -> bool:
    """Return whether each node has one row, and each edge is in the rows of both its ends."""
    lists = {v: set(others) for v, *others in rows}
    return len(lists) == len(rows) and all(v in lists.get(w, ()) for v in lists for w in lists[v])


def has_alternating_weights(rows: list[list[str]]) -> bool:
    if any(len(row) % 2 == 0 for row in rows) or all(len(row) < 5 for row in rows):
        return False
    heads, weights = {row[0] for row in rows}, {x for row in rows for x in row[2::2]}
    if len(heads) < len(rows) or not all(map(is_numeric, weights)):
        return False
    ends = heads | {row[1] for row in rows if row[1:]}
    later = {w for row in rows for w in row[3::2]}
    is_ragged = len(set(map(len, rows))) > 1
    if any(map(is_numeric, ends | later)):  # it shows only if some weights are no node's name
        return is_ragged and len(weights - heads) > 1 and ends | later <= heads
    return is_ragged or not ends.isdisjoint(later)


def read_alternating(sheet: Sheet, edges: Edges) -> None:
    edges.kind = "adjacency lists"
    for v, *others in sheet.rows:
        edges.names.add(v)
        edges.heads[v] = None
        for w, weight in zip(others[::2], others[1::2], strict=True):
            edges.add(v, w, weight=weight)
    listed = set(edges.pairs)
    edges.is_mirrored = all((w, v) in listed for v, w in listed)


def has_pairs(lines: Sheet) -> bool:
    """Return whether every line is a node and pairs, or most are a node and several pairs."""
    rows = [row for (line,) in lines.rows if (row := _split_pairs(line))]
    heads = {row[0] for row in rows}
    if not any(w in heads for row in rows for w in row[1::2]):
        return False
    with_several = sum(len(row) > 3 for row in rows)
    return len(rows) == len(lines.rows) or with_several > max(2, len(lines.rows) / 2)


def read_pairs(lines: Sheet, edges: Edges) -> None:
    for i, (line,) in enumerate(lines.rows):
        if not (row := _split_pairs(line)):
            raise lines.error(
                i,
                f'"{lines.text(i)}" is not a node and pairs of a neighbour and a weight, as the '
                "other lines are. Correct it, or start it with # to skip it.",
            )
        lines.rows[i] = row
    read_alternating(lines, edges)


def _split_pairs(line: str) -> list[str] | None:
    """Split "A B,4 C,2" into A, B, 4, C and 2. Return None for a line of any other form."""
    if not (head := _HEAD.match(line)):
        return None
    at, row = head.end(), [head[1]]
    while pair := _PAIR.match(line, at):
        at = pair.end()
        row += (pair[1].strip(), pair[2]) if pair[1] else (pair[3], pair[5])
    is_csv = "," in head[0] and "(" not in line
    return None if line[at:].strip(" \t,;]}") or is_csv else row


def has_colons(lines: Sheet) -> bool:
    """Return whether each line is like "A: B C", unlike "A-B: 5", "12:30,13:00" or "A,B,0:10"."""
    found = [match for (line,) in lines.rows if (match := _COLON_LIST.match(line))]
    if len(found) < len(lines.rows):
        return False
    are_weights = all(re.search(".[-–—−→].", m[1]) and _starts_with_weight(m[2]) for m in found)
    are_in_names = all(m[2][:1].strip() and ":" in m[2] for m in found)
    cells = (re.split(r"[\s,;]+", line) for (line,) in lines.rows)
    are_times = all(
        len(row) > 2 and TIME.fullmatch(row[-1]) and ":" not in "".join(row[:-1]) for row in cells
    )
    return not (are_weights or are_in_names or are_times)


def _starts_with_weight(text: str) -> bool:
    return _is_amount(text) or bool(re.match(r"\s*-?[0-9.]+[\s,;]+\S+[-–—−→]", text))


def _is_amount(text: str) -> bool:
    return is_numeric(text) or bool(re.fullmatch(_AMOUNT, text.strip()))


def read_colons(lines: Sheet, edges: Edges) -> None:
    how = 'give each node\'s list a line of its own, as in "A: B C".'
    parts = []
    for i, (line,) in enumerate(lines.rows):
        if not (part := _COLON_LIST.match(f"{line}:" if line.isalnum() else line)):
            raise lines.error(i, how)
        parts.append(part)
    sign = next((s for s in ";,\t" if any(s in part[2].strip() for part in parts)), " ")
    for i, part in enumerate(parts):
        rest = read_sheet(part[2].strip().strip("[]{}"), lines.origin, sign).rows
        lines.rows[i] = [part[1].strip().strip('"'), *(rest[0] if rest else ())]
    weights = _take_weights(lines.rows)
    for i, row in enumerate(lines.rows):
        if any(":" in name for name in row[1:]) and '"' not in parts[i][2]:
            raise lines.error(i, how)
    _warn_of_conjunctions(lines.rows, [part[2] for part in parts], edges)
    read_rows(lines, edges, weights)


def has_spaced_links(lines: Sheet) -> bool:
    """Return whether spaced dashes or arrows join whole phrases, unlike those in "A - B  B - C"."""
    split = [_SPACED_LINK.split(line) for (line,) in lines.rows]
    is_run_on = any(re.search(r"[\s,;]", middle) for parts in split for middle in parts[2:-1:2])
    is_tight = any(ARROW.search(name) for parts in split for name in parts[::2])
    has_cells = any(re.search("[,;\t]", parts[0]) for parts in split)
    linked = sum(len(parts) > 1 for parts in split)
    return 2 * linked >= len(split) and not (is_run_on or is_tight or has_cells)


def read_links(lines: Sheet, edges: Edges, directed: bool | None) -> None:
    """Read lines such as "A -> B -> C, D": a chain of names, whose last leads to a list."""
    if _MERMAID.fullmatch(lines.rows[0][0]):  # it would become a lone node
        lines.drop(1)
    rows, chain_lengths, are_arrows = [], [], set()
    for i, (line,) in enumerate(lines.rows):
        *parts, last = _SPACED_LINK.split(line.rstrip(";"))
        are_arrows |= {bool(ARROW.search(link)) for link in parts[1::2]}
        if len(are_arrows) > 1 and directed is None:
            raise lines.error(
                i, "some edges have a direction and some have none. Use one kind of link."
            )
        chain = [name.strip().strip('"') for name in parts[::2]]
        if parts and not is_numeric(parts[0]):  # among words, 97,5 is one number
            last = _COMMA_IN_A_NUMBER.sub("\\1\1", last)
        listed = read_sheet(last, lines.origin, ",").rows
        names = chain + [cell.replace("\1", ",") for row in listed[:1] for cell in row]
        rows.append([name for name in names if name] or [""])
        chain_lengths.append(max(len(chain), 1))
    weights = _take_weights(rows)
    _check_last_names(rows, lines)
    _warn_of_conjunctions(rows, [line for (line,) in lines.rows], edges)
    if max(chain_lengths, default=0) > 1 and is_symmetric(rows):  # a textbook's linked lists
        lines.rows, edges.is_mirrored = rows, True
        read_rows(lines, edges, weights)
        return
    edges.kind, edges.directed = "an edge on each line", True in are_arrows
    for i, (row, length) in enumerate(zip(rows, chain_lengths, strict=True)):
        edges.names.update(filter(None, row))
        for place, w in enumerate(row[1:], 1):
            edges.add(row[min(place, length) - 1], w, weight=weights.get((i, place)))


def _check_last_names(rows: list[list[str]], lines: Sheet) -> None:
    """Refuse an unquoted last name that may hold a weight, or be several names."""
    heads = {row[0] for row in rows}
    are_single_words = not any(" " in head for head in heads)
    for i, (*_, last) in enumerate(rows):
        if '"' in lines.rows[i][0]:
            continue
        if last not in heads and re.search(rf"[:=] {_AMOUNT}$", last):
            raise lines.error(
                i,
                f'"{shorten(last, 40)}" seems to end in a weight, but not every edge has one. '
                "Give each a weight, or if that is a name, put it in double quotes.",
            )
        if are_single_words and " " in last and heads & {*last.split()}:
            raise lines.error(
                i,
                f'"{shorten(last, 40)}" could be one node or several. '
                "Put it in double quotes, or commas between them.",
            )


def _warn_of_conjunctions(rows: list[list[str]], lines: list[str], edges: Edges) -> None:
    """Warn of "A: B, C and D", unless "C and D" is in quotes or has a line of its own."""
    heads = {row[0] for row in rows}
    for row, line in zip(rows, lines, strict=True):
        for name in row[1:]:
            if _CONJUNCTION.search(name) and name not in heads and f'"{name}"' not in line:
                edges.warn(
                    f'"{shorten(name, 40)}" was taken for one node. If it is, put it in double '
                    "quotes; if not, put only commas between the names."
                )
                return


def _take_weights(rows: list[list[str]]) -> Weights:
    """Remove the weights from the rows and return them, if every neighbour has one.

    "B(3)" and "B: 3" hold a weight. So does "B 3", if some neighbour is known to be a node
    without its number, and none starts a line with it.
    """
    heads = {row[0] for row in rows}
    # "A - B, 3" has been split at its comma.
    if all([*map(_is_amount, row)] == [False, False, True] for row in rows):
        return {(i, 1): row.pop() for i, row in enumerate(rows)}
    others = [name for row in rows for name in row[1:]]
    bare = {name: _WEIGHT.sub("", name) for name in others}
    if all(name == rest for name, rest in bare.items()):
        bare = {name: _LOOSE_WEIGHT.sub("", name) for name in others}
        if heads.isdisjoint(bare.values()):
            return {}
    have_weights = all(rest and name != rest for name, rest in bare.items())
    if not have_weights or not heads.isdisjoint(others):
        return {}
    weights = {}
    for i, row in enumerate(rows):
        for place, name in enumerate(row[1:], 1):
            row[place], weights[i, place] = bare[name], name[len(bare[name]) :].strip(" \t()[]:=")
    return weights
