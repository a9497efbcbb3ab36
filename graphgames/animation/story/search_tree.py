"""The view of a search tree, and the base of the stories that grow one."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from functools import partial
from typing import Any

from graphgames.animation.drawing.folded_tree import FoldedTree, overview
from graphgames.animation.drawing.scene import Key, LegendEntry, Panel
from graphgames.animation.drawing.table_panels import state_panel
from graphgames.animation.drawing.tree_nodes import NodeArt, TreeNode
from graphgames.animation.drawing.tree_panel import (
    FOCUS,
    OWN_ROOM,
    SHARED_ROOM,
    Band,
    Marks,
    path_to,
    whole_tree,
)
from graphgames.animation.recording.recorder import Stop
from graphgames.animation.story.steps import Part, StepLog
from graphgames.animation.story.story import Story
from graphgames.support.text import count

MAX_TREE_NODES = 10_000
MAX_DRAWN_WHOLE = 110
_MARKED = frozenset(("dead", "pruned", "path", "chosen", "fruitful"))
_IS_ON_PAPER = ContextVar("is_on_paper", default=False)


@contextmanager
def on_paper() -> Iterator[None]:
    """Keep all the text of the trees that are made meanwhile, since nobody can zoom a page."""
    token = _IS_ON_PAPER.set(True)
    try:
        yield
    finally:
        _IS_ON_PAPER.reset(token)


class SearchTreeView:
    """A search tree, whose nodes are numbered from 0 as they are added.

    Each node has a resting state, which it shows whenever it is not on the current path.
    """

    def __init__(self, log: StepLog, most: int | None = MAX_TREE_NODES) -> None:
        self.log, self.most = log, most
        self.tree_nodes: list[TreeNode] = []
        self.resting: list[str] = []
        self.path: dict[int, None] = {}  # from the root down
        self.best: int | None = None
        self.is_played = False

    def __len__(self) -> int:
        return len(self.tree_nodes)

    def node(self, node: int) -> Part:
        """Return a node's part, to light. Use `go` and `rest` to change its state."""
        return Part(self.log, "bud", node)

    def best_node(self) -> list[Part]:
        return [] if self.best is None else [self.node(self.best)]

    def add(
        self, parent: int | None, label: str, note: str = "", resting: str = "done", **more: Any
    ) -> int:
        """Add a node and return its number.

        `more` gives its other fields: the `choice` on the edge above it, and a `board` to draw in
        place of its label. `StateNames` gives a state's label and its board.
        """
        return self.add_drawn(TreeNode(parent, label, **more), note, resting)

    def add_drawn(self, tree_node: TreeNode, note: str = "", resting: str = "done") -> int:
        """Add a node that a game's view has drawn up, and return its number."""
        node = len(self.tree_nodes)
        if node == self.most:
            raise Stop(f"Stopped at {self.most:,} nodes, the most that a picture of a tree holds.")
        self.tree_nodes.append(tree_node)
        self.resting.append(resting)
        self.link(node)
        self.log.set(("bud", node), resting)
        self.note(node, note)
        return node

    def link(self, node: int) -> None:
        """Make a click on the node open the coming step."""
        self.log.set(("step", node), str(len(self.log.steps)))

    def prune(self, node: int, bound: str = "") -> None:
        """Show a node as pruned. Give the `bound` that cut it, unless its note has that already."""
        if bound:
            self.note(node, bound)
        self.go(self.tree_nodes[node].parent)
        self.rest(node, "pruned")
        self.link(node)

    def note(self, node: int, text: str) -> None:
        """Write the node's second line."""
        self.log.set(("note", node), text)

    def window(self, node: int, text: str) -> None:
        """Write the node's third line."""
        self.log.set(("window", node), text)

    def keep_room(self, notes: Iterable[int], windows: Iterable[int]) -> None:
        """Give these nodes the root's room for a line, even if they never use it."""
        longest = self.log.longest
        for line, nodes in (("note", notes), ("window", windows)):
            for node in nodes:
                longest.setdefault((line, node), longest.get((line, 0), ""))

    def rest(self, node: int, state: str) -> None:
        """Set the state that the node shows when it is off the current path."""
        self.resting[node] = state
        if node not in self.path:
            self.log.set(("bud", node), state)

    def go(self, node: int | None) -> None:
        """Make the path to this node the current one."""
        if node is not None:
            self.log.set(FOCUS, str(node))
        joining = []
        while node is not None and node not in self.path:
            joining.append(node)
            node = self.tree_nodes[node].parent
        while self.path and next(reversed(self.path)) != node:
            leaving, _ = self.path.popitem()
            self.log.set(("bud", leaving), self.resting[leaving])
        for node in reversed(joining):
            self.path[node] = None
            self.log.set(("bud", node), "path")

    def solution(self, node: int) -> None:
        """Star the node, and colour the path to it."""
        self.log.set(("star", node), "solution")
        if self.best is None:
            self.best = node
        at: int | None = node
        while at is not None and self.resting[at] != "fruitful":
            self.rest(at, "fruitful")
            at = self.tree_nodes[at].parent

    def new_best(self, node: int) -> None:
        if self.best is not None:
            self.log.set(("star", self.best), "solution")
        self.best = node
        self.log.set(("star", node), "best")

    def close(self, open_to: int = 0) -> None:
        """Leave the current path. A folded tree is left open at the best or first solution."""
        self.go(None)
        self.log.set(FOCUS, str(self.best or open_to))

    def mark_the_path_to_the_best(self) -> None:
        node = self.best
        while node is not None:
            self.log.set(("bud", node), "chosen")
            node = self.tree_nodes[node].parent

    def play(self, node: int, say: Callable[..., None], level: int = 0) -> None:
        """Add steps that play the moves from the root to this node, one at a time.

        `say` is the story's. Call this just before `close` and the last caption. Give the
        `level` of the start, if that is not the root.
        """
        path = path_to(self.tree_nodes, node)[level:]
        moves, self.is_played = len(path) - 1, True
        for number, at in enumerate(path if moves else ()):
            self.go(at)
            label, choice = self.tree_nodes[at].label, self.tree_nodes[at].choice
            if number == 0:
                reason = f"Now play the solution, which has {count(moves, 'move')}."
                say(reason, f"It starts from {label}.", [self.node(at)], "play the solution")
            else:
                reason = f"Move {number} of {moves}{f' is “{choice}”' if choice else ''}."
                say(reason, f"It leads to {label}.", [self.node(at)])

    def beside(self, position: Panel | None, title: str, bands: Sequence[Band]) -> list[Panel]:
        """Draw a board and its tree. A whole tree of tic-tac-toe needs no other board."""
        root = self.tree_nodes[0].board if self.tree_nodes else None
        if position is None or (root and len(root) <= 3 and len(self) <= MAX_DRAWN_WHOLE):
            return self.panels(title, True, bands)
        return [position, *self._panels(title, OWN_ROOM - position.box.width, bands)]

    def panels(self, title: str, is_alone: bool = False, bands: Sequence[Band] = ()) -> list[Panel]:
        """Draw the tree whole, or folded with an overview. If it `is_alone`, it has more room."""
        if state := self._state_panel() if is_alone else None:
            tree, *strips = self._panels(title, OWN_ROOM - state.box.width, bands)
            return [tree, state, *strips]
        return self._panels(title, OWN_ROOM if is_alone else SHARED_ROOM, bands)

    def _panels(self, title: str, room: complex, bands: Sequence[Band]) -> list[Panel]:
        if not self.tree_nodes:
            return []
        longest, nodes = self.log.longest, [*self.tree_nodes]
        for i, node in enumerate(nodes):
            note, window = longest.get(("note", i), ""), longest.get(("window", i), "")
            if note or window:
                nodes[i] = node._replace(note=note, window=window)
        self.log.links.update({("bud", i): ("step", i) for i in range(len(nodes))})
        marks = self._marks()
        whole = partial(whole_tree, title, nodes, marks, bands, may_shrink=not _IS_ON_PAPER.get())
        if len(nodes) <= MAX_DRAWN_WHOLE:
            panel = whole(room=room)
            return [replace(panel, whole=whole, hint=panel.hint if self.log.steps[1:] else "")]
        self.log.shown.add(("fold", "folded"))
        folded = FoldedTree(f"{title}, folded", nodes, marks, bands, room).panel()
        return [replace(folded, whole=whole), overview(nodes, marks)]

    def _marks(self) -> Marks:
        """Return the symbols that each node comes to show, so that no unused one is drawn."""
        marks: dict[Hashable, set[str]] = defaultdict(set)
        for changes in [*(step.changes for step in self.log.steps), self.log.state]:
            for key, value in changes.items():
                if value in _MARKED and key[0] == "bud":
                    marks[key[1]].add(value)
                elif key[0] == "star":
                    marks[key[1]].add("star")
        for parent in {node.parent for node in self.tree_nodes} & marks.keys():
            if "star" in marks[parent]:
                marks[parent].add("inner")
        return marks

    def _state_panel(self) -> Panel | None:
        """Draw each step's board large, if boards have text or a solution is played."""
        boards = [node.board or () for node in self.tree_nodes]
        if _IS_ON_PAPER.get() or not any(boards):
            return None
        if not (self.is_played or NodeArt(self.tree_nodes).has_lettered_boards):
            return None
        shown: dict[Key, str] = {}
        focus, current = 0, None
        for step in self.log.steps:
            focus = int(step.changes.get(FOCUS, focus))
            node: Any = next((key[1] for key in step.lit if key[0] == "bud"), focus)
            if node != current:
                now: dict[Key, str] = dict.fromkeys(shown, "")
                for r, row in enumerate(boards[node]):
                    now |= {("tile", r, c): text for c, text in enumerate(row)}
                step.changes.update(
                    {k: text for k, text in now.items() if shown.get(k, "") != text}
                )
                shown, current = now, node
        return state_panel(boards)


FOLDED = LegendEntry("fold", "folded", "folded subtree")
EARLIER_BEST = LegendEntry("star", "solution", "an earlier best")


class TreeSearch(Story):
    """The base of the stories that grow a search tree, such as those of backtracking."""

    smaller = ""  # what to shrink if the tree is too big

    def __init__(self) -> None:
        super().__init__()
        self.tree = SearchTreeView(self.log)

    def advice(self) -> str:
        return (
            f"The tree has {count(len(self.tree), 'node')} and is still growing: "
            f"try {self.smaller}, or call the function directly."
        )

    def legend(self) -> list[LegendEntry]:
        return [
            LegendEntry("bud", "path", "current path"),
            LegendEntry("bud", "live", "live"),
            LegendEntry("bud", "done", "searched"),
            LegendEntry("bud", "fruitful", "holds a solution"),
            LegendEntry("bud", "dead", "dead end"),
            LegendEntry("bud", "pruned", "pruned"),
            LegendEntry("bud", "chosen", "path to the best"),
            FOLDED,
            LegendEntry("star", "best", "best so far"),
        ]
