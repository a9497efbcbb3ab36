"""Judging a student's answer by an instructor's function, or by their judge."""

from collections.abc import Callable, Mapping, Set
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import Any

from graphgames.animation.story.judge import Answer, Cases, Judge
from graphgames.inputs.adjacency import adjacency
from graphgames.inputs.alike import shaped_like
from graphgames.inputs.graph_forms import EdgeList
from graphgames.inputs.kinds import Alike, Case, Derived
from graphgames.student_code.checking.answers import (
    WrongError,
    unexpected,
)
from graphgames.student_code.checking.requirements import answer_forms, is_of_the_same_sort
from graphgames.support.text import glimpse
from graphgames.topics.authoring.example import cases_like, kinds_of
from graphgames.topics.authoring.graph_kinds import LikeGraphs
from graphgames.topics.authoring.reference import Reference

TRIED_FOR_DIRECTION = 40
SMALLEST, OTHERS = 100, 250  # how many cases are used


class Judging:
    """The parts of a Judge for an instructor's function, which is its source of right answers."""

    def __init__(
        self, reference: Reference, example: Case, judge: Callable[..., Any] | None
    ) -> None:
        self.reference, self.example, self.judge = reference, example, judge
        self.only_asserts = False  # whether the judge says nothing of a right answer
        self._admitted: dict[str, bool] = {}

    def record(self) -> Judge:
        kinds = dict(self.reference.kinds)
        return Judge(
            answer=Answer(
                answer_forms(kinds, self.test) if self.judge else (),
                is_unique=self.judge is None,
                reference=self.reference.answer,
            ),
            cases=Cases(
                usual=lambda: self._cases,
                rare=lambda examples: [c for each in examples for c in self._cases_like(each)],
                admits=self.admits,
            ),
        )

    @cached_property
    def _cases(self) -> list[Case]:
        kinds = self.reference.kinds
        own = {n: x for n, x in self.example.items() if not isinstance(kinds[n], Derived)}
        graphs = {name: kind for name, kind in kinds.items() if isinstance(kind, LikeGraphs)}
        own |= {name: kind.as_a_case(None, kind.model, {}) for name, kind in graphs.items()}
        hard = cases_like(self.example, kinds, are_hard=True) if graphs else ()
        different = {repr(case): case for case in cases_like(self.example, kinds)}
        cases = list(filter(self._is_like, different.values()))
        smallest, rest = cases[:SMALLEST], cases[SMALLEST:]
        return list(filter(self.admits, [*smallest, *rest[:: len(rest) // OTHERS + 1], *hard, own]))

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
        """Return whether a case is like the example, and the instructor's function answers it."""
        if (key := repr(case)) not in self._admitted:
            self._admitted[key] = self._is_like(case) and self._has_an_answer(case)
        return self._admitted[key]

    def _has_an_answer(self, case: Case) -> bool:
        attempt = self.reference.attempt(case)
        if attempt.error or attempt.stopped:
            return False
        try:
            if self.judge:
                self.test(case, attempt.result, attempt.result)
        except WrongError:
            return False
        return True

    def test(self, case: Case, expected: Any, got: Any) -> None:
        """Raise WrongError unless the instructor's judge accepts this answer."""
        try:
            verdict, why = self.verdict(got, case), ""
        except AssertionError as error:
            verdict, why = False, str(error).partition("\n")[0]
        except Exception:
            raise unexpected(got, f"something like {glimpse(expected)}") from None
        if not (verdict or (verdict is None and self.only_asserts)):
            if not (is_of_the_same_sort(got, expected) or why):
                raise unexpected(got, f"something like {glimpse(expected)}")
            raise WrongError(why or f"It gives {glimpse(got)}, which is not a right answer.")

    def verdict(self, got: Any, case: Case) -> Any:
        assert self.judge
        call = self.reference.arguments(case)
        return self.judge(got, *call.args, **call.kwargs)


def settle_direction(reference: Reference, example: Case) -> None:
    """Decide whether the edges in a list go both ways, which the list itself does not say.

    They do if the function's answers stay the same when some of the edges are turned round.
    """
    for name, kind in reference.kinds.items():
        if isinstance(kind, LikeGraphs) and isinstance(kind.form, EdgeList) and kind.directed:
            cases = [c for c in cases_like(example, reference.kinds) if _is_simple(c[name])]
            spread = cases[:: len(cases) // TRIED_FOR_DIRECTION + 1]
            answers = [_answers_when_turned(reference, name, case) for case in spread]
            if all(before == after for before, after in answers):
                form = replace(kind.form, is_two_way=True)
                reference.kinds[name] = replace(kind, form=form, directed=None).fitted()


def _is_simple(graph: Any) -> bool:
    """Return whether no two nodes are joined both ways, so that turning an edge makes no repeat."""
    return not any(v in graph[w] for v in graph for w in graph[v])


def _answers_when_turned(reference: Reference, name: str, case: Case) -> list[object]:
    """Return the answer on a case, and then with every other edge turned round in its place."""
    kind: Any = reference.kinds[name]
    graph = adjacency(case[name])
    graph.given = kind.written(case[name])
    turned = copy(graph)
    turned.given = shaped_like(kind.form.turned(graph.given), [graph.given])
    attempts = (reference.attempt(case | {name: each}) for each in (graph, turned))
    return [bool(a.error or a.stopped) or _unordered(a.result) for a in attempts]


def _unordered(answer: Any) -> object:
    """Return an answer with its pairs and triples sorted, since it may quote the edges given."""
    if isinstance(answer, Mapping):
        return sorted(repr((_unordered(key), _unordered(x))) for key, x in answer.items())
    if isinstance(answer, list | tuple | Set):
        items = [_unordered(item) for item in answer]
        return items if len(items) > 3 and isinstance(answer, list) else sorted(map(repr, items))
    return answer
