"""Turning a grid written with other signs into one of #, dots, terrain costs and marked ends."""

import re
from collections import Counter

from graphgames.support.errors import InputError
from graphgames.support.options import option

WALLS, FLOORS, TERRAIN = "#@%█X", " .-", "23456789"
ENDS = {"start": "SPA", "goal": "GEBF"}
_MARKS = {case for sign in "".join(ENDS.values()) for case in (sign, sign.lower())}
MOVING_AI = re.compile(r"\s*type \w+\s+(?:(?:height|width) +\d+\s+){2}map *$", re.MULTILINE)
_MOVING_AI_SIGNS = str.maketrans("GS@OTW", "..####")  # ground and swamp; outside, trees and water


def from_moving_ai(lines: list[str]) -> list[str]:
    """Its header becomes blank lines, so that the others keep their numbers."""
    if not (header := MOVING_AI.match("\n".join(lines[:20]))):
        return lines
    top = header[0].count("\n") + 1
    rows = [line.translate(_MOVING_AI_SIGNS) for line in lines[top:]]
    promised, found = re.findall(r"height +(\d+)", header[0]), sum(bool(r.strip()) for r in rows)
    if promised != [str(found)]:
        raise InputError(
            f"Its header promises {''.join(promised)[:12]} rows, but it has {found:,}. "
            "Correct the height, if nothing is missing."
        )
    return [""] * top + rows


def unseparated(rows: list[str]) -> list[str]:
    """Without the spaces, commas or tabs between cells, and the brackets of a Python list."""
    if all("[" in row or not row.strip("] ") for row in rows):
        bare = (re.sub(r"""^\w+ *=|[][ '"]""", "", row).rstrip(",") for row in rows)
        rows = [row for row in bare if row] or rows
    for sign in ",;\t":  # a spreadsheet
        is_in_each = all(sign in row for row in rows)
        if is_in_each and all(len(cell.strip()) < 2 for row in rows for cell in row.split(sign)):
            cells = ["".join(cell.strip() or " " for cell in row.split(sign)) for row in rows]
            return [row.rstrip() or " " for row in cells]
    rows = [row.rstrip() for row in rows]
    if rows and len(rows[0]) > 2 and all(set(row[1::2]) == {" "} for row in rows):
        are_digits = all(row[::2].isalnum() and re.search("[01]", row) for row in rows)
        if len(rows) > 2 or are_digits:
            return [row[::2] for row in rows]
    return rows or [""]


def standard(rows: list[str], given: object) -> list[str]:
    signs = set().union(*rows)
    wall = (_wall_among_digits(signs) or _outer_wall(rows, signs)) if given is None else str(given)
    if wall is not None and len(wall) != 1:
        raise InputError(f'wall is {given!r}. Give one character, such as "#" or "0".')
    new = {} if wall is None else dict.fromkeys(WALLS, "") | {wall: "#"}
    known = set(FLOORS + TERRAIN) | _MARKS | set(WALLS if wall is None else wall)
    others = signs - known
    has_wall = wall is not None or not signs.isdisjoint(WALLS)
    if len(others) == 1 and has_wall and signs.isdisjoint(FLOORS):
        new[others.pop()] = "."
    new |= dict.fromkeys(others & {"0", "1"}, ".")
    if stray := [sign for sign in signs if new.get(sign) == ""]:
        raise InputError(
            f'"{min(stray)}" is neither the wall, "{wall}", nor floor. Replace it with one of them.'
        )
    table = str.maketrans({sign: to for sign, to in new.items() if to})
    return [row.translate(table) for row in rows]


def _outer_wall(rows: list[str], signs: set[str]) -> str | None:
    """If the maze has none of the usual walls, return + or the sign that is drawn round it."""
    if not signs.isdisjoint(WALLS):
        return None
    if "+" in signs or len(rows) < 3:
        return "+" if "+" in signs else None
    rim = [*rows[0], *rows[-1], *(sign for row in rows[1:-1] for sign in row[:1] + row[-1:])]
    sign, times = Counter(rim).most_common(1)[0]
    is_unknown = sign not in FLOORS + TERRAIN + "01" and sign not in _MARKS
    return sign if is_unknown and times >= len(rim) - 2 else None  # it may have two doors


def _wall_among_digits(signs: set[str]) -> str | None:
    """Among 0 and 1 it is 1. With other digits and no 0, they are all costs."""
    if not signs.isdisjoint(WALLS) or signs.isdisjoint("01"):
        return None
    if signs.isdisjoint(TERRAIN) and not signs >= {"0", "."}:
        return "1"
    if "0" in signs:
        raise InputError(
            "It is not clear which digit is the wall. Mark the ends S and G, and pass "
            f"{option('wall', '1')} or {option('wall', '0')}. Any digit from 2 up is a cost."
        )
    return None
