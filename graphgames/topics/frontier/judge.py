"""Judging a search to a goal, where any path will do if it is as good as the search promises."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, cycle, pairwise
from string import ascii_uppercase
from typing import Any

from graphgames.animation.story.judge import Cases, Convention, Judge, Method, Requirement, Work
from graphgames.inputs.kinds import Case, Graphs, Heuristics, NodeOf
from graphgames.inputs.maze_text import maze
from graphgames.student_code.checking.fillers import is_consistent
from graphgames.student_code.checking.graph_answers import (
    CHEAPEST,
    LARGE_COSTS,
    NO_PATH,
    REAL_PATH,
    SHORTEST,
    START_IS_GOAL,
    PathForms,
    Promise,
)
from graphgames.topics.breadth_first import READY_MADE, TO_A_GOAL, two_ways_round
from graphgames.topics.frontier.story import ORDERS
from graphgames.topics.mazes import on_a_grid

_GRAPHS = Graphs(weights="non-negative")
_ENDS = {"start": NodeOf("graph", is_start=True), "goal": NodeOf("graph")}
_INPUTS = {**_ENDS, "heuristic": Heuristics()}
DECOYS = 12


def _with_decoys() -> Iterator[list[Case]]:
    """Yield one graph with no heuristic, and with one that rules out its many cheap detours."""
    *decoys, start, middle, goal = list(ascii_uppercase[: DECOYS + 3])
    edges = [(*pair, 1) for pair in combinations([start, *decoys], 2)]
    graph: Any = {v: {} for v in (start, middle, goal, *decoys)}
    for v, w, weight in [*edges, (start, middle, 5), (middle, goal, 5)]:
        graph[v][w] = graph[w][v] = weight
    exact = dict.fromkeys(decoys, 11) | {start: 10, middle: 5, goal: 0}
    case = {"graph": graph, "start": start, "goal": goal}
    yield [case | {"heuristic": h} for h in (dict.fromkeys(graph, 0), exact)]


def _with_a_room_behind() -> Iterator[list[Case]]:
    """Yield a grid with a room behind the start, first with its door open and then with it shut."""
    room = ["." * 9 + "#" * 12] * 10
    middle = ("." * 9 + door + "S" + "." * 9 + "G" for door in ".#")
    yield [{"maze": maze("\n".join([*room, row, *room]))} for row in middle]


def _saves_work(blind: Work, guided: Work) -> bool:
    return blind.lines - guided.lines >= DECOYS


def _ignores_the_room(with_a_door: Work, without: Work) -> bool:
    return with_a_door.lines - without.lines < 200


_IGNORES_IT = (
    "Its answers are right, but it does not use a heuristic to save work, so it is not A*."
)
USES_THE_HEURISTIC = Requirement(
    "Uses the heuristic to save work", 0.2, method=Method(_with_decoys, _saves_work, _IGNORES_IT)
)
_ON_A_GRID = replace(
    USES_THE_HEURISTIC, method=Method(_with_a_room_behind, _ignores_the_room, _IGNORES_IT)
)
_CONSISTENT = Convention(
    "assumes a consistent heuristic. With others that are admissible, a node may have to be "
    "expanded again.",
    takes=is_consistent,
)
_CHEAPEST = PathForms("least cost")
ASTAR = Judge(
    [
        REAL_PATH,
        CHEAPEST,
        USES_THE_HEURISTIC,
        NO_PATH,
        replace(START_IS_GOAL, share=0.05),
        LARGE_COSTS,
    ],
    _CHEAPEST.answer(_CHEAPEST.path, _CHEAPEST.cost),
    Cases(hard=lambda: _GRAPHS.hard_cases("graph", _INPUTS)),
    conventions=[_CONSISTENT],
    alternatives=[on_a_grid(_ON_A_GRID)],
    ready_made=READY_MADE,
)


def _promise(case: Case) -> Promise:
    order = case.get("order", "breadth")
    if order == "breadth":
        return "fewest edges"
    return "least cost" if order in ("cheapest", "astar") else "any path"


def _not_promised(case: Case) -> list[Requirement]:
    promises = {"fewest edges": SHORTEST, "least cost": CHEAPEST}
    return [requirement for promise, requirement in promises.items() if promise != _promise(case)]


def _in_each_order() -> Iterator[Case]:
    """Yield cases for each order, with a heuristic if it needs one, and some with no order."""
    for case, order in zip(_GRAPHS.small_cases("graph", _INPUTS), cycle(ORDERS)):
        heuristic = {"heuristic": case.pop("heuristic")}
        if order == "breadth":
            yield case
        yield case | {"order": order} | (heuristic if ORDERS[order].uses_heuristic else {})


_IN_ANY_ORDER = PathForms(_promise)
SEARCH = Judge(
    [REAL_PATH, SHORTEST, CHEAPEST, NO_PATH],
    _IN_ANY_ORDER.answer(_IN_ANY_ORDER.path, _IN_ANY_ORDER.cost, _IN_ANY_ORDER.edges),
    Cases(usual=_in_each_order),
    ready_made=READY_MADE,
    untested=_not_promised,
)


def _along_a_line(weighted: bool) -> Iterator[list[Case]]:
    """Yield one long path, with the goal at three distances that are evenly spaced."""
    line = ascii_uppercase[:10]
    graph: Any = {v: {} for v in line}
    for v, w in pairwise(line):
        graph[v][w] = graph[w][v] = 1
    graph = graph if weighted else {v: list(row) for v, row in graph.items()}
    yield [{"graph": graph, "start": "A", "goal": line[depth]} for depth in (1, 5, 9)]


def _goes_over_it_again(near: Work, middle: Work, far: Work) -> bool:
    return far.lines - middle.lines > 1.3 * (middle.lines - near.lines) > 0


def _deepening(weighted: bool) -> list[Requirement]:
    complaint = "Its answers are right, but it does not search again with each deeper limit."
    method = Method(lambda: _along_a_line(weighted), _goes_over_it_again, complaint)
    deepens = Requirement("Searches again with a deeper limit", 0.2, method=method)
    return [
        REAL_PATH,
        SHORTEST,
        deepens,
        replace(NO_PATH, share=0.05),
        replace(START_IS_GOAL, share=0.05),
    ]


_FEWEST = PathForms("fewest edges")
_WITHOUT_WEIGHTS = replace(
    TO_A_GOAL,
    requirements=_deepening(weighted=False),
    cases=replace(TO_A_GOAL.cases, hard=two_ways_round),
)
ITERATIVE_DEEPENING = Judge(
    _deepening(weighted=True),
    _FEWEST.answer(_FEWEST.path, _FEWEST.edges, _FEWEST.cost),
    Cases(hard=lambda: _GRAPHS.hard_cases("graph", _ENDS)),
    alternatives=[_WITHOUT_WEIGHTS],
    ready_made=READY_MADE,
)
