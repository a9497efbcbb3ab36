"""The picture of a student's graph search, drawn from what the code does.

A node's parent is the first of these that is known:

1. What a dict of parents says.
2. The node before it on the path that led to it.
3. The node that last lowered its label while it waited.
4. The node that put it on the stack or queue that it came off.
5. The node of the recursive call beneath.
6. The node that first put it in any list.
"""

import re
from collections import deque
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any, cast

from graphgames.algorithms import Node
from graphgames.algorithms.breadth_first import bfs
from graphgames.animation.drawing.scene import LegendEntry, Panel
from graphgames.animation.recording.recorder import Call
from graphgames.animation.recording.source import Statement
from graphgames.animation.recording.variables import Change, Containers, visible_variables
from graphgames.animation.story.views import IN_THE_RESULT, GraphView, Marked
from graphgames.student_code.watching.graph_forms import HeldGraph, rows_of
from graphgames.student_code.watching.graph_use import Frontiers, GraphUse, ListsByNode
from graphgames.student_code.watching.picture import (
    Badges,
    Claim,
    Hints,
    NodeLabels,
    RunPicture,
    nearest,
)
from graphgames.student_code.watching.variable_roles import VariableRoles
from graphgames.support.student_objects import CONTAINERS
from graphgames.support.text import amount, brief, count, glimpse, listed, name, shorten

MAX_IDLE_STEPS = 3_000
_NAMES_OF_PARENTS = re.compile(r"p|pi|par\w*|pre[vd]\w*|came_from|edge_?to|via|tree", re.I)
_ROWS = {*CONTAINERS, type({}.keys()), type({}.items())}


class SearchPicture(RunPicture):
    """The picture of a graph. A node is visited when the code reads its neighbours."""

    def __init__(self, held: HeldGraph, is_given: bool, hints: Hints) -> None:
        super().__init__()
        self.graph, self.use = held.graph, GraphUse(held, is_given)
        self.mark_result = hints.like.student.mark_result if hints.like else None
        self.view = GraphView(self.log, self.graph)
        self.current: dict[Call, Node] = {}  # the node whose neighbours each call last read
        self.read: set[Node] = set()  # in this round
        self.frontiers = Frontiers(self.graph)
        self.declared: dict[Node, int] = {}  # the id of the dict that has named each node's parent
        self.waits_on: dict[Node, list[Node]] = {}  # the nodes that have pushed each found node
        self.lowered_by: dict[Node, Node] = {}
        self._numbers: dict[tuple[str, Node], float] = {}  # in each dict of labels, for each node
        self.parent_tables: set[str] = set()  # the variables that have named a parent
        self.not_parents: set[int] = set()
        show = dict(hints.show)
        self.roles = VariableRoles(self.view, self.frontiers, show, hints.graph is not None)
        self.labels = NodeLabels([*filter(None, [show["labels"]])] if "labels" in show else None)
        self.badges = Badges(self.log, self._member)
        self.badges.refused.update(filter(None, show.values()))
        self.tables = ListsByNode(self.graph, self.use.indexed, show.get("labels"))
        self.last_taken: list[Node] = []  # the nodes in the last entry to leave a list or a set
        self.fault = ""  # what is wrong with the code's dict of parents
        self.claims_depth_first = False  # only then is an edge across branches worth pointing out
        self.first_root: Node = None
        self.is_one_tree = True  # until it starts again, or comes back to a node by another path
        self.more_panels: Sequence[Panel] = []
        self._newest = 0  # the step on which it last read a new node
        self._has_begun = self._reads_whole_levels = False

    def claim(self) -> tuple[Claim, int]:
        return self.use.claim()

    def setting(self) -> str:
        return f" on {self.view.describe()}"

    def draws(self, variable: str) -> bool:
        return variable == self.use.held.name

    def makes_readout_needless(self, variable: str) -> bool:
        """Return whether the picture shows all of it. Badges and colours hide a list's order."""
        container, _ = self.badges.showing.get(variable, (None, None))
        is_finished = variable == self.roles.variables.get("finished")
        if is_finished or variable in self.badges.drawn:
            return isinstance(container, set | dict)
        drawn = [*self.roles.variables.values(), *self.parent_tables, *self.labels.names[:2]]
        return variable in drawn

    def noticed(self, call: Call, changes: list[Change], statement: Statement | None) -> None:
        """Follow a line, which may take a node, then read its neighbours, then store them."""
        if statement and statement.may_change:
            self.use.check_unchanged()
        if self.use.is_refuted:
            self.wants_changes = False
            return
        if not self._has_begun:  # it may have been found after the run had set its variables
            self._has_begun = True
            changes = list(Containers().changes(self._variables(call)))
        variables, plain_changes = {}, changes
        if changes or self.tables.has_news():
            variables = self._variables(call)
            plain_changes = [c for c in changes if c.container is not self.use.held.rows]
            changes = self.tables.by_node(plain_changes, variables)
            self.badges.update({n: self.tables.as_dict(v) for n, v in variables.items()}, changes)
        for target in statement.targets if statement else ():
            self.badges.rebind(target, self.tables.as_dict(call.variables.get(target)))
        for change in changes:
            if isinstance(change.container, list | deque) and not change.added:
                self._list_changed(call, change, [], variables)
        level = self._note_reading(call)
        for change in changes:
            if isinstance(change.container, list | deque) and change.added:
                self._list_changed(call, change, level, variables)
            elif isinstance(change.container, dict):
                self._dict_changed(call, change)
            elif isinstance(change.container, set) and len(change.added) == 1:
                self._light(change.added)
            elif isinstance(change.container, set) and len(change.removed) == 1:
                self.last_taken = [*filter(self.graph.has, change.removed)]
        self.light += self.roles.follow(call, plain_changes, statement)
        if self.roles.frontier:  # which needs no badges as well
            self.badges.refused.add(self.roles.variables["waiting"] or "")
        if statement is None and call.caller:
            self._light(call.variables.values(), most=1)
        self.is_stuck = len(self.times) > self._newest + MAX_IDLE_STEPS

    def _variables(self, call: Call) -> dict[str, Any]:
        return {n: v for n, v in visible_variables(call).items() if v is not self.use.held.rows}

    def tested(self, call: Call, statement: Statement, taken: bool) -> None:
        if self.use.is_refuted or not (statement.kind == "If" or taken):
            return
        if self.use.held.form == "edges":
            self._light_listed_edge(call, statement)
        else:
            self._look_along(call, statement)

    def commented(self, call: Call, mentioned: list[Any]) -> None:
        """Light the edge or the nodes that a comment mentions.

        A comment such as "{v} is next" comes before the line that reads v's neighbours. So if it
        mentions the node that has just left the frontier, the visit begins now.
        """
        values = self.roles.values
        nodes = [v for v in mentioned if values.is_node(v)]
        if taken := [v for v in self.last_taken if v in nodes and v not in self.read]:
            self._visit(call, taken[-1])
        edges = [*filter(None, map(values.edge_in, [*pairwise(nodes), *mentioned]))]
        self.light = [self.view.edge(*edges[0])] if edges else [*map(self.view.node, nodes[:3])]
        self.news, self.verdict = [], ""

    def returned(self, call: Call, value: Any) -> None:
        v = self.current.pop(call, None)
        caller = call.caller
        if v is None:
            return
        if caller and caller.code is not call.code and self._lists_neighbours(value, v):
            self._make_current(caller, v)  # a helper fetched them for its caller
        elif v not in self.current.values():
            self.view.node(v).mark("finished")
            self._light([v])

    def ending(self, result: Any) -> None:
        """Mark the result, and classify the other edges again, as a parent may have changed."""
        for v in self.current.values():  # a generator that was left before its end
            self.view.node(v).mark("finished")
        across = []
        for v, w in self.view.edges:
            if v in self.read and w in self.read and self.view.edge(v, w).state != "tree":
                self.view.edge(v, w).clear()
                if self._dash(v, w) and self._is_across(v, w):
                    across.append(self.view.edge(v, w))
        self.roles.end()
        marked = self.mark_result(self.view, result) if self.mark_result else None
        light, self.more_panels = marked or Marked()
        self.news = ["It has finished." if result is None else f"It returns {glimpse(result)}."]
        self.verdict = self.fault or (self._kind_of_tree(len(across)) if self.is_one_tree else "")
        self.light = list(light or (across[:12] if self.claims_depth_first else ()))

    def finish(self) -> None:
        self.roles.apply(self.badges.gathering(self.read))
        self.badges.refused.add(self.roles.variables.get("finished") or "")

    def _member(self, item: Any) -> Node:
        """Return the node that an entry stands for, or None if there is any doubt."""
        if self.graph.has(item):
            return None if isinstance(item, bool) else cast(Node, item)
        if type(item) is list:  # a path
            return item[-1] if item and self.graph.has(item[-1]) else None
        nodes = [part for part in item if self.graph.has(part)] if isinstance(item, tuple) else []
        return nodes[0] if len(nodes) == 1 else None

    def _kind_of_tree(self, across: int) -> str:
        """Say what is certain about the tree, given how many edges go across its branches."""
        shortest = ""
        if across and not self.graph.weights() and self._has_fewest_edges():
            shortest = "Every path down the tree is a shortest one, counting edges."
        if not self.claims_depth_first:
            return shortest
        if across:
            go = count(across, "edge goes", "edges go")
            return f"{go} across branches. A depth-first tree has none. {shortest}".strip()
        is_whole = all(w in self.read for v in self.read for w in self.graph[v])
        if is_whole and not self.graph.directed and ("edge", "dashed") in self.log.shown:
            return "No edge goes across branches: this is a depth-first tree."
        return ""

    def _has_fewest_edges(self) -> bool:
        """Return whether each node's depth in the tree is its distance from the root."""
        parent, distance = self.view.parent, dict[Node, int]()
        for root in parent:
            if parent[root] is None and root not in distance:
                distance = bfs(self.graph, root).distance | distance
        return all(len([*self.view.ancestors(v)]) - 1 == distance.get(v) for v in parent)

    def _lists_neighbours(self, value: Any, v: Node) -> bool:
        return type(value) in _ROWS and all(self.frontiers.is_beside(v, item) for item in value)

    def _note_reading(self, call: Call) -> list[Node]:
        """Show whose neighbours the line read. If it read a whole level at once, return that."""
        nodes, swept = self.use.take_reads()
        if swept and not nodes:  # as when it counts every node's edges, which is no visit
            self._light(swept, most=1 if len(swept) == 1 else 0)
        elif len(nodes) > 1 and not self._is_sorting_neighbours(call, nodes):
            if len(nodes) < len(self.graph):
                self._read_level(call, nodes)
                return nodes
        elif nodes and not _is_same(nodes[0], self._node_of(call)):
            self._visit(call, nodes[0])
        return []

    def _read_level(self, call: Call, nodes: list[Node]) -> None:
        if call in self.current:
            self.view.node(self.current.pop(call)).mark("finished")
        self._reads_whole_levels = True
        for v in nodes:
            self.view.node(v).mark("finished")
            if v not in self.read:
                self._reach(v, None, ())
        self._light(nodes)
        self.news.append(f"The neighbours of {listed(nodes, 5)} are read.")
        self.verdict = ""

    def _visit(self, call: Call, v: Node) -> None:
        beneath = self._recursed_from(call, v)
        is_a_root = not self.current.keys() - {call} and self.frontiers.came_from.get(v) is None
        is_first_root = _is_same(v, self.first_root)
        is_back = is_first_root and is_a_root and v not in self.waits_on and len(self.read) > 1
        if is_back and not self.roles.has_a_growing_tree:  # as Prim's may, in every round
            self._start_again(v)
        came_off_a_list = beneath is None and self.frontiers.came_from.get(v) is not None
        if came_off_a_list and (holder := nearest(call, self.current)):  # a helper may be reading v
            self.view.node(self.current.pop(holder)).mark("finished")
        self._make_current(call, v)
        self._light([v])
        neighbours = listed(self.use.neighbours(v), 5) or "it has none"
        self.news.append(f"The neighbours of {name(v)} are read: {neighbours}.")
        if v not in self.read:
            self._reach(v, beneath, call.variables.values())
        elif not (beneath is None or v in self.declared or _is_same(self.view.parent[v], beneath)):
            self.is_one_tree = False
            self._attach(v, beneath)

    def _reach(self, v: Node, beneath: Node, values: Iterable[Any]) -> None:
        """Add a node to the tree when it is first read. `values` are those of the variables."""
        self.read.add(v)
        self.first_root = v if self.first_root is None else self.first_root
        self.moment, self._newest = True, len(self.times)
        pushers = self.waits_on.pop(v, [])
        for pusher in pushers:
            if self.view.edge(pusher, v).state == "waiting":
                self.view.edge(pusher, v).clear()
        if v in self.declared:
            return
        if (parent := self.frontiers.parent_on_a_path(v, values)) is None:
            first_pusher = pushers[0] if pushers and beneath is None else beneath
            parent = self.lowered_by.pop(v, self.frontiers.came_from.get(v, first_pusher))
        if parent is None and self._reads_whole_levels:  # any node of the last level may be it
            self.is_one_tree = False
        self._attach(v, parent)

    def _start_again(self, root: Node) -> None:
        for v in self.graph:
            self.view.node(v).clear()
        for edge in self.view.edges:
            self.view.edge(*edge).clear()
        for gathered in (self.read, self.declared, self.waits_on, self.view.parent, self.current):
            gathered.clear()
        self.frontiers.came_from.clear()
        self.lowered_by.clear()
        self.is_one_tree = False
        self.news.append(f"It starts again from {name(root)}.")

    def _is_sorting_neighbours(self, call: Call, nodes: list[Node]) -> bool:
        """Return whether the line read a node's neighbours, and theirs only to rank them."""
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
        """Return the node that this call, or else the nearest one beneath it, is working on."""
        holder = nearest(call, self.current)
        return self.current[holder] if holder else None

    def _recursed_from(self, call: Call, v: Node = None) -> Node:
        """Return the node of the recursive call beneath this one, if there is one.

        Return None if that call came to v by counting, as in f(v + 1), and not along an edge.
        """
        above = {call.code}
        while beneath := call.caller:
            if beneath.code in above and beneath in self.current:
                return None if v is not None and _counts_up(beneath, v) else self.current[beneath]
            above.add(beneath.code)
            call = beneath
        return None

    def _attach(self, v: Node, parent: Node) -> None:
        """Hang v under a parent, unless there is no such edge or it would close a cycle."""
        view, old = self.view, self.view.parent.get(v)
        if parent is None or v not in self.graph[parent] or v in view.ancestors(parent):
            view.parent[v] = old if v in self.declared else None
            return
        if old is not None and old != parent:
            view.edge(old, v).clear()
            del view.parent[v]  # so that it follows its new siblings
        view.parent.setdefault(parent, None)
        view.attach(v, parent)
        if self.read and v not in self.read:
            view.node(v).mark("waiting")
        self.light.append(view.edge(parent, v))
        self.verdict = f"{view.edge_name(parent, v)} is a tree edge." if self.is_one_tree else ""

    def _list_changed(
        self, call: Call, change: Change, level: list[Node], variables: dict[str, Any]
    ) -> None:
        v = self._node_of(call)
        visiting = level or ([] if v is None else [v])
        line = call.statement.text if call.statement else ""
        taken, put = self.frontiers.follow(change, visiting, line, variables)
        if len(taken) == 1 and not change.added:
            self.last_taken = taken[0].nodes
        for nodes, _ in [*taken, *put]:
            self._light(nodes, most=1 if len(nodes) == 1 else 0)
        for nodes, pusher in put:
            is_certain = len(nodes) == 1 and pusher is not None
            if is_certain and nodes[0] not in self.read and nodes[0] not in self.declared:
                self._wait(nodes[0], pusher)

    def _wait(self, w: Node, pusher: Node) -> None:
        """Mark w as found. Its tree edge is not settled until it is taken and visited."""
        self.view.parent.setdefault(w, pusher)
        self.view.node(w).mark("waiting")
        self.view.edge(pusher, w).mark("waiting")
        self.waits_on.setdefault(w, []).append(pusher)

    def _dict_changed(self, call: Call, change: Change) -> None:
        if self.use.is_a_row(change.container):  # its numbers are weights, and not labels
            return
        entries = [(w, value) for w, value in change.added if self.graph.has(w)]
        if change.name in self.labels.names:
            stale = self.graph if change.is_new else (w for w, _ in change.removed)
            for w in filter(self.graph.has, stale):
                if label := self.labels.beside(self.view.node(w), change.name):
                    label.clear()
        identity = id(change.container)
        if len(entries) == 1:
            self._light([entries[0][0]])
        is_named_as_labels = change.name == self.roles.show.get("labels")
        if identity not in self.not_parents:
            if not is_named_as_labels and self._could_be_parents(call, change, entries):
                self._declare_parents(change, entries)
                return
            self.not_parents.add(identity)
            table: Any = change.container
            entries = [(w, value) for w, value in table.items() if self.graph.has(w)]
        if not is_named_as_labels:
            entries = [(w, value) for w, value in entries if type(value) in (int, float, str)]
        for w, value in entries:
            if type(value) in (int, float):
                self._note_number(call, change.name, w, value)
            if label := self.labels.beside(self.view.node(w), change.name):
                label.write(shorten(_label_text(value), 7))
                if len(entries) == 1:
                    self.light.append(label)

    def _declare_parents(self, change: Change, entries: list[tuple[Node, Any]]) -> None:
        identity = id(change.container)
        for w, parent in entries:
            if not self.graph.has(parent) or parent == w:
                continue
            if w in self.view.ancestors(parent):
                self.fault = self.verdict = (
                    f"{change.name} has a cycle through {name(w)}, which no tree can show."
                )
            is_in_another = self.declared.get(w, identity) != identity
            if is_in_another and not _is_same(self.view.parent.get(w), parent):
                self.is_one_tree = False  # as in a search from both ends
            self._attach(w, parent)
            self.declared[w] = identity
            self.parent_tables.add(change.name)

    def _note_number(self, call: Call, variable: str, w: Node, number: float) -> None:
        is_lowered = number < self._numbers.get((variable, w), number)
        self._numbers[variable, w] = number
        v = self._node_of(call) if is_lowered and w in self.waits_on else None
        if v is not None and w in self.graph[v]:
            self.lowered_by[w] = v

    def _could_be_parents(
        self, call: Call, change: Change, entries: list[tuple[Node, Any]]
    ) -> bool:
        """Return whether these new entries of a dict could each give a node's parent."""
        if not self.read and sum(self.graph.has(x) and x == w for w, x in entries) > 1:
            return False  # each node starts as its own parent in union-find, which is no search
        # Bellman-Ford visits no node. Its parents could be distances, unless the name tells.
        is_named = not self.read and bool(_NAMES_OF_PARENTS.fullmatch(change.name))
        v = self._node_of(call)

        def could_be_parent(w: Node, value: Any) -> bool:
            if isinstance(value, bool) or not self.graph.has(value):
                return value is None or (isinstance(value, int) and value == -1)
            if value == w:
                return v is None or w not in self.graph[v]
            return (is_named or value in self.read) and w in self.graph[value]

        return all(could_be_parent(w, value) for w, value in entries)

    def _look_along(self, call: Call, statement: Statement) -> None:
        """Light the edge to a neighbour that this `for` or `if` is about, and dash it if due."""
        if (v := self._node_of(call)) is None:
            return
        if statement.kind == "For":
            used = [call.variables.get(n) for n in statement.names if n not in statement.targets]
            has_the_graph = any(rows_of(x) is self.use.held.rows for x in used)
            if has_the_graph and not any(map(self.graph.has, used)):
                return  # it goes over every node
            if "range(" in statement.text and self.use.held.form != "matrix":
                return  # it only counts
            is_of_a_node = has_the_graph or any(map(self.graph.has, used))
            rows = (x for x in used if type(x) in _ROWS)
            if not is_of_a_node and not all(self._lists_neighbours(x, v) for x in rows):
                return  # it goes over a level, or over paths
            names = list(statement.targets)
        else:
            loops = call.source.loop_variables(statement.line)
            names = [n for n in statement.names if n in loops]
        for w in (call.variables.get(n) for n in names):
            if self.frontiers.is_a_known_path(w):
                continue
            w = w[0] if isinstance(w, tuple | list) and w and not self.graph.has(w) else w
            if self.graph.has(w) and w in self.graph[v]:
                self.light.append(self.view.edge(v, w))
                if statement.kind == "For" and call in self.current:
                    self.news.append(f"{name(v)} looks at {name(w)}.")
                if verdict := self._dash(v, w):
                    self.verdict, self.moment = verdict, True
                return

    def _light_listed_edge(self, call: Call, statement: Statement) -> None:
        values = [call.variables.get(n) for n in statement.targets]
        if len(values) == 1 and isinstance(values[0], tuple | list):
            values = list(values[0])
        for v, w in pairwise(values):
            if self.graph.has(v) and self.graph.has(w) and w in self.graph[v]:
                self.light.append(self.view.edge(v, w))
                return

    def _dash(self, v: Node, w: Node) -> str:
        """Dash an edge outside the tree once both its ends are visited, and return a caption."""
        view = self.view
        if not (self.is_one_tree and v in self.read and w in self.read) or view.edge(v, w).state:
            return ""
        if self.roles.frontier:
            return ""  # dashes would be mistaken for the edges that wait
        if ("edge", "tree") not in self.log.shown and v != w:
            return ""  # nothing shows that this is a search at all
        along = not (self.claims_depth_first and self._is_across(v, w))
        view.edge(v, w).mark("dashed" if along else "across")
        return f"{view.edge_name(v, w)} {'is a dashed edge' if along else 'goes across branches'}."

    def _is_across(self, v: Node, w: Node) -> bool:
        ancestors = self.view.ancestors
        return not (self.graph.directed or v in ancestors(w) or w in ancestors(v))

    def _light(self, values: Iterable[Any], most: int = 12) -> None:
        self.light += [self.view.node(v) for v in values if self.graph.has(v)][:most]

    def panels(self) -> list[Panel]:
        """Draw the graph. A plain search has its tree beside it, if no other panel needs room."""
        has_tree = self.read and self.log.shown & {("edge", "tree"), ("edge", "waiting")}
        is_plain = not (self.more_panels or self.roles.variables.keys() - {"labels"})
        if has_tree and self.is_one_tree and is_plain:
            graph, *tree = self.view.panels("Search tree")
            return [self.badges.add_to(graph), *tree]
        graph = self.view.panel(labelled=True, is_alone=not self.more_panels)
        return [self.badges.add_to(graph), *self.more_panels, *self.roles.panels()]

    def legend(self) -> list[LegendEntry]:
        return [*map(self.roles.reword, self._legend())]

    def _legend(self) -> list[LegendEntry]:
        has_roles = bool(self.roles.variables)
        has_unread_nodes = self.use.visited and not has_roles
        tree_edge = "tree edge" if self.is_one_tree else "the latest way to a node"
        if len(self.parent_tables) == 1 and (has_roles or not self.read):
            tree_edge = f"in {min(self.parent_tables)}"
        return [
            *self.labels.legend(),
            *self.badges.legend(),
            *IN_THE_RESULT,
            LegendEntry("edge", "tree", tree_edge),
            LegendEntry("edge", "dashed", "dashed edge"),
            LegendEntry("edge", "across", "edge across branches"),
            LegendEntry("edge", "waiting", "edge to a found node"),
            *([LegendEntry("node", "", "not read yet")] if has_unread_nodes else ()),
            LegendEntry("node", "waiting", "found"),
            LegendEntry("node", "active", "being visited"),
            LegendEntry("node", "finished", "finished" if self.is_one_tree else "read earlier"),
        ]


def _is_same(v: Node, other: Node) -> bool:
    """Compare two nodes, or None. A student's `__eq__` may not expect None."""
    return v is not None and other is not None and v == other


def _counts_up(call: Call, v: Node) -> bool:
    """Return whether the call's line gets v by adding 1 to a variable, and not from a loop."""
    line = call.statement.line if call.statement else 0
    values = [call.variables.get(n) for n in call.source.loop_variables(line)]
    is_from_a_loop = any(type(value) is type(v) and value == v for value in values)
    text = call.statement.text if call.statement else ""
    if is_from_a_loop or not isinstance(v, int) or re.search(r"\bfor\b", text):
        return False
    counted = map(call.variables.get, re.findall(r"(\w+) \+ 1\b", text))
    return any(type(value) is int and value + 1 == v for value in counted)


def _label_text(value: Any) -> str:
    if type(value) in (int, float):
        # A huge number, such as sys.maxsize, is there to stand for infinity.
        return "∞" if value >= 10**9 else amount(value)
    if value is None:
        return ""
    return value if isinstance(value, str) else brief(value)
