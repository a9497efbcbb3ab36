"""The ways to hand over a maze: as the course's, or as a grid of signs."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import permutations, product
from operator import attrgetter
from typing import Any

from graphgames.inputs.kinds import Case, Mazes
from graphgames.inputs.mazes import Maze, Plan
from graphgames.student_code.checking.forms.filler import Filler, FillersOf, constant, of_type
from graphgames.student_code.checking.forms.graphs import COLLECTED, GOAL, SEEN, START

MAZE = r"\w*(maze|grid|board|mat|map|lab)\w*|m|a|arr|field"
# Floor and wall, and then the start and the goal if they are marked.
Signs = tuple[Any, ...]
_NUMBERS: list[Signs] = [(0, 1), (1, 0), (0, 1, 0, 2), (0, 1, 0, 9), (0, 1, 2, 3), (1, 0, 1, 9)]
_CHARACTERS: list[Signs] = [(".", "#"), (" ", "#"), ("0", "1"), ("1", "0"), (0, 1, "S", "E")]
_CHARACTERS += [(f, "#", s, g) for f in " ." for s, g in ("SE", "SG", "AB", "OX")]
_ROW, _COLUMN = r"x|r|i|y|row\w*", r"y|c|j|x|col\w*"
MOST_SIGNS = 4


def _grid(signs: Signs, is_turned: bool, maze: Maze) -> list[list[Any]]:
    rows, columns = range(maze._plan.rows), range(maze._plan.columns)
    marks = dict(zip((maze.start, maze.goal), signs[2:], strict=False))
    grid = [[marks.get((r, c), signs[(r, c) not in maze.graph]) for c in columns] for r in rows]
    return [list(column) for column in zip(*grid, strict=True)] if is_turned else grid


def _from_a_grid(signs: Signs, is_turned: bool, grid: Any, _case: Case) -> Maze:
    rows = list(zip(*grid, strict=True)) if is_turned else grid
    cells = {(r, c): sign for r, row in enumerate(rows) for c, sign in enumerate(row)}
    ends = [(0, 0), max(cells)]
    for end, mark in enumerate(signs[2:]):
        if mark != signs[0]:
            [ends[end]] = [cell for cell in cells if cells[cell] == mark]
    plan = Plan(len(rows), len(rows[0]), False, ends[0], ends[1])
    return Maze(plan, [(cell,) for cell in cells if cells[cell] == signs[1]])


def _with_an_end(role: str, end: str, axis: int | None, value: Any, case: Case) -> Maze:
    maze = case[role]
    cell = list(getattr(maze, end))
    cell[slice(None) if axis is None else axis] = value
    row, column = cell
    if type(row) is not int or type(column) is not int:
        raise TypeError
    return Maze(maze._plan._replace(**{end: (row, column)}), maze._walls)


def _zeros(maze: Maze) -> list[list[int]]:
    return [[0] * maze._plan.columns for _ in range(maze._plan.rows)]


def _is_a_grid(role: str, needs_two_ends: bool, case: Case) -> bool:
    plan = case[role]._plan
    return not plan.is_thin and (plan.start != plan.goal or not needs_two_ends)


def _likely_signs(samples: list[Any]) -> list[Signs]:
    """List the signs that code may expect, going by the characters that it mentions."""
    words = [x for sample in samples for x in (sample if type(sample) is tuple else [sample])]
    mentioned = {x for x in words if isinstance(x, str) and len(x) == 1}
    likely = [signs for signs in _CHARACTERS if mentioned.intersection(signs)]
    return likely if "#" in mentioned and 1 not in words else [*likely, *_NUMBERS]


def _shown_signs(samples: list[Any]) -> Iterator[Signs]:
    """Yield each meaning that the signs in some examples' grids could have."""
    grids = [
        Counter(sign for row in grid for sign in row if isinstance(sign, str | int))
        for grid in samples
        if isinstance(grid, list | tuple)
        and all(isinstance(row, list | tuple | str) for row in grid)
    ]
    signs: dict[Any, None] = dict.fromkeys(sign for grid in grids for sign in grid)
    if len(signs) == 1:  # no example has a wall
        signs[{0: 1, 1: 0, "0": "1", "1": "0"}.get(next(iter(signs)), "#")] = None
    for floor, wall, *marks in permutations(signs) if 2 <= len(signs) <= MOST_SIGNS else ():
        yield (floor, wall, floor, *marks) if len(marks) == 1 else (floor, wall, *marks)


def maze_fillers(
    role: str, kind: Mazes, samples: list[Any], are_examples: bool
) -> Iterator[Filler]:
    maze = FillersOf(role)
    more: Any = {"read": of_type(Maze), "is_exact": False, "standing": "course"}
    yield maze.form("a maze of the course", kind.copy, MAZE, **more)
    every_sign = list(_shown_signs(samples)) if are_examples else _likely_signs(samples)
    fits = {needs: partial(_is_a_grid, role, needs) for needs in (False, True)}
    for is_turned, (number, signs) in product({False, are_examples}, enumerate(every_sign)):
        shape = "a grid[y][x]" if is_turned else "a grid[row][column]"
        words, carried = f"{shape} with {signs[0]!r} for floor and {signs[1]!r} for wall", role
        if signs[2:]:
            words += f", {signs[2]!r} for the start and {signs[3]!r} for the goal"
            carried += "+goal" if signs[2] == signs[0] else "+start+goal"
        make, read = (partial(way, signs, is_turned) for way in (_grid, _from_a_grid))
        cost = 0.2 + 0.03 * number + is_turned
        yield maze.carrying(
            carried,
            words,
            make,
            MAZE,
            cost,
            read=read,
            fits=fits[len(signs) > 2 or not are_examples],
        )
    yield from _ends(role)
    by_name = partial(maze.helper, standing="named")
    rows, columns = attrgetter("_plan.rows"), attrgetter("_plan.columns")
    yield by_name(
        "its side", rows, r"n|size", 0.1, fits=lambda c: c[role]._plan.rows == c[role]._plan.columns
    )
    yield by_name("its rows", rows, r"n|m|r|h|(n|num_?)?rows?|height", 0.2)
    yield by_name("its columns", columns, r"n|m|c|w|(n|num_?)?col(umn)?s?|width", 0.2)
    yield maze.helper("a grid of 0", _zeros, rf"sol\w*|{SEEN}|path|dist\w*", 0.3)
    yield constant("an empty set", set, SEEN, 0.1)
    yield constant("an empty list", list, f"{SEEN}|{COLLECTED}|sol\\w*", 0.2)
    yield constant("an empty string", str, r"path|moves?|cur\w*", 0.4, standing="named")


def _ends(role: str) -> Iterator[Filler]:
    maze = FillersOf(role)
    for end, names, first in (
        ("start", START, r"(s|start|src|cur\w*)?_?"),
        ("goal", GOAL, r"(e|end|d|dest|g|goal|t|target)_?"),
    ):
        cell, names = attrgetter(end), rf"{names}|pos\w*|entrance|exit"
        read = partial(_with_an_end, role, end, None)
        yield maze.carrying(end, f"the {end}'s cell", cell, names, read=read)
        for axis, word, letters in ((0, "row", _ROW), (1, "column", _COLUMN)):
            part = partial(lambda cell, axis, maze: cell(maze)[axis], cell, axis)
            words, names = f"the {end}'s {word}", f"{first}({letters})[012]?"
            more: Any = {"read": partial(_with_an_end, role, end, axis), "standing": "named"}
            yield maze.carrying(f"{end}.{axis}", words, part, names, 0.1, **more)


def is_where_expected(role: str, end: str, case: Case) -> bool:
    """Return whether the start is at the top left, or the goal at the bottom right."""
    plan = case[role]._plan
    corner = (0, 0) if end == "start" else (plan.rows - 1, plan.columns - 1)
    return bool(getattr(plan, end) == corner)
