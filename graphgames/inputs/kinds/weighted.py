"""Graphs with weights, and estimates of the way from each node to a goal."""

import inspect
import random
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import networkx as nx

from graphgames.algorithms import Node
from graphgames.inputs import estimates, graphs, maze_text, small_graphs
from graphgames.inputs.adjacency import Adjacency, Implicit
from graphgames.inputs.decimals import ordinary
from graphgames.inputs.files import read_text
from graphgames.inputs.kinds.graphs import Graphs, NodeOf
from graphgames.inputs.kinds.kind import Argument, Case, Kind
from graphgames.inputs.mazes import Maze
from graphgames.inputs.random_inputs import StableRandom, grid_graph
from graphgames.inputs.weighted import weighted
from graphgames.inputs.weights import weight_of
from graphgames.support.errors import InputError
from graphgames.support.options import option
from graphgames.support.text import brief, listed

_WEIGHTS = (1, 1, 2, 2, 3, 4, 5, 7, 9, 12)


def _read_graph_or_maze(
    path: str,
    directed: bool | None = None,
    header: bool | None = None,
    format: str | None = None,
    delimiter: str | None = None,
    weight: str | None = None,
    sort: bool = True,
    wall: str | None = None,
    diagonal: bool = False,
) -> Any:
    if wall or diagonal or (format is None and maze_text.is_plainly_a_maze(read_text(path))):
        return maze_text.read_maze(path, wall=wall, diagonal=diagonal)
    return graphs.read_graph(
        path,
        directed=directed,
        header=header,
        format=format,
        delimiter=delimiter,
        weight=weight,
        sort=sort,
    )


@dataclass(frozen=True)
class WeightedGraphs(Graphs):
    """No weight is negative. A maze will do, and brings its own start and goal."""

    reader = _read_graph_or_maze

    def coerce(self, value: Any, argument: Argument) -> Adjacency:
        return weighted(value, argument.function)

    def read(self, name: str, path: str, **options: Any) -> Case:
        found = _read_graph_or_maze(path, **options)
        return {name: found} | ({"start": None, "goal": None} if isinstance(found, Maze) else {})

    def note(self, value: Any) -> str:
        return super().note(value.graph if isinstance(value, Maze) else value)

    def small_cases(self, name: str, inputs: Mapping[str, Kind]) -> Iterator[Case]:
        """Directed and not. Each has a start, and whatever else is not optional."""
        rng = random.Random(0)
        ends = [n for n, kind in inputs.items() if isinstance(kind, NodeOf)]
        shapes = [
            (lists, chosen, directed)
            for directed in (False, True)
            for lists, chosen in small_graphs.listed(directed, len(ends), always=True)
        ]
        shapes = [shape for i, shape in enumerate(shapes) if len(shape[0]) < 4 or i % 4 == 0]
        shapes.sort(key=lambda shape: len(shape[0]))
        for number, (lists, chosen, directed) in enumerate(shapes):
            weights = (0, 0, *_WEIGHTS) if number % 4 == 3 else _WEIGHTS
            graph = small_graphs.weighed(lists, directed, partial(rng.choice, weights))
            yield _with_estimates(
                {name: graph, **dict(zip(ends, chosen, strict=True))}, inputs, rng
            )

    def hard_cases(self, name: str, inputs: Mapping[str, Kind]) -> Iterator[Case]:
        """Yield graphs with many routes from the start to the goal, and one with long roads."""
        rng = random.Random(0)
        for lists, start, goal in [*small_graphs.with_two_routes(), *small_graphs.in_layers()]:
            is_directed = any(v not in lists[w] for v in lists for w in lists[v])
            graph = small_graphs.weighed(lists, is_directed, partial(rng.choice, _WEIGHTS))
            yield _with_estimates({name: graph, "start": start, "goal": goal}, inputs, rng)
        far = {"A": {"B": 1_200}, "B": {"A": 1_200, "C": 1_300}, "C": {"B": 1_300}}
        yield _with_estimates({name: far, "start": "A", "goal": "C"}, inputs, rng)

    def as_a_case(self, given: Any, coerced: Any, others: Case) -> Any:
        rows = super().as_a_case(given, coerced, others)
        return {v: {w: weight_of(coerced[v][w]) for w in row} for v, row in rows.items()}

    def random(self, rng: StableRandom, case: Case) -> "nx.Graph[Any]":
        graph = grid_graph(rng, edges=13)
        for _, data in graph.nodes(data=True):
            data["pos"] = (data["pos"][0] * 1.9, data["pos"][1] * 1.45)
        for _, _, data in graph.edges(data=True):
            data["weight"] = rng.number(1, 9)
        return graph


@dataclass(frozen=True)
class Estimates(Kind):
    """For each node of the argument `graph`, a guess at the cost from it to the argument `goal`."""

    graph: str = "graph"
    goal: str = "goal"

    def coerce(self, value: Any, argument: Argument) -> Callable[[Node], float]:
        graph, goal = argument.others[self.graph], argument.others[self.goal]
        if value is None:
            return estimates.none
        if hasattr(value, "to_dict"):  # a pandas Series
            value = value.to_dict()
        if isinstance(value, list | tuple) and all(isinstance(v, int) for v in graph):
            value = dict(enumerate(value))
        if isinstance(value, Mapping):
            ends = (goal, argument.others.get("start"))
            if not (isinstance(graph, Implicit) or hasattr(value, "__missing__")):
                _check_is_whole(value, graph, ends)
            return estimates.from_table(value, ends)
        if not callable(value):
            raise InputError(
                f"{argument.name} is {brief(value)}. Give a dict from each node to its estimate, "
                "or a function of a node."
            )
        is_typed = not graph.maze  # a maze's estimates are computed, and are asked for very often
        return estimates.checked(value, goal if _takes_two(value) else None, is_typed)

    def implied(self, case: Case) -> Any:
        return estimates.Table(dict.fromkeys(case[self.graph], 0))

    def as_a_case(self, given: Any, coerced: Any, others: Case) -> Any:
        return {v: ordinary(coerced(v)) for v in others[self.graph]}

    def copy(self, value: Any) -> Any:
        return estimates.Table(value)

    def flag(self) -> dict[str, Any]:
        return {"metavar": "ESTIMATES", "help": 'a file of nodes and numbers, or as in "A:3 B:1"'}

    def parse(self, word: str, case: Case) -> Any:
        if isinstance(case[self.graph], Maze):
            if word not in estimates.ON_A_GRID:
                choices = listed([option("heuristic", n) for n in estimates.ON_A_GRID], last="or")
                raise InputError(f"For a maze, pass {choices}.")
            return estimates.ON_A_GRID[word]
        is_typed = ":" in word and not Path(word[:200]).exists()
        return estimates.parse(word if is_typed else read_text(word), case[self.graph])

    def admissible(self, case: Case, rng: random.Random) -> dict[Node, float]:
        """Never too high. Half of the time it is also consistent."""
        graph = graphs.graph(case[self.graph], directed=True)
        left = nx.shortest_path_length(graph, target=case[self.goal], weight="weight")
        if rng.random() < 0.5:
            part = rng.choice((0.5, 1))
            return {v: int(part * left.get(v, max(left.values()))) for v in graph}
        return {v: rng.choice((0, 1, 1)) * left.get(v, 9) for v in graph}


def _with_estimates(case: Case, inputs: Mapping[str, Kind], rng: random.Random) -> Case:
    estimates = ((name, kind) for name, kind in inputs.items() if isinstance(kind, Estimates))
    return case | {name: kind.admissible(case, rng) for name, kind in estimates}


def _check_is_whole(table: Mapping[Any, Any], graph: Adjacency, ends: tuple[Node, ...]) -> None:
    if missing := list(islice((v for v in graph if v not in table and v not in ends), 9)):
        raise InputError(
            f"The heuristic has no estimate for {listed(missing)}. "
            "Give every node one, even if it is 0."
        )


def _takes_two(function: Callable[..., Any]) -> bool:
    """A node and the goal, as networkx's heuristics do."""
    if inspect.isfunction(function) and not hasattr(function, "__wrapped__"):  # the quick way
        return function.__code__.co_argcount - len(function.__defaults__ or ()) > 1
    with suppress(TypeError, ValueError):
        signature = inspect.signature(function)
        try:
            signature.bind(0)
        except TypeError:
            return True
    return False
