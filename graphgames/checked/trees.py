"""The algorithms on trees."""

from collections import Counter
from collections.abc import Callable
from typing import TypeVar

from graphgames.algorithms import Node, traversals
from graphgames.checked import runs
from graphgames.inputs.adjacency import Adjacency, known_node
from graphgames.inputs.trees import known_tree, nodes
from graphgames.support.errors import InputError
from graphgames.support.recursion import room_for
from graphgames.support.text import name

T = TypeVar("T")


def _run(plain: Callable[[traversals.Tree], T], tree: object) -> T:
    root = known_tree(tree)
    with room_for(len(nodes(root))):
        return plain(root)


@runs(traversals.preorder)
def preorder(tree: object) -> list[Node]:
    """The names, each node before its subtrees."""
    return _run(traversals.preorder, tree)


@runs(traversals.inorder)
def inorder(tree: object) -> list[Node]:
    """The names, each node between its subtrees."""
    return _run(traversals.inorder, tree)


@runs(traversals.postorder)
def postorder(tree: object) -> list[Node]:
    """The names, each node after its subtrees."""
    return _run(traversals.postorder, tree)


@runs(traversals.ancestor_test)
def ancestor_test(tree: object) -> Callable[[Node, Node], bool]:
    """A function that says in constant time whether v is an ancestor of w, or is w itself."""
    names = Counter(node.name for node in nodes(known_tree(tree)))
    repeated, times = names.most_common(1)[0]
    if times > 1:
        raise InputError(
            f"{times} nodes are named {name(repeated)}, so a question about it would be unclear. "
            "Give each node a name of its own."
        )
    test, known = _run(traversals.ancestor_test, tree), Adjacency.fromkeys(names, ())

    def is_ancestor(v: Node, w: Node) -> bool:
        return test(known_node(known, v, "first", "tree"), known_node(known, w, "second", "tree"))  # type: ignore[arg-type]

    return is_ancestor
