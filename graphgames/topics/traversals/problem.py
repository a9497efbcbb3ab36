"""Exam problems on a tree that is not too tall, and has an only child on each side."""

from collections.abc import Mapping
from typing import Any

from graphgames.algorithms.traversals import Tree, postorder, preorder
from graphgames.inputs.kinds import Trees
from graphgames.inputs.random_inputs import Dice
from graphgames.inputs.trees import nodes, walk
from graphgames.player.animate import told
from graphgames.story.stills import tree_scene
from graphgames.support.text import sentence
from graphgames.worksheets.problem import Algorithm, Problem, commas, table

LEFT_FIRST = "The left subtree comes before the right."


def list_the_nodes(traversal: Algorithm, dice: Dice) -> Problem | None:
    if not _is_worth_asking(tree := Trees().random(dice, {})):
        return None
    order = traversal.__name__
    return Problem(
        sentence(order),
        f"List this tree's nodes in {order}.",
        LEFT_FIRST,
        tree_scene(tree),
        told(traversal, tree).scene,
        {sentence(order): commas(traversal(tree))},
        room=0,
    )


def compare_two_nodes(ancestor_test: Algorithm, dice: Dice) -> Problem | None:
    if not _is_worth_asking(tree := Trees().random(dice, {})):
        return None
    pre, post = ({v: i for i, v in enumerate(order(tree), 1)} for order in (preorder, postorder))
    v, w = dice.pick([*pre][1:], 2)
    answer = (
        f"{'yes' if ancestor_test(tree)(v, w) else 'no'}: {_compared('pre', pre, v, w)}, "
        f"and {_compared('post', post, v, w)}"
    )
    return Problem(
        "The ancestor test",
        "Number the nodes from 1, in preorder and in postorder. Answer from those numbers alone.",
        LEFT_FIRST,
        tree_scene(tree),
        told(ancestor_test, tree).scene,
        {f"Is {v} an ancestor of {w}? Give both comparisons": answer},
        *table(pre, pre=pre, post=post),
        room=0,
    )


def _is_worth_asking(tree: Tree) -> bool:
    shapes = {(bool(node.left), bool(node.right)) for node in nodes(tree)}
    height = max(depth for *_, depth in walk(tree))
    return len(shapes) == 4 and bool(tree.left and tree.right) and height <= 3


def _compared(label: str, number: Mapping[Any, int], v: Any, w: Any) -> str:
    sign = "<" if number[v] < number[w] else ">"
    return f"{label}[{v}] = {number[v]} {sign} {label}[{w}] = {number[w]}"
