"""Any load of the best value will do, and so will that value alone."""

from collections import Counter
from collections.abc import Mapping
from functools import partial
from math import isclose
from typing import Any

from graphgames.checking.answers import (
    UnreadableError,
    comparable_total,
    is_number,
    items,
    number_and_list,
    require,
)
from graphgames.checking.canvas import Canvas
from graphgames.inputs.kinds import Case
from graphgames.story.topic import Convention, Judge, Translation
from graphgames.support.text import brief, listed
from graphgames.topics.knapsack.sack import SackView


def _any_best_load(case: Case, expected: Any, got: Any) -> None:
    value, load = number_and_list(got, "value", "items")
    may_repeat = case.get("repeat", True)
    if load is not None:
        load = _load(case, load)
        weight, worth = sum(w for w, _ in load), sum(v for _, v in load)
        complaint = f"Its load weighs {weight}, which is over the capacity."
        require(weight <= case["capacity"], complaint)
        over = Counter(load) - Counter(case["items"])
        require(may_repeat or not over, f"It takes {listed(over)} too often.")
        require(value is None or isclose(value, worth), f"Its load is worth {worth}, not {value}.")
        value = worth
    complaint = f"It gives {brief(value)}, but the best load is worth {expected.value}."
    if may_repeat and value < expected.value:
        complaint += " Each item may be taken any number of times."
    require(isclose(value, expected.value), complaint)


_EACH_AT_MOST_ONCE = Convention(
    "takes each item at most once. The course's sack may hold any number of each, "
    "unless repeat is False.",
    lambda case: case | {"repeat": False},
)


def _draw_load(canvas: Canvas) -> None:
    sack = SackView(canvas.log, canvas.case["capacity"])
    if canvas.has_answer:
        _, load = number_and_list(canvas.answer, "value", "items")
        sack.fill(_load(canvas.case, load or ())[:20])
    canvas.panels = [sack.panel()]


def _load(case: Case, got: Any) -> list[Any]:
    """A dict says how many there are of each item."""
    given = items(Counter(got).elements() if isinstance(got, Mapping) else got, "a list of items")
    load = [tuple(item) if isinstance(item, list) else item for item in given]
    for item in load:
        if item not in case["items"]:
            raise UnreadableError(f"{brief(item)} is not one of the (weight, value) items.")
    return load


def _last_cell(got: Any, case: Case) -> Any:
    row = got[-1] if isinstance(got[-1], list) else got
    if len(row) != case["capacity"] + 1 or not all(map(is_number, row)):
        raise ValueError
    return row[-1]


A_TABLE = Translation("a table, whose last cell is the value", _last_cell)
JUDGE = Judge(
    _any_best_load,
    _draw_load,
    is_unique=False,
    comparable=partial(comparable_total, "value", "items"),
    conventions=[_EACH_AT_MOST_ONCE],
)
