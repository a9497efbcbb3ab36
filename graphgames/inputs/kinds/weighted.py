"""Graphs with weights, and estimates of the way from each node to a goal."""

import inspect
import random
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import networkx as nx

from graphgames.algorithms import Node
from graphgames.inputs import estimates, graphs
from graphgames.inputs.adjacency import Adjacency, Implicit
from graphgames.inputs.decimals import ordinary
from graphgames.inputs.files import read_text
from graphgames.inputs.kinds.kind import Argument, Case, Kind
from graphgames.inputs.mazes import Maze
from graphgames.support.errors import InputError
from graphgames.support.options import option
from graphgames.support.text import brief, listed


@dataclass(frozen=True)
class Estimates(Kind):
    """A heuristic, which estimates the cost from each node of `graph` to the argument `goal`."""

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
        """Draw a heuristic that is never too high. Half of the time it is also consistent."""
        graph = graphs.graph(case[self.graph], directed=True)
        left = nx.shortest_path_length(graph, target=case[self.goal], weight="weight")
        if rng.random() < 0.5:
            part = rng.choice((0.5, 1))
            return {v: int(part * left.get(v, max(left.values()))) for v in graph}
        return {v: rng.choice((0, 1, 1)) * left.get(v, 9) for v in graph}


def _check_is_whole(table: Mapping[Any, Any], graph: Adjacency, ends: tuple[Node, ...]) -> None:
    if missing := list(islice((v for v in graph if v not in table and v not in ends), 9)):
        raise InputError(
            f"The heuristic has no estimate for {listed(missing)}. "
            "Give every node one, even if it is 0."
        )


def _takes_two(function: Callable[..., Any]) -> bool:
    """Return whether a heuristic takes the goal as well as a node, as networkx's do."""
    if inspect.isfunction(function) and not hasattr(function, "__wrapped__"):  # the quick way
        return function.__code__.co_argcount - len(function.__defaults__ or ()) > 1
    with suppress(TypeError, ValueError):
        signature = inspect.signature(function)
        try:
            signature.bind(0)
        except TypeError:
            return True
    return False
