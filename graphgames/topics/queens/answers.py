"""The usual other ways to give a placing of queens: as a picture, from 1, or as a count."""

import re
from typing import Any

from graphgames.checking.answers import is_number, require
from graphgames.inputs.kinds import Case
from graphgames.story.topic import Translation
from graphgames.support.text import count

_QUEENS = {"Q", "q", "1", 1, "X", "x", "♛", "♕", "*", "True"}
_SIGN = re.compile(r"True|False|[^\s,\[\]|'\"()]")


def _from_a_picture(got: Any, case: Case) -> Any:
    if not got:
        return None
    rows = got.split("\n") if isinstance(got, str) else got
    rows = [_SIGN.findall(row) if isinstance(row, str) else list(row) for row in rows if len(row)]
    if len(rows) != case["n"] or any(len(row) != case["n"] for row in rows):
        raise ValueError
    queens = [(r, c) for r, row in enumerate(rows) for c, sign in enumerate(row) if sign in _QUEENS]
    if not queens:
        return None
    return queens if len({r for r, _ in queens}) == len(queens) else [c for _, c in queens]


def _pictures_among(lines: Any, case: Case) -> list[Any]:
    """From lines of text, of which those that are rows of a board come in runs of n."""
    n = case["n"]
    if not all(isinstance(line, str) for line in lines):
        raise ValueError
    lines = [line for line in lines if not re.search("[a-z]{2} [a-z]{2}", line)]  # "no solution"
    rows = [row for line in lines if len(row := _SIGN.findall(line)) == n]
    rows = [row for row in rows if not _QUEENS.isdisjoint(row) and len(set(row)) <= 3]
    if len(rows) % n:
        raise ValueError
    return [_from_a_picture(rows[at : at + n], case) for at in range(0, len(rows), n)]


def _from_one(got: Any, _case: Case) -> Any:
    return got and [column - 1 for column in got]


def _each(read: Any) -> Any:
    return lambda got, case: [read(one, case) for one in got]


def _same_count(_case: Case, expected: Any, got: Any) -> None:
    require(
        got == len(expected), f"It counts {count(got, 'solution')}, but there are {len(expected)}."
    )


def _a_count(got: Any, _case: Case) -> Any:
    if not is_number(got):
        raise ValueError
    return got


FOR_ONE = (
    Translation("a picture of the board", _from_a_picture),
    Translation(
        "a picture of the board", lambda got, case: next(iter(_pictures_among(got, case)), None)
    ),
    Translation("the first of several", lambda got, _: got[0] if got else None),
    Translation(
        "the first of several pictures", lambda got, case: _from_a_picture(got and got[0], case)
    ),
    Translation(
        "columns from 1", _from_one, narrower="counts the columns from 1. The course counts from 0."
    ),
)
FOR_ALL = (
    Translation("pictures of the board", _each(_from_a_picture)),
    Translation("pictures of the board", _pictures_among),
    Translation("the number of solutions", _a_count, _same_count),
    Translation(
        "columns from 1",
        _each(_from_one),
        narrower="counts the columns from 1. The course counts from 0.",
    ),
)
