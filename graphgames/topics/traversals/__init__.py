"""The three orders of a binary tree, and the ancestor test that two of them give."""

from collections.abc import Callable
from typing import Any

from graphgames.algorithms import Node, traversals
from graphgames.animation.story.story import Story
from graphgames.animation.story.topic import declare
from graphgames.inputs.adjacency import Adjacency, known_node
from graphgames.inputs.kinds import Trees
from graphgames.inputs.trees import nodes
from graphgames.topics.traversals import judge, problem, story

_ORDER = {
    "inputs": {"tree": Trees()},
    "example": 'gg.tree("A(B(D,E),C)")',
    "problem": problem.list_the_nodes,
    "pose": problem.pose_order,
}


def _checked_test(tree: traversals.Tree) -> Callable[[Node, Node], bool]:
    test, known = traversals.ancestor_test(tree), Adjacency((n.name, ()) for n in nodes(tree))

    def is_ancestor(v: Node, w: Node) -> bool:
        return test(known_node(known, v, "first", "tree"), known_node(known, w, "second", "tree"))

    return is_ancestor


def _traversal(plain: Callable[..., list[Node]], told: type[Story]) -> Callable[..., Any]:
    return declare(plain, story=told, judge=judge.for_a_traversal(plain), **_ORDER)


preorder = _traversal(traversals.preorder, story.Preorder)
inorder = _traversal(traversals.inorder, story.Inorder)
postorder = _traversal(traversals.postorder, story.Postorder)

ancestor_test = declare(
    traversals.ancestor_test,
    example='gg.tree("A(B(D,E),C)")',
    about="A function that says in constant time whether v is an ancestor of w, or is w itself.",
    inputs={"tree": Trees(has_unique_names=True)},
    run=_checked_test,
    story=story.Ancestors,
    judge=judge.ANCESTOR_TEST,
    problem=problem.compare_two_nodes,
    pose=problem.pose_test,
)
