"""How a student's code uses a graph: its look-ups, its lists by node, and its frontiers."""

import re
from collections import Counter, deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import filterfalse, pairwise
from typing import Any, NamedTuple

from graphgames.algorithms import Node
from graphgames.animation.recording.reads import Read
from graphgames.animation.recording.variables import Change
from graphgames.inputs.adjacency import Adjacency
from graphgames.student_code.watching.graph_forms import HeldGraph
from graphgames.student_code.watching.picture import Claim
from graphgames.support.student_objects import BUILT_IN, SCALARS, fields_of


class GraphUse:
    """The look-ups in a value that could be a graph, which tell whether it is one.

    For example, a matrix's rows are scanned from end to end, but a grid's cells are picked out.
    """

    def __init__(self, held: HeldGraph, is_given: bool) -> None:
        self.held, self.is_given, self.is_asked_for = held, is_given, False
        self.is_known = False  # whether it is a topic's own graph, whatever the code does with it
        self.indexed: set[int] = set()  # the lists in which a node has been looked up
        self.visited: set[Node] = set()
        self.has_followed_an_edge = self._has_changed = False
        self._reads: list[Read] = []
        self._scans = self._picks = self._sweeps = 0
        is_in_a_list = held.form in ("matrix", "lists") and isinstance(held.rows, list | tuple)
        self._rows = {id(row) for row in held.rows} if is_in_a_list else set()
        self._dict_rows = {*map(id, dict.values(held.rows) if isinstance(held.rows, dict) else ())}
        self._is_ragged = is_in_a_list and len(set(map(len, held.rows))) > 1
        self._first = (
            [row[:] for row in held.rows] if is_in_a_list and held.form == "matrix" else None
        )
        self._size = self._measured()

    def is_a_row(self, container: Any) -> bool:
        """Return whether it is the graph's own container of some node's neighbours."""
        return id(container) in self._rows or id(container) in self._dict_rows

    def row_read(self, read: Read) -> None:
        key = read.key
        if isinstance(key, tuple) and self.held.form == "matrix":  # as numpy takes it
            self._reads.append(read._replace(key=key[0], how=""))
        elif self.held.form != "edges":
            self._reads.append(read)

    def entry_read(self, read: Read) -> None:
        """Note a look-up that gave a number, whichever container it was in."""
        if read.container is self.held.rows:
            self.row_read(read)
        elif id(read.container) not in self._rows:
            if isinstance(read.container, list) and read.how != "constant":
                self.indexed.add(id(read.container))
            return
        if read.how == "sweep":
            self._scans += 1
        else:
            self._picks += 1

    def take_reads(self) -> tuple[list[Node], list[Node]]:
        """Return the nodes visited since last time, and those passed in a loop over all nodes."""
        if not self._reads:
            return [], []
        reads = [r for r in self._reads if self.held.graph.has(r.key)]
        self._reads = []
        swept = list(dict.fromkeys(read.key for read in reads if read.how == "sweep"))
        nodes = list(dict.fromkeys(read.key for read in reads if read.how != "sweep"))
        self._sweeps += len(swept)
        for v in nodes:
            if v not in self.visited and not self.has_followed_an_edge:
                self.has_followed_an_edge = any(v in self.held.graph[u] for u in self.visited)
            self.visited.add(v)
        return nodes, swept

    def neighbours(self, v: Node) -> list[Node]:
        """Return a node's neighbours as they are now, since the code may remove edges."""
        graph = self.held.graph
        row = dict.get(self.held.rows, v) if isinstance(self.held.rows, dict) else None
        return list(row) if row is not None and all(map(graph.has, row)) else list(graph[v])

    def has_grown(self) -> bool:
        """Return whether the graph is still being built, and not yet being searched."""
        return not self.has_followed_an_edge and self._measured() > self._size

    def check_unchanged(self) -> None:
        if self._first is not None and not self._has_changed:
            self._has_changed = list(self.held.rows) != self._first

    @property
    def is_refuted(self) -> bool:
        """Return whether the value is used as a grid is, and so is not a graph."""
        is_certain = self.is_asked_for or self.is_known or self._is_ragged
        if is_certain or self.held.form not in ("matrix", "lists"):
            return False
        if self.held.form == "lists":
            return self._picks > 0 or (self._scans > 0 and not self.has_followed_an_edge)
        return self._has_changed or (self._picks > 8 and 4 * self._picks > self._scans)

    def claim(self) -> tuple[Claim, int]:
        used, form = len(self.visited), self.held.form
        if self.is_asked_for:
            if form == "matrix" and not self._scans:
                return Claim.ASKED_FOR, used - 0.5  # type: ignore[return-value]
            return Claim.ASKED_FOR, used - 1 if form == "edges" else used
        if self.is_known:
            return Claim.SEARCHED if self.has_followed_an_edge else Claim.MODEL, used
        if self.is_refuted or (form == "matrix" and 4 * self._picks > self._scans):
            return Claim.NONE, 0
        if self.has_followed_an_edge and (self.is_given or self._measured() <= self._size):
            return Claim.SEARCHED, used
        is_plain = form in ("dict", "networkx", "edges") or (
            self._is_ragged and used + self._sweeps
        )
        return Claim.GIVEN if self.is_given and is_plain else Claim.NONE, used + self._sweeps

    def _measured(self) -> int:
        rows: Any = self.held.rows
        if self.held.form not in ("dict", "lists", "networkx"):
            return 0
        rows = rows.values() if hasattr(rows, "values") else rows
        return sum(len(row) for row in rows if hasattr(row, "__len__"))


class ListsByNode:
    """The lists that have an entry for each numbered node, and so can be treated as dicts.

    A list counts if it starts with n entries alike, or if a node is looked up in it.
    """

    def __init__(self, graph: Adjacency, indexed: set[int], labels: str | None) -> None:
        is_numbered = len(graph) > 1 and all(type(v) is int and v >= 0 for v in graph)
        top = max(v for v in graph if isinstance(v, int)) if is_numbered else -9
        self.sizes, self.indexed, self.labels = (top + 1, top + 2), indexed, labels
        self._tables: dict[int, tuple[list[Any], dict[Any, Any]]] = {}
        self._known = 0

    def has_news(self) -> bool:
        return len(self.indexed) > self._known

    def as_dict(self, value: Any) -> Any:
        return self._tables[id(value)][1] if id(value) in self._tables else value

    def by_node(self, changes: list[Change], variables: Mapping[str, Any]) -> list[Change]:
        """Return the changes, with those to a list by node turned into changes to a dict."""
        self._known = len(self.indexed)
        fresh = {id(change.container) for change in changes if change.is_new}
        found = []
        for name, items in variables.items():
            if name == self.labels:
                self.indexed.add(id(items))
            if id(items) not in self._tables and self._is_one(items, id(items) in fresh):
                self._tables[id(items)] = items, (table := dict(enumerate(items)))
                found.append(Change(name, table, list(table.items()), is_new=True))
        new = [change.container for change in found]
        for change in changes:
            if (table := self.as_dict(change.container)) is change.container:
                found.append(change)
            elif not any(table is other for other in new):
                added = [
                    (v, x) for v, x in enumerate(change.container) if table.get(v, table) is not x
                ]
                table.update(added)
                found.append(Change(change.name, table, added))
        return found

    def _is_one(self, items: Any, is_new: bool) -> bool:
        if not (isinstance(items, list) and len(items) in self.sizes):
            return False
        if not all(isinstance(item, int | float | str | None) for item in items):
            return False
        return id(items) in self.indexed or (is_new and len(set(items)) <= 1 + (len(items) > 3))


class Push(NamedTuple):
    """One entry that was put on a list: the node that it stands for, and the node that pushed it.

    With numbered nodes, an entry such as (2, 3) may stand for either, so there is a list of nodes.
    """

    nodes: list[Node]
    pusher: Node


@dataclass
class _List:
    """One of the code's lists. It has the pushes of each entry by the entry's id, oldest first."""

    items: Sequence[Any]
    pushes: dict[int, deque[Push]] = field(default_factory=dict)
    ends: tuple[Any, Any] = (None, None)
    last_change: Change | None = None
    last_moves: tuple[list[Any], list[Any]] | None = None  # the entries that came, and that went
    is_taken_from_the_front: bool = False
    is_added_to_at_the_front: bool = False

    def take(self, item: Any) -> Push:
        """Remove an entry's push. Of two, a queue gives up the older, and a stack the newer."""
        first, last = self.ends
        if first is not last and (item is first or item is last):
            self.is_taken_from_the_front = item is first
        if not (pushes := self.pushes.get(id(item))):
            return Push([], None)
        is_a_queue = self.is_taken_from_the_front != self.is_added_to_at_the_front
        return pushes.popleft() if is_a_queue else pushes.pop()


class Frontiers:
    """The code's stacks, queues and heaps, with the node that pushed each entry."""

    def __init__(self, graph: Adjacency) -> None:
        self.graph = graph
        self.came_from: dict[Node, Node] = {}
        self._lists: dict[int, _List] = {}
        self._by_name: dict[str, _List] = {}
        self._paths: dict[int, Sequence[Node]] = {}  # those that have been entries, by id
        self._places: dict[str, set[Any]] = {}  # where in each list's entries the node may be

    def follow(
        self, change: Change, visiting: list[Node], line: str, variables: Mapping[str, Any]
    ) -> tuple[list[Push], list[Push]]:
        """Return the entries that a line took off a list, and the new ones that it put on.

        `visiting` are the nodes whose neighbours are being read.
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
        put, copied = [], list[Push]()
        for item in came:
            earlier = (each for other in sources for each in other.pushes.get(id(item), ()))
            if push := next((each for each in earlier if each.pusher is not None), None):
                copied.append(push)  # as in beam = sorted(candidates)[:2]
            else:
                put.append(push := self._push(item, visiting, change.name))
            known.pushes.setdefault(id(item), deque()).append(push)
        for nodes, pusher in [*taken, *reversed(copied)]:
            self.came_from.update(dict.fromkeys(nodes, pusher))
        known.ends = (items[0], items[-1]) if items else (None, None)
        return taken, put if visiting else []

    def moves_in(self, change: Change) -> tuple[list[Any], list[Any]] | None:
        """Return the entries that came and went in a change, if it has just been followed."""
        known = self._lists.get(id(change.container))
        return known.last_moves if known and known.last_change is change else None

    def push_of(self, container: Any, item: Any) -> Push:
        """Return what an entry of a list stands for. It has no nodes if that is not known."""
        known = self._lists.get(id(container))
        pushes = known.pushes.get(id(item)) if known else None
        return pushes[-1] if pushes else Push([], None)

    def is_a_known_path(self, value: Any) -> bool:
        """Return whether this very list or tuple has been put on a list as a path."""
        return id(value) in self._paths

    def parent_on_a_path(self, v: Node, values: Iterable[Any]) -> Node:
        """Return the node before v, if some of these values are paths to v and they agree on it."""
        paths = (value for value in values if self.is_a_known_path(value) and len(value) > 1)
        parents = {path[-2] for path in paths if path[-1] == v}
        return parents.pop() if len(parents) == 1 else None

    def _push(self, item: Any, visiting: list[Node], variable: str) -> Push:
        """Find the node in an entry such as w, (distance, w), a path to w or an object with w."""
        graph = self.graph
        parts = self._parts(item)
        if None not in parts:
            paths = filter(self._is_path, [item, *parts.values()])
            if path := next((p for p in paths if _leaves_from(p, visiting)), None):
                self._paths[id(path)] = path
                return Push([path[-1]], path[-2] if len(path) > 1 else None)
        nodes = {place: w for place, w in parts.items() if graph.has(w) and type(w) is not bool}
        if visiting and None not in nodes:
            nodes = {p: w for p, w in nodes.items() if any(w in graph[v] for v in visiting)}
            places = self._places.get(variable, set()).intersection(nodes) or set(nodes)
            self._places[variable], nodes = places, {p: nodes[p] for p in nodes if p in places}
        pushers = [v for v in visiting if any(w in graph[v] for w in nodes.values())]
        return Push([*dict.fromkeys(nodes.values())], pushers[0] if len(pushers) == 1 else None)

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


def _leaves_from(path: Sequence[Node], visiting: list[Node]) -> bool:
    """Return whether a path is just a start, or has been made longer from a node being read."""
    return path[-2] in visiting if len(path) > 1 else not visiting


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
