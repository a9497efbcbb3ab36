"""A graph search that we have never seen, drawn from what it does rather than from its names.

The function gets a copy of the graph that notes whose neighbours are read. A node's parent is,
in order of preference: what a dict of parents says; the node whose neighbours were being read
when it was put on the stack or queue that it came off; the node of the recursive call beneath.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, cast

from graphgames.algorithms import Node
from graphgames.algorithms.breadth_first import bfs
from graphgames.drawing.scene import Meaning, Panel
from graphgames.inputs.watched import WatchedGraph
from graphgames.own_code.code import OwnCode
from graphgames.own_code.frontiers import Frontiers
from graphgames.own_code.marks import Labels, Marks
from graphgames.recording.calls import Call
from graphgames.recording.source import Statement
from graphgames.recording.variables import Change
from graphgames.story.views.graph import IN_THE_RESULT, GraphView, Marked
from graphgames.support.text import brief, count, glimpse, listed, name, shorten


class OwnSearch(OwnCode):
    def __init__(
        self,
        function: str,
        watched: WatchedGraph,
        mark: Callable[[GraphView, Any], Marked | None] | None = None,
    ) -> None:
        """`mark` shows its result on the graph, as the course's algorithm would."""
        super().__init__(function)
        self.watched, self.shared, self.mark = watched, watched.copy, mark
        self.graph = watched.adjacency
        self.view = GraphView(self.log, self.graph)
        self.current: dict[Call, Node] = {}  # the node whose neighbours each call last read
        self.read: set[Node] = set()
        self.frontiers = Frontiers(self.graph)
        self.declared: set[Node] = set()  # the nodes whose parent a dict has named
        self.waits_on: dict[Node, list[Node]] = {}
        self.not_parents: set[int] = set()
        self.labels = Labels()
        self.fault = ""
        self.marks = Marks(self.log, self._member)
        self.tables: dict[int, dict[Node, Any]] = {}  # lists that are indexed by node, as dicts
        self.more_panels: Sequence[Panel] = []

    def watch(self, argument: Any) -> Any:
        return self.watched.swap(argument)

    def setting(self) -> str:
        return f" on {self.view.describe()}"

    def noticed(self, call: Call, changes: list[Change], statement: Statement | None) -> None:
        """Within one line, a node is taken, then its neighbours are read, then they are stored."""
        changes = [self._by_node(change) for change in changes]
        self.marks.update(
            {n: self.tables.get(id(v), v) for n, v in self.variables(call).items()}, changes
        )
        for change in changes:
            if isinstance(change.container, list | deque) and not change.added:
                self._list_changed(call, change)
        self._note_reading(call)
        for change in changes:
            if isinstance(change.container, list | deque) and change.added:
                self._list_changed(call, change)
            elif isinstance(change.container, dict):
                self._dict_changed(call, change)
            elif isinstance(change.container, set) and len(change.added) == 1:
                self._light(change.added)

    def report(
        self, call: Call, words: list[str], statement: Statement | None = None, taken: bool = False
    ) -> None:
        if call.caller and call.statement is None:
            self._light(call.variables.values(), most=1)
        if statement and (statement.kind == "If" or taken):
            self._look_along(call, statement)
        super().report(call, words, statement, taken)

    def returned(self, call: Call, value: Any) -> None:
        v = self.current.pop(call, None)
        caller = call.caller
        if (
            v is not None
            and caller
            and caller.code is not call.code
            and self._lists_neighbours(value, v)
        ):
            self._make_current(caller, v)  # a helper fetched them for its caller
        elif v is not None:
            self.view.node(v).mark("finished")
            self._light([v])
        super().returned(call, value)

    def ending(self, result: Any) -> None:
        """Each edge outside the tree is judged afresh, since a parent may have changed."""
        for v, w in self.view.edges:
            if v in self.read and w in self.read and self.view.edge(v, w).state != "tree":
                self.view.edge(v, w).clear()
                self._dash(v, w)
        edges = (self.view.edge(*edge) for edge in self.view.edges)
        across = [edge for edge in edges if edge.state == "across"]
        light, self.more_panels = (self.mark and self.mark(self.view, result)) or Marked()
        verdict = self.fault or self._kind_of_tree(len(across))
        self.say(f"It returns {glimpse(result)}.", verdict, light or across[:12])

    def _by_node(self, change: Change) -> Change:
        """With nodes 0 to n - 1, a list that starts with n entries alike is as good as a dict."""
        items, nodes = change.container, range(len(self.graph))
        is_whole = change.is_new and isinstance(items, list) and len(items) == len(nodes) > 1
        if is_whole and len(set(map(id, items))) == 1 and set(self.graph) == set(nodes):
            self.tables[id(items)] = {}
        if (table := self.tables.get(id(items))) is None:
            return change
        table.update(added := [*enumerate(change.added, change.index)])
        return Change(change.name, table, added, is_new=change.is_new)

    def _member(self, item: Any) -> Node:
        """The node that an entry stands for, if there is no doubt about it."""
        if self.graph.has(item):
            return None if isinstance(item, bool) else cast(Node, item)
        if isinstance(item, list):  # a path
            return item[-1] if item and self.graph.has(item[-1]) else None
        nodes = [part for part in item if self.graph.has(part)] if isinstance(item, tuple) else []
        return nodes[0] if len(nodes) == 1 else None

    def _kind_of_tree(self, across: int) -> str:
        """What can be said for certain about the tree that was drawn."""
        if across:
            go = count(across, "edge goes", "edges go")
            kind = f"{go} across branches, as none would in a depth-first tree."
            if not self.watched.has_weights and self._has_fewest_edges():
                return f"{kind} Every path down the tree is a shortest one, counting edges."
            return kind
        is_whole = all(w in self.read for v in self.read for w in self.graph[v])
        if is_whole and not self.graph.directed and ("edge", "dashed") in self.log.shown:
            return "No edge goes across branches: this is a depth-first tree."
        return ""

    def _has_fewest_edges(self) -> bool:
        """Whether each node in the tree is as deep as it is far from the first root to reach it."""
        parent, distance = self.view.parent, dict[Node, int]()
        for root in parent:
            if parent[root] is None and root not in distance:
                distance = bfs(self.graph, root, None).distance | distance
        return all(len([*self.view.ancestors(v)]) - 1 == distance.get(v) for v in parent)

    def _lists_neighbours(self, value: Any, v: Node) -> bool:
        return isinstance(value, list | tuple | set) and all(
            self.graph.has(w) and w in self.graph[v] for w in value
        )

    def _note_reading(self, call: Call) -> None:
        nodes = self.watched.take_reads()
        if len(nodes) > 1 and not self._is_sorting_neighbours(call, nodes):
            for v in nodes if len(nodes) < len(self.graph) else ():  # a whole level at once
                self.view.node(v).mark("finished")
            return
        if not nodes or nodes[0] == self._node_of(call):
            return
        v = nodes[0]
        self._make_current(call, v)
        self._light([v])
        self.news = [
            f"The neighbours of {name(v)} are read: "
            f"{listed(self.watched.neighbours(v), 5) or 'it has none'}."
        ]
        if v not in self.read:
            self.read.add(v)
            self.moment = True
            for putter in self.waits_on.pop(v, ()):
                if self.view.edge(putter, v).state == "waiting":
                    self.view.edge(putter, v).clear()
            if v not in self.declared:
                self._attach(v, self.frontiers.came_from.get(v, self._recursed_from(call)))

    def _is_sorting_neighbours(self, call: Call, nodes: list[Node]) -> bool:
        """Whether the line read one node's neighbours, and theirs only to weigh them up."""
        first, *others = nodes
        named = (call.variables.get(n) for n in call.statement.names) if call.statement else ()
        is_named = any(self.graph.has(v) and v == first for v in named)
        return is_named and all(w in self.graph[first] for w in others)

    def _make_current(self, call: Call, v: Node) -> None:
        if call in self.current:
            self.view.node(self.current[call]).mark("finished")
        self.current[call] = v
        self.view.node(v).mark("active")

    def _node_of(self, call: Call) -> Node:
        """The node that this call, or else the nearest one beneath it, is working on."""
        return next((self.current[c] for c in _downwards(call) if c in self.current), None)

    def _recursed_from(self, call: Call) -> Node:
        above = set()
        for beneath in _downwards(call):
            if beneath.code in above and beneath in self.current:
                return self.current[beneath]
            above.add(beneath.code)
        return None

    def _attach(self, v: Node, parent: Node) -> None:
        view, old = self.view, self.view.parent.get(v)
        if parent is None or v not in self.graph[parent] or v in view.ancestors(parent):
            view.parent[v] = old if v in self.declared else None
            return
        if old is not None and old != parent:
            view.edge(old, v).clear()
            del view.parent[v]  # so that it follows its new siblings
        view.parent.setdefault(parent, None)
        view.attach(v, parent)
        if v not in self.read:
            view.node(v).mark("waiting")
        self.light.append(view.edge(parent, v))
        self.verdict = f"{view.edge_name(parent, v)} is a tree edge."

    def _list_changed(self, call: Call, change: Change) -> None:
        v = self._node_of(call)
        taken, put = self.frontiers.follow(change, v)
        for w in [*taken, *put]:
            self._light([w])
        for w in put:
            if w in self.graph[v] and w not in self.read and w not in self.declared:
                self._wait(w, v)

    def _wait(self, w: Node, putter: Node) -> None:
        """Which edge reaches w is not settled until w is taken and visited."""
        self.view.parent.setdefault(w, putter)
        self.view.node(w).mark("waiting")
        self.view.edge(putter, w).mark("waiting")
        self.waits_on.setdefault(w, []).append(putter)

    def _dict_changed(self, call: Call, change: Change) -> None:
        entries = [(w, value) for w, value in change.added if w in self.graph]
        identity = id(change.container)
        if len(entries) == 1:
            self._light([entries[0][0]])
        if identity not in self.not_parents:
            if all(self._could_be_parent(call, w, value) for w, value in entries):
                for w, value in entries:
                    if self.graph.has(value) and value != w:
                        if w in self.view.ancestors(value):
                            self.fault = self.verdict = (
                                f"{change.name} has a cycle through {name(w)}, "
                                "which no tree can show."
                            )
                        self._attach(w, value)
                        self.declared.add(w)
                return
            self.not_parents.add(identity)
            entries = [(w, value) for w, value in change.container.items() if w in self.graph]  # type: ignore[union-attr]
        entries = [(w, value) for w, value in entries if type(value) in (int, float, str)]
        for w, value in entries:
            if label := self.labels.beside(self.view.node(w), change.name):
                label.write("∞" if value == float("inf") else shorten(brief(value), 7))
                if len(entries) == 1:
                    self.light.append(label)

    def _could_be_parent(self, call: Call, w: Node, value: Any) -> bool:
        if isinstance(value, bool) or not self.graph.has(value):
            return value is None or (isinstance(value, int) and value == -1)
        v = self._node_of(call)
        if value == w:
            return v is None or w not in self.graph[v]
        return value in self.read and w in self.graph[value]

    def _look_along(self, call: Call, statement: Statement) -> None:
        """Light the edge to a neighbour that this `for` or `if` is about, and dash it if due."""
        v = self._node_of(call)
        used = [call.variables.get(n) for n in statement.names if n not in statement.targets]
        is_over_all = any(x is self.watched.copy for x in used) and not any(
            map(self.graph.has, used)
        )
        if statement.kind == "For" and is_over_all:
            return
        loops = call.source.loop_variables(statement.line)
        names = (
            statement.targets
            if statement.kind == "For"
            else [n for n in statement.names if n in loops]
        )
        for w in (call.variables.get(n) for n in names):
            if v is not None and self.graph.has(w) and w in self.graph[v]:
                self.light.append(self.view.edge(v, w))
                if statement.kind == "For":
                    self.news.append(f"{name(v)} looks at {name(w)}.")
                if verdict := self._dash(v, w):
                    self.verdict, self.moment = verdict, True
                return

    def _dash(self, v: Node, w: Node) -> str:
        """Once both ends have been visited, an edge outside the tree will stay outside it."""
        view = self.view
        if v not in self.read or w not in self.read or view.edge(v, w).state:
            return ""
        if not self.log.shown & {("edge", "tree")} and v != w:
            return ""  # nothing shows that this is a search at all
        along = self.graph.directed or v in view.ancestors(w) or w in view.ancestors(v)
        view.edge(v, w).mark("dashed" if along else "across")
        return f"{view.edge_name(v, w)} {'is a dashed edge' if along else 'goes across branches'}."

    def _light(self, values: Iterable[Any], most: int = 12) -> None:
        self.light += [self.view.node(v) for v in values if self.graph.has(v)][:most]

    def panels(self) -> list[Panel]:
        has_tree = self.log.shown & {("edge", "tree"), ("edge", "waiting")}
        if has_tree and not self.more_panels:
            graph, *tree = self.view.panels("Search tree")
            return [self.marks.add_to(graph), *tree]
        return [self.marks.add_to(self.view.panel(labelled=True)), *self.more_panels]

    def legend(self) -> list[Meaning]:
        return [
            *self.labels.legend(),
            *self.marks.legend(),
            *IN_THE_RESULT,
            Meaning("edge", "tree", "tree edge"),
            Meaning("edge", "dashed", "dashed edge"),
            Meaning("edge", "across", "edge across branches"),
            Meaning("edge", "waiting", "edge to a found node"),
            Meaning("node", "", "not read yet"),
            Meaning("node", "waiting", "found"),
            Meaning("node", "active", "being visited"),
            Meaning("node", "finished", "finished"),
        ]


def _downwards(call: Call | None) -> Iterator[Call]:
    while call:
        yield call
        call = call.caller
