"""Trying a reader's function, in one form, on one case at a time."""

import copy
from collections.abc import Iterable, Iterator
from contextlib import nullcontext, suppress
from functools import partial
from typing import Any, NamedTuple

from graphgames.checking.answers import UnreadableError, WrongError, unexpected
from graphgames.checking.budget import MOST_LINES, Attempt, Budget, describe
from graphgames.checking.forms.form import Form, Ready
from graphgames.checking.forms.mazes import is_where_expected
from graphgames.checking.forms.offered import renamed
from graphgames.checking.forms.places import CONTAINERS
from graphgames.checking.readings import AS_IT_IS, RESULT, Reading, has_short_names
from graphgames.inputs.kinds import Alike, Case, Games, Mazes, NodeOf
from graphgames.own_code.roles import role_kinds
from graphgames.player.animate import told
from graphgames.recording.reads import noting_reads
from graphgames.story.topic import Convention, Topic
from graphgames.support.own_objects import fields_of
from graphgames.support.text import brief, shorten

# Raising one of these is an accident, not a way to refuse an input.
ACCIDENTS = (
    RecursionError,
    LookupError,
    TypeError,
    NameError,
    AttributeError,
    ArithmeticError,
    MemoryError,
)


class Run(NamedTuple):
    """`case` has the game that was played, which may have noted how it was searched."""

    case: Case
    attempt: Attempt
    changed: str  # a complaint, if it changed an argument that it should not


class Failure(NamedTuple):
    case: Case
    expected: Any
    attempt: Attempt
    complaint: str
    answer: Any = None
    is_unreadable: bool = False
    has_changed: bool = False  # an argument that it should have left alone


class Trial:
    def __init__(
        self, topic: Topic, form: Form, budget: Budget, reading: Reading | None = None
    ) -> None:
        self.topic, self.form, self.budget = topic, form, budget
        self.reading = reading or Reading(RESULT, AS_IT_IS)
        self.kinds = role_kinds(topic)

    def applicable(self, cases: Iterable[Case]) -> Iterator[Case]:
        """Those that can be put in its form, with the nodes named as it wants them."""
        for case in filter(self.can_take, cases):
            case = renamed(case, self.topic, self.form.first_number)
            if not self.reading.source.needs_short_names or has_short_names(case):
                yield case

    def can_take(self, case: Case) -> bool:
        roles, (role, kind) = self.form.roles, next(iter(self.topic.inputs.items()))
        for name, value in case.items():
            is_first_node = isinstance(self.kinds.get(name), NodeOf) and name == "start"
            if name not in roles and not (is_first_node and value == next(iter(case[role]))):
                return False
        if isinstance(kind, Mazes) and any(
            f.may_be_changed and role in f.role for _, f in self.form.fillers
        ):
            ends = (end for end in ("start", "goal") if end not in roles)
            if not all(is_where_expected(role, end, case) for end in ends):
                return False
        admits = self.topic.judge.admits
        if admits and not admits(renamed(case, self.topic, self.form.first_number)):
            return False
        return all(filler.fits(case) for _, filler in self.form.fillers)

    def smaller(self, case: Case) -> Iterator[Case]:
        for name, value in case.items():
            for less in self.kinds[name].smaller(value, case):
                yield from self.applicable([case | {name: less}])

    def fresh(self, case: Case) -> Case:
        """With a game of its own, and with what the course would pass for an input left out."""
        lacking = [
            r for r in self.form.roles - case.keys() if isinstance(self.kinds.get(r), NodeOf)
        ]
        return self._with_own_game(case) | {
            role: self.kinds[role].implied(case) for role in lacking
        }

    def _with_own_game(self, case: Case) -> Case:
        played = {n: copy.copy(v) for n, v in case.items() if isinstance(self.kinds.get(n), Games)}
        return case | played

    def run(self, case: Case, most: int = MOST_LINES, seconds: float | None = None) -> Run:
        fresh, seen, changed = self.fresh(case), {}, list[str]()

        def call() -> Any:
            with self.form.ready(fresh) as ready:
                before = self._fingerprints(ready)
                try:
                    result = ready.function(*ready.call.args, **ready.call.kwargs)
                    if isinstance(result, Iterator):
                        result = [item for item, _ in zip(result, range(most), strict=False)]
                finally:
                    seen.update(self._left(ready))
                after = self._fingerprints(ready)
                changed.extend(
                    _changed(n, after[n][0]) for n in before if before[n][1] != after[n][1]
                )
                return result

        notes_reads = self.reading.source.needs_reads
        with noting_reads(self.form.around.helpers) if notes_reads else nullcontext(()) as reads:
            attempt = self.budget.attempt(call, most, seconds)
        played = case | {name: fresh[name] for name in case}
        return Run(played, attempt._replace(left=seen, reads=list(reads)), "".join(changed[:1]))

    def failure(self, case: Case, convention: Convention | None = None) -> Failure | None:
        return self.judged(self.run(case), self.reading, convention)

    def judged(
        self, run: Run, reading: Reading, convention: Convention | None, expected: Any = ...
    ) -> Failure | None:
        """None if it is right, or if the convention leaves this case out."""
        case, attempt = convention.judged_as(run.case) if convention else run.case, run.attempt
        if case is None:
            return None
        expected = self.expected(case) if expected is ... else expected
        failure = partial(Failure, run.case, expected, attempt)
        if attempt.error is not None:
            words = describe(attempt.error)
            may_refuse = isinstance(expected, Exception) or (expected is None and "“raise" in words)
            is_meant = not isinstance(attempt.error, (*ACCIDENTS, NotImplementedError))
            return None if may_refuse and is_meant else failure(words)
        if attempt.stopped:
            return failure(attempt.stopped)
        answer = attempt.result
        try:
            answer = reading.answer(attempt, case)
            self._test(case, expected, answer, reading)
        except WrongError as fault:
            is_unreadable = isinstance(fault, UnreadableError)
            return failure(run.changed or str(fault), answer, is_unreadable and not run.changed)
        return failure(run.changed, answer, False, True) if run.changed else None

    def expected(self, case: Case) -> Any:
        if self.topic.judge.answer:
            return self.topic.judge.answer(case)
        try:
            return self.topic.function(**self._with_own_game(case))
        except self.topic.judge.refusals as error:
            return error

    def _test(self, case: Case, expected: Any, answer: Any, reading: Reading) -> None:
        test = reading.translation.test or self.topic.judge.test
        if test is None:
            self._compare(case, expected, answer)
        elif callable(answer):  # testing will run the function that it gave
            _, error, stopped, *_ = self.budget.attempt(partial(test, case, expected, answer))
            if isinstance(error, WrongError):
                raise error
            if error or stopped:
                raise WrongError(describe(error) if error else stopped)
        else:
            try:
                test(case, expected, answer)
            except (TypeError, ValueError, LookupError, AttributeError, RecursionError):
                raise unexpected(answer, "an answer of the same form as the expected one") from None

    def _compare(self, case: Case, expected: Any, got: Any) -> None:
        with suppress(TypeError, ValueError, RecursionError):  # as an array raises, when compared
            if got == expected:
                return
        if isinstance(expected, bool) and not isinstance(got, int):
            raise unexpected(got, brief(expected))
        why = told(self.topic.function, **case).scene.steps[-1].caption
        raise WrongError(f"{unexpected(got, brief(expected))} {why}")

    def _fingerprints(self, ready: Ready) -> dict[str, tuple[Any, Any]]:
        """Of the arguments that the course's contract says must be left alone."""
        if not self.form.is_released:
            return {}
        pairs = zip(self.form.fillers, ready.given.values(), strict=True)
        return {
            place.name: (value, self.kinds[filler.role].fingerprint(value))
            for (place, filler), value in pairs
            if not filler.may_be_changed and filler.role in self.topic.inputs
        }

    def _left(self, ready: Ready) -> dict[str, Any]:
        """Where it may have left an answer."""
        around, left = self.form.around, {}
        for place, value in ready.given.items():
            if place.sort == "global":
                value = around.inner.__globals__.get(place.name)
            role = next(f.role for p, f in self.form.fillers if p[:2] == place[:2])
            is_free = isinstance(self.kinds.get(role), Alike) or not self.form.is_released
            if place.sort != "self" and role not in ("graph", "tree") and is_free:
                left[place.title] = value
        for name, value in fields_of(ready.instance).items():
            if name in around.changed:
                left[f"self.{name}"] = value
        return {
            name: value
            for name, value in left.items()
            if isinstance(value, CONTAINERS)
            or name.rpartition(" ")[2].rpartition(".")[2] in around.changed
        }


def _changed(name: str, value: Any) -> str:
    now = f", which is now {shorten(brief(value), 80)}" if isinstance(value, dict | list) else ""
    return (
        f"It changes its argument {name}{now}. Work on a copy: "
        "even the order of its parts must stay."
    )
