"""The sets, stacks and queues of a reader's function, as badges, and its dicts as labels."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from graphgames.algorithms import Node
from graphgames.animation.drawing import glyphs
from graphgames.animation.drawing.scene import Meaning, Outline, Panel
from graphgames.animation.recording.variables import Change
from graphgames.animation.story.steps import Part, StepLog
from graphgames.animation.story.views import NodePart
from graphgames.support.own_objects import CONTAINERS

MAX_BADGES = 3


class Badges:
    """Badges on the nodes that are in each set, stack or queue.

    A container goes by the first name that it had. A dict of True and False counts as a set.
    """

    def __init__(self, log: StepLog, node_in: Callable[[Any], Node]) -> None:
        self.log, self.node_in = log, node_in
        self.names: dict[int, str] = {}
        self.showing: dict[str, tuple[Any, Counter[Node]]] = {}  # each name's container and members
        self.refused: set[str] = set()  # they have held something other than nodes
        self.used: dict[str, None] = {}
        self.shrunk: set[str] = set()  # they have lost a node

    def update(self, variables: Mapping[str, Any], changes: Iterable[Change]) -> None:
        changed = {id(change.container): change for change in changes}
        for identity, change in changed.items():
            self.names.setdefault(identity, change.name)
        for value in {id(value): value for value in variables.values()}.values():
            rebound = (name for name, (shown, _) in self.showing.items() if shown is value)
            for name in dict.fromkeys([self.names.get(id(value)), *rebound]):
                if name is not None and name not in self.refused:
                    self._update(name, value, changed.get(id(value)))

    def rebind(self, name: str, value: Any) -> None:
        """Move a variable's badges to the container that it has just been given."""
        if name in self.showing and name not in self.refused:
            self._update(name, value if type(value) in CONTAINERS else (), None)

    def _update(self, name: str, value: Any, change: Change | None) -> None:
        container, members = self.showing.get(name, (None, Counter()))
        if container is not value or (change and (change.is_new or isinstance(value, dict))):
            self._replace(name, value, members)
        elif change:
            self._shift(name, members, change.added, change.removed)

    def _replace(self, name: str, value: Any, old: Counter[Node]) -> None:
        items = value
        if isinstance(value, dict):
            if not all(isinstance(flag, bool) for flag in value.values()):
                return self.refused.add(name)
            items = [key for key, flag in value.items() if flag]
        self.showing[name] = value, (members := Counter[Node]())
        self._shift(name, members, items, ())
        for v in old.keys() - members.keys():
            self.log.set(("badge", name, v), "")
            self.shrunk.add(name)
        return None

    def _shift(
        self, name: str, members: Counter[Node], added: Iterable[Any], removed: Iterable[Any]
    ) -> None:
        if removed:
            self.shrunk.add(name)
        for items, change in ((added, 1), (removed, -1)):
            for v in map(self.node_in, items):
                if v is None:
                    return self.refused.add(name)
                members[v] += change
                self.log.set(("badge", name, v), "on" if members[v] > 0 else "")
                self.used[name] = None
        return None

    @property
    def drawn(self) -> list[str]:
        return [name for name in self.used if name not in self.refused][:MAX_BADGES]

    def gathering(self, nodes: set[Node]) -> str | None:
        """Return the first container with badges that only ever grew, and has all these nodes."""
        growing = (name for name in self.drawn if name not in self.shrunk)
        return next((name for name in growing if nodes <= self.showing[name][1].keys()), None)

    def add_to(self, panel: Panel) -> Panel:
        for kind, name in enumerate(self.drawn):
            panel.front += [
                Outline(f"badge-{kind}", glyphs.badge(kind, box), ("badge", name, v), True)
                for v, box in panel.nodes.items()
            ]
        return panel

    def legend(self) -> list[Meaning]:
        return [Meaning(f"badge-{kind}", "", f"in {name}") for kind, name in enumerate(self.drawn)]


class NodeLabels:
    """Labels from the first two dicts that give nodes a value, one on each side of a node."""

    def __init__(self, only: list[str] | None = None) -> None:
        """If `only` is given, no other variable becomes a label."""
        self.names, self.is_closed = only or [], only is not None

    def beside(self, node: NodePart, name: str) -> Part | None:
        """Return the label that a variable has beside a node, or None if it has no side."""
        if name not in self.names and not self.is_closed:
            self.names.append(name)
        return dict(zip(self.names, (node.left, node.right), strict=False)).get(name)

    def legend(self) -> list[Meaning]:
        sides = zip(("left", "right"), self.names, strict=False)
        return [Meaning(side, "*", name) for side, name in sides]
