"""The result of a depth-first search, with its times, its postorder and its kinds of edge."""

import itertools
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from graphgames.algorithms import Node
from graphgames.algorithms import depth_first as plain
from graphgames.inputs.adjacency import Adjacency, Implicit
from graphgames.inputs.goals import goal_reached
from graphgames.support.limits import gc_paused

Edge = tuple[Node, Node]


class _EitherWay(dict[Edge, str]):
    """A dict in which an undirected edge can be looked up from either end."""

    def __missing__(self, edge: Edge) -> str:
        if edge[::-1] not in self:
            raise KeyError(edge)
        return self[edge[1], edge[0]]


class _Walk(NamedTuple):
    times: dict[Node, Any]
    postorder: list[Node]
    kinds: dict[Edge, str]


class Forest(plain.Forest):
    """The result of `dfs`, with what other books read off it, worked out when it is wanted.

    If the search stopped at a goal, the nodes on the path to it have None for a finish time.
    """

    _rows: Mapping[Node, Collection[Node]]
    _is_directed: bool
    _goal: Node

    @classmethod
    def of(cls, found: plain.Forest, graph: Adjacency, goal: Node) -> "Forest":
        made = cls(found.order, found.parent, found.prenum)
        with gc_paused():  # a copy, since the graph may be changed before these are asked for
            rows = graph if isinstance(graph, Implicit) else {v: (*ws,) for v, ws in graph.items()}
        vars(made).update(
            _rows=rows, _is_directed=graph.directed, _goal=goal_reached(found.order, goal)
        )
        return made

    @property
    def times(self) -> dict[Node, tuple[int, int | None]]:
        """Return when each node was discovered and finished, on one clock from 1."""
        return self._walk.times

    @property
    def postorder(self) -> list[Node]:
        return self._walk.postorder

    @property
    def kinds(self) -> dict[Edge, str]:
        """Return each edge's kind. An undirected edge can be looked up from either end."""
        return self._walk.kinds

    @cached_property
    def _walk(self) -> _Walk:
        walk, clock = _Walk({}, [], {} if self._is_directed else _EitherWay()), itertools.count(1)
        roots = (v for v in self.order if self.parent[v] is None)
        stack: list[tuple[Node, Iterator[Node]]] = [(None, roots)]
        while stack and self._goal not in walk.times:
            v, onward = stack[-1]
            if (w := next(onward, None)) is None:
                stack.pop()
                if v is not None:
                    walk.times[v] = walk.times[v][0], next(clock)
                    walk.postorder.append(v)
                continue
            if v is not None and (self._is_directed or (w, v) not in walk.kinds):
                walk.kinds[v, w] = _kind(walk.times[v], walk.times.get(w))
            if w not in walk.times:
                walk.times[w] = next(clock), None
                stack.append((w, iter(() if w == self._goal else self._rows[w])))
        return walk


def _kind(here: tuple[int, Any], there: tuple[int, Any] | None) -> str:
    if there is None:
        return "tree"
    if there[1] is None:
        return "back"
    return "forward" if here[0] < there[0] else "cross"
