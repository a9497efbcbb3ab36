"""Trying a reader's function on one case at a time."""

import copy
from collections.abc import Callable
from functools import partial
from inspect import BoundArguments
from typing import Any, NamedTuple

import networkx as nx

from graphgames.checked.graphs import FOR_DIRECTED_GRAPHS
from graphgames.checked.roles import call_for
from graphgames.checking.answers import WrongError, unexpected
from graphgames.checking.budget import Attempt, Budget, describe
from graphgames.checking.cases import Case
from graphgames.checking.rules import rule_for
from graphgames.inputs import graphs, trees
from graphgames.inputs.mazes import Maze
from graphgames.support.errors import CycleError
from graphgames.support.text import brief, shorten

# Raising one of these is an accident, not a way to report a cycle.
_ACCIDENTS = (RecursionError, LookupError, TypeError, NameError, AttributeError, ArithmeticError)


class Failure(NamedTuple):
    case: Case
    expected: Any
    attempt: Attempt
    complaint: str


class Trial:
    """Graphs are dicts of lists, until the function shows that it wants networkx."""

    def __init__(self, function: Callable[..., Any], like: Callable[..., Any]) -> None:
        self.function, self.like, self.rule = function, like, rule_for(like)
        self.budget = Budget()
        self.uses_networkx = False

    def arguments(self, case: Case) -> tuple[Case, BoundArguments]:
        """A fresh copy of the case, and the call that it makes."""
        fresh = {role: self._copy(role, value) for role, value in case.items()}
        return fresh, call_for(self.function, self.like, fresh)

    def failure(self, case: Case) -> Failure | None:
        found = self._failure(case)
        if found and found.attempt.error and "graph" in case and not self.uses_networkx:
            self.uses_networkx = True
            retried = self._failure(case)
            if (
                retried is None
                or retried.attempt.error is None
                or _wants_networkx(found.attempt.error)
            ):
                return retried
            self.uses_networkx = False
        return found

    def _failure(self, case: Case) -> Failure | None:
        fresh, call = self.arguments(case)
        before = {role: _frozen(value) for role, value in fresh.items()}
        attempt = self.budget.attempt(lambda: self.function(*call.args, **call.kwargs))
        try:
            expected = self.like(**case)
        except CycleError as error:
            expected = error
        complaint = self._complaint(fresh if "game" in case else case, expected, attempt)
        for role in (role for role in fresh if _frozen(fresh[role]) != before[role]):
            now = f", which is now {shorten(brief(fresh[role]), 80)}" * isinstance(
                fresh[role], dict | list
            )
            if not attempt.error and not attempt.stopped:
                complaint = (
                    f"It changes its argument {role}{now}. Work on a copy: "
                    "even the order of its parts must stay."
                )
        return Failure(case, expected, attempt, complaint) if complaint else None

    def _complaint(self, case: Case, expected: Any, attempt: Attempt) -> str:
        if attempt.error is not None:
            if isinstance(expected, CycleError) and not isinstance(attempt.error, _ACCIDENTS):
                return ""
            return describe(attempt.error)
        if attempt.stopped:
            return attempt.stopped
        judge = partial(self.rule.judge, case, expected, attempt.result)
        try:
            if not callable(attempt.result):
                judge()
                return ""
        except WrongError as fault:
            return str(fault)
        except (TypeError, ValueError, LookupError, AttributeError):
            return str(unexpected(attempt.result, "an answer of the same form as the expected one"))
        _, error, stopped = self.budget.attempt(judge)  # judging will run the function that it gave
        return (
            describe(error)
            if error and not isinstance(error, WrongError)
            else stopped or str(error or "")
        )

    def _copy(self, role: str, value: Any) -> Any:
        if role == "graph":
            is_directed = self.like.__name__ in FOR_DIRECTED_GRAPHS or None
            rows = {v: list(row) for v, row in value.items()}
            return graphs.graph(rows, directed=is_directed) if self.uses_networkx else rows
        if isinstance(value, Maze):
            return Maze(value._plan, value._walls)
        if role == "game":
            value = copy.copy(value)
            value._scored = set()
            return value
        return copy.deepcopy(value) if isinstance(value, list) else value


def _wants_networkx(error: BaseException) -> bool:
    return isinstance(error, AttributeError) and hasattr(nx.DiGraph, error.name or "")


def _frozen(value: Any) -> Any:
    """What a function must not change."""
    if isinstance(value, Maze):
        return value.start, value.goal, _frozen(value.graph)
    if isinstance(value, nx.Graph):
        return [(v, list(row)) for v, row in value.adjacency()]
    if isinstance(value, trees.Tree):
        return trees.write(value)
    return repr(value) if isinstance(value, dict | list) else getattr(value, "start", value)
