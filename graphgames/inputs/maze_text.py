"""Reading a maze from a grid of characters, or from a drawing with thin walls."""

import os
import re
import textwrap
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

from graphgames.algorithms.mazes import Cell
from graphgames.inputs.files import read_text
from graphgames.inputs.mazes import MOST_CELLS, Maze, Plan, Wall, check_size
from graphgames.support.errors import InputError, check_switch, option, whole
from graphgames.support.text import brief, shorten

_PLAIN = str.maketrans("\u00a0–—−", " ---")
_SIZE = re.compile(r" *[0-9]{1,4}([ \t,;x×]{1,9}[0-9]{1,4})?[ \t,;]*+")
_HOW = "Draw walls with #, @ or %, floor with spaces, dots or dashes, the start S and the goal G."

WALLS, FLOORS, TERRAIN = "#@%█X", " .-", "23456789"
ENDS = {"start": "SPA", "goal": "GEBF"}
_MARKS = {case for sign in "".join(ENDS.values()) for case in (sign, sign.lower())}
MOVING_AI = re.compile(r"\s*type \w+\s+(?:(?:height|width) +\d+\s+){2}map *$", re.MULTILINE)
_MOVING_AI_SIGNS = str.maketrans("GS@OTW", "..####")  # ground and swamp; outside, trees and water


def maze(
    text: str,
    *,
    start: Cell | None = None,
    goal: Cell | None = None,
    wall: str | None = None,
    diagonal: bool = False,
) -> Maze:
    """Make a maze from its picture. With no start or goal, it runs from corner to corner.

    A digit is what it costs to enter its cell. A diagonal move costs √2 times as much.

    >>> maze("S.#\\n#.G").goal
    (1, 2)
    """
    if not isinstance(text, str):
        raise InputError(f"Expected the text of a maze, but got {brief(text)}. {_HOW}")
    check_switch(diagonal, "diagonal")
    lines = textwrap.dedent("\n".join(text.translate(_PLAIN).splitlines())).split("\n")
    lines = _from_moving_ai(lines)
    numbers = [n for n, line in enumerate(lines, 1) if line.strip()]
    if not numbers:
        raise InputError(f"The maze is empty. {_HOW}")
    first = numbers[0]
    rows = lines[first - 1 : numbers[-1]]
    skipped = _size_lines(rows, first)
    rows, first = rows[skipped:], first + skipped
    if wall is None and _has_thin_walls(rows):
        plan, walls = _thin([row.rstrip() for row in rows], first)
    else:
        plan, walls = _grid(_in_standard_signs(_without_separators(rows), wall), first)
    for role, cell in (("start", start), ("goal", goal)):
        if cell is not None:
            plan = plan._replace(**{role: _open_cell(cell, role, plan, walls)})  # type: ignore[arg-type]
    return Maze(plan._replace(diagonal=diagonal), walls)


def read_maze(
    path: str | os.PathLike[str],
    *,
    start: Cell | None = None,
    goal: Cell | None = None,
    wall: str | None = None,
    diagonal: bool = False,
) -> Maze:
    """Read a maze from a file, as `maze` does from text."""
    text = read_text(path)
    return maze_in(text, Path(path).name, start=start, goal=goal, wall=wall, diagonal=diagonal)


def maze_in(text: str, origin: str, **options: Any) -> Maze:
    """Make a maze from a file's text, and name the file in any error and in the caption."""
    try:
        found = maze(text, **options)
    except InputError as error:
        raise InputError(f"{origin}: {error}") from None
    kind = "a drawing with thin walls" if found._plan.is_thin else "a grid of characters"
    found.graph.graph["read"] = f"{origin} was read as {kind}."
    return found


def is_plainly_a_maze(text: str) -> bool:
    """Return whether text is a maze, and not a graph. A grid of 0 and 1 could be a matrix."""
    try:
        found = maze(text)
    except InputError:
        return False
    has_marks = re.search("[A-Za-z]", text) or not re.search("[0-9]", text)
    is_a_grid = found._plan.rows > 1 and (found._walls or found._plan.terrain or "." in text)
    return bool(MOVING_AI.match(text) or (has_marks and is_a_grid))


def as_cell(word: str) -> Any:
    """Convert "3,4", as typed in a shell, to (3, 4). Return any other text as it is."""
    found = re.fullmatch(r"\W*([0-9]{1,9})\W+([0-9]{1,9})\W*", word)
    return (int(found[1]), int(found[2])) if found else word


def _size_lines(rows: list[str], first: int) -> int:
    """Return how many lines at the top only give the maze's size, as "5 7" does."""
    for skipped in (1, 2):
        top, body = rows[:skipped], rows[skipped:]
        if len(body) < 2 or not all(_SIZE.fullmatch(line) for line in top):
            break
        sizes = {int(size) for line in top for size in re.findall("[0-9]+", line)}
        if sizes == {len(body), max(map(len, _without_separators(body)))}:
            return skipped
        has_a_pair = not all(line.strip().isdigit() for line in top)
        if has_a_pair and not re.search("[0-9]", "".join(body)):
            raise InputError(
                f'Line {first + skipped - 1}, "{top[-1].strip()}", is neither a row of the maze '
                "nor its size. Delete it, and mark the start S and the goal G in the maze."
            )
    return 0


def _open_cell(cell: Any, role: str, plan: Plan, walls: set[Wall]) -> Cell:
    if not (isinstance(cell, tuple | list) and len(cell) == 2):
        raise InputError(f"The {role} is {brief(cell)}. Give its (row, column), counted from 0.")
    row = whole(cell[0], f"The {role}'s row", 0, plan.rows - 1)
    column = whole(cell[1], f"The {role}'s column", 0, plan.columns - 1)
    if ((row, column),) in walls:
        raise InputError(
            f"The {role}, {(row, column)}, is in a wall. Give an open cell, with its row first."
        )
    return row, column


def _grid(rows: list[str], first: int) -> tuple[Plan, set[Wall]]:
    """Read a maze in which each character is a cell. `first` is the number of its first line."""
    width = max(map(len, rows))
    check_size(len(rows), width)
    has_spaces = any(" " in row for row in rows)
    must_be_even = not has_spaces and any(re.search("[-.2-9]", row) for row in rows)
    for r, row in enumerate(rows):
        if not row or (len(row) < width and must_be_even):
            raise InputError(
                f"Line {first + r} has {len(row)} characters, but the longest has {width}. "
                "Make every row of the maze as long as the others."
            )
    signs = {(r, c): sign for r, row in enumerate(rows) for c, sign in enumerate(row.ljust(width))}
    is_open = [cell for cell, sign in signs.items() if sign not in WALLS]
    marks = {cell: signs[cell] for cell in is_open if signs[cell] not in FLOORS + TERRAIN}
    dots = [cell for cell in is_open if signs[cell] == "."]
    has_goal = not {mark.upper() for mark in marks.values()}.isdisjoint(ENDS["goal"])
    if len(dots) == 1 and has_spaces and not has_goal:
        marks[dots[0]] = "G"  # as in Pacman's layouts
    rim = [(r, c) for r, c in is_open if r in (0, len(rows) - 1) or c in (0, width - 1)]
    places = {(r, c): f"line {first + r}, character {c + 1}" for r, c in marks}
    terrain = {cell: int(signs[cell]) for cell in is_open if signs[cell] in TERRAIN}
    plan = Plan(len(rows), width, False, *_ends(marks, places, rim, is_open), terrain=terrain)
    return plan, {(cell,) for cell, sign in signs.items() if sign in WALLS}


def _has_thin_walls(rows: list[str]) -> bool:
    """Return whether each + is a post between thin walls, and not a wall that fills its cell."""
    if not rows[0].lstrip().startswith("+") or "++" in rows[0]:
        return False
    return "-" in rows[0] or "+" not in "".join(rows[1:2]) or any("|" in row for row in rows)


def _thin(lines: list[str], first: int) -> tuple[Plan, set[Wall]]:
    """Read a maze with thin walls. The posts, +, of the top line say where the columns are."""
    posts = [found.start() for found in re.finditer(r"\+", lines[0])]
    levels = [i for i, line in enumerate(lines) if line.lstrip().startswith("+")]
    if len(posts) < 2 or levels[-1] != len(lines) - 1 or len(levels) < 2:
        raise InputError("A maze with thin walls must start and end with a line such as +--+--+.")
    check_size(len(levels) - 1, len(posts) - 1)
    _check_posts(lines, posts, levels, first)
    if len(lines) * posts[-1] > 100 * MOST_CELLS:
        raise InputError(
            f"The drawing covers over {100 * MOST_CELLS:,} characters. Make it smaller."
        )
    lines = [line.ljust(posts[-1] + 1) for line in lines]
    walls: set[Wall] = set()
    marks, places, cells = {}, {}, []
    for r, (top, bottom) in enumerate(pairwise(levels)):
        for c, (left, right) in enumerate(pairwise(posts)):
            cells.append((r, c))
            inside = lines[top + 1 : bottom]
            if mark := "".join(line[left + 1 : right] for line in inside).replace(" ", ""):
                marks[r, c] = mark
                places[r, c] = f"line {first + top + 1}, character {left + 2}"
            stands = {
                ((r - 1, c), (r, c)): "-" in lines[top][left:right],
                ((r, c), (r + 1, c)): "-" in lines[bottom][left:right],
                ((r, c - 1), (r, c)): any(line[left] == "|" for line in inside),
                ((r, c), (r, c + 1)): any(line[right] == "|" for line in inside),
            }
            walls.update(wall for wall in stands if stands[wall])
    plan = Plan(len(levels) - 1, len(posts) - 1, True, cells[0], cells[-1])
    inner = set(plan.sides())
    doors = [
        (r, c)
        for r, c in cells
        for side in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1))
        if (pair := tuple(sorted([(r, c), side]))) not in inner and pair not in walls
    ]
    terrain = {cell: int(marks.pop(cell)) for cell in cells if marks.get(cell) in [*TERRAIN]}
    start, goal = _ends(marks, places, doors, cells)
    return plan._replace(start=start, goal=goal, terrain=terrain), walls & inner


def _check_posts(lines: list[str], posts: list[int], levels: list[int], first: int) -> None:
    at_post, is_level = set(posts), set(levels)
    for i, line in enumerate(lines):
        if not line.strip() or (i in is_level and i + 1 in is_level):
            raise InputError(
                f"Line {first + i + bool(line.strip())} should be a row of the maze, "
                "such as |  |  |. Add the row, or delete the line."
            )
        for x, sign in enumerate(line):
            if i in is_level:
                fits = sign in ("+- " if x in at_post else "- ")
            else:
                fits = sign in "| " if x in at_post else sign not in "|+"
            if not fits or x > posts[-1]:
                raise InputError(
                    f'Line {first + i}, character {x + 1}: "{shorten(sign, 9)}" does not line up '
                    "with the posts, +, of the top line. Move it, or delete it."
                )


def _ends(
    marks: Mapping[Cell, str], places: Mapping[Cell, str], doors: Sequence[Cell], cells: list[Cell]
) -> tuple[Cell, Cell]:
    """Choose the start and the goal.

    Marked cells come first, then gaps in the outer wall, and then the first and last open cells.
    """
    if not cells:
        raise InputError(f"The maze is all wall. {_HOW}")
    for cell, mark in marks.items():
        if mark.upper() not in [*"".join(ENDS.values())]:
            raise InputError(
                f'{places[cell].capitalize()}: "{shorten(mark, 9)}" has no meaning in a maze. '
                f"{_HOW} If it is the wall, pass {option('wall', shorten(mark, 9))}."
            )
    found = {
        role: [cell for cell in marks if marks[cell].upper() in signs]
        for role, signs in ENDS.items()
    }
    for role, marked in found.items():
        if len(marked) > 1:
            where = " and at ".join(places[cell] for cell in marked[:2])
            raise InputError(f"The maze has more than one {role}: at {where}. Keep just one.")
    spare = [door for door in doors if door not in marks]
    if len(spare) != sum(not marked for marked in found.values()):
        spare = [cell for cell in cells if cell not in marks] or cells
    return (found["start"] or spare)[0], (found["goal"] or spare)[-1]


def _from_moving_ai(lines: list[str]) -> list[str]:
    """Rewrite a MovingAI map in our signs. Its header is blanked, so that line numbers stay."""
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


def _without_separators(rows: list[str]) -> list[str]:
    """Remove the spaces, commas or tabs between cells, and the brackets of a Python list."""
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


def _in_standard_signs(rows: list[str], given: object) -> list[str]:
    """Rewrite a grid with # for its walls and dots for its floor. `given` is the user's wall."""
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
    """Return 1 as the wall of a grid of 0 and 1. With other digits and no 0, all are costs."""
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
