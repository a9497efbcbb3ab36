"""Variables that play a role in the picture of a search, such as its frontier or its tree.

`SearchPicture` colours nodes and edges from what the code reads. A variable that has a role takes
over that role's colour: with `show={"finished": "done"}`, the finished nodes are those in `done`.
Three roles are found without `show`. A heap is `waiting`, a set of the visited nodes beside it is
`finished`, and a growing list of edges is the `tree`.
"""

import re
from collections import Counter, deque
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, cast

from graphgames.animation.drawing.scene import Key, LegendEntry, Panel
from graphgames.animation.recording.recorder import Call
from graphgames.animation.recording.source import Statement, without_comments
from graphgames.animation.recording.variables import Change, visible_variables
from graphgames.animation.story.steps import Part
from graphgames.animation.story.views import FrontierView, GraphView
from graphgames.student_code.watching.graph_forms import GraphValues
from graphgames.student_code.watching.graph_use import Frontiers
from graphgames.support.errors import InputError
from graphgames.support.student_objects import SCALARS, Unsafe, carefully
from graphgames.support.text import amount, brief, listed, name, natural, sentence, shorten

ROLES = ("waiting", "finished", "current", "labels", "tree")
Roles = dict[str, str | None]  # the variable that plays each role, or None to leave the role out

# The state that each role gives a node or an edge. If several apply, the first is shown.
_STATES = {"current": "active", "tree": "tree", "waiting": "waiting", "finished": "finished"}
_ROLE_OF_STATE = {state: role for role, state in _STATES.items()}
_ROLE_OF_STATE |= {"dashed": "tree", "across": "tree"}
# How code uses each sort of frontier. The braces stand for its variable.
_FRONTIER_PATTERNS = {
    "heap": r"heappop\(\s*{0}\b|\b{0} = (\w+\.)?PriorityQueue",
    "queue": r"\b{0}\.(popleft\(|pop\(0\))|\b{0} = (\w+\.)?Queue",
    "stack": r"\b{0}\.pop\(\)|\b{0} = (\w+\.)?LifoQueue",
}


def checked_show(show: object) -> Roles:
    if show is None:
        return {}
    if isinstance(show, Mapping) and all(
        role in ROLES and isinstance(variable, str | None) for role, variable in show.items()
    ):
        return dict(show)
    raise InputError(
        f"show is {brief(show)}. Name a variable for any of {listed(ROLES)}, "
        'as in show={"waiting": "queue", "current": "v"}.'
    )


class FrontierStrip:
    """The entries of one heap, queue or stack, under the graph, in the order they will leave."""

    def __init__(self, view: GraphView, frontiers: Frontiers, variable: str, order: str) -> None:
        self.view, self.frontiers, self.order = view, frontiers, order
        self.values = GraphValues(view.graph)
        self.strip = FrontierView(view.log, sentence(variable), self._label, self._priority)
        self.container: Any = None
        self.has_edges = True  # until an entry turns out to be a node, and not an edge
        self.is_drawable = True  # until an entry has no node in it, or cannot be put in order
        self._is_plain = True  # whether comparing the entries runs none of the student's code
        self._waiting: Counter[Key] = Counter()  # how many entries stand for each node and edge
        self._entries: dict[int, tuple[Any, str, tuple[Key, ...]]] = {}  # by id: it, label, parts

    def show(self, container: Any, change: Change | None) -> set[Key]:
        """Show the container as it is now, and return the nodes and edges that are waiting."""
        is_followed = change and not change.is_new and container is self.container
        moves = self.frontiers.moves_in(change) if change and is_followed else None
        self.container, items = container, self.values.members(container)
        if moves is None:
            self._waiting.clear()
        self._count(*moves or (items, []))
        with suppress(TypeError):  # two entries of a heap cannot be compared
            if isinstance(container, set | frozenset):
                self.strip.show_queue(sorted(items, key=natural))
            elif self.order == "heap":
                self._show_heap(items)
            elif self.order == "stack":
                self.strip.show_stack(items)
            else:
                self.strip.show_queue(items)
        return set(self._waiting)

    def _count(self, came: list[Any], gone: list[Any]) -> None:
        for item in came:
            if id(item) not in self._entries:
                self._is_plain = self._is_plain and _is_plain_entry(item)
                self._entries[id(item)] = item, *self._describe(item)
            self._waiting.update(self._entries[id(item)][2])
        for key in (key for item in gone for key in self._entries[id(item)][2]):
            self._waiting[key] -= 1
            if not self._waiting[key]:
                del self._waiting[key]

    def _show_heap(self, items: list[Any]) -> None:
        if self._is_plain:
            self.strip.show_heap(items)
        elif self.is_drawable:
            try:
                carefully(self.strip.show_heap, items)
            except Unsafe:  # a student's `__lt__` would have an effect
                self.is_drawable = False

    def _describe(self, item: Any) -> tuple[str, tuple[Key, ...]]:
        """Return an entry's label, and the keys of the node and any edge that it stands for."""
        nodes, pusher = self.frontiers.push_of(self.container, item)
        nodes = nodes or self.values.nodes_in(item)
        if not nodes:
            self.is_drawable = False
            return shorten(brief(item), 12), ()
        edge = self.values.edge_in(item)
        if edge and len(item) == 2 and isinstance(item[0], int):
            edge = None  # among numbered nodes, a pair is as likely to be a priority and a node
        if pusher is not None:
            self.has_edges = self.has_edges and edge == (pusher, nodes[-1])
        if edge and self.has_edges:
            keys = self.view.node(edge[1]).key, self.view.edge(*edge).key
            return self.view.edge_name(*edge), keys
        return name(nodes[-1]), (self.view.node(nodes[-1]).key,)

    def _label(self, item: Any) -> str:
        return self._entries[id(item)][1]

    def _priority(self, item: Any) -> str:
        has_one = isinstance(item, tuple) and item and not self.values.is_node(item)
        return amount(item[0]) if has_one and isinstance(item[0], int | float) else ""


class VariableRoles:
    """The variables that have a role, or may have one.

    It is known only after the run whether a list of edges is the tree. So during the run, the log
    gets a key ("role", role, variable, part) for each part that a variable holds. `apply` then
    turns those keys into colours.
    """

    def __init__(self, view: GraphView, frontiers: Frontiers, show: Roles, is_topic: bool) -> None:
        """An instructor's topic has a strip for a queue or a stack too, and not only for a heap."""
        self.view, self.frontiers, self.values = view, frontiers, GraphValues(view.graph)
        self.show, self.variables = show, dict(show)
        self.frontier: FrontierStrip | None = None
        self._orders_with_a_strip = [*_FRONTIER_PATTERNS] if is_topic else ["heap"]
        self._held: dict[tuple[str, str], set[Key]] = {}  # by role and variable
        self._edge_lists: dict[str, None] = {}  # the one that grew last comes last
        self._not_edge_lists: set[str] = set()
        self._not_frontiers: set[str] = set()

    @property
    def has_a_growing_tree(self) -> bool:
        """Return whether some list has so far only gained edges, one at a time."""
        return bool(self._edge_lists)

    def follow(self, call: Call, changes: list[Change], statement: Statement | None) -> list[Part]:
        """Take note of what a line did, and return any edge that it added to a list of edges."""
        lit = []
        for change in changes:
            if self.frontier is None:
                self._look_for_frontier(call, change)
            if "tree" not in self.show and change.name not in self._not_edge_lists:
                lit += self._follow_edge_list(change)
        for role, variable in self.variables.items():
            # A helper may know the frontier by another name.
            held = self.frontier.container if self.frontier and role == "waiting" else None
            mine = (each for each in changes if each.name == variable or each.container is held)
            is_assigned = statement is None or variable in statement.targets or role == "current"
            if own := next(mine, None):
                self._update(call, role, own.container, own)
            elif variable and is_assigned and variable in (variables := visible_variables(call)):
                self._update(call, role, variables[variable])
        return lit

    def end(self) -> None:
        """No node is current once the run has ended."""
        if variable := self.variables.get("current"):
            self._hold("current", variable, set())

    def _look_for_frontier(self, call: Call, change: Change) -> None:
        variable = change.name
        if "waiting" in self.variables or variable in self._not_frontiers:
            return
        is_free = isinstance(change.container, list | deque) and variable not in self.show.values()
        if is_free and _frontier_order(call, variable) in self._orders_with_a_strip:
            self.variables["waiting"] = variable
        else:
            self._not_frontiers.add(variable)

    def _follow_edge_list(self, change: Change) -> list[Part]:
        """Follow a list or a set for as long as it only gains edges, one at a time."""
        if not change.added and not change.removed:
            return []
        is_one_more = len(change.added) == 1 and not change.removed
        may_be_edge = is_one_more and not isinstance(change.container, dict)
        self._edge_lists.pop(change.name, None)
        if not (may_be_edge and (edge := self.values.edge_in(change.added[0]))):
            self._not_edge_lists.add(change.name)
            return []
        part = self.view.edge(*edge)
        earlier = set() if change.is_new else self._held.get(("tree", change.name), set())
        self._hold("tree", change.name, earlier | {part.key})
        self._edge_lists[change.name] = None
        return [part]

    def _update(self, call: Call, role: str, value: Any, change: Change | None = None) -> None:
        variable, view, values = self.variables[role], self.view, self.values
        assert variable
        if role == "waiting":
            if self.frontier is None:
                order = _frontier_order(call, variable)
                self.frontier = FrontierStrip(view, self.frontiers, variable, order)
            self._hold(role, variable, self.frontier.show(value, change))
        elif role == "tree":
            edges = [*filter(None, values.tree(value, False))]
            edges = edges or [*filter(None, values.tree(value, True))]
            self._hold(role, variable, {view.edge(*edge).key for edge in edges})
        elif role != "labels":
            items = [value] if role == "current" else values.members(value)
            nodes = (v for item in items for v in values.nodes_in(item)[-1:])
            self._hold(role, variable, {view.node(v).key for v in nodes})

    def _hold(self, role: str, variable: str, parts: set[Key]) -> None:
        before = self._held.get((role, variable), set())
        self._held[role, variable] = parts
        for part in sorted(parts ^ before, key=natural):
            self.view.log.set(("role", role, variable, part), "on" if part in parts else "")

    def apply(self, visited_set: str | None) -> None:
        """Settle the guesses, and recolour every step so that each role shows its variable.

        `visited_set` is a variable with badges that has gathered all the visited nodes.
        """
        self._settle_guesses(visited_set)
        if not (self.variables or self._held):
            return
        log = self.view.log
        log.shown = {pair for pair in log.shown if pair[0] not in ("node", "edge")}
        inferred: dict[Key, str] = {}
        holders: dict[Key, set[str]] = {}  # for each part, the roles whose variables hold it
        showing: dict[Key, str] = {}
        for step in log.steps:
            changes: dict[Key, str] = {}
            touched: dict[Key, None] = {}
            for key, state in step.changes.items():
                if key[0] == "badge" and key[1] == self.variables.get("finished"):
                    key = "role", "finished", key[1], ("node", key[2])
                if key[0] in ("node", "edge"):
                    inferred[key] = state
                    touched[key] = None
                elif key[0] != "role":
                    changes[key] = state
                elif self.variables.get(str(key[1])) == key[2]:
                    part = cast(Key, key[3])
                    roles = holders.setdefault(part, set())
                    (roles.add if state else roles.discard)(str(key[1]))
                    touched[part] = None
            for key in touched:
                state = self._state(inferred.get(key, ""), holders.get(key, set()))
                if state != showing.get(key, ""):
                    changes[key] = showing[key] = state
                    log.shown.add((key[0], state))
            step.changes = changes
            if "tree" in self.variables:  # what was said of the inferred tree may be false of this
                step.verdict = ""

    def _settle_guesses(self, visited_set: str | None) -> None:
        if self.frontier and not self.frontier.is_drawable and "waiting" not in self.show:
            self.frontier = None
            del self.variables["waiting"]
        state = self.view.log.state
        inferred = {key for key in state if key[0] == "edge" and state[key] == "tree"}
        for variable in self._edge_lists:
            edges = self._held["tree", variable]
            # A list with fewer edges than the search's own tree is something else, such as bridges.
            is_a_tree = len(inferred) <= len(edges) < len(self.view.graph)
            if is_a_tree and (self.frontier or edges != inferred):
                self.variables["tree"] = variable
        if (self.frontier or "tree" in self.variables) and visited_set:
            self.variables.setdefault("finished", visited_set)

    def _state(self, inferred: str, holders: set[str]) -> str:
        """Return the state of a part, given what was inferred and which roles hold it."""
        role = _ROLE_OF_STATE.get(inferred)
        if role is None and inferred:  # it marks the result
            return inferred
        if role == "waiting" and self.variables.get("tree") in self._edge_lists:
            role = None  # adding an edge to the tree only looks like a push
        is_visited = inferred in ("active", "finished")
        if is_visited:  # any entry that is still waiting for it is stale
            holders = holders - {"waiting"}
        if role and role not in self.variables:
            holders = holders | {role}
        elif is_visited and "finished" not in self.variables:
            holders = holders | {"finished"}
        if inferred in ("dashed", "across") and "tree" not in self.variables:
            return inferred
        return next((state for role, state in _STATES.items() if role in holders), "")

    def panels(self) -> list[Panel]:
        return [self.frontier.strip.panel()] if self.frontier and self.frontier.is_drawable else []

    def reword(self, entry: LegendEntry) -> LegendEntry:
        """Return an entry of the legend, with the name of the variable that has its role."""
        role = _ROLE_OF_STATE.get(entry.state, "")
        if not (variable := self.variables.get(role)):
            return entry
        has_edges = ("edge", "waiting") in self.view.log.shown
        if (entry.kind, role) == ("node", "waiting") and has_edges:
            return entry._replace(text=f"at the end of an edge in {variable}")
        return entry._replace(text=variable if role == "current" else f"in {variable}")


def _is_plain_entry(item: Any) -> bool:
    return all(map(_is_plain_entry, item)) if type(item) in (tuple, list) else type(item) in SCALARS


def _frontier_order(call: Call, variable: str) -> str:
    """Return "heap", "queue" or "stack" if the function uses the variable as one, or else ""."""
    code = "\n".join(without_comments(call.source).values())
    for order, pattern in _FRONTIER_PATTERNS.items():
        if re.search(pattern.format(re.escape(variable)), code):
            return order
    return ""
