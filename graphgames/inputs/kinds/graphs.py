"""The kinds of input that are a graph, or one of its nodes."""

import random
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from math import inf
from typing import Any, Literal, cast

import networkx as nx

from graphgames.algorithms import Node
from graphgames.inputs import adjacency, graphs, small_graphs, weighted
from graphgames.inputs.adjacency import Adjacency, Implicit
from graphgames.inputs.checked_problems import CheckedProblem, ProblemGraph
from graphgames.inputs.files import read_text
from graphgames.inputs.goals import Goals, known_goal
from graphgames.inputs.graph_forms import GraphForm, PlainGraph, likely_forms, plain_graph
from graphgames.inputs.kinds.heuristics import Heuristics
from graphgames.inputs.kinds.kind import REQUIRED, Argument, Case, Kind
from graphgames.inputs.maze_text import as_cell, is_plainly_a_maze, read_maze
from graphgames.inputs.mazes import Maze
from graphgames.inputs.problems import is_meant_as_a_problem
from graphgames.inputs.random_inputs import StableRandom, grid_graph
from graphgames.support.errors import InputError

DEEPEST_IMPLICIT_SEARCH = 20_000
_MAZE_OPTIONS = ("wall", "diagonal")
_WEIGHTS = (1, 1, 2, 2, 3, 4, 5, 7, 9, 12)

Weights = Literal["ignored", "non-negative", "negative edges", "negative cycles"]


@dataclass(frozen=True)
class Graphs(Kind):
    """A graph, in any of the forms in `graph_forms.py`. The plain function gets an Adjacency.

    With `directed=None` either sort will do, and so will a function that gives a node's neighbours.
    `weights` says what the algorithm can handle. With "non-negative" it also takes a maze, and
    refuses a negative weight. With "negative edges" it takes any graph, but no test case or exam
    has a negative cycle. With "negative cycles", some test cases do.
    """

    directed: bool | None = None
    weights: Weights = "ignored"
    form: GraphForm | None = None  # that a student's version takes, if not a dict or networkx
    takes_problems: bool = field(default=False, kw_only=True)  # a search problem may stand for it

    reader = staticmethod(graphs.read_graph)

    @property
    def has_weights(self) -> bool:
        return self.weights != "ignored"

    @property
    def has_negative_weights(self) -> bool:
        return self.weights.startswith("negative")

    def recognises(self, value: object) -> bool:
        """Return whether it is a networkx graph or a dict of neighbours. A list could be a grid."""
        forms = likely_forms(value) if isinstance(value, nx.Graph | Mapping) else []
        return any(form.shape != "edges" for form in forms)

    def coerce(self, value: Any, argument: Argument) -> Adjacency:
        function = argument.function
        if self.takes_problems and is_meant_as_a_problem(value):
            return ProblemGraph(CheckedProblem(value), self.has_weights)
        if callable(value) and self.directed is None and not self.has_negative_weights:
            return (
                weighted.WeightedFunction(value, function) if self.has_weights else Implicit(value)
            )
        if self.has_negative_weights:
            graph = weighted.with_checked_weights(
                weighted.read(value, self.directed), function, -inf
            )
        elif self.has_weights:
            graph = weighted.weighted(value, function, self.directed)
        else:
            graph = adjacency.adjacency(value, self.directed)
        if self.directed is None:
            return graph
        return (adjacency.directed if self.directed else adjacency.undirected)(graph, function)

    def depth(self, coerced: Any) -> int:
        return DEEPEST_IMPLICIT_SEARCH if isinstance(coerced, Implicit) else len(coerced)

    def file_options(self) -> list[str]:
        return [*super().file_options(), *(_MAZE_OPTIONS if self.weights == "non-negative" else ())]

    def read(self, name: str, path: str, **options: Any) -> Case:
        for_a_maze = {each: options.pop(each) for each in _MAZE_OPTIONS if each in options}
        may_be_a_maze = self.weights == "non-negative" and "format" not in options
        if any(for_a_maze.values()) or (may_be_a_maze and is_plainly_a_maze(read_text(path))):
            return {name: read_maze(path, **for_a_maze), "start": None, "goal": None}
        return super().read(name, path, **options)

    def note(self, value: Any) -> str:
        graph = value.graph if isinstance(value, Maze) else value
        return str(graph.graph.get("read", "")) if isinstance(graph, nx.Graph) else ""

    def code(self, value: Any) -> str:
        if not isinstance(value, nx.Graph):
            return repr(value)
        way = ", directed=True" if value.is_directed() else ""
        rows = adjacency.adjacency(value)
        return f"gg.graph({plain_graph(rows, bool(rows.weights()))}{way})"

    def copy(self, value: Any) -> dict[Node, Any]:
        return {v: row.copy() for v, row in value.items()}

    def written(self, graph: PlainGraph) -> Any:
        """Write a test case's graph in this kind's `form`."""
        assert self.form
        return self.form.write(graph)

    def fingerprint(self, value: Any) -> Any:
        if isinstance(value, nx.Graph):
            return [(v, list(row)) for v, row in value.adjacency()]
        return repr(value)

    def small_cases(self, name: str, inputs: Mapping[str, Kind]) -> Iterator[Case]:
        """Yield graphs with their nodes. A required node is always chosen, a start sometimes."""
        if self.has_weights:
            yield from self._weighted_cases(name, inputs)
            return
        nodes = {n: kind for n, kind in inputs.items() if isinstance(kind, NodeOf)}
        ends = [n for n, kind in nodes.items() if kind.default is REQUIRED or kind.is_start]
        is_required = any(kind.default is REQUIRED for kind in nodes.values())
        for graph, chosen in small_graphs.listed(bool(self.directed), len(ends), is_required):
            yield {name: graph, **dict(zip(ends, chosen, strict=False))}

    def _weighted_cases(self, name: str, inputs: Mapping[str, Kind]) -> Iterator[Case]:
        """Yield weighted graphs, each with all its nodes chosen."""
        rng = random.Random(0)
        ends = [n for n, kind in inputs.items() if isinstance(kind, NodeOf)]
        shapes = [
            (lists, chosen, directed)
            for directed in ((False, True) if self.directed is None else (self.directed,))
            for lists, chosen in small_graphs.listed(directed, len(ends), always=True)
        ]
        shapes = [shape for i, shape in enumerate(shapes) if len(shape[0]) < 4 or i % 4 == 0]
        shapes.sort(key=lambda shape: len(shape[0]))
        if self.has_negative_weights:
            directed = self.directed is not False
            shapes += [(*chain, directed) for chain in small_graphs.chains(directed, len(ends))]
        for number, (lists, chosen, directed) in enumerate(shapes):
            weights = (0, 0, *_WEIGHTS) if number % 4 == 3 else _WEIGHTS
            graph = small_graphs.weighed(lists, directed, partial(rng.choice, weights))
            if self.has_negative_weights and directed:
                graph = self.with_negative_weights(graph, rng)
            yield _with_estimates(
                {name: graph, **dict(zip(ends, chosen, strict=True))}, inputs, rng
            )

    def with_negative_weights(self, graph: Any, rng: random.Random) -> Any:
        """Make some edges of a directed graph negative, and now and then a cycle if that may be."""
        changed = small_graphs.with_tolls(graph, {v: rng.randint(0, 12) for v in graph})
        edges = [(v, w) for v in graph for w in graph[v]]
        if self.weights == "negative cycles" and edges and rng.random() < 0.3:
            v, w = rng.choice(edges)
            changed[v][w] -= 20
        return changed

    def hard_cases(self, name: str, inputs: Mapping[str, Kind]) -> Iterator[Case]:
        """Yield graphs with many routes from the start to the goal, and one with long roads."""
        rng = random.Random(0)
        for lists, start, goal in [*small_graphs.with_two_routes(), *small_graphs.in_layers()]:
            is_directed = any(v not in lists[w] for v in lists for w in lists[v])
            graph = small_graphs.weighed(lists, is_directed, partial(rng.choice, _WEIGHTS))
            yield _with_estimates({name: graph, "start": start, "goal": goal}, inputs, rng)
        far = {"A": {"B": 1_200}, "B": {"A": 1_200, "C": 1_300}, "C": {"B": 1_300}}
        yield _with_estimates({name: far, "start": "A", "goal": "C"}, inputs, rng)

    def unusual_cases(self, name: str, cases: list[Case]) -> dict[str, list[Case]]:
        def with_loops(graph: Any) -> Any:
            return {
                v: row | {v: 1} if isinstance(row, dict) else [*row, v] for v, row in graph.items()
            }

        return {"an edge from a node to itself": [c | {name: with_loops(c[name])} for c in cases]}

    def as_a_case(self, given: Any, coerced: Any, others: Case) -> Any:
        if isinstance(coerced, Implicit):
            raise InputError(
                "a graph that is given as a function or a problem cannot be a case. List its edges."
            )
        return plain_graph(coerced, self.has_weights)

    def smaller(self, value: Any, case: Case) -> Iterator[dict[Node, Any]]:
        """Yield the graph without each node that no other argument names, and without each edge."""
        is_undirected = not adjacency.adjacency(value).directed
        for gone in value:
            if gone not in case.values() and len(value) > 1:
                yield {v: _without(value[v], gone) for v in value if v != gone}
        for a, b in ((v, w) for v in value for w in value[v]):
            cut = {a: b, b: a} if is_undirected else {a: b}
            yield {v: _without(value[v], cut.get(v)) for v in value}

    def random(self, rng: StableRandom, case: Case) -> "nx.Graph[Any]":
        if not self.has_weights:
            return grid_graph(rng, edges=10, directed=bool(self.directed))
        directed = self.has_negative_weights if self.directed is None else self.directed
        graph = grid_graph(rng, edges=13, directed=directed, root="A")
        for _, data in graph.nodes(data=True):
            data["pos"] = (data["pos"][0] * 1.9, data["pos"][1] * 1.45)
        for _, _, data in graph.edges(data=True):
            data["weight"] = rng.number(1, 9)
        return self.with_a_negative_edge(graph, rng)

    def with_a_negative_edge(self, graph: Any, rng: StableRandom) -> "nx.Graph[Any]":
        """Give an exam's graph a negative edge, if it may have one, but no negative cycle."""
        if self.has_negative_weights and graph.is_directed():
            [v] = rng.pick([v for v in graph if graph.pred[v]], 1)
            toll = min(edge["weight"] for edge in graph.pred[v].values()) + rng.number(1, 4)
            tolls = dict.fromkeys(graph, 0) | {v: toll}
            for v, row in small_graphs.with_tolls(plain_graph(graph.adj, True), tolls).items():
                graph.add_weighted_edges_from((v, w, weight) for w, weight in row.items())
        return cast("nx.Graph[Any]", graph)


def renamed_graph(case: Case, inputs: Mapping[str, Kind], new: Mapping[Any, Any]) -> Case:
    """Return the case with other names for the nodes of its graph."""

    def renamed(value: Any) -> Any:
        if isinstance(value, dict):
            return {new[v]: x for v, x in value.items() if v in new}
        return [new[v] for v in value]

    def changed(kind: Kind | None, value: Any) -> Any:
        if isinstance(kind, Graphs):
            return {new[v]: renamed(row) for v, row in value.items()}
        if isinstance(kind, NodeOf):
            return new[value]
        return renamed(value) if isinstance(value, dict) else value

    return {name: changed(inputs.get(name), value) for name, value in case.items()}


def _without(row: Any, gone: Node) -> Any:
    if isinstance(row, dict):
        return {w: weight for w, weight in row.items() if w != gone}
    return [w for w in row if w != gone]


@dataclass(frozen=True)
class NodeOf(Kind):
    """A node of the argument named `graph`. With none given, a start is the first node."""

    graph: str = "graph"
    is_start: bool = False
    in_exams: Node = None  # the node that every exam uses, if the task names one

    @property
    def is_in_every_exam(self) -> bool:
        return self.default is REQUIRED or self.is_start or self.in_exams is not None

    def coerce(self, value: Any, argument: Argument) -> Node:
        graph = argument.others[self.graph]
        if value is None and graph.ends and (self.is_start or self.default is REQUIRED):
            value = graph.ends[0 if self.is_start else 1]
        if value is None and self.default is not REQUIRED:
            return adjacency.start_node(graph, None) if self.is_start else None
        return adjacency.known_node(graph, value, argument.name)

    def implied(self, case: Case) -> Node:
        if not self.is_start:
            return None
        graph = case[self.graph]
        return adjacency.start_node(
            Implicit(graph) if callable(graph) else adjacency.adjacency(graph), None
        )

    def parse(self, word: str, case: Case) -> Node:
        if isinstance(case[self.graph], Maze):
            return cast(Node, as_cell(word))
        nodes: list[Node] = list(case[self.graph])
        return next((v for v in nodes if str(v) == word), word)

    def flag(self) -> dict[str, Any]:
        return {"metavar": "NODE"}

    def random(self, rng: StableRandom, case: Case) -> Node:
        nodes: list[Node] = list(case[self.graph])
        if self.in_exams in nodes:
            return self.in_exams
        return nodes[0] if self.is_start else rng.pick(nodes[1:], 1)[0]


@dataclass(frozen=True)
class EndOf(NodeOf):
    """The start or the goal of a search. A maze and a search problem have their own.

    A goal may also be a set of nodes, or a function that tests a node.
    """

    @property
    def default_in_a_call(self) -> None:
        return None

    def coerce(self, value: Any, argument: Argument) -> Node:
        graph = argument.others[self.graph]
        if isinstance(graph, ProblemGraph):
            if value is None:
                return graph.problem.start if self.is_start else Goals(graph.problem.is_goal)
            if self.is_start and callable(value):
                raise InputError(
                    "The argument after a problem is its start, but this one is a function. "
                    "Give it by name, as heuristic= or goal=."
                )
            graph.problem.known(value if self.is_start else 0, "The start is")
        if value is None and self.default is REQUIRED and not graph.ends:
            raise InputError(
                f"{argument.function} needs a {argument.name}. Write "
                f"gg.{argument.function}(graph, start, goal), or give it a search problem."
            )
        if self.is_start or value is None:
            return super().coerce(value, argument)
        return known_goal(graph, value, argument.others.get("start"))

    def as_a_case(self, given: Any, coerced: Any, others: Case) -> Any:
        if isinstance(coerced, Goals):
            raise InputError("the goal of a case must be one node, and not a set or a test.")
        return given


def search_inputs(weights: Weights = "ignored", needs_a_goal: bool = True) -> dict[str, Kind]:
    """Return the inputs of a search: a graph or a search problem, a start and a goal."""
    default = REQUIRED if needs_a_goal else None
    return {
        "graph": Graphs(weights=weights, takes_problems=True),
        "start": EndOf(is_start=True, default=default),
        "goal": EndOf(default=default, is_keyword=not needs_a_goal),
    }


def _with_estimates(case: Case, inputs: Mapping[str, Kind], rng: random.Random) -> Case:
    heuristics = ((name, kind) for name, kind in inputs.items() if isinstance(kind, Heuristics))
    return case | {name: kind.admissible(case, rng) for name, kind in heuristics}
