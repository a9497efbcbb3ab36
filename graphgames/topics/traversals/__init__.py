"""The three orders of a binary tree, and the ancestor test that two of them give."""

from collections.abc import Callable
from typing import Any

from graphgames.algorithms import Node, traversals
from graphgames.animation.story.story import Story
from graphgames.animation.story.topic import Exam, declare
from graphgames.inputs import trees
from graphgames.inputs.adjacency import Adjacency, known_node
from graphgames.inputs.kinds import Trees
from graphgames.topics.traversals import judge, problem, story


def _traversal(plain: Callable[..., list[Node]], told: type[Story]) -> Callable[..., Any]:
    """Declare one of the three orders, whose plain function needs nothing around it."""

    def run(tree: traversals.Tree) -> list[Node]:
        return plain(tree)

    run.__doc__ = plain.__doc__
    return declare(
        plain,
        inputs={"tree": Trees()},
        story=told,
        judge=judge.for_a_traversal(plain),
        exam=Exam(problem.list_the_nodes, problem.pose_order),
        example='gg.tree("A(B(D,E),C)")',
    )(run)


preorder = _traversal(traversals.preorder, story.Preorder)
inorder = _traversal(traversals.inorder, story.Inorder)
postorder = _traversal(traversals.postorder, story.Postorder)


@declare(
    traversals.ancestor_test,
    inputs={"tree": Trees(has_unique_names=True)},
    story=story.Ancestors,
    judge=judge.ANCESTOR_TEST,
    exam=Exam(problem.compare_two_nodes, problem.pose_test),
    example='gg.tree("A(B(D,E),C)")',
)
def ancestor_test(tree: traversals.Tree) -> Callable[[Node, Node], bool]:
    """Return a function that says in constant time whether v is an ancestor of w, or is w."""
    test, known = traversals.ancestor_test(tree), Adjacency((n.name, ()) for n in trees.nodes(tree))

    def is_ancestor(v: Node, w: Node) -> bool:
        return test(known_node(known, v, "first", "tree"), known_node(known, w, "second", "tree"))

    return is_ancestor
