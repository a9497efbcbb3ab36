"""A binary tree that is given."""

from graphgames.algorithms.traversals import Tree
from graphgames.animation.drawing import layered
from graphgames.animation.drawing.scene import Panel
from graphgames.animation.story.step_log import Part, StepLog
from graphgames.animation.story.views.graph import MOST_NODES, NodePart
from graphgames.inputs.trees import nodes
from graphgames.support.errors import InputError


class BinaryTreeView:
    """A binary tree. Names may repeat, so its nodes are numbered in preorder."""

    def __init__(self, log: StepLog, tree: Tree) -> None:
        self.log, self.root = log, tree
        self.number = {node: i for i, node in enumerate(nodes(tree))}
        if len(self.number) > MOST_NODES:
            raise InputError(
                f"This tree has {len(self.number):,} nodes, but a picture holds at most "
                f"{MOST_NODES:,}. Call the function directly, or draw a subtree such as tree.left."
            )
        self.parent = {c: node for node in self.number for c in (node.left, node.right) if c}

    def node(self, node: Tree) -> NodePart:
        return NodePart(self.log, "node", self.number[node])

    def edge_to(self, child: Tree) -> Part:
        return Part(self.log, "edge", self.number[self.parent[child]], self.number[child])

    def mark_all_plain(self) -> None:
        for part in [*map(self.node, self.number), *map(self.edge_to, self.parent)]:
            part.mark("plain")

    def panel(self) -> Panel:
        return layered.tree_diagram(self.root, self.log.labels()).panel("Tree")

    def bars(self) -> Panel:
        """Draw each node as a bar, from its call to its return."""
        return layered.bars(self.root)
