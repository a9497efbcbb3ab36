"""Which variables are the waiting, finished and current nodes, the labels and the tree.

A role that is not given is guessed from how a variable changes. The legend goes by the variables'
own names, so a wrong guess makes a less useful picture, but not a false one.
"""

import re
from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import Any

from graphgames.algorithms import Node
from graphgames.inputs.adjacency import Adjacency
from graphgames.student_code.narration.sights import Sight, history, names_in
from graphgames.student_code.watching.graph_forms import WatchedGraph
from graphgames.support.errors import InputError
from graphgames.support.own_objects import is_plain
from graphgames.support.text import brief, listed

ROLES = ("waiting", "finished", "current", "labels", "tree")
_CURRENT = re.compile(r"v|u|node|vertex|cur\w*")
_PARENTS = re.compile(r"p|pi|par\w*|pre[vd]\w*|came_from|edge_?to|via|tree", re.I)
Roles = dict[str, str | None]


def checked_show(show: object) -> Roles:
    """From each role to a variable, or the other way round. None leaves a role out."""
    if isinstance(show, Mapping) and all(isinstance(name, str | None) for name in show.values()):
        if all(role in ROLES for role in show):
            return dict(show)
        if all(role in ROLES for role in show.values()):
            return {role: name for name, role in show.items()}
    if show is None:
        return {}
    raise InputError(
        f"show is {brief(show)}. Name a variable for any of {listed(ROLES)}, "
        'as in show={"waiting": "queue", "current": "v"}.'
    )


class Reader:
    """Takes a variable's value as nodes, edges or labels of one graph."""

    def __init__(self, graph: Adjacency) -> None:
        self.graph = WatchedGraph(graph)
        numbers = [v for v in graph if type(v) is int]
        self._places = max(numbers) + 1 if graph and len(numbers) == len(graph) else None

    def is_node(self, value: Any) -> bool:
        return not isinstance(value, bool | float) and self.graph.has(value)

    def edge_in(self, item: Any) -> tuple[Node, Node] | None:
        """As in (v, w), (weight, v, w) or (v, w, weight)."""
        if not isinstance(item, tuple | list | frozenset) or len(item) not in (2, 3):
            return None
        rows: Any = self.graph
        parts = list(item)
        edges = [
            (v, w)
            for v, w in pairwise(parts)
            if self.is_node(v) and self.is_node(w) and w in rows[v]
        ]
        if len(edges) == 2 and rows[parts[0]][parts[1]].get("weight") == parts[2]:
            return edges[0]
        return edges[-1] if edges else None

    def table(self, value: Any) -> dict[Node, Any] | None:
        """A dict by node, or a list with a place for each numbered node."""
        if isinstance(value, list) and self._places and len(value) - self._places in (0, 1):
            return {v: value[v] for v in self.graph if isinstance(v, int)}
        is_by_node = isinstance(value, dict) and all(map(self.is_node, value))
        return value if is_by_node else None

    def members(self, value: Any) -> list[Any]:
        """A table of flags stands for the nodes that are flagged."""
        table = self.table(value)
        if table and all(isinstance(flag, bool) for flag in table.values()):
            return [v for v in table if table[v]]
        return list(value) if isinstance(value, list | set | frozenset | tuple | dict) else []

    def nodes_in(self, item: Any) -> list[Node]:
        if self.is_node(item):
            return [item]
        return list(filter(self.is_node, item)) if isinstance(item, tuple | list) else []

    def tree(self, value: Any, is_a_table: bool) -> list[tuple[Node, Node] | None]:
        """Its edges, with None for anything that is not one."""
        if not is_a_table:
            return [self.edge_in(item) for item in self.members(value)]
        parents = (self.table(value) or {}).items()
        return [self.edge_in((v, w)) for w, v in parents if not _is_root(v, w)]


def _is_root(parent: Any, v: Node) -> bool:
    return parent is v or (is_plain(parent) and parent in (None, -1, v))


class Guesser:
    def __init__(self, reader: Reader, sights: list[Sight], answers: list[str]) -> None:
        """`answers` are the expressions that answer the questions."""
        self.reader, self.answers = reader, answers
        self.histories = {name: history(sights, name) for name in names_in(sights)}

    def roles(self, given: Roles) -> dict[str, str]:
        tests: dict[str, Callable[[str], bool]] = {
            "tree": self._is_a_tree,
            "labels": self._has_labels,
            "waiting": self._is_waiting,
            "finished": self._only_gains_nodes,
            "current": self._is_current,
        }
        roles = dict(given)
        changing = [name for name, values in self.histories.items() if len(values) > 1]
        changing.sort(key=lambda name: name not in self.answers)
        for role, test in tests.items():
            free = [name for name in changing if name not in roles.values()]
            if role == "tree":  # a list of edges is surer than a table, which may be union-find's
                free.sort(key=self.is_a_table)
            if role not in roles:
                roles[role] = next(filter(test, free), None)
        return {role: name for role, name in roles.items() if name}

    def is_a_table(self, name: str) -> bool:
        """A list of nodes that fills up may come to have the length of one."""
        values = self.histories.get(name, [])
        return all(self.reader.table(value) is not None for value in values)

    def _is_a_tree(self, name: str) -> bool:
        values, is_a_table = self.histories[name], self.is_a_table(name)
        edges = self.reader.tree(values[-1], is_a_table)
        if is_a_table and isinstance(next(iter(self.reader.graph)), int):
            return bool(edges and all(edges) and _PARENTS.fullmatch(name))
        return bool(edges and all(edges)) and (is_a_table or not self._shrinks(name))

    def _has_labels(self, name: str) -> bool:
        table = self.reader.table(self.histories[name][-1]) if self.is_a_table(name) else None
        return bool(table and all(type(x) in (int, float, str) for x in table.values()))

    def _is_waiting(self, name: str) -> bool:
        items = (item for value in self.histories[name] for item in self.reader.members(value))
        is_a_container = all(isinstance(v, list | set | dict) for v in self.histories[name])
        return is_a_container and self._shrinks(name) and all(map(self.reader.nodes_in, items))

    def _only_gains_nodes(self, name: str) -> bool:
        last = self.histories[name][-1]
        nodes = self.reader.members(last) if isinstance(last, list | set | dict) else []
        return bool(nodes) and all(map(self.reader.is_node, nodes)) and not self._shrinks(name)

    def _is_current(self, name: str) -> bool:
        is_likely = name in self.answers or _CURRENT.fullmatch(name)
        return bool(is_likely) and all(map(self.reader.is_node, self.histories[name]))

    def _shrinks(self, name: str) -> bool:
        held = [set(map(id, self.reader.members(value))) for value in self.histories[name]]
        return any(before - after for before, after in pairwise(held))
