"""A*, the five orders of one frontier, and iterative deepening."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from functools import wraps
from typing import Any

import networkx as nx

from graphgames.algorithms import Node, frontier
from graphgames.animation.drawing.scene import Scene
from graphgames.animation.story.topic import Exam, declare
from graphgames.inputs.adjacency import Adjacency
from graphgames.inputs.kinds import (
    Argument,
    Graphs,
    Heuristics,
    Limit,
    OneOf,
    Switch,
    heuristics,
    search_inputs,
)
from graphgames.inputs.random_inputs import StableRandom, grid_graph
from graphgames.inputs.weighted import exact_graph
from graphgames.support.errors import InputError, option
from graphgames.support.output import reported
from graphgames.support.text import amount, count, name
from graphgames.topics.frontier import judge
from graphgames.topics.frontier.deepening_story import Deepening
from graphgames.topics.frontier.story import ORDERS, AStar, Search, check_has_heuristic
from graphgames.topics.problems import (
    Algorithm,
    Answers,
    Problem,
    Run,
    commas,
    graph_of,
    graph_picture,
    graph_problem,
    neighbours_rule,
    path_text,
    start_and_goal,
    trace_of,
)
from graphgames.topics.state_searches import giving_moves

MAX_EDGES_FOLLOWED = 1_000_000


class _LimitedGraph(dict[Node, Any]):
    """A graph that raises once too many of its edges have been followed.

    That stops the searches which may visit a node any number of times.
    """

    def __init__(self, graph: Adjacency, fix: str) -> None:
        self.graph, self.fix, self.followed = graph, fix, 0

    def __missing__(self, v: Node) -> Collection[Node]:
        row = self.graph[v]
        self.followed += len(row)
        if self.followed > MAX_EDGES_FOLLOWED:
            raise InputError(
                f"The search has reached its limit of {MAX_EDGES_FOLLOWED:,} edges followed, "
                f"with no goal in sight: {self.fix}"
            )
        return row


_JOINS_AGAIN = {
    "depth": "A node joins again only by a deeper path, and never once it has been expanded.",
    "breadth": "A node joins only once.",
    "greedy": "A node joins only once.",
}
_JOINS_IF_CHEAPER = "A node joins again only by a cheaper path."


def _random_journey(rng: StableRandom) -> tuple["nx.Graph[Any]", str, str, dict[str, int]]:
    """Draw a graph, a start and a goal at opposite corners, and a consistent heuristic.

    The heuristic is consistent because it is the true distance over lighter edges.
    """
    graph = Graphs(weights="non-negative").random(rng, {})
    start, *_, goal = sorted(graph, key=lambda v: graph.nodes[v]["pos"])
    lighter: nx.Graph[Any] = nx.Graph()
    for v, w, data in graph.edges(data=True):
        lighter.add_edge(v, w, weight=rng.number((data["weight"] + 2) // 3, data["weight"]))
    left = nx.single_source_dijkstra_path_length(lighter, goal)
    return graph, start, goal, {v: int(left[v]) for v in graph}


def _picture_with_h(run: Run) -> Scene:
    h, graph = run.case["heuristic"], graph_of(run)
    return graph_picture(run, {v: f"h={amount(h(v))}" for v in graph if h is not heuristics.none})


def _tie_rule(run: Run) -> str:
    by_name = "the first by name, and then " if run.case.get("ties") == "name" else ""
    return (
        f"{neighbours_rule(graph_of(run))} Test for the goal when a node leaves "
        f"the frontier. Of equal priorities, take {by_name}the entry that joined first."
    )


def choose_astar(astar: Algorithm, rng: StableRandom) -> Problem | None:
    graph, start, goal, h = _random_journey(rng)
    found, blind = astar(graph, start, goal, h), astar(graph, start, goal)
    if not len(found.path) < len(found.expanded) < len(blind.expanded):
        return None
    return pose_search(Run(astar, graph, start, goal, h))


def pose_search(run: Run) -> Problem:
    start, goal, found = name(run.case["start"]), name(run.case["goal"]), run.result
    order = run.case.get("order", "astar")
    title, is_a_tree = ORDERS[order].title, run.case.get("tree")
    how = "A*" if order == "astar" else f"{title.lower()} search"
    about_h = " Each node shows its heuristic, h."
    if run.case["heuristic"] is heuristics.none:
        about_h = " The heuristic is 0 everywhere." if ORDERS[order].uses_heuristic else ""
    again = _JOINS_AGAIN.get(order, _JOINS_IF_CHEAPER)
    if is_a_tree:
        unless = "" if run.case["loops"] else ", unless it is on that path already"
        again = f"A node joins each time that it is reached{unless}."
    trace = trace_of(run)
    write = " Write down the frontier after each expansion." if trace else ""
    return Problem(
        f"{title} search",
        f"Search from {start} to {goal} with {how}.{about_h}{write}",
        f"Take the entry with {ORDERS[order].takes}. {_tie_rule(run)} {again}",
        _picture_with_h(run),
        run,
        {
            f"The nodes expanded, in order, without {goal}": commas(found.expanded),
            "The path": path_text(found.path),
            "Its cost": amount(found.cost),
        },
        trace=trace,
        room=0 if trace else 55,
        facts=start_and_goal(run) + about_h,
    )


def choose_five_orders(search: Algorithm, rng: StableRandom) -> Problem | None:
    """Set all five orders on one graph, where they find at least three different paths."""
    graph, start, goal, h = _random_journey(rng)
    found = {order: search(graph, start, goal, order=order, heuristic=h) for order in ORDERS}
    if len({tuple(each.path) for each in found.values()}) < 3:
        return None
    asks, typed = {}, Answers()
    for order, each in found.items():
        title, expanded, path = ORDERS[order].title, commas(each.expanded), path_text(each.path)
        asks[f"{title}: the nodes expanded, in order"] = expanded
        asks[f"{title}: the path, and its cost"] = f"{path}, at {each.cost}"
        typed |= {f"{title}: the nodes expanded, in order": expanded, f"{title}: the path": path}
    run = Run(search, graph, start, goal, order="astar", heuristic=h)
    takes = "; ".join(f"{order.title} takes {order.takes}" for order in ORDERS.values())
    given = _picture_with_h(run)
    return Problem(
        "Five searches",
        f"Search from {start} to {goal} in each order. Each node shows its heuristic, h. "
        f"Do not list {goal} as expanded.",
        f"{takes}, where g is the cost so far and f = g + h. "
        f"{_tie_rule(run)} A node that has been expanded never joins again. "
        "One that is waiting joins again if that improves its priority.",
        given,
        run,
        asks,
        solved=given,  # no one run answers all five
        typed=typed,
    )


def choose_deepening(iterative_deepening: Algorithm, rng: StableRandom) -> Problem | None:
    graph = grid_graph(rng, edges=10)
    start, goal = rng.pick([*graph], 2)
    found = iterative_deepening(graph, start, goal)
    if len(found.rounds) != 4 or len(found.rounds[3]) < 6:
        return None
    return pose_deepening(Run(iterative_deepening, graph, start, goal))


def pose_deepening(run: Run) -> Problem:
    start, goal, found = name(run.case["start"]), name(run.case["goal"]), run.result
    asks = {f"The nodes visited to depth {d}": commas(seen) for d, seen in enumerate(found.rounds)}
    return graph_problem(
        run,
        "Iterative deepening",
        f"Search from {start} for {goal}, to depth 0, then to depth 1, and so on. Stop at {goal}.",
        f"{neighbours_rule(graph_of(run))} Skip a neighbour only if it is on the "
        f"path from {start} to where you are. List a node each time that it is visited, and "
        f"begin each list with {start}.",
        asks | {"The path": path_text(found.path)},
        room=30,
    )


SMALL_GRAPH = 20_000  # nodes
_FROM_START_TO_GOAL = search_inputs("non-negative")


class _DefaultOrder(str):
    """The order of a call that names none, which can be told from the same word passed by hand."""


@dataclass(frozen=True)
class _HeuristicsWithAnOrder(Heuristics):
    """A heuristic for `search`, whose default order would ignore it."""

    def coerce(self, value: Any, argument: Argument) -> Callable[[Node], float]:
        heuristic = super().coerce(value, argument)
        if value is not None and isinstance(argument.others["order"], _DefaultOrder):
            raise InputError(
                "search was given a heuristic but no order, and its default, breadth-first, uses "
                f"none. Pass {option('order', 'astar')} or {option('order', 'greedy')}."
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
        if inputs.get("heuristic", heuristics.none) is not heuristics.none:
            inputs["heuristic"] = exact.heuristic(inputs["heuristic"])
        found = run(exact, **inputs)
        return replace(found, cost=exact.cost(found.cost))

    return run_exactly


@declare(
    frontier.astar,
    inputs={**_FROM_START_TO_GOAL, "heuristic": Heuristics(default=None, other_name="h")},
    story=AStar,
    judge=judge.ASTAR,
    exam=Exam(choose_astar, pose_search),
    example='gg.graph("S-A:1 S-G:5 A-G:2"), "S", "G", {"S": 3, "A": 2, "G": 0}.get',
    progress=None,
)
@giving_moves
@_adding_exactly
def astar(graph: Any, start: Node, goal: Node, heuristic: Any) -> frontier.Found:
    """Find a path from `start` to `goal`, which is a cheapest one if h is admissible.

    The heuristic is a dict or a function of a node. Of equal f, the first to join goes first.
    A search problem may stand for all four arguments, and the result then has `moves`.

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
        "order": OneOf(
            tuple(ORDERS), "what is taken next", default=_DefaultOrder("breadth"), is_keyword=True
        ),
        "heuristic": _HeuristicsWithAnOrder(default=None, is_keyword=True, other_name="h"),
        "tree": Switch("whether to forget where it has been", default=False, is_keyword=True),
        "ties": OneOf(("first", "name"), "what settles a tie", default="first", is_keyword=True),
        "loops": Switch(
            "whether a path may come back to its own nodes", default=True, is_keyword=True
        ),
    },
    story=Search,
    judge=judge.SEARCH,
    exam=Exam(choose_five_orders, pose_search),
    example='gg.graph("S-A:1 S-G:5 A-G:2"), "S", "G", "cheapest", None, False, "first", True',
    progress=_expanded,
)
@giving_moves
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

    `order` is "depth", "breadth", "cheapest" (uniform-cost search), "greedy" or "astar". With
    `tree`, a node may be reached any number of times, but without `loops` never twice on one path.
    Equal priorities go by who joined "first", or by "name". A `heuristic` needs an `order`. The
    goal may be a set of nodes or a test. A search problem may stand for the graph, the start and
    the goal, and the result then has `moves`.

    >>> search({"S": {"A": 1, "G": 5}, "A": {"G": 2}}, "S", "G", order="breadth").path
    ['S', 'G']
    """
    check_has_heuristic(order, heuristic)
    if tree:
        either = f"{option('loops', False)} or {option('tree', False)}"
        graph = _LimitedGraph(graph, f"it may be going round a cycle. Pass {either}.")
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
    exam=Exam(choose_deepening, pose_deepening),
    example='gg.graph("S-A S-B B-G"), "S", "G", inf',
    progress=_expanded,
)
@giving_moves
@_adding_exactly
def iterative_deepening(graph: Any, start: Node, goal: Node, limit: float) -> frontier.Deepened:
    """Find a path with the fewest edges, by depth-first searches that go ever deeper.

    None of them returns to a node on its current path, nor goes deeper than `limit`. A search
    problem may stand for the graph, the start and the goal, and the result then has `moves`.

    >>> iterative_deepening({"S": ["A", "B"], "B": ["G"]}, "S", "G").rounds
    [['S'], ['S', 'A', 'B'], ['S', 'A', 'B', 'G']]
    """
    fix = f"there may be too many paths to try. Pass a {option('limit')}, or search breadth-first."
    return frontier.iterative_deepening(_LimitedGraph(graph, fix), start, goal, limit)
