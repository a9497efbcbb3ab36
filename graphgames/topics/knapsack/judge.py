"""Judging a knapsack, for which any best load will do, and so will its value alone."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import product
from typing import Any

from graphgames.algorithms.knapsack_table import knapsack_table
from graphgames.animation.story.judge import (
    Answer,
    AnswerForm,
    Cases,
    Convention,
    Judge,
    Method,
    Requirement,
    Work,
)
from graphgames.inputs.kinds import Case
from graphgames.student_code.checking.answers import (
    Canvas,
    WrongError,
    a_number,
    is_number,
    is_same,
    items,
    require,
)
from graphgames.support.text import brief, listed
from graphgames.topics.knapsack.story import SackView

MOST_OF_AN_ITEM = 10_000
THE_BEST = Requirement("Finds the most valuable load", 0.45)


def _require_the_best(case: Case, expected: Any, value: Any, is_a_load: bool, said: str) -> None:
    if is_same(value, expected.value):
        return
    complaint = f"{said} {brief(value)}, but the best load is worth {expected.value}."
    if case.get("repeat", True) and value < expected.value:
        complaint += " Each item may be taken any number of times."
    is_idle = value == 0 and any(weight < case["capacity"] for weight, _ in case["items"])
    raise WrongError(complaint, THE_BEST if is_a_load and not is_idle else None)


def _test_a_value(case: Case, expected: Any, value: Any) -> None:
    if is_same(value, expected.value):
        return
    lightest = {0: 0}  # the weight of the lightest load of each value
    for weight, worth in case["items"]:
        times = int(case["capacity"] // weight) if case.get("repeat", True) and weight else 1
        for (so_far, load), n in product(list(lightest.items()), range(1, times + 1)):
            if load + n * weight <= lightest.get(so_far + n * worth, case["capacity"]):
                lightest[so_far + n * worth] = load + n * weight
    _require_the_best(case, expected, value, value in lightest, "It gives")


def _test_a_load(case: Case, expected: Any, load: list[Any]) -> None:
    weight = sum(w for w, _ in load)
    require(weight <= case["capacity"], f"Its load weighs {weight}, which is over the capacity.")
    over = Counter(load) - Counter(case["items"])
    require(case.get("repeat", True) or not over, f"It takes {listed(over)} too often.")
    _require_the_best(case, expected, sum(v for _, v in load), True, "Its load is worth")


def _repeated(counts: Iterable[tuple[Any, Any]]) -> list[Any]:
    """List each item as many times as its count says."""
    load: list[Any] = []
    for item, times in counts:
        if not 0 <= times <= MOST_OF_AN_ITEM:
            raise ValueError
        load += [item] * times
    return load


def _as_pairs(got: Any, case: Case, step: int = 1) -> list[Any]:
    """Read a list of items, or a dict that says how many there are of each."""
    given = _repeated(got.items()) if isinstance(got, Mapping) else items(got)
    load = [tuple(item)[::step] for item in given]
    if not all(item in case["items"] for item in load):
        raise ValueError
    return load


def _places(load: list[Any], case: Case) -> list[int]:
    """List the index of each item in a load. Equal items that may not repeat have their own."""
    places: list[int] = []
    for item in load:
        equal = [i for i, other in enumerate(case["items"]) if other == item]
        places.append(next((i for i in equal if i not in places), equal[0]))
    return sorted(places)


def _load_forms() -> Iterator[AnswerForm]:
    def by_index(first: int) -> dict[str, Any]:
        return {
            "read": lambda got, case: [
                dict(enumerate(case["items"], first))[i] for i in items(got)
            ],
            "write": lambda load, case: [i + first for i in _places(load, case)],
        }

    def from_counts(got: Any, case: Case) -> list[Any]:
        return _repeated(zip(case["items"], items(got, in_order=True), strict=True))

    def as_counts(load: list[Any], case: Case) -> list[int]:
        return [_places(load, case).count(i) for i in range(len(case["items"]))]

    load = AnswerForm("items", "the load", lambda _, best: best.items, _test_a_load, _as_pairs)
    yield load
    usual = replace(load, standing="usual")
    yield replace(
        usual,
        words="the load, as (value, weight) pairs",
        read=lambda got, case: _as_pairs(got, case, -1),
        write=lambda found, _: [item[::-1] for item in found],
    )
    yield replace(usual, words="the indexes of the items taken", **by_index(0))
    yield replace(usual, words="how many of each item it takes", read=from_counts, write=as_counts)
    yield replace(load, words="the items taken, counted from 1", standing="shown", **by_index(1))


def _table(case: Case, _expected: Any) -> list[list[Any]]:
    return knapsack_table(case["items"], case["capacity"], case.get("repeat", True)).table


def _last_row(got: Any, case: Case) -> list[Any]:
    row = got[-1] if isinstance(got[-1], list) else got
    if len(row) != case["capacity"] + 1 or not all(map(is_number, row)):
        raise ValueError
    return [row]


def _test_a_table(case: Case, expected: Any, table: list[Any]) -> None:
    """Test its last row, since the others depend on the order in which it takes the items."""
    _test_a_value(case, expected, table[-1][-1])
    for room, (mine, right) in enumerate(zip(table[-1], _table(case, expected)[-1], strict=True)):
        complaint = f"Its table gives {brief(mine)} for a capacity of {room}, not {right}."
        require(is_same(mine, right), complaint, THE_BEST)


def _draw_load(canvas: Canvas) -> None:
    sack = SackView(canvas.log, canvas.case["capacity"])
    sack.fill(canvas.parts.get("items", [])[:20])
    canvas.panels = [sack.panel()]


def _hard_cases() -> Iterator[Case]:
    """Yield loads on which greed, or a bound that is too low, goes wrong."""
    for things, capacity in (
        ([(1, 6), (2, 10), (3, 12)], 5),
        ([(6, 30), (5, 20), (5, 21)], 10),
        ([(2, 3), (7, 10), (9, 13), (4, 5)], 13),
        ([(4, 40), (7, 42), (5, 25), (3, 12)], 10),
        ([(3, 1_500), (4, 2_100), (5, 2_500)], 9),
    ):
        for order in (things, things[::-1]):
            yield {"items": order, "capacity": capacity}
            yield {"items": order, "capacity": capacity, "repeat": False}


_VALUE = AnswerForm("value", "the best value", lambda _, best: best.value, _test_a_value, a_number)
_LOADS = list(_load_forms())
_TABLE = AnswerForm("table", "the table of best values", _table, _test_a_table, _last_row)
_REQUIREMENTS = [
    Requirement("Packs a load that fits in the sack"),
    THE_BEST,
    Requirement("Handles a sack in which nothing fits", 0.1, lambda _, best: not best.items),
]
KNAPSACK = Judge(
    _REQUIREMENTS,
    Answer([_LOADS[0], _VALUE, *_LOADS[1:], _TABLE], _draw_load, is_unique=False),
    Cases(
        hard=_hard_cases,
        rare=lambda _: [{"items": [], "capacity": capacity} for capacity in (0, 3)],
    ),
    conventions=[
        Convention(
            "takes each item at most once. The course's sack may hold any number of each, "
            "unless repeat is False.",
            lambda case: case | {"repeat": False},
            if_not="It may take an item more than once, as the course's sack does. If you meant "
            "the 0/1 problem, that is a bug.",
        )
    ],
)
_TINY = {"items": [(2, 20)], "capacity": 3}


def _with_and_without_a_plain_best() -> Iterator[list[Case]]:
    """Yield items of one weight, whose values first fall steeply and then are all the same."""
    steep, level = [(2, 2 ** (10 - i)) for i in range(10)], [(2, 20)] * 10
    yield [_TINY, *({"items": things, "capacity": 11} for things in (steep, level))]


def _prunes(tiny: Work, easy: Work, hard: Work) -> bool:
    return easy.lines - tiny.lines < 0.6 * (hard.lines - tiny.lines)


def _with_many_loads() -> Iterator[list[Case]]:
    yield [_TINY, {"items": [(2 + i % 2, 5 + i % 7) for i in range(16)], "capacity": 20}]


def _with_a_method(name: str, method: Method) -> Judge:
    return replace(KNAPSACK, requirements=[*_REQUIREMENTS, Requirement(name, 0.2, method=method)])


WITH_BOUNDS = _with_a_method(
    "Prunes with a bound",
    Method(
        _with_and_without_a_plain_best,
        _prunes,
        "Its answers are right, but it does not prune: it works as hard when the best is plain.",
    ),
)
WITH_A_TABLE = _with_a_method(
    "Solves each smaller problem only once",
    Method(
        _with_many_loads,
        lambda tiny, big: big.lines - tiny.lines < 30_000,
        "Its answers are right, but it tries every load. Keep the best values in a table.",
    ),
)
