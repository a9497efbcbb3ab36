"""The three orders of a binary tree, and the ancestor test that two of them give."""

from collections.abc import Callable, Mapping, Sequence
from itertools import product
from typing import Any

from graphgames.algorithms import Node, traversals
from graphgames.algorithms.traversals import Tree
from graphgames.animation.drawing.scene import LegendEntry, Panel, Question
from graphgames.animation.story.judge import Answer, AnswerForm, Cases, Judge, Requirement
from graphgames.animation.story.steps import number_question
from graphgames.animation.story.stills import tree_scene
from graphgames.animation.story.story import Story, at
from graphgames.animation.story.table import History, Layout
from graphgames.animation.story.topic import Exam, declare
from graphgames.animation.story.views import BinaryTreeView
from graphgames.inputs import trees
from graphgames.inputs.adjacency import Adjacency, known_node
from graphgames.inputs.kinds import Case, Trees
from graphgames.inputs.random_inputs import StableRandom
from graphgames.inputs.trees import walk
from graphgames.student_code.checking.answers import (
    Canvas,
    ShownCalls,
    WrongError,
    each_once,
    items,
    nodes,
    require,
)
from graphgames.support.errors import InputError
from graphgames.support.text import brief, name, row, sentence, whole_row
from graphgames.topics.problems import Algorithm, Problem, Run, by_column, commas, table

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

    def legend(self) -> list[LegendEntry]:
        return [
            LegendEntry("node", "active", "on the stack"),
            LegendEntry("node", "finished", "finished"),
        ]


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

    def legend(self) -> list[LegendEntry]:
        return [LegendEntry("right", "*", "place in the order"), *super().legend()]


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
            self.ask(number_question(prompt, post[node.name], [drawn], [(pre[node.name], note)]))
        self.leave()
        drawn.right.write(post[node.name])
        self.trace.write(node, post=post[node.name])
        reason = f"Nothing below {v} is left, so its bar ends, and post[{v}] = {post[node.name]}."
        self.say(reason, light=[drawn, drawn.right])

    def ending(self, result: Any) -> None:
        rule = "v is an ancestor of w exactly when pre[v] ≤ pre[w] and post[v] ≥ post[w]."
        self.say("A node's bar spans those of the nodes below it, and no others:", rule)

    def table_layout(self) -> Layout:
        return Layout(
            {"node": "Node", "pre": "pre", "post": "post"},
            "Each node gets a row when the walk first reaches it. Both numbers count from 1.",
        )

    def panels(self) -> list[Panel]:
        return [self.tree.panel(), self.tree.bars()]

    def legend(self) -> list[LegendEntry]:
        return [
            LegendEntry("left", "*", "pre"),
            LegendEntry("right", "*", "post"),
            *super().legend(),
        ]


IN_ORDER = Requirement("Lists the nodes in the right order", 0.6)
ITS_OWN_ANCESTOR = Requirement("Counts a node as its own ancestor", 0.15)


def _read_names(got: Any, case: Case) -> list[Any]:
    known = [node.name for node in trees.nodes(case["tree"])] if case["tree"] else []
    order = list(got) if isinstance(got, str) else items(got, in_order=True)
    return nodes([getattr(v, "name", v) for v in order], known, in_order=True)


def _test_an_order(_case: Case, expected: Any, order: list[Any]) -> None:
    each_once(order, expected)
    for place, (mine, right) in enumerate(zip(order, expected, strict=True), 1):
        if mine != right:
            raise WrongError(
                f"Number {place} in the order should be {right}, not {mine}.", IN_ORDER
            )


def _draw_tree(canvas: Canvas) -> None:
    if canvas.case["tree"] is None:
        return
    view = BinaryTreeView(canvas.log, canvas.case["tree"])
    if "order" in canvas.parts:
        named = {node.name: view.node(node) for node in view.number}
        canvas.label({named[v]: i for i, v in enumerate(canvas.answer, 1)}, "place in the order")
    view.mark_all_plain()
    canvas.panels = [view.panel()]


_NAMES = AnswerForm("order", "the nodes' names in order", test=_test_an_order, read=_read_names)
_LISTS_THE_NODES = [
    Requirement("Lists each node once"),
    IN_ORDER,
    Requirement("Handles an empty tree", 0.1, lambda case, _: case["tree"] is None),
]


def _a_function(got: Any, _case: Case) -> Any:
    if not callable(got):
        raise ValueError
    return got


def _test_ancestors(case: Case, expected: Any, got: Any) -> None:
    pairs = product([node.name for node in trees.nodes(case["tree"])][:9], repeat=2)
    asked = got if isinstance(got, ShownCalls) else pairs
    for v, w in sorted(asked, key=lambda pair: pair[0] == pair[1]):
        right, mine = expected(v, w), got(v, w)
        own = " A node counts as its own ancestor." if v == w else ""
        complaint = f"Its test gives {brief(mine)} for ({v}, {w}), not {right}.{own}"
        require(bool(mine) == right, complaint, ITS_OWN_ANCESTOR if own else None)


ANCESTOR_TEST = Judge(
    [Requirement("Tells which of two nodes is above the other"), ITS_OWN_ANCESTOR],
    Answer(
        [AnswerForm("test", "a function of two names", test=_test_ancestors, read=_a_function)],
        _draw_tree,
    ),
)


LEFT_FIRST = "The left subtree comes before the right."


def choose_order(traversal: Algorithm, rng: StableRandom) -> Problem | None:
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


def choose_test(ancestor_test: Algorithm, rng: StableRandom) -> Problem | None:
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


def _traversal(plain: Callable[..., list[Node]], told: type[Story]) -> Callable[..., Any]:
    """Declare one of the three orders, whose plain function needs nothing around it."""

    def run(tree: traversals.Tree) -> list[Node]:
        return plain(tree)

    run.__doc__ = plain.__doc__
    return declare(
        plain,
        inputs={"tree": Trees()},
        story=told,
        judge=Judge(
            _LISTS_THE_NODES,
            Answer([_NAMES], _draw_tree, reference=lambda case: plain(case["tree"])),
            Cases(rare=lambda _: [{"tree": None}]),
        ),
        exam=Exam(choose_order, pose_order),
        example='gg.tree("A(B(D,E),C)")',
    )(run)


preorder = _traversal(traversals.preorder, Preorder)
inorder = _traversal(traversals.inorder, Inorder)
postorder = _traversal(traversals.postorder, Postorder)


@declare(
    traversals.ancestor_test,
    inputs={"tree": Trees(has_unique_names=True)},
    story=Ancestors,
    judge=ANCESTOR_TEST,
    exam=Exam(choose_test, pose_test),
    example='gg.tree("A(B(D,E),C)")',
)
def ancestor_test(tree: traversals.Tree) -> Callable[[Node, Node], bool]:
    """Return a function that says in constant time whether v is an ancestor of w, or is w."""
    test, known = traversals.ancestor_test(tree), Adjacency((n.name, ()) for n in trees.nodes(tree))

    def is_ancestor(v: Node, w: Node) -> bool:
        return test(known_node(known, v, "first", "tree"), known_node(known, w, "second", "tree"))

    return is_ancestor
