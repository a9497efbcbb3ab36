"""Judging and drawing a reader's traversal or ancestor test."""

from itertools import product
from typing import Any

from graphgames.checking.answers import each_once, items, nodes, require, unexpected
from graphgames.checking.canvas import Canvas
from graphgames.inputs import trees
from graphgames.inputs.kinds import Case
from graphgames.story.views.binary_tree import BinaryTreeView
from graphgames.support.text import brief, is_hashable


def same_order(case: Case, expected: Any, got: Any) -> None:
    order = list(got) if isinstance(got, str) else items(got, "a list of names", True)
    order = nodes([getattr(v, "name", v) for v in order], expected, "a list of names")
    each_once(order, expected)
    for place, (mine, right) in enumerate(zip(order, expected, strict=True), 1):
        require(mine == right, f"Number {place} in the order should be {right}, not {mine}.")


def same_ancestors(case: Case, expected: Any, got: Any) -> None:
    if not callable(got):
        raise unexpected(got, "a function of two names")
    for v, w in product([node.name for node in trees.nodes(case["tree"])][:9], repeat=2):
        right, mine = expected(v, w), got(v, w)
        own = " A node counts as its own ancestor." if v == w else ""
        complaint = f"Its test gives {brief(mine)} for ({v}, {w}), not {right}.{own}"
        require(bool(mine) == right, complaint)


def draw_order(canvas: Canvas) -> None:
    if canvas.has_answer:
        view = BinaryTreeView(canvas.log, canvas.case["tree"])
        named = {node.name: view.node(node) for node in view.number}
        names = (getattr(v, "name", v) for v in items(canvas.answer, ""))
        order = {named[v]: i for i, v in enumerate(names, 1) if is_hashable(v) and v in named}
        canvas.label(order, "place in the order")
    draw_tree(canvas)


def draw_tree(canvas: Canvas) -> None:
    view = BinaryTreeView(canvas.log, canvas.case["tree"])
    view.mark_all_plain()
    canvas.panels = [view.panel()]
