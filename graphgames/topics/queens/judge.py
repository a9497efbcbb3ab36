"""Judging and drawing a student's queens, which may come as columns, squares or pictures."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import Any

from graphgames.animation.story.judge import NOTHING, Answer, AnswerForm, Judge, Requirement
from graphgames.inputs.kinds import Case
from graphgames.student_code.checking.answers import (
    Canvas,
    WrongError,
    choices,
    count_form,
    each_once,
    items,
    require,
)
from graphgames.student_code.checking.requirements import says_when_there_is_no
from graphgames.support.text import brief
from graphgames.topics.queens.panels import attacks, board, gallery

_QUEENS = {"Q", "q", "1", 1, "X", "x", "♛", "♕", "*", "True"}
_SIGN = re.compile(r"True|False|[^\s,\[\]|'\"()]")
_FROM_ONE = "counts the columns from 1. The course counts from 0."
EVERY_ONE = Requirement("Finds every solution, once", 0.4)
ONE_SQUARE = Requirement("Handles a board of one square", 0.1, lambda case, _: case["n"] == 1)
NO_SOLUTION = says_when_there_is_no("solution", 0.15, lambda _, found: not found)


def _placement(n: int, columns: tuple[int, ...]) -> tuple[int, ...]:
    require(len(columns) == n, f"{brief(columns)} places {len(columns)} queens, not {n}.")
    is_on_board = set(columns) <= set(range(n))
    require(is_on_board, f"{brief(columns)} is off the board. Columns count from 0.")
    return columns


def _test_a_solution(case: Case, _expected: Any, columns: tuple[int, ...]) -> None:
    for a, b in combinations(enumerate(_placement(case["n"], columns)), 2):
        if attacks(a, b):
            line = "column" if a[1] == b[1] else "diagonal"
            raise WrongError(f"In {columns}, the queens in rows {a[0]} and {b[0]} share a {line}.")


def _test_solutions(case: Case, expected: Any, found: list[Any]) -> None:
    complaint = "Its solutions are empty. Store a copy of the list, which goes on changing."
    require(not found or any(x and x is not NOTHING for x in found), complaint)
    for columns in found:
        _test_a_solution(case, None, columns)
    each_once(found, expected, about=EVERY_ONE if found else None)


def _from_a_picture(got: Any, case: Case) -> Any:
    lines = got.split("\n") if isinstance(got, str) else got
    rows = [_SIGN.findall(row) if isinstance(row, str) else list(row) for row in lines if len(row)]
    if len(rows) != case["n"] or any(len(row) != case["n"] for row in rows):
        raise ValueError
    columns = [[c for c, sign in enumerate(row) if sign in _QUEENS] for row in rows]
    if not any(columns):
        return NOTHING
    require(all(len(row) == 1 for row in columns), "A row of its board has no queen, or several.")
    return tuple(column for [column] in columns)


def _as_a_picture(columns: Any, case: Case) -> list[str]:
    return ["".join(".Q"[c == column] for c in range(case["n"])) for column in columns]


def _pictures_among(lines: Any, case: Case) -> list[Any]:
    """Find the boards in some lines of text, where each takes up n lines."""
    n = case["n"]
    lines = [line for line in lines if not re.search("[a-z]{2} [a-z]{2}", line)]  # "no solution"
    rows = [row for line in lines if len(row := _SIGN.findall(line)) == n]
    rows = [row for row in rows if not _QUEENS.isdisjoint(row) and len(set(row)) <= 3]
    return [_from_a_picture(rows[at : at + n], case) for at in range(0, len(rows), n)]


def _one_picture(got: Any, case: Case) -> Any:
    """Read a board, which may be among other lines of text."""
    if not (isinstance(got, list) and all(isinstance(line, str) for line in got)):
        return _from_a_picture(got, case)
    [columns] = _pictures_among(got, case) or [NOTHING]
    return columns


def _spellings() -> Iterator[AnswerForm]:
    columns = AnswerForm(
        "columns",
        "a column for each row",
        lambda _, expected: expected or NOTHING,
        _test_a_solution,
        choices,
        lambda found, _: list(found),
    )
    yield columns
    usual = replace(columns, standing="usual")
    yield replace(usual, words="a picture of the board", read=_one_picture, write=_as_a_picture)
    yield replace(
        usual,
        words="a column for each row, counted from 1",
        read=lambda got, case: tuple(column - 1 for column in choices(got, case)),
        write=lambda found, _: [column + 1 for column in found],
        narrower=_FROM_ONE,
    )


def _for_each(one: AnswerForm) -> AnswerForm:
    return replace(
        one,
        name="solutions",
        words=f"the solutions, each as {one.words}",
        right=lambda _, expected: expected,
        test=_test_solutions,
        read=lambda got, case: [one.read(each, case) for each in items(got)],
        write=lambda found, case: [one.write(each, case) for each in found],
    )


def _draw(canvas: Canvas) -> None:
    n, parts = canvas.case["n"], canvas.parts
    answers = [parts["columns"]] if "columns" in parts else parts.get("solutions", [])[:12]
    found = [_placement(n, columns) for columns in answers]
    canvas.panels = [gallery(found) if found else board(n)]


_ONE = list(_spellings())
_ALL = [_for_each(form) for form in _ONE]
QUEENS = Judge(
    [Requirement("Places n queens so that none attacks another"), NO_SOLUTION, ONE_SQUARE],
    Answer(_ONE, _draw, is_unique=False, sought="solution"),
)
ALL_QUEENS = Judge(
    [
        Requirement("Finds solutions, in which no queen attacks another"),
        EVERY_ONE,
        replace(NO_SOLUTION, share=0.1, assumption=""),
        ONE_SQUARE,
    ],
    Answer(
        [
            *_ALL,
            replace(
                _ALL[1],
                read=_pictures_among,
                write=lambda found, case: [
                    row for columns in found for row in _as_a_picture(columns, case)
                ],
            ),
            count_form("solutions", untested=[EVERY_ONE]),
        ],
        _draw,
    ),
)
