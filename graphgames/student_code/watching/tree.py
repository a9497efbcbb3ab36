"""Objects that hold each other, as by .left and .right or .children, and a run drawn on them."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from graphgames.algorithms.traversals import Tree
from graphgames.animation.drawing.geometry import STAGE_WIDTH
from graphgames.animation.drawing.graph_panel import Diagram
from graphgames.animation.drawing.layered import forest_diagram, tree_diagram
from graphgames.animation.drawing.scene import LegendEntry, Panel
from graphgames.animation.recording.recorder import Call
from graphgames.animation.recording.source import Statement
from graphgames.animation.recording.variables import Change, visible_variables
from graphgames.animation.story.steps import Part
from graphgames.animation.story.views import MAX_NODES, NodePart
from graphgames.student_code.watching.picture import Badges, Claim, NodeLabels, RunPicture
from graphgames.support.student_objects import fields_of, is_harmless
from graphgames.support.text import NAME_FIELDS, brief, count, name, shorten

SIDES = [("left", "right"), ("left_child", "right_child"), ("leftChild", "rightChild"), ("l", "r")]
SIDES += [("lchild", "rchild"), ("_left", "_right")]


class LinkedObjects(NamedTuple):
    """Objects that hold each other. Each goes by its place in `objects`, which is in preorder."""

    objects: list[Any]
    below: list[list[int | None]]  # in a binary tree, the left and the right
    is_binary: bool

    def names(self) -> list[str]:
        return [_name(each, number) for number, each in enumerate(self.objects)]


def sides_of(value: Any) -> tuple[str, str] | None:
    """Return the names of a binary tree node's two child attributes, or None if it has none."""
    fields = fields_of(value)
    for sides in SIDES:
        has_both = sides[0] in fields and sides[1] in fields
        if has_both and all(fields[s] is None or _is_like(fields[s], value) for s in sides):
            return sides
    return None


def _is_like(other: Any, value: Any) -> bool:
    return isinstance(other, type(value)) or (
        isinstance(value, type(other)) and bool(fields_of(other))
    )


def _others(value: Any) -> Iterator[Any]:
    for field in fields_of(value).values():
        if isinstance(field, list | tuple | set | dict) and is_harmless(field):
            for item in [*field, *field.values()] if isinstance(field, dict) else field:
                parts = item if isinstance(item, tuple) else [item]
                yield from (part for part in parts if type(part) is type(value))


def linked_from(root: Any) -> LinkedObjects | None:
    """Return the objects that can be reached from a root, or None if it is not linked."""
    if callable(root) or not fields_of(root):
        return None
    sides, waiting = sides_of(root), [root]
    found: dict[int, tuple[Any, list[Any]]] = {}
    while waiting and len(found) <= MAX_NODES:
        each = waiting.pop()
        if each is not None and id(each) not in found:
            others = [fields_of(each).get(side) for side in sides] if sides else list(_others(each))
            found[id(each)] = each, others
            waiting += reversed(others)
    if len(found) < (1 if sides else 2) or waiting:
        return None
    numbers = {identity: number for number, identity in enumerate(found)}
    below = [[numbers.get(id(other)) for other in others] for _, others in found.values()]
    links = sum(number is not None for row in below for number in row)
    return LinkedObjects(
        [each for each, _ in found.values()], below, bool(sides) and links == len(found) - 1
    )


def _name(value: Any, number: int) -> str:
    fields = fields_of(value)
    simple = {
        k: v
        for k, v in fields.items()
        if isinstance(v, str | int | float) and not isinstance(v, bool)
    }
    known = [simple[field] for field in NAME_FIELDS if field in simple]
    return name(next(iter([*known, *simple.values()]), "·" if fields else number))


class TreePicture(RunPicture):
    """The picture of linked objects.

    A call is at the object that it was given, or that it last put in a variable.
    """

    def __init__(self, linked: LinkedObjects) -> None:
        super().__init__()
        self.linked, self.names = linked, linked.names()
        self.number = {id(each): number for number, each in enumerate(linked.objects)}
        times = Counter(self.names)
        self.by_name = {text: i for i, text in enumerate(self.names) if times[text] == 1}
        pairs = [(v, w) for v, row in enumerate(linked.below) for w in row if w is not None]
        self.edges = [(v, w) for v, w in dict.fromkeys(pairs) if v < w or (w, v) not in pairs]
        self.is_directed = len(self.edges) == len(set(pairs))
        self.is_a_tree = len(self.edges) == len(self.names) - 1 and all(
            v < w for v, w in self.edges
        )
        self.parent = {w: v for v, w in self.edges} if self.is_a_tree else {}
        self.badges, self.labels = Badges(self.log, self._node_in), NodeLabels()
        self.current: dict[Call, int] = {}
        self.visited: set[int] = set()

    def claim(self) -> tuple[Claim, int]:
        return Claim.SEARCHED if len(self.visited) > 1 else Claim.GIVEN, len(self.visited)

    def is_still_true(self) -> bool:
        """Return whether the links are as they were. If not, the picture would mislead."""
        now = linked_from(self.linked.objects[0])
        return now is not None and (now.below, now.names()) == (self.linked.below, self.names)

    def setting(self) -> str:
        return f" on {count(len(self.names), 'node')}"

    def _node(self, number: int) -> NodePart:
        return NodePart(self.log, "node", number)

    def _node_in(self, item: Any) -> int | None:
        """Return the node that an object, a name or a tuple with an object in it stands for."""
        if isinstance(item, tuple):
            item = next((part for part in item if id(part) in self.number), item)
        if id(item) in self.number:
            return self.number[id(item)]
        return self.by_name.get(name(item)) if type(item) in (str, int, float) else None

    def noticed(self, call: Call, changes: list[Change], statement: Statement | None) -> None:
        values = [call.variables.get(n) for n in statement.targets] if statement else call.arguments
        number = next((self.number[id(v)] for v in values if id(v) in self.number), None)
        if number is not None:
            is_only_a_look = statement and statement.kind == "For" and call in self.current
            self.light.append(self._node(number))
            if not is_only_a_look:
                self._visit(call, number)
        if changes:
            self.badges.update(visible_variables(call), changes)
        for change in changes:
            for key, value in change.added if isinstance(change.container, dict) else ():
                if (at := self._node_in(key)) is not None and not isinstance(value, bool):
                    self._label(change.name, at, value)

    def _visit(self, call: Call, number: int) -> None:
        self._leave(call)
        self.current[call], self.moment = number, number not in self.visited
        self.visited.add(number)
        self._node(number).mark("active")
        if number in self.parent:
            Part(self.log, "edge", self.parent[number], number).mark("tree")

    def _label(self, variable: str, number: int, value: Any) -> None:
        if label := self.labels.beside(self._node(number), variable):
            other = self.number.get(id(value))
            label.write(shorten(brief(value) if other is None else self.names[other], 7))
            self.light.append(label)

    def _leave(self, call: Call) -> None:
        number = self.current.pop(call, None)
        if number is not None and number not in self.current.values():
            self._node(number).mark("finished")

    def returned(self, call: Call, value: Any) -> None:
        if call in self.current:
            self.light.append(self._node(self.current[call]))
        self._leave(call)

    def panels(self) -> list[Panel]:
        labels, names = self.log.labels(), dict(enumerate(self.names))
        if self.linked.is_binary:
            trees: dict[int | None, Tree] = {}
            for number, row in reversed([*enumerate(self.linked.below)]):
                trees[number] = Tree(names[number], *map(trees.get, row))
            diagram = tree_diagram(trees[0], labels)
        elif self.is_a_tree:
            parent: Any = {0: None} | self.parent
            diagram = forest_diagram(parent, self.edges, False, labels, STAGE_WIDTH, names)
            diagram.grows = False
        else:
            diagram = Diagram.of_graph(
                list(names), self.edges, self.is_directed, labels, names=names
            )
        return [self.badges.add_to(diagram.panel("Tree" if self.is_a_tree else "Graph"))]

    def legend(self) -> list[LegendEntry]:
        return [
            *self.labels.legend(),
            *self.badges.legend(),
            LegendEntry("node", "active", "being visited"),
            LegendEntry("node", "finished", "visited earlier"),
        ]
