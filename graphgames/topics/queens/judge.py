"""Judging and drawing a reader's queens."""

from itertools import combinations
from typing import Any

from graphgames.checking.answers import choices, each_once, is_nothing, items, require
from graphgames.checking.canvas import Canvas
from graphgames.inputs.kinds import Case
from graphgames.support.text import brief
from graphgames.topics.queens.panels import attacks, board, gallery


def any_solution(case: Case, expected: Any, got: Any) -> None:
    if is_nothing(got):
        require(expected is None, "It finds no solution, but there is one.")
    else:
        _solution(case["n"], got)


def every_solution(case: Case, expected: Any, got: Any) -> None:
    found = items(got, "a list of solutions")
    is_emptied = found and all(isinstance(columns, list) and not columns for columns in found)
    complaint = "Its solutions are empty. Store a copy of the list, which goes on changing."
    require(not is_emptied, complaint)
    each_once([_solution(case["n"], columns) for columns in found], expected)


def draw_one(canvas: Canvas) -> None:
    _draw(canvas, [canvas.answer] if _has_queens(canvas) else [])


def draw_all(canvas: Canvas) -> None:
    _draw(canvas, items(canvas.answer, "")[:12] if _has_queens(canvas) else [])


def _has_queens(canvas: Canvas) -> bool:
    return canvas.has_answer and not is_nothing(canvas.answer)


def _draw(canvas: Canvas, answers: list[Any]) -> None:
    found = [_placement(canvas.case["n"], answer) for answer in answers]
    canvas.panels = [gallery(found) if found else board(canvas.case["n"])]


def _placement(n: int, got: Any) -> tuple[int, ...]:
    columns = choices(got, "a column for each row")
    require(len(columns) == n, f"{brief(columns)} places {len(columns)} queens, not {n}.")
    is_on_board = set(columns) <= set(range(n))
    require(is_on_board, f"{brief(columns)} is off the board. Columns count from 0.")
    return columns


def _solution(n: int, got: Any) -> tuple[int, ...]:
    columns = _placement(n, got)
    for a, b in combinations(enumerate(columns), 2):
        line = "column" if a[1] == b[1] else "diagonal"
        complaint = f"In {columns}, the queens in rows {a[0]} and {b[0]} share a {line}."
        require(not attacks(a, b), complaint)
    return columns
