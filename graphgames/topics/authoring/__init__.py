"""`gg.topic`, which declares an instructor's function as a topic, given one example."""

import inspect
from collections.abc import Callable, Mapping, Set
from contextlib import AbstractContextManager, nullcontext
from copy import copy
from dataclasses import replace
from dis import get_instructions
from functools import cached_property
from typing import Any

from graphgames.animation.recording.source import outer_values, written_function
from graphgames.animation.story.judge import Answer, Cases, Judge
from graphgames.animation.story.story import Story
from graphgames.animation.story.topic import Exam, Topic, declare, known_topic, story_of, topic_of
from graphgames.inputs.adjacency import Adjacency, adjacency
from graphgames.inputs.graph_forms import EdgeList
from graphgames.inputs.kinds import Alike, Argument, Case, Derived, Kind
from graphgames.inputs.random_inputs import shaped_like
from graphgames.student_code.checking.answers import WrongError, is_same, spread, unexpected
from graphgames.student_code.checking.budget import Attempt, Budget, describe, quietly
from graphgames.student_code.checking.forms import holding
from graphgames.student_code.checking.requirements import answer_forms, is_of_the_same_sort
from graphgames.student_code.student_run import StudentRun
from graphgames.student_code.watching.graph_forms import HeldGraph
from graphgames.student_code.watching.picture import Hints
from graphgames.student_code.watching.variable_roles import Roles, checked_show
from graphgames.support.errors import InputError
from graphgames.support.limits import Guard
from graphgames.support.output import held_output
from graphgames.support.text import glimpse, listed
from graphgames.topics.authoring.example import ExampleGraphs, cases_like, example_case, kinds_of

MOST_LINES = 200_000  # for a case that is to be used


class Reference:
    """An instructor's function, which gives the right answers and narrates its own runs."""

    def __init__(
        self,
        function: Callable[..., Any],
        inner: Callable[..., Any],
        kinds: dict[str, Kind],
        show: Roles,
    ) -> None:
        """Keep the function, and `inner`, which is the function under any decorator."""
        self.function, self.inner, self.kinds, self.show = function, inner, kinds, show
        self.left_in = ""  # the argument that holds the answer, if it works in place
        self._is_recursive = outer_values(inner).get(inner.__name__) is not None

    def arguments(self, case: Case, are_copies: bool = True) -> inspect.BoundArguments:
        """Make the function's arguments from a case, with any graph in the example's form."""
        call = inspect.signature(self.function).bind_partial()
        derived = {
            n: k.implied(case)
            for n, k in self.kinds.items()
            if isinstance(k, Derived) and n not in case
        }
        for name, value in (case | derived).items():
            kind = self.kinds[name]
            if isinstance(kind, ExampleGraphs):
                if not isinstance(value, Adjacency):
                    value = kind.coerce(value, Argument(name, self.inner.__name__, case))
                is_passed_on = value.given is not None and not are_copies
                value = value.given if is_passed_on else kind.handed_over(value)
            elif are_copies and isinstance(kind, Alike):
                value = kind.copy(value)
            call.arguments[name] = value
        return call

    def run(self, **case: Any) -> Any:
        return self._result(self.arguments(case, are_copies=False))

    def answer(self, case: Case) -> Any:
        """Return the right answer to a case, and leave the case as it is."""
        return self._answer(self.arguments(case))

    def _answer(self, call: inspect.BoundArguments) -> Any:
        result = self._result(call)
        return call.arguments[self.left_in] if self.left_in else result

    def _result(self, call: inspect.BoundArguments) -> Any:
        with self._by_its_own_name():
            result = self.function(*call.args, **call.kwargs)
            return list(result) if inspect.isgenerator(result) else result

    def attempt(self, case: Case) -> Attempt:
        """Run it under a limit, since it may fail or never end on a case that we made up."""
        call = self.arguments(case)
        with quietly():
            return Budget(Guard()).attempt(lambda: self._answer(call), MOST_LINES)

    def record(self, case: Case, max_steps: int, predict: bool) -> Story:
        graphs = (
            HeldGraph(kind.form.shape, case[name], None, name)
            for name, kind in self.kinds.items()
            if isinstance(kind, ExampleGraphs) and kind.form
        )
        hints = Hints(graph=next(graphs, None), show=self.show)
        run = StudentRun(self.function, self.inner, hints, max_steps, predict)
        with self._by_its_own_name():
            return run.story(self.arguments(case))

    def _by_its_own_name(self) -> AbstractContextManager[None]:
        """Let the function call itself, though its name may since have been given to another."""
        name = self.inner.__name__
        usual = outer_values(self.inner).get(name) if self._is_recursive else None
        if usual is None or not (topic_of(usual) or inspect.isroutine(inspect.unwrap(usual))):
            return nullcontext()
        return holding(self.inner, name, self.function)


TRIED = 60  # cases, to learn what the function relies on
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
        graphs = {name: kind for name, kind in kinds.items() if isinstance(kind, ExampleGraphs)}
        own |= {name: kind.as_a_case(None, kind.model, {}) for name, kind in graphs.items()}
        hard = cases_like(self.example, kinds, are_hard=True) if graphs else ()
        different = {repr(case): case for case in cases_like(self.example, kinds)}
        cases = list(filter(self._is_like, different.values()))
        smallest, rest = cases[:SMALLEST], cases[SMALLEST:]
        return list(filter(self.admits, [*smallest, *spread(rest, OTHERS), *hard, own]))

    def _cases_like(self, example: Case) -> list[Case]:
        """List cases like a starter's example, which may be freer than the topic's own."""
        if not all(isinstance(self.reference.kinds[name], Alike) for name in example):
            return []
        kinds = kinds_of(self.reference.function, example, has_ties=True)
        are_alike = all(isinstance(kinds[name], Alike) for name in example)
        return list(cases_like(example, kinds))[::4] if are_alike else []

    def _is_like(self, case: Case) -> bool:
        kinds = self.reference.kinds.items()
        return all(k.is_like(case[n], case) for n, k in kinds if isinstance(k, ExampleGraphs))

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
        if isinstance(kind, ExampleGraphs) and isinstance(kind.form, EdgeList) and kind.directed:
            cases = [c for c in cases_like(example, reference.kinds) if _is_simple(c[name])]
            answers = (_answers_when_turned(reference, name, c) for c in spread(cases, TRIED))
            if all(before == after for before, after in answers):
                form = replace(kind.form, is_two_way=True, is_backwards=False)
                reference.kinds[name] = replace(kind, form=form, directed=None).fitted()


def settle_shape(reference: Reference, example: Case) -> None:
    """Allow graphs of any shape, if all those shaped like the example have the same answer.

    For example, a function that looks for a cycle must be tried on graphs that have one, even if
    its example has none.
    """
    for name, kind in reference.kinds.items():
        if isinstance(kind, ExampleGraphs) and (kind.is_connected or kind.is_acyclic):
            cases = list(cases_like(example, reference.kinds))
            alike = (case for case in spread(cases, TRIED) if kind.is_like(case[name], case))
            answers = (repr(a.result) for a in map(reference.attempt, alike) if a.has_ended)
            first = next(answers, None)
            if all(answer == first for answer in answers):
                reference.kinds[name] = replace(kind, is_connected=False, is_acyclic=False)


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


def topic(
    function: Callable[..., Any],
    /,
    *example: Any,
    task: str = "",
    judge: Callable[..., Any] | None = None,
    show: Mapping[str, str | None] | None = None,
) -> Callable[..., Any]:
    """Make your own function a topic, for use wherever an algorithm of the course can be.

    The example's arguments tell what it takes, and its `# say:` and `# ask:` comments tell its run.
    `task` is what an exam asks. If several answers are right, `judge(got, *args)` says whether one
    is. `show` names the variables to draw, as in show={"waiting": "queue", "current": "v"}.

    >>> def double(n):
    ...     return 2 * n
    >>> topic(double, 3)(21)
    42
    """
    if known := topic_of(function):
        if not isinstance(known.story, Reference):
            raise InputError(f"{known.name} is a topic already. Give a function of your own.")
        function = known.story.function
    inner = written_function(function, "topic")
    if not isinstance(task, str):
        raise InputError(f"task is {glimpse(task)}. Give a sentence, in quotes.")
    if not (judge is None or callable(judge)):
        raise InputError(f"judge is {glimpse(judge)}. Give a function, as in judge(got, graph).")
    given = example_case(function, example)
    kinds = kinds_of(function, given, has_ties=judge is not None)
    reference = Reference(function, inner, kinds, checked_show(show))
    attempt = reference.attempt(given)
    if attempt.has_ended and attempt.result is None:
        kinds = reference.kinds = kinds_of(function, given, bool(judge), works_in_place=True)
    settle_direction(reference, given)
    settle_shape(reference, given)
    judging = Judging(reference, given, judge)
    declared = declare(
        inner,
        inputs=kinds,
        story=reference,
        judge=judging.record(),
        exam=Exam(task=task),
        progress=None,
    )(reference.run)
    declared.__module__, declared.__doc__ = inner.__module__, inner.__doc__
    with held_output():
        _try_the_example(known_topic(declared), judging)
    return declared


def _try_the_example(made: Topic, judging: Judging) -> None:
    """Run the example now, so that a mistake shows at once and not in a lecture."""
    reference, example = judging.reference, judging.example
    story = story_of(made.function, **example)
    if story.outcome.error or story.outcome.stopped:
        what = describe(story.outcome.error) if story.outcome.error else story.outcome.stopped
        raise InputError(f"{made.name} does not finish on the example. {what}")
    variables = getattr(story, "variable_names", {})
    for role, variable in reference.show.items():
        if variable and variable not in variables:
            raise InputError(
                f'show says that "{variable}" is the {role}, but {made.name} has no such '
                f"variable. Choose from {listed(variables, 12)}."
            )
    if story.outcome.result is None:
        for name in (name for name in example if isinstance(made.inputs[name], Alike)):
            reference.left_in = name
            if not is_same(reference.answer(example), example[name]):
                break
            reference.left_in = ""
    if judging.judge:
        _try_the_judge(made.name, judging)


def _try_the_judge(name: str, judging: Judging) -> None:
    answer = judging.reference.answer(judging.example)
    fix = f"It is called as judge({', '.join(['got', *judging.example])}), and should give True."
    try:
        verdict = judging.verdict(answer, judging.example)
    except Exception as error:
        raise InputError(
            f"The judge fails on {name}'s own answer to the example. {describe(error)} {fix}"
        ) from None
    if not (verdict is None or verdict):
        raise InputError(f"The judge rejects {name}'s own answer, {glimpse(answer)}. {fix}")
    judging.only_asserts = verdict is None
    if judging.only_asserts and not _has_an_assertion(judging.judge):
        raise InputError(f"The judge gives None for {name}'s own answer. {fix}")


def _has_an_assertion(judge: Any) -> bool:
    """Return whether a judge can raise. If not, it may just have forgotten its `return`."""
    return hasattr(judge, "__code__") and any(
        step.opname == "RAISE_VARARGS" for step in get_instructions(judge)
    )
