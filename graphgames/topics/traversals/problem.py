"""Exam problems on a binary tree."""

from collections.abc import Mapping, Sequence
from typing import Any

from graphgames.algorithms import traversals
from graphgames.algorithms.traversals import Tree
from graphgames.animation.story.stills import tree_scene
from graphgames.inputs import trees
from graphgames.inputs.kinds import Trees
from graphgames.inputs.random_inputs import StableRandom
from graphgames.inputs.trees import walk
from graphgames.support.errors import InputError
from graphgames.support.text import sentence
from graphgames.topics.problems import Algorithm, Problem, Run, by_column, commas, table

LEFT_FIRST = "The left subtree comes before the right."


def list_the_nodes(traversal: Algorithm, rng: StableRandom) -> Problem | None:
    if not _is_worth_asking(tree := Trees().random(rng, {})):
        return None
    return pose_order(Run(traversal, tree))


def pose_order(run: Run) -> Problem:
    order = run.topic.name
    return Problem(
        sentence(order),
        f"List this tree's nodes in {order}.",
        LEFT_FIRST,
        tree_scene(_tree_of(run)),
        run,
        {sentence(order): commas(run.result)},
        room=0,
    )


def compare_two_nodes(ancestor_test: Algorithm, rng: StableRandom) -> Problem | None:
    if not _is_worth_asking(tree := Trees().random(rng, {})):
        return None
    return pose_test(Run(ancestor_test, tree), rng.pick(traversals.preorder(tree)[1:], 2))


def pose_test(run: Run, pair: Sequence[Any] = ()) -> Problem:
    """Ask about a pair of nodes: by default, the second in preorder and the last."""
    tree = _tree_of(run)
    orders = traversals.preorder, traversals.postorder
    pre, post = ({v: i for i, v in enumerate(order(tree), 1)} for order in orders)
    v, w = pair or ([*pre][:2][-1], [*pre][-1])
    question, word = f"Is {v} an ancestor of {w}?", "yes" if run.result(v, w) else "no"
    answer = f"{word}: {_compared('pre', pre, v, w)}, and {_compared('post', post, v, w)}"
    return Problem(
        "The ancestor test",
        "Number the nodes from 1, in preorder and in postorder. Answer from those numbers alone.",
        LEFT_FIRST,
        tree_scene(tree),
        run,
        {f"{question} Give both comparisons": answer},
        *table(pre, pre=pre, post=post),
        room=0,
        typed={**by_column(*table(pre, pre=pre, post=post)), f"{question} Type yes or no": word},
    )


def _tree_of(run: Run) -> Tree:
    tree: Tree | None = run.case["tree"]
    if tree is None:
        raise InputError("A paper draws its tree, but this one is empty. Give it some nodes.")
    return tree


def _is_worth_asking(tree: Tree) -> bool:
    """Return whether the tree is not too tall, and has an only child on each side."""
    shapes = {(bool(node.left), bool(node.right)) for node in trees.nodes(tree)}
    height = max(depth for *_, depth in walk(tree))
    return len(shapes) == 4 and bool(tree.left and tree.right) and height <= 3


def _compared(label: str, number: Mapping[Any, int], v: Any, w: Any) -> str:
    sign = "<" if number[v] < number[w] else ">" if number[v] > number[w] else "="
    return f"{label}[{v}] = {number[v]} {sign} {label}[{w}] = {number[w]}"
