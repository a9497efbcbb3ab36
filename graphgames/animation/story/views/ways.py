"""The paths that a search has found: on its graph, on its maze, or as a tree."""

from collections.abc import Hashable, Sequence

from graphgames.algorithms import Node
from graphgames.animation.drawing.maze_panel import terrain_legend
from graphgames.animation.drawing.scene import Meaning, Panel
from graphgames.animation.story.step_log import Part, StepLog
from graphgames.animation.story.views.graph import MazeView
from graphgames.animation.story.views.search_tree import SearchTreeView
from graphgames.inputs.adjacency import Adjacency, Implicit
from graphgames.support.text import name

MAX_PATHS_IN_A_TREE = 2_000
MAX_NUMBERED_ROWS, MAX_NUMBERED_COLUMNS = 12, 22


class PathsView:
    """The paths that a search has found from its start. Each goes by any hashable `key`.

    They are shown on the graph or the maze. They also make a tree, if several may reach one
    node or if there is no graph to draw.
    """

    def __init__(self, log: StepLog, graph: Adjacency, has_repeats: bool = False) -> None:
        self.log, self.graph, self.has_repeats = log, MazeView(log, graph), has_repeats
        self.is_maze, self.has_graph = self.graph.plan is not None, not isinstance(graph, Implicit)
        has_tree = not self.has_graph or (has_repeats and not self.is_maze)
        self.tree = SearchTreeView(log, MAX_PATHS_IN_A_TREE) if has_tree else None
        self._numbers: dict[Hashable, int] = {}  # of each path's node in the tree
        self._ends: dict[Hashable, tuple[Node, Node]] = {}  # of each path's last edge
        self._edge_into: dict[Node, Part] = {}
        self._current: Node = None

    def write(self, v: Node, text: str, in_a_cell: str = "") -> None:
        """Write inside a node. A cell of a small maze has room for one short number."""
        if plan := self.graph.plan:
            if plan.rows <= MAX_NUMBERED_ROWS and plan.columns <= MAX_NUMBERED_COLUMNS:
                self.graph.node(v).left.write(in_a_cell if len(in_a_cell) < 4 else "…")
        elif self.has_graph:
            self.graph.node(v).value.write(text)

    def add_root(self, key: Hashable, label: str) -> None:
        """Add a tree node above the start, for a search that starts several times."""
        if self.tree is not None:
            self._numbers[key] = self.tree.add(None, label, resting="plain")

    def add(self, key: Hashable, v: Node, before: Hashable, note: str, choice: str = "") -> None:
        """Show a path to v joining the frontier. It extends the path whose key is `before`."""
        parent = self._ends[before][1] if before in self._ends else None
        self._ends[key] = parent, v
        if self.tree is not None:
            above = self._numbers.get(before)
            self._numbers[key] = self.tree.add(above, name(v), note, "live", choice=choice)
        if self.has_graph and v != self._current:
            self.graph.node(v).mark("waiting")
        if self.has_graph and not self.has_repeats and parent is not None:
            old = self._edge_into.get(v)
            self._edge_into[v] = self.graph.edge(parent, v)
            if old is not None:
                old.clear()
            self._edge_into[v].mark("waiting")

    def take(self, key: Hashable) -> None:
        """Show a path leaving the frontier, as the one that is now looked at."""
        v = self._ends[key][1]
        self.rest()
        self._current = v
        if self.has_graph:
            self.graph.node(v).mark("active")
        if v in self._edge_into:
            self._edge_into[v].mark("tree")
        if self.tree is not None:
            self.tree.go(self._numbers[key])
            self.tree.rest(self._numbers[key], "done")

    def rest(self, state: str = "finished") -> None:
        """Stop showing any node as the one that is looked at."""
        if self._current is not None and self.has_graph:
            self.graph.node(self._current).mark(state)
        self._current = None

    def outdate(self, key: Hashable) -> None:
        """Show that a better path has made this one out of date."""
        if self.tree is not None and self.tree.resting[self._numbers[key]] == "live":
            self.tree.rest(self._numbers[key], "stale")

    def parts(self, key: Hashable, with_edge: bool = False) -> list[Part]:
        """Return the parts at the end of a path, to light."""
        parent, v = self._ends[key]
        on_graph = self.along(parent if with_edge else None, v)
        return on_graph + ([self.tree.node(self._numbers[key])] if self.tree is not None else [])

    def along(self, v: Node, w: Node) -> list[Part]:
        """Return the node w and the edge to it from v, if there is a graph to light them on."""
        if not self.has_graph:
            return []
        return [self.graph.node(w), *([] if v is None else [self.graph.edge(v, w)])]

    def clickable(self, key: Hashable) -> Part:
        if self.tree is not None and not self.has_graph:
            return self.tree.node(self._numbers[key])
        return self.graph.node(self._ends[key][1])

    def end(self, key: Hashable = None, path: Sequence[Node] = ()) -> None:
        """Show the end of the search, with the path that was found, if any."""
        self.rest()
        if self.is_maze:
            self.graph.mark_route(path)
        elif self.has_graph:
            for edge in self.graph.edges_along(path):
                edge.mark("win")
        if self.tree is not None:
            if key is not None:
                self.tree.solution(self._numbers[key])
            self.tree.close()

    def panels(self) -> list[Panel]:
        graph = [self.graph.panel(is_alone=self.tree is None)] if self.has_graph else []
        tree = [] if self.tree is None else self.tree.panels("Search tree", is_alone=not graph)
        return [*graph, *tree]

    def legend(self, value: str, in_a_cell: str, finished: str) -> list[Meaning]:
        """Make the legend, given the words for a node's value, a cell's and a finished node."""
        kind, waiting, done = "node", "waiting", "finished"
        if not self.has_graph:
            kind, waiting, done = "bud", "live", "done"
        return [
            Meaning("value", "*", value),
            Meaning("left", "*", in_a_cell),
            Meaning(kind, waiting, "in the frontier"),
            Meaning(kind, done, finished),
            Meaning("bud", "stale", "out of date"),
            Meaning("edge", "waiting", "best way so far"),
            Meaning("edge", "win", "the path"),
            Meaning("route", "on", "the path"),
            *([] if self.has_graph else [Meaning("bud", "fruitful", "the path")]),
            *terrain_legend(self.graph.plan),
        ]
