"""The three orders of a binary tree, and the ancestor test that two of them give."""

from collections.abc import Callable
from dataclasses import dataclass

from graphgames.algorithms import Node


@dataclass(frozen=True, eq=False, repr=False)
class Tree:
    name: Node
    left: "Tree | None" = None
    right: "Tree | None" = None


def preorder(tree: Tree) -> list[Node]:
    """A node, then its left subtree, then its right."""
    order: list[Node] = []

    def visit(node: Tree | None) -> None:
        if node is not None:
            order.append(node.name)  # write it down
            visit(node.left)
            visit(node.right)

    visit(tree)
    return order


def inorder(tree: Tree) -> list[Node]:
    """The left subtree, then the node, then the right subtree."""
    order: list[Node] = []

    def visit(node: Tree | None) -> None:
        if node is not None:
            visit(node.left)
            order.append(node.name)  # write it down
            visit(node.right)

    visit(tree)
    return order


def postorder(tree: Tree) -> list[Node]:
    """The left subtree, then the right, then the node."""
    order: list[Node] = []

    def visit(node: Tree | None) -> None:
        if node is not None:
            visit(node.left)
            visit(node.right)
            order.append(node.name)  # write it down

    visit(tree)
    return order


def ancestor_test(tree: Tree) -> Callable[[Node, Node], bool]:
    """Number the nodes once. After that, each question takes two comparisons."""
    pre: dict[Node, int] = {}
    post: dict[Node, int] = {}

    def visit(node: Tree | None) -> None:
        if node is not None:
            pre[node.name] = len(pre) + 1  # on the way in
            visit(node.left)
            visit(node.right)
            post[node.name] = len(post) + 1  # on the way out

    def is_ancestor(v: Node, w: Node) -> bool:
        return pre[v] <= pre[w] and post[v] >= post[w]

    visit(tree)
    return is_ancestor
