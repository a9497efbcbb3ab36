"""The ways to hand over a maze: as the course's, or as a grid of signs."""

from collections.abc import Iterator
from functools import partial
from operator import attrgetter
from typing import Any

from graphgames.checking.forms.filler import Filler, Input, constant
from graphgames.checking.forms.graphs import COLLECTED, GOAL, SEEN, START
from graphgames.inputs.kinds import Case, Mazes
from graphgames.inputs.mazes import Maze

MAZE = r"\w*(maze|grid|board|mat|map|lab)\w*|m|a|arr|field"
# Floor and wall, and then the start and the goal if they are marked.
_SIGNS: list[tuple[Any, ...]] = [(0, 1), (1, 0), (".", "#"), (" ", "#"), ("0", "1"), (True, False)]
_SIGNS += [(f, w, s, g) for f, w in ((" ", "#"), (".", "#")) for s, g in ("SE", "SG", "AB", "OX")]
_SIGNS += [
    (0, 1, 0, 2),
    (0, 1, 0, 9),
    (0, 1, 2, 3),
    (1, 0, 1, 9),
    (0, 1, "S", "E"),
    (0, 1, "S", "G"),
]
_ROW, _COLUMN = r"x|r|i|y|row\w*", r"y|c|j|x|col\w*"


def _grid(signs: tuple[Any, ...], maze: Maze) -> list[list[Any]]:
    rows, columns = range(maze._plan.rows), range(maze._plan.columns)
    marks = dict(zip((maze.start, maze.goal), signs[2:], strict=False))
    return [[marks.get((r, c), signs[(r, c) not in maze.graph]) for c in columns] for r in rows]


def _zeros(maze: Maze) -> list[list[int]]:
    return [[0] * maze._plan.columns for _ in range(maze._plan.rows)]


def _is_a_grid(role: str, is_square: bool, case: Case) -> bool:
    plan = case[role]._plan
    has_two_ends = plan.start != plan.goal
    return not plan.is_thin and has_two_ends and (plan.rows == plan.columns or not is_square)


def _signs(samples: list[Any]) -> list[tuple[Any, ...]]:
    """A number that the code mentions may be its mark for the goal."""
    marks = dict.fromkeys(mark for mark in samples if type(mark) is int and mark > 4)
    return [*_SIGNS[:2], *((0, 1, 0, mark) for mark in list(marks)[:2]), *_SIGNS[2:]]


def maze_fillers(role: str, kind: Mazes, samples: list[Any]) -> Iterator[Filler]:
    maze = Input(role)
    yield maze.form("a maze of the course", kind.copy, MAZE, may_be_changed=False)
    for is_square in (False, True):
        fits = partial(_is_a_grid, role, is_square)
        for number, signs in enumerate(_signs(samples)):
            shape = "a square grid" if is_square else "a grid"
            words = f"{shape} with {signs[0]!r} for floor and {signs[1]!r} for wall"
            carried = role
            if signs[2:]:
                words += f", {signs[2]!r} for the start and {signs[3]!r} for the goal"
                carried += "+goal" if signs[2] == signs[0] else "+start+goal"
            cost = 0.2 + 0.03 * number + 0.7 * is_square
            yield maze.carrying(carried, words, partial(_grid, signs), MAZE, cost, fits=fits)
    for end, names, first in (
        ("start", START, r"(s|start|src|cur\w*)?_?"),
        ("goal", GOAL, r"(e|end|d|dest|g|goal|t|target)_?"),
    ):
        cell, names = attrgetter(end), rf"{names}|pos\w*|entrance|exit"
        yield maze.carrying(end, f"the {end}'s (row, column)", cell, names)
        for axis, word, letters in ((0, "row", _ROW), (1, "column", _COLUMN)):
            part = partial(lambda cell, axis, maze: cell(maze)[axis], cell, axis)
            words, names = f"the {end}'s {word}", f"{first}({letters})[012]?"
            yield maze.carrying(f"{end}.{axis}", words, part, names, 0.1, is_by_name=True)
    by_name = partial(maze.helper, is_by_name=True)
    rows, columns = attrgetter("_plan.rows"), attrgetter("_plan.columns")
    yield by_name("its side", rows, r"n|size", 0.1, fits=partial(_is_a_grid, role, True))
    yield by_name("its rows", rows, r"n|m|r|h|(n|num_?)?rows?|height", 0.2)
    yield by_name("its columns", columns, r"n|m|c|w|(n|num_?)?col(umn)?s?|width", 0.2)
    yield maze.helper("a grid of 0", _zeros, rf"sol\w*|{SEEN}|path|dist\w*", 0.3)
    yield constant("an empty set", set, SEEN, 0.1)
    yield constant("an empty list", list, f"{SEEN}|{COLLECTED}|sol\\w*", 0.2)
    yield constant("an empty string", str, r"path|moves?|cur\w*", 0.4, is_by_name=True)


def is_where_expected(role: str, end: str, case: Case) -> bool:
    """For a function that is not told an end, and so takes it to be in a corner."""
    plan = case[role]._plan
    corner = (0, 0) if end == "start" else (plan.rows - 1, plan.columns - 1)
    return bool(getattr(plan, end) == corner)
