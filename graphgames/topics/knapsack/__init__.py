"""The knapsack, by backtracking and with bounds."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any

from graphgames.algorithms import knapsack as packing
from graphgames.algorithms.include_or_exclude import include_or_exclude
from graphgames.algorithms.knapsack import Item, Packing
from graphgames.animation.story.story import Story
from graphgames.animation.story.topic import Variant, declare
from graphgames.inputs.kinds import Amount, Choice, Items, Kind, Switch
from graphgames.inputs.numbers import exact
from graphgames.support.errors import InputError
from graphgames.support.recursion import room_for
from graphgames.support.text import brief
from graphgames.topics.knapsack import binary, problem
from graphgames.topics.knapsack.judge import KNAPSACK, WITH_BOUNDS
from graphgames.topics.knapsack.own_story import OwnKnapsack
from graphgames.topics.knapsack.story import Knapsack, KnapsackWithBounds

MOST_IN_A_SACK = 200_000
REPEAT = Switch(
    "whether an item may be packed often (by default it may)", default=True, is_keyword=True
)


def _exactly(
    plain: Callable[..., Packing], items: list[Item], capacity: float, repeat: bool
) -> Packing:
    """Decimals are added as they were written, and come back as they were given."""
    exact_items, room = [(exact(w), exact(v)) for w, v in items], exact(capacity)
    depth = room // min(w for w, _ in exact_items) if repeat and items else len(items)
    if depth > MOST_IN_A_SACK:
        raise InputError(
            f"The sack could hold {brief(depth)} objects, and the search goes one call deeper for "
            f"each. Keep that under {MOST_IN_A_SACK:,}, with a smaller capacity or heavier items."
        )
    with room_for(depth):
        best = plain(exact_items, room, repeat)
    as_given = dict(zip(exact_items, items, strict=True))
    load = [as_given[item] for item in best.items]
    if any(isinstance(value, float) for _, value in load):
        return Packing(float(Fraction(best.value)), load, best.nodes)
    return Packing(sum(value for _, value in load), load, best.nodes)


def _binary(has_bounds: bool, story: type[Story]) -> Variant:
    def run(items: list[Item], capacity: float, order: str) -> Packing:
        def search(exact_items: list[Item], room: float, _repeat: bool) -> Packing:
            return include_or_exclude(
                binary.in_turn(exact_items, has_bounds), room, order, has_bounds
            )

        return _exactly(search, items, capacity, False)

    return Variant(binary.has_an_order, include_or_exclude, story, run)


def _best_value(variables: Any) -> Any:
    return variables["most"] if "most" in variables else variables["best"].value


def _inputs(*orders: str) -> dict[str, Kind]:
    return {
        "items": Items(within="capacity", repeat="repeat"),
        "capacity": Amount(),
        "repeat": REPEAT,
        "order": Choice(
            orders, "search the include-or-exclude tree", default=None, is_keyword=True
        ),
    }


_SHARED: dict[str, Any] = {
    "progress": lambda v: f"{v['nodes']:,} nodes, best {brief(_best_value(v))}",
    "own_story": OwnKnapsack,
}
# The same loads fit in both sacks, but only the first can be filled with the best item.

knapsack = declare(
    packing.knapsack,
    example="[(2, 3), (3, 4), (5, 10)], 8, True",
    about="""The most valuable load of (weight, value) items. With `repeat`, each may come often.

    Without, an `order` searches the tree that puts each item in or leaves it out.

    >>> knapsack([(2, 3), (3, 4), (5, 10)], 10)
    Packing(value=20, items=[(5, 10), (5, 10)], nodes=20)
    """,
    run=partial(_exactly, packing.knapsack),
    inputs=_inputs("depth", "breadth"),
    story=Knapsack,
    variants=[_binary(False, binary.IncludeOrExclude)],
    judge=KNAPSACK,
    problem=problem.greed_loses,
    pose=problem.pose,
    **_SHARED,
)

knapsack_with_bounds = declare(
    packing.knapsack_with_bounds,
    example="[(2, 3), (3, 4), (5, 10)], 8, True",
    about="As `knapsack`, but it prunes the loads that cannot beat the best so far.",
    run=partial(_exactly, packing.knapsack_with_bounds),
    inputs=_inputs("depth", "breadth", "best"),
    story=KnapsackWithBounds,
    variants=[_binary(True, binary.IncludeOrExcludeWithBounds)],
    judge=WITH_BOUNDS,
    problem=partial(problem.greed_loses, has_bounds=True),
    pose=partial(problem.pose, has_bounds=True),
    **_SHARED,
)
