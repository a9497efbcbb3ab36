"""A graph as a search for cheapest paths takes it, with every weight checked."""

from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from math import inf
from typing import Any, cast

import networkx as nx

from graphgames.algorithms import Node
from graphgames.inputs import graphs
from graphgames.inputs.adjacency import (
    MOST_IMPLICIT_NODES,
    Adjacency,
    Implicit,
    adjacency,
)
from graphgames.inputs.delimited_text import SNIFFED_LINES
from graphgames.inputs.graph_forms import entries_of, valid_node
from graphgames.inputs.mazes import Maze, known_maze
from graphgames.inputs.weight_columns import DOUBT, likely_weights
from graphgames.inputs.weights import (
    NO_DATA,
    EdgeData,
    edge_data,
    has_weight,
    is_number,
    merged,
    weight_of,
)
from graphgames.support.errors import InputError
from graphgames.support.text import brief, name, shorten

BIG_MAZE = 1_000  # open cells
Row = Mapping[Node, EdgeData]


def weighted(given: object, needed_by: str, directed: bool | None = None) -> Adjacency:
    """Read a maze or a graph in any form, and check that no weight is negative."""
    if isinstance(given, Maze):
        graph = Adjacency(shared := weighted(known_maze(given).graph, needed_by))
        vars(graph).update(vars(shared), ends=(given.start, given.goal))
        return graph
    if isinstance(given, nx.Graph) and _is_a_big_maze(given):
        cache = given.__networkx_cache__
        if __name__ not in cache:
            cache[__name__] = with_checked_weights(adjacency(given), needed_by)
        return cast(Adjacency, cache[__name__])
    return with_checked_weights(read(given, directed), needed_by)


def read(given: object, directed: bool | None) -> Adjacency:
    """Read a graph in any form, which may be text."""
    is_read_as_it_is = isinstance(given, nx.Graph | Mapping | list | tuple)
    return adjacency(
        given if is_read_as_it_is else graphs.graph(given, directed=directed), directed
    )


def _is_a_big_maze(graph: "nx.Graph[Any]") -> bool:
    """Return whether to check this graph's weights only once, and cache the result.

    A big maze is searched many times over, and checking it takes longer than a search. networkx
    empties its cache whenever one of its functions changes a graph.
    """
    return len(graph) >= BIG_MAZE and "maze" in graph.graph and not nx.is_frozen(graph)


def with_checked_weights(graph: Adjacency, needed_by: str, least: float = 0) -> Adjacency:
    """Check that each weight is a number from `least` up, and leave out the infinite ones."""
    weights = _ordinary_weights(graph.values())
    if weights is None:
        _refuse_other_names(graph.values(), needed_by)
        graph.update({v: _checked(v, graph[v], graph.directed, needed_by, least) for v in graph})
        weights = set(graph.weights().values())
    if not weights and graph.original is not None and (doubt := graph.original.graph.get(DOUBT)):
        raise InputError(f"{needed_by} needs to know the weights. {doubt}")
    graph.distinct_weights = weights
    return graph


class WeightedFunction(Implicit):
    """A graph given by a function, which returns neighbours with or without weights."""

    def __init__(self, neighbours: Callable[[Any], Iterable[Node]], needed_by: str) -> None:
        super().__init__(neighbours)
        self.needed_by = needed_by

    def row(self, v: Node) -> Row:
        given: Any = entries_of(v, self.neighbours(v), MOST_IMPLICIT_NODES + 1)
        if isinstance(given, Mapping):
            edges = [(w, edge_data(weight)) for w, weight in given.items()]
        else:
            edges = [(e[0], edge_data(e[1])) if has_weight(e, v) else (e, NO_DATA) for e in given]
        row = merged((valid_node(w), data) for w, data in edges)
        if _ordinary_weights([row]) is not None:
            return row
        _refuse_other_names([row], self.needed_by)
        return _checked(v, row, True, self.needed_by)


def _ordinary_weights(rows: Iterable[Any]) -> set[Any] | None:
    """Return the distinct weights, or None if some edge's attributes need a closer look."""
    try:
        weights = {data["weight"] for row in rows for data in row.values() if data}
        return weights if all(0 <= weight < inf for weight in weights) else None
    except (KeyError, TypeError, ValueError, ArithmeticError):
        return None


def _refuse_other_names(rows: Iterable[Any], needed_by: str) -> None:
    """Raise if edges with no "weight" have an attribute such as "cost", which would be ignored."""
    edges = (data for row in rows for data in row.values() if data and "weight" not in data)
    columns: dict[str, list[Any]] = {}
    for data in islice(edges, SNIFFED_LINES):
        for key, value in data.items():
            if key not in ("label", "move"):  # our own attributes, which only name an edge
                columns.setdefault(str(key), []).append(value)
    if likely := likely_weights(columns):
        key = shorten(likely[0], 30)
        raise InputError(
            f'{needed_by} reads the attribute "weight", but some edges have only "{key}". Rename '
            'it to "weight", or set "weight" to 1 to ignore it. For a networkx graph g, run '
            f'nx.set_edge_attributes(g, nx.get_edge_attributes(g, "{key}"), "weight").'
        )


def _checked(v: Node, row: Any, is_directed: bool, needed_by: str, least: float = 0) -> Row:
    for w, data in row.items():
        if not (is_number(weight := weight_of(data)) and weight >= least):
            edge = f"{name(v)}{'->' if is_directed else '-'}{name(w)}"
            if is_number(weight):
                raise InputError(
                    f"The edge {edge} weighs {brief(weight)}, but {needed_by} takes no negative "
                    "weight: a longer way could then turn out cheaper. Make it 0 or more."
                )
            shown = f'the text "{brief(weight)}"' if isinstance(weight, str) else brief(weight)
            raise InputError(
                f"The weight of the edge {edge} is {shown}, but {needed_by} needs a number. "
                "Give it a plain one, such as 1500 or 1.5."
            )
    return {w: data for w, data in row.items() if weight_of(data) != inf}
