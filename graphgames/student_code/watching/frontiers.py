"""Who put each node on an unknown search's stack, queue or heap."""

import re
from collections import Counter, deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import filterfalse, pairwise
from typing import Any, NamedTuple

from graphgames.algorithms import Node
from graphgames.animation.recording.variables import Change
from graphgames.inputs.adjacency import Adjacency
from graphgames.support.own_objects import BUILT_IN, SCALARS, fields_of


class Arrival(NamedTuple):
    """What one entry of a list stands for. With numbered nodes, (2, 3) may stand for either."""

    nodes: list[Node]
    putter: Node


@dataclass
class _List:
    """For each entry, by its id, the times that it was put on this list, with the oldest first."""

    items: Sequence[Any]
    arrivals: dict[int, deque[Arrival]] = field(default_factory=dict)
    ends: tuple[Any, Any] = (None, None)
    last_change: Change | None = None
    last_moves: tuple[list[Any], list[Any]] | None = None  # the entries that came, and that went
    is_taken_from_the_front: bool = False
    is_added_to_at_the_front: bool = False

    def take(self, item: Any) -> Arrival:
        """A node may be there twice. A queue then gives up the older, and a stack the newer."""
        first, last = self.ends
        if first is not last and (item is first or item is last):
            self.is_taken_from_the_front = item is first
        if not (arrivals := self.arrivals.get(id(item))):
            return Arrival([], None)
        is_a_queue = self.is_taken_from_the_front != self.is_added_to_at_the_front
        return arrivals.popleft() if is_a_queue else arrivals.pop()


class Frontiers:
    def __init__(self, graph: Adjacency) -> None:
        self.graph = graph
        self.came_from: dict[Node, Node] = {}
        self._lists: dict[int, _List] = {}
        self._by_name: dict[str, _List] = {}
        self._paths: dict[int, Sequence[Node]] = {}  # those that have been entries, by id
        self._places: dict[str, set[Any]] = {}  # where in each list's entries the node may be

    def follow(
        self, change: Change, readers: list[Node], line: str, variables: Mapping[str, Any]
    ) -> tuple[list[Arrival], list[Arrival]]:
        """Return the entries that a line took off a list, and the new ones that it put on.

        `readers` are the nodes whose neighbours are being read.
        """
        items: Any = change.container
        if self.is_a_known_path(items):
            return [], []
        words, removed = re.findall(r"(?:self\.)?\w+", line), change.removed
        if (known := self._lists.get(id(items))) is None:
            if words.count(change.name) > 1 and change.name in self._by_name:
                known = self._by_name[change.name]  # as in queue = queue[1:]
                self._lists.pop(id(known.items), None)
                removed, known.items = list(known.items), items
            known = self._lists[id(items)] = known or _List(items)
        self._by_name[change.name] = known
        if re.search(rf"(append|extend)left|insert\(0|\[0?:0\] =|\+ {change.name}\b", line):
            known.is_added_to_at_the_front = True
        came, gone = _surplus(change.added, removed), _surplus(removed, change.added)
        known.last_change, known.last_moves = change, (came, gone)
        taken = [known.take(item) for item in gone]
        others = (self._lists.get(id(variables.get(word))) for word in words)
        sources = [other for other in others if other and other is not known]
        put, copied = [], list[Arrival]()
        for item in came:
            earlier = (each for other in sources for each in other.arrivals.get(id(item), ()))
            if arrival := next((each for each in earlier if each.putter is not None), None):
                copied.append(arrival)  # as in beam = sorted(candidates)[:2]
            else:
                put.append(arrival := self._arrival(item, readers, change.name))
            known.arrivals.setdefault(id(item), deque()).append(arrival)
        for nodes, putter in [*taken, *reversed(copied)]:
            self.came_from.update(dict.fromkeys(nodes, putter))
        known.ends = (items[0], items[-1]) if items else (None, None)
        return taken, put if readers else []

    def moves_in(self, change: Change) -> tuple[list[Any], list[Any]] | None:
        """Return the entries that came and went in a change, if it has just been followed."""
        known = self._lists.get(id(change.container))
        return known.last_moves if known and known.last_change is change else None

    def arrival_of(self, container: Any, item: Any) -> Arrival:
        """Return what an entry of a list stands for. It has no nodes if that is not known."""
        known = self._lists.get(id(container))
        arrivals = known.arrivals.get(id(item)) if known else None
        return arrivals[-1] if arrivals else Arrival([], None)

    def is_a_known_path(self, value: Any) -> bool:
        """Return whether this very list or tuple has been put on a list as a path."""
        return id(value) in self._paths

    def parent_on_a_path(self, v: Node, values: Iterable[Any]) -> Node:
        """Return the node before v, if some of these values are paths to v and they agree on it."""
        paths = (value for value in values if self.is_a_known_path(value) and len(value) > 1)
        parents = {path[-2] for path in paths if path[-1] == v}
        return parents.pop() if len(parents) == 1 else None

    def _arrival(self, item: Any, readers: list[Node], variable: str) -> Arrival:
        """Find the node in an entry such as w, (distance, w), a path to w or an object with w."""
        graph = self.graph
        parts = self._parts(item)
        if None not in parts:
            paths = filter(self._is_path, [item, *parts.values()])
            if path := next((p for p in paths if _leaves_from(p, readers)), None):
                self._paths[id(path)] = path
                return Arrival([path[-1]], path[-2] if len(path) > 1 else None)
        nodes = {place: w for place, w in parts.items() if graph.has(w) and type(w) is not bool}
        if readers and None not in nodes:
            nodes = {p: w for p, w in nodes.items() if any(w in graph[v] for v in readers)}
            places = self._places.get(variable, set()).intersection(nodes) or set(nodes)
            self._places[variable], nodes = places, {p: nodes[p] for p in nodes if p in places}
        putters = [v for v in readers if any(w in graph[v] for w in nodes.values())]
        return Arrival([*dict.fromkeys(nodes.values())], putters[0] if len(putters) == 1 else None)

    def is_beside(self, v: Node, item: Any) -> bool:
        """Return whether an entry stands for a neighbour of v."""
        return any(self.graph.has(w) and w in self.graph[v] for w in self._parts(item).values())

    def _parts(self, item: Any) -> dict[Any, Any]:
        """Return the values in an entry by their places. A bare node has the place None."""
        if self.graph.has(item) or type(item) in SCALARS:
            return {None: item}
        parts: dict[Any, Any] = dict(enumerate(item) if type(item) in (list, tuple) else ())
        for each in [item, *parts.values()] if len(parts) < 5 else ():
            if type(each) not in BUILT_IN and not self.graph.has(each):
                parts |= fields_of(each)
        return parts

    def _is_path(self, value: Any) -> bool:
        if type(value) not in (list, tuple) or not value or self.graph.has(value):
            return False
        end = value[-3:]
        return all(map(self.graph.has, end)) and all(w in self.graph[v] for v, w in pairwise(end))


def _leaves_from(path: Sequence[Node], readers: list[Node]) -> bool:
    """Return whether a path is just a start, or has been made longer from a node being read."""
    return path[-2] in readers if len(path) > 1 else not readers


def _surplus(items: list[Any], others: list[Any]) -> list[Any]:
    """Return the items that are not among the others.

    They are compared by identity. An item that is here twice and there once is returned once.
    """
    by_id = dict(zip(map(id, items), items, strict=True))
    if len(by_id) == len(items):  # which is usual, and much quicker for a big heap
        return [by_id[key] for key in filterfalse(set(map(id, others)).__contains__, by_id)]
    counts, left = Counter(map(id, others)), []
    for item in items:
        counts[id(item)] -= 1
        if counts[id(item)] < 0:
            left.append(item)
    return left
