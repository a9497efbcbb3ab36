"""Judging a student's answer by an instructor's function, or by their judge."""

from collections.abc import Callable, Set
from dataclasses import replace
from functools import cached_property
from typing import Any

from graphgames.animation.drawing.scene import Meaning
from graphgames.animation.story.judge import AnswerForm, Judge
from graphgames.animation.story.stills import input_scene
from graphgames.inputs.kinds import Alike, Argument, Case
from graphgames.student_code.checking.answers import (
    WrongError,
    is_number,
    is_same,
    is_sequence,
    unexpected,
)
from graphgames.student_code.checking.canvas import Canvas
from graphgames.student_code.narration.roles import Reader
from graphgames.support.text import glimpse
from graphgames.topics.authoring.example import cases_like, kinds_of
from graphgames.topics.authoring.graph_kinds import LikeGraphs
from graphgames.topics.authoring.reference import Reference

SMALLEST, OTHERS = 100, 250  # how many cases are used


class Judging:
    def __init__(
        self, reference: Reference, example: Case, judge: Callable[..., Any] | None
    ) -> None:
        self.reference, self.example, self.judge = reference, example, judge
        self.only_asserts = False  # whether the judge says nothing of a right answer
        self._admitted: dict[str, bool] = {}

    def record(self) -> Judge:
        answer = AnswerForm("answer", "the answer", test=self.test)
        by_node = replace(answer, words="a list with a place for each node", standing="usual")
        return Judge(
            [answer, replace(by_node, read=_by_node, write=_as_a_list)],
            draw=self.draw,
            is_unique=self.judge is None,
            cases=lambda: self._cases,
            cases_like=self._cases_like,
            answer=self.reference.answer,
            admits=self.admits,
        )

    @cached_property
    def _cases(self) -> list[Case]:
        kinds, own = self.reference.kinds, dict(self.example)
        for name, kind in kinds.items():
            if isinstance(kind, LikeGraphs):
                graph = kind.coerce(own[name], Argument(name, "", own))
                own[name] = kind.as_a_case(None, graph, {})
        different = {repr(case): case for case in cases_like(self.example, kinds)}
        cases = list(filter(self._is_like, different.values()))
        smallest, rest = cases[:SMALLEST], cases[SMALLEST:]
        return list(filter(self.admits, [*smallest, *rest[:: len(rest) // OTHERS + 1], own]))

    def _cases_like(self, example: Case) -> list[Case]:
        """List cases like a starter's example, which may be freer than the topic's own."""
        if not all(isinstance(self.reference.kinds[name], Alike) for name in example):
            return []
        kinds = kinds_of(self.reference.function, example, has_ties=True)
        are_alike = all(isinstance(kinds[name], Alike) for name in example)
        return list(cases_like(example, kinds))[::4] if are_alike else []

    def _is_like(self, case: Case) -> bool:
        kinds = self.reference.kinds.items()
        return all(k.is_like(case[n]) for n, k in kinds if isinstance(k, LikeGraphs))

    def admits(self, case: Case) -> bool:
        """Whether it is like the example, and the instructor's own answer to it stands."""
        if (key := repr(case)) not in self._admitted:
            self._admitted[key] = self._is_like(case) and not self.fault(case)
        return self._admitted[key]

    def fault(self, case: Case) -> bool:
        attempt = self.reference.attempt(case)
        if attempt.error or attempt.stopped:
            return True
        try:
            self.test(case, attempt.result, attempt.result)
        except WrongError:
            return True
        return False

    def test(self, case: Case, expected: Any, got: Any) -> None:
        if self.judge is None:
            if not is_same(got, expected):
                fault = unexpected(got, glimpse(expected))
                raise WrongError(str(fault)) if _sort(got) == _sort(expected) else fault
            return
        try:
            verdict, why = self.verdict(got, case), ""
        except AssertionError as error:
            verdict, why = False, str(error).partition("\n")[0]
        except Exception:
            raise unexpected(got, f"something like {glimpse(expected)}") from None
        if not (verdict or (verdict is None and self.only_asserts)):
            if _sort(got) != _sort(expected) and not why:
                raise unexpected(got, f"something like {glimpse(expected)}")
            raise WrongError(why or f"It gives {glimpse(got)}, which is not a right answer.")

    def verdict(self, got: Any, case: Case) -> Any:
        assert self.judge
        call = self.reference.arguments(case)
        return self.judge(got, *call.args, **call.kwargs)

    def draw(self, canvas: Canvas) -> None:
        """An answer that is edges, parents, labels, an order or some nodes is put on the graph."""
        if not any(isinstance(kind, LikeGraphs) for kind in self.reference.kinds.values()):
            if scene := input_scene(next(iter(canvas.case.values()))):
                canvas.add_last_step(scene)
            return
        view = canvas.graph_view()
        reader, answer = Reader(view.graph), canvas.answer if canvas.has_answer else ()
        parts = answer if isinstance(answer, tuple) and not reader.edge_in(answer) else [answer]
        for part in parts:
            table = part if isinstance(part, dict) and reader.table(part) else None
            edges = reader.tree(part, table is not None)
            items = reader.members(part)
            if edges and all(edges):
                for other in view.edges:
                    view.edge(*other).clear()
                for edge in filter(None, edges):
                    view.edge(*edge).mark("tree")
                canvas.legend.append(Meaning("edge", "tree", "in the answer"))
            elif table:
                canvas.label({view.node(v): x for v, x in table.items()}, "its value")
            elif items and all(map(reader.is_node, items)) and isinstance(part, Set):
                for v in items:
                    view.node(v).make_diamond()
                canvas.legend.append(Meaning("diamond", "*", "in the answer"))
            elif items and all(map(reader.is_node, items)):
                canvas.label({view.node(v): i for i, v in enumerate(items, 1)}, "its place")
        canvas.panels.append(view.panel(labelled=True))


def _sort(value: Any) -> str:
    if is_number(value):
        return "number"
    return "sequence" if is_sequence(value) else type(value).__name__


def _by_node(got: Any, case: Case) -> dict[Any, Any]:
    [nodes] = [value for value in case.values() if isinstance(value, dict)]
    if not isinstance(got, list) or len(got) != max(nodes) + 1:
        raise ValueError
    return {v: got[v] for v in nodes}


def _as_a_list(table: Any, _case: Case) -> list[Any]:
    return [table.get(v) for v in range(max(table) + 1)]
