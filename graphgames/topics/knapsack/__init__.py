"""The knapsack, by backtracking and with bounds."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from graphgames.algorithms import knapsack as packing
from graphgames.algorithms.include_or_exclude import include_or_exclude
from graphgames.algorithms.knapsack import Item, Packing, value_for_weight
from graphgames.animation.story.topic import Exam, StudentVersion, Variant, declare
from graphgames.inputs.kinds import Amount, Case, Items, Kind, OneOf, Switch
from graphgames.inputs.numbers import exact
from graphgames.inputs.random_inputs import StableRandom
from graphgames.support.errors import InputError, option
from graphgames.support.limits import room_for
from graphgames.support.text import amount, brief, listed
from graphgames.topics.knapsack.judge import KNAPSACK, WITH_BOUNDS
from graphgames.topics.knapsack.story import (
    IncludeOrExclude,
    IncludeOrExcludeWithBounds,
    Knapsack,
    KnapsackWithBounds,
    StudentKnapsack,
    in_turn,
)
from graphgames.topics.problems import Algorithm, Problem, Run

_NEVER_BACK = "and never go back to an earlier type. Of equally good loads, keep the first."
_BOUND = (
    "A node's bound is its value, plus its room filled at the best value for weight that is still "
    "allowed."
)
_BOUND_WITH_ONE_OF_EACH = (
    "A node's bound is its value, plus its room filled with the later objects in turn, the last "
    "of them cut to fit."
)
_PRUNE = (
    "On making a node, first update the best so far. Then prune it, giving it no children, if its "
    "bound does not beat that."
)


def greedy_value(items: Sequence[Item], room: float) -> float:
    """Return the value of packing all that fit of the best value for weight, and so on."""
    total = 0.0
    for weight, value in sorted(items, key=value_for_weight, reverse=True):
        total, room = total + value * (room // weight), room % weight
    return total


def choose_sack(knapsack: Algorithm, rng: StableRandom, has_bounds: bool = False) -> Problem | None:
    """Set a sack that greed packs badly, in which any bounds prune two nodes or more."""
    items, capacity = Items().random(rng, {}), Amount().random(rng, {})
    best, has_tie = knapsack(items, capacity), len({*map(value_for_weight, items)}) < 3
    if greedy_value(items, capacity) == best.value or has_tie or not 7 <= best.nodes <= 13:
        return None
    run = Run(knapsack, items, capacity)
    if has_bounds and run.story.tree.resting.count("pruned") < 2:
        return None
    return pose_sack(run, has_bounds)


def pose_sack(run: Run, has_bounds: bool = False) -> Problem:
    items, best, repeat = run.case["items"], run.result, run.case["repeat"]
    title, how, nodes = "The knapsack", "backtracking", "How many nodes are made, with the root"
    rule = f"Try the types in the order given, {_NEVER_BACK}"
    if has_bounds:
        title, how = f"{title}, with bounds", f"{how} with bounds"
        bound = _BOUND if repeat else _BOUND_WITH_ONE_OF_EACH
        rule = f"Try the types by falling value for weight, {_NEVER_BACK} {bound} {_PRUNE}"
    if order := run.case["order"]:
        how = f"a {order}-first search"
        turn = "by falling value for weight" if has_bounds else "as listed"
        rule = (
            f"Decide one object at each level, {turn}, and make the child with it before the child "
            "without. Prune a node that is too heavy."
        )
        if has_bounds:
            rule += f" {_BOUND_WITH_ONE_OF_EACH} {_PRUNE}"
        if order == "best":
            rule += (
                " Test a live node's bound again when it is taken. A tie goes to the older node."
            )
    if has_bounds or order:
        nodes += " and the pruned ones"
    types = ", ".join(f"({amount(w)} oz, ${amount(v)})" for w, v in items)
    load = listed([f"{amount(weight)} oz" for weight, _ in best.items], 99) or "nothing"
    facts = (
        f"A sack holds {amount(run.case['capacity'])} oz. The types of object are {types}, with "
        f"{'any number' if repeat else 'one'} of each."
    )
    value = amount(best.value)
    return Problem(
        title,
        f"{facts} Find the most valuable load by {how}, and draw the tree.",
        rule,
        None,
        run,
        {"The best load, and its value": f"{load}: ${value}", nodes: str(best.nodes)},
        room=70,
        facts=facts,
        typed={"The best load's value, without the $": value, nodes: str(best.nodes)},
    )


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
        "items": Items(),
        "capacity": Amount(),
        "repeat": REPEAT,
        "order": OneOf(orders, "search the include-or-exclude tree", default=None, is_keyword=True),
    }


@declare(
    packing.knapsack,
    inputs=_inputs("depth", "breadth"),
    story=Knapsack,
    judge=KNAPSACK,
    exam=Exam(choose_sack, pose_sack),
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
    exam=Exam(partial(choose_sack, has_bounds=True), partial(pose_sack, has_bounds=True)),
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
