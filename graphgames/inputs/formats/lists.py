"""Lines that say where one node leads: "A: B C", and "Calc 1 -> Calc 2, Statistics"."""

import re

from graphgames.inputs.delimited_text import WHOLE_LINES, Sheet, is_numeric, read_sheet
from graphgames.inputs.edges import Edges
from graphgames.support.text import shorten

ARROW = re.compile(r"(?<![-–—−=])[-–—−=]++>|<[-–—−]+|[→←↔⟶⇒]")
_SPACED_LINK = re.compile(r"(?<!\s)\s++([-–—−=]+>|[→⟶⇒]|[-–—−]+)\s+")
_LISTED = re.compile(r'("[^"]*"|[^:"]+):(?!//)(.*)')
# An amount may have a currency, a unit, a decimal comma or the form of a time: £4.50, 39 km, 1:30.
_AMOUNT = (
    r"[$€£¥]?-?\.?[0-9][0-9.,:/]{0,30}+(?: ?(?:[a-z]{1,8}|[$€£¥])(?: ?[0-9]{1,2} ?[a-z]{0,8})?)?"
)
_WEIGHT = re.compile(rf"(?<!\s)\s*+(\(\s*+{_AMOUNT}\s*+\)|\[{_AMOUNT}\]|[:=]\s*+{_AMOUNT})$")
_LOOSE_WEIGHT = re.compile(rf"(?<!\s)\s++{_AMOUNT}$")
_COMMA_IN_A_NUMBER = re.compile(r"([\s:=($€£¥][0-9]{1,9}),(?=[0-9]++(?!,))")
TIME = re.compile(r"[0-9]+(:[0-5][0-9]){1,2}")
_CONJUNCTION = re.compile(r"(^| )(and|or|&) ", re.IGNORECASE)
_MERMAID = re.compile(r"(graph|flowchart) (TD|TB|BT|LR|RL);?")
Weights = dict[tuple[int, int], str]  # by row, and place in the row


def whole_lines(text: str, origin: str) -> Sheet:
    """Each row is one cell, with its quotation marks kept."""
    sheet = read_sheet(re.sub('["“”]', "\1", text), origin, WHOLE_LINES)
    sheet.rows = [[row[0].replace("\1", '"')] for row in sheet.rows]
    return sheet


def by_rows(sheet: Sheet, edges: Edges, weights: Weights | None = None) -> Edges:
    edges.kind = "adjacency lists"
    for i, (v, *others) in enumerate(sheet.rows):
        if not v:
            raise sheet.fault(i, "its first cell is empty. Start each line with a node.")
        edges.names.add(v)
        edges.heads[v] = None
        for place, w in enumerate(others, 1):
            if w:
                edges.add(v, w, weight=(weights or {}).get((i, place)))
    return edges


def lists_back(rows: list[list[str]]) -> bool:
    """Whether each node has one row, and each edge is in the rows of both its ends."""
    lists = {v: set(others) for v, *others in rows}
    return len(lists) == len(rows) and all(v in lists.get(w, ()) for v in lists for w in lists[v])


def has_colons(lines: Sheet) -> bool:
    """As in "A: B C", and not as in "12:30,13:00", "A-B: 5" or "A,B,0:10"."""
    found = [_LISTED.match(line) for (line,) in lines.rows]
    is_weighted = all(
        m and re.search(".[-–—−→].", m[1]) and _starts_with_number(m[2]) for m in found
    )
    is_in_names = all(m and m[2][:1].strip() and ":" in m[2] for m in found)
    cells = (re.split(r"[\s,;]+", line) for (line,) in lines.rows)
    is_timed = all(
        len(row) > 2 and TIME.fullmatch(row[-1]) and ":" not in "".join(row[:-1]) for row in cells
    )
    return all(found) and not (is_weighted or is_in_names or is_timed)


def _is_amount(text: str) -> bool:
    return is_numeric(text) or bool(re.fullmatch(_AMOUNT, text.strip()))


def _starts_with_number(text: str) -> bool:
    return _is_amount(text) or bool(re.match(r"\s*-?[0-9.]+[\s,;]+\S+[-–—−→]", text))


def by_colons(lines: Sheet, edges: Edges) -> Edges:
    parts = [match for (line,) in lines.rows if (match := _LISTED.match(line))]
    sign = next((s for s in ";,\t" if any(s in part[2].strip() for part in parts)), " ")
    for i, part in enumerate(parts):
        rest = read_sheet(part[2].strip().strip("[]{}"), lines.origin, sign).rows
        lines.rows[i] = [part[1].strip().strip('"'), *(rest[0] if rest else ())]
    weights = _take_weights(lines.rows)
    for i, row in enumerate(lines.rows):
        if any(":" in name for name in row[1:]) and '"' not in parts[i][2]:
            raise lines.fault(i, 'give each node\'s list a line of its own, as in "A: B C".')
    _doubt_conjunctions(lines.rows, [part[2] for part in parts], edges)
    return by_rows(lines, edges, weights)


def has_spaced_links(lines: Sheet) -> bool:
    """Whether a link with a space on each side joins whole phrases. "A - B  B - C" is not so."""
    split = [_SPACED_LINK.split(line) for (line,) in lines.rows]
    is_run_on = any(re.search(r"[\s,;]", middle) for parts in split for middle in parts[2:-1:2])
    is_tight = any(ARROW.search(name) for parts in split for name in parts[::2])
    has_cells = any(re.search("[,;\t]", parts[0]) for parts in split)
    linked = sum(len(parts) > 1 for parts in split)
    return 2 * linked >= len(split) > 0 and not (is_run_on or is_tight or has_cells)


def by_links(lines: Sheet, edges: Edges, directed: bool | None) -> Edges:
    if _MERMAID.fullmatch(lines.rows[0][0]):
        lines.drop(1)
    rows, ends, ways = [], [], set()
    for i, (line,) in enumerate(lines.rows):
        *parts, last = _SPACED_LINK.split(line.rstrip(";"))
        ways |= {bool(ARROW.search(link)) for link in parts[1::2]}
        if len(ways) > 1 and directed is None:
            raise lines.fault(
                i, "some edges have a direction and some have none. Use one kind of link."
            )
        names = [name.strip().strip('"') for name in parts[::2]]
        is_of_words = not is_numeric(parts[0]) if parts else False
        last = _COMMA_IN_A_NUMBER.sub("\\1\1", last) if is_of_words else last
        listed = read_sheet(last, lines.origin, ",").rows
        rows.append(names + [cell.replace("\1", ",") for row in listed[:1] for cell in row])
        ends.append(max(len(names), 1))
    rows = [[name for name in row if name] or [""] for row in rows]
    weights = _take_weights(rows)
    heads = {row[0] for row in rows}
    for i, row in enumerate(rows):
        is_in_doubt = row[-1] not in heads and '"' not in lines.rows[i][0]
        if is_in_doubt and re.search(rf"[:=] {_AMOUNT}$", row[-1]):
            raise lines.fault(
                i,
                f'"{shorten(row[-1], 40)}" seems to end in a weight, but not every edge has one. '
                "Give each a weight, or if that is a name, put it in double quotes.",
            )
    for i, row in enumerate(rows if all(" " not in head for head in heads) else ()):
        if " " in row[-1] and heads & {*row[-1].split()} and '"' not in lines.rows[i][0]:
            raise lines.fault(
                i,
                f'"{shorten(row[-1], 40)}" could be one node or several. '
                "Put it in double quotes, or commas between them.",
            )
    _doubt_conjunctions(rows, [line for (line,) in lines.rows], edges)
    if max(ends, default=0) > 1 and lists_back(rows):  # linked lists, as a textbook draws them
        lines.rows, edges.is_mirrored = rows, True
        return by_rows(lines, edges, weights)
    edges.kind, edges.directed = "an edge on each line", True in ways
    for i, (row, end) in enumerate(zip(rows, ends, strict=True)):
        edges.names.update(filter(None, row))
        for place, w in enumerate(row[1:], 1):
            edges.add(row[min(place, end) - 1], w, weight=weights.get((i, place)))
    return edges


def _doubt_conjunctions(rows: list[list[str]], lines: list[str], edges: Edges) -> None:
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
    """Off "B(3)" and "B: 3"; and off "B 3", if B is a node by itself and "B 3" starts no line."""
    weights: Weights = {}
    heads = {row[0] for row in rows if row}
    for i, row in enumerate(rows):  # "A - B, 3" has been split at its comma
        if list(map(_is_amount, row)) == [False, False, True]:
            weights[i, 1] = row[2]
    if len(weights) == len(rows) and heads.isdisjoint(weights.values()):
        for row in rows:
            del row[2]
        return weights
    others = [name for row in rows for name in row[1:]]
    bare = {name: _WEIGHT.sub("", name) for name in others}
    if all(name == rest for name, rest in bare.items()):
        bare = {name: _LOOSE_WEIGHT.sub("", name) for name in others}
        if heads.isdisjoint(bare.values()):
            return {}
    has_weights = all(rest and name != rest for name, rest in bare.items())
    if not heads.isdisjoint(others) or not has_weights:
        return {}
    weights = {}
    for i, row in enumerate(rows):
        for place, name in enumerate(row[1:], 1):
            row[place], weights[i, place] = bare[name], name[len(bare[name]) :].strip(" \t()[]:=")
    return weights
