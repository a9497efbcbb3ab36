"""Walks round a binary tree, told step by step."""

from typing import Any

from graphgames.algorithms import Node
from graphgames.algorithms.traversals import Tree
from graphgames.checked.trees import ancestor_test, inorder, postorder, preorder
from graphgames.drawing import layered
from graphgames.drawing.scene import Key, Meaning, Panel, Question
from graphgames.inputs.trees import known_tree, nodes, walk
from graphgames.support.errors import InputError
from graphgames.support.text import name, row
from graphgames.topics.questions import a_number
from graphgames.topics.search_picture import MOST_NODES
from graphgames.topics.story import Story, at, tells

ORDERS = {"before": "Preorder", "between": "Inorder", "after": "Postorder"}


def numbered(tree: object) -> dict[Tree, int]:
    """Each node's number in the pictures, if the tree is small enough to draw."""
    number = {node: i for i, node in enumerate(nodes(known_tree(tree)))}
    if len(number) > MOST_NODES:
        raise InputError(
            f"This tree has {len(number):,} nodes, but a picture holds at most {MOST_NODES:,}. "
            "Call the function directly, or draw a subtree such as tree.left."
        )
    return number


class TreeWalk(Story):
    def __init__(self, tree: object) -> None:
        super().__init__()
        self.tree, self.number = known_tree(tree), numbered(tree)
        self.stack: list[Tree] = []

    def enter(self, node: Tree) -> str:
        """Show the call for a node. Gives the way that the walk came."""
        self.board.set(("node", self.number[node]), "active")
        self.stack.append(node)
        if len(self.stack) == 1:
            return f"Start at the root, {name(node.name)}."
        above = self.stack[-2]
        self.board.set(("edge", self.number[above], self.number[node]), "tree")
        return (
            f"Go {'left' if above.left is node else 'right'} from {name(above.name)} to "
            f"{name(node.name)}."
        )

    def leave(self) -> None:
        self.board.set(("node", self.number[self.stack.pop()]), "finished")

    def panels(self) -> list[Panel]:
        return [layered.tree_diagram(self.tree, self.board.labels()).panel("Tree")]

    def legend(self) -> list[Meaning]:
        return [Meaning("node", "active", "on the stack"), Meaning("node", "finished", "finished")]


@tells(preorder)
class Preorder(TreeWalk):
    rule = "Preorder writes a node down before both of its subtrees."

    def opening(self) -> None:
        self.readout("order:", "none yet")
        self.last_written = 0  # the step
        self.say(self.rule)

    def why_now(self, node: Tree) -> str:
        return f"{name(node.name)} comes before anything below it"

    @at("visit called")
    def arrive(self, node: Tree | None) -> None:
        if node:
            self.say(self.enter(node), lit=[("node", self.number[node])])

    @at("write it down")
    def write(self, node: Tree, order: list[Node]) -> None:
        i = self.number[node]
        if len(order) < len(self.number) and self.may_ask("next"):
            self.ask(self._which_next(node, order[:-1]), self.last_written)
        self.last_written = len(self.board.steps)
        self.board.set(("right", i), str(len(order)))
        self.readout("order:", row(order))
        self.say(
            f"{self.why_now(node)}:",
            f"write {name(node.name)} down.",
            [("node", i), ("right", i)],
            True,
        )

    def _which_next(self, node: Tree, written: list[Node]) -> Question:
        notes = {}
        for when, order in ORDERS.items():
            names = (other.name for moment, other, _ in walk(self.tree) if moment == when)
            first = next((v for v in names if v not in written), node.name)
            notes[name(first)] = f"{order} would take {name(first)} first. {self.rule}"
        notes |= {name(v): f"{name(v)} is written down already." for v in written}
        clicks: dict[Key, str] = {("node", i): name(other.name) for other, i in self.number.items()}
        notes = {v: f"{v} comes later. {self.rule}" for v in clicks.values()} | notes
        return Question(
            "Which node is written down next?", name(node.name), clicks=clicks, notes=notes
        )

    @at("visit returns")
    def depart(self, node: Tree | None) -> None:
        if node:
            self.leave()
            then = f", so go back to {name(self.stack[-1].name)}" if self.stack else ""
            done = "and all below it are" if node.left or node.right else "is"
            self.say(f"{name(node.name)} {done} finished{then}.", lit=[("node", self.number[node])])

    def ending(self, result: list[Node]) -> None:
        self.say("Every node has been written down once. The order is", f"{row(result)}.")

    def legend(self) -> list[Meaning]:
        return [Meaning("right", "*", "place in the order"), *super().legend()]


@tells(inorder)
class Inorder(Preorder):
    rule = "Inorder writes a node down between its left and right subtrees."

    def why_now(self, node: Tree) -> str:
        v = name(node.name)
        return f"The left subtree of {v} is finished" if node.left else f"{v} has no left subtree"


@tells(postorder)
class Postorder(Preorder):
    rule = "Postorder writes a node down after both of its subtrees."

    def why_now(self, node: Tree) -> str:
        v = name(node.name)
        return (
            f"Everything below {v} is finished"
            if node.left or node.right
            else f"{v} has no subtree"
        )


@tells(ancestor_test)
class Ancestors(TreeWalk):
    def opening(self) -> None:
        self.say(
            "One walk gives each node two numbers: pre on the way in, and post on the way out."
        )

    @at("on the way in")
    def number_in(self, node: Tree, pre: dict[Node, int]) -> None:
        way, i = self.enter(node), self.number[node]
        self.board.set(("left", i), str(pre[node.name]))
        self.say(
            f"{way} Its bar begins, and pre[{name(node.name)}] = {pre[node.name]}.",
            lit=[("node", i), ("left", i)],
        )

    @at("on the way out")
    def number_out(self, node: Tree, post: dict[Node, int]) -> None:
        i, v = self.number[node], name(node.name)
        if self.may_ask("post"):
            pre = self.board.state["left", i]
            notes = [(pre, f"{pre} is pre[{v}]. post counts the nodes as they finish.")]
            self.ask(a_number(f"What is post[{v}]?", post[node.name], [("node", i)], notes))
        self.leave()
        self.board.set(("right", i), str(post[node.name]))
        self.say(
            f"Nothing below {v} is left, so its bar ends, and post[{v}] = {post[node.name]}.",
            lit=[("node", i), ("right", i)],
        )

    def ending(self, result: Any) -> None:
        rule = "v is an ancestor of w exactly when pre[v] ≤ pre[w] and post[v] ≥ post[w]."
        self.say("A node's bar spans those of its descendants, and no others:", rule)

    def panels(self) -> list[Panel]:
        return [*super().panels(), layered.bars(self.tree)]

    def legend(self) -> list[Meaning]:
        return [Meaning("left", "*", "pre"), Meaning("right", "*", "post"), *super().legend()]
