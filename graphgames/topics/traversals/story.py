"""Walks round a binary tree, told step by step."""

from typing import Any

from graphgames.algorithms import Node
from graphgames.algorithms.traversals import Tree
from graphgames.animation.drawing.scene import Meaning, Panel, Question
from graphgames.animation.story.moments import at
from graphgames.animation.story.questions import a_number
from graphgames.animation.story.story import Story
from graphgames.animation.story.table import History, Layout
from graphgames.animation.story.views.binary_tree import BinaryTreeView
from graphgames.inputs.trees import walk
from graphgames.support.text import name, row, whole_row

ORDERS = {"before": "Preorder", "between": "Inorder", "after": "Postorder"}


class TreeWalk(Story):
    """The base of the stories that walk round a binary tree."""

    def __init__(self, tree: Tree) -> None:
        super().__init__()
        self.tree = BinaryTreeView(self.log, tree)
        self.stack: list[Tree] = []
        self.stacked = History()

    def enter(self, node: Tree) -> str:
        """Show the call for a node, and return a sentence on how the walk got there."""
        self.tree.node(node).mark("active")
        self.stack.append(node)
        self.stacked.add(node, name(node.name))
        if len(self.stack) == 1:
            return f"Start at the root, {name(node.name)}."
        above = self.stack[-2]
        self.tree.edge_to(node).mark("tree")
        if above.left is node:
            return f"Go left from {name(above.name)} to {name(node.name)}."
        return f"Go right from {name(above.name)} to {name(node.name)}."

    def leave(self) -> None:
        self.stacked.remove(self.stack[-1])
        self.tree.node(self.stack.pop()).mark("finished")

    def panels(self) -> list[Panel]:
        return [self.tree.panel()]

    def legend(self) -> list[Meaning]:
        return [Meaning("node", "active", "on the stack"), Meaning("node", "finished", "finished")]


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
            self.say(self.enter(node), light=[self.tree.node(node)])

    @at("write it down")
    def write(self, node: Tree, order: list[Node]) -> None:
        if len(order) < len(self.tree.number) and self.may_ask("next"):
            self.ask(self._which_next(node, order[:-1]), self.last_written)
        self.last_written, drawn = self.coming_step, self.tree.node(node)
        drawn.right.write(len(order))
        self.trace.write(node, place=len(order), node=name(node.name), stack=self.stacked.now())
        self.readout("order:", row(order))
        verdict = f"write {name(node.name)} down."
        self.say(f"{self.why_now(node)}:", verdict, [drawn, drawn.right], moment=True)

    @at("visit returns")
    def depart(self, node: Tree | None) -> None:
        if node:
            self.leave()
            then = f", so go back to {name(self.stack[-1].name)}" if self.stack else ""
            reason = f"{name(node.name)} is finished{then}."
            if node.left or node.right:
                reason = f"{name(node.name)} and all below it are finished{then}."
            self.say(reason, light=[self.tree.node(node)])

    def ending(self, result: list[Node]) -> None:
        self.readout("order:", whole_row(result))
        self.say("Every node has been written down once. The order is", f"{whole_row(result)}.")

    def events(self) -> list[int]:
        return [i for i, step in enumerate(self.log.steps) if step.moment]

    def table_layout(self) -> Layout:
        return Layout(
            {"place": "Place", "node": "Node", "stack": "Stack (root first)"},
            "Each node gets a row when it is written down, and is then on top of the stack.",
        )

    def _which_next(self, node: Tree, written: list[Node]) -> Question:
        clicks = {self.tree.node(other).key: name(other.name) for other in self.tree.number}
        notes = {v: f"{v} comes later. {self.rule}" for v in clicks.values()}
        for when, order in ORDERS.items():
            names = (other.name for moment, other, _ in walk(self.tree.root) if moment == when)
            first = name(next((v for v in names if v not in written), node.name))
            notes[first] = f"{order} would take {first} first. {self.rule}"
        notes |= {name(v): f"{name(v)} is written down already." for v in written}
        prompt = "Which node is written down next?"
        return Question(prompt, name(node.name), clicks=clicks, notes=notes)

    def legend(self) -> list[Meaning]:
        return [Meaning("right", "*", "place in the order"), *super().legend()]


class Inorder(Preorder):
    rule = "Inorder writes a node down between its left and right subtrees."

    def why_now(self, node: Tree) -> str:
        v = name(node.name)
        return f"The left subtree of {v} is finished" if node.left else f"{v} has no left subtree"


class Postorder(Preorder):
    rule = "Postorder writes a node down after both of its subtrees."

    def why_now(self, node: Tree) -> str:
        v, is_leaf = name(node.name), not (node.left or node.right)
        return f"{v} has no subtree" if is_leaf else f"Everything below {v} is finished"


class Ancestors(TreeWalk):
    def opening(self) -> None:
        self.say(
            "One walk gives each node two numbers: pre on the way in, and post on the way out."
        )

    @at("on the way in")
    def number_in(self, node: Tree, pre: dict[Node, int]) -> None:
        arrival, drawn = self.enter(node), self.tree.node(node)
        drawn.left.write(pre[node.name])
        self.trace.write(node, node=name(node.name), pre=pre[node.name])
        reason = f"{arrival} Its bar begins, and pre[{name(node.name)}] = {pre[node.name]}."
        self.say(reason, light=[drawn, drawn.left])

    @at("on the way out")
    def number_out(self, node: Tree, pre: dict[Node, int], post: dict[Node, int]) -> None:
        drawn, v = self.tree.node(node), name(node.name)
        if self.may_ask("post"):
            note = f"{pre[node.name]} is pre[{v}]. post counts the nodes as they finish."
            prompt = f"What is post[{v}]?"
            self.ask(a_number(prompt, post[node.name], [drawn], [(pre[node.name], note)]))
        self.leave()
        drawn.right.write(post[node.name])
        self.trace.write(node, post=post[node.name])
        reason = f"Nothing below {v} is left, so its bar ends, and post[{v}] = {post[node.name]}."
        self.say(reason, light=[drawn, drawn.right])

    def ending(self, result: Any) -> None:
        rule = "v is an ancestor of w exactly when pre[v] ≤ pre[w] and post[v] ≥ post[w]."
        self.say("A node's bar spans those of its descendants, and no others:", rule)

    def table_layout(self) -> Layout:
        return Layout(
            {"node": "Node", "pre": "pre", "post": "post"},
            "Each node gets a row when the walk first reaches it. Both numbers count from 1.",
        )

    def panels(self) -> list[Panel]:
        return [self.tree.panel(), self.tree.bars()]

    def legend(self) -> list[Meaning]:
        return [Meaning("left", "*", "pre"), Meaning("right", "*", "post"), *super().legend()]
