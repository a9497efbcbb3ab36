"""Judging and drawing a student's traversal or ancestor test."""

from collections.abc import Callable
from dataclasses import replace
from itertools import product
from typing import Any

from graphgames.animation.story.judge import Answer, AnswerForm, Cases, Judge, Requirement
from graphgames.animation.story.views.binary_tree import BinaryTreeView
from graphgames.inputs import trees
from graphgames.inputs.kinds import Case
from graphgames.student_code.checking.answers import (
    Canvas,
    ShownCalls,
    WrongError,
    each_once,
    items,
    nodes,
    require,
)
from graphgames.support.text import brief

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
_TRAVERSAL = Judge(
    [
        Requirement("Lists each node once"),
        IN_ORDER,
        Requirement("Handles an empty tree", 0.1, lambda case, _: case["tree"] is None),
    ],
    Answer([_NAMES], _draw_tree),
    Cases(rare=lambda _: [{"tree": None}]),
)


def for_a_traversal(traverse: Callable[[Any], list[Any]]) -> Judge:
    answer = replace(_TRAVERSAL.answer, reference=lambda case: traverse(case["tree"]))
    return replace(_TRAVERSAL, answer=answer)


def _a_function(got: Any, _case: Case) -> Any:
    if not callable(got):
        raise ValueError
    return got


def _test_ancestors(case: Case, expected: Any, got: Any) -> None:
    pairs = product([node.name for node in trees.nodes(case["tree"])][:9], repeat=2)
    for v, w in sorted(
        got if isinstance(got, ShownCalls) else pairs, key=lambda pair: pair[0] == pair[1]
    ):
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
