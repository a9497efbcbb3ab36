"""Judging a student's answer by an instructor's function, or by their judge."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from graphgames.animation.story.judge import Judge
from graphgames.inputs.kinds import Alike, Argument, Case
from graphgames.student_code.checking.answers import (
    WrongError,
    unexpected,
)
from graphgames.student_code.checking.default_judge import answer_forms, is_of_the_same_sort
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
        kinds = dict(self.reference.kinds)
        return Judge(
            answer_forms(kinds, self.test) if self.judge else (),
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
            if self.judge:
                self.test(case, attempt.result, attempt.result)
        except WrongError:
            return True
        return False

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
