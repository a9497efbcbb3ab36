"""The knapsack, by backtracking and with bounds."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any

from graphgames.algorithms import knapsack as packing
from graphgames.algorithms.include_or_exclude import include_or_exclude
from graphgames.algorithms.knapsack import Item, Packing
from graphgames.animation.story.topic import Exam, StudentVersion, Variant, declare
from graphgames.inputs.kinds import Amount, Case, Choice, Items, Kind, Switch
from graphgames.inputs.numbers import exact
from graphgames.support.errors import InputError
from graphgames.support.options import option
from graphgames.support.recursion import room_for
from graphgames.support.text import brief
from graphgames.topics.knapsack import problem
from graphgames.topics.knapsack.binary import IncludeOrExclude, IncludeOrExcludeWithBounds, in_turn
from graphgames.topics.knapsack.judge import KNAPSACK, WITH_BOUNDS
from graphgames.topics.knapsack.own_story import StudentKnapsack
from graphgames.topics.knapsack.story import Knapsack, KnapsackWithBounds

MAX_IN_A_SACK = 200_000
REPEAT = Switch(
    "whether an item may be packed often (by default it may)", default=True, is_keyword=True
)


def _pack_exactly(
    plain: Callable[..., Packing], items: list[Item], capacity: float, repeat: bool
) -> Packing:
    """Run a search with decimals added exactly, and return the items as they were given."""
    exact_items, room = [(exact(w), exact(v)) for w, v in items], exact(capacity)
    depth = room // min(w for w, _ in exact_items) if repeat and items else len(items)
    if depth > MAX_IN_A_SACK:
        raise InputError(
            f"The sack could hold {brief(depth)} objects, and the search goes one call deeper for "
            f"each. Keep that under {MAX_IN_A_SACK:,}, with a smaller capacity or heavier items."
        )
    with room_for(depth):
        best = plain(exact_items, room, repeat)
    as_given = dict(zip(exact_items, items, strict=True))
    load = [as_given[item] for item in best.items]
    if any(isinstance(value, float) for _, value in load):
        return Packing(float(Fraction(best.value)), load, best.nodes)
    return Packing(sum(value for _, value in load), load, best.nodes)


def _include_or_exclude(
    items: list[Item], capacity: float, repeat: bool, order: str, has_bounds: bool
) -> Packing:
    if repeat:
        raise InputError(
            f"{option('order')} searches the include-or-exclude tree, which takes each item at "
            f"most once. Pass {option('repeat', False)} too."
        )

    def search(exact_items: list[Item], room: float, _repeat: bool) -> Packing:
        return include_or_exclude(in_turn(exact_items, has_bounds), room, order, has_bounds)

    return _pack_exactly(search, items, capacity, False)


def _has_an_order(case: Case) -> bool:
    return bool(case["order"]) and not case["repeat"]


def _progress(variables: Any) -> str:
    best = variables["most"] if "most" in variables else variables["best"].value
    return f"{variables['nodes']:,} nodes, best {brief(best)}"


def _inputs(*orders: str) -> dict[str, Kind]:
    return {
        "items": Items(within="capacity", repeat="repeat"),
        "capacity": Amount(),
        "repeat": REPEAT,
        "order": Choice(
            orders, "search the include-or-exclude tree", default=None, is_keyword=True
        ),
    }


@declare(
    packing.knapsack,
    inputs=_inputs("depth", "breadth"),
    story=Knapsack,
    judge=KNAPSACK,
    exam=Exam(problem.greed_loses, problem.pose),
    student=StudentVersion(picture=StudentKnapsack),
    variants=[Variant(_has_an_order, include_or_exclude, IncludeOrExclude)],
    example="[(2, 3), (3, 4), (5, 10)], 8, True",
    progress=_progress,
)
def knapsack(items: list[Item], capacity: float, repeat: bool, order: str | None) -> Packing:
    """Find the most valuable load of (weight, value) items. With `repeat`, each may come often.

    Without, an `order` searches the tree that puts each item in or leaves it out.

    >>> knapsack([(2, 3), (3, 4), (5, 10)], 10)
    Packing(value=20, items=[(5, 10), (5, 10)], nodes=20)
    """
    if order:
        return _include_or_exclude(items, capacity, repeat, order, has_bounds=False)
    return _pack_exactly(packing.knapsack, items, capacity, repeat)


@declare(
    packing.knapsack_with_bounds,
    inputs=_inputs("depth", "breadth", "best"),
    story=KnapsackWithBounds,
    judge=WITH_BOUNDS,
    exam=Exam(
        partial(problem.greed_loses, has_bounds=True), partial(problem.pose, has_bounds=True)
    ),
    student=StudentVersion(picture=StudentKnapsack),
    variants=[Variant(_has_an_order, include_or_exclude, IncludeOrExcludeWithBounds)],
    example="[(2, 3), (3, 4), (5, 10)], 8, True",
    progress=_progress,
)
def knapsack_with_bounds(
    items: list[Item], capacity: float, repeat: bool, order: str | None
) -> Packing:
    """Do as `knapsack` does, but prune the loads that cannot beat the best so far."""
    if order:
        return _include_or_exclude(items, capacity, repeat, order, has_bounds=True)
    return _pack_exactly(packing.knapsack_with_bounds, items, capacity, repeat)
