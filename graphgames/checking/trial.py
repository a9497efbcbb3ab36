"""Trying a reader's function on one case at a time."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from inspect import BoundArguments
from typing import Any, NamedTuple

import networkx as nx

from graphgames.checking.answers import WrongError, unexpected
from graphgames.checking.budget import Attempt, Budget, describe
from graphgames.inputs.kinds import Case, Games, Graphs
from graphgames.own_code.roles import call_for
from graphgames.player.animate import told
from graphgames.story.topic import Topic
from graphgames.support.text import brief, shorten

# Raising one of these is an accident, not a way to refuse an input.
_ACCIDENTS = (RecursionError, LookupError, TypeError, NameError, AttributeError, ArithmeticError)


class Failure(NamedTuple):
    case: Case
    expected: Any
    attempt: Attempt
    complaint: str


class Trial:
    """Graphs are dicts of lists, until the function shows that it wants networkx."""

    def __init__(self, function: Callable[..., Any], topic: Topic) -> None:
        self.function, self.topic, self.kinds = function, topic, topic.inputs
        self.budget = Budget()
        self.has_graph = any(isinstance(kind, Graphs) for kind in self.kinds.values())
        self.uses_networkx = False

    def arguments(self, case: Case) -> tuple[Case, BoundArguments]:
        """A fresh copy of the case, and the call that it makes."""
        fresh = {name: self._copy(name, value) for name, value in case.items()}
        return fresh, call_for(self.function, self.topic, fresh)

    def smaller(self, case: Case) -> Iterator[Case]:
        for name, value in case.items():
            yield from (case | {name: less} for less in self.kinds[name].smaller(value, case))

    def failure(self, case: Case) -> Failure | None:
        found = self._failure(case)
        if found and found.attempt.error and self.has_graph and not self.uses_networkx:
            self.uses_networkx = True
            retried = self._failure(case)
            if not (retried and retried.attempt.error) or _wants_networkx(found.attempt.error):
                return retried
            self.uses_networkx = False
        return found

    def _failure(self, case: Case) -> Failure | None:
        fresh, call = self.arguments(case)
        before = {name: self.kinds[name].fingerprint(value) for name, value in fresh.items()}
        attempt = self.budget.attempt(lambda: self.function(*call.args, **call.kwargs))
        try:
            expected = self.topic.function(**case)
        except self.topic.judge.refusals as error:
            expected = error
        # A game may have noted how it was searched, so the judge sees the one that was.
        played = {name: fresh[name] for name in case if isinstance(self.kinds[name], Games)}
        complaint = self._complaint(case | played, expected, attempt)
        for name, value in fresh.items():
            has_returned = not attempt.error and not attempt.stopped
            if has_returned and self.kinds[name].fingerprint(value) != before[name]:
                complaint = _changed(name, value)
        return Failure(case, expected, attempt, complaint) if complaint else None

    def _complaint(self, case: Case, expected: Any, attempt: Attempt) -> str:
        if attempt.error is not None:
            if isinstance(expected, Exception) and not isinstance(attempt.error, _ACCIDENTS):
                return ""
            return describe(attempt.error)
        if attempt.stopped:
            return attempt.stopped
        if self.topic.judge.test is None:
            return self._difference(case, expected, attempt.result)
        test = partial(self.topic.judge.test, case, expected, attempt.result)
        if callable(attempt.result):  # testing will run the function that it gave
            _, error, stopped = self.budget.attempt(test)
            if error and not isinstance(error, WrongError):
                return describe(error)
            return stopped or str(error or "")
        try:
            test()
        except WrongError as fault:
            return str(fault)
        except (TypeError, ValueError, LookupError, AttributeError):
            return str(unexpected(attempt.result, "an answer of the same form as the expected one"))
        return ""

    def _difference(self, case: Case, expected: Any, got: Any) -> str:
        with suppress(TypeError, ValueError):  # as an array raises, when asked if it is equal
            if got == expected:
                return ""
        why = told(self.topic.function, **case).scene.steps[-1].caption
        return f"{unexpected(got, brief(expected))} {why}"

    def _copy(self, name: str, value: Any) -> Any:
        kind = self.kinds[name]
        if self.uses_networkx and isinstance(kind, Graphs):
            return kind.as_networkx(value)
        return kind.copy(value)


def _changed(name: str, value: Any) -> str:
    now = f", which is now {shorten(brief(value), 80)}" if isinstance(value, dict | list) else ""
    return (
        f"It changes its argument {name}{now}. Work on a copy: "
        "even the order of its parts must stay."
    )


def _wants_networkx(error: BaseException) -> bool:
    return isinstance(error, AttributeError) and hasattr(nx.DiGraph, error.name or "")
