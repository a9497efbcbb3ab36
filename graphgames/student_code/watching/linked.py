"""Recognising objects that hold each other: .left and .right, .children, or .neighbours."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from graphgames.animation.story.views import MAX_NODES
from graphgames.support.own_objects import fields_of, is_harmless
from graphgames.support.text import NAME_FIELDS, name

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
