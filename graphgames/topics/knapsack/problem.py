"""The exam problem on the knapsack."""

from collections.abc import Sequence

from graphgames.algorithms.knapsack import Item, value_for_weight
from graphgames.inputs.kinds import Amount, Items
from graphgames.inputs.random_inputs import StableRandom
from graphgames.support.text import amount, listed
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


def greed_loses(knapsack: Algorithm, rng: StableRandom, has_bounds: bool = False) -> Problem | None:
    """Set a sack that greed packs badly, in which any bounds prune two nodes or more."""
    items, capacity = Items().random(rng, {}), Amount().random(rng, {})
    best, has_tie = knapsack(items, capacity), len({*map(value_for_weight, items)}) < 3
    if greedy_value(items, capacity) == best.value or has_tie or not 7 <= best.nodes <= 13:
        return None
    run = Run(knapsack, items, capacity)
    if has_bounds and run.story.tree.resting.count("pruned") < 2:
        return None
    return pose(run, has_bounds)


def pose(run: Run, has_bounds: bool = False) -> Problem:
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
