"""The ways to hand over a maze: as the course's, or as a grid of signs."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from graphgames.checking.forms.filler import Filler, constant
from graphgames.checking.forms.graphs import COLLECTED, GOAL, SEEN, START
from graphgames.inputs.kinds import Case, Mazes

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


def _grid(role: str, signs: tuple[Any, ...], case: Case) -> list[list[Any]]:
    maze = case[role]
    rows, columns = range(maze._plan.rows), range(maze._plan.columns)
    marks = dict(zip((maze.start, maze.goal), signs[2:], strict=False))
    return [[marks.get((r, c), signs[(r, c) not in maze.graph]) for c in columns] for r in rows]


def _is_a_grid(role: str, is_square: bool, case: Case) -> bool:
    plan = case[role]._plan
    has_two_ends = plan.start != plan.goal
    return not plan.is_thin and has_two_ends and (plan.rows == plan.columns or not is_square)


def _signs(samples: list[Any]) -> list[tuple[Any, ...]]:
    """A number that the code mentions may be its mark for the goal."""
    marks = dict.fromkeys(mark for mark in samples if type(mark) is int and mark > 4)
    return [*_SIGNS[:2], *((0, 1, 0, mark) for mark in list(marks)[:2]), *_SIGNS[2:]]


def maze_fillers(role: str, kind: Mazes, samples: list[Any]) -> Iterator[Filler]:
    def of(make: Any) -> Any:
        return lambda case: make(case[role])

    def table(value: Any) -> Any:
        return of(lambda maze: [[value] * maze._plan.columns for _ in range(maze._plan.rows)])

    yield Filler(role, "a maze of the course", of(kind.copy), MAZE, may_be_changed=False)
    for is_square in (False, True):
        fits = partial(_is_a_grid, role, is_square)
        for number, signs in enumerate(_signs(samples)):
            shape = "a square grid" if is_square else "a grid"
            words = f"{shape} with {signs[0]!r} for floor and {signs[1]!r} for wall"
            if signs[2:]:
                words += f", {signs[2]!r} for the start and {signs[3]!r} for the goal"
            carried = role + (
                "+start+goal"
                if signs[2:] and signs[2] != signs[0]
                else "+goal"
                if signs[2:]
                else ""
            )
            yield Filler(
                carried,
                words,
                partial(_grid, role, signs),
                MAZE,
                0.2 + 0.03 * number + 0.7 * is_square,
                fits=fits,
            )
    for end, names, first in (
        ("start", START, r"(s|start|src|cur\w*)?_?"),
        ("goal", GOAL, r"(e|end|d|dest|g|goal|t|target)_?"),
    ):
        cell = partial(lambda end, maze: getattr(maze, end), end)
        yield Filler(end, f"the {end}'s (row, column)", of(cell), f"{names}|pos\\w*|entrance|exit")
        for axis, word, letters in ((0, "row", _ROW), (1, "column", _COLUMN)):
            part = partial(lambda cell, axis, maze: cell(maze)[axis], cell, axis)
            yield Filler(
                f"{end}.{axis}",
                f"the {end}'s {word}",
                of(part),
                f"{first}({letters})[012]?",
                0.1,
                is_by_name=True,
            )
    is_square_grid = partial(_is_a_grid, role, True)
    yield Filler(
        "",
        "its side",
        of(lambda m: m._plan.rows),
        r"n|size",
        0.1,
        fits=is_square_grid,
        is_by_name=True,
    )
    yield Filler(
        "",
        "its rows",
        of(lambda m: m._plan.rows),
        r"n|m|r|h|(n|num_?)?rows?|height",
        0.2,
        is_by_name=True,
    )
    yield Filler(
        "",
        "its columns",
        of(lambda m: m._plan.columns),
        r"n|m|c|w|(n|num_?)?col(umn)?s?|width",
        0.2,
        is_by_name=True,
    )
    yield Filler("", "a grid of 0", table(0), rf"sol\w*|{SEEN}|path|dist\w*", 0.3)
    yield constant("an empty set", set, SEEN, 0.1)
    yield constant("an empty list", list, f"{SEEN}|{COLLECTED}|sol\\w*", 0.2)
    yield constant("an empty string", str, r"path|moves?|cur\w*", 0.4, is_by_name=True)


def is_where_expected(role: str, end: str, case: Case) -> bool:
    """For a function that is not told an end, and so takes it to be in a corner."""
    plan = case[role]._plan
    return bool(
        getattr(plan, end) == ((0, 0) if end == "start" else (plan.rows - 1, plan.columns - 1))
    )
