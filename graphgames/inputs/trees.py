"""Binary trees as text: A(B(D,E),C)."""

import re
from collections.abc import Iterator
from typing import Any

from graphgames.algorithms import traversals
from graphgames.inputs.edges import name_type
from graphgames.support.errors import InputError
from graphgames.support.text import brief, shorten

_HOW = 'Write a tree as "A(B(D,E),C)", and a node with only a right child as "A(,C)".'


class Tree(traversals.Tree):
    """A tree that prints as the text that makes it."""

    def __repr__(self) -> str:
        return f"tree({write(self)!r})"


def tree(text: str) -> Tree:
    """Make a binary tree from text. Each name may be followed by its children, left then right.

    >>> tree("A(B(D,E),C)").left.right.name
    'E'
    """
    if not isinstance(text, str):
        raise InputError(f"A tree is made from text, not from {brief(text)}. {_HOW}")
    tokens = [(m.start(), m[0].strip()) for m in re.finditer(r"[(),]|[^(),\s][^(),]*", text)]
    convert = name_type(token for _, token in tokens if token not in "(),")
    open_nodes: list[tuple[Any, list[Tree | None]]] = []  # each with its children so far
    node: Tree | None = None
    previous = ""

    def mistake(position: int, problem: str) -> InputError:
        where = f'After "{shorten(text[max(0, position - 20) : position].strip(), 24)}"'
        return InputError(f"{where if position else 'At the start'}: {problem}. {_HOW}")

    for position, token in tokens:
        if token == "(":
            if node is None or previous == ")":
                raise mistake(position, 'a "(" must follow a name')
            open_nodes.append((node.name, []))
            node = None
        elif token in ",)":
            if not open_nodes:
                raise mistake(position, f'this "{token}" is outside all brackets')
            name, children = open_nodes[-1]
            children.append(node)
            if token == "," and len(children) == 2:
                raise mistake(position, f"{brief(name)} has more than two children")
            node = Tree(open_nodes.pop()[0], *children) if token == ")" else None
        elif node is not None:
            raise mistake(position, f'a comma is missing before "{shorten(token, 24)}"')
        else:
            node = Tree(convert(token))
        previous = token
    if open_nodes:
        raise mistake(len(text), f'the "(" after {brief(open_nodes[-1][0])} is never closed')
    if node is None:
        raise InputError(f"A tree needs at least one node. {_HOW}")
    return node


def known_tree(value: object) -> traversals.Tree:
    if not isinstance(value, traversals.Tree):
        raise InputError(
            f'Expected a tree, but got {brief(value)}. Make one with gg.tree("A(B,C)").'
        )
    return value


def walk(root: traversals.Tree) -> Iterator[tuple[str, traversals.Tree, int]]:
    """Yield each node "before", "between" and "after" its subtrees, with its depth.

    It does not recurse, so a tree of any depth will do.
    """
    stack = [("before", root, 0)]
    while stack:
        moment, node, depth = stack.pop()
        yield moment, node, depth
        if moment != "after":
            stack.append(("between" if moment == "before" else "after", node, depth))
            if child := node.left if moment == "before" else node.right:
                stack.append(("before", child, depth + 1))


def nodes(root: traversals.Tree) -> list[traversals.Tree]:
    """List the nodes in preorder."""
    return [node for moment, node, _ in walk(root) if moment == "before"]


def write(root: traversals.Tree) -> str:
    parts = []
    for moment, node, _ in walk(root):
        has_children = node.left or node.right
        if moment == "before":
            parts.append(f"{node.name}(" if has_children else f"{node.name}")
        elif moment == "between" and node.right:
            parts.append(",")
        elif moment == "after" and has_children:
            parts.append(")")
    return "".join(parts)
