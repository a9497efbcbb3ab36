"""The ways to hand over a binary tree."""

import copy
from collections.abc import Iterator
from functools import partial
from typing import Any

from graphgames.checking.forms.filler import Filler, Input, constant
from graphgames.checking.forms.graphs import COLLECTED
from graphgames.own_code.linked import SIDES, sides_of
from graphgames.support.own_objects import fields_of
from graphgames.support.text import NAME_FIELDS

TREE = r"root\w*|\w*node|\w*tree|t|n|head|top|cur\w*|self"


class AnyNode:
    """It answers to all the usual names for a node's value and its children."""

    def __init__(self, tree: Any) -> None:
        children = [child and AnyNode(child) for child in (tree.left, tree.right)]
        vars(self).update(dict.fromkeys((*NAME_FIELDS, "v", "element"), tree.name))
        for sides in SIDES:
            vars(self).update(zip(sides, children, strict=True))

    def __repr__(self) -> str:
        return str(vars(self)["name"])


def like(sample: Any, tree: Any) -> Any:
    """The tree, made of copies of one of the reader's own nodes."""
    if tree is None:
        return None
    node, sides = copy.copy(sample), sides_of(sample) or ()
    fields = fields_of(sample)
    simple = [k for k, v in fields.items() if k not in sides and isinstance(v, str | int | float)]
    field = next((name for name in NAME_FIELDS if name in fields), [*simple, "val"][0])
    setattr(node, field, tree.name)
    for side, child in zip(sides, (tree.left, tree.right), strict=True):
        setattr(node, side, like(sample, child))
    return node


def _nested(tree: Any) -> Any:
    return tree and (tree.name, _nested(tree.left), _nested(tree.right))


def tree_fillers(role: str, samples: list[Any]) -> Iterator[Filler]:
    form = Input(role).form
    yield form("a tree of the course", lambda tree: tree, TREE, may_be_changed=False)
    if samples := [value for value in samples if sides_of(value)]:
        words = f"a tree of {type(samples[0]).__name__} objects"
        yield form(words, partial(like, samples[0]), TREE, 0.1)
    yield form("linked nodes", AnyNode, TREE, 0.2)
    yield form("(value, left, right) tuples", _nested, TREE, 0.6)
    yield constant("an empty list", list, f"{COLLECTED}|arr|vals|values|nodes")
    yield constant("an empty string", str, r"traversal|s|text|res\w*", 0.5, is_by_name=True)
    yield constant("0", int, r"depth|level", 0.3, is_by_name=True)
