"""The ways to hand over a binary tree."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from graphgames.inputs.kinds import Case
from graphgames.inputs.trees import Tree
from graphgames.student_code.checking.forms.filler import Filler, FillersOf, constant
from graphgames.student_code.checking.forms.form import Recipe
from graphgames.student_code.checking.forms.graphs import COLLECTED
from graphgames.student_code.watching.linked import SIDES, sides_of
from graphgames.support.own_objects import fields_of
from graphgames.support.text import NAME_FIELDS

TREE = r"root\w*|\w*node|\w*tree|t|n|head|top|cur\w*|self"
_MARK = 7_919  # a value by which to see where a class keeps a node's value


class AnyNode:
    """A node that answers to all the usual names for its value and its children."""

    def __init__(self, tree: Any) -> None:
        children = [child and AnyNode(child) for child in (tree.left, tree.right)]
        vars(self).update(dict.fromkeys((*NAME_FIELDS, "v", "element"), tree.name), _tree=tree)
        for sides in SIDES:
            vars(self).update(zip(sides, children, strict=True))

    def __repr__(self) -> str:
        return str(vars(self)["name"])


def fields_of_a_node(kind: type) -> tuple[str, ...] | None:
    """Name a tree node's fields for its value and its children, or return None."""
    with suppress(Exception):
        node = kind(_MARK)
        value = next(name for name, x in fields_of(node).items() if x is _MARK)
        return value, *sides_of(node)  # type: ignore[misc]
    return None


def _recipe(kind: type, fields: tuple[str, ...], tree: Any) -> Recipe | None:
    if tree is None:
        return None
    children = zip(fields[1:], (tree.left, tree.right), strict=True)
    sides = {side: _recipe(kind, fields, child) for side, child in children if child}
    return Recipe(kind, [tree.name], attributes=sides)


def _from_nodes(kind: type, fields: tuple[str, ...], node: Any, case: Case) -> Tree | None:
    if node is None:
        return None
    if not isinstance(node, kind):
        raise TypeError
    value, left, right = (getattr(node, name) for name in fields)
    return Tree(
        value, _from_nodes(kind, fields, left, case), _from_nodes(kind, fields, right, case)
    )


def _nested(tree: Any) -> Any:
    return tree and (tree.name, _nested(tree.left), _nested(tree.right))


def _from_nested(value: Any, case: Case) -> Tree | None:
    if value is None:
        return None
    name, left, right = value
    return Tree(name, _from_nested(left, case), _from_nested(right, case))


def binary_tree_fillers(role: str, samples: list[Any]) -> Iterator[Filler]:
    form = FillersOf(role).form
    read = partial(_from_nodes, Tree, ("name", "left", "right"))
    more: Any = {"read": read, "is_exact": False, "standing": "course"}
    yield form("a tree of the course", lambda tree: read(tree, {}), TREE, **more)
    kinds = dict.fromkeys(x if isinstance(x, type) else type(x) for x in samples if fields_of(x))
    for kind in kinds:
        if kind is not Tree and (fields := fields_of_a_node(kind)):
            words, make = f"a tree of {kind.__name__} objects", partial(_recipe, kind, fields)
            yield form(
                words, make, TREE, 0.1, read=partial(_from_nodes, kind, fields), is_exact=False
            )
    yield form("linked nodes", AnyNode, TREE, 0.2)
    yield form("(value, left, right) tuples", _nested, TREE, 0.6, read=_from_nested)
    yield constant("an empty list", list, f"{COLLECTED}|arr|vals|values|nodes")
    yield constant("an empty string", str, r"traversal|s|text|res\w*", 0.5, standing="named")
    yield constant("0", int, r"depth|level", 0.3, standing="named")
