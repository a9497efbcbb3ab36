"""Any path will do that is as good as the search promises."""

from collections.abc import Iterator
from itertools import cycle
from typing import Any

from graphgames.checking.answers import is_number, require
from graphgames.checking.path_answers import a_real_path, any_cheapest_path
from graphgames.inputs.kinds import Case, Estimates, NodeOf, WeightedGraphs
from graphgames.story.topic import Convention
from graphgames.support.text import count
from graphgames.topics.frontier.orders import ORDERS
from graphgames.topics.frontier.truth import exceeds


def cheapest(case: Case, expected: Any, got: Any) -> None:
    any_cheapest_path(case, expected.cost, got)


def fewest_edges(case: Case, expected: Any, got: Any) -> None:
    path, number = a_real_path(case, expected.path is not None, got)
    if expected.path is not None:
        edges, least = len(path) - 1 if path else number, len(expected.path) - 1
        require(edges == least, f"It takes {count(int(edges), 'edge')}, but {least} will do.")


def as_its_order_promises(case: Case, expected: Any, got: Any) -> None:
    order = case.get("order", "breadth")
    if order == "breadth":
        fewest_edges(case, expected, got)
    elif order in ("cheapest", "astar"):
        cheapest(case, expected, got)
    else:
        path, _ = a_real_path(case, expected.path is not None, got)
        require(path or expected.path is None, "It gives only a cost. Return the path.")


def in_each_order() -> Iterator[Case]:
    """With an order and the estimates that it needs. Some come by themselves too."""
    inputs = {"start": NodeOf("graph"), "goal": NodeOf("graph"), "heuristic": Estimates()}
    for case, order in zip(WeightedGraphs().small_cases("graph", inputs), cycle(ORDERS)):
        estimates = {"heuristic": case.pop("heuristic")}
        if order == "breadth":
            yield case
        yield case | {"order": order} | (estimates if ORDERS[order].uses_estimates else {})


def _if_consistent(case: Case) -> Case | None:
    graph, h = case["graph"], case["heuristic"]
    drops_too_fast = any(exceeds(h[v], graph[v][w] + h[w]) for v in graph for w in graph[v])
    return None if drops_too_fast else case


CONSISTENT = Convention(
    "assumes consistent estimates. With others that are admissible, a node may have to be "
    "expanded again.",
    _if_consistent,
)


def comparable(expected: Any, got: Any) -> Any:
    if is_number(got):
        return expected.cost
    is_a_path = got is None or isinstance(got, list)
    return expected.path if is_a_path else {"path": expected.path, "cost": expected.cost}
