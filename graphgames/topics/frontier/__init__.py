"""A*, the five orders of one frontier, and iterative deepening."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import wraps
from typing import Any

from graphgames.algorithms import Node, frontier
from graphgames.animation.story.topic import Exam, declare
from graphgames.inputs import estimates
from graphgames.inputs.decimals import exact_graph
from graphgames.inputs.kinds import (
    Argument,
    Choice,
    Estimates,
    Graphs,
    Limit,
    NodeOf,
    Switch,
)
from graphgames.support.errors import InputError
from graphgames.support.options import option
from graphgames.support.progress import reported
from graphgames.support.text import count
from graphgames.topics.frontier import judge, problem
from graphgames.topics.frontier.deepening_story import Deepening
from graphgames.topics.frontier.limit import limited
from graphgames.topics.frontier.orders import ORDERS, check_has_heuristic
from graphgames.topics.frontier.story import AStar, Search

SMALL_GRAPH = 20_000  # nodes
_FROM_START_TO_GOAL = {
    "graph": Graphs(weights="non-negative"),
    "start": NodeOf("graph", is_start=True),
    "goal": NodeOf("graph"),
}


class _DefaultOrder(str):
    """The order of a call that names none, which can be told from the same word passed by hand."""


@dataclass(frozen=True)
class _HeuristicsWithAnOrder(Estimates):
    """A heuristic for `search`, whose default order would ignore it."""

    def coerce(self, value: Any, argument: Argument) -> Callable[[Node], float]:
        heuristic = super().coerce(value, argument)
        if value is not None and isinstance(argument.others["order"], _DefaultOrder):
            raise InputError(
                "search was given a heuristic but no order, and its default, breadth-first, uses "
                f"no estimates. Pass {option('order', 'astar')} or {option('order', 'greedy')}."
            )
        return heuristic


def _expanded(variables: Mapping[str, Any]) -> str:
    return f"{count(len(variables['expanded']), 'node')} expanded"


def _adding_exactly(run: Callable[..., Any]) -> Callable[..., Any]:
    """Make a search add decimal weights exactly, and give its cost as an ordinary number."""

    @wraps(run)
    def run_exactly(graph: Any, **inputs: Any) -> Any:
        if (exact := exact_graph(graph)) is None:
            return run(graph, **inputs)
        if inputs.get("heuristic", estimates.none) is not estimates.none:
            inputs["heuristic"] = exact.heuristic(inputs["heuristic"])
        found = run(exact, **inputs)
        return replace(found, cost=exact.cost(found.cost))

    return run_exactly


@declare(
    frontier.astar,
    inputs={**_FROM_START_TO_GOAL, "heuristic": Estimates(default=None, other_name="h")},
    story=AStar,
    judge=judge.ASTAR,
    exam=Exam(problem.an_estimate_that_saves_work, problem.pose_search),
    example='gg.graph("S-A:1 S-G:5 A-G:2"), "S", "G", {"S": 3, "A": 2, "G": 0}.get',
    progress=None,
)
@_adding_exactly
def astar(graph: Any, start: Node, goal: Node, heuristic: Any) -> frontier.Found:
    """Find a path from `start` to `goal`, which is a cheapest one if no estimate is too high.

    The heuristic is a dict or a function of a node. Of equal f, the first to join goes first.

    >>> astar({"S": {"A": 1, "G": 5}, "A": {"G": 2}}, "S", "G", {"S": 3, "A": 2, "G": 0})
    Found(path=['S', 'A', 'G'], cost=3, expanded=['S', 'A'])
    """
    # On a small graph, starting to watch its progress would take as long as the search.
    if 0 < len(graph) < SMALL_GRAPH:
        return frontier.astar(graph, start, goal, heuristic)
    with reported(frontier.astar, _expanded):
        return frontier.astar(graph, start, goal, heuristic)


@declare(
    frontier.search,
    inputs={
        **_FROM_START_TO_GOAL,
        "order": Choice(
            tuple(ORDERS), "what is taken next", default=_DefaultOrder("breadth"), is_keyword=True
        ),
        "heuristic": _HeuristicsWithAnOrder(default=None, is_keyword=True, other_name="h"),
        "tree": Switch("whether to forget where it has been", default=False, is_keyword=True),
        "ties": Choice(("first", "name"), "what settles a tie", default="first", is_keyword=True),
        "loops": Switch(
            "whether a path may come back to its own nodes", default=True, is_keyword=True
        ),
    },
    story=Search,
    judge=judge.SEARCH,
    exam=Exam(problem.five_orders, problem.pose_search),
    example='gg.graph("S-A:1 S-G:5 A-G:2"), "S", "G", "cheapest", None, False, "first", True',
    progress=_expanded,
)
@_adding_exactly
def search(
    graph: Any,
    start: Node,
    goal: Node,
    order: str,
    heuristic: Any,
    tree: bool,
    ties: str,
    loops: bool,
) -> frontier.Found:
    """Find a path from `start` to `goal`, which is tested for as it leaves the frontier.

    `order` is "depth", "breadth", "cheapest", "greedy" or "astar". With `tree`, a node may be
    reached any number of times, but without `loops` never twice on one path. Equal priorities go
    by who joined "first", or by "name". A `heuristic` needs an `order`.

    >>> search({"S": {"A": 1, "G": 5}, "A": {"G": 2}}, "S", "G", order="breadth").path
    ['S', 'G']
    """
    check_has_heuristic(order, heuristic)
    if tree:
        fix = (
            f"it may be going round a cycle. Pass {option('loops', False)} or "
            f"{option('tree', False)}."
        )
        graph = limited(graph, fix)
    try:
        return frontier.search(graph, start, goal, order, heuristic, tree, ties, loops)
    except TypeError as error:
        if ties == "name" and "not supported between" in str(error):
            raise InputError(
                f"Two nodes' names cannot be put in order: {error}. Pass {option('ties', 'first')}."
            ) from None
        raise


@declare(
    frontier.iterative_deepening,
    inputs={**_FROM_START_TO_GOAL, "limit": Limit("the most edges", default=None, is_keyword=True)},
    story=Deepening,
    judge=judge.ITERATIVE_DEEPENING,
    exam=Exam(problem.three_deep, problem.pose_deepening),
    example='gg.graph("S-A S-B B-G"), "S", "G", inf',
    progress=_expanded,
)
@_adding_exactly
def iterative_deepening(graph: Any, start: Node, goal: Node, limit: float) -> frontier.Deepened:
    """Find a path with the fewest edges, by depth-first searches that go ever deeper.

    None of them returns to a node on its current path, nor goes deeper than `limit`.

    >>> iterative_deepening({"S": ["A", "B"], "B": ["G"]}, "S", "G").rounds
    [['S'], ['S', 'A', 'B'], ['S', 'A', 'B', 'G']]
    """
    fix = f"there may be too many paths to try. Pass a {option('limit')}, or search breadth-first."
    return frontier.iterative_deepening(limited(graph, fix), start, goal, limit)
